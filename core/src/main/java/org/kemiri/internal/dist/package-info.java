/**
 * Univariate distributions. Each {@link org.kemiri.internal.dist.Family} is written once, as scalar expressions; argument
 * checks, vectorisation, dropping constants and truncation are shared.
 */
@NullMarked
package org.kemiri.internal.dist;

import org.jspecify.annotations.NullMarked;
