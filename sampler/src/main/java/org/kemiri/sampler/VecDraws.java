package org.kemiri.sampler;

import java.util.Arrays;
import java.util.List;
import org.kemiri.KemiriException;
import org.kemiri.Layout;

/** The draws of a vector, matrix or array. Immutable. */
public final class VecDraws {
    private final Draws draws;
    private final Layout.Entry entry;

    VecDraws(Draws draws, Layout.Entry entry) {
        this.draws = draws;
        this.entry = entry;
    }

    /** The variable's size along each axis. */
    public List<Integer> sizes() {
        return entry.sizes();
    }

    /** The number of elements. */
    public int length() {
        return entry.length();
    }

    /** One element, by an index for each dimension, counted from 0. */
    public RealDraws at(int... indices) {
        List<Integer> sizes = entry.sizes();
        int element = 0;
        boolean inside = indices.length == sizes.size();
        for (int axis = indices.length - 1; inside && axis >= 0; axis--) {
            inside = indices[axis] >= 0 && indices[axis] < sizes.get(axis);
            element = element * sizes.get(axis) + indices[axis];
        }
        if (!inside) {
            throw new IndexOutOfBoundsException(entry.name() + " has sizes " + sizes + ", so no element at "
                    + Arrays.toString(indices) + ", counting from 0");
        }
        return draws.column(entry.offset() + element);
    }

    /** One element of a vector whose dimension has labels. */
    public RealDraws at(String label) {
        List<String> labels = labels();
        int index = labels.indexOf(label);
        if (index < 0) {
            throw new KemiriException(entry.name() + " has no element labelled '" + label + "'; "
                    + (labels.isEmpty()
                            ? "its dimension has no labels"
                            : "its labels start " + labels.subList(0, Math.min(5, labels.size()))));
        }
        return at(index);
    }

    /** The labels of the first dimension, or none. */
    public List<String> labels() {
        return draws.layout().labels(entry.name(), 0);
    }

    /** The mean of each element, the first index running fastest. */
    public double[] means() {
        double[] means = new double[length()];
        Arrays.setAll(means, element -> draws.column(entry.offset() + element).mean());
        return means;
    }

    @Override
    public String toString() {
        return entry.name() + entry.sizes();
    }
}
