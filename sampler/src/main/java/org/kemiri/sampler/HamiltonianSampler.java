package org.kemiri.sampler;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kemiri.sampler.internal.Require;
import org.kemiri.sampler.internal.adapt.FisherTuner;
import org.kemiri.sampler.internal.adapt.MetricForm;
import org.kemiri.sampler.internal.hamiltonian.Dynamics;
import org.kemiri.sampler.internal.hamiltonian.Refinement;
import org.kemiri.sampler.internal.hamiltonian.Trajectory;
import org.kemiri.sampler.parts.CoordinateMap;
import org.kemiri.sampler.parts.Integrator;
import org.kemiri.sampler.parts.Metric;
import org.kemiri.sampler.parts.StoppingRule;

/**
 * What {@link Nuts} and {@link Hmc} share: a metric, a step size, and the way warm-up learns them. Immutable. A value
 * out of range throws a {@link org.kemiri.KemiriException}.
 */
public abstract sealed class HamiltonianSampler<S extends HamiltonianSampler<S>> implements Sampler permits Nuts, Hmc {
    final HamiltonianSettings settings;

    HamiltonianSampler(HamiltonianSettings settings) {
        this.settings = settings;
    }

    abstract S with(HamiltonianSettings changed);

    abstract Trajectory newTrajectory(
            Dynamics dynamics, int dimension, StoppingRule rule, @Nullable Refinement refinement);

    /** How warm-up learns the step size and the metric. */
    public final S withAdaptation(Adaptation adaptation) {
        return change(copy -> copy.adaptation = adaptation);
    }

    /** The form of the metric that warm-up learns. */
    public final S withMetric(MetricKind metric) {
        return change(copy -> copy.metric = MetricForm.valueOf(metric.name()));
    }

    /** The inverse metric to start from. It stays only with {@link Adaptation#none} or no warm-up. */
    public final S withInverseMetric(InverseMetric inverseMetric) {
        return change(copy -> copy.inverseMetric = inverseMetric);
    }

    /** A metric of your own to start from. It stays with {@link MetricKind#UNIT}, under which warm-up fits none. */
    public final S withOwnMetric(Metric metric) {
        return change(copy -> copy.ownMetric = metric);
    }

    /** Replaces the leapfrog. Chains share it. */
    public final S withIntegrator(Integrator integrator) {
        return change(copy -> copy.integrator = integrator);
    }

    /** Lets each chain move in the coordinates of a map from {@code maps}. Warm-up then learns none of its own. */
    public final S withCoordinates(Supplier<? extends CoordinateMap> maps) {
        return change(copy -> copy.coordinates = maps);
    }

    /** Whether Fisher adaptation may change the coordinates in which a chain moves. It does by default, where that helps. */
    public final S withRescaling(boolean allowed) {
        return change(copy -> copy.rescaling = allowed);
    }

    /** The step size to start from. It stays only with {@link Adaptation#none} or no warm-up. */
    public final S withStepSize(double stepSize) {
        return change(copy -> copy.stepSize = Require.positive(stepSize, "the step size"));
    }

    /** Starts from what an earlier chain learned. */
    public final S withTuning(Tuning tuning) {
        return withStepSize(tuning.stepSize()).withInverseMetric(tuning.inverseMetric());
    }

    /** Each iteration multiplies the step size by a uniform number within {@code jitter} of 1; 0.1 by default.  */
    public final S withJitter(double jitter) {
        Require.that(jitter >= 0 && jitter <= 1, jitter, "the step size jitter", "from 0 to 1");
        return change(copy -> copy.jitter = jitter);
    }

    /** The mean acceptance rate that warm-up aims at, Stan's {@code delta}. Higher means smaller, safer steps. 0.8 by default. */
    public final S withTargetAccept(double rate) {
        Require.that(rate > 0 && rate < 1, rate, "the target acceptance rate", "between 0 and 1");
        return change(copy -> copy.targetAccept = rate);
    }

    /** The constants of dual averaging, by Stan's names; 0.05, 0.75 and 10 by default. */
    public final S withDualAveraging(double gamma, double kappa, double t0) {
        return change(copy -> {
            copy.gamma = Require.positive(gamma, "gamma");
            copy.kappa = Require.positive(kappa, "kappa");
            copy.t0 = Require.positive(t0, "t0");
        });
    }

    /** CmdStan's defaults: windowed adaptation of a diagonal metric over 1000 iterations, and no jitter. */
    public final S withStanDefaults() {
        return withAdaptation(Adaptation.windowed())
                .withMetric(MetricKind.DIAGONAL)
                .withJitter(0);
    }

    public final Adaptation adaptation() {
        return settings.adaptation;
    }

    public final MetricKind metric() {
        return MetricKind.valueOf(settings.metric.name());
    }

    public final double stepSize() {
        return settings.stepSize;
    }

    public final double jitter() {
        return settings.jitter;
    }

    public final double targetAccept() {
        return settings.targetAccept;
    }

    @Override
    public final Kernel newKernel(Kernel.Setup setup) {
        return new HamiltonianKernel(
                settings,
                setup,
                (dynamics, rule, refinement) -> newTrajectory(dynamics, setup.position().length, rule, refinement));
    }

    @Override
    public final int defaultWarmup(int dimension) {
        return settings.adaptation instanceof Adaptation.Fisher
                ? FisherTuner.defaultLength(dimension, settings.isInformed())
                : 1000;
    }

    @Override
    public final int startingCandidates() {
        return settings.adaptation instanceof Adaptation.Fisher ? 16 : 1;
    }

    /** The text that {@link Sampler#parse} reads, except that a given inverse metric appears only as a hash. */
    @Override
    public final String toString() {
        return SamplerText.print(this);
    }

    final S change(Consumer<HamiltonianSettings> edit) {
        HamiltonianSettings copy = settings.copy();
        edit.accept(copy);
        return with(copy);
    }
}
