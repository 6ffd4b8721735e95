package org.kemiri.internal.law;

import java.util.List;
import java.util.function.Consumer;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.solve.Callback;
import org.kemiri.internal.solve.NumericDraw;
import org.kemiri.internal.solve.Quadrature;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Bounds;

/** A {@link Custom} law with its arguments. */
final class CustomMarginal extends Marginal {
    /** How far a density's integral may lie from 1. */
    private static final double SLACK = 1e-6;

    /** A sum over integers that has no end stops at a term that is this much smaller, in logs, than the sum so far. */
    private static final double NEGLIGIBLE = 45;

    private static final int MOST_TERMS = 10_000_000;

    /** Plain draws that are tried for one that lies between two bounds. */
    private static final int TRIES = 20;

    private final Custom law;
    private final List<Operand> operands;
    private final List<Tensor> arguments;
    private final boolean isDiscrete;
    private final Block home;
    private boolean isChecked;

    CustomMarginal(Builder builder, Custom law, List<Operand> operands) {
        super(builder);
        this.law = law;
        home = builder.current();
        this.operands = operands;
        arguments = operands.stream()
                .map(operand -> operand.value().stored(builder))
                .toList();
        isDiscrete = law.type() == Type.INT;
    }

    private Node emit(String formula, Node y) {
        return law.emit(formula, builder, arguments, isDiscrete ? y.toInt() : y.toReal());
    }

    @Override
    public Bounds.Interval support() {
        return new Bounds.Interval(emit("lower", Node.of(0)), emit("upper", Node.of(0)));
    }

    @Override
    public Node admits(Node y) {
        Bounds.Interval support = support();
        return Parts.within(y, support.lower(), support.upper());
    }

    @Override
    public void checkData(Consumer<Operand> origin) {
        if (Operand.areData(operands)) {
            check();
        }
    }

    /** Once, and outside any branch that the caller has opened since, where the checks could not leave a loop. */
    private void check() {
        if (!isChecked) {
            isChecked = builder.within(home, () -> {
                law.requirements()
                        .forEach((text, condition) -> builder.require(
                                condition.emit(builder, arguments, Node.of(0)),
                                "{} requires that {}",
                                law.name(),
                                text));
                return true;
            });
        }
    }

    @Override
    public Node logDensity(Node y) {
        check();
        return Node.select(admits(y).not().rarely(), MINUS_INFINITY, emit("logDensity", y));
    }

    @Override
    Node logMass(Node from, Node to) {
        check();
        if (!law.has("logCdf") && !law.has("logCcdf")) {
            return logMassOfDensity(from, to);
        }
        Node before = isDiscrete ? ceiling(from).minus(1) : from;
        if (to.isConstant(Double.POSITIVE_INFINITY)) {
            return logTail(before, true);
        } else if (from.isConstant(Double.NEGATIVE_INFINITY)) {
            return logTail(to, false);
        }
        Node below = logTail(before, false);
        Node mass = Node.select(
                below.lt(-Math.log(2)),
                Stable.logDiffExp(logTail(to, false), below),
                Stable.logDiffExp(logTail(before, true), logTail(to, true)));
        return Node.select(to.le(before), MINUS_INFINITY, mass);
    }

    /** The log probability above {@code y}, or else of the rest. */
    private Node logTail(Node y, boolean isUpper) {
        Node point = isDiscrete ? y.toReal().floor() : y;
        String formula = isUpper ? "logCcdf" : "logCdf";
        Node inside =
                law.has(formula) ? emit(formula, point) : Stable.log1mExp(emit(isUpper ? "logCdf" : "logCcdf", point));
        Bounds.Interval support = support();
        Node isBelow = isDiscrete ? point.lt(support.lower()) : point.le(support.lower());
        Node all = Node.of(0.0);
        return Node.select(
                isBelow.rarely(),
                isUpper ? all : MINUS_INFINITY,
                Node.select(point.ge(support.upper()).rarely(), isUpper ? MINUS_INFINITY : all, inside));
    }

    /** An audit must judge the density itself, and not tails that may disagree with it. */
    @Override
    public Node mass(Node from, Node to) {
        check();
        return logMassOfDensity(from, to).exp();
    }

    private Node logMassOfDensity(Node from, Node to) {
        Bounds.Interval support = support();
        Node low = from.max(support.lower());
        Node high = to.min(support.upper());
        if (isDiscrete) {
            return logSum(ceiling(low), high.floor(), support.lower());
        }
        return builder.choose(Type.REAL, low.lt(high), () -> logIntegral(low, high, support), () -> MINUS_INFINITY);
    }

