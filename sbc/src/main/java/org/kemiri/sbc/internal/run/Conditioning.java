package org.kemiri.sbc.internal.run;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.Input;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.LogDensity;
import org.kemiri.ModelException;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Recorder;
import org.kemiri.Target;
import org.kemiri.Values;
import org.kemiri.internal.audit.Derived;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.Problem;
import org.kemiri.sampler.Sampling;
import org.kemiri.sampler.Summary;
import org.kemiri.sbc.Generator;

/**
 * Posterior SBC: the posterior for the real data plays the prior. Truths are drawn from it, and a
 * refit multiplies it by the likelihood of the new data, so the model's priors count once.
 */
final class Conditioning implements Simulator {
    /**
     * Truths lie this many autocorrelation times apart, and at least so many iterations. A rare stay in a tail lasts far
     * longer than that time, and would give a run of extreme ranks. A refit takes a hundred times, so this costs little.
     */
    private static final double SEPARATION = 10;

    private static final int LEAST_SEPARATION = 64;

    private final Settings settings;
    private final long bindSeed;
    private final Target posterior;
    private final Program likelihood;
    private final Generator predictive;

    /** Null if the user's generator makes the new data. */
    private final @Nullable Derived derived;

    private final Set<String> parameters = new LinkedHashSet<>();
    private final Sampling sampling;

    /** The real data, with the copies that the replica reads. */
    private final Values design;

    /** The coordinates of missing outcomes. New data have missing values of their own. */
    private final int[] gaps;

    private @Nullable Draws truths;

    Conditioning(Settings settings) {
        if (settings.backend != null)
            throw new KemiriException("posterior SBC builds its own density, so it cannot use a backend");
        this.settings = settings;
        Program program = Objects.requireNonNull(settings.program);
        bindSeed = Purpose.BIND.seed(settings.seed, 0);
        posterior = program.bind(settings.design, bindSeed);
        for (Layout.Entry entry : posterior.layout().entries()) {
            if (entry.role() == Layout.Role.PARAMETER) parameters.add(entry.name());
        }
        Generator supplied = HeldGenerator.isSupplied(settings) ? new HeldGenerator(settings, parameters) : null;
        // What the user's generator simulates shows only at a draw. The model's own may be refused before any fit.
        LongFit early = supplied == null ? null : reliableFit();
        Set<String> simulated = supplied == null || early == null || !settings.simulated.isEmpty()
                ? Scenarios.observed(settings)
                : outputs(supplied, early.fit().draws().draw(0));
        design = Derived.forReplica(settings.design, simulated);
        Program replica = ((Derived) program).replica(simulated);
        if (supplied == null) {
            Program own = replica.generator(simulated, parameters).varying(parameters);
            derived = (Derived) own;
            predictive = (data, rng) -> Simulator.run(own, data, bindSeed, rng);
            gaps = gaps(own);
        } else {
            refuseGaps(replica, simulated);
            derived = null;
            predictive = supplied;
            gaps = new int[0];
        }
        likelihood = replica.likelihood(simulated).varying(simulated);
        LongFit real = early == null ? reliableFit() : early;
        if (derived != null) {
            MassCheck.ofTerms(derived, design, real.fit().draws()).ifPresent(message -> {
                throw new ModelException(message);
            });
        }
        double ess = real.fit().draws().size();
        for (Summary.Row row : real.fit().summary().rows()) {
            double least = Math.min(row.essBulk(), row.essTail());
            if (least < ess && (row.parameter() || row.name().endsWith("__"))) ess = least;
        }
        sampling = real.sampling().withThin((int) Math.max(
                LEAST_SEPARATION,
                Math.ceil(
                        SEPARATION * real.sampling().thin() * real.fit().draws().size() / ess)));
    }

    private LongFit reliableFit() {
        // A chain that thinned itself would hide how slowly it mixes.
        LongFit real = LongFit.of(
                settings.sampling(Purpose.LONG_FIT.seed(settings.seed, 0)).withThin(1), posterior);
        if (!real.problems().isEmpty()) {
            throw new KemiriException(
                    "posterior SBC needs a reliable fit to the real data, but after running longer:\n  "
                            + real.problems().stream().map(Problem::toString).collect(Collectors.joining("\n  ")));
        }
        return real;
    }

