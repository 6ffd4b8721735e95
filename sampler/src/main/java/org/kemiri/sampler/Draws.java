package org.kemiri.sampler;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.kemiri.Index;
import org.kemiri.Ints;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.Mat;
import org.kemiri.Real;
import org.kemiri.Values;
import org.kemiri.Vec;
import org.kemiri.internal.fitted.Predictor;
import org.kemiri.sampler.internal.Require;
import org.kemiri.util.internal.ElementNames;

/** Draws of a model's variables, from chains of equal length. Draws are counted through the chains in turn. Immutable. */
public final class Draws {
    /** Collects rows. Threads may put different draws at once. */
    public static final class Builder {
        private final Layout layout;
        private final int chains;
        private final int drawsPerChain;
        private double[][] columns;

        private Builder(Layout layout, int chains, int drawsPerChain) {
            this.layout = layout;
            this.chains = Require.atLeast(1, chains, "the number of chains");
            this.drawsPerChain = Require.atLeast(0, drawsPerChain, "the number of draws");
            long count = (long) chains * drawsPerChain;
            long megabytes = count * layout.width() / (1 << 17);
            if (count > Integer.MAX_VALUE - 8
                    || megabytes > Runtime.getRuntime().maxMemory() >> 20) {
                throw new KemiriException(count + " draws of " + layout.width() + " numbers need " + megabytes
                        + " MB, which is more than Java may use. Keep fewer draws, thin them, or raise -Xmx");
            }
            columns = new double[layout.width()][(int) count];
        }

        /** Copies in a row. Chains and their draws count from 0. */
        public Builder put(int chain, int draw, double[] row) {
            int index = Objects.checkIndex(chain, chains) * drawsPerChain + Objects.checkIndex(draw, drawsPerChain);
            for (int column = 0; column < layout.width(); column++) {
                columns[column][index] = row[column];
            }
            return this;
        }

        /** Hands the draws over without copying them, which ends the builder's use. */
        public Draws build() {
            Draws built = new Draws(this);
            columns = new double[0][];
            return built;
        }
    }

    private final Layout layout;
    private final int chains;
    private final int drawsPerChain;
    private final double[][] columns;

    private Draws(Builder builder) {
        layout = builder.layout;
        chains = builder.chains;
        drawsPerChain = builder.drawsPerChain;
        columns = builder.columns;
    }

    private Draws(Layout layout, int chains, int drawsPerChain, double[][] columns) {
        this.layout = layout;
        this.chains = chains;
        this.drawsPerChain = drawsPerChain;
        this.columns = columns;
    }

    /** Takes the arrays over without copying them. */
    static Draws of(Predictor.Columns columns, int chains) {
        return new Draws(columns.layout(), chains, columns.draws() / chains, columns.arrays());
    }

    Predictor.Columns columns() {
        return new Predictor.Columns(layout, size(), columns);
    }

    public static Builder builder(Layout layout, int chains, int drawsPerChain) {
        return new Builder(layout, chains, drawsPerChain);
    }

    /** The variables, and the columns that they take. */
    public Layout layout() {
        return layout;
    }

    public int chains() {
        return chains;
    }

    public int drawsPerChain() {
        return drawsPerChain;
    }

    /** The number of draws in all chains. */
    public int size() {
        return chains * drawsPerChain;
    }

    /** The draws of a number. */
    public RealDraws get(Real handle) {
        return real(handle.name());
    }

    /** The draws of a vector. */
    public VecDraws get(Vec handle) {
        return vec(handle.name());
    }

    /** The draws of a matrix. */
    public VecDraws get(Mat handle) {
        return vec(handle.name());
    }

    /** The draws of a vector of integers. */
    public VecDraws get(Ints handle) {
        return vec(handle.name());
    }

    /** Positions as files hold them, counted from 1. */
    public VecDraws get(Index handle) {
        return vec(handle.name());
    }

    /** One position of the layout's rows. */
    public RealDraws column(int column) {
        return new RealDraws(columns[column], chains);
    }

    /**
     * A scalar by name, or an element by its printed name, such as {@code theta[2]}.
     *
     * @throws KemiriException if there is none
     */
    public RealDraws real(String name) {
        Layout.Entry entry = entry(ElementNames.variable(name));
        for (int element = 0, length = entry.length(); element < length; element++) {
            if (entry.elementName(element).equals(name)
                    || layout.labelledName(entry, element).equals(name)) {
                return column(entry.offset() + element);
            }
        }
        throw new KemiriException(name + " is not a single number: " + entry.name() + " has sizes " + entry.sizes()
                + ", and its elements are named from 1");
    }

    /**
     * A vector, matrix or array by name.
     *
     * @throws KemiriException if there is none
     */
    public VecDraws vec(String name) {
        return new VecDraws(this, entry(name));
    }

    /** Copies one draw into {@code row}. */
    public void copyRow(int draw, double[] row) {
        for (int column = 0; column < columns.length; column++) {
            row[column] = columns[column][draw];
        }
    }

    /** One draw, by name. */
    public Values draw(int draw) {
        double[] row = new double[columns.length];
        copyRow(Objects.checkIndex(draw, size()), row);
        return layout.values(row);
    }

    /** The draws of a function of the variables. */
    public RealDraws map(ToDoubleFunction<Values> function) {
        double[] values = new double[size()];
        Arrays.setAll(values, index -> function.applyAsDouble(draw(index)));
        return new RealDraws(values, chains);
    }

    /** The share of draws in which {@code event} holds. */
    public double probability(Predicate<Values> event) {
        return map(draw -> event.test(draw) ? 1 : 0).mean();
    }

    private Layout.Entry entry(String name) {
        return layout.find(name)
                .orElseThrow(() -> new KemiriException("the draws have no variable named " + name + "; they have "
                        + layout.entries().stream().map(Layout.Entry::name).toList()));
    }
}
