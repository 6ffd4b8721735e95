package org.kemiri.stan.internal.lower;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Random expressions over the variables in scope. Vectors have the size N or K. The data are those two, the matrix X of N
 * rows and K columns, g (N ints up to K) and h (N ints up to N).
 */
final class RandomTerms {
    /** A vector of size N or K is {@code "N"} or {@code "K"}; an int from 1 to that size is {@code "1:N"} or {@code "1:K"}. */
    record Name(String text, String kind, boolean assignable) {}

    /** Makes a call of a user's function. */
    interface Callee {
        Term call(Term real, Term vectorN, Term vectorK);
    }

    static final String REAL = "real";

    /** N rows of K reals. */
    static final String GRID = "grid";

    final List<Name> scope = new ArrayList<>();
    final Map<String, Callee> functions = new HashMap<>();
    private final SplittableRandom random;

    RandomTerms(SplittableRandom random) {
        this.random = random;
    }

    String size() {
        return random.nextBoolean() ? "N" : "K";
    }

    /** Prefers the latest variables, so that values flow from one statement to the next. Null if there is none. */
    Term variable(String kind, boolean assignable) {
        List<Name> names = scope.stream()
                .filter(name -> name.kind().equals(kind) && (name.assignable() || !assignable))
                .toList();
        return names.isEmpty()
                ? null
                : Term.variable(names.get(Math.max(random.nextInt(names.size()), random.nextInt(names.size())))
                        .text());
    }

    Term of(String kind, int depth) {
        if (depth == 0) {
            return kind.equals(REAL) ? leaf() : variable(kind, false);
        }
        int next = random.nextInt(depth);
        return switch (random.nextInt(10)) {
            case 0, 1 -> unary(of(kind, next));
            case 2, 3, 4, 5 -> binary(kind, depth - 1, next);
            case 6 -> random.nextBoolean() ? condition(next).choose(of(kind, next), of(kind, next)) : call(kind, next);
            default -> kind.equals(REAL) ? scalarOfVector(next) : vector(kind, next);
        };
    }

    private Term leaf() {
        String size = size();
        return switch (random.nextInt(8)) {
            case 0 -> Term.constant(random.nextInt(-8, 9) / 4.0);
            case 1 -> grid().at(inGrid(false));
            case 2, 3, 4 -> variable(size, false).at(index(size));
            default -> variable(REAL, false);
        };
    }

    private Term grid() {
        Term local = variable(GRID, true);
        return local == null ? Term.variable("X") : local;
    }

    /** The indices of an element or of a row of a grid, meaning positions in its columns laid end to end. */
    Term inGrid(boolean wholeRow) {
        Term columns = wholeRow ? new Term(":", memory -> Term.fill((int) memory.get("K")[0], i -> i + 1)) : index("K");
        return index("N").zip("%s, %s", columns.zip("%s", Term.variable("N"), (k, n) -> (k - 1) * n), Double::sum);
    }

    private static double x(Term.Memory memory, int row, int column) {
        return memory.get("X")[row + column * (int) memory.get("N")[0]];
    }

    private Term call(String kind, int depth) {
        Callee callee = functions.get(kind);
        return callee == null ? of(kind, depth) : callee.call(of(REAL, depth), of("N", depth), of("K", depth));
    }

    private Term unary(Term x) {
        return switch (random.nextInt(8)) {
            case 0 -> x.map("sin(%s)", Math::sin);
            case 1 -> x.map("exp(-square(%s))", v -> Math.exp(-v * v));
            case 2 -> x.map("inv_logit(%s)", v -> 1 / (1 + Math.exp(-v)));
            case 3 -> x.map("log1p_exp(%s)", RandomTerms::softplus);
            case 4 -> x.map("sqrt(1 + square(%s))", v -> Math.sqrt(1 + v * v));
            case 5 -> x.map("log(2 + square(%s))", v -> Math.log(2 + v * v));
            case 6 -> x.map("fmax(%s, 0.1234)", v -> Math.max(v, 0.1234));
            default -> x.map("(-%s)", v -> -v);
        };
    }

    static double softplus(double x) {
        return Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
    }

    private Term binary(String kind, int leftDepth, int rightDepth) {
        String rightKind = random.nextBoolean() ? kind : REAL;
        Term left = of(kind, leftDepth);
        Term right = of(rightKind, rightDepth);
        String dot = rightKind.equals(REAL) ? "" : ".";
        return switch (random.nextInt(kind.equals(REAL) ? 7 : 6)) {
            case 6 -> left.zip("log_sum_exp(%s, %s)", right, (x, y) -> x + softplus(y - x));
            case 0, 1 -> left.zip("(%s + %s)", right, (x, y) -> x + y);
            case 2 -> right.zip("(%s - %s)", left, (x, y) -> x - y);
            case 3 -> left.zip("(%s " + dot + "/ (1 + square(%s)))", right, (x, y) -> x / (1 + y * y));
            default -> right.zip("(%s " + dot + "* %s)", left, (x, y) -> x * y);
        };
    }

