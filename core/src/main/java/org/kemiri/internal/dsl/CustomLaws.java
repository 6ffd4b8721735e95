package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.kemiri.internal.dsl.LawTerm.Argument;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.law.Custom;
import org.kemiri.internal.law.Operand;
import org.kemiri.internal.spi.Language.OwnLaw;
import org.kemiri.internal.spi.Language.Quantity;
import org.kemiri.internal.tensor.Tensor;

/** Makes a law of the formulas of a user's distribution. What they capture becomes its arguments. */
final class CustomLaws {
    private CustomLaws() {}

    static LawTerm of(OwnLaw own) {
        Term variate = (Term) own.variate();
        List<Term> symbols = List.of(variate, (Term) own.chance());
        List<Term> results = new ArrayList<>();
        own.formulas().values().forEach(formula -> results.add((Term) formula));
        own.requirements().values().forEach(condition -> results.add((Term) condition));
        own.formulas().forEach((method, formula) -> {
            if (!method.equals("draw") && Term.leaves(List.of((Term) formula)).contains(symbols.get(1))) {
                throw Mistake.of(
                        "the " + method + " of " + own.name() + " calls random(...), which only draw() may do");
            }
        });
        var lambda = new Lambda(symbols, axis -> true, results);
        Function<Quantity, Custom.Formula> emitter = result -> (builder, arguments, y) -> lambda.apply(
                        builder, arguments, List.of(Tensor.scalar(y), Tensor.scalar(Node.of(0))), List.of((Term)
                                result))
                .get(0)
                .at(builder);
        Map<String, Custom.Formula> formulas = new HashMap<>();
        own.formulas().forEach((method, formula) -> formulas.put(method, emitter.apply(formula)));
        Map<String, Custom.Formula> requirements = new LinkedHashMap<>();
        own.requirements().forEach((text, condition) -> requirements.put(text, emitter.apply(condition)));

        List<Argument> operands = new ArrayList<>();
        for (Term capture : lambda.captures()) {
            var role = capture.isCurrent() || capture.rank() == 0 ? Argument.Role.ELEMENTS : Argument.Role.WHOLE;
            operands.add(new Argument(lambda.source(capture), role, capture.axes(), own.name()));
        }
        var law = new Custom(
                own.name(),
                variate.type(),
                operands.stream().map(operand -> operand.own().size()).toList(),
                end(own, "lower"),
                end(own, "upper"),
                formulas,
                requirements);
        return new LawTerm(own.name() + "#" + lambda.digest(), lambda.inputs(), List.of(), law, operands, List.of());
    }

    /** NaN unless it is a constant. */
    private static double end(OwnLaw own, String method) {
        Term end = (Term) Objects.requireNonNull(own.formulas().get(method));
        return end.isConstant() ? Double.parseDouble(end.toString()) : Double.NaN;
    }

    /** A draw from another distribution, within a user's own. It reads {@code chance}, so that it is made each time. */
    static Term draw(LawTerm from, Term chance) {
        List<Term> inputs = new ArrayList<>();
        for (Argument operand : from.operands) {
            if (operand.term().rank() < operand.own().size()) {
                throw Mistake.of("random(...) cannot draw from " + from);
            }
            inputs.add(operand.term().current(operand.own().size()));
        }
        inputs.add(chance);
        return Term.of("random_" + from + from.digests(), from.type(), List.of(), inputs, (builder, in) -> {
            List<Operand> operands = in.subList(0, in.size() - 1).stream()
                    .map(value -> new Operand(value, false))
                    .toList();
            return from.scalar().draw(builder, List.of(), operands);
        });
    }
}
