package org.kemiri.sbc.study;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.internal.fitted.Observations;
import org.kemiri.internal.fitted.Predictor;
import org.kemiri.internal.fitted.Reweighting;

/** Gives a design another size, by taking its rows or its whole groups as evenly as the new size allows. */
final class Resampler {
    private final List<Input> inputs;
    private final Set<String> observed;
    private final Map<String, String> ranges;
    private final Set<String> series;

    Resampler(Program program) {
        inputs = program.inputs();
        observed = program.observed();
        ranges = new HashMap<>(Predictor.of(program).ranges());
        inputs.stream()
                .filter(input -> input.range() != null && input.rank() > 0)
                .forEach(input -> ranges.put(input.name(), input.range()));
        ranges.keySet().removeAll(observed);
        series = Reweighting.of(program).series();
    }

    /** Whether other data lie along {@code name}, or point into it. */
    boolean isSize(String name) {
        return inputs.stream().anyMatch(input -> mentions(input, name)) || ranges.containsValue(name);
    }

    /** How many levels of indices lead down from a size. The higher must be resampled first. */
    int height(String size) {
        return height(size, inputs.size());
    }

    private int height(String size, int most) {
        return most == 0
                ? 0
                : indicesInto(size).stream()
                        .mapToInt(index -> 1 + height(index.sizes().get(0), most - 1))
                        .max()
                        .orElse(0);
    }

    Values resize(Values design, String size, int wanted, RandomGenerator rng) {
        int length = length(design, size);
        if (length == wanted) return design.find(size).isPresent() ? design : design.with(size, wanted);
        int[] picks = length <= 0
                ? new int[wanted]
                : series.contains(size)
                        ? IntStream.range(0, wanted).map(i -> i % length).toArray()
                        : evenly(design, size, length, wanted, rng);
        return take(design, size, picks, Set.of(size));
    }

    /** -1 if the design says nothing of it. */
    private int length(Values design, String size) {
        for (Input input : inputs) {
            int axis = input.sizes().indexOf(size);
            NdArray value = design.find(input.name()).orElse(null);
            if (axis >= 0 && value != null && value.sizes().size() == input.rank()) {
                return value.sizes().get(axis);
            }
        }
        return design.find(size).map(value -> (int) value.get(0)).orElse(-1);
    }

    /** A systematic sample of shuffled rows that are sorted by their categories, so that arms and groups keep their shares. */
    private int[] evenly(Values design, String size, int length, int wanted, RandomGenerator rng) {
        Integer[] order = new Integer[length];
        for (int i = 0; i < length; i++) {
            int j = rng.nextInt(i + 1);
            order[i] = order[j];
            order[j] = i;
        }
        List<NdArray> categories = inputs.stream()
                .filter(input -> input.sizes().equals(List.of(size)) && !observed.contains(input.name()))
                .flatMap(input -> design
                        .find(input.name())
                        .filter(value -> value.length() == length && (input.integer() || levels(value) <= 2))
                        .stream())
                .sorted(Comparator.comparingLong(Resampler::levels).reversed())
                .toList();
        // The sort is stable, so the last column, which has the fewest levels, is balanced best.
        categories.forEach(column -> Arrays.sort(order, Comparator.comparingDouble(column::get)));
        double offset = rng.nextDouble();
        return IntStream.range(0, wanted)
                .map(i -> order[Math.min(length - 1, (int) ((i + offset) * length / wanted))])
                .sorted()
                .toArray();
    }

    private static long levels(NdArray column) {
        return Arrays.stream(column.toDoubles()).distinct().count();
    }

    /** @param open the sizes that are being changed, from the one asked for down to this */
    private Values take(Values design, String size, int[] picks, Set<String> open) {
        Values result = design.with(size, picks.length);
        for (Input input : inputs) {
            NdArray value = design.find(input.name()).orElse(null);
            if (value == null || !mentions(input, size)) continue;
            boolean isPlain = value.length() > 0
                    && value.sizes().size() == input.rank()
                    && input.sizes().stream()
                            .allMatch(spelt -> spelt.equals(size) || !Observations.mentions(spelt, size));
            if (isPlain) {
                for (int axis = 0; axis < input.rank(); axis++) {
                    if (input.sizes().get(axis).equals(size)) value = gather(input, value, axis, picks, size);
                }
                result = result.with(input.name(), value);
            } else if (observed.contains(input.name())) {
                result = result.without(input.name());
            } else {
                throw cannot(
                        size, input.name() + " has the sizes " + input.sizes() + ", so its rows cannot be resampled");
            }
        }
        List<Input> indices = indicesInto(size).stream()
                .filter(index -> design.find(index.name()).isPresent())
                .toList();
        for (Input index : indices) {
            String rows = index.sizes().get(0);
            if (index.rank() > 1
                    || open.contains(rows)
                    || indices.stream()
                                    .filter(other -> other.sizes().contains(rows))
                                    .count()
                            > 1) {
                throw cannot(size, index.name() + " does not put each row in just one of its groups");
            }
            result = takeGroups(result, index, picks, open);
        }
        return result;
    }

    /** Each group that is picked brings its rows, and is a new group each time. */
    private Values takeGroups(Values design, Input index, int[] picks, Set<String> open) {
        NdArray groupOf = design.get(index.name());
        Map<Double, List<Integer>> members =
                IntStream.range(0, groupOf.length()).boxed().collect(Collectors.groupingBy(groupOf::get));
        List<Integer> rows = new ArrayList<>();
        List<Integer> groups = new ArrayList<>();
        for (int group = 0; group < picks.length; group++) {
            for (int row : members.getOrDefault(picks[group] + 1.0, List.of())) {
                rows.add(row);
                groups.add(group + 1);
            }
        }
        Set<String> wider = new HashSet<>(open);
        wider.add(index.sizes().get(0));
        return take(design, index.sizes().get(0), ints(rows), wider).with(index.name(), ints(groups));
    }

    private static int[] ints(List<Integer> numbers) {
        return numbers.stream().mapToInt(Integer::intValue).toArray();
    }

    private static NdArray gather(Input input, NdArray value, int axis, int[] picks, String size) {
        List<Integer> sizes = new ArrayList<>(value.sizes());
        int stride = sizes.subList(0, axis).stream().reduce(1, Math::multiplyExact);
        int old = sizes.set(axis, picks.length);
        long length = (long) value.length() / old * picks.length;
        if (length > Integer.MAX_VALUE - 8) throw cannot(size, input.name() + " would have " + length + " elements");
        if (Arrays.stream(picks).anyMatch(pick -> pick >= old)) {
            throw cannot(size, input.name() + " has " + old + " values along it, which is fewer than other data have");
        }
        double[] taken = new double[(int) length];
        for (int i = 0; i < taken.length; i++) {
            int outer = i / stride / picks.length;
            taken[i] = value.get(i % stride + stride * (picks[i / stride % picks.length] + old * outer));
        }
        return NdArray.of(sizes, taken, value.isInteger()).withLabels(value.labels(), value.order());
    }

    private List<Input> indicesInto(String size) {
        return inputs.stream()
                .filter(input -> size.equals(ranges.get(input.name())))
                .toList();
    }

    private static boolean mentions(Input input, String size) {
        return input.sizes().stream().anyMatch(spelt -> Observations.mentions(spelt, size));
    }

    private static DataException cannot(String size, String reason) {
        return new DataException("cannot vary " + size + ": " + reason
                + ". Leave that variable out of the data, and supply a generator that makes it");
    }
}
