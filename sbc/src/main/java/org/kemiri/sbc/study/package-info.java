/** Questions that many fits answer: how much data is needed, how well a model predicts, and what its priors decide. */
@NullMarked
package org.kemiri.sbc.study;

import org.jspecify.annotations.NullMarked;
