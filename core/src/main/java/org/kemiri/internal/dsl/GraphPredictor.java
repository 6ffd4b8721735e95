package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.Arrays;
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
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.ModelException;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Predictor;
import org.kemiri.Program;
import org.kemiri.Recorder;
import org.kemiri.Table;
import org.kemiri.Values;
import org.kemiri.internal.ir.Type;

/** Predicts and scores with a Java model. Each task is compiled on first use. */
final class GraphPredictor implements Predictor {
    /** The numbers in a batch of draws, in and out: few enough to stay in cache. */
    private static final int BATCH_NUMBERS = 1 << 12;

    /** Shorter stretches of a column would waste most of each cache line. */
    private static final int LEAST_BATCH = 16;

    /** @param programs by the axes that they take to have one position */
    private record Compiled(Replay replay, Map<Set<Axis>, Program> programs) {
        Program program(Set<Axis> single) {
            return programs.computeIfAbsent(single, unused -> Program.of(new ReplaySource(replay, single)));
        }
    }

    private final Graph graph;
    private final Roles roles;
    private final Map<Replay.Task, Compiled> compiled = new ConcurrentHashMap<>();

    GraphPredictor(Graph graph) {
        this.graph = graph;
        roles = new Roles(graph);
    }

    @Override
    public Memory remember(Posterior posterior, Columns draws) {
        Map<String, NdArray> data = new LinkedHashMap<>();
        for (Axis axis : graph.axes) {
            if (!axis.isFixed()) {
                data.put(axis.name(), posterior.data().get(axis.name()));
            }
        }
        for (Declaration variable : graph.statements) {
            if (variable.isInput() && !roles.hasRows(variable) && isReadWithNewData(variable)) {
                posterior.data().find(variable.name).ifPresent(value -> data.put(variable.name, value));
            }
        }
        return new Memory(Values.of(data), replayFitted(Replay.Task.REMEMBER, posterior, draws));
    }

    @Override
    public boolean keepsSummaries() {
        return !roles.frozen.isEmpty() || graph.statements.stream().anyMatch(roles::continues);
    }

    @Override
    public Values read(Memory memory, Table table, boolean withOutcomes) {
        Map<String, NdArray> numbered = new HashMap<>();
        for (Axis axis : graph.axes) {
            NdArray size = memory.data().find(axis.name()).orElse(null);
            if (size != null && size.labels().isEmpty()) {
                numbered.put(axis.name(), size);
            }
        }
        Program program =
                task(withOutcomes ? Replay.Task.SCORE_NEW : Replay.Task.PREDICT).program(Set.of());
        Values values = table.binder(program.inputs(), memory.data()).values(Values.of(numbered));
        // Rows count even if the model reads none of their columns.
        Axis only = roles.rows.size() == 1 ? roles.rows.iterator().next() : null;
        return only == null || only.isFixed() ? values : values.with(only.name(), table.rows());
    }

    @Override
    public Columns predict(Memory memory, Columns draws, Values data, RandomGenerator rng) {
        Compiled task = task(Replay.Task.PREDICT);
        NewData joined = new NewData(task.replay(), memory.data(), data);
        return run(task, joined.values(), joined::origins, draws, memory.state(), rng);
    }

    @Override
    public long countScored(Posterior posterior) {
        long count = 0;
        for (Declaration variable : graph.all(Declaration.Kind.OBSERVED)) {
            count += posterior.data().find(variable.name).map(NdArray::length).orElse(0);
        }
        return count;
    }

    @Override
    public Scores score(Posterior posterior, Columns draws) {
        return scores(replayFitted(Replay.Task.SCORE_FITTED, posterior, draws), posterior.data());
    }

    @Override
    public Scores score(Memory memory, Columns draws, Values data, RandomGenerator rng) {
        Compiled task = task(Replay.Task.SCORE_NEW);
        NewData joined = new NewData(task.replay(), memory.data(), data);
        Values values = joined.values();
        return scores(run(task, values, joined::origins, draws, memory.state(), rng), values);
    }

    /** Any other data would only give the fitted observations away. */
    private boolean isReadWithNewData(Declaration variable) {
        return task(Replay.Task.PREDICT).replay().reading.contains(variable)
                || task(Replay.Task.SCORE_NEW).replay().reading.contains(variable);
    }

    private Scores scores(Columns logLikelihood, Values data) {
        if (logLikelihood.layout().entries().isEmpty()) {
            throw new ModelException(graph.name + " has no observations to score: a factor is not one");
        }
        Map<String, NdArray> observed = new LinkedHashMap<>();
        for (Layout.Entry entry : logLikelihood.layout().entries()) {
            data.find(entry.name()).ifPresent(value -> observed.put(entry.name(), value));
        }
        return new Scores(logLikelihood, Values.of(observed));
    }

