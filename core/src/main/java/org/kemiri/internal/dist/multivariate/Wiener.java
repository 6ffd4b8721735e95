package org.kemiri.internal.dist.multivariate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.kemiri.internal.dist.FirstPassage;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Function;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.solve.LogIntegral;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;

/**
 * Stan's Wiener functions, whose total is the probability of the upper boundary. The arguments are the separation, the
 * non-decision time, the bias and the drift; then perhaps the sd of the drift; then perhaps the ranges of the bias and of the
 * non-decision time; and last perhaps a precision, which is not needed. No univariate family has such a choice of arguments.
 */
public enum Wiener implements MultivariateFamily {
    DENSITY,
    LOWER_TAIL,
    UPPER_TAIL;

    /** In squared separations, the time over which what is left of the mass falls by e^-49 or more. */
    private static final double HORIZON = 10;

    /** Below this bias a draw would take over a million tries. */
    private static final double LEAST_BIAS_TO_DRAW = 1e-6;

    /** Its arguments are shares of the ranges of the bias and of the time, and then those that {@link Trial#logMean} gives. */
    private static final Function INTEGRAND = new Function("wiener", builder -> {
        Node[] x = new Node[11];
        Arrays.setAll(x, i -> builder.load(Function.ARGUMENTS, Node.of(i)));
        Node shift = x[0].minus(0.5).times(x[6]);
        Node logDensity = new FirstPassage(x[2], x[3].oneMinus().minus(shift), x[3].plus(shift), x[4])
                .logDensity(x[7].plus(x[1].times(x[8])), x[5]);
        builder.allocate(Function.RESULTS, Node.of(1), 0);
        builder.store(
                Function.RESULTS,
                Node.of(0),
                logDensity.plus(x[9].plus(x[1].times(x[10])).log()));
    });

    @Override
    public Types types() {
        String four = "reals, reals, reals, reals, reals";
        String five = four + ", reals";
        String seven = five + ", reals, reals";
        return new Types(String.join("; ", seven + ", data real", seven, five + ", data real", five, four), "");
    }

    @Override
    public void logDensity(Density density, Tensor y, List<Tensor> arguments) {
        Arguments call = density.call();
        boolean hasPrecision = arguments.size() == 8 || arguments.size() == (this == DENSITY ? 6 : 5);
        List<Tensor> operands = checked(call, arguments.subList(0, arguments.size() - (hasPrecision ? 1 : 0)));
        operands.add(this == DENSITY ? call.finite("variate", y) : call.notNaN("variate", y));
        Builder builder = call.builder();
        Tensor.forEachIndex(builder, Sizes.common(builder, call.name(), operands), at -> {
            Trial trial = Trial.of(call, operands, at);
            Node response = operands.get(7).at(builder, at);
            Node time = response.minus(trial.delay);
            if (this == DENSITY) {
                builder.require(
                        time.gt(0),
                        "{}: the response time must be above the non-decision time {}, but is {}",
                        call.name(),
                        trial.delay,
                        response);
            }
            if (density.keepsAny()) {
                density.add(this == DENSITY ? trial.logDensity(time) : trial.logTail(this == LOWER_TAIL, time));
            }
        });
    }

    /** A response time, given that it is at the upper boundary. It takes the first four arguments. */
    @Override
    public Tensor draw(Arguments call, List<Tensor> arguments) {
        List<Tensor> operands = checked(call, arguments);
        return Tensor.of(Type.REAL, Sizes.common(call.builder(), call.name(), operands), (builder, at) -> {
            Trial trial = Trial.of(call, operands, at);
            builder.require(
                    trial.bias.gt(LEAST_BIAS_TO_DRAW).and(trial.bias.lt(1)),
                    "{}: the bias must be above {} and below 1, but is {}",
                    call.name(),
                    LEAST_BIAS_TO_DRAW,
                    trial.bias);
            return trial.passage().draw(builder).plus(trial.delay);
        });
    }

