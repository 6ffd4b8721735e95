package org.kemiri.internal.model.predict;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.ModelException;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.internal.data.Completion;
import org.kemiri.internal.fitted.Predictor;
import org.kemiri.internal.model.derive.ForwardRun;
import org.kemiri.internal.model.derive.Refusal;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.predict.DrawColumns;
import org.kemiri.internal.predict.DrawRunner;
import org.kemiri.internal.predict.NewData;

/** One run of a program on new data: it draws what is new, and then computes at each draw of the fit. */
final class Prediction {
    private final TreePredictor predictor;
    private final PreparedProgram replay;
    private final Predictor.Memory memory;
    private final Predictor.Columns draws;
    private final NewData joined;
    private final Values known;
    private @Nullable Values data;
    private final Situation situation;
    private final RandomGenerator rng;

    /** The parameters that have new elements. */
    private final Set<String> extended = new LinkedHashSet<>();

    /** Those, once they are drawn, and any outcomes. */
    private Predictor.@Nullable Columns drawn;

    Prediction(
            TreePredictor predictor,
            PreparedProgram replay,
            Predictor.Memory memory,
            Predictor.Columns draws,
            Values given,
            RandomGenerator rng) {
        this.predictor = predictor;
        this.replay = replay;
        this.memory = memory;
        this.draws = draws;
        this.rng = rng;
        Values fitted = memory.rows().withAll(memory.data());
        joined = new NewData(predictor.name, replay.axes.roles, fitted, given, memory.isStrict());
        known = joined.values();
        Set<String> containers = new HashSet<>();
        Set<String> absent = new HashSet<>();
        for (Input input : replay.axes.inputs) {
            String variable = input.name().split("\\.", 2)[0];
            if (given.find(input.name()).isPresent() && input.rank() > 0) {
                containers.add(variable);
            } else if (known.find(input.name()).isEmpty() && !isEmpty(input, known)) {
                absent.add(variable);
            }
        }
        Set<String> remembered = new HashSet<>(memory.data().names());
        memory.state().layout().entries().forEach(entry -> remembered.add(entry.name()));
        Set<String> single = new HashSet<>(replay.axes.roles.sizes());
        single.removeIf(
                axis -> known.find(axis).filter(size -> size.get(0) == 1).isEmpty());
        boolean oneRow = single.containsAll(replay.axes.rows);
        situation = new Situation(
                containers, absent, joined.replaced(), joined.changed(), remembered, oneRow ? single : Set.of());
        extended.addAll(replay.task == null ? Set.of() : replay.task.latent());
        replay.program.parameters().stream()
                .filter(this::hasNewElements)
                .forEach(p -> extended.add(p.variable().name()));
    }

    private static boolean isEmpty(Input input, Values known) {
        return input.sizes().stream()
                .anyMatch(size -> size.equals("0")
                        || known.find(size).filter(n -> n.get(0) == 0).isPresent());
    }

    /** The new data, checked. It is asked for once the programs are known, which say better what is missing. */
    Values data() {
        TaskTree task = replay.task;
        if (data == null) {
            data = task != null
                    ? withFittedSizes(task.completion().apply(known))
                    : memory.data()
                            .withAll(
                                    Completion.of(predictor.name, replay.axes.inputs, replay.axes.roles.orders(), known)
                                            .complete(known));
        }
        return data;
    }

    /** What a fit has kept of its rows or groups lies along their old number. */
    private Values withFittedSizes(Values values) {
        Values all = values;
        for (String axis : replay.axes.roles.sizes()) {
            NdArray size = memory.data().find(axis).orElse(NdArray.of(0));
            all = all.with(ForwardRun.fittedName(axis), (int) size.get(0));
        }
        return all;
    }

