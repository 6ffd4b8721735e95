package org.kemiri.stan.internal.lower;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.kemiri.NdArray;
import org.kemiri.Values;

/** A random Stan program, with its data and a log density written in plain Java that shares no code with Kemiri. */
final class RandomProgram {
    private enum Flow {
        NEXT,
        BREAK,
        CONTINUE,
        RETURN
    }

    private interface Action {
        Flow run(Term.Memory memory);
    }

    private record Step(String text, Action action) {}

    private static final String REAL = RandomTerms.REAL;
    private static final int[] LONG_SIZES = {1, 2, 5, 8, 9, 17, 33, 70, 130, 513, 1100};

    private final SplittableRandom random;
    private final RandomTerms terms;
    private final Map<String, double[]> data = new HashMap<>();
    private int longSize;
    private final int shortSize;
    private final StringBuilder functions = new StringBuilder();
    private final Term early;
    private final Step model;
    private final String text;
    private int names;
    private int loops;

    /** The kind that the function being written returns, or null in the model block. */
    private String returns;

    RandomProgram(long seed) {
        random = new SplittableRandom(seed);
        terms = new RandomTerms(random);
        shortSize = random.nextInt(1, 6);
        drawData();
        for (int count = random.nextInt(3); count > 0; count--) {
            function();
        }
        returns = null;
        terms.scope.clear();
        terms.scope.add(new RandomTerms.Name("y", "N", false));
        terms.scope.add(new RandomTerms.Name("y[1]", REAL, false));
        terms.scope.add(new RandomTerms.Name("(X[1]')", "K", false));
        early = term("N");
        startScope();
        terms.scope.add(new RandomTerms.Name("z", "N", false));
        terms.scope.add(new RandomTerms.Name("s", REAL, false));
        model = sequence(random.nextInt(2, 8), 3, () -> List.of(density()));
        // Loops of a known, small length take other paths through the compiler.
        String shortText = random.nextBoolean() ? "K" : Integer.toString(shortSize);
        text = """
                functions {
                %s}
                data { int N, K; matrix[N, %2$s] X; vector[N] y; array[N] int c, g, h; }
                transformed data { vector[N] z = %4$s; }
                parameters { real a; real<lower=0> s; vector[%2$s] w; vector[N] u; }
                model %3$s
                """.formatted(functions, shortText, model.text().replace("K", shortText), early.text());
    }

    /** Replaces the data, and the size N. Half of the designs have many equal rows, which the compiler may merge. */
    void drawData() {
        longSize = LONG_SIZES[random.nextInt(LONG_SIZES.length)];
        boolean coarse = random.nextBoolean();
        data.put("N", new double[] {longSize});
        data.put("K", new double[] {shortSize});
        data.put("X", Term.fill(longSize * shortSize, i -> coarse ? random.nextInt(2) : random.nextDouble(-1, 1)));
        data.put("y", Term.fill(longSize, i -> random.nextDouble(-2, 2)));
        data.put("c", Term.fill(longSize, i -> random.nextInt(2)));
        data.put("g", Term.fill(longSize, i -> 1 + random.nextInt(shortSize)));
        data.put("h", Term.fill(longSize, i -> 1 + random.nextInt(longSize)));
    }

    String text() {
        return text;
    }

    int dimension() {
        return 2 + shortSize + longSize;
    }

    Values data() {
        Map<String, NdArray> arrays = new HashMap<>();
        data.forEach((name, values) -> {
            List<Integer> sizes = switch (name) {
                case "N", "K" -> List.of();
                case "X" -> List.of(longSize, shortSize);
                default -> List.of(longSize);
            };
            arrays.put(name, NdArray.of(sizes, values, !name.equals("X") && !name.equals("y")));
        });
        return Values.of(arrays);
    }

    double logDensity(double[] position) {
        Map<String, double[]> variables = new HashMap<>(data);
        variables.put("a", new double[] {position[0]});
        variables.put("s", new double[] {Math.exp(position[1])});
        variables.put("w", Arrays.copyOfRange(position, 2, 2 + shortSize));
        variables.put("u", Arrays.copyOfRange(position, 2 + shortSize, position.length));
        variables.put("target", new double[] {position[1]});
        variables.put("y[1]", new double[] {data.get("y")[0]});
        variables.put("(X[1]')", Term.fill(shortSize, k -> data.get("X")[k * longSize]));
        Term.Memory memory = new Term.Memory(variables, new long[1]);
        variables.put("z", early.values(memory));
        return model.action().run(memory) == Flow.RETURN
                ? Double.NEGATIVE_INFINITY
                : variables.get("target")[0];
    }

    private void startScope() {
        terms.scope.clear();
        terms.scope.add(new RandomTerms.Name("a", REAL, false));
        terms.scope.add(new RandomTerms.Name("u", "N", false));
        terms.scope.add(new RandomTerms.Name("w", "K", false));
    }

