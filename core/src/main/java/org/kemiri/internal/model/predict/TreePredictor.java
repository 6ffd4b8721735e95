package org.kemiri.internal.model.predict;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.Layout;
import org.kemiri.ModelException;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Table;
import org.kemiri.Values;
import org.kemiri.internal.fitted.Digests;
import org.kemiri.internal.fitted.Predictor;
import org.kemiri.internal.fitted.Reweighting;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.predict.AxisRoles;
import org.kemiri.internal.predict.DrawColumns;
import org.kemiri.internal.predict.DrawRunner;
import org.kemiri.internal.program.SheetTable;

/** Predicts and scores with a checked program. Each program that this takes is derived and compiled on first use. */
public final class TreePredictor implements Predictor {
    private static final String LOG_LIKELIHOOD = Reweighting.LOG_LIKELIHOOD;

    /** No variable's name can end like these. */
    private static final String SEED = "seed__";

    private static final String HAS_SUMMARIES = "summaries__";

    private static final int MOST_PLANS = 64;

    static final Layout NOTHING = new Layout.Builder().build();

    final String name;

    /** The model for each task: on the fitted data, to predict, and to score new rows. */
    private final PreparedProgram fitted;

    private final PreparedProgram predicting;
    private final PreparedProgram scoring;
    private final BiFunction<ModelTree, Set<String>, Program> compiler;
    private final Map<List<Object>, Plan> plans = new ConcurrentHashMap<>();
    private final Map<PreparedProgram, PreparedProgram> pointwise = new ConcurrentHashMap<>();
    private final Map<String, Aggregate> summaries;
    private volatile @Nullable Program remembering;

    private TreePredictor(
            String name, List<PreparedProgram> tasks, BiFunction<ModelTree, Set<String>, Program> compiler) {
        this.name = name;
        this.compiler = compiler;
        fitted = tasks.get(0);
        predicting = tasks.get(1);
        scoring = tasks.get(2);
        summaries = fitted.kept();
    }

    public static Predictor of(
            String name, ModelTree program, Builtins builtins, BiFunction<ModelTree, Set<String>, Program> compiler) {
        return new TreePredictor(name, Collections.nCopies(3, PreparedProgram.of(program, builtins)), compiler);
    }

    /** @param tasks for the fitted data, to predict, and to score new rows */
    public static Predictor of(
            String name,
            List<TaskTree> tasks,
            Builtins builtins,
            BiFunction<ModelTree, Set<String>, Program> compiler) {
        return new TreePredictor(
                name,
                tasks.stream().map(task -> PreparedProgram.of(task, builtins)).toList(),
                compiler);
    }

    @Override
    public Map<String, String> ranges() {
        Map<String, String> ranges = new HashMap<>();
        for (Input input : fitted.axes.inputs) {
            if (input.range() != null && input.rank() > 0) {
                ranges.put(input.name(), input.range());
            }
        }
        return ranges;
    }

    @Override
    public Memory remember(Posterior posterior, Columns draws) {
        return remember(posterior.data(), posterior.seed(), draws);
    }

    private Memory remember(Values data, long seed, Columns draws) {
        Map<String, NdArray> kept = new LinkedHashMap<>();
        Map<String, NdArray> rows = new LinkedHashMap<>();
        for (Input input : fitted.axes.inputs) {
            data.find(input.name()).ifPresent(value -> {
                if (isSaved(input) || fitted.task == null) {
                    (isSaved(input) ? kept : rows).put(input.name(), value);
                }
                if (input.rank() > 0) {
                    kept.put(Digests.nameOf(input), Digests.of(value));
                }
            });
        }
        kept.put(SEED, NdArray.of(new int[] {(int) (seed >> 32), (int) seed}));
        kept.put(HAS_SUMMARIES, NdArray.of(1));
        Columns state =
                summaries.isEmpty() ? new Columns(NOTHING, 0, new double[0][]) : summarise(data, seed, draws, kept);
        return new Memory(
                Values.of(kept), new Columns(state.layout(), draws.draws(), state.arrays()), Values.of(rows), false);
    }

