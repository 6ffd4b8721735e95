package org.kemiri.stan.internal.lower;

import java.util.Arrays;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/** A Stan expression together with its meaning, written in plain Java. Every value is an array; a scalar has length 1. */
record Term(String text, Meaning meaning) {
    interface Meaning {
        double[] in(Memory memory);
    }

    /** The variables of one call, and a count of the work done so far by all calls. */
    record Memory(Map<String, double[]> variables, long[] work) {
        static final long WORK_LIMIT = 400_000;

        double[] get(String name) {
            return variables.get(name);
        }
    }

    /** Thrown by a program that would take too long to test. */
    static final class TooMuchWork extends RuntimeException {}

    static Term variable(String name) {
        return new Term(name, memory -> memory.get(name));
    }

    static Term constant(Number value) {
        return scalar("(" + value + ")", memory -> value.doubleValue());
    }

    static Term scalar(String text, ToDoubleFunction<Memory> meaning) {
        return new Term(text, memory -> new double[] {meaning.applyAsDouble(memory)});
    }

    static double[] fill(int length, IntToDoubleFunction element) {
        double[] values = new double[length];
        Arrays.setAll(values, element);
        return values;
    }

    double[] values(Memory memory) {
        double[] values = meaning.in(memory);
        if ((memory.work()[0] += 1 + values.length) > Memory.WORK_LIMIT) {
            throw new TooMuchWork();
        }
        return values;
    }

    double real(Memory memory) {
        return values(memory)[0];
    }

    int integer(Memory memory) {
        return (int) real(memory);
    }

    /** Applies a function to the whole value. The template has {@code %s} for each operand, here and below. */
    Term whole(String template, UnaryOperator<double[]> function) {
        return new Term(template.formatted(text), memory -> function.apply(values(memory)));
    }

    Term map(String template, DoubleUnaryOperator function) {
        return whole(template, x -> fill(x.length, i -> function.applyAsDouble(x[i])));
    }

    Term reduce(String template, ToDoubleFunction<double[]> function) {
        return whole(template, x -> new double[] {function.applyAsDouble(x)});
    }

    /** Combines elements, repeating a scalar. */
    Term zip(String template, Term other, DoubleBinaryOperator function) {
        return new Term(template.formatted(text, other.text), memory -> {
            double[] x = values(memory);
            double[] y = other.values(memory);
            return fill(Math.max(x.length, y.length), i -> function.applyAsDouble(x[i % x.length], y[i % y.length]));
        });
    }

    /** The same, for a function such as a density that sums what it gives. */
    Term zipAndSum(String template, Term other, DoubleBinaryOperator function) {
        return zip(template, other, function).reduce("%s", x -> Arrays.stream(x).sum());
    }

    /** Indexed by an int or by an array of them. */
    Term at(Term positions) {
        return new Term(text + "[" + positions.text + "]", memory -> {
            double[] x = values(memory);
            double[] picks = positions.values(memory);
            return fill(picks.length, i -> x[(int) picks[i] - 1]);
        });
    }

    Term choose(Term ifTrue, Term ifFalse) {
        return new Term(
                "(" + text + " ? " + ifTrue.text + " : " + ifFalse.text + ")",
                memory -> (real(memory) != 0 ? ifTrue : ifFalse).values(memory));
    }
}
