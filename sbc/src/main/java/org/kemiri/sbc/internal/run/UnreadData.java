package org.kemiri.sbc.internal.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.Target;

/**
 * Finds simulated data on which the posterior does not depend, by exchanging them between simulations
 * and watching the gradient. Unlike reading the program, this sees through a switch such as {@code prior_only}.
 */
final class UnreadData {
    private UnreadData() {}

    static List<String> find(Program program, Set<String> simulated, List<BoundScenario> pilots) {
        List<String> unread = new ArrayList<>();
        for (String name : simulated) {
            if (isUnread(program, name, pilots)) unread.add(name);
        }
        return unread;
    }

    /** True only if several exchanges were made and none mattered. */
    private static boolean isUnread(Program program, String name, List<BoundScenario> pilots) {
        int exchanges = 0;
        for (int i = 0; i < pilots.size(); i++) {
            Scenario scenario = pilots.get(i).scenario();
            NdArray other =
                    pilots.get((i + 1) % pilots.size()).scenario().data().get(name);
            // Data in another order may rightly give the same posterior.
            if (Arrays.equals(sorted(other), sorted(scenario.data().get(name)))) continue;
            try {
                double[] before = probe(pilots.get(i).target());
                if (!Arrays.equals(before, probe(program.bind(scenario.data().with(name, other), scenario.bindSeed()))))
                    return false;
                if (before.length > 0) exchanges++;
            } catch (KemiriException crashedOrCheckedAgainstOtherData) {
                return false;
            }
        }
        return exchanges >= 3;
    }

    static double[] arbitraryPosition(Target target) {
        double[] position = new double[target.dimension()];
        Arrays.setAll(position, i -> 0.3 * Math.sin(i + 1));
        return position;
    }

    private static double[] sorted(NdArray array) {
        double[] values = array.toDoubles();
        Arrays.sort(values);
        return values;
    }

    /** The gradient and the parameters' values at an arbitrary point; empty if the density there is not finite. */
    private static double[] probe(Target target) {
        double[] position = arbitraryPosition(target);
        double[] gradient = new double[position.length];
        if (!Double.isFinite(target.newDensity().evaluate(position, gradient))) return new double[0];
        double[] row = target.row(position, Purpose.PROBE.rng(0, 0));
        // Data may act through a bound alone, as in a lower limit of max(y).
        DoubleStream parameters = target.layout().entries().stream()
                .filter(entry -> entry.role() == Layout.Role.PARAMETER)
                .flatMapToDouble(entry -> Arrays.stream(entry.read(row).toDoubles()));
        return DoubleStream.concat(Arrays.stream(gradient), parameters).toArray();
    }
}
