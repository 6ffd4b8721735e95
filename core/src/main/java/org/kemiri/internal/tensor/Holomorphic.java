package org.kemiri.internal.tensor;

import java.util.List;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Primitive;
import org.kemiri.internal.ir.StaticMethod;
import org.kemiri.internal.math.ComplexParts;

/** The functions of {@link ComplexParts} as primitives. One complex derivative gives each its four real ones. */
enum Holomorphic implements Primitive {
    SQRT("sqrt"),
    LOG("log"),
    TANH("tanh"),
    ASIN("asin"),
    ACOS("acos"),
    ATANH("atanh");

    @SuppressWarnings("ImmutableEnumChecker") // it only caches a lookup
    private final StaticMethod method;

    Holomorphic(String name) {
        method = StaticMethod.of(ComplexParts.class, name);
    }

    Complex of(Complex z) {
        return new Complex(Node.apply(this, z.re(), z.im(), Node.of(0)), Node.apply(this, z.re(), z.im(), Node.of(1)));
    }

    @Override
    public StaticMethod method() {
        return method;
    }

    /** By the Cauchy-Riemann equations. */
    @Override
    public Node partial(int position, List<Node> arguments, Node result) {
        Complex slope = derivative(new Complex(arguments.get(0), arguments.get(1)));
        Complex along = position == 0 ? slope : slope.timesI();
        return Node.select(arguments.get(2), along.im(), along.re());
    }

    private Complex derivative(Complex z) {
        Complex fromOne = new Complex(z.re().oneMinus(), z.im().negate());
        Complex toOne = new Complex(z.re().plus(1), z.im());
        return switch (this) {
            case SQRT -> Complex.of(Node.of(0.5)).div(of(z));
            case LOG -> Complex.ONE.div(z);
            case TANH -> {
                // Beyond this the derivative underflows, and the cosine would soon overflow.
                Complex secant = Complex.ONE.div(new Complex(z.re().min(400).max(-400), z.im()).cosh());
                yield secant.times(secant);
            }
            case ASIN -> Complex.ONE.div(fromOne.sqrt().times(toOne.sqrt()));
            case ACOS -> ASIN.derivative(z).negate();
            case ATANH -> Complex.ONE.div(fromOne).div(toOne);
        };
    }
}