    /** The parts outside show whether the quadrature has found all the mass, and the density is normalised. */
    private Node logIntegral(Node low, Node high, Bounds.Interval support) {
        Node mass = integral(low, high, arguments);
        List<Tensor> fixed = arguments.stream()
                .map(argument -> argument.type() == Type.INT ? argument : argument.map(Type.REAL, Node::detached))
                .toList();
        Node total = mass.plus(integral(support.lower().detached(), low.detached(), fixed))
                .plus(integral(high.detached(), support.upper().detached(), fixed));
        builder.check(
                Check.LIMIT,
                total.minus(1).abs().lt(SLACK),
                () -> builder.text(
                        "the density of {} integrates to {}, not 1. Check its constants and its support; if they are right, its"
                                + " mass is too narrow to be found numerically",
                        law.name(),
                        total));
        return mass.log();
    }

    private Node integral(Node low, Node high, List<Tensor> given) {
        var density = new Callback("the density of " + law.name(), given, (inner, values) -> {
            Node y = values.get(0).at(inner);
            Node log = law.emit("logDensity", inner, values.subList(2, values.size()), y);
            // Far out, a formula may take one infinity from another. The total shows whether that lost anything.
            return Tensor.scalar(Node.select(log.gt(-700).and(log.lt(700)), log.exp(), Node.of(0.0)));
        });
        return builder.choose(
                Type.REAL,
                low.lt(high),
                () -> Quadrature.integrate(builder, density, low, high, Quadrature.TOLERANCE),
                () -> Node.of(0.0));
    }

    /** An endless upper tail is what the values below it leave, unless that is too little to keep its digits. */
    private Node logSum(Node first, Node last, Node least) {
        builder.insist(least.isFinite(), "{} needs a least value, or its logCdf or logCcdf", law.name());
        return builder.choose(Type.REAL, last.isFinite(), () -> logSumUpTo(first, last), () -> {
            Node below = builder.place(logSumUpTo(least, first.minus(1)));
            return builder.choose(
                    Type.REAL, below.lt(-1e-4), () -> Stable.log1mExp(below), () -> logSumUpTo(first, last));
        });
    }

    private Node logSumUpTo(Node first, Node last) {
        Variable sum = builder.cell("mass", MINUS_INFINITY);
        Variable next = builder.cell("next", first.toInt());
        Variable goesOn = builder.cell("goesOn", first.le(last));
        builder.whileLoop(goesOn, () -> {
            Node y = builder.get(next);
            builder.require(
                    y.minus(first).lt(MOST_TERMS), "{} has too long a tail to add up: give its logCcdf", law.name());
            Node term = emit("logDensity", y);
            Node total = Stable.logSumExp(builder.get(sum), term);
            builder.set(sum, total);
            builder.set(next, y.plus(1));
            Node mayStop = last.isFinite().not().or(total.gt(-1e-12));
            builder.set(
                    goesOn,
                    y.lt(last).and(mayStop.and(term.le(total.minus(NEGLIGIBLE))).not()));
        });
        return builder.get(sum);
    }

    private static Node ceiling(Node x) {
        return x.toReal().negate().floor().negate();
    }

    @Override
    Node draw() {
        check();
        if (!law.has("draw")) {
            return invert(MINUS_INFINITY, INFINITY);
        }
        Node draw = builder.place(emit("draw", Node.of(0)));
        builder.require(
                admits(draw)
                        .and(isDiscrete ? draw.toInt().eq(draw) : draw.isNaN().not()),
                "the draw of {} gave {}, which is outside its support",
                law.name(),
                draw);
        return isDiscrete ? draw.toInt() : draw;
    }

    @Override
    Node drawBetween(Node from, Node to) {
        Variable draw = builder.cell("draw", Node.of(0).as(law.type()));
        Variable isFound = builder.cell("isFound", Node.of(0));
        builder.loop(
                Node.of(law.has("draw") ? TRIES : 0),
                pass -> builder.ifThen(builder.get(isFound).not(), () -> {
                    Node plain = draw();
                    builder.set(draw, plain);
                    builder.set(isFound, Parts.within(plain, from, to));
                }));
        return builder.choose(law.type(), builder.get(isFound), () -> builder.get(draw), () -> invert(from, to));
    }

    private Node invert(Node from, Node to) {
        check();
        Bounds.Interval support = support();
        Node low = from.max(support.lower());
        Node high = to.min(support.upper());
        var density = new Callback(law.name(), arguments, (inner, values) -> {
            Node y = values.get(0).at(inner);
            return Tensor.scalar(
                    law.emit("logDensity", inner, values.subList(2, values.size()), isDiscrete ? y.toInt() : y));
        });
        Tensor least = Tensor.scalar(isDiscrete ? ceiling(low) : low);
        Node draw = NumericDraw.of(
                        builder, density, least, Tensor.scalar(isDiscrete ? high.floor() : high), isDiscrete, false)
                .at(builder);
        return isDiscrete ? draw.toInt() : draw;
    }
}
