package org.kemiri.internal.model.predict;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.Input;
import org.kemiri.Layout;
import org.kemiri.ModelException;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Predictor;
import org.kemiri.Program;
import org.kemiri.Table;
import org.kemiri.Values;
import org.kemiri.internal.model.analysis.Density;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.predict.Digests;
import org.kemiri.internal.predict.DrawRunner;

/** Predicts and scores with a checked program. Each program that this takes is derived and compiled on first use. */
public final class TreePredictor implements Predictor {
    private static final String LOG_LIKELIHOOD = "log_lik";

    /** No variable's name can end like these. */
    private static final String SEED = "seed__";

    private static final String HAS_SUMMARIES = "summaries__";

    private static final int MOST_PLANS = 64;

    final String name;
    private final Replay replay;
    private final Function<ModelTree, Program> compiler;
    private final Map<List<Object>, Plan> plans = new ConcurrentHashMap<>();
    private volatile @Nullable Replay pointwise;
    private volatile @Nullable Program remembering;

    public TreePredictor(String name, ModelTree program, Builtins builtins, Function<ModelTree, Program> compiler) {
        this.name = name;
        this.replay = Replay.of(program, builtins);
        this.compiler = compiler;
    }

    @Override
    public Memory remember(Posterior posterior, Columns draws) {
        return remember(posterior.data(), posterior.seed(), draws);
    }

    private Memory remember(Values fitted, long seed, Columns draws) {
        Map<String, NdArray> kept = new LinkedHashMap<>();
        Map<String, NdArray> rows = new LinkedHashMap<>();
        for (Input input : replay.axes.inputs) {
            fitted.find(input.name()).ifPresent(value -> {
                (replay.axes.isRowData(input) ? rows : kept).put(input.name(), value);
                if (input.rank() > 0) {
                    kept.put(Digests.nameOf(input), Digests.of(value));
                }
            });
        }
        kept.put(SEED, NdArray.of(new int[] {(int) (seed >> 32), (int) seed}));
        kept.put(HAS_SUMMARIES, NdArray.of(1));
        Map<String, Summary> summaries = replay.kept();
        Layout none = new Layout.Builder().build();
        if (summaries.isEmpty()) {
            return new Memory(
                    Values.of(kept), new Columns(none, draws.draws(), new double[0][]), Values.of(rows), false);
        }
        Program program = remembering;
        if (program == null) {
            program = compiler.apply(replay.remembering());
            remembering = program;
        }
        Columns all = atFittedDraws(
                program.bind(fitted, seed),
                draws,
                summaries.values().stream().anyMatch(Summary::variesByDraw)
                        ? draws.draws()
                        : Math.min(1, draws.draws()));
        double[] first = Stream.of(all.arrays())
                .mapToDouble(column -> column.length == 0 ? Double.NaN : column[0])
                .toArray();
        summaries.forEach((key, summary) -> {
            if (!summary.variesByDraw()) {
                kept.put(key, all.layout().find(key).orElseThrow().read(first));
            }
        });
        Columns state = DrawRunner.join(
                List.of(all), entry -> summaries.containsKey(entry.name()) && !kept.containsKey(entry.name()), none);
        return new Memory(
                Values.of(kept), new Columns(state.layout(), draws.draws(), state.arrays()), Values.of(rows), false);
    }

    @Override
    public boolean keepsSummaries() {
        return !replay.kept().isEmpty();
    }

    /** The first format held all the data, and no summaries. */
    private Memory upToDate(Memory memory, Columns draws) {
        return memory.data().find(HAS_SUMMARIES).isPresent()
                ? memory
                : remember(memory.data(), seed(memory), draws).withStrict(memory.isStrict());
    }

    static long seed(Memory memory) {
        NdArray halves = memory.data().get(SEED);
        return (long) halves.get(0) << 32 | ((long) halves.get(1) & 0xFFFFFFFFL);
    }