    /** Whatever else a saved fit held might give the fitted observations away. */
    private boolean isSaved(Input input) {
        if (predicting.task == null || scoring.task == null) {
            return !fitted.axes.isRowData(input);
        }
        return Collections.disjoint(fitted.axes.rows, input.sizes())
                && (predicting.task.reading().contains(input.name())
                        || scoring.task.reading().contains(input.name()));
    }

    /** Gives the summaries that vary by draw, and adds the others to {@code kept}. */
    private Columns summarise(Values data, long seed, Columns draws, Map<String, NdArray> kept) {
        Program program = remembering;
        if (program == null) {
            program = compiler.apply(fitted.remembering(), Set.of());
            remembering = program;
        }
        List<String> varying = summaries.values().stream()
                .filter(Aggregate::variesByDraw)
                .map(Aggregate::key)
                .toList();
        Columns all = atFittedDraws(
                program, data, seed, draws, varying.isEmpty() ? Math.min(1, draws.draws()) : draws.draws());
        double[] first = Stream.of(all.arrays())
                .mapToDouble(column -> column.length == 0 ? Double.NaN : column[0])
                .toArray();
        summaries.keySet().stream()
                .filter(key -> !varying.contains(key))
                .forEach(key ->
                        kept.put(key, all.layout().find(key).orElseThrow().read(first)));
        return DrawColumns.pick(List.of(all), varying, NOTHING);
    }

    @Override
    public boolean keepsSummaries() {
        return !summaries.isEmpty();
    }

    @Override
    public Optional<String> whyRowsAreKept() {
        return Optional.ofNullable(fitted.axes.roles.named()).map(AxisRoles.Named::needsRows);
    }

    @Override
    public boolean reads(Layout.Entry variable) {
        return variable.role() != Layout.Role.GENERATED || (fitted.task != null && variable.integer());
    }

    /** For a Stan program, the first format held all the data, and no summaries. */
    private Memory upToDate(Memory memory, Columns draws) {
        return fitted.task != null || memory.data().find(HAS_SUMMARIES).isPresent()
                ? memory
                : remember(memory.data(), seed(memory), draws).withStrict(memory.isStrict());
    }

    static long seed(Memory memory) {
        return memory.data()
                .find(SEED)
                .map(halves -> (long) halves.get(0) << 32 | ((long) halves.get(1) & 0xFFFFFFFFL))
                .orElse(0L);
    }

    @Override
    public Values read(Memory memory, Table table, boolean withOutcomes) {
        PreparedProgram replay = withOutcomes ? scoring : predicting;
        Map<String, NdArray> numbered = new HashMap<>();
        for (String axis : replay.axes.roles.sizes()) {
            memory.data()
                    .find(axis)
                    .filter(size -> size.labels().isEmpty())
                    .ifPresent(size -> numbered.put(axis, size));
        }
        List<Input> inputs = new ArrayList<>(replay.axes.inputs);
        inputs.removeIf(input -> replay.task != null && !replay.task.reading().contains(input.name()));
        Values values = SheetTable.of(table).binder(inputs, memory.data()).values(Values.of(numbered));
        // Rows count even if the model reads none of their columns.
        List<String> rows = List.copyOf(replay.axes.rows);
        return rows.size() == 1 && !Axes.isNumber(rows.get(0)) ? values.with(rows.get(0), table.rows()) : values;
    }

    @Override
    public Columns predict(Memory memory, Columns draws, Values data, RandomGenerator rng) {
        var prediction = new Prediction(this, predicting, upToDate(memory, draws), draws, data, rng);
        return predicting.task == null ? prediction.predict() : prediction.predict(predicting.task.results());
    }

