/** What an audit needs to know of a model: its statements, and the programs that measure draws against them. */
@NullMarked
package org.kemiri.internal.audit;

import org.jspecify.annotations.NullMarked;
