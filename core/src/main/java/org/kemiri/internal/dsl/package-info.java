/** The Java front end: a model's declarations, and the model trees written from them. */
@NullMarked
package org.kemiri.internal.dsl;

import org.jspecify.annotations.NullMarked;
