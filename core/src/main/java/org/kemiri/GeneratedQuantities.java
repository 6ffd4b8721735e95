package org.kemiri;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/** Predicts as Stan does: by running the program's generated quantities again, with some of its data replaced. */
final class GeneratedQuantities implements Predictor {
    private static final String LOG_LIKELIHOOD = "log_lik";

    /** No variable's name can end like this. */
    private static final String SEED = "seed__";

    private final Program program;

    GeneratedQuantities(Program program) {
        this.program = program;
    }

    @Override
    public Memory remember(Posterior posterior, Columns draws) {
        Map<String, NdArray> data = new LinkedHashMap<>();
        for (Input input : program.inputs()) {
            posterior.data().find(input.name()).ifPresent(value -> data.put(input.name(), value));
        }
        data.put(SEED, NdArray.of(new int[] {(int) (posterior.seed() >> 32), (int) posterior.seed()}));
        return new Memory(Values.of(data), new Columns(new Layout.Builder().build(), draws.draws(), new double[0][]));
    }

    @Override
    public Values read(Memory memory, Table table, boolean withOutcomes) {
        return table.binder(program).values(memory.data());
    }

    @Override
    public Columns predict(Memory memory, Columns draws, Values data, RandomGenerator rng) {
        return generate(bind(memory, data), draws, rng);
    }

    @Override
    public long countScored(Posterior posterior) {
        return posterior.layout().find(LOG_LIKELIHOOD).map(Layout.Entry::length).orElse(0);
    }

    @Override
    public Scores score(Posterior posterior, Columns draws) {
        Layout.Entry entry = draws.layout()
                .find(LOG_LIKELIHOOD)
                .orElseThrow(
                        () -> new ModelException(
                                program.name() + " has no " + LOG_LIKELIHOOD + ". Generate the log"
                                        + " density of each observation under that name, as in log_lik[n] = normal_lpdf(y[n] | ...)"));
        Layout layout = new Layout.Builder()
                .add(entry.name(), entry.role(), false, entry.sizes())
                .build();
        Map<String, NdArray> observed = new LinkedHashMap<>();
        for (String name : program.observed()) {
            posterior.data().find(name).ifPresent(value -> observed.put(name, value));
        }
        double[][] arrays = Arrays.copyOfRange(draws.arrays(), entry.offset(), entry.offset() + entry.length());
        return new Scores(new Columns(layout, draws.draws(), arrays), Values.of(observed));
    }

    @Override
    public Scores score(Memory memory, Columns draws, Values data, RandomGenerator rng) {
        Posterior posterior = bind(memory, data);
        return score(posterior, generate(posterior, draws, rng));
    }

    /** A size along which new data lies is inferred afresh, unless it has labels. */
    private Posterior bind(Memory memory, Values data) {
        Values kept = memory.data();
        for (Input input : program.inputs()) {
            for (String size : data.find(input.name()).isPresent() ? input.sizes() : List.<String>of()) {
                boolean labelled =
                        kept.find(size).map(old -> !old.labels().isEmpty()).orElse(false);
                kept = labelled ? kept : kept.without(size);
            }
        }
        Values merged = kept.withAll(data);
        for (Input input : program.inputs()) {
            List<String> fitted =
                    memory.data().find(input.name()).map(NdArray::labels).orElse(List.of());
            if (input.rank() == 0
                    && !fitted.isEmpty()
                    && !merged.get(input.name()).labels().equals(fitted)) {
                throw new DataException("the labels of " + input.name() + " must stay those of the fit: " + fitted);
            }
        }
        NdArray seed = memory.data().get(SEED);
        return program.bind(program.complete(merged), (long) seed.get(0) << 32 | ((long) seed.get(1) & 0xFFFFFFFFL));
    }

    private Columns generate(Posterior posterior, Columns draws, RandomGenerator rng) {
        Layout layout = posterior.layout();
        List<Layout.Entry> parameters = new ArrayList<>(draws.layout().entries());
        parameters.removeIf(entry -> entry.role() != Layout.Role.PARAMETER);
        for (Layout.Entry fitted : parameters) {
            List<Integer> sizes = layout.find(fitted.name()).orElseThrow().sizes();
            if (!sizes.equals(fitted.sizes())) {
                throw new DataException("with this data the parameter " + fitted.name() + " has sizes " + sizes
                        + ", but it was fitted with " + fitted.sizes() + ". Draw new groups in generated quantities");
            }
        }
        Recorder recorder = posterior
                .onRejection(reason -> {
                    throw new ModelException("a prediction of " + program.name() + " failed: " + reason);
                })
                .newRecorder();
        double[][] arrays = new double[layout.width()][draws.draws()];
        double[] fitted = new double[draws.layout().width()];
        double[] row = new double[layout.width()];
        for (int draw = 0; draw < draws.draws(); draw++) {
            Map<String, NdArray> values = new HashMap<>();
            for (Layout.Entry entry : parameters) {
                for (int i = entry.offset(), end = i + entry.length(); i < end; i++) {
                    fitted[i] = draws.arrays()[i][draw];
                }
                values.put(entry.name(), entry.read(fitted));
            }
            recorder.record(posterior.unconstrainDraw(Values.of(values), Target.ALL_DIGITS), rng, row);
            for (int i = 0; i < row.length; i++) {
                arrays[i][draw] = row[i];
            }
        }
        return new Columns(layout, draws.draws(), arrays);
    }
}
