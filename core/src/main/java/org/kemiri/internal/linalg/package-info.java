/** Linear algebra on tensors: products, factorisations and solves, each with its derivative rule. */
@NullMarked
package org.kemiri.internal.linalg;

import org.jspecify.annotations.NullMarked;
