/** The one list of the families of distributions. */
@NullMarked
package org.kemiri.internal.dist.registry;

import org.jspecify.annotations.NullMarked;
