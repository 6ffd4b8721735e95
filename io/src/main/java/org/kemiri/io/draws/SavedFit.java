package org.kemiri.io.draws;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kemiri.DataException;
import org.kemiri.Layout;
import org.kemiri.io.internal.FileErrors;
import org.kemiri.io.internal.csv.NoteComments;
import org.kemiri.sampler.ChainHealth;
import org.kemiri.sampler.Statistic;
import org.kemiri.sampler.Summary;
import org.kemiri.util.internal.ElementNames;

/**
 * The chains of one fit, in Stan CSV files from Kemiri or CmdStan. Columns are read in batches that fit in memory, so
 * the files may be larger than the heap. For one thread.
 */
public final class SavedFit {
    private static final int STAN_MAX_DEPTH = 10;

    private final List<StanCsv> chains;
    private final List<String> names;
    private final Map<String, Integer> byName = new HashMap<>();
    private final Set<String> parameters = new HashSet<>();
    private final Optional<Layout> layout;
    private final int drawsPerChain;
    private long batchBytes = Runtime.getRuntime().maxMemory() / 3;

    private SavedFit(List<StanCsv> chains) {
        this.chains = chains;
        StanCsv first = chains.get(0);
        names = new ArrayList<>(first.columns());
        drawsPerChain = first.forEachDraw(new int[0], row -> {});
        for (int column = 0; column < names.size(); column++) {
            byName.put(names.get(column), column);
            byName.put(ElementNames.numbered(names.get(column)), column);
        }
        layout = first.layout();
        layout.ifPresent(this::applyLabels);
        for (StanCsv other : chains.subList(1, chains.size())) {
            if (!other.columns().equals(first.columns())) {
                throw new DataException(other.file() + " has other columns than " + first.file()
                        + ", so they are not chains of one fit");
            }
        }
    }

    /** @param paths Stan CSV files, or folders of them */
    public static SavedFit open(List<Path> paths) {
        List<StanCsv> chains = new ArrayList<>();
        Set<Path> seen = new HashSet<>();
        for (Path path : paths) {
            try {
                for (Path file : Files.isDirectory(path) ? filesIn(path) : List.of(path)) {
                    if (!seen.add(file.toRealPath())) {
                        throw new DataException(
                                file + " is given twice, which would make one chain look like two that agree");
                    }
                    chains.add(StanCsv.open(file));
                }
            } catch (IOException e) {
                throw FileErrors.reading(path, e);
            }
        }
        if (chains.isEmpty()) {
            throw new DataException("there are no CSV files of draws in " + paths);
        }
        return new SavedFit(chains);
    }

    /** The file of each chain. */
    public List<StanCsv> chains() {
        return List.copyOf(chains);
    }

    public int drawsPerChain() {
        return drawsPerChain;
    }

    /** The model's name as the first file gives it, or "the model". */
    public String model() {
        return chains.get(0).setting("model").orElse("the model");
    }

    /** The variables with their roles and labels, if Kemiri wrote the files. */
    public Optional<Layout> layout() {
        return layout;
    }

    /** The printed name of each column, with labels where there are any. */
    public List<String> names() {
        return List.copyOf(names);
    }

    public boolean has(String name) {
        return byName.containsKey(name);
    }

    /** The draws of a few columns, each chain after chain. A name may have labels or numbers as its indices. */
    public List<double[]> columns(List<String> wanted) {
        List<String> distinct = wanted.stream().distinct().toList();
        double[][] read = read(distinct.stream().mapToInt(this::indexOf).toArray());
        return wanted.stream().map(name -> read[distinct.indexOf(name)]).toList();
    }

    /** Gives {@code action} the draws of each column in turn, chain after chain, with the column's position. */
    public void forEachColumn(ObjIntConsumer<double[]> action) {
        long columnBytes = Math.max(1, (long) Double.BYTES * chains.size() * drawsPerChain);
        int batch = (int) Math.max(1, Math.min(names.size(), batchBytes / columnBytes));
        for (int first = 0; first < names.size(); first += batch) {
            double[][] read = read(IntStream.range(first, Math.min(names.size(), first + batch))
                    .toArray());
            for (int i = 0; i < read.length; i++) {
                action.accept(read[i], first + i);
                read[i] = new double[0];
            }
        }
    }

