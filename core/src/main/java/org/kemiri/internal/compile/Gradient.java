package org.kemiri.internal.compile;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;
import org.kemiri.internal.autodiff.ChainRule;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.runtime.Executable;
import org.kemiri.internal.runtime.Frame;
import org.kemiri.internal.runtime.Linked;
import org.kemiri.internal.runtime.Retry;

/** A density's gradient under both chain rules, so that no point with a finite density is lost to infinity times zero. */
final class Gradient implements Executable {
    private static final double NUDGE = 1e-9;

    private final Function<ChainRule, Executable> make;
    private final Map<ChainRule, Executable> made = new EnumMap<>(ChainRule.class);

    Gradient(Function<ChainRule, Executable> make) {
        this.make = make;
        made.put(ChainRule.PLAIN, make.apply(ChainRule.PLAIN));
    }

    synchronized Executable by(ChainRule rule) {
        return made.computeIfAbsent(rule, make);
    }

    @Override
    public Linked link(Frame frame) {
        return new Run(frame);
    }

    private final class Run extends Retry {
        private final Buffer position;
        private final Buffer gradient;
        private final Buffer density;

        Run(Frame frame) {
            super(
                    frame.context(),
                    by(ChainRule.PLAIN).link(frame),
                    () -> by(ChainRule.CAREFUL).link(frame));
            position = frame.buffer(Variable.POSITION);
            gradient = frame.buffer(Variable.GRADIENT);
            density = frame.buffer(Variable.DENSITY);
        }

        @Override
        protected boolean needsCare() {
            return lacksGradient() && (holdsNaN() || lacksGradientNearby());
        }

        private boolean lacksGradient() {
            return !Buffer.areFinite(gradient.reals, gradient.length) && Double.isFinite(density.reals[0]);
        }

        private boolean holdsNaN() {
            for (int i = 0; i < gradient.length; i++) {
                if (Double.isNaN(gradient.reals[i])) {
                    return true;
                }
            }
            return false;
        }

        /**
         * A slope can be truly infinite at a point, as that of a cube root is, but not all around it. There an argument
         * has been rounded onto the singularity, as in {@code sqrt(1 - Phi(9))}.
         */
        private boolean lacksGradientNearby() {
            double[] point = position.reals;
            double[] slopes = gradient.reals;
            double value = density.reals[0];
            double[] nearby = new double[position.length];
            for (int i = 0; i < nearby.length; i++) {
                // Unequal steps also leave a singularity on which coordinates are equal.
                nearby[i] = point[i] + NUDGE * (1 + Math.abs(point[i])) * (2 + Math.sin(i));
            }
            position.wrap(nearby);
            gradient.wrap(new double[nearby.length]);
            try {
                repeatPlain();
                return lacksGradient();
            } catch (Failure | IndexOutOfBoundsException outsideTheSupport) {
                return false;
            } finally {
                position.wrap(point);
                gradient.wrap(slopes);
                density.reals[0] = value;
            }
        }
    }
}
