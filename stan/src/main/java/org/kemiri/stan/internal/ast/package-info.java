/** The checked form of a Stan program: every name resolved, every expression typed. */
@NullMarked
package org.kemiri.stan.internal.ast;

import org.jspecify.annotations.NullMarked;
