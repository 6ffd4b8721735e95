/** The intermediate representation that both front ends emit: typed, structured and imperative. */
@NullMarked
package org.kemiri.internal.ir;

import org.jspecify.annotations.NullMarked;