    private Term scalarOfVector(int depth) {
        String size = size();
        Term vector = of(size, depth);
        return switch (random.nextInt(6)) {
            case 0 -> vector.reduce("mean(%s)", x -> Arrays.stream(x).sum() / x.length);
            case 1 -> of("K", depth).zipAndSum("dot_product(%s, %s)", of("K", depth), (x, y) -> x * y);
            case 2 ->
                vector.reduce(
                        "log_sum_exp(%s)",
                        x -> Math.log(Arrays.stream(x).map(Math::exp).sum()));
            default -> vector.at(index(size));
        };
    }

    private Term vector(String size, int depth) {
        boolean isLong = size.equals("N");
        return switch (random.nextInt(7)) {
            case 0 -> of(size, depth).whole("reverse(%s)", x -> Term.fill(x.length, i -> x[x.length - 1 - i]));
            case 1 -> {
                Term value = of(REAL, depth);
                yield new Term("rep_vector(" + value.text() + ", " + size + ")", memory -> {
                    double element = value.real(memory);
                    return Term.fill((int) memory.get(size)[0], i -> element);
                });
            }
            case 2, 3 -> product(isLong, of(isLong ? "K" : "N", depth));
            case 4 -> isLong ? of("N", depth).at(Term.variable("h")) : cumulativeSum(of("K", depth));
            default ->
                isLong
                        ? of("K", depth).at(Term.variable("g"))
                        : grid().at(inGrid(true)).whole("%s'", x -> x);
        };
    }

    private static Term cumulativeSum(Term vector) {
        return vector.whole(
                "cumulative_sum(%s)",
                x -> Term.fill(x.length, i -> Arrays.stream(x, 0, i + 1).sum()));
    }

    private static Term product(boolean isLong, Term vector) {
        return new Term((isLong ? "(X * %s)" : "(X' * %s / N)").formatted(vector.text()), memory -> {
            double[] v = vector.values(memory);
            return Term.fill((int) memory.get(isLong ? "N" : "K")[0], i -> {
                double sum = 0;
                for (int j = 0; j < v.length; j++) {
                    sum += v[j] * (isLong ? x(memory, i, j) : x(memory, j, i) / v.length);
                }
                return sum;
            });
        });
    }

    /** The mean of a regression with group effects, for one row or, given null, for all. */
    Term predictor(Term row) {
        Term groups = row == null ? Term.variable("g") : Term.variable("g").at(row);
        Term slopes = product(true, variable("K", false));
        Term mean = variable(REAL, false).zip("%s + %s", row == null ? slopes : slopes.at(row), Double::sum);
        return random.nextBoolean()
                ? mean
                : mean.zip("%s + %s", variable("K", false).at(groups), Double::sum);
    }

    /** An int from 1 to the size. */
    Term index(String size) {
        Term last = Term.variable(size);
        Term counter = variable("1:" + size, false);
        if (counter == null && size.equals("K") && variable("1:N", false) != null) {
            return Term.variable("g").at(index("N"));
        } else if (counter == null) {
            Term end = random.nextBoolean() ? last : Term.constant(1);
            return size.equals("N") && random.nextBoolean() ? Term.variable("h").at(end) : end;
        }
        return switch (random.nextInt(10)) {
            case 0 -> last.zip("(%s + 1 - %s)", counter, (n, i) -> n + 1 - i);
            case 1 -> counter.map("max(%s - 1, 1)", i -> Math.max(i - 1, 1));
            case 2 -> Term.variable(size.equals("N") ? "h" : "g").at(index("N"));
            default -> counter;
        };
    }

    /** The odd constant keeps reals from being equal, where rounding would choose the branch. */
    Term condition(int depth) {
        return switch (random.nextInt(depth == 0 ? 3 : 5)) {
            case 0 -> index("N").map("(%s %% 2 == 0)", i -> i % 2 == 0 ? 1 : 0);
            case 1 -> Term.variable("g").at(index("N")).map("(%s > 1)", i -> i > 1 ? 1 : 0);
            case 2 -> of(REAL, depth).map("(%s < 0.0371)", x -> x < 0.0371 ? 1 : 0);
            case 3 -> condition(depth - 1).zip("(%s && %s)", condition(depth - 1), Math::min);
            default -> condition(depth - 1).zip("(%s || !%s)", condition(depth - 1), (x, y) -> Math.max(x, 1 - y));
        };
    }
}
