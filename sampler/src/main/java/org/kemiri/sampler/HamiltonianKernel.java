package org.kemiri.sampler;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.adapt.FisherTuner;
import org.kemiri.sampler.internal.adapt.MetricForm;
import org.kemiri.sampler.internal.adapt.Task;
import org.kemiri.sampler.internal.adapt.TunedChain;
import org.kemiri.sampler.internal.adapt.WindowedTuner;
import org.kemiri.sampler.internal.hamiltonian.DenseMetric;
import org.kemiri.sampler.internal.hamiltonian.LowRankMetric;
import org.kemiri.sampler.parts.Metric;
import org.kemiri.sampler.parts.Tuner;

/** A chain of NUTS or HMC, in the terms of the API. */
final class HamiltonianKernel extends TunedChain implements Kernel {
    HamiltonianKernel(HamiltonianSettings settings, Setup setup, Trajectories trajectories) {
        super(
                settings,
                setup.density(),
                setup.rng(),
                setup.position().length,
                firstMetric(settings, setup.position().length),
                trajectories);
        start(setup.position(), setup.logDensity(), setup.gradient(), tuner(settings, setup));
        if (settings.coordinates != null) {
            changeCoordinates(settings.coordinates.get());
        }
    }

    private @Nullable Tuner tuner(HamiltonianSettings settings, Setup setup) {
        if (settings.adaptation instanceof Adaptation.Windowed stages) {
            if (settings.metric == MetricForm.LOW_RANK) {
                throw new KemiriException("a low-rank metric needs Fisher adaptation, not windowed");
            }
            return new WindowedTuner(
                    settings, this, setup.warmup(), stages.initBuffer(), stages.window(), stages.termBuffer());
        }
        if (settings.adaptation instanceof Adaptation.Own own) {
            return own.tuners().newTuner(this, setup.warmup());
        }

        Task task = new Task(
                setup.variables(),
                setup.warmup(),
                setup.warmupMayGrow(),
                setup.mayThin(),
                settings.isInformed(),
                setup.gradientCost());
        return settings.adaptation instanceof Adaptation.Fisher ? new FisherTuner(settings, this, task) : null;
    }

    private static Metric firstMetric(HamiltonianSettings settings, int dimension) {
        if (settings.ownMetric != null) {
            return settings.ownMetric;
        }
        InverseMetric given = settings.inverseMetric;
        if (given == null) {
            LowRankMetric unit = LowRankMetric.ofScales(Vectors.filled(dimension, 1));
            return settings.metric == MetricForm.DENSE ? unit.toDense() : unit;
        }
        if (given.dimension() != dimension) {
            throw new KemiriException("the inverse metric has " + given.dimension() + " dimensions, but the model has "
                    + dimension + " unconstrained parameters");
        }
        if (given instanceof InverseMetric.LowRank lowRank) {
            return new LowRankMetric(lowRank.scales(), lowRank.directions(), lowRank.eigenvalues());
        }
        return given instanceof InverseMetric.Dense
                ? DenseMetric.of(given.covariance())
                : LowRankMetric.ofVariances(given.variances());
    }

    @Override
    public Optional<Tuning> tuning() {
        return Optional.of(new Tuning(plainStepSize(), describe(plainMetric())));
    }

    private static InverseMetric describe(Metric metric) {
        if (!(metric instanceof LowRankMetric lowRank)) {
            return new InverseMetric.Dense(metric.covariance());
        }
        return lowRank.rank() == 0
                ? new InverseMetric.Diagonal(lowRank.variances())
                : new InverseMetric.LowRank(lowRank.scales(), lowRank.directions(), lowRank.eigenvalues());
    }
}