    /** Half of the functions start by calling themselves, which keeps them from being inlined. */
    private void function() {
        String name = "f" + names++;
        returns = kind();
        startScope();
        Step body = sequence(random.nextInt(3), 2, this::exit);
        String given = "N, K, X, g, h";
        String recursion = random.nextBoolean() ? "" : "if (d > 0) return " + name + "(d - 1, " + given + ", a, u, w);";
        functions.append(
                "%s %s(int d, int N, int K, matrix X, array[] int g, array[] int h, real a, vector u, vector w) {%n%s%s}%n"
                        .formatted(returns.equals(REAL) ? REAL : "vector", name, recursion, body.text()));
        terms.functions.put(
                returns,
                (a, u, w) -> new Term(
                        "%s(1, %s, %s, %s, %s)".formatted(name, given, a.text(), u.text(), w.text()), memory -> {
                            Map<String, double[]> variables = new HashMap<>(data);
                            variables.putAll(
                                    Map.of("a", a.values(memory), "u", u.values(memory), "w", w.values(memory)));
                            body.action().run(new Term.Memory(variables, memory.work()));
                            return variables.get("result");
                        }));
    }

    private String kind() {
        return random.nextInt(3) == 0 ? REAL : terms.size();
    }

    private Term term(String kind) {
        return terms.of(kind, random.nextInt(4));
    }

    /** A block that ends with the steps that {@code ending} makes, while its variables are still in scope. */
    private Step sequence(int count, int depth, Supplier<List<Step>> ending) {
        int outer = terms.scope.size();
        List<Step> steps = new ArrayList<>();
        for (int i = depth == 3 ? -2 : 0; i < count; i++) {
            steps.add(i < 0 || random.nextInt(4) == 0 ? declaration() : statement(depth));
        }
        for (RandomTerms.Name name : List.copyOf(terms.scope.subList(outer, terms.scope.size()))) {
            if (returns == null && random.nextInt(5) > 0) {
                steps.add(increment("target += %s;", Term.variable(name.text()).map("sin(%s)", Math::sin)));
            }
        }
        steps.addAll(ending.get());
        terms.scope.subList(outer, terms.scope.size()).clear();
        return new Step("{\n" + String.join("\n", steps.stream().map(Step::text).toList()) + "\n}", memory -> {
            Flow flow = Flow.NEXT;
            for (int i = 0; i < steps.size() && flow == Flow.NEXT; i++) {
                flow = steps.get(i).action().run(memory);
            }
            return flow;
        });
    }

    private Step block(int depth) {
        return sequence(random.nextInt(1, 4), depth, List::of);
    }

    private List<Step> exit() {
        Term result = term(returns);
        return List.of(new Step("return " + result.text() + ";", memory -> {
            memory.variables().put("result", result.values(memory));
            return Flow.RETURN;
        }));
    }

    private Step statement(int depth) {
        return switch (random.nextInt(depth == 0 ? 6 : depth == 3 ? 11 : 8)) {
            case 0, 1, 2 -> assignment();
            case 3 -> gridAssignment();
            case 4, 5 -> returns == null ? density() : assignment();
            case 6 -> branch(depth - 1);
            default -> loop(depth - 1);
        };
    }

    private Step declaration() {
        String kind = kind();
        String name = "v" + names++;
        Term value = term(kind);
        terms.scope.add(new RandomTerms.Name(name, kind, true));
        String type = kind.equals(REAL) ? REAL : "vector[" + kind + "]";
        return simple(type + " " + name + " = " + value.text() + ";", memory -> {
            memory.variables().put(name, value.values(memory));
        });
    }

    /** A grid starts as a multiple of X. It is a matrix, or an array of rows, which lies in the other order. */
    private Step gridAssignment() {
        Term grid = terms.variable(RandomTerms.GRID, true);
        if (grid == null) {
            String name = "m" + names++;
            Term start = term(REAL).zip("%s * %s", Term.variable("X"), (factor, x) -> factor * x);
            terms.scope.add(new RandomTerms.Name(name, RandomTerms.GRID, true));
            String text = random.nextBoolean()
                    ? "matrix[N, K] %s = %s;"
                    : "array[N] row_vector[K] %s; for (%1$sn in 1:N) %1$s[%1$sn] = (%s)[%1$sn];";
            return simple(
                    text.formatted(name, start.text()),
                    memory -> memory.variables().put(name, start.values(memory)));
        }
        boolean wholeRow = random.nextBoolean();
        Term positions = terms.inGrid(wholeRow);
        Term value = wholeRow ? term("K").whole("%s'", x -> x) : term(REAL);
        return write(grid.at(positions).text(), grid, positions, value);
    }

    private Step assignment() {
        String kind = kind();
        Term variable = terms.variable(kind, true);
        if (variable == null) {
            return declaration();
        }
        Term all = new Term(":", memory -> Term.fill(variable.values(memory).length, i -> i + 1));
        return switch (kind.equals(REAL) ? 0 : random.nextInt(7)) {
            case 0, 1 -> write(variable.text(), variable, all, term(kind));
            case 2 -> {
                Term positions = Term.variable(kind.equals("N") ? "h" : "g");
                yield write(variable.at(positions).text(), variable, positions, term("N"));
            }
            case 3 -> {
                Term later = all.whole("2:", x -> Arrays.copyOfRange(x, 1, x.length));
                Term earlier = term(kind).whole("%s[:" + kind + " - 1]", x -> Arrays.copyOf(x, x.length - 1));
                yield write(variable.at(later).text(), variable, later, earlier);
            }
            default -> {
                Term position = terms.index(kind);
                yield write(variable.at(position).text(), variable, position, term(REAL));
            }
        };
    }