    private Compiled task(Replay.Task task) {
        return compiled.computeIfAbsent(
                task, unused -> new Compiled(new Replay(graph, roles, task), new ConcurrentHashMap<>()));
    }

    private Columns replayFitted(Replay.Task task, Posterior posterior, Columns draws) {
        Function<Axis, int[]> same = axis -> {
            int size = size(posterior.data(), axis);
            return Placing.numbered(size, size);
        };
        return run(task(task), posterior.data(), same, draws, draws, new SplittableRandom(0));
    }

    private Columns run(
            Compiled task,
            Values data,
            Function<Axis, int[]> origins,
            Columns draws,
            Columns state,
            RandomGenerator rng) {
        List<double @Nullable []> inputs = new ArrayList<>();
        for (Replay.Port port : task.replay().fitted) {
            select(port, origins, draws, inputs);
        }
        for (Replay.Port port : task.replay().remembered) {
            select(port, origins, state, inputs);
        }
        Layout layout = layout(task.replay(), data);
        int count = draws.draws();
        if ((double) Double.BYTES * layout.width() * count
                > Runtime.getRuntime().maxMemory()) {
            throw new KemiriException(count + " draws of " + layout.width() + " results need more memory than Java may"
                    + " use. Give fewer rows at a time, or raise -Xmx");
        }
        double[][] results = new double[layout.width()][count];
        if (count == 0 || task.replay().results.isEmpty()) {
            return new Columns(layout, count, results);
        }
        int longest = Math.max(LEAST_BATCH, BATCH_NUMBERS / (1 + inputs.size() + results.length));
        int batches = (count - 1) / longest + 1;
        int batch = (count - 1) / batches + 1;
        Recorder recorder = task.program(singleAxes(data))
                .bind(data.with(ReplaySource.BATCH, batch))
                .onRejection(reason -> {
                    throw new ModelException(graph.name + " fails at one of the draws: " + reason);
                })
                .newRecorder();
        double[] position = new double[batch * inputs.size()];
        double[] row = new double[batch * results.length];
        for (int done = 0; done < count; done += batch) {
            // The last batch overlaps the one before, so that it is full.
            int first = Math.min(done, count - batch);
            for (int i = 0; i < inputs.size(); i++) {
                double[] column = inputs.get(i);
                if (column == null) {
                    Arrays.fill(position, i * batch, (i + 1) * batch, Double.NaN);
                } else {
                    System.arraycopy(column, first, position, i * batch, batch);
                }
            }
            recorder.record(position, rng, row);
            for (int i = 0; i < results.length; i++) {
                System.arraycopy(row, i * batch, results[i], first, batch);
            }
        }
        return new Columns(layout, count, results);
    }

    /** Only a single row is worth a program of its own. */
    private Set<Axis> singleAxes(Values data) {
        Set<Axis> single = new HashSet<>();
        for (Axis axis : graph.axes) {
            if (size(data, axis) == 1) {
                single.add(axis);
            }
        }
        return single.containsAll(roles.rows) ? single : Set.of();
    }

    /** Adds the column of each element of a port, or null for an element that is new. */
    private void select(
            Replay.Port port, Function<Axis, int[]> origins, Columns source, List<double @Nullable []> columns) {
        Layout.Entry entry = source.layout()
                .find(port.name())
                .orElseThrow(
                        () -> new DataException("the draws have no " + port.name() + ", so are not of " + graph.name));
        int[] rows =
                port.axes().isEmpty() ? new int[1] : origins.apply(port.axes().get(0));
        int[] others =
                port.axes().size() < 2 ? new int[1] : origins.apply(port.axes().get(1));
        for (int other : others) {
            for (int row : rows) {
                int element = other <= 0 ? row : row + other * entry.sizes().get(0);
                columns.add(row < 0 || other < 0 ? null : source.arrays()[entry.offset() + element]);
            }
        }
    }

    private static Layout layout(Replay replay, Values data) {
        Layout.Builder layout = new Layout.Builder();
        for (Replay.Port port : replay.results) {
            List<Integer> sizes = new ArrayList<>();
            for (Axis axis : port.axes()) {
                sizes.add(size(data, axis));
            }
            layout.add(port.name(), Layout.Role.GENERATED, port.type() == Type.INT, sizes)
                    .label(port.name(), Row.labels(data, port.axes()));
        }
        return layout.build();
    }

    private static int size(Values data, Axis axis) {
        return axis.isFixed()
                ? Integer.parseInt(axis.spelling())
                : (int) data.get(axis.name()).get(0);
    }
}
