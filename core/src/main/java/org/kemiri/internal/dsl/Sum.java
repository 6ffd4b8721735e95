package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.dist.registry.Families;
import org.kemiri.internal.dsl.SumOrder.Factor;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/**
 * The sum over one discrete unknown, and its posterior given all else. Each element of a factor reads just one element of
 * the unknown. So giving all its elements one value at a time fills a table of log weights, by value and element.
 */
final class Sum {
    /** Up to so many values get code of their own, in which they are constants. */
    private static final int MOST_UNROLLED = 4;

    /** A log density below this would swamp the others that it is added to, so it is counted and not added. */
    private static final double IMPOSSIBLE = -1e8;

    private static final Node NEVER = Node.of(Double.NEGATIVE_INFINITY);

    final Declaration unknown;
    final States states;

    /** Whether it reads no other discrete unknown. */
    final boolean isOutermost;

    private final List<Factor> factors;
    private final List<Dependence> reaches;

    /** The unknown and its elements at an index, which are one number throughout when the table is filled. */
    private final List<Term> aliases = new ArrayList<>();

    private final Lambda logs;

    /** By the number of the factor. */
    private final Map<Integer, Threshold> thresholds = new LinkedHashMap<>();

    /** Null for independent elements, whose prior is a factor. */
    private final @Nullable MarkovPrior chain;

    private final List<Term> inputs = new ArrayList<>();

    Sum(Declaration unknown, States states, List<Factor> taken, boolean isOutermost) {
        this.unknown = unknown;
        this.states = states;
        this.isOutermost = isOutermost;
        factors = taken.stream().filter(factor -> factor.logs() != null).toList();
        reaches = factors.stream()
                .map(factor -> Objects.requireNonNull(factor.reaches().get(unknown)))
                .toList();
        List<Term> terms = factors.stream()
                .map(factor -> Objects.requireNonNull(factor.logs()))
                .toList();
        for (Term term : Term.inOrder(terms)) {
            boolean copies = term.applies("at") || term.applies("real");
            if (term == unknown.term
                    || (copies && aliases.contains(term.inputs().get(0)))) {
                aliases.add(term);
                inputs.addAll(Axis.sizes(term.axes()));
            }
        }
        logs = new Lambda(aliases, axis -> false, terms);
        chain = unknown.isChain() ? new MarkovPrior(unknown, states) : null;
        inputs.addAll(logs.inputs());
        for (int i = 0; i < factors.size(); i++) {
            Threshold threshold = factors.get(i).depth() > 0
                    ? null
                    : Threshold.of(factors.get(i).statements().get(0), unknown.term);
            if (threshold != null) {
                thresholds.put(i, threshold);
                inputs.add(threshold.points());
            }
        }
        inputs.addAll(List.of(states.least(), states.axis().size()));
        inputs.addAll(Axis.sizes(unknown.axes()));
        reaches.forEach(reach -> inputs.addAll(reach.indices()));
        inputs.addAll(chain == null ? List.of() : chain.inputs());
    }

    private Term term(String name, Type type, List<Axis> axes, Function<Emission, Tensor> rule) {
        return Term.reading(name, type, axes, inputs, (builder, in) -> rule.apply(new Emission(builder, in)));
    }

    /** The log of the sum: for each element, or for the whole of a chain. */
    Term total() {
        return term("summed", Type.REAL, chain == null ? unknown.axes() : List.of(), Emission::total);
    }

    /** For each element, the probability of each value. */
    Term probabilities() {
        return term(
                "probabilities",
                Type.REAL,
                SplitDensity.concat(unknown.axes(), List.of(states.axis())),
                Emission::probabilities);
    }

    /**
     * For a draw from the posterior, the number of each element's value, from 1. It must be evaluated just once.
     *
     * @param probabilities the term of that name, which independent elements are drawn from
     */
    Term draw(Term probabilities) {
        MarkovPrior of = chain;
        if (of != null) {
            return term(
                    "draw",
                    Type.INT,
                    unknown.axes(),
                    emission -> emission.pass(of).draw());
        }
        return Term.of(
                "draw",
                Type.INT,
                unknown.axes(),
                List.of(probabilities),
                (builder, in) -> Families.multivariate("categorical").draw(builder, in));
    }

