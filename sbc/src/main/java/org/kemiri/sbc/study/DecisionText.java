package org.kemiri.sbc.study;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.sbc.study.Decision.Limit;

/** Reads a claim: comparisons of arithmetic on numbers and on elements named as a summary names them. */
final class DecisionText {
    static final double USUAL = 0.95;

    /** Keeps the depth of nesting within the stack. */
    private static final int LONGEST = 1000;

    private static final Pattern NUMBER = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
    private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\d_.]*(\\[[^]]*])?");
    private static final Pattern COMPARISON = Pattern.compile("[<>]=?|!=");
    private static final Map<String, DoubleUnaryOperator> FUNCTIONS = Map.of(
            "abs", Math::abs,
            "exp", Math::exp,
            "log", Math::log,
            "sqrt", Math::sqrt,
            "inv_logit", x -> 1 / (1 + Math.exp(-x)));

    private interface Term extends Function<Layout, ToDoubleFunction<double[]>> {}

    private record Side(String text, Term term, boolean isConstant) {
        double value() {
            return term.apply(new Layout.Builder().build()).applyAsDouble(new double[0]);
        }
    }

    private final String text;
    private int at;
    private int names;

    DecisionText(String text) {
        this.text = text.strip();
    }

    Decision parse() {
        Study.require(text.length() <= LONGEST, "a decision may have at most " + LONGEST + " characters");
        List<Side> sides = new ArrayList<>(List.of(side()));
        String signs = "";
        List<Boolean> allowsEqual = new ArrayList<>();
        for (String sign; (sign = take(COMPARISON)) != null; sides.add(side())) {
            signs += sign.charAt(0);
            allowsEqual.add(sign.equals("<=") || sign.equals(">="));
        }
        if (at < text.length()) throw error("\"" + text.substring(at) + "\" is not expected");
        if (names == 0) throw error("it names nothing of the model");
        if (signs.startsWith(">")) List.of(sides, allowsEqual).forEach(Collections::reverse);
        Side first = sides.get(0);
        if (signs.equals("<<") || signs.equals(">>")) {
            if (!first.isConstant || !sides.get(2).isConstant) throw error("both limits must be numbers");
            Limit low = new Limit(first.value(), allowsEqual.get(0));
            Limit high = new Limit(sides.get(2).value(), allowsEqual.get(1));
            if (!low.admitsAbove(high.value()) || !high.admitsBelow(low.value()))
                throw error("nothing lies between its limits");
            return claim(sides.get(1), low, high);
        } else if (signs.length() != 1) {
            throw error(signs.isEmpty() ? "it has no <, > or !=" : "it has too many comparisons");
        }
        Side second = sides.get(1);
        boolean differs = signs.equals("!");
        if (second.isConstant) {
            Limit high = new Limit(second.value(), allowsEqual.get(0));
            return claim(first, differs ? high : Limit.LOWEST, high);
        }
        Limit low = new Limit(first.isConstant ? first.value() : 0, allowsEqual.get(0));
        String subtracted = NAME.matcher(first.text).matches() ? first.text : "(" + first.text + ")";
        Side quantity = first.isConstant
                ? second
                : new Side(second.text + " - " + subtracted, join(second.term, first.term, (a, b) -> a - b), false);
        return claim(quantity, low, differs ? low : Limit.HIGHEST);
    }

    private Decision claim(Side quantity, Limit low, Limit high) {
        if (Double.isNaN(low.value()) || Double.isNaN(high.value())) throw error("a limit is not a number");
        return new Decision(text, quantity.text, quantity.term, low, high, USUAL);
    }

    private Side side() {
        int start = at;
        int before = names;
        Term term = sum();
        return new Side(text.substring(start, at).strip(), term, names == before);
    }

    private Term sum() {
        Term sum = product();
        while (true) {
            if (take('+')) sum = join(sum, product(), Double::sum);
            else if (take('-')) sum = join(sum, product(), (a, b) -> a - b);
            else return sum;
        }
    }

    private Term product() {
        Term product = factor();
        while (true) {
            if (take('*')) product = join(product, factor(), (a, b) -> a * b);
            else if (take('/')) product = join(product, factor(), (a, b) -> a / b);
            else return product;
        }
    }

    private Term factor() {
        if (take('-')) return map(factor(), x -> -x);
        if (take('(')) return closed(sum());
        String number = take(NUMBER);
        if (number != null) {
            double value = Double.parseDouble(number);
            return layout -> row -> value;
        }
        String name = take(NAME);
        if (name == null) throw error("a number or a name should follow \"" + text.substring(0, at) + "\"");
        if (take('(')) {
            DoubleUnaryOperator function = FUNCTIONS.get(name);
            if (function == null)
                throw error(name + " is none of "
                        + FUNCTIONS.keySet().stream().sorted().toList());
            return map(closed(sum()), function);
        }
        names++;
        return layout -> {
            int column = NamedElements.column("the decision \"" + text + "\"", name, layout);
            return row -> row[column];
        };
    }

    private Term closed(Term inner) {
        if (!take(')')) throw error("a bracket is not closed");
        return inner;
    }

    private static Term map(Term term, DoubleUnaryOperator function) {
        return join(term, layout -> row -> 0, (x, unused) -> function.applyAsDouble(x));
    }

    private static Term join(Term left, Term right, DoubleBinaryOperator operator) {
        return layout -> {
            ToDoubleFunction<double[]> a = left.apply(layout);
            ToDoubleFunction<double[]> b = right.apply(layout);
            return row -> operator.applyAsDouble(a.applyAsDouble(row), b.applyAsDouble(row));
        };
    }

    private boolean take(char symbol) {
        return take(Pattern.compile(Pattern.quote(String.valueOf(symbol)))) != null;
    }

    private @Nullable String take(Pattern token) {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) at++;
        Matcher matcher = token.matcher(text).region(at, text.length());
        if (!matcher.lookingAt()) return null;
        at = matcher.end();
        return matcher.group();
    }

    private KemiriException error(String reason) {
        return new KemiriException("cannot read the decision \"" + text + "\": " + reason
                + ". Write it as in mu > 0, b[2] - b[1] < 0.5, -0.1 < mu < 0.1 or mu != 0");
    }
}
