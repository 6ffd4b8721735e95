package org.kemiri.internal.model.derive;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Variate;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;

/**
 * The parameters whose prior has no forward order, with all that their terms depend on: the mass of those terms may
 * depend on any of them. They become the generator's own parameters, and are drawn first, by MCMC.
 */
final class PriorBlock {
    private PriorBlock() {}

    /** Takes in the parameters of the statement at a span, and says whether that can remove an obstacle there. */
    static boolean grow(Recast recast, Span obstacle) {
        SplitDensity density = recast.density;
        Set<Variable> block = new LinkedHashSet<>(recast.chained);
        for (Stmt term : density.terms()) {
            if (term.span().equals(obstacle)) {
                if (recast.readsSimulated(term) || isMistaken(term, density)) {
                    return false;
                }
                block.addAll(density.dependencies().of(term));
            }
        }
        density.parameters().stream()
                .filter(declaration -> declaration.span().equals(obstacle) && FlatPriors.isBounded(declaration))
                .forEach(declaration -> block.add(declaration.variable()));
        for (int size = -1; size < block.size(); ) {
            size = block.size();
            for (Stmt.Declare declaration : density.parameters()) {
                if (block.contains(declaration.variable()) && !recast.given.contains(declaration.variable())) {
                    block.addAll(density.dependencies().of(Trees.expressions(declaration)));
                }
            }
            for (Stmt term : density.terms()) {
                Variable subject = subject(term, recast);
                if (subject != null
                        && SplitDensity.isParameter(subject)
                        && block.contains(subject)
                        && !recast.given.contains(subject)) {
                    block.addAll(density.dependencies().of(term));
                }
            }
        }
        block.retainAll(recast.random());
        return Collections.disjoint(block, recast.simulated) && recast.chained.addAll(block);
    }

    /** Whether MCMC would hide what the user should hear: data that are left out, or a prior of the wrong type. */
    private static boolean isMistaken(Stmt term, SplitDensity density) {
        if (!(term instanceof Stmt.Tilde tilde) || tilde.subject() == null) {
            return false;
        }
        Variable subject = tilde.subject();
        EventSampler family = EventSampler.of(tilde, density.code(term.span()));
        return subject.origin() == Variable.Origin.DATA
                || (SplitDensity.isParameter(subject)
                        && (family.isPeriodic() || family.home() != Constraint.Structure.NONE)
                        && density.declaration(subject).sized().constraint() != family.home()
                        && !(family.isPeriodic() && FlatPriors.isBounded(density.declaration(subject))))
                || (family.isPeriodic()
                        && SplitDensity.isParameter(subject)
                        && !FlatPriors.isBounded(density.declaration(subject)));
    }

    private static @Nullable Variable subject(Stmt term, Recast recast) {
        Variate variate = term instanceof Stmt.Tilde tilde
                ? recast.density.variate(tilde.density(), recast.simulated::contains)
                : null;
        return variate == null ? null : variate.variable();
    }

    /** The statements whose density is the block's. */
    static List<Stmt> model(Recast recast) {
        Set<Variable> random = recast.random();
        Set<Stmt> own = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Stmt term : recast.density.terms()) {
            Set<Variable> inputs = recast.density.dependencies().of(term);
            inputs.retainAll(random);
            if (!inputs.isEmpty()
                    && recast.chained.containsAll(inputs)
                    && !recast.given.contains(subject(term, recast))) {
                own.add(term);
            }
        }
        return Slicer.around(recast.density.body(), own::contains);
    }
}
