package org.kemiri.internal.data;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.kemiri.DataException;
import org.kemiri.NdArray;
import org.kemiri.util.internal.NaturalOrder;

/** Decides which position each label takes. An order that matters is never guessed from spelling. */
public final class LabelOrder {
    /**
     * A series that was fitted in the order of its spelling, as in saved fits of format 1, goes on in that order. Fewer
     * labels than this are often sorted by chance, as Feb and Mar are.
     */
    private static final int LEAST_SORTED = 3;

    private LabelOrder() {}

    /**
     * The labels of the axis that these indices point into.
     *
     * @param name one of the indices, for messages
     * @throws DataException if the model needs an order that nothing gives
     */
    static List<String> arrange(String name, Collection<NdArray> indices, Order need) {
        Set<String> found = new HashSet<>();
        for (NdArray index : indices) {
            found.addAll(index.labels());
        }
        List<String> given = givenOrder(name, indices);
        if (!given.isEmpty()) {
            List<String> used = new ArrayList<>(given);
            used.retainAll(found);
            return switch (need) {
                case ANY -> used;
                case RANKS, NUMBERS -> given;
                case STEPS ->
                    used.isEmpty()
                            ? used
                            : given.subList(given.indexOf(used.get(0)), given.indexOf(used.get(used.size() - 1)) + 1);
            };
        }
        List<String> sorted = new ArrayList<>(found);
        sorted.sort(NaturalOrder.ORDER);
        boolean measured =
                sorted.size() > 1 && (need != Order.ANY || sorted.stream().anyMatch(Labels::needsMeasuring));
        Steps steps = measured ? Steps.of(sorted) : null;
        if (steps != null) {
            return need.countsGaps() ? steps.filled(name) : steps.sorted();
        } else if (measured && need != Order.ANY) {
            throw new DataException("the model depends on the order of " + name + ", but nothing says in which order "
                    + Labels.abridge(sorted) + " come. " + howToGive(name)
                    + (sorted.get(0).matches(".*\\d\\D+\\d.*")
                            ? ". Dates need no order if written as 2026-01-31"
                            : ""));
        }
        return sorted;
    }

    /**
     * The steps of a fitted series, and then each step up to the last that new data mentions.
     *
     * @param sources the new data's indices and size, which may carry an order
     */
    public static List<String> extend(
            String name, List<String> fitted, Collection<String> mentioned, Collection<NdArray> sources) {
        List<String> added = new ArrayList<>();
        List<String> asked = List.copyOf(mentioned);
        int[] places = Labels.find(asked, fitted);
        for (int i = 0; i < places.length; i++) {
            if (places[i] < 0) {
                added.add(asked.get(i));
            }
        }
        List<String> all = new ArrayList<>(fitted);
        if (fitted.isEmpty()) {
            all.addAll(arrange(name, sources, Order.STEPS));
        } else if (!added.isEmpty()) {
            all.addAll(following(name, fitted, added, givenOrder(name, sources)));
        }
        return all;
    }

    /** Refuses rows of a series that are numbers or times, and do not follow the fitted rows step by step. */
    public static void requireNext(String name, List<String> fitted, List<String> rows) {
        Steps steps = rows.isEmpty() ? null : Steps.of(fitted);
        List<String> next = steps != null && steps.sorted().equals(fitted) ? steps.upTo(name, rows) : null;
        if (next != null && !next.equals(rows)) {
            throw new DataException("a series runs along " + name + ", so it needs a row for each step, in order: "
                    + Labels.abridge(next));
        }
    }

    private static List<String> following(String name, List<String> fitted, List<String> added, List<String> given) {
        String last = fitted.get(fitted.size() - 1);
        int start = Labels.find(List.of(last), given)[0] + 1;
        Steps steps = start > 0 ? null : Steps.of(fitted);
        if (steps != null && steps.sorted().equals(fitted)) {
            List<String> measured = steps.upTo(name, added);
            if (measured != null) {
                return measured;
            }
        } else if (given.isEmpty() && fitted.size() >= LEAST_SORTED) {
            List<String> sorted = new ArrayList<>(fitted);
            sorted.addAll(added);
            sorted.sort(NaturalOrder.ORDER);
            if (sorted.subList(0, fitted.size()).equals(fitted)) {
                return sorted.subList(fitted.size(), sorted.size());
            }
        }
        int end = start;
        for (int place : Labels.find(added, given)) {
            if (place < start) {
                throw new DataException("a series runs along " + name + ", but nothing says how many steps lead from "
                        + last + " to " + Labels.abridge(added)
                        + ". Give the order of the new data's labels, with every step from " + last + " on");
            }
            end = Math.max(end, place + 1);
        }
        List<String> later = new ArrayList<>(given.subList(start, end));
        later.removeAll(new HashSet<>(fitted));
        return later;
    }

    private static List<String> givenOrder(String name, Collection<NdArray> sources) {
        List<String> given = List.of();
        for (NdArray source : sources) {
            if (!given.isEmpty() && !source.order().isEmpty() && !given.equals(source.order())) {
                throw new DataException("the labels of " + name + " are given in two orders: " + Labels.abridge(given)
                        + " and " + Labels.abridge(source.order()));
            }
            given = source.order().isEmpty() ? given : source.order();
        }
        return given;
    }

    static String howToGive(String name) {
        return "List them in order with --order " + name + "=FIRST,SECOND,... or, in Java, withOrder(\"" + name
                + "\", ...)";
    }
}
