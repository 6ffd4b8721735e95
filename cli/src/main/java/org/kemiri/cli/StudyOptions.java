package org.kemiri.cli;

import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kemiri.sbc.study.Fits;
import org.kemiri.sbc.study.Study;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How the fits of a study are run. */
final class StudyOptions {
    @Mixin
    SeedOption seed = new SeedOption();

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = Count.Positive.class,
            description = "Fits at a time (default: one for each processor).")
    int threads = Runtime.getRuntime().availableProcessors();

    @Mixin
    SamplerOptions sampler = new SamplerOptions();

    Fits.@Nullable Cluster cluster;

    <S extends Study<S>> S configure(S study) {
        S chosen = study.withSeed(seed.value()).withThreads(threads).withSampler(sampler.sampler());
        if (SamplerOptions.isSource(sampler.text)) {
            chosen = chosen.withInputHash("sampler's source", SourceHash.of(Path.of(sampler.text), false));
        }
        return cluster == null ? chosen : chosen.withCluster(cluster);
    }

    /** Runs a study under a progress bar. Ctrl-C ends it, and leaves its journal whole. */
    static <S extends Study<S>, R> R run(S study, String task, Function<S, R> run) {
        return CtrlC.cancels(() -> {
            try (Progress bar = Progress.open(task, 1)) {
                return run.apply(study.onProgress(bar::stepTo));
            }
        });
    }
}