    /** Just these results, which a model with named axes has chosen. */
    Predictor.Columns predict(List<String> results) {
        Plan plan = predictor.plan(replay, situation);
        draw(plan, false);
        List<Predictor.Columns> parts = new ArrayList<>(drawn == null ? List.of() : List.of(drawn));
        Set<String> rest = new HashSet<>(results);
        parts.forEach(part -> rest.removeIf(name -> part.layout().find(name).isPresent()));
        if (parts.isEmpty() || !rest.isEmpty()) {
            parts.add(run(explained(() -> plan.computing(rest))));
        }
        return DrawColumns.pick(parts, results, TreePredictor.NOTHING);
    }

    /** The parameters, what the program computes from them, and the outcomes that the data leaves out. */
    Predictor.Columns predict() {
        Plan plan = predictor.plan(replay, situation);
        boolean withOutcomes = !plan.outcomes().isEmpty();
        Program computing = explained(() -> plan.computing(null));
        if (withOutcomes && plan.computesAnything()) {
            try {
                plan.drawing(extended, true);
            } catch (KemiriException cannotDraw) {
                // The program's own predictions serve.
                withOutcomes = false;
            }
        }
        draw(plan, withOutcomes);
        Predictor.Columns computed = run(computing);
        Set<String> names = new LinkedHashSet<>();
        computed.layout().entries().stream()
                .map(Layout.Entry::name)
                .filter(name -> !situation.remembered().contains(name))
                .forEach(names::add);
        names.addAll(plan.outcomes());
        return DrawColumns.pick(drawn == null ? List.of(computed) : List.of(computed, drawn), names, draws.layout());
    }

    /** Some outputs of a program that has the same parameters and data. */
    Predictor.Columns compute(PreparedProgram other, Set<String> outputs) {
        Program computing = explained(() -> predictor.plan(other, situation).computing(outputs));
        draw(predictor.plan(replay, situation), false);
        return run(computing);
    }

    private void draw(Plan plan, boolean withOutcomes) {
        if (extended.isEmpty() && !withOutcomes) {
            return;
        }
        drawn = run(explained(() -> plan.drawing(extended, withOutcomes)));
    }

    private Program explained(Supplier<Program> program) {
        try {
            return program.get();
        } catch (Plan.Lack lack) {
            List<String> reasons = new ArrayList<>();
            lack.reasons.forEach((variable, reason) -> {
                String group = joined.gapIn(variable.name());
                reasons.add(
                        group == null
                                ? reason
                                : variable + " (" + variable.span() + ") is needed for " + group
                                        + ", which the fit never saw. Give it in the new data");
            });
            throw refusal(String.join("; ", reasons));
        } catch (ModelException cannotDraw) {
            String what = joined.changed().stream()
                    .filter(axis -> replay.axes.groups.contains(axis))
                    .map(axis -> "the new group " + joined.firstNew(axis) + " must be drawn from its prior")
                    .findFirst()
                    .orElse("the new rows must be drawn from the model");
            throw new ModelException(
                    "cannot predict with " + predictor.name + ": " + what + "\n" + Refusal.withoutGenerator(cannotDraw),
                    cannotDraw);
        }
    }

    private DataException refusal(String reason) {
        return new DataException("cannot predict with " + predictor.name + ": " + reason);
    }

    private Predictor.Columns run(Program program) {
        return DrawRunner.run(program, data(), TreePredictor.seed(memory), draws.draws(), this::supply, rng);
    }

    private List<double[]> supply(Layout.Entry wanted) {
        List<double[]> settled = DrawColumns.of(
                drawn != null && extended.contains(wanted.name()) ? drawn : memory.state(), wanted.name());
        if (settled != null) {
            return replay.task == null || extended.contains(wanted.name()) ? settled : kept(wanted, settled);
        }
        String name = extended.stream()
                .filter(p -> ForwardRun.fittedName(p).equals(wanted.name()))
                .findFirst()
                .orElse(wanted.name());
        TaskTree task = replay.task;
        boolean isUnknown = task != null
                && ((task.redrawn().contains(name) && extended.contains(name))
                        || (task.latent().contains(name)
                                && draws.layout().find(name).isEmpty()));
        List<double[]> columns =
                isUnknown ? Collections.nCopies(wanted.length(), DrawColumns.UNKNOWN) : fitted(name, wanted);
        return DrawColumns.pinned(
                columns, task == null ? null : data().find(name).orElse(null));
    }

