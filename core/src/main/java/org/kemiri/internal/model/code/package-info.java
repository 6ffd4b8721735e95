/** Builds well-typed trees: the choice among overloads, promotions, indexing, and the code that derivations write. */
@NullMarked
package org.kemiri.internal.model.code;

import org.jspecify.annotations.NullMarked;
