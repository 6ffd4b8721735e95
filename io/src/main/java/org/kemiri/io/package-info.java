/** What Kemiri reads and writes: model files, data files and draws. */
@NullMarked
package org.kemiri.io;

import org.jspecify.annotations.NullMarked;
