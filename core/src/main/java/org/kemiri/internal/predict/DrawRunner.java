package org.kemiri.internal.predict;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.ModelException;
import org.kemiri.Posterior;
import org.kemiri.Predictor;
import org.kemiri.Recorder;

/** Records a program at each draw of a fit. Its parameters have no constraints, so their coordinates are their values. */
public final class DrawRunner {
    /** The draws of each element of a parameter, or null for one that is NaN throughout. */
    @FunctionalInterface
    public interface Supply {
        List<double @Nullable []> columns(Layout.Entry parameter);
    }

    private DrawRunner() {}

    /** The result shares the supplied arrays. */
    public static Predictor.Columns run(Posterior bound, int draws, Supply supply, RandomGenerator rng) {
        Layout layout = bound.layout();
        int dimension = bound.dimension();
        if ((double) Double.BYTES * (layout.width() - dimension) * draws
                > Runtime.getRuntime().maxMemory()) {
            throw new KemiriException(draws + " draws of " + (layout.width() - dimension)
                    + " results need more memory than Java may use. Give fewer rows at a time, or raise -Xmx");
        }
        double[] unknown = new double[draws];
        Arrays.fill(unknown, Double.NaN);
        double[][] arrays = new double[layout.width()][];
        for (Layout.Entry entry : layout.entries()) {
            List<double @Nullable []> columns = entry.role() == Layout.Role.PARAMETER ? supply.columns(entry) : null;
            for (int i = 0, length = entry.length(); i < length; i++) {
                arrays[entry.offset() + i] =
                        columns == null ? new double[draws] : Objects.requireNonNullElse(columns.get(i), unknown);
            }
        }
        double[][] sources = sources(bound, arrays);
        Recorder recorder = bound.onRejection(reason -> {
                    throw new ModelException(bound.name() + " fails at one of the draws: " + reason);
                })
                .newRecorder();
        double[] position = new double[dimension];
        double[] row = new double[layout.width()];
        for (int draw = 0; draw < draws && row.length > dimension; draw++) {
            for (int i = 0; i < dimension; i++) {
                position[i] = sources[i][draw];
            }
            recorder.record(position, rng, row);
            for (int i = dimension; i < row.length; i++) {
                arrays[i][draw] = row[i];
            }
        }
        return new Predictor.Columns(layout, draws, arrays);
    }

    /** The column of each coordinate. An array's coordinates are in another order than its columns. */
    private static double[][] sources(Posterior bound, double[][] arrays) {
        double[] numbers = new double[arrays.length];
        Arrays.setAll(numbers, column -> column);
        double[] columns = bound.unconstrain(bound.layout().values(numbers), new double[bound.dimension()]);
        double[][] sources = new double[columns.length][];
        Arrays.setAll(sources, coordinate -> arrays[(int) columns[coordinate]]);
        return sources;
    }

    /** The columns of one variable. */
    public static List<double @Nullable []> columns(Predictor.Columns draws, Layout.Entry entry) {
        return Arrays.<double @Nullable []>asList(draws.arrays())
                .subList(entry.offset(), entry.offset() + entry.length());
    }

    /** For each dimension and each of its positions, {@code origins} has the one to take, or -1. */
    public static List<double @Nullable []> select(Predictor.Columns draws, Layout.Entry entry, List<int[]> origins) {
        int[] elements = {0};
        int stride = 1;
        for (int axis = 0; axis < origins.size(); axis++) {
            int[] along = origins.get(axis);
            int[] longer = new int[Math.multiplyExact(elements.length, along.length)];
            for (int i = 0; i < longer.length; i++) {
                int inner = elements[i % elements.length];
                int position = along[i / elements.length];
                longer[i] = inner < 0 || position < 0 ? -1 : inner + position * stride;
            }
            elements = longer;
            stride *= entry.sizes().get(axis);
        }
        List<double @Nullable []> columns = new ArrayList<>(elements.length);
        for (int element : elements) {
            columns.add(element < 0 ? null : draws.arrays()[entry.offset() + element]);
        }
        return columns;
    }

    /** The variables of several results that pass a test, the first of each name. Each has the role that it has in {@code roles}, or else is generated. */
    public static Predictor.Columns join(List<Predictor.Columns> results, Predicate<Layout.Entry> test, Layout roles) {
        Layout.Builder layout = new Layout.Builder();
        List<double[]> arrays = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Predictor.Columns result : results) {
            for (Layout.Entry entry : result.layout().entries()) {
                if (test.test(entry) && seen.add(entry.name())) {
                    Layout.Role role =
                            roles.find(entry.name()).map(Layout.Entry::role).orElse(Layout.Role.GENERATED);
                    copy(result.layout(), entry, role, layout);
                    arrays.addAll(
                            Arrays.asList(result.arrays()).subList(entry.offset(), entry.offset() + entry.length()));
                }
            }
        }
        return new Predictor.Columns(layout.build(), results.get(0).draws(), arrays.toArray(new double[0][]));
    }

    private static void copy(Layout from, Layout.Entry entry, Layout.Role role, Layout.Builder to) {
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