    /** A state that the fit kept for each group follows its group, and is NaN for a new one. */
    private List<double[]> kept(Layout.Entry wanted, List<double[]> all) {
        Aggregate summary = replay.kept().get(wanted.name());
        List<Expr> sizes = summary == null || summary.stored() == null
                ? List.of()
                : summary.stored().sizes();
        if (sizes.isEmpty()
                || !(sizes.get(0) instanceof Expr.Read size)
                || !replay.axes.roles.groups().contains(size.variable().name())) {
            return all;
        }
        List<int[]> origins = new ArrayList<>();
        wanted.sizes().forEach(count -> origins.add(IntStream.range(0, count).toArray()));
        origins.set(0, Objects.requireNonNull(joined.origins(size.variable().name())));
        return DrawColumns.select(
                memory.state(), memory.state().layout().find(wanted.name()).orElseThrow(), origins);
    }

    private List<double[]> fitted(String name, Layout.Entry wanted) {
        Layout.Entry fitted = draws.layout()
                .find(name)
                .orElseThrow(
                        () -> new DataException("the draws have no " + name + ", so are not of " + predictor.name));
        Stmt.Declare declaration = replay.program.parameters().stream()
                .filter(p -> p.variable().name().equals(name))
                .findFirst()
                .orElse(null);
        List<int[]> origins = new ArrayList<>();
        for (int axis = 0; axis < Math.min(wanted.sizes().size(), fitted.sizes().size()); axis++) {
            int[] placed = declaration == null
                    ? null
                    : origins(declaration, axis, wanted.sizes().get(axis));
            origins.add(
                    placed != null
                            ? placed
                            : IntStream.range(0, fitted.sizes().get(axis)).toArray());
        }
        if (!origins.stream().map(along -> along.length).toList().equals(wanted.sizes())
                || fitted.sizes().size() != origins.size()) {
            throw refusal("with this data the parameter " + name + " has sizes " + wanted.sizes()
                    + ", but it was fitted with " + fitted.sizes());
        }
        return DrawColumns.select(draws, fitted, origins);
    }

    /** Null if the dimension stays as it was fitted. */
    private int @Nullable [] origins(Stmt.Declare parameter, int dimension, int count) {
        String axis = replay.summaries.extents().of(parameter.variable()).get(dimension);
        List<Expr> sizes = parameter.sized().sizes();
        if (!joined.changed().contains(axis) || dimension >= sizes.size()) {
            return null;
        } else if (sizes.get(dimension) instanceof Expr.Read size
                && size.variable().name().equals(axis)) {
            return joined.origins(axis);
        }
        return replay.axes.rows.contains(axis)
                ? IntStream.range(0, count).map(row -> -1).toArray()
                : null;
    }

    private boolean hasNewElements(Stmt.Declare parameter) {
        Variable variable = parameter.variable();
        boolean any = false;
        for (int dimension = 0; dimension < variable.type().rank(); dimension++) {
            int[] origins = origins(parameter, dimension, 1);
            if (origins != null && IntStream.of(origins).anyMatch(origin -> origin < 0)) {
                any = true;
                if (dimension >= variable.type().arrayRank()
                        && parameter.sized().constraint() instanceof Constraint.Structure type
                        && type != Constraint.Structure.NONE) {
                    String axis = replay.summaries.extents().of(variable).get(dimension);
                    throw refusal(
                            variable + " (" + parameter.span() + ") is a " + type.keyword() + ", so it cannot take "
                                    + joined.firstNew(axis) + " along " + axis + ", which the fit never saw");
                }
            }
        }
        return any;
    }
}
