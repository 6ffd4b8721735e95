package org.kemiri.internal.data;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.Layout;
import org.kemiri.NdArray;
import org.kemiri.Values;

/** Infers the sizes that data leaves out, turns labels into positions, and reports every problem at once. Immutable. */
public final class Completion {
    /**
     * One variable to look for.
     *
     * @param where the position of its declaration, or nothing
     * @param required whether it must be there and valid. If not, it only helps to infer sizes.
     * @param hasOwnOrder false for a given parameter, whose elements are in the order of the draws
     */
    public record Slot(Input input, String where, boolean required, boolean mayBeInfinite, boolean hasOwnOrder) {
        String describe(String subject) {
            return where.isEmpty() ? subject : subject + " (" + where + ")";
        }
    }

    private final String model;
    private final List<Slot> slots;
    private final List<String> sizes;
    private final Function<String, Order> orders;
    private final boolean keepsLabels;

    /**
     * For a program whose results carry labels.
     *
     * @param sizes the names of the sizes that must be known in the end
     * @param orders what the model makes of the order along each size
     */
    public Completion(String model, List<Slot> slots, List<String> sizes, Function<String, Order> orders) {
        this(model, slots, sizes, orders, true);
    }

    private Completion(
            String model, List<Slot> slots, List<String> sizes, Function<String, Order> orders, boolean keepsLabels) {
        this.orders = orders;
        this.keepsLabels = keepsLabels;
        this.model = model;
        this.slots = List.copyOf(slots);
        this.sizes = List.copyOf(sizes);
    }

    /** For a program that checks its data itself: only infers sizes, and turns labels into positions. */
    public static Completion of(String model, List<Input> inputs, Function<String, Order> orders, Values data) {
        List<Slot> slots = new ArrayList<>();
        for (Input input : inputs) {
            if (input.rank() > 0 && data.find(input.name()).isPresent()) {
                boolean text = !data.get(input.name()).labels().isEmpty();
                slots.add(new Slot(
                        new Input(input.name(), input.integer(), input.sizes(), input.range(), !text),
                        "",
                        true,
                        true,
                        true));
            }
        }
        return new Completion(model, slots, List.of(), orders, false);
    }

    /** @throws DataException if anything is wrong */
    public Values complete(Values data) {
        List<String> problems = new ArrayList<>();
        Extents extents = new Extents(data, problems);
        Map<Slot, NdArray> present = new IdentityHashMap<>();
        for (Slot slot : slots) {
            NdArray value = data.find(slot.input().name()).orElse(null);
            if (value != null && extents.fit(slot, value)) {
                present.put(slot, value);
            }
        }
        Map<String, NdArray> completed = new LinkedHashMap<>();
        for (Slot slot : slots) {
            NdArray value = present.get(slot);
            if (value != null && slot.input().range() == null && !value.order().isEmpty()) {
                present.put(slot, Indices.ranks(value));
                completed.put(slot.input().name(), Indices.ranks(value));
            }
        }
        int earlier = problems.size();
        Ranges.infer(slots, present, orders, keepsLabels, extents, problems);
        boolean settled = problems.size() == earlier;
        for (Slot slot : slots) {
            NdArray value = present.get(slot);
            if (value == null || !slot.required()) {
                if (slot.required() && data.find(slot.input().name()).isEmpty() && !extents.isEmpty(slot.input())) {
                    problems.add(slot.describe(slot.input().name()) + " is missing"
                            + lookalike(slot.input().name(), data));
                }
            } else if (checkNumbers(slot, value, problems) && slot.input().range() != null && settled) {
                completed.put(slot.input().name(), Indices.resolve(slot, value, extents, problems));
            }
        }
        for (String size : sizes) {
            if (extents.find(size) == null && problems.isEmpty()) {
                problems.add("the size " + size + " is not given, and no data lies along it" + lookalike(size, data));
            }
        }
        if (!problems.isEmpty()) {
            throw new DataException("cannot bind " + model
                    + (problems.size() == 1 ? ": " : "; " + problems.size() + " problems\n  ")
                    + String.join("\n  ", problems));
        }
        completed.putAll(extents.inferred());
        Values all = completed.isEmpty() ? data : data.withAll(Values.of(completed));
        return keepsLabels ? all : withoutCounts(all);
    }

    /** For a program that wants its sizes stated, keys that are 1, 2, 3, ... are simply positions. */
    private static Values withoutCounts(Values data) {
        Map<String, NdArray> plain = new LinkedHashMap<>();
        for (String name : data.names()) {
            NdArray value = data.get(name);
            if (!value.labels().isEmpty() && Keys.countFromOne(value.labels())) {
                plain.put(name, value.withLabels(List.of()));
            }
        }
        return plain.isEmpty() ? data : data.withAll(Values.of(plain));
    }

    private static boolean checkNumbers(Slot slot, NdArray value, List<String> problems) {
        Input input = slot.input();
        if (input.range() == null && input.rank() > 0 && !value.labels().isEmpty()) {
            problems.add(slot.describe(input.name()) + " must hold numbers, but holds text such as \""
                    + value.labels().get(0) + "\". Only an index can be text, or labels whose order is given");
            return false;
        }
        for (int i = 0; i < value.length(); i++) {
            double x = value.get(i);
            String fault = null;
            if (Double.isNaN(x)) {
                fault = input.allowsMissing()
                        ? null
                        : " is missing (NaN). Drop the incomplete rows, or observe it with allowMissing()";
            } else if (input.integer() ? x != (int) x : Double.isInfinite(x) && !slot.mayBeInfinite()) {
                fault = " is " + x + ", but must be " + (input.integer() ? "an integer of 32 bits" : "finite");
            }
            if (fault != null) {
                problems.add(slot.describe(elementName(input.name(), value, i)) + fault);
                return false;
            }
        }
        return true;
    }

    static String elementName(String name, NdArray value, int element) {
        return new Layout.Entry(name, Layout.Role.PARAMETER, false, value.sizes(), 0).elementName(element);
    }

    private static String lookalike(String name, Values data) {
        for (String other : data.names()) {
            if (other.equalsIgnoreCase(name)) {
                return ", but there is " + other + ": names are case-sensitive";
            }
        }
        return "";
    }
}