    /** Arrays are never changed in place here, which is Stan's rule that the right side is complete first. */
    private Step write(String place, Term variable, Term positions, Term exact) {
        // Left to grow in a loop, values would overflow.
        Term value = loops > 0 && random.nextInt(4) > 0 ? exact.map("(0.5 * sin(%s))", x -> 0.5 * Math.sin(x)) : exact;
        boolean adds = random.nextInt(3) == 0;
        return simple(place + (adds ? " += " : " = ") + value.text() + ";", memory -> {
            double[] before = variable.values(memory);
            double[] after = before.clone();
            double[] picks = positions.values(memory);
            double[] values = value.values(memory);
            for (int i = 0; i < picks.length; i++) {
                after[(int) picks[i] - 1] = values[i] + (adds ? before[(int) picks[i] - 1] : 0);
            }
            memory.variables().put(variable.text(), after);
        });
    }

    private Step density() {
        Term row = terms.variable("1:N", false);
        Term mean = random.nextInt(3) == 0 ? terms.predictor(row) : term(row == null ? "N" : REAL);
        Term y = row == null ? Term.variable("y") : Term.variable("y").at(row);
        Term c = row == null ? Term.variable("c") : Term.variable("c").at(row);
        return switch (random.nextInt(5)) {
            case 0, 1 ->
                increment(
                        "%s s);",
                        y.zip("%s ~ normal(%s,", mean, (x, m) -> x - m)
                                .zip("%s", Term.variable("s"), (gap, s) -> -0.5 * gap * gap / (s * s) - Math.log(s)));
            case 2 ->
                increment(
                        "target += %s;",
                        c.zip("bernoulli_logit_lpmf(%s | %s)", mean, (k, x) -> k * x - RandomTerms.softplus(x)));
            case 3 ->
                increment(
                        "target += %s;",
                        c.zip(
                                "poisson_log_lpmf(%s | sin(%s))",
                                mean, (k, x) -> k * Math.sin(x) - Math.exp(Math.sin(x))));
            default -> increment("target += %s;", term(kind()));
        };
    }

    private static Step increment(String template, Term terms) {
        return simple(template.formatted(terms.text()), memory -> {
            memory.get("target")[0] += Arrays.stream(terms.values(memory)).sum();
        });
    }

    private static Step simple(String text, Consumer<Term.Memory> effect) {
        return new Step(text, memory -> {
            effect.accept(memory);
            return Flow.NEXT;
        });
    }

    private Step branch(int depth) {
        Term condition = terms.condition(random.nextInt(2));
        Step ifTrue = sequence(random.nextInt(3), depth, this::perhapsJump);
        Step ifFalse = random.nextBoolean() ? simple(";", memory -> {}) : sequence(1, depth, this::perhapsJump);
        return new Step(
                "if (" + condition.text() + ") " + ifTrue.text() + " else " + ifFalse.text(),
                memory -> (condition.real(memory) != 0 ? ifTrue : ifFalse)
                        .action()
                        .run(memory));
    }

    private List<Step> perhapsJump() {
        if (loops > 0 && random.nextInt(3) == 0) {
            Flow flow = random.nextBoolean() ? Flow.BREAK : Flow.CONTINUE;
            return List.of(new Step(flow.name().toLowerCase(Locale.ROOT) + ";", memory -> flow));
        }
        if (returns == null && random.nextInt(12) == 0) {
            return List.of(new Step("reject(a);", memory -> Flow.RETURN));
        }
        return returns != null && random.nextBoolean() ? exit() : List.of();
    }

    private Step loop(int depth) {
        String size = terms.variable("1:N", false) == null && random.nextInt(3) > 0 ? "N" : "K";
        String counter = "i" + names++;
        int first = random.nextInt(4) == 0 ? 2 : 1;
        terms.scope.add(new RandomTerms.Name(counter, "1:" + size, false));
        loops++;
        Step body = block(depth);
        loops--;
        terms.scope.remove(terms.scope.size() - 1);
        String text = random.nextInt(6) > 0
                ? "for (%s in %d:%s) %s".formatted(counter, first, size, body.text())
                : "{ int %s = %d; while (%1$s < %s) { %1$s += 1; %s } }"
                        .formatted(counter, first - 1, size, body.text());
        return new Step(text, memory -> {
            Flow flow = Flow.NEXT;
            for (int i = first; i <= memory.get(size)[0] && flow != Flow.BREAK && flow != Flow.RETURN; i++) {
                memory.variables().put(counter, new double[] {i});
                flow = body.action().run(memory);
            }
            return flow == Flow.RETURN ? flow : Flow.NEXT;
        });
    }
}
