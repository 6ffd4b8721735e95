package org.kemiri.cli;

import java.io.PrintWriter;
import java.util.function.Consumer;
import org.kemiri.util.internal.Plural;

/** Counts the draws whose generated quantities failed, and keeps the first reason. Safe to share between threads. */
final class Rejections implements Consumer<String> {
    private long count;
    private String first = "";

    @Override
    public synchronized void accept(String reason) {
        if (count++ == 0) {
            first = reason;
        }
    }

    synchronized void report(PrintWriter err) {
        if (count > 0) {
            err.println(
                    "warning: some values are NaN in " + Plural.count(count, "draw") + ". The first reason: " + first);
        }
    }
}
