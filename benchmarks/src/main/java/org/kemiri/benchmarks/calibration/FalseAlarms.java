package org.kemiri.benchmarks.calibration;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.kemiri.Dim;
import org.kemiri.Model;
import org.kemiri.Real;
import org.kemiri.Values;
import org.kemiri.Vec;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.Simulation;
import org.kemiri.sbc.Store;
import org.kemiri.sbc.Verdict;

/** Whole runs on a right model, with default settings and real fits, counting every verdict but "calibrated". */
final class FalseAlarms {
    private static final int RUNS = 1000;

    /** A rate of exactly 1% gives more than this in 0.3% of studies. */
    private static final int BAR = 19;

    static final class Line extends Model {
        final Dim n = dim("N");
        final Vec x = data("x", n);
        final Real alpha = param("alpha", normal(0, 2.5));
        final Real beta = param("beta", normal(0, 1));
        final Real sigma = param("sigma", halfNormal(1));
        final Vec y = observe("y", n, normal(x.times(beta).plus(alpha), sigma));
    }

    private FalseAlarms() {}

    static boolean measure(PrintStream out) {
        Line line = new Line();
        double[] xs = new double[20];
        Arrays.setAll(xs, i -> (i - 9.5) / 5);
        // A generator of its own brings in every test and every quantity.
        Sbc sbc = Sbc.of(line, Values.empty().with(line.x, xs)).withGenerator(new Line());
        int alarms = 0;
        int earlyAlarms = 0;
        for (int seed = 1; seed <= RUNS; seed++) {
            List<Simulation> simulations = new ArrayList<>();
            Sbc run = sbc.withSeed(seed);
            if (run.onSimulation(simulations::add).run().verdict() != Verdict.CALIBRATED) alarms++;
            // Stopping early changes no simulation, so the second run resumes from those of the first.
            if (run.stoppingEarly().withStore(holding(simulations)).run().verdict() != Verdict.CALIBRATED)
                earlyAlarms++;
            if (seed % 100 == 0) {
                out.println(seed + " runs of " + sbc.simulations() + " simulations: " + alarms + " false alarms, and "
                        + earlyAlarms + " when stopping early (bar " + BAR + " in " + RUNS + ")");
            }
        }
        return Math.max(alarms, earlyAlarms) <= BAR;
    }

    private static Store holding(List<Simulation> simulations) {
        return info -> new Store.Session() {
            @Override
            public void resume(Predicate<Simulation> wantsMore) {
                for (Simulation simulation : simulations) {
                    if (!wantsMore.test(simulation)) return;
                }
            }
        };
    }
}
