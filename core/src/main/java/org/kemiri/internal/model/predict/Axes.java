package org.kemiri.internal.model.predict;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.kemiri.Input;
import org.kemiri.internal.data.Order;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.lower.Lowering;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.predict.AxisRoles;

/** What each size of a program means to a prediction. A size that is neither of rows nor of groups stays as fitted. */
final class Axes {
    /** Those of the observations, and any but a design's columns that no parameter needs. New data may replace their positions. */
    final Set<String> rows = new LinkedHashSet<>();

    /** Those that an index points into. New data may add positions. */
    final Set<String> groups = new LinkedHashSet<>();

    /** The data, with the range of each index, whether it is declared or shows only in use. */
    final List<Input> inputs = new ArrayList<>();

    final Set<String> observed;
    final AxisRoles roles;

    private final Set<String> sizes;

    /** The axes along which each input lies. */
    private final Map<String, List<String>> along = new HashMap<>();

    Axes(ModelTree program, Set<String> observed) {
        this.observed = observed;
        List<Input> declared = new Lowering(program).inputs();
        List<Stmt> statements = program.statements();
        sizes = sizes(program, declared, observed);
        var dependencies = new Dependencies(statements);
        var extents = new AxisInference(sizes, statements, dependencies);
        Set<String> ofParameters = new HashSet<>();
        program.parameters().forEach(parameter -> ofParameters.addAll(extents.of(parameter.variable())));
        program.data().forEach(input -> along.put(input.variable().name(), extents.of(input.variable())));
        for (Stmt.Declare parameter : program.parameters()) {
            // A list of sizes, as in simplex[lengths[1]], is needed too.
            parameter.sized().sizes().stream()
                    .filter(Expr.Indexed.class::isInstance)
                    .forEach(size ->
                            ofParameters.addAll(extents.of(size.children().get(0))));
        }
        Map<String, String> ranges = rangesInUse(statements, extents);
        for (Input input : declared) {
            String range = input.range() != null ? input.range() : ranges.get(input.name());
            inputs.add(new Input(input.name(), input.integer(), input.sizes(), range, input.allowsMissing()));
            if (range != null
                    && input.rank() > 0
                    && sizes.contains(range)
                    && !isNumber(range)
                    && !observed.contains(input.name())
                    && ofParameters.contains(range)) {
                groups.add(range);
            }
        }
        Set<String> columns = columns(statements, dependencies);
        Set<String> withinObservations = withinObservations();
        for (Input input : inputs) {
            Set<String> own = AxisInference.present(along(input));
            boolean isOutcome = observed.contains(input.name())
                    && ofParameters.containsAll(own)
                    && !withinObservations.containsAll(own);
            own.stream()
                    .filter(axis -> !ofParameters.contains(axis) && !columns.contains(axis))
                    .forEach(rows::add);
            own.stream()
                    .filter(axis -> isOutcome || groups.contains(input.range()))
                    .limit(1)
                    .forEach(rows::add);
        }
        rows.removeAll(groups);
        roles = roles(new Lowering(program));
    }

    Axes(AxisRoles named, Set<String> observed) {
        this.observed = observed;
        roles = named;
        sizes = named.sizes();
        rows.addAll(named.rows());
        groups.addAll(named.groups());
        inputs.addAll(named.inputs());
    }

    /** The axes along which the parts of one observation lie, as K does in {@code array[N] vector[K] y}. */
    private Set<String> withinObservations() {
        Set<String> within = new HashSet<>();
        for (String name : observed) {
            List<String> own = along.getOrDefault(name, List.of());
            own.stream().filter(axis -> !axis.equals(own.get(0))).forEach(within::add);
        }
        return within;
    }

