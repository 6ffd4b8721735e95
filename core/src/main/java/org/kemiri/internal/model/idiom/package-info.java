/** Recognises the laws that a program spells out: mixtures, censoring, zero inflation and hurdles. */
@NullMarked
package org.kemiri.internal.model.idiom;

import org.jspecify.annotations.NullMarked;