    @Override
    public Values read(Memory memory, Table table, boolean withOutcomes) {
        Map<String, NdArray> numbered = new HashMap<>();
        for (String axis : replay.axes.roles.sizes()) {
            memory.data()
                    .find(axis)
                    .filter(size -> size.labels().isEmpty())
                    .ifPresent(size -> numbered.put(axis, size));
        }
        Values values = table.binder(replay.axes.inputs, memory.data()).values(Values.of(numbered));
        // Rows count even if the model reads none of their columns.
        List<String> rows = List.copyOf(replay.axes.rows);
        return rows.size() == 1 && !Axes.isNumber(rows.get(0)) ? values.with(rows.get(0), table.rows()) : values;
    }

    @Override
    public Columns predict(Memory memory, Columns draws, Values data, RandomGenerator rng) {
        return new Prediction(this, replay, upToDate(memory, draws), draws, data, rng).predict();
    }

    @Override
    public long countScored(Posterior posterior) {
        return posterior.layout().find(LOG_LIKELIHOOD).map(Layout.Entry::length).orElse(0);
    }

    @Override
    public Scores score(Posterior posterior, Columns draws) {
        if (hasOwnScores() && draws.layout().find(LOG_LIKELIHOOD).isPresent()) {
            return scores(draws, posterior.data());
        }
        Program program = plan(scoring(), Situation.FITTED).computing(scored());
        return scores(
                atFittedDraws(program.bind(posterior.data(), posterior.seed()), draws, draws.draws()),
                posterior.data());
    }

    @Override
    public Scores score(Memory memory, Columns draws, Values data, RandomGenerator rng) {
        var prediction = new Prediction(this, replay, upToDate(memory, draws).withoutRows(), draws, data, rng);
        Set<String> scored = new HashSet<>(scored());
        if (!hasOwnScores() && scored.stream().anyMatch(data.names()::contains)) {
            scored.retainAll(data.names());
        }
        return scores(prediction.compute(scoring(), scored), prediction.data());
    }

    private boolean hasOwnScores() {
        return ModelTree.declarations(
                        Density.concat(replay.program.transformedParameters(), replay.program.generatedQuantities()))
                .stream()
                .anyMatch(output -> output.variable().name().equals(LOG_LIKELIHOOD));
    }

    private Replay scoring() {
        Replay known = hasOwnScores() ? replay : pointwise;
        if (known == null) {
            known = replay.pointwise();
            pointwise = known;
        }
        return known;
    }

    private Set<String> scored() {
        if (hasOwnScores()) {
            return Set.of(LOG_LIKELIHOOD);
        }
        List<Stmt.Declare> scores = ModelTree.declarations(scoring().program.transformedParameters());
        if (scores.isEmpty()) {
            throw new ModelException(
                    name + " has no " + LOG_LIKELIHOOD + ", and gives no data a distribution. Generate the log"
                            + " density of each observation under that name, as in log_lik[n] = normal_lpdf(y[n] | ...)");
        }
        return scores.stream().map(score -> score.variable().name()).collect(Collectors.toSet());
    }

    private Scores scores(Columns outputs, Values data) {
        Set<String> scored = scored();
        Map<String, NdArray> observed = new LinkedHashMap<>();
        for (String variable : replay.axes.observed) {
            data.find(variable).ifPresent(value -> observed.put(variable, value));
        }
        return new Scores(
                DrawRunner.join(List.of(outputs), entry -> scored.contains(entry.name()), outputs.layout()),
                Values.of(observed));
    }

    private Columns atFittedDraws(Posterior bound, Columns draws, int count) {
        return DrawRunner.run(
                bound,
                count,
                parameter -> DrawRunner.columns(
                        draws, draws.layout().find(parameter.name()).orElseThrow()),
                new SplittableRandom(0));
    }

    Plan plan(Replay of, Situation situation) {
        if (plans.size() > MOST_PLANS) {
            plans.clear();
        }
        return plans.computeIfAbsent(List.of(of, situation), key -> new Plan(of, situation, compiler));
    }
}
