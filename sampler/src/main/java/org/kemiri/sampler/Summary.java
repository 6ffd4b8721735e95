package org.kemiri.sampler;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.Target;
import org.kemiri.sampler.internal.Require;
import org.kemiri.sampler.internal.diagnose.ChainPatterns;

/** Estimates and diagnostics for each quantity, and the problems that they show. Immutable. */
public final class Summary {
    /**
     * One quantity. The diagnostics are those of {@link Convergence}.
     *
     * @param parameter whether it is known to be sampled, rather than computed
     * @param mad the median absolute deviation, scaled to equal a normal's sd
     * @param divergenceScore how many standard errors the divergent draws lie above the rest, by rank; 0 with none
     * @param undefined why the diagnostics are NaN, if they all are
     */
    public record Row(
            String name,
            boolean parameter,
            double mean,
            double mcseMean,
            double sd,
            double mcseSd,
            double mad,
            double q5,
            double median,
            double q95,
            double essBulk,
            double essTail,
            double rhat,
            double divergenceScore,
            double mcseQ5,
            double mcseMedian,
            double mcseQ95,
            Optional<Undefined> undefined) {}

    /** Why a quantity has no diagnostics. */
    public enum Undefined {
        CONSTANT,
        NOT_FINITE,
        TOO_FEW_DRAWS
    }

    /** Takes one column at a time and keeps none, so that draws need not all be in memory. */
    public static final class Builder {
        private final int chains;
        private final int drawsPerChain;
        private final ColumnAnalysis analysis;
        private final ChainPatterns patterns;
        private Bunching bunching;
        private final List<Row> rows = new ArrayList<>();
        private List<ChainHealth> health = List.of();
        private int[] divergentDraws = {};
        private Function<String, Optional<String>> priors = parameter -> Optional.empty();
        private @Nullable ApproximationReport approximation;

        private Builder(int chains, int drawsPerChain) {
            this.chains = Require.atLeast(1, chains, "the number of chains");
            this.drawsPerChain = drawsPerChain;
            analysis = new ColumnAnalysis(chains, drawsPerChain);
            patterns = new ChainPatterns(chains, drawsPerChain);
            bunching = new Bunching(analysis, divergentDraws);
        }

        /**
         * What the sampler reported. Call it before adding columns, so that divergences can be traced to them.
         *
         * @param divergent not zero for each draw whose iteration diverged, chain after chain
         */
        public Builder withHealth(List<ChainHealth> health, double[] divergent) {
            this.health = List.copyOf(health);
            divergentDraws = IntStream.range(0, checked(divergent).length)
                    .filter(i -> divergent[i] != 0)
                    .toArray();
            bunching = new Bunching(analysis, divergentDraws);
            return this;
        }

        /** Lets problems name the statements of {@code target}. */
        Builder withStatementsOf(Target target) {
            priors = target::priorOf;
            return this;
        }

        /** Says that the draws are an approximation's, and so have no R-hat. Call it before adding columns. */
        public Builder withApproximation(ApproximationReport approximation) {
            this.approximation = approximation;
            return this;
        }

        /**
         * @param parameter whether the quantity is known to be sampled; false if that is unknown, as in a CSV file
         * @param column its draws, chain after chain
         */
        public Builder add(String name, boolean parameter, double[] column) {
            Row row = analysis.row(name, parameter, checked(column), divergentDraws);
            rows.add(approximation == null || row.undefined().isPresent() ? row : withoutChains(row, approximation));
            if (row.undefined().isEmpty()) {
                patterns.add(column, parameter || name.equals(Statistic.LOG_DENSITY.column()));
                if (parameter) {
                    bunching.add(name, column);
                }
            }
            return this;
        }

        public Summary build() {
            return new Summary(this);
        }

