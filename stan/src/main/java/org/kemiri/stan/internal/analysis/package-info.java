/** A program seen as a statistical model: its density's terms, and what depends on what. */
@NullMarked
package org.kemiri.stan.internal.analysis;

import org.jspecify.annotations.NullMarked;
