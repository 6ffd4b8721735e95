/** A program seen as a statistical model: its density's terms, and what depends on what. */
@NullMarked
package org.kemiri.internal.model.analysis;

import org.jspecify.annotations.NullMarked;
