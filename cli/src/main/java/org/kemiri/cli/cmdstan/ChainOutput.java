package org.kemiri.cli.cmdstan;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kemiri.LogDensity;
import org.kemiri.io.internal.command.MetricFile;
import org.kemiri.io.internal.csv.ChainWriter;
import org.kemiri.io.internal.csv.ChainWriter.Leading;
import org.kemiri.io.internal.csv.StanCsvWriter;
import org.kemiri.sampler.ChainListener;
import org.kemiri.sampler.ChainReport;
import org.kemiri.sampler.MetricKind;
import org.kemiri.sampler.Tuning;

/** All that one chain of {@code method=sample} writes: progress, draws, and the files that are asked for. */
final class ChainOutput implements ChainListener {
    private final MethodStart call;
    private final int chain;
    private final int warmup;
    private final long total;
    private final int refresh;
    private final ChainWriter draws;
    private final @Nullable DiagnosticFile diagnostics;

    /** @param chain counted from 0 */
    ChainOutput(MethodStart call, int chain, int warmup, Leading leading, MetricKind metric) {
        this.call = call;
        this.chain = chain;
        this.warmup = warmup;
        total = (long) warmup + call.arguments.count("num_samples");
        refresh = call.arguments.count("refresh");
        draws = new ChainWriter(call.openOutput(chain), leading, call.columns(role -> true), metric);
        String file = call.arguments.text("diagnostic_file");
        diagnostics = file.isEmpty() ? null : new DiagnosticFile(call.files.output(file, chain), leading);
    }

    @Override
    public void beforeIteration(boolean warmingUp, int iteration) {
        long number = (warmingUp ? 1L : warmup + 1L) + iteration;
        if (refresh > 0 && (iteration == 0 || (iteration + 1) % refresh == 0 || number == total)) {
            String prefix = call.files.count > 1 ? "Chain [" + (call.files.firstId + chain) + "] " : "";
            call.out.println(prefix + "Iteration: "
                    + Text.right(number, Long.toString(total).length()) + " / " + total + " ["
                    + Text.right(100 * number / total, 3) + "%]  " + (warmingUp ? "(Warmup)" : "(Sampling)"));
        }
    }

    @Override
    public void onDraw(boolean warmingUp, double[] statistics, double[] row, double[] position) {
        draws.onDraw(warmingUp, statistics, row, position);
        if (chain == 0) {
            call.reach(position);
        }
        if (diagnostics != null) {
            diagnostics.add(statistics, position);
        }
    }

    @Override
    public void onWarmupEnd(int iterations, Optional<Tuning> tuning) {
        draws.onWarmupEnd(iterations, tuning);
        if (tuning.isPresent() && call.arguments.flag("save_metric")) {
            Path file = call.files.metric(call.arguments.text("output.file"), chain);
            MetricFile.write(file, tuning.get(), call.arguments.text("metric"));
        }
    }

    @Override
    public void onEnd(ChainReport report) {
        draws.onEnd(report);
        call.out.println(String.join("\n", ChainWriter.elapsed(report)));
    }

    @Override
    public void close() {
        try (draws) {
            if (diagnostics != null) {
                diagnostics.out.close();
            }
        }
    }

    /** Positions and the gradients of the potential. The sampler does not keep its momenta, so those are NaN. */
    private final class DiagnosticFile {
        private final StanCsvWriter out;
        private final Leading leading;
        private final LogDensity density = call.posterior.newDensity();
        private final double[] momenta = new double[call.posterior.dimension()];
        private final double[] gradient = new double[momenta.length];

        DiagnosticFile(Path file, Leading leading) {
            this.leading = leading;
            Arrays.fill(momenta, Double.NaN);
            List<String> header = new ArrayList<>(leading.names());
            List.of("", "p_", "g_").forEach(prefix -> header.addAll(call.coordinates(prefix)));
            out = call.open(file);
            out.header(header);
        }

        void add(double[] statistics, double[] position) {
            density.evaluate(position, gradient);
            Arrays.setAll(gradient, i -> -gradient[i]);
            leading.add(statistics, out)
                    .add(position)
                    .add(momenta)
                    .add(gradient)
                    .endRow();
        }
    }
}
