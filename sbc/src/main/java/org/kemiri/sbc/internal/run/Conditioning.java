package org.kemiri.sbc.internal.run;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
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

/**
 * Posterior SBC: the posterior for the real data plays the prior. Truths are drawn from it, and a
 * refit multiplies it by the likelihood of the new data, so the model's priors count once.
 */
final class Conditioning implements Simulator {
    /** Truths lie this many autocorrelation times apart, where their correlation is about exp(-6). */
    private static final double SEPARATION = 3;

    private final Settings settings;
    private final long bindSeed;
    private final Target posterior;
    private final Program likelihood;
    private final Program predictive;
    private final Set<String> parameters = new LinkedHashSet<>();
    private final Sampling sampling;

    /** The real data, with the copies that the replica reads. */
    private final Values design;

    /** The coordinates of missing outcomes. New data have missing values of their own. */
    private final int[] gaps;

    private @Nullable Draws truths;

    Conditioning(Settings settings, Set<String> simulated) {
        if (settings.backend != null)
            throw new KemiriException("posterior SBC builds its own density, so it cannot use a backend");
        this.settings = settings;
        Program program = Objects.requireNonNull(settings.program);
        bindSeed = Purpose.BIND.seed(settings.seed, 0);
        posterior = program.bind(settings.design, bindSeed);
        for (Layout.Entry entry : posterior.layout().entries()) {
            if (entry.role() == Layout.Role.PARAMETER) parameters.add(entry.name());
        }
        design = Derived.forReplica(settings.design, simulated);
        Program replica = ((Derived) program).replica(simulated);
        predictive = replica.generator(simulated, parameters).varying(parameters);
        likelihood = replica.likelihood(simulated).varying(simulated);
        gaps = gaps(((Posterior) posterior).coordinates());

        LongFit real = LongFit.of(settings, posterior);
        if (!real.problems().isEmpty()) {
            throw new KemiriException(
                    "posterior SBC needs a reliable fit to the real data, but after running longer:\n  "
                            + real.problems().stream().map(Problem::toString).collect(Collectors.joining("\n  ")));
        }
        MassCheck.ofTerms(generator(), design, real.fit().draws()).ifPresent(message -> {
            throw new ModelException(message);
        });
        double ess = real.fit().draws().size();
        for (Summary.Row row : real.fit().summary().rows()) {
            double least = Math.min(row.essBulk(), row.essTail());
            if (least < ess && (row.parameter() || row.name().endsWith("__"))) ess = least;
        }
        sampling = real.sampling().withThin((int) Math.ceil(
                SEPARATION * real.sampling().thin() * real.fit().draws().size() / ess));
    }

    /** Those of the parameters that the generator does not take, though it is given them: it draws them with the data. */
    private int[] gaps(Layout coordinates) {
        Set<String> taken = predictive.inputs().stream().map(Input::name).collect(Collectors.toSet());
        return coordinates.entries().stream()
                .filter(entry -> parameters.contains(entry.name())
                        && !taken.contains(entry.name())
                        && !generator().ways().isEmpty())
                .flatMapToInt(entry -> IntStream.range(entry.offset(), entry.offset() + entry.length()))
                .toArray();
    }

    Derived generator() {
        return (Derived) predictive;
    }

    @Override
    public Values simulate(int number, long ignored, RandomGenerator rng) {
        Values truth = truth(number);
        return Simulator.run(predictive, design.withAll(truth), bindSeed, rng).withAll(truth);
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
        Values draw = truths.draw((number - 1) % chains * truths.drawsPerChain() + (number - 1) / chains);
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
