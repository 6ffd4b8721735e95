package org.kemiri.cli.cmdstan;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.io.draws.SavedFit;
import org.kemiri.io.draws.StanCsv;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.internal.Version;
import org.kemiri.io.internal.csv.GeneralFormat;
import org.kemiri.sampler.Convergence;
import org.kemiri.sampler.Summary;
import org.kemiri.util.internal.ElementNames;
import org.kemiri.util.internal.Quantiles;
import org.kemiri.util.internal.TextTable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Stands in for stansummary, whose CSV file CmdStanPy reads. */
@Command(name = "stansummary")
final class StanSummary {
    @Parameters(arity = "1..*", paramLabel = "FILE")
    List<Path> files;

    @Option(
            names = {"-p", "--percentiles"},
            split = ",")
    double[] percentiles = {5, 50, 95};

    @Option(names = {"-s", "--sig_figs"})
    @Nullable
    Integer digits;

    @Option(names = {"-c", "--csv_filename"})
    @Nullable
    Path csvFile;

    @Option(names = {"-i", "--include_param"})
    List<String> included = new ArrayList<>();

    StanSummary(List<String> args, Caller caller) {
        Options.parse(this, args, caller);
        if (!Arrays.stream(percentiles).allMatch(percent -> percent >= 0 && percent <= 100)) {
            throw new KemiriException("percentiles lie from 0 to 100, but got " + Arrays.toString(percentiles));
        } else if (digits != null && (digits < 1 || digits > 18)) {
            throw new KemiriException("sig_figs lies from 1 to 18, but got " + digits);
        }
    }

    void run(PrintWriter out) {
        SavedFit fit = SavedFit.open(files);
        List<String> names = fit.names();
        List<List<String>> table = new ArrayList<>(List.of(header()));
        fit.forEachColumn((draws, column) -> {
            String name = names.get(column);
            if (included.isEmpty() || included.contains(name) || included.contains(ElementNames.variable(name))) {
                table.add(row(name, draws, fit));
            }
        });
        out.println("Inference for Stan model: " + fit.model() + ", summarised by Kemiri " + Version.current() + "\n");
        TextTable.ofNumbers(table).forEach(out::println);
        if (csvFile != null) {
            OutputFiles.replaceCsv(csvFile, csv -> table.forEach(csv::writeRecord));
        }
    }

    private List<String> header() {
        List<String> header = new ArrayList<>(List.of("name", "Mean", "MCSE", "StdDev", "MAD"));
        Arrays.stream(percentiles).forEach(percent -> header.add(Text.number(percent) + "%"));
        header.addAll(List.of("ESS_bulk", "ESS_tail", "ESS_bulk/s", "R_hat"));
        return header;
    }

    private List<String> row(String name, double[] draws, SavedFit fit) {
        int length = fit.drawsPerChain();
        double[][] chains = new double[fit.chains().size()][];
        Arrays.setAll(chains, chain -> Arrays.copyOfRange(draws, chain * length, (chain + 1) * length));
        Summary.Row row = Convergence.row(chains);
        double seconds =
                fit.chains().stream().mapToDouble(StanCsv::samplingSeconds).sum();
        List<Double> figures = new ArrayList<>(List.of(row.mean(), row.mcseMean(), row.sd(), row.mad()));
        double[] levels =
                Arrays.stream(percentiles).map(percent -> percent / 100).toArray();
        Arrays.stream(Quantiles.of(draws, levels)).forEach(figures::add);
        figures.addAll(List.of(row.essBulk(), row.essTail(), row.essBulk() / seconds, row.rhat()));
        List<String> cells = new ArrayList<>(List.of(name));
        figures.forEach(
                figure -> cells.add(GeneralFormat.format(figure, digits != null ? digits : csvFile != null ? 6 : 4)));
        return cells;
    }
}