    /** See {@link SumOrder#leftOut}. Null if the observation is no factor of this sum. */
    @Nullable
    Term leftOut(Declaration observed) {
        for (Factor factor : factors) {
            if (factor.depth() == 0 && factor.statements().contains(observed)) {
                List<Axis> events = EventLaw.events(observed);
                return term(
                        "left_out", Type.REAL, events, emission -> emission.leftOut(factors.indexOf(factor), events));
            }
        }
        return null;
    }

    /** One run of a rule. */
    private final class Emission {
        private final Builder builder;
        private final Map<Term, Tensor> in;
        private final Node least;
        private final Node count;

        /** The unknown's sizes. */
        private final List<Node> sizes;

        Emission(Builder builder, Map<Term, Tensor> in) {
            this.builder = builder;
            this.in = in;
            least = states.least().in(in).at(builder);
            count = states.axis().size(builder, in);
            sizes = Axis.sizes(builder, unknown.axes(), in);
        }

        private boolean isUnrolled() {
            return count.isConstant() && count.constant() >= 1 && count.constant() <= MOST_UNROLLED;
        }

        /** Some factors by their numbers, when every element has the value that is number {@code k}. */
        private List<Tensor> factorsAt(Node k, List<Integer> numbers) {
            List<Tensor> values = aliases.stream()
                    .map(alias -> Shapes.filled(
                            Axis.sizes(builder, alias.axes(), in),
                            alias.type() == Type.INT
                                    ? k.plus(least)
                                    : k.plus(least).toReal()))
                    .toList();
            List<Tensor> captured =
                    logs.captures().stream().map(capture -> capture.in(in)).toList();
            return logs.apply(
                    builder,
                    captured,
                    values,
                    numbers.stream().map(logs.results::get).toList());
        }

        private Tensor factorAt(Node k, int number) {
            return factorsAt(k, List.of(number)).get(0);
        }

        /** For each element, the sum of what {@code change} makes of its factors. A loop leaves the thresholds out. */
        private Tensor weights(Node k, UnaryOperator<Node> change) {
            List<Integer> numbers = IntStream.range(0, factors.size())
                    .filter(number -> isUnrolled() || !thresholds.containsKey(number))
                    .boxed()
                    .toList();
            List<Tensor> values = factorsAt(k, numbers);
            Tensor weights = Shapes.filled(sizes, Node.of(0.0));
            for (int i = 0; i < values.size(); i++) {
                Tensor own = values.get(i).map(Type.REAL, change);
                Dependence reach = reaches.get(numbers.get(i));
                List<Axis> axes = logs.results.get(numbers.get(i)).axes();
                if (sizes.isEmpty()) {
                    own = Tensor.scalar(Reductions.sum(builder, own));
                } else if (axes.size() > 1 || !reach.indices().isEmpty()) {
                    own = gathered(own, axes, reach);
                }
                weights = weights.zip(Type.REAL, own, Node::plus);
            }
            return weights;
        }

        private Tensor gathered(Tensor terms, List<Axis> axes, Dependence reach) {
            Tensor sums = Tensor.allocate(builder, "sums", Type.REAL, sizes, 0);
            Tensor.forEachIndex(
                    builder,
                    terms.sizes(),
                    at -> builder.addAt(
                            sums.buffer(builder),
                            reach.from(builder, in, new At<>(axes, at)).get(0),
                            terms.at(builder, at)));
            return sums;
        }

        /** A row for each value. */
        private Tensor rows(List<Node> shape, Function<Node, Tensor> row) {
            Tensor table =
                    Tensor.allocate(builder, "weights", Type.REAL, SplitDensity.concat(List.of(count), shape), 0);
            if (isUnrolled()) {
                List<Tensor> rows = unrolled(row);
                Tensor.forEachIndex(builder, shape, at -> {
                    for (int k = 0; k < rows.size(); k++) {
                        table.slice(0, Node.of(k)).set(builder, at, rows.get(k).at(builder, at));
                    }
                });
            } else {
                logs.prepare(builder, in, List.of());
                builder.loop(count, k -> table.slice(0, k).assign(builder, row.apply(k)));
            }
            return table;
        }

