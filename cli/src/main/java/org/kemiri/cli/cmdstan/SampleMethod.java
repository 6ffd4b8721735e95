package org.kemiri.cli.cmdstan;

import java.nio.file.Path;
import java.util.stream.IntStream;
import org.kemiri.KemiriException;
import org.kemiri.io.internal.command.MetricFile;
import org.kemiri.io.internal.csv.ChainWriter.Leading;
import org.kemiri.sampler.Adaptation;
import org.kemiri.sampler.HamiltonianSampler;
import org.kemiri.sampler.Hmc;
import org.kemiri.sampler.InverseMetric;
import org.kemiri.sampler.MetricKind;
import org.kemiri.sampler.Nuts;
import org.kemiri.sampler.Sampler;
import org.kemiri.sampler.Sampling;

/** {@code method=sample}: turns CmdStan's arguments into a sampler that adapts as CmdStan's does. */
final class SampleMethod {
    private final MethodStart call;
    private final CmdStanArguments arguments;
    private final boolean fixed;

    SampleMethod(MethodStart call) {
        this.call = call;
        arguments = call.arguments;
        fixed = arguments.text("algorithm").equals("fixed_param");
    }

    boolean run() {
        int warmup = fixed ? 0 : arguments.count("num_warmup");
        if (!fixed && warmup == 0 && arguments.flag("engaged")) {
            throw new KemiriException(
                    "The number of warmup samples (num_warmup) must be greater than zero if adaptation is enabled.");
        }
        int chains = call.files.count;

        Sampling.defaults()
                .withSamplers(IntStream.range(0, chains).mapToObj(this::sampler).toList())
                .withInits(IntStream.range(0, chains).mapToObj(call::init).toList())
                .withChains(chains)
                .withFirstChain(call.files.firstId)
                .withThreads(call.threads())
                .withSeed(call.seed)
                .withWarmup(warmup)
                .withIterations(arguments.count("num_samples"))
                .withThin(arguments.count("thin"))
                .withSaveWarmup(arguments.flag("save_warmup"))
                .withKeepDraws(false)
                .withListener(id -> new ChainOutput(call, id - call.files.firstId, warmup, leading(), metric()))
                .run(call.posterior);
        return true;
    }

    private Sampler sampler(int chain) {
        if (fixed) {
            return Sampler.fixed();
        }
        HamiltonianSampler<?> engine = isStatic()
                ? Hmc.ofTime(arguments.real("int_time"))
                : Nuts.stan().withMaxDepth(Math.min(Nuts.DEEPEST, arguments.count("max_depth")));
        HamiltonianSampler<?> sampler = engine.withAdaptation(adaptation())
                .withMetric(metric())
                .withStepSize(arguments.real("stepsize"))
                .withJitter(arguments.real("stepsize_jitter"))
                .withTargetAccept(arguments.real("delta"))
                .withDualAveraging(arguments.real("gamma"), arguments.real("kappa"), arguments.real("t0"));
        String file = arguments.text("metric_file");
        return file.isEmpty() || metric() == MetricKind.UNIT
                ? sampler
                : sampler.withInverseMetric(readMetric(call.files.input(file, chain)));
    }

    private Adaptation adaptation() {
        return arguments.flag("engaged")
                ? new Adaptation.Windowed(
                        arguments.count("init_buffer"), arguments.count("window"), arguments.count("term_buffer"))
                : Adaptation.none();
    }

    private InverseMetric readMetric(Path file) {
        InverseMetric inverse = MetricFile.read(file);
        boolean dense = inverse instanceof InverseMetric.Dense;
        if (metric() != (dense ? MetricKind.DENSE : MetricKind.DIAGONAL)) {
            throw new KemiriException(file + " holds a " + (dense ? "matrix, for dense_e" : "vector, for diag_e")
                    + ", but the metric is " + arguments.text("metric"));
        }
        return inverse;
    }

    private MetricKind metric() {
        return switch (fixed ? "unit_e" : arguments.text("metric")) {
            case "unit_e" -> MetricKind.UNIT;
            case "dense_e" -> MetricKind.DENSE;
            default -> MetricKind.DIAGONAL;
        };
    }

    private Leading leading() {
        return fixed ? Leading.FIXED_PARAM : isStatic() ? Leading.staticHmc(arguments.real("int_time")) : Leading.NUTS;
    }

    private boolean isStatic() {
        return arguments.text("engine").equals("static");
    }
}
