/** Laws: the families, and what truncation, censoring, mixing and sorting make of them. */
@NullMarked
package org.kemiri.internal.law;

import org.jspecify.annotations.NullMarked;