        private List<Tensor> unrolled(Function<Node, Tensor> row) {
            return IntStream.range(0, (int) count.constant())
                    .mapToObj(k -> row.apply(Node.of(k)))
                    .toList();
        }

        private Tensor table(UnaryOperator<Node> change) {
            Tensor table = rows(sizes, k -> weights(k, change));
            if (isUnrolled() || thresholds.isEmpty()) {
                return table;
            }
            for (Map.Entry<Integer, Threshold> threshold : thresholds.entrySet()) {
                Tensor before = factorAt(Node.of(0), threshold.getKey()).map(Type.REAL, change);
                Tensor after = factorAt(count.minus(1), threshold.getKey()).map(Type.REAL, change);
                table = table.zip(
                        Type.REAL, threshold.getValue().totals(builder, in, least, count, before, after), Node::plus);
            }
            return table.copy(builder);
        }

        private Tensor column(Tensor table, List<Node> element) {
            return element.isEmpty() ? table : table.slice(1, element.get(0));
        }

        Tensor total() {
            if (chain != null) {
                return Tensor.scalar(pass(chain).logLikelihood());
            } else if (isUnrolled()) {
                return unrolled(k -> weights(k, log -> log)).stream()
                        .reduce((one, other) -> one.zip(Type.REAL, other, Sum::logSumExp))
                        .orElseThrow();
            }
            Tensor table = table(log -> log);
            return Tensor.of(Type.REAL, sizes, (b, at) -> Reductions.logSumExp(b, column(table, at)));
        }

        Tensor probabilities() {
            if (chain != null) {
                return Shapes.transpose(pass(chain).smoothed());
            }
            Tensor table = table(log -> log);
            Tensor.forEachIndex(
                    builder,
                    sizes,
                    at -> column(table, at).assign(builder, Reductions.softmax(builder, column(table, at))));
            return sizes.isEmpty() ? table : Shapes.transpose(table);
        }

        MarkovPrior.Pass pass(MarkovPrior of) {
            return of.given(builder, in, table(log -> log));
        }

        /**
         * Takes each event's own term out of its element's weights. Weighing draws of the unknown would not do: without
         * the event, it can have values that it now cannot.
         */
        Tensor leftOut(int factor, List<Axis> events) {
            builder.insist(
                    Node.of(isOutermost ? 1 : 0),
                    "cannot score each of {}, since it depends on several discrete unknowns. Score held-out data instead",
                    factors.get(factor).statements().get(0).name);
            UnaryOperator<Node> possible = log -> Node.select(log.lt(IMPOSSIBLE), Node.of(0.0), log);
            Tensor sums = table(possible);
            Tensor vetoes = table(log -> log.lt(IMPOSSIBLE).toReal());
            Tensor rest = chain == null ? sums : sums.zip(Type.REAL, pass(chain).logContext(), Node::plus);
            List<Node> shape = Axis.sizes(builder, events, in);
            Tensor all = rows(shape, k -> factorAt(k, factor));
            return Tensor.of(Type.REAL, shape, (b, at) -> {
                List<Node> element = reaches.get(factor).from(b, in, new At<>(events, at));
                Tensor own = Shapes.vector(count, (same, k) -> all.slice(0, k).at(same, at));
                Tensor without = Shapes.vector(count, (same, k) -> {
                            Node log = own.at(same, k);
                            return Node.select(
                                    column(vetoes, element).at(same, k).gt(log.lt(IMPOSSIBLE)),
                                    NEVER,
                                    column(rest, element).at(same, k).minus(possible.apply(log)));
                        })
                        .copy(b);
                return Reductions.logSumExp(b, without.zip(Type.REAL, own, Node::plus))
                        .minus(Reductions.logSumExp(b, without));
            });
        }
    }

    /** An impossible value is no rare case here, so it must not send the evaluation to slower code. */
    private static Node logSumExp(Node a, Node b) {
        return Node.select(a.max(b).eq(NEVER), NEVER, Node.apply(Basic.LOG_SUM_EXP, a, b));
    }
}
