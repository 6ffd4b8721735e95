package org.kemiri.internal.rows;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.kemiri.internal.analysis.LoopDependence;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.nest.Survey;

/** Makes a {@link SparseProduct} of each loop that only does {@code y[row[k]] += value[k] * b[column[k]]}, with data for the rest. */
public final class SparseProducts implements Survey {
    /** @param entries the rows, the columns and perhaps the values */
    private record Product(List<Variable> entries, Variable from, Variable to, List<Variable> packed) {}

    private final Block density;
    private final Map<Node, Product> products = new LinkedHashMap<>();

    /** @param density staged, with what binding decided of its branches known */
    public SparseProducts(Block density) {
        this.density = density;
        for (Node loop : density.nodes()) {
            if (LoopDependence.isStraight(loop) && loop.input(0).op() == Op.SHARED) {
                List<Node> statements = loop.body().nodes().stream()
                        .filter(node -> !node.op().hasValue())
                        .toList();
                if (statements.size() == 1 && isIndirect(statements.get(0), Op.ADD, loop.body())) {
                    match(loop, statements.get(0));
                }
            }
        }
    }

    private void match(Node loop, Node addition) {
        List<Variable> entries = new ArrayList<>(List.of(addition.input(0).variable()));
        Node read = addition.value();
        for (int side = 0; side < 2 && read.is(Basic.MULTIPLY); side++) {
            if (isColumn(read.input(side), loop.body())) {
                entries.add(read.input(side).variable());
                read = read.input(1 - side);
                break;
            }
        }
        if (isIndirect(read, Op.READ, loop.body()) && read.variable() != addition.variable()) {
            entries.add(1, read.input(0).variable());
            List<Variable> packed = Stream.of(Type.INT, Type.INT, Type.INT, Type.REAL, Type.INT, Type.REAL)
                    .map(type -> Variable.buffer("entries", type, Variable.Scope.SHARED))
                    .toList();
            products.put(loop, new Product(entries, read.variable(), addition.variable(), packed));
        }
    }

    private static boolean isIndirect(Node access, Op op, Block body) {
        return access.op() == op
                && access.type() == Type.REAL
                && access.index() != null
                && isColumn(access.input(0), body);
    }

    private static boolean isColumn(Node read, Block body) {
        return RowLoop.isColumn(read) && read.index() == body.index();
    }

    @Override
    public List<Variable> findings() {
        return products.values().stream().map(product -> product.packed.get(0)).toList();
    }

    @Override
    public Block procedure() {
        return Builder.procedure(builder -> products.forEach((loop, product) -> {
            List<Node> integers = List.of(Node.shared(loop.input(0).variable()), Node.of(product.entries.size() - 2));
            builder.call(PackEntries.INSTANCE, integers, product.entries, product.packed);
        }));
    }

    @Override
    public Block apply(Map<Variable, Integer> found) {
        return new Rewriter() {
            @Override
            protected void visit(Node node) {
                Product product = products.get(node);
                if (product == null || found.getOrDefault(product.packed.get(0), 0) == 0) {
                    super.visit(node);
                    return;
                }
                Node height = Node.shared(product.packed.get(1));
                List<Variable> inputs = new ArrayList<>(product.packed.subList(2, 6));
                inputs.add(product.from);
                Variable result = Variable.buffer("product", Type.REAL, Variable.Scope.LOCAL);
                builder.call(SparseProduct.INSTANCE, List.of(height), inputs, List.of(result));
                builder.loop(height, row -> builder.addAt(product.to, row, builder.load(result, row)));
            }
        }.rewrite(density);
    }
}
