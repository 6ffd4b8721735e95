/** The model tree, which both front ends build: every name resolved, every expression typed. */
@NullMarked
package org.kemiri.internal.model.tree;

import org.jspecify.annotations.NullMarked;