    /** All seven, with 0 for those that are absent. */
    private static List<Tensor> checked(Arguments call, List<Tensor> given) {
        List<Tensor> all = new ArrayList<>(given);
        all.addAll(Collections.nCopies(7 - given.size(), Tensor.scalar(Node.of(0.0))));
        return new ArrayList<>(List.of(
                call.positive("boundary separation", all.get(0)),
                call.notNegative("non-decision time", all.get(1)),
                call.probability("bias", all.get(2)),
                call.finite("drift", all.get(3)),
                call.notNegative("sd of the drift", all.get(4)),
                call.notNegative("range of the bias", all.get(5)),
                call.notNegative("range of the non-decision time", all.get(6))));
    }

    /** The bias is uniform about its value, and the delay from its value on. Times are counted from the least delay. */
    private record Trial(
            Builder builder,
            Node separation,
            Node delay,
            Node bias,
            Node drift,
            Node driftSd,
            Node biasRange,
            Node delayRange) {
        private static final Node ZERO = Node.of(0.0);
        private static final Node ONE = Node.of(1.0);
        private static final Node NEVER = Node.of(Double.NEGATIVE_INFINITY);

        static Trial of(Arguments call, List<Tensor> operands, List<Node> at) {
            Node[] p = new Node[7];
            Arrays.setAll(p, i -> operands.get(i).at(call.builder(), at));
            if (!p[5].isConstant(0)) {
                call.builder()
                        .require(
                                p[5].times(0.5).le(p[2].min(p[2].oneMinus())),
                                "{}: a bias of {} with a range of {} passes a boundary",
                                call.name(),
                                p[2],
                                p[5]);
            }
            return new Trial(call.builder(), p[0], p[1], p[2], p[3], p[4], p[5], p[6]);
        }

        FirstPassage passage() {
            return FirstPassage.of(separation, bias, drift);
        }

        Node logDensity(Node time) {
            return choose(
                    biasRange.eq(0).and(delayRange.eq(0)),
                    () -> passage().logDensity(time, driftSd),
                    () -> logDelayed(time, ONE, ZERO).plus(share(time).log()));
        }

        Node logTail(boolean lower, Node given) {
            Node time = given.max(0).min(1e150);
            Node isPlain = driftSd.eq(0).and(biasRange.eq(0)).and(delayRange.eq(0));
            Node series = choose(
                    isPlain.and(time.gt(0)), () -> passage().logTail(builder, lower, time), () -> Node.of(Double.NaN));
            Node isEmpty = lower ? time.eq(0) : given.eq(Double.POSITIVE_INFINITY);
            return choose(
                    isEmpty, () -> NEVER, () -> choose(series.isNaN(), () -> integrateTail(lower, time), () -> series));
        }

        /** The decisions that are surely in the tail, and those that are in it after some delays. */
        private Node integrateTail(boolean lower, Node time) {
            Node horizon = separation.square().times(HORIZON).detached();
            Node length = lower ? time.minus(delayRange).min(horizon) : horizon;
            Node sure = choose(
                    length.gt(0),
                    () -> logMean(lower ? ZERO : time, length, ONE, ZERO).plus(length.log()),
                    () -> NEVER);
            Node window = time.min(delayRange);
            Node share = share(time);
            Node partly = choose(
                    window.gt(0),
                    () -> logDelayed(time, lower ? share : share.oneMinus(), lower ? share.negate() : share)
                            .plus(window.log()),
                    () -> NEVER);
            return Stable.logSumExp(sure, partly);
        }

        /** The share of the delays that end before a time. */
        private Node share(Node time) {
            return Node.select(time.lt(delayRange), time.div(delayRange), ONE);
        }

        /** Over the decision times that some delay brings to this time. */
        private Node logDelayed(Node time, Node weight, Node rise) {
            Node window = time.min(delayRange);
            return logMean(time.minus(window), window, weight, rise);
        }

        /** The log of the mean density over the biases and over a stretch of time, along which a weight rises evenly. */
        private Node logMean(Node start, Node length, Node weight, Node rise) {
            List<Node> arguments = List.of(separation, bias, drift, driftSd, biasRange, start, length, weight, rise);
            return LogIntegral.overUnitSquare(builder, INTEGRAND, biasRange.gt(0), length.gt(0), arguments);
        }

        private Node choose(Node condition, Supplier<Node> ifTrue, Supplier<Node> ifFalse) {
            return condition.isConstant()
                    ? (condition.isConstant(0) ? ifFalse : ifTrue).get()
                    : builder.choose(Type.REAL, condition, ifTrue, ifFalse);
        }
    }
}
