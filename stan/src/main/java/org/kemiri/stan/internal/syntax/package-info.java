/** From Stan text to an untyped tree: files, includes, tokens and grammar. */
@NullMarked
package org.kemiri.stan.internal.syntax;

import org.jspecify.annotations.NullMarked;
