/** What the readers, the writers and the command line have in common: safe files, JSON and numbers. */
@NullMarked
package org.kemiri.io.internal;

import org.jspecify.annotations.NullMarked;
