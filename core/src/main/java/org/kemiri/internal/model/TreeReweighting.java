package org.kemiri.internal.model;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kemiri.Program;
import org.kemiri.internal.audit.Place;
import org.kemiri.internal.fitted.Reweighting;
import org.kemiri.internal.model.analysis.Inliner;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.derive.LeavingOut;
import org.kemiri.internal.model.derive.TopPriors;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;

/** Derives each reweighted program from the model's tree when it is asked for. */
final class TreeReweighting implements Reweighting {
    /** An empty statement with this span marks where the model block begins in a split density. */
    private final Span start = Span.at("");

    private final ModelTree program;
    private final Supplier<Set<String>> series;
    private final boolean hasFactors;
    private final Summed summed;
    private final Function<ModelTree, Program> compiler;
    private final Function<ModelTree, Program> compilerWithoutJacobian;
    private @Nullable TopPriors priors;

    /** @param hasFactors whether only density statements are of observations, as in a Java model */
    TreeReweighting(
            ModelTree program,
            Supplier<Set<String>> series,
            boolean hasFactors,
            Summed summed,
            Function<ModelTree, Program> compiler,
            Function<ModelTree, Program> compilerWithoutJacobian) {
        this.program = program;
        this.series = series;
        this.hasFactors = hasFactors;
        this.summed = summed;
        this.compiler = compiler;
        this.compilerWithoutJacobian = compilerWithoutJacobian;
    }

    private synchronized TopPriors top() {
        if (priors == null) {
            priors = new TopPriors(split(Inliner.inlineTerms(program, TreeSource.BUILTINS, false)));
        }
        return priors;
    }

    @Override
    public Summed summed() {
        return summed;
    }

    @Override
    public List<Prior> priors() {
        return top().priors();
    }

    @Override
    public Optional<Place> priorOf(String parameter) {
        return top().priorOf(parameter);
    }

    @Override
    public List<Place> standardised() {
        return top().standardised();
    }

    @Override
    public List<Place> otherTerms() {
        return top().otherTerms().stream()
                .filter(place -> !summed.places().contains(place.where()))
                .toList();
    }

    @Override
    public List<Place> censoredApart() {
        return top().censoredApart();
    }

    @Override
    public Program withPower(int prior, double power) {
        return compiler.apply(replacing(top().density(), top().raised(prior, power), List.of()));
    }

    @Override
    public Program logDensityOf(int prior) {
        return compilerWithoutJacobian.apply(top().only(prior, false));
    }

    @Override
    public Program alone(int prior) {
        return compiler.apply(top().only(prior, true));
    }

    @Override
    public Program keeping() {
        SplitDensity density = split(Inliner.inline(program, TreeSource.BUILTINS));
        var terms = new IdentityHashMap<Stmt, Stmt>();
        List<Stmt.Declare> masks = LeavingOut.guardTerms(density, hasFactors, terms);
        return compiler.apply(replacing(density, terms, masks));
    }

    @Override
    public Program subtracting() {
        return compiler.apply(LeavingOut.subtracting(program, TreeSource.BUILTINS));
    }

    @Override
    public Set<String> series() {
        return series.get();
    }

    private SplitDensity split(ModelTree tree) {
        List<Stmt> marked = SplitDensity.concat(List.of(new Stmt.Block(List.of(), start)), tree.model());
        return new SplitDensity(tree.withBody(tree.transformedParameters(), marked), TreeSource.BUILTINS);
    }

    /** The transformed parameters stay in their block, where their constraints are checked. */
    @SuppressWarnings("ReferenceEquality")
    private ModelTree replacing(SplitDensity density, Map<Stmt, Stmt> terms, List<Stmt.Declare> moreData) {
        List<Stmt> body = new Rewriter() {
            @Override
            public Stmt statement(Stmt statement) {
                Stmt replacement = terms.get(statement);
                return replacement != null ? replacement : super.statement(statement);
            }
        }.statements(density.body());
        int split = 0;
        while (body.get(split).span() != start) split++;
        return new ModelTree(
                density.functions(),
                density.data(),
                SplitDensity.concat(density.transformedData(), moreData),
                density.parameters(),
                body.subList(0, split),
                body.subList(split + 1, body.size()),
                List.of());
    }
}
