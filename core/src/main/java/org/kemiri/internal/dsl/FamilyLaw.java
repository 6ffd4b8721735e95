package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.kemiri.internal.dist.Families;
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
import org.kemiri.internal.transform.Elements;

/** One of the univariate families. */
public final class FamilyLaw extends ScalarLaw {
    private static final Set<String> LOCATION_SCALE =
            Set.of("normal", "student_t", "cauchy", "logistic", "double_exponential", "lognormal");

    /** At an end of their support these have a density of 0 or infinity, so no observation may lie there. */
    private static final Set<String> OPEN = Set.of("lognormal", "gamma", "inv_gamma", "weibull", "beta");

    private final Family family;
    private final List<Term> arguments;

    /** @param name the family's name in Stan */
    public FamilyLaw(String name, List<Term> arguments) {
        super(name, arguments, List.of());
        family = Objects.requireNonNull(Families.named(name));
        this.arguments = List.copyOf(arguments);
        for (int i = 0; i < arguments.size(); i++) {
            Parameter parameter = family.parameters().get(i);
            if (parameter.isInteger() && arguments.get(i).type() != Type.INT) {
                throw Mistake.of("the " + parameter.name() + " of " + name + " must be integer data, which "
                        + arguments.get(i) + " is not");
            }
        }
    }

    @Override
    public Type type() {
        return family.isDiscrete() ? Type.INT : Type.REAL;
    }

    @Override
    boolean hasCdf() {
        return family.hasCdf();
    }

    @Override
    boolean canBeNonCentred() {
        return LOCATION_SCALE.contains(family.name());
    }

    @Override
    boolean isUnbounded() {
        return startsAt(Double.NEGATIVE_INFINITY);
    }

    @Override
    boolean isPositive() {
        return startsAt(0);
    }

    private boolean startsAt(double lower) {
        Univariate any = Univariate.unchecked(family, Collections.nCopies(arguments.size(), Node.of(Double.NaN)));
        return any.lower().isConstant(lower) && any.upper().isConstant(Double.POSITIVE_INFINITY);
    }

    @Override
    Node admits(Scope scope, At at, Node y) {
        List<Node> known = new ArrayList<>();
        for (Term argument : arguments) {
            known.add(scope.atIfKnown(argument, at));
        }
        Univariate support = Univariate.unchecked(family, known);
        Node outside = OPEN.contains(family.name())
                ? y.le(support.lower()).or(y.ge(support.upper()))
                : y.lt(support.lower()).or(y.gt(support.upper()));
        return family.variate().admits(y).and(outside.not());
    }

    @Override
    void checkArguments(Scope scope, At at) {
        for (int i = 0; i < arguments.size(); i++) {
            Term argument = arguments.get(i);
            Parameter parameter = family.parameters().get(i);
            if (scope.find(argument) != null) {
                Node value = scope.at(argument, at);
                scope.builder.check(Check.REJECT, parameter.admits(value), () -> {
                    scope.builder.text(
                            "the {} of {} must be {}, but is {}",
                            parameter.name(),
                            family,
                            parameter.requirement(),
                            value);
                    blame(scope, argument, at);
                });
            }
        }
    }

    /** Lists the data behind a bad argument. */
    private static void blame(Scope scope, Term argument, At at) {
        String lead = ". It depends only on data: ";
        for (Term source : scope.sources(argument)) {
            scope.builder.text("{}", lead);
            lead = ", ";
            if (At.fits(source.axes(), at.axes())) {
                Elements.name(scope.builder, source.toString(), at.indicesFor(source.axes()));
                scope.builder.text(" = {}", scope.at(source, at));
            } else {
                scope.builder.text("{}", source);
            }
        }
    }

    @Override
    Marginal at(Scope scope, At at) {
        List<Node> values = new ArrayList<>();
        List<Boolean> isData = new ArrayList<>();
        for (Term argument : arguments) {
            values.add(scope.at(argument, at));
            isData.add(scope.isData(argument));
        }
        return new Member(scope.builder, family, values, isData);
    }

    private static final class Member extends Marginal {
        private final Family family;
        private final List<Node> arguments;
        private final List<Boolean> areData;

        Member(Builder builder, Family family, List<Node> arguments, List<Boolean> areData) {
            super(builder);
            this.family = family;
            this.arguments = arguments;
            this.areData = areData;
        }

        @Override
        Node logDensity(Node y) {
            return checked().logDensityAnywhere(y);
        }

        @Override
        void addToTarget(Node y, boolean isData) {
            List<Tensor> scalars = new ArrayList<>();
            for (Node argument : arguments) {
                scalars.add(Tensor.scalar(argument));
            }
            List<Boolean> flags = new ArrayList<>(areData);
            flags.add(0, isData);
            Vectorised.addLogDensity(builder, Variable.TARGET, family, Tensor.scalar(y), scalars, flags);
        }

        @Override
        Node draw() {
            return checked().draw(builder);
        }

        @Override
        Bounds.Interval support() {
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

        private Member standard() {
            int shapes = arguments.size() - 2;
            List<Node> values = new ArrayList<>(arguments.subList(0, shapes));
            List<Boolean> flags = new ArrayList<>(areData.subList(0, shapes));
            values.addAll(List.of(Node.of(0.0), Node.of(1.0)));
            flags.addAll(List.of(true, true));
            return new Member(
                    builder, isLogged() ? Objects.requireNonNull(Families.named("normal")) : family, values, flags);
        }

        private boolean isLogged() {
            return family.name().equals("lognormal");
        }

        private Node location() {
            return arguments.get(arguments.size() - 2).toReal();
        }

        private Node scale() {
            return arguments.get(arguments.size() - 1).toReal();
        }

        private Univariate checked() {
            return Univariate.checked(builder, family, arguments);
        }
    }
}
