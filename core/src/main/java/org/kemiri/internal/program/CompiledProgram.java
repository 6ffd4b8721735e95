package org.kemiri.internal.program;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kemiri.Input;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.internal.audit.AuditPlan;
import org.kemiri.internal.audit.Auditable;
import org.kemiri.internal.audit.Derived;
import org.kemiri.internal.audit.Mass;
import org.kemiri.internal.compile.Binding;
import org.kemiri.internal.compile.Compilation;
import org.kemiri.internal.compile.FixedWork;
import org.kemiri.internal.data.Completion;
import org.kemiri.internal.data.Order;
import org.kemiri.internal.fitted.Predictor;
import org.kemiri.internal.fitted.Reweighting;
import org.kemiri.internal.ir.Source;

/** A source and the code compiled from it. */
public final class CompiledProgram extends Program implements Predictor.Owner, Reweighting.Owner, Auditable, Derived {
    private final Source source;

    private final Compilation compilation;

    private final @Nullable FixedWork fixedWork;

    /** Null unless it is a derived generator. */
    final @Nullable Forwards forwards;

    private volatile @Nullable Predictor predictor;

    private CompiledProgram(
            Source source, Compilation compilation, @Nullable FixedWork fixedWork, @Nullable Forwards forwards) {
        this.forwards = forwards;
        this.source = source;
        this.compilation = compilation;
        this.fixedWork = fixedWork;
    }

    public static CompiledProgram of(Source source) {
        return new CompiledProgram(source, new Compilation(source, Set.of()), null, null);
    }

    @Override
    public Program varying(Set<String> names) {
        return new CompiledProgram(source, compilation, new FixedWork(compilation, names), forwards);
    }

    @Override
    public String name() {
        return source.name();
    }

    @Override
    public List<Input> inputs() {
        return source.inputs();
    }

    @Override
    public Set<String> observed() {
        return source.observed();
    }

    @Override
    public List<String> warnings() {
        return source.warnings();
    }

    @Override
    public String fingerprint() {
        return source.fingerprint();
    }

    @Override
    public Values complete(Values data) {
        return keepsLabels()
                ? data
                : Completion.of(name(), inputs(), this::orderOf, data).complete(data);
    }

    @Override
    public Predictor predictor() {
        Predictor known = predictor;
        if (known == null) {
            known = source.predictor();
            predictor = known;
        }
        return known;
    }

    @Override
    public List<String> outline() {
        return source.outline();
    }

    @Override
    public AuditPlan auditPlan(Request request) {
        return source.auditPlan(request, CompiledProgram::of);
    }

    @Override
    public Reweighting reweighting() {
        return source.reweighting(CompiledProgram::of);
    }

    Optional<CompiledProgram> exposingRedraws() {
        return source.exposingRedraws().map(CompiledProgram::of);
    }

    Order orderOf(String size) {
        return source.orderOf(size);
    }

    boolean keepsLabels() {
        return source.keepsLabels();
    }

    @Override
    public Posterior bind(Values data, long seed, Consumer<String> printer) {
        Values prepared = source.prepare(data);
        return new CompiledPosterior(
                this, prepared, new Binding(compilation, fixedWork, name(), prepared, seed, printer), seed, printer);
    }

    @Override
    public Program generator(Set<String> simulated, Set<String> given) {
        return asGenerator(source.generator(simulated, given), given.isEmpty());
    }

    @Override
    public Program truncating(Set<String> simulated) {
        return asGenerator(source.truncating(simulated), true);
    }

    private static Program asGenerator(Source generator, boolean drawsAll) {
        var how = new Forwards(generator, drawsAll && generator.rejectsAsItsModel());
        return new CompiledProgram(generator, new Compilation(generator, Set.of()), null, how);
    }

    @Override
    public List<String> ways() {
        return source.derivation().map(Source.Derivation::ways).orElse(List.of());
    }

    @Override
    public Set<String> censored() {
        return source.derivation().map(Source.Derivation::censored).orElse(Set.of());
    }

    @Override
    public Map<Mass, double[]> weigh(List<Values> points, boolean withBounds) {
        return forwards == null ? Map.of() : forwards.weigh(points, withBounds);
    }

    @Override
    public Program holding(Set<String> given) {
        return of(source.holding(given));
    }

    @Override
    public Program replica(Set<String> simulated) {
        return of(source.replica(simulated));
    }

    @Override
    public Program likelihood(Set<String> data) {
        return of(source.likelihood(data));
    }

    @Override
    public Program drawDensity(Set<String> data, Set<String> known) {
        return of(source.drawDensity(data, known));
    }

    /** The log density's intermediate representation, as text. */
    @Override
    public String toString() {
        return compilation.procedure(Compilation.Task.DENSITY).toString();
    }
}
