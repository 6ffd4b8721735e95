package org.kemiri.internal.rows;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Type;

/**
 * Finds the columns in which a loop's terms are a polynomial of degree two, and each value's degree in them. The other
 * columns are keys: among rows with equal keys, the sum depends on the former only through their cross products.
 */
final class Degrees {
    private static final int NOT_POLYNOMIAL = 3;

    final BitSet linear = new BitSet();
    private final Map<Node, Integer> degrees = new HashMap<>();

    Degrees(RowLoop loop, List<Node> nodes, BitSet columns) {
        for (int i = columns.nextSetBit(0); i >= 0; i = columns.nextSetBit(i + 1)) {
            linear.set(i, loop.columns.get(i).type() == Type.REAL);
        }
        while (!measure(loop, nodes)) {
            degrees.clear();
        }
        if (!degrees.containsValue(2)) {
            linear.clear();
            degrees.clear();
        }
    }

    int of(Node value) {
        return degrees.getOrDefault(value, 0);
    }

    /** Returns false after making keys of the columns behind a value that is no such polynomial. */
    private boolean measure(RowLoop loop, List<Node> nodes) {
        for (Node node : nodes) {
            int column = loop.columns.indexOf(node);
            int degree = column >= 0 ? linear.get(column) ? 1 : 0 : degree(node, loop);
            if (degree >= NOT_POLYNOMIAL) {
                linear.andNot(loop.columnsOf(node));
                return false;
            }
            degrees.put(node, degree);
        }
        return true;
    }

    private int degree(Node node, RowLoop loop) {
        int highest = 0;
        for (Node input : node.inputs()) {
            highest = Math.max(highest, of(input));
        }
        if (highest == 0 || node.is(Basic.ADD) || node.is(Basic.SUBTRACT) || node.is(Basic.NEGATE)) {
            return highest;
        } else if (node.is(Basic.MULTIPLY)) {
            return of(node.input(0)) + of(node.input(1));
        } else if (node.is(Basic.DIVIDE) && of(node.input(1)) == 0) {
            return highest;
        }
        // Linear combinations of rows are finite if and only if the rows are, so those checks carry over.
        boolean finiteness = node.is(Basic.IS_FINITE) || (node.is(Basic.EQUAL) && node.input(0) == node.input(1));
        for (Node user : loop.accesses.usersOf(node)) {
            finiteness &= user.op() == Op.CHECK;
        }
        return finiteness && highest == 1 ? 0 : NOT_POLYNOMIAL;
    }
}
