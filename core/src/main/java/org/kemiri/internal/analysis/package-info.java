/** Facts about a procedure that several passes need. */
@NullMarked
package org.kemiri.internal.analysis;

import org.jspecify.annotations.NullMarked;
