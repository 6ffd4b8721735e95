package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.ADD;
import static org.kemiri.internal.model.tree.Operator.MULTIPLY;
import static org.kemiri.internal.model.tree.Operator.SUBTRACT;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.Program;
import org.kemiri.internal.audit.AuditPlan;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.law.FamilyLaw;
import org.kemiri.internal.law.Operand;
import org.kemiri.internal.law.ScalarLaw;
import org.kemiri.internal.law.Truncated;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.builtin.LawCall;
import org.kemiri.internal.model.builtin.Operation;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.tensor.Tensor;

/** Writes the code for the probabilities of a law that has a CDF. */
record Chances(ScalarLaw law, List<Expr> arguments, Code code) {
    /** In rounding errors: the width of the window that a real stands for, and the margin at each of its ends. */
    static final double WINDOW = 200, MARGIN = 10;

    /** Anything smaller may have underflowed. */
    private static final double TINY = 1e-290;

    Chances within(Limits limits) {
        return limits.present().isEmpty()
                ? this
                : new Chances(new Truncated(law, false), SplitDensity.concat(arguments, ends(limits)), code);
    }

    Expr massOf(Limits limits) {
        List<Expr> ends = ends(limits);
        return limits.present().isEmpty() ? code.real(1) : between(ends.get(0), ends.get(1));
    }

    private List<Expr> ends(Limits limits) {
        return List.of(
                Objects.requireNonNullElse(limits.lower(), code.real(Double.NEGATIVE_INFINITY)),
                Objects.requireNonNullElse(limits.upper(), code.real(Double.POSITIVE_INFINITY)));
    }

    /**
     * The chances of a value below {@code y}, and of one up to it. A real stands for a narrow window around it, since a
     * law may be finer than its digits. The window lies at random, which keeps a uniform draw between the two uniform.
     */
    List<Expr> around(Expr y, Expr rounding, List<Stmt> steps) {
        if (law.type() == org.kemiri.internal.ir.Type.INT) {
            return List.of(upTo(code.apply(y, SUBTRACT, 1.0)), upTo(y));
        }
        Expr error =
                code.let("error", code.call("fmax", code.apply(code.call("abs", y), MULTIPLY, rounding), TINY), steps);
        Expr back = code.call("uniform_rng", MARGIN, MARGIN + WINDOW);
        Expr from = code.let("from", code.apply(y, SUBTRACT, code.apply(error, MULTIPLY, back)), steps);
        return List.of(upTo(from), upTo(code.apply(from, ADD, code.apply(error, MULTIPLY, WINDOW + 2 * MARGIN))));
    }

    private Expr upTo(Expr y) {
        return between(code.real(Double.NEGATIVE_INFINITY), y);
    }

    private Expr between(Expr from, Expr to) {
        Operation.Rule rule = (builder, in) -> {
            List<Operand> operands =
                    in.stream().skip(2).map(value -> new Operand(value, false)).toList();
            Node lower = in.get(0).at(builder).toReal();
            return Tensor.scalar(
                    law.at(builder, operands).mass(lower, in.get(1).at(builder).toReal()));
        };
        return new Operation("chance", Type.REAL, null, rule)
                .of(SplitDensity.concat(List.of(from, to), arguments), code.span());
    }

    /** Null unless the law is a family of reals, within bounds or not. */
    AuditPlan.@Nullable Refit refit(Function<ModelTree, Program> compiler) {
        ScalarLaw inner = law;
        while (inner instanceof Truncated truncated) {
            inner = truncated.whole();
        }
        if (!(inner instanceof FamilyLaw whole)
                || whole.family().isDiscrete()
                || whole.ranks().isEmpty()) {
            return null;
        }
        int free = whole.ranks().size();
        return new AuditPlan.Refit(whole.family().name(), free, () -> compiler.apply(fitting(free)));
    }

    private ModelTree fitting(int free) {
        List<Stmt> data = new ArrayList<>();
        List<Stmt> parameters = new ArrayList<>();
        List<Stmt> outputs = new ArrayList<>();
        Expr n = code.declare("n", Type.INT, List.of(), data);
        Expr y = code.declare("y", Type.REAL, List.of(n), data);
        Expr inputs = code.declare("inputs", Type.REAL, List.of(code.integer(arguments.size())), data);
        Expr fitted = code.declare("fitted", Type.REAL, List.of(code.integer(free)), parameters);
        Expr chances = code.declare("chances", Type.REAL, List.of(n), outputs);
        List<Expr> given = IntStream.range(0, arguments.size())
                .mapToObj(i -> code.at(i < free ? fitted : inputs, code.integer(i + 1)))
                .toList();
        Stmt model = code.repeat(n, i -> LawCall.statement(law, code.at(y, i), given, "y", List.of(), code.span()));
        outputs.add(code.repeat(
                n, i -> code.assign(code.at(chances, i), new Chances(law, given, code).upTo(code.at(y, i)))));
        return Assembler.assemble(
                List.of(),
                ModelTree.declarations(data),
                List.of(),
                ModelTree.declarations(parameters),
                List.of(model),
                outputs);
    }
}
