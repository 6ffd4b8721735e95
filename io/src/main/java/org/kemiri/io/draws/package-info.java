/** Draws in Stan CSV files: writing them as they come, reading them back, and reporting on them. */
@NullMarked
package org.kemiri.io.draws;

import org.jspecify.annotations.NullMarked;
