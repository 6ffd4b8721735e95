/** What Kemiri's offline HTML reports share: templates that escape, one style, and SVG plots. */
@NullMarked
package org.kemiri.io.internal.html;

import org.jspecify.annotations.NullMarked;
