package org.kemiri.sampler;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.kemiri.DataException;
import org.kemiri.Layout;
import org.kemiri.Posterior;
import org.kemiri.Target;

/** Refuses initial values that would silently have no effect. */
final class InitialNames {
    private static final int LISTED = 20;

    private InitialNames() {}

    /** A draw also holds computed variables and the sampler's columns, and a simulation holds data. Those may stay. */
    static void check(Set<String> names, Target target) {
        if (names.isEmpty()) {
            return;
        }
        List<String> parameters = target.layout().entries().stream()
                .filter(entry -> entry.role() == Layout.Role.PARAMETER)
                .map(Layout.Entry::name)
                .toList();
        Set<String> known = new HashSet<>();
        if (parameters.isEmpty() || !Collections.disjoint(names, parameters)) {
            target.layout().entries().forEach(entry -> known.add(entry.name()));
            names.stream().filter(name -> name.endsWith("__")).forEach(known::add);
            if (target instanceof Posterior posterior) {
                posterior.program().inputs().forEach(input -> known.add(input.name()));
            }
        }
        List<String> strays =
                names.stream().filter(name -> !known.contains(name)).toList();
        if (!strays.isEmpty()) {
            throw new DataException("there is an initial value for " + list(strays) + ", but " + target.name()
                    + " has no such parameter"
                    + (parameters.isEmpty() ? "" : "\n  Its parameters are: " + list(parameters)));
        }
    }

    private static String list(List<String> names) {
        return String.join(", ", names.subList(0, Math.min(LISTED, names.size())))
                + (names.size() > LISTED ? ", ..." : "");
    }
}