        /** Such draws are independent, apart from those that resampling repeats. */
        private Row withoutChains(Row row, ApproximationReport report) {
            double ess = report.effectiveDraws();
            double independent = report.resampled() ? ess : (double) chains * drawsPerChain;
            double mcseMean = row.sd / Math.sqrt(independent);
            return new Row(
                    row.name,
                    row.parameter,
                    row.mean,
                    mcseMean,
                    row.sd,
                    row.mcseSd * mcseMean / row.mcseMean,
                    row.mad,
                    row.q5,
                    row.median,
                    row.q95,
                    ess,
                    ess,
                    Double.NaN,
                    0,
                    row.mcseQ5 * mcseMean / row.mcseMean,
                    row.mcseMedian * mcseMean / row.mcseMean,
                    row.mcseQ95 * mcseMean / row.mcseMean,
                    row.undefined);
        }

        private double[] checked(double[] column) {
            if (column.length != (long) chains * drawsPerChain) {
                throw new IllegalArgumentException(
                        column.length + " values are not " + chains + " chains of " + drawsPerChain + " draws");
            }
            return column;
        }
    }

    private final int chains;
    private final int drawsPerChain;
    private final List<Row> rows;
    private final List<ChainHealth> health;
    private final Optional<ApproximationReport> approximation;
    private final List<Problem> problems;

    private Summary(Builder builder) {
        chains = builder.chains;
        drawsPerChain = builder.drawsPerChain;
        rows = List.copyOf(builder.rows);
        health = builder.health;
        approximation = Optional.ofNullable(builder.approximation);
        List<Problem> ofChains = new Diagnosis(
                        chains, drawsPerChain, rows, health, builder.patterns, builder.bunching, builder.priors)
                .problems();
        problems = approximation.isEmpty()
                ? ofChains
                : Stream.concat(
                                approximation.get().problems().stream(),
                                ofChains.stream().filter(problem -> problem.kind() == Problem.Kind.NOT_FINITE))
                        .sorted(Comparator.comparing(problem -> !problem.serious()))
                        .toList();
    }

    public static Builder builder(int chains, int drawsPerChain) {
        return new Builder(chains, drawsPerChain);
    }

    public int chains() {
        return chains;
    }

    public int drawsPerChain() {
        return drawsPerChain;
    }

    public List<Row> rows() {
        return rows;
    }

    /**
     * The row with a printed name such as {@code theta[2]}.
     *
     * @throws KemiriException if there is none
     */
    public Row row(String name) {
        return rows.stream()
                .filter(row -> row.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new KemiriException("the summary has no quantity named " + name));
    }

    /** An entry for each chain, or none if the sampler reported nothing. */
    public List<ChainHealth> health() {
        return health;
    }

    /** How far the draws can be trusted, if they are an approximation's. */
    public Optional<ApproximationReport> approximation() {
        return approximation;
    }

    /** What warm-up did about hard geometry: for each kind of measure, the sentence of the chain that took it furthest. */
    public List<String> measures() {
        Map<String, String> byVerb = new LinkedHashMap<>();
        health.stream()
                .flatMap(chain -> chain.measures().stream())
                .forEach(measure -> byVerb.merge(
                        measure.split(" ", 2)[0],
                        measure,
                        (first, next) -> next.length() > first.length() ? next : first));
        return List.copyOf(byVerb.values());
    }

    /** The serious ones first. */
    public List<Problem> problems() {
        return problems;
    }

    /** Whether no problem is serious. */
    public boolean isReliable() {
        return problems.stream().noneMatch(Problem::serious);
    }

    /** The problems, then a table with at most {@code elements} rows for each variable. Those in trouble always show. */
    public String format(int elements) {
        return SummaryTable.format(this, elements);
    }

    /** A table of each mean, sd and quantile beside its Monte Carlo error. */
    public String formatErrors() {
        return SummaryTable.errors(this);
    }

    /** The problems, then a table with at most 20 rows for each variable. */
    @Override
    public String toString() {
        return format(20);
    }
}
