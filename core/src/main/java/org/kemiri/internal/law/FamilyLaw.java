package org.kemiri.internal.law;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.kemiri.internal.dist.Family;
import org.kemiri.internal.dist.Parameter;
import org.kemiri.internal.dist.Univariate;
import org.kemiri.internal.dist.Vectorised;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Bounds;

/** One of the univariate families. */
public record FamilyLaw(Family family) implements ScalarLaw {
    @Override
    public Type type() {
        return family.isDiscrete() ? Type.INT : Type.REAL;
    }

    @Override
    public List<Integer> ranks() {
        return Collections.nCopies(family.parameters().size(), 0);
    }

    @Override
    public boolean hasCdf() {
        return family.hasCdf();
    }

    @Override
    public boolean canBeNonCentred() {
        return family.location() >= 0;
    }

    @Override
    public boolean isUnbounded() {
        return startsAt(Double.NEGATIVE_INFINITY);
    }

    @Override
    public boolean isPositive() {
        return startsAt(0);
    }

    private boolean startsAt(double lower) {
        Univariate any = Univariate.unchecked(family, Collections.nCopies(ranks().size(), Node.of(Double.NaN)));
        return any.lower().isConstant(lower) && any.upper().isConstant(Double.POSITIVE_INFINITY);
    }

    @Override
    public Marginal at(Builder builder, List<Operand> arguments) {
        return new Member(builder, family, arguments);
    }

    private static final class Member extends Marginal {
        private final Family family;
        private final List<Operand> operands;
        private final List<Node> arguments = new ArrayList<>();

        Member(Builder builder, Family family, List<Operand> operands) {
            super(builder);
            this.family = family;
            this.operands = operands;
            for (Operand operand : operands) {
                arguments.add(operand.number(builder));
            }
        }

        @Override
        public Node admits(Node y) {
            Bounds.Interval support = support();
            Node outside = family.isOpen()
                    ? y.le(support.lower()).or(y.ge(support.upper()))
                    : y.lt(support.lower()).or(y.gt(support.upper()));
            return family.variate().admits(y).and(outside.not());
        }

        @Override
        public void checkData(Consumer<Operand> origin) {
            for (int i = 0; i < operands.size(); i++) {
                Operand operand = operands.get(i);
                Parameter parameter = family.parameters().get(i);
                Node value = arguments.get(i);
                if (operand.isData()) {
                    builder.check(Check.REJECT, parameter.admits(value), () -> {
                        builder.text(
                                "the {} of {} must be {}, but is {}",
                                parameter.name(),
                                family,
                                parameter.requirement(),
                                value);
                        origin.accept(operand);
                    });
                }
            }
        }

        @Override
        public Node logDensity(Node y) {
            return checked().logDensityAnywhere(y);
        }

        @Override
        void addToTarget(Node y, boolean isData) {
            List<Tensor> scalars = new ArrayList<>();
            List<Boolean> areData = new ArrayList<>(List.of(isData));
            for (int i = 0; i < arguments.size(); i++) {
                scalars.add(Tensor.scalar(arguments.get(i)));
                areData.add(operands.get(i).isData());
            }
            Vectorised.addLogDensity(builder, Variable.TARGET, family, Tensor.scalar(y), scalars, areData);
        }

        @Override
        Node draw() {
            return checked().draw(builder);
        }

        @Override
        public Bounds.Interval support() {
            Univariate distribution = Univariate.unchecked(family, arguments);
            return new Bounds.Interval(distribution.lower(), distribution.upper());
        }

        @Override
        Node logMass(Node lower, Node upper) {
            return checked().logMass(lower, upper);
        }

        @Override
        Node drawBetween(Node lower, Node upper) {
            return checked().drawBetween(builder, lower, upper);
        }

        @Override
        Node fromStandard(Node z, Adds adds) {
            Node linear = location().plus(scale().times(z));
            if (adds != Adds.NOTHING) {
                checked();
                standard().addToTarget(z, false);
            }
            if (adds == Adds.PRIOR) {
                // The density of z already includes the Jacobian, so the mode of the value itself must take it out.
                builder.add(Variable.TARGET, (isLogged() ? scale().log().plus(linear) : scale().log()).negate());
            }
            return isLogged() ? linear.exp() : linear;
        }

        @Override
        Node toStandard(Node y) {
            return (isLogged() ? y.log() : y).minus(location()).div(scale());
        }

        private Marginal standard() {
            List<Operand> values = new ArrayList<>(operands);
            values.set(family.location(), new Operand(Tensor.scalar(Node.of(0.0)), true));
            values.set(family.location() + 1, new Operand(Tensor.scalar(Node.of(1.0)), true));
            return new Member(builder, Objects.requireNonNullElse(family.ofLogarithm(), family), values);
        }

        private boolean isLogged() {
            return family.ofLogarithm() != null;
        }

        private Node location() {
            return arguments.get(family.location()).toReal();
        }

        private Node scale() {
            return arguments.get(family.location() + 1).toReal();
        }

        private Univariate checked() {
            return Univariate.checked(builder, family, arguments);
        }
    }
}