    /** The summary of {@code lp__} and the model's variables. */
    public Summary summary() {
        Summary.Builder summary = Summary.builder(chains.size(), drawsPerChain);
        addHealth(summary);
        SavedApproximation.of(this).ifPresent(summary::withApproximation);
        forEachColumn((draws, column) -> {
            String name = names.get(column);
            if (!name.endsWith("__") || name.equals(Statistic.LOG_DENSITY.column())) {
                summary.add(name, parameters.contains(name), draws);
            }
        });
        return summary.build();
    }

    SavedFit withBatchBytes(long bytes) {
        batchBytes = bytes;
        return this;
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        List<Path> files = FolderDraws.files(folder);
        try (Stream<Path> all = Files.list(folder)) {
            return files.isEmpty()
                    ? all.filter(file -> file.toString().endsWith(".csv"))
                            .sorted()
                            .toList()
                    : files;
        }
    }

    private void applyLabels(Layout variables) {
        for (Layout.Entry entry : variables.entries()) {
            for (int element = 0, length = Math.min(entry.length(), names.size()); element < length; element++) {
                Integer column = byName.get(entry.elementName(element));
                if (column != null) {
                    names.set(column, variables.labelledName(entry, element));
                }
                if (column != null && entry.role() == Layout.Role.PARAMETER) {
                    parameters.add(names.get(column));
                }
            }
        }
        // Where a label is a number, it wins over the position with that number, as in the summary.
        for (int column = 0; column < names.size(); column++) {
            byName.put(names.get(column), column);
        }
    }

    private void addHealth(Summary.Builder summary) {
        List<String> wanted =
                List.of(Statistic.DIVERGENT.column(), Statistic.TREE_DEPTH.column(), Statistic.ENERGY.column());
        if (!wanted.stream().allMatch(this::has)) {
            return;
        }
        List<double[]> read = columns(wanted);
        List<ChainHealth> health = new ArrayList<>();
        for (int chain = 0; chain < chains.size(); chain++) {
            int from = chain * drawsPerChain;
            int to = from + drawsPerChain;
            StanCsv csv = chains.get(chain);
            ChainHealth counted = ChainHealth.of(
                    Arrays.copyOfRange(read.get(0), from, to),
                    Arrays.copyOfRange(read.get(1), from, to),
                    csv.count("max_depth", STAN_MAX_DEPTH),
                    Arrays.copyOfRange(read.get(2), from, to));
            health.add(new ChainHealth(
                    counted.iterations(),
                    counted.divergences(),
                    counted.saturations(),
                    counted.eBfmi(),
                    NoteComments.measures(csv::setting, csv.file()),
                    NoteComments.problems(csv::setting, csv.file())));
        }
        summary.withHealth(health, read.get(0));
    }

    private int indexOf(String name) {
        Integer column = byName.get(name);
        if (column == null) {
            throw new DataException(chains.get(0).file() + " has no column for " + name);
        }
        return column;
    }

    private double[][] read(int[] wanted) {
        double[][] columns = new double[wanted.length][Math.multiplyExact(chains.size(), drawsPerChain)];
        for (int chain = 0; chain < chains.size(); chain++) {
            int end = (chain + 1) * drawsPerChain;
            int[] next = {end - drawsPerChain};
            int found = chains.get(chain).forEachDraw(wanted, row -> {
                for (int i = 0; i < row.length && next[0] < end; i++) {
                    columns[i][next[0]] = row[i];
                }
                next[0]++;
            });
            if (found != drawsPerChain) {
                throw new DataException(chains.get(chain).file() + " has " + found + " draws, but "
                        + chains.get(0).file() + " has " + drawsPerChain
                        + ". Chains are compared at equal lengths: was one cut short?");
            }
        }
        return columns;
    }
}