    /** The model's data among what a generator outputs. */
    private Set<String> outputs(Generator generator, Values draw) {
        Values given = settings.design.withAll(parametersOf(draw));
        Set<String> outputs = new LinkedHashSet<>(UserCode.call(
                        "the generator", 0, () -> generator.generate(given, Purpose.PROBE.rng(settings.seed, 0)))
                .names());
        outputs.retainAll(Objects.requireNonNull(settings.program).inputs().stream()
                .map(Input::name)
                .toList());
        return outputs;
    }

    private void refuseGaps(Program replica, Set<String> simulated) {
        Program own;
        try {
            own = replica.generator(simulated, parameters);
        } catch (ModelException underivable) {
            return;
        }
        if (gaps(own).length > 0) {
            throw new KemiriException(
                    "some parameters are missing outcomes, which new data must have of their own. Leave out the generator.");
        }
    }

    /** Those of the parameters that the generator does not take, though it is given them: it draws them with the data. */
    private int[] gaps(Program generator) {
        Set<String> taken = generator.inputs().stream().map(Input::name).collect(Collectors.toSet());
        return ((Posterior) posterior)
                .coordinates().entries().stream()
                        .filter(entry -> parameters.contains(entry.name())
                                && !taken.contains(entry.name())
                                && !((Derived) generator).ways().isEmpty())
                        .flatMapToInt(entry -> IntStream.range(entry.offset(), entry.offset() + entry.length()))
                        .toArray();
    }

    @Nullable
    Derived derived() {
        return derived;
    }

    @Override
    public Values simulate(int number, long ignored, RandomGenerator rng) {
        Values truth = truth(number);
        Values given = design.withAll(truth);
        Supplier<Values> draw = () -> predictive.generate(given, rng);
        return (settings.generator == null ? draw.get() : UserCode.call("the generator", number, draw)).withAll(truth);
    }

    /**
     * The chains take turns. Longer chains from the same seed begin with the shorter ones, so the number
     * of simulations changes no truth.
     */
    private synchronized Values truth(int number) {
        int chains = sampling.chains();
        if (truths == null || truths.size() < number) {
            int wanted = Math.max(2 * number, settings.simulations());
            truths =
                    sampling.withDraws((wanted - 1) / chains + 1).run(posterior).draws();
        }
        return parametersOf(truths.draw((number - 1) % chains * truths.drawsPerChain() + (number - 1) / chains));
    }

    private Values parametersOf(Values draw) {
        Map<String, NdArray> truth = new LinkedHashMap<>();
        for (String name : parameters) truth.put(name, draw.get(name));
        return Values.of(truth);
    }

    /** The posterior for the real data and {@code newData} together. */
    Target refit(Values newData) {
        Target further = likelihood.bind(design.withAll(newData), bindSeed);
        return gaps.length == 0 ? new Product(posterior, further) : new WithGaps(posterior, further, gaps);
    }

    /** Of new data, at a position of a refit. Missing values are those of the real data. */
    ToDoubleFunction<double[]> logLikelihood(Values newData) {
        ToDoubleFunction<double[]> density =
                likelihood.bind(design.withAll(newData), bindSeed).newLogDensityValue();
        return position ->
                density.applyAsDouble(gaps.length == 0 ? position : Arrays.copyOf(position, posterior.dimension()));
    }

    private record Product(Target posterior, Target likelihood) implements Target {
        @Override
        public LogDensity newDensity() {
            LogDensity first = posterior.newDensity();
            LogDensity second = likelihood.newDensity();
            double[] part = new double[dimension()];
            return (position, gradient) -> {
                double sum = first.evaluate(position, gradient) + second.evaluate(position, part);
                for (int i = 0; i < part.length; i++) gradient[i] += part[i];
                return sum;
            };
        }

        @Override
        public int dimension() {
            return posterior.dimension();
        }

        @Override
        public Layout layout() {
            return posterior.layout();
        }

        @Override
        public Layout coordinates() {
            return posterior.coordinates();
        }

        @Override
        public Recorder newRecorder() {
            return posterior.newRecorder();
        }

        @Override
        public String name() {
            return posterior.name();
        }

        @Override
        public Optional<String> explain(double[] position) {
            return posterior.explain(position).or(() -> likelihood.explain(position));
        }

        @Override
        public double[] unconstrain(Values parameters, double[] fallback) {
            return posterior.unconstrain(parameters, fallback);
        }

        @Override
        public long gradientCost() {
            return posterior.gradientCost() + likelihood.gradientCost();
        }
    }
}
