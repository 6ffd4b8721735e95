/** Completes and checks data before a program reads it: sizes, labels and missing values. */
@NullMarked
package org.kemiri.internal.data;

import org.jspecify.annotations.NullMarked;
