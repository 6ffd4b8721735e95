package org.kemiri;

import static org.kemiri.Expr.termOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.dsl.Axis;
import org.kemiri.internal.dsl.Declarations;
import org.kemiri.internal.dsl.Formulas;
import org.kemiri.internal.dsl.Mistake;
import org.kemiri.internal.dsl.Specification;
import org.kemiri.internal.dsl.Term;
import org.kemiri.internal.ir.Source;
import org.kemiri.internal.ir.Type;

/**
 * A statistical model. Extend it, and declare each variable in a field, in the order in which the data would arise:
 *
 * <pre>{@code
 * final Dim n = dim("N");
 * final Vec x = data("x", n);
 * final Real beta = param("beta", normal(0, 1));
 * final Real sigma = param("sigma", halfNormal(1));
 * final Vec y = observe("y", n, normal(x.times(beta), sigma));
 * }</pre>
 *
 * <p>A mistake throws a {@link ModelException} from the line that makes it. Once constructed, a model is safe to share
 * between threads.
 */
public abstract non-sealed class Model extends Distributions {
    private final Declarations declarations = new Declarations();
    private final @Nullable Source source;

    protected Model() {
        source = null;
    }

    private Model(Source source) {
        this.source = source;
    }

    /** For front ends: the model that a source describes. */
    public static Model of(Source source) {
        return new Model(source) {};
    }

    /** What messages and reports call the model: its class's simple name, or its front end's name for it. */
    public final String name() {
        String simple = getClass().getSimpleName();
        return source != null ? source.name() : simple.isEmpty() ? "the model" : simple;
    }

    /** Compile once, and bind the result to any number of data sets. */
    public final Program compile() {
        return Program.of(source != null ? source : declarations.source(name()));
    }

    /** Finds a handle by name. For a Stan program, a wrong name or kind shows only when the handle is used. */
    public final Real real(String name) {
        return new Real(find(name, "a number", 0, null));
    }

    /** See {@link #real}. */
    public final Vec vec(String name) {
        return new Vec(find(name, "a vector", 1, Type.REAL));
    }

    /** See {@link #real}. */
    public final Mat mat(String name) {
        return new Mat(find(name, "a matrix", 2, Type.REAL));
    }

    /** See {@link #real}. */
    public final Ints ints(String name) {
        return new Ints(find(name, "a vector of integers", 1, Type.INT));
    }

    /** See {@link #real}. */
    public final Index index(String name) {
        Axis range = source != null ? Axis.of(name) : declarations.rangeOf(name);
        if (range == null) {
            throw new ModelException(name() + " has no index named " + name);
        }
        return new Index(find(name, "an index", 1, Type.INT), range);
    }

    private Term find(String name, String kind, int rank, @Nullable Type type) {
        if (source != null) {
            return Term.variable(name, Type.REAL, List.of());
        }
        Term term = declarations.find(name);
        if (term == null || term.rank() != rank || (type != null && term.type() != type)) {
            throw new ModelException(
                    term == null
                            ? name() + " has no variable named " + name
                            : name + " in " + name() + " is not " + kind);
        }
        return term;
    }

    /** A size that the data gives or implies. */
    protected final Dim dim(String name) {
        return new Dim(declarations.axis(Axis.of(name)));
    }

    /** A size that is the same for all data. */
    protected final Dim dim(String name, int size) {
        if (size < 0) {
            throw Mistake.of("the size of " + name + " cannot be negative, got " + size);
        }
        return new Dim(declarations.axis(Axis.fixed(name, size)));
    }

    /** One number that is given, and has no distribution. */
    protected final Real data(String name) {
        return new Real(declarations.data(name, Type.REAL, axes(), null));
    }

    /** A vector that is given, such as a predictor. */
    protected final Vec data(String name, Dim dim) {
        return new Vec(declarations.data(name, Type.REAL, axes(dim), null));
    }

    /** A matrix that is given, such as a design. */
    protected final Mat data(String name, Dim rows, Dim columns) {
        return new Mat(declarations.data(name, Type.REAL, axes(rows, columns), null));
    }

    /** One number that must be an integer, such as a binomial's trials. */
    protected final Real integer(String name) {
        return new Real(declarations.data(name, Type.INT, axes(), null));
    }

    /** Integers that are given, such as each row's trials. */
    protected final Ints integers(String name, Dim dim) {
        return new Ints(declarations.data(name, Type.INT, axes(dim), null));
    }

    /** For each of {@code rows}, one of {@code groups}. */
    protected final Index index(String name, Dim rows, Dim groups) {
        Axis range = axes(groups).get(0);
        return new Index(declarations.data(name, Type.INT, axes(rows), range), range);
    }

    /** An unknown, which is confined to the support of its prior. */
    protected final Real param(String name, Continuous prior) {
        return new Real(declarations.parameter(name, axes(), of(prior)));
    }

    /** A vector of unknowns. A univariate prior applies to each element. */
    protected final Vec param(String name, Dim dim, Continuous prior) {
        return new Vec(declarations.parameter(name, axes(dim), of(prior)));
    }

    /** A matrix of unknowns. A univariate prior applies to each element. */
    protected final Mat param(String name, Dim rows, Dim columns, Continuous prior) {
        return new Mat(declarations.parameter(name, axes(rows, columns), of(prior)));
    }

    /** Keeps a formula's value in each draw. A formula needs no name to be used. */
    protected final <F extends Formula<F>> F derived(String name, F formula) {
        Term named = declarations.derived(name, termOf(formula));
        return formula.like(named);
    }

    /** Data that has a distribution, and so can be simulated and predicted. */
    protected final Real observe(String name, Continuous distribution) {
        return new Real(declarations.observed(name, axes(), of(distribution)));
    }

    /** An observed vector. A univariate distribution applies to each element. */
    protected final Vec observe(String name, Dim dim, Continuous distribution) {
        return new Vec(declarations.observed(name, axes(dim), of(distribution)));
    }

    /** An observed matrix. A univariate distribution applies to each element. */
    protected final Mat observe(String name, Dim rows, Dim columns, Continuous distribution) {
        return new Mat(declarations.observed(name, axes(rows, columns), of(distribution)));
    }

    /** One observed integer. */
    protected final Real observe(String name, Discrete distribution) {
        return new Real(declarations.observed(name, axes(), of(distribution)));
    }

    /** Observed integers, such as counts. */
    protected final Ints observe(String name, Dim dim, Discrete distribution) {
        return new Ints(declarations.observed(name, axes(dim), of(distribution)));
    }

    /** An observed category for each position of {@code dim}. */
    protected final Index observe(String name, Dim dim, Categorical distribution) {
        Term term = declarations.observed(name, axes(dim), of(distribution));
        return new Index(term, Objects.requireNonNull(declarations.rangeOf(name)));
    }

    /** Adds a number, or each element, to the log density. A model with a factor cannot simulate itself. */
    protected final void factor(String name, Formula<?> logDensity) {
        declarations.factor(name, termOf(logDensity));
    }

    /** A number as a formula, where a method takes no {@code double}. */
    protected static Real constant(double value) {
        return new Real(termOf(value));
    }

    /** A vector with one element listed for each position of the dim. */
    protected static Vec vector(Dim dim, Real... elements) {
        List<Term> terms = new ArrayList<>();
        for (Real element : elements) {
            terms.add(termOf(element));
        }
        return new Vec(Formulas.list(axes(dim).get(0), terms));
    }

    private static Specification of(Distribution<?> distribution) {
        return Mistake.ifNull(distribution).specification;
    }

    private static List<Axis> axes(Dim... dims) {
        List<Axis> axes = new ArrayList<>();
        for (Dim dim : dims) {
            axes.add(Mistake.ifNull(dim).axis);
        }
        return axes;
    }
}