    @Override
    public long countScored(Posterior posterior) {
        if (fitted.task == null) {
            return posterior
                    .layout()
                    .find(LOG_LIKELIHOOD)
                    .map(Layout.Entry::length)
                    .orElse(0);
        }
        long values = fitted.program.parameters().stream()
                .filter(parameter -> parameter.variable().type().isIntegral())
                .flatMap(
                        unknown -> posterior.layout().find(unknown.variable().name() + TaskTree.PROBABILITIES).stream())
                .mapToLong(table -> table.sizes().get(table.sizes().size() - 1))
                .max()
                .orElse(1);
        return values
                * fitted.task.results().stream()
                        .mapToLong(result -> posterior
                                .data()
                                .find(result)
                                .map(NdArray::length)
                                .orElse(0))
                        .sum();
    }

    @Override
    public Scores score(Posterior posterior, Columns draws) {
        if (hasOwnScores() && draws.layout().find(LOG_LIKELIHOOD).isPresent()) {
            return scores(draws, List.of(LOG_LIKELIHOOD), posterior.data());
        }
        List<String> scored = scored(fitted);
        Program program = plan(pointwise(fitted), Situation.FITTED).computing(Set.copyOf(scored));
        return scores(
                atFittedDraws(program, posterior.data(), posterior.seed(), draws, draws.draws()),
                scored,
                posterior.data());
    }

    @Override
    public Scores score(Memory memory, Columns draws, Values data, RandomGenerator rng) {
        var prediction = new Prediction(this, scoring, upToDate(memory, draws).withoutRows(), draws, data, rng);
        List<String> scored = new ArrayList<>(scored(scoring));
        if (scoring.task == null && scored.stream().anyMatch(data.names()::contains)) {
            scored.retainAll(data.names());
        }
        return scores(prediction.compute(pointwise(scoring), Set.copyOf(scored)), scored, prediction.data());
    }

    private boolean hasOwnScores() {
        return fitted.task == null
                && ModelTree.declarations(SplitDensity.concat(
                                fitted.program.transformedParameters(), fitted.program.generatedQuantities()))
                        .stream()
                        .anyMatch(output -> output.variable().name().equals(LOG_LIKELIHOOD));
    }

    private PreparedProgram pointwise(PreparedProgram replay) {
        return hasOwnScores() ? replay : pointwise.computeIfAbsent(replay, PreparedProgram::pointwise);
    }

    private List<String> scored(PreparedProgram replay) {
        if (hasOwnScores()) {
            return List.of(LOG_LIKELIHOOD);
        }
        List<Stmt.Declare> scores =
                ModelTree.declarations(pointwise(replay).program.transformedParameters());
        if (scores.isEmpty()) {
            throw new ModelException(
                    name + " has no observations to score: "
                            + (replay.task != null
                                    ? "a factor is not one"
                                    : "generate the log density of each as log_lik, as in log_lik[n] = normal_lpdf(y[n] | ...)"));
        }
        return scores.stream().map(score -> score.variable().name()).toList();
    }

    private Scores scores(Columns outputs, List<String> scored, Values data) {
        Map<String, NdArray> observed = new LinkedHashMap<>();
        for (String variable : hasOwnScores() ? fitted.axes.observed : scored) {
            data.find(variable).ifPresent(value -> observed.put(variable, value));
        }
        return new Scores(DrawColumns.pick(List.of(outputs), scored, NOTHING), Values.of(observed));
    }

    private Columns atFittedDraws(Program program, Values data, long seed, Columns draws, int count) {
        DrawRunner.Supply supply = parameter -> {
            List<double[]> columns = DrawColumns.of(draws, parameter.name());
            if (columns == null) {
                throw new DataException("the draws have no " + parameter.name() + ", so are not of " + name);
            }
            return DrawColumns.pinned(
                    columns,
                    fitted.task == null ? null : data.find(parameter.name()).orElse(null));
        };
        return DrawRunner.run(
                program, fitted.axes.roles.withFixedSizes(data), seed, count, supply, new SplittableRandom(0));
    }

    Plan plan(PreparedProgram of, Situation situation) {
        if (plans.size() > MOST_PLANS) {
            plans.clear();
        }
        return plans.computeIfAbsent(
                List.of(of, situation),
                key -> new Plan(of, situation, tree -> compiler.apply(tree, situation.single())));
    }
}
