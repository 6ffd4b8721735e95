/** The API's entry points, on the runner, the ladder and the reports. */
@NullMarked
package org.kemiri.sbc.internal.engine;

import org.jspecify.annotations.NullMarked;
