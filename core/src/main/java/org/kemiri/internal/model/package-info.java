/** One model, whichever front end wrote it: a typed tree, its lowering to the IR, and the programs derived from it. */
@NullMarked
package org.kemiri.internal.model;

import org.jspecify.annotations.NullMarked;
