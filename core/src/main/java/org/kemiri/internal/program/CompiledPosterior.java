package org.kemiri.internal.program;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.kemiri.Input;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.LogDensity;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Recorder;
import org.kemiri.Values;
import org.kemiri.internal.compile.BadDatum;
import org.kemiri.internal.compile.BadDerivative;
import org.kemiri.internal.compile.Binding;
import org.kemiri.internal.compile.Compilation.Task;
import org.kemiri.internal.compile.Evaluator;
import org.kemiri.internal.compile.RedrawSurvey;
import org.kemiri.internal.compile.RowWriter;
import org.kemiri.internal.fitted.Reweighting;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.transform.Rounding;

/** A compiled program and its binding. */
final class CompiledPosterior extends Posterior {
    /** A gradient costs about this many evaluations of the density. */
    private static final int GRADIENT_FACTOR = 3;

    private final CompiledProgram program;

    private final Values data;

    private final Binding binding;

    private final long seed;

    private final Consumer<String> printer;

    private final Consumer<String> rejections;

    private final Task density;

    private final boolean interpreted;

    CompiledPosterior(CompiledProgram program, Values data, Binding binding, long seed, Consumer<String> printer) {
        this.seed = seed;
        this.program = program;
        this.data = data;
        this.binding = binding;
        this.printer = printer;
        rejections = message -> {};
        density = Task.DENSITY;
        interpreted = false;
    }

    private CompiledPosterior(CompiledPosterior base, Consumer<String> rejections, Task density, boolean interpreted) {
        program = base.program;
        data = base.data;
        binding = base.binding;
        seed = base.seed;
        printer = base.printer;
        this.rejections = rejections;
        this.density = density;
        this.interpreted = interpreted;
    }

    @Override
    public Program program() {
        return program;
    }

    @Override
    public long seed() {
        return seed;
    }

    @Override
    public Values data() {
        return data;
    }

    @Override
    public Layout coordinates() {
        return binding.coordinates();
    }

    @Override
    public Posterior withoutJacobian() {
        return new CompiledPosterior(this, rejections, Task.DENSITY_WITHOUT_JACOBIAN, interpreted);
    }

    @Override
    public Posterior onRejection(Consumer<String> listener) {
        return new CompiledPosterior(this, listener, density, interpreted);
    }

    @Override
    public Posterior interpreted() {
        return new CompiledPosterior(this, rejections, density, true);
    }

    @Override
    public Optional<String> describeRedraws() {
        if (program.forwards == null || !program.forwards.redraws || binding.dimension() > 0) {
            return Optional.empty();
        }
        return RedrawSurvey.of(program.exposingRedraws()
                .map(twin -> ((CompiledPosterior) twin.bind(data, seed)).binding)
                .orElse(binding));
    }

    @Override
    public String name() {
        return program.name();
    }

    @Override
    public int dimension() {
        return drawsBlock() ? 0 : binding.dimension();
    }

    /** A generator draws the parameters that it has, so no caller sees them. */
    private boolean drawsBlock() {
        return program.forwards != null && binding.dimension() > 0;
    }

    @Override
    public Layout layout() {
        return binding.layout();
    }

    @Override
    public LogDensity newDensity() {
        return drawsBlock() ? (position, gradient) -> 0 : new Evaluator(binding, density, interpreted, printer);
    }

    @Override
    public ToDoubleFunction<double[]> newLogDensityValue() {
        LogDensity value = new Evaluator(binding, density == Task.DENSITY ? Task.VALUE : density, interpreted, printer);
        double[] ignored = new double[dimension()];
        return position -> value.evaluate(position, ignored);
    }

    @Override
    public Recorder newRecorder() {
        return program.forwards == null
                ? new RowWriter(binding, interpreted, printer, rejections, false)
                : program.forwards.recorder(binding, data, interpreted, printer, rejections);
    }

    @Override
    public Optional<String> explain(double[] position) {
        return binding.replay(density, frame -> frame.buffer(Variable.POSITION).wrap(position))
                .or(() -> binding.replayGradient(density, position))
                .map(Failure::text);
    }

    @Override
    public Optional<String> explainGradient(double[] position) {
        return BadDerivative.find(binding, density, position);
    }

    @Override
    public Optional<String> priorOf(String parameter) {
        return Reweighting.of(program)
                .priorOf(parameter)
                .map(place -> place.where() + (place.text().isEmpty() ? "" : ", " + place.text()));
    }

    @Override
    public Optional<String> blameData(double[] position) {
        List<String> names = program.inputs().stream().map(Input::name).toList();
        return BadDatum.find(data, names, program.observed(), other -> {
            try {
                Posterior mended = program.bind(other, seed);
                return mended.dimension() == position.length
                        && Double.isFinite(mended.newDensity().evaluate(position, new double[position.length]));
            } catch (KemiriException refused) {
                return false;
            }
        });
    }

    @Override
    public double[] unconstrain(Values parameters, double[] fallback) {
        return binding.unconstrain(parameters, fallback);
    }

    @Override
    public double[] unconstrainDraw(Values draw, int digits) {
        return unconstrain(Rounding.mark(draw, digits), new double[dimension()]);
    }

    @Override
    public long gradientCost() {
        return GRADIENT_FACTOR * binding.countOperations();
    }
}
