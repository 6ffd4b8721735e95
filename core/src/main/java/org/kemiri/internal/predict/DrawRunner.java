package org.kemiri.internal.predict;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.ModelException;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Recorder;
import org.kemiri.Values;
import org.kemiri.internal.fitted.Predictor;

/** Runs a program that takes a batch of draws at a time, at every draw of a fit. */
public final class DrawRunner {
    /** The data that gives the number of draws in a batch, which is the first size of each parameter and output. */
    public static final String BATCH = "draws__";

    /** The numbers in a batch, in and out: few enough to stay in cache. */
    private static final int BATCH_NUMBERS = 1 << 12;

    /** Shorter stretches of a column would waste most of each cache line. */
    private static final int LEAST_BATCH = 16;

    /** The most numbers in a batch that is longer than that. */
    private static final int MOST_NUMBERS = 1 << 17;

    /** Gives the draws of each element of a parameter. A column of one number has that number throughout. */
    @FunctionalInterface
    public interface Supply {
        List<double[]> columns(Layout.Entry parameter);
    }

    private DrawRunner() {}

    /** The result has the parameters, in the arrays that were supplied, and then the outputs. */
    public static Predictor.Columns run(
            Program program, Values data, long seed, int draws, Supply supply, RandomGenerator rng) {
        long numbers = 1;
        for (String name : data.names()) {
            NdArray value = data.get(name);
            numbers += value.sizes().isEmpty() ? 0 : 2L * value.length();
        }
        int batch = batch(draws, numbers);
        Posterior bound = program.bind(data.with(BATCH, batch), seed);
        numbers = ((long) bound.dimension() + bound.layout().width()) / batch;
        if (numbers * batch > MOST_NUMBERS && batch > batch(draws, numbers)) {
            batch = batch(draws, numbers);
            bound = program.bind(data.with(BATCH, batch), seed);
        }
        int width = bound.layout().width() / batch;
        if ((double) Double.BYTES * width * draws > Runtime.getRuntime().maxMemory()) {
            throw new KemiriException(draws + " draws of " + width
                    + " results need more memory than Java may use. Give fewer rows at a time, or raise -Xmx");
        }
        Layout.Builder layout = new Layout.Builder();
        List<double[]> inputs = new ArrayList<>();
        for (Layout.Entry batched : bound.coordinates().entries()) {
            Layout.Entry parameter = single(batched);
            List<double[]> columns = supply.columns(parameter);
            inputs.addAll(columns);
            // A score has the name of its observations, which may also be a parameter.
            boolean isHidden = bound.layout().find(parameter.name()).isPresent();
            if (isHidden) {
                layout.add(parameter.name() + " in", Layout.Role.PARAMETER, false, parameter.sizes());
            } else {
                copy(bound.layout(), parameter, Layout.Role.PARAMETER, layout);
            }
        }
        for (Layout.Entry batched : bound.layout().entries()) {
            copy(bound.layout(), single(batched), Layout.Role.GENERATED, layout);
        }
        double[][] arrays = inputs.toArray(new double[inputs.size() + width][]);
        for (int i = inputs.size(); i < arrays.length; i++) {
            arrays[i] = new double[draws];
        }
        if (draws > 0 && width > 0) {
            record(bound, batch, draws, arrays, inputs.size(), rng);
        }
        return new Predictor.Columns(layout.build(), draws, arrays);
    }

    /** The length of each of the fewest equal batches that are short enough. */
    private static int batch(int draws, long numbers) {
        int longest = (int) Math.max(LEAST_BATCH, BATCH_NUMBERS / (1 + numbers));
        int batches = Math.max(0, draws - 1) / longest + 1;
        return Math.max(0, draws - 1) / batches + 1;
    }

    private static void record(
            Posterior bound, int batch, int draws, double[][] arrays, int inputs, RandomGenerator rng) {
        Recorder recorder = bound.onRejection(reason -> {
                    throw new ModelException(bound.name() + " fails at one of the draws: " + reason);
                })
                .newRecorder();
        double[] position = new double[batch * inputs];
        double[] row = new double[bound.layout().width()];
        for (int done = 0; done < draws; done += batch) {
            // The last batch overlaps the one before, so that it is full.
            int first = Math.min(done, draws - batch);
            for (int i = 0; i < inputs; i++) {
                if (arrays[i].length == 1) {
                    Arrays.fill(position, i * batch, (i + 1) * batch, arrays[i][0]);
                } else {
                    System.arraycopy(arrays[i], first, position, i * batch, batch);
                }
            }
            recorder.record(position, rng, row);
            for (int i = inputs; i < arrays.length; i++) {
                System.arraycopy(row, (i - inputs) * batch, arrays[i], first, batch);
            }
        }
    }

    private static Layout.Entry single(Layout.Entry batched) {
        return new Layout.Entry(
                batched.name(),
                batched.role(),
                batched.integer(),
                batched.sizes().subList(1, batched.sizes().size()),
                0);
    }

    /** Adds a variable to a layout, with the labels and tuples that another has for it. */
    static void copy(Layout from, Layout.Entry entry, Layout.Role role, Layout.Builder to) {
        String name = entry.name();
        List<List<String>> labels = new ArrayList<>();
        for (int axis = 0; axis < entry.sizes().size(); axis++) {
            labels.add(from.labels(name, axis));
        }
        to.add(name, role, entry.integer(), entry.sizes()).label(name, labels);
        for (int dot = name.indexOf('.'); dot > 0; dot = name.indexOf('.', dot + 1)) {
            to.tuple(name.substring(0, dot), from.tupleRank(name.substring(0, dot)));
        }
    }
}
