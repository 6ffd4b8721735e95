/** From simulations to a verdict, a diagnosis and their wording. */
@NullMarked
package org.kemiri.sbc.internal.report;

import org.jspecify.annotations.NullMarked;
