/** Text and hashes for every module. Nothing here depends on the rest of Kemiri. */
@NullMarked
package org.kemiri.util.internal;

import org.jspecify.annotations.NullMarked;
