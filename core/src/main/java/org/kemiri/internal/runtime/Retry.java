package org.kemiri.internal.runtime;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.autodiff.ChainRule;
import org.kemiri.internal.ir.Context;

/**
 * Finds derivatives by the plain {@link ChainRule}, and again by the careful one if they are not finite. The more often
 * that happens in a row, the more runs go straight to the careful rule, so a model that always needs it runs once.
 */
public abstract class Retry extends Linked {
    private static final int MOST_SKIPS = 255;

    private final Context context;
    private final Linked plain;
    private final Supplier<Linked> link;
    private @Nullable Linked careful;
    private int streak;
    private int skips;

    /** @param careful called at most once, since few models need it */
    protected Retry(Context context, Linked plain, Supplier<Linked> careful) {
        this.context = context;
        this.plain = plain;
        link = careful;
    }

    /** Whether the plain run that has just ended found finite values, but not their derivatives. */
    protected abstract boolean needsCare();

    @Override
    public final void run() {
        if (skips > 0 || context.careful > 0) {
            skips = Math.max(skips - 1, 0);
            runCarefully();
            return;
        }
        plain.run();
        if (needsCare()) {
            streak = Math.min(2 * streak + 1, MOST_SKIPS);
            skips = streak;
            repeat(this::runCarefully);
        } else {
            streak = 0;
        }
    }

    /** Runs the plain code once more, without printing. */
    protected final void repeatPlain() {
        repeat(plain);
    }

    private void repeat(Runnable code) {
        context.muted++;
        try {
            code.run();
        } finally {
            context.muted--;
        }
    }

    private void runCarefully() {
        if (careful == null) {
            careful = link.get();
        }
        context.careful++;
        try {
            careful.run();
        } finally {
            context.careful--;
        }
    }
}