    /** The other axes of the data that the density reads along the observations, as K is in {@code matrix[N, K] X}. */
    private Set<String> columns(List<Stmt> statements, Dependencies dependencies) {
        Set<String> ofObservations = new HashSet<>();
        observed.forEach(name -> ofObservations.addAll(AxisInference.present(along.getOrDefault(name, List.of()))));
        Set<String> columns = new HashSet<>();
        Trees.visit(statements, statement -> {
            for (Variable read : Aggregates.isTerm(statement) ? dependencies.of(statement) : Set.<Variable>of()) {
                List<String> own = along.getOrDefault(read.name(), List.of());
                if (read.origin() == Variable.Origin.DATA && !Collections.disjoint(own, ofObservations)) {
                    columns.addAll(own);
                }
            }
        });
        columns.removeAll(ofObservations);
        return columns;
    }

    private AxisRoles roles(Lowering source) {
        Map<String, Order> orders = new ConcurrentHashMap<>();
        List<String> finerFirst = new ArrayList<>();
        for (int pass = 0; pass <= groups.size(); pass++) {
            for (String axis : groups) {
                boolean isReady = inputs.stream()
                        .filter(index -> axis.equals(index.range()))
                        .flatMap(index -> index.sizes().stream())
                        .allMatch(size -> !groups.contains(size) || finerFirst.contains(size));
                if ((isReady || pass == groups.size()) && !finerFirst.contains(axis)) {
                    finerFirst.add(axis);
                }
            }
        }
        return new AxisRoles(
                inputs, sizes, rows, finerFirst, size -> orders.computeIfAbsent(size, source::orderOf), null);
    }

    Set<String> open() {
        return Set.copyOf(SplitDensity.concat(List.copyOf(rows), List.copyOf(groups)));
    }

    /** For each dimension of an input, its axis or {@link AxisInference#NONE}. */
    List<String> along(Input input) {
        return along.getOrDefault(input.name(), input.sizes());
    }

    /** Whether an input may tell of single observations. Where the program marks none, any container may. */
    boolean isRowData(Input input) {
        return observed.contains(input.name())
                || (input.rank() > 0 && (observed.isEmpty() || !Collections.disjoint(rows, along(input))));
    }

    /** The ints that give the size of data or of a parameter, and any number that gives that of the observations. */
    private static Set<String> sizes(ModelTree program, List<Input> inputs, Set<String> observed) {
        List<Expr> spelt = new ArrayList<>();
        SplitDensity.concat(program.data(), program.parameters())
                .forEach(declaration -> spelt.addAll(declaration.sized().sizes()));
        Set<String> sizes = new HashSet<>();
        Trees.reads(spelt).stream()
                .filter(size -> size.origin() == Variable.Origin.DATA && size.type() == Type.INT)
                .forEach(size -> sizes.add(size.name()));
        List<String> lengths = inputs.stream()
                .filter(input -> observed.contains(input.name()) && input.rank() > 0)
                .map(input -> input.sizes().get(0))
                .toList();
        // Beside rows that have a name, a number is as likely that of some coefficients.
        if (lengths.stream().allMatch(Axes::isNumber)) {
            sizes.addAll(lengths);
        }
        return sizes;
    }

    static boolean isNumber(String spelling) {
        return spelling.chars().allMatch(Character::isDigit);
    }

    /** The size into which each array of the data is seen to point, as {@code g} does in {@code a[g[n]]}. */
    private static Map<String, String> rangesInUse(List<Stmt> statements, AxisInference extents) {
        Map<String, String> ranges = new HashMap<>();
        Trees.visitExpressions(statements, expr -> {
            if (!(expr instanceof Expr.Indexed indexed && indexed.base() instanceof Expr.Read base)) {
                return;
            }
            Stmt.Declare declaration = extents.declaration(base.variable());
            List<Expr> sizes =
                    declaration == null ? List.of() : declaration.sized().sizes();
            for (int i = 0; i < Math.min(sizes.size(), indexed.indices().size()); i++) {
                Variable source = AxisInference.dataBehind(indexed.indices().get(i));
                if (source != null
                        && sizes.get(i) instanceof Expr.Read size
                        && size.variable().origin() == Variable.Origin.DATA) {
                    ranges.putIfAbsent(source.name(), size.variable().name());
                }
            }
        });
        return ranges;
    }
}
