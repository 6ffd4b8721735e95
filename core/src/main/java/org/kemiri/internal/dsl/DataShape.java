package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.kemiri.Input;
import org.kemiri.NdArray;
import org.kemiri.Values;
import org.kemiri.internal.data.Completion;
import org.kemiri.internal.data.Positions;

/** What one program of a Java model takes as data, and how that is completed and checked. */
final class DataShape {
    /** The sizes, and the variables that the program reads. */
    final List<Input> inputs = new ArrayList<>();

    /** The model's other data, which only helps to infer sizes. */
    final List<Input> others = new ArrayList<>();

    private final Completion completion;

    DataShape(
            Graph graph,
            List<Declaration> reading,
            Predicate<Declaration> mayHaveGaps,
            Function<Axis, String> spelling) {
        List<String> sizes = graph.axes.stream().map(spelling).toList();
        for (Axis axis : graph.axes) {
            if (spelling.apply(axis).equals(axis.name())) {
                inputs.add(new Input(axis.name(), true, List.of()));
            }
        }
        List<Completion.Slot> slots = new ArrayList<>();
        for (Declaration statement : graph.statements) {
            boolean required = reading.contains(statement);
            if (required || statement.isInput()) {
                var input = new Input(
                        statement.name,
                        statement.term.type() == org.kemiri.internal.ir.Type.INT,
                        statement.axes().stream().map(spelling).toList(),
                        statement.range == null ? null : statement.range.spelling(),
                        mayHaveGaps.test(statement));
                slots.add(new Completion.Slot(
                        input, statement.where, required, graph.mayBeInfinite(statement), statement.isInput()));
                (required ? inputs : others).add(input);
            }
        }
        completion = new Completion(graph.name, slots, sizes, graph::orderOf);
    }

    Set<String> names() {
        return inputs.stream().map(Input::name).collect(Collectors.toSet());
    }

    Values complete(Values data) {
        return completion.complete(data);
    }

    /** Only what the program reads. What may have gaps, and is absent, is all gaps. */
    Values withGaps(Values data) {
        Map<String, NdArray> read = new LinkedHashMap<>();
        for (Input input : inputs) {
            NdArray value = data.find(input.name()).orElse(null);
            if (value == null && input.allowsMissing()) {
                List<Integer> sizes = input.sizes().stream()
                        .map(size -> data.find(size)
                                .map(count -> (int) count.get(0))
                                .orElseGet(() -> Integer.parseInt(size)))
                        .toList();
                double[] gaps = new double[Positions.product(sizes)];
                Arrays.fill(gaps, Double.NaN);
                value = NdArray.of(sizes, gaps, false);
            }
            if (value != null) {
                read.put(input.name(), value);
            }
        }
        return Values.of(read);
    }
}
