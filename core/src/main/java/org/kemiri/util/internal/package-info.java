/** Text and hashes for every module. Nothing here knows of models. */
@NullMarked
package org.kemiri.util.internal;

import org.jspecify.annotations.NullMarked;
