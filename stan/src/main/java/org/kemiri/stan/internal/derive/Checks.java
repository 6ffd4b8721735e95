package org.kemiri.stan.internal.derive;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kemiri.stan.internal.analysis.Density;
import org.kemiri.stan.internal.ast.Constraint;
import org.kemiri.stan.internal.ast.Expr;
import org.kemiri.stan.internal.ast.Span;
import org.kemiri.stan.internal.ast.StanProgram;
import org.kemiri.stan.internal.ast.Stmt;
import org.kemiri.stan.internal.ast.Variable;
import org.kemiri.stan.internal.check.Code;

/** The conditions outside which a model's density is zero: bounds, orderings and {@code reject}. */
final class Checks {
    /**
     * @param inputs all that the condition depends on
     * @param original the statement that {@code test} replaces, or null if it follows them all
     * @param test given what to do on failure, the statement that tests
     */
    record Check(
            Span span,
            String description,
            Set<Variable> inputs,
            @Nullable Stmt original,
            UnaryOperator<Stmt> test) {}

    private Checks() {}

    static boolean isOrdered(Constraint constraint) {
        return constraint == Constraint.Structure.ORDERED || constraint == Constraint.Structure.POSITIVE_ORDERED;
    }

    static List<Check> of(Density density) {
        List<Stmt> computed = Density.concat(density.transformedData(), density.body());
        List<Check> checks = new ArrayList<>();
        for (Stmt.Declare declaration : Density.concat(
                Density.concat(density.data(), density.parameters()), StanProgram.declarations(computed))) {
            Code code = density.code(declaration.span());
            Expr whole = code.read(declaration.variable());
            Limits limits = Limits.of(declaration);
            Set<Variable> inputs = density.dependencies().of(Density.concat(limits.present(), List.of(whole)));
            List<Expr> sizes = declaration.sized().sizes();
            if (!limits.present().isEmpty()) {
                UnaryOperator<Stmt> test = failure -> code.repeat(
                        sizes,
                        at -> code.when(
                                limits.map(b -> Limits.at(b, at, code)).exclude(code.at(whole, at), code),
                                failure,
                                null));
                checks.add(new Check(code.span(), "the bounds of " + declaration.variable(), inputs, null, test));
            }
            if (isOrdered(declaration.sized().constraint())) {
                UnaryOperator<Stmt> test =
                        failure -> code.repeat(sizes, at -> code.when(outOfOrder(whole, at, code), failure, null));
                checks.add(new Check(code.span(), "the order of " + declaration.variable(), inputs, null, test));
            }
        }
        for (Stmt rejection : Sites.rejections(computed)) {
            Set<Variable> inputs = density.dependencies().ofControl(rejection);
            checks.add(new Check(
                    rejection.span(), "the condition of this reject statement", inputs, rejection, failure -> failure));
        }
        return checks;
    }

    private static Expr outOfOrder(Expr whole, List<Expr> at, Code code) {
        int last = at.size() - 1;
        return code.expression(
                "i > 1 && !(x[i - 1] < x[i])", Map.of("x", code.at(whole, at.subList(0, last)), "i", at.get(last)));
    }
}
