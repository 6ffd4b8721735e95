package org.kemiri.internal.ir;

/** What a failed check means. */
public enum Check {
    /** The point has density zero, as after a bad distribution argument. While binding, the data is refused. */
    REJECT,
    /** As {@link #REJECT}, but the model allows the point and the arithmetic gave up. A generator must not hide that. */
    LIMIT,
    /** The run ends, as after a bad index. */
    FATAL,
    /** Optimised code met a case that it left out. The general code must run instead. */
    ASSUMPTION,
    /** The data do not suit code that moves inner loops or keeps their values. Code that leaves them alone must run. */
    CAPACITY
}
