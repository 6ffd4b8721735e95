package org.kemiri;

import static org.kemiri.Distribution.ruleOf;
import static org.kemiri.Expr.termOf;
import static org.kemiri.Implementation.LANGUAGE;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.spi.Language.Quantity;
import org.kemiri.internal.spi.Language.Size;
import org.kemiri.internal.spi.Language.Statements;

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
    private static final int MOST_WEIGHTS = 500;

    private final Statements<Program> declarations = Implementation.ENGINE.newStatements();
    private final @Nullable Foreign source;

    protected Model() {
        source = null;
    }

    private Model(Foreign source) {
        this.source = source;
    }

    /** A model that is not written in Java. */
    private record Foreign(String name, Supplier<Program> compiler) {}

    /** For other front ends: a model that {@code compiler} compiles. */
    public static Model of(String name, Supplier<Program> compiler) {
        return new Model(new Foreign(name, compiler)) {};
    }

    /** What messages and reports call the model: its class's simple name, or its front end's name for it. */
    public final String name() {
        String simple = getClass().getSimpleName();
        return source != null ? source.name() : simple.isEmpty() ? "the model" : simple;
    }

    /** Compile once, and bind the result to any number of data sets. */
    public final Program compile() {
        return source != null ? source.compiler().get() : declarations.compile(name());
    }

    /** Finds a handle by name. For a Stan program, a wrong name or kind shows only when the handle is used. */
    public final Real real(String name) {
        return new Real(find(name, "a number", 0, null));
    }

    /** See {@link #real}. */
    public final Vec vec(String name) {
        return new Vec(find(name, "a vector", 1, false));
    }

    /** See {@link #real}. */
    public final Mat mat(String name) {
        return new Mat(find(name, "a matrix", 2, false));
    }

    /** See {@link #real}. */
    public final Ints ints(String name) {
        return new Ints(find(name, "a vector of integers", 1, true));
    }

    /** See {@link #real}. */
    public final Index index(String name) {
        Size range = source != null ? LANGUAGE.size(name, null) : declarations.rangeOf(name);
        if (range == null) {
            throw new ModelException(name() + " has no index named " + name);
        }
        return new Index(find(name, "an index", 1, true), range);
    }

    private Quantity find(String name, String kind, int rank, @Nullable Boolean integer) {
        if (source != null) {
            return LANGUAGE.variable(name);
        }
        Quantity term = declarations.find(name);
        if (term == null || LANGUAGE.rank(term) != rank || (integer != null && LANGUAGE.isInteger(term) != integer)) {
            throw new ModelException(
                    term == null
                            ? name() + " has no variable named " + name
                            : name + " in " + name() + " is not " + kind);
        }
        return term;
    }

    /** A size that the data gives or implies. */
    protected final Dim dim(String name) {
        return new Dim(declarations.dim(LANGUAGE.size(name, null)));
    }

    /** A size that is the same for all data. */
    protected final Dim dim(String name, int size) {
        if (size < 0) {
            throw LANGUAGE.mistake("the size of " + name + " cannot be negative, got " + size);
        }
        return new Dim(declarations.dim(LANGUAGE.size(name, size)));
    }

    /** One number that is given, and has no distribution. */
    protected final Real data(String name) {
        return new Real(declarations.data(name, false, axes(), null));
    }

    /** A vector that is given, such as a predictor. */
    protected final Vec data(String name, Dim dim) {
        return new Vec(declarations.data(name, false, axes(dim), null));
    }

    /** A matrix that is given, such as a design. */
    protected final Mat data(String name, Dim rows, Dim columns) {
        return new Mat(declarations.data(name, false, axes(rows, columns), null));
    }

    /** One number that must be an integer, such as a binomial's trials. */
    protected final Real integer(String name) {
        return new Real(declarations.data(name, true, axes(), null));
    }

    /** Integers that are given, such as each row's trials. */
    protected final Ints integers(String name, Dim dim) {
        return new Ints(declarations.data(name, true, axes(dim), null));
    }

    /** For each of {@code rows}, one of {@code groups}. */
    protected final Index index(String name, Dim rows, Dim groups) {
        Size range = axes(groups).get(0);
        return new Index(declarations.data(name, true, axes(rows), range), range);
    }

    /** An unknown, which is confined to the support of its prior. */
    protected final Real param(String name, Continuous prior) {
        return new Real(declarations.parameter(name, axes(), ruleOf(prior)));
    }

    /** A vector of unknowns. A univariate prior applies to each element. */
    protected final Vec param(String name, Dim dim, Continuous prior) {
        return new Vec(declarations.parameter(name, axes(dim), ruleOf(prior)));
    }

    /** A matrix of unknowns. A univariate prior applies to each element. */
    protected final Mat param(String name, Dim rows, Dim columns, Continuous prior) {
        return new Mat(declarations.parameter(name, axes(rows, columns), ruleOf(prior)));
    }

    /**
     * An unknown integer with a bounded range, such as a change point. The density sums it out. The draws hold exact draws
     * of it, and as {@code NAME_probability} the probability of each of its values, from the least up.
     */
    protected final Real param(String name, Discrete prior) {
        return new Real(declarations.parameter(name, axes(), ruleOf(prior)));
    }

    /** Unknown integers, such as presences. See {@link #param(String, Discrete)}. */
    protected final Ints param(String name, Dim dim, Discrete prior) {
        return new Ints(declarations.parameter(name, axes(dim), ruleOf(prior)));
    }

    /** One unknown position of a dim, for {@link Vec#at(Real)}. See {@link #param(String, Discrete)}. */
    protected final Real param(String name, Categorical prior) {
        return new Real(declarations.parameter(name, axes(), ruleOf(prior)));
    }

    /** An unknown label for each position of {@code dim}. See {@link #param(String, Discrete)}. */
    protected final Index param(String name, Dim dim, Categorical prior) {
        Quantity term = declarations.parameter(name, axes(dim), ruleOf(prior));
        return new Index(term, Objects.requireNonNull(declarations.rangeOf(name)));
    }

    /** Keeps a formula's value in each draw. A formula needs no name to be used. */
    protected final <F extends Formula<F>> F derived(String name, F formula) {
        Quantity named = declarations.derived(name, termOf(formula));
        return formula.like(named);
    }

    /** Data that has a distribution, and so can be simulated and predicted. */
    protected final Real observe(String name, Continuous distribution) {
        return new Real(declarations.observed(name, axes(), ruleOf(distribution)));
    }

    /** An observed vector. A univariate distribution applies to each element. */
    protected final Vec observe(String name, Dim dim, Continuous distribution) {
        return new Vec(declarations.observed(name, axes(dim), ruleOf(distribution)));
    }

    /** An observed matrix. A univariate distribution applies to each element. */
    protected final Mat observe(String name, Dim rows, Dim columns, Continuous distribution) {
        return new Mat(declarations.observed(name, axes(rows, columns), ruleOf(distribution)));
    }

    /** One observed integer. */
    protected final Real observe(String name, Discrete distribution) {
        return new Real(declarations.observed(name, axes(), ruleOf(distribution)));
    }

    /** Observed integers, such as counts. */
    protected final Ints observe(String name, Dim dim, Discrete distribution) {
        return new Ints(declarations.observed(name, axes(dim), ruleOf(distribution)));
    }

    /** An observed category for each position of {@code dim}. */
    protected final Index observe(String name, Dim dim, Categorical distribution) {
        Quantity term = declarations.observed(name, axes(dim), ruleOf(distribution));
        return new Index(term, Objects.requireNonNull(declarations.rangeOf(name)));
    }

    /** Adds a number, or each element, to the log density. A model with a factor cannot simulate itself. */
    protected final void factor(String name, Formula<?> logDensity) {
        declarations.factor(name, termOf(logDensity));
    }

    /**
     * A smooth curve in {@code x}, about 0: a cubic spline whose prior penalises curvature. It is straight beyond the
     * fitted range. The draws hold it under its name, and its weights as {@code NAME_weights}.
     *
     * @param weights at least 3; about 10 serve most curves
     * @param sd the typical size of the curve. Give it a prior, and the data decides how much to smooth
     */
    protected final Vec spline(String name, Vec x, int weights, Real sd) {
        Dim functions = functions(name, weights, 3);
        return smooth(name, functions, LANGUAGE.basis("spline", functions.axis, List.of(termOf(x))), sd);
    }

    /** Like {@link #spline}, for a curve that repeats: a sine and a cosine for each harmonic of the period. */
    protected final Vec seasonal(String name, Vec x, double period, int harmonics, Real sd) {
        if (!(period > 0 && Double.isFinite(period)) || harmonics < 1) {
            throw LANGUAGE.mistake(name + " needs a positive period and at least one harmonic, but got " + period
                    + " and " + harmonics);
        }
        Dim functions = functions(name, 2 * harmonics, 2);
        return smooth(
                name, functions, LANGUAGE.basis("seasonal", functions.axis, List.of(termOf(x), termOf(period))), sd);
    }

    /**
     * Like {@link #spline}, for an approximate Gaussian process, whose cost grows only as the number of rows. It is close
     * to the exact one for lengths up to a third of the range of {@code x}.
     *
     * @param weights about 3 times the range over the shortest length, or 9 times for {@link #matern32}
     */
    protected final Vec gaussianProcess(String name, Vec x, int weights, Covariance covariance) {
        Dim functions = functions(name, weights, 1);
        List<Quantity> arguments = List.of(termOf(x), Expr.present(covariance).sd, covariance.length);
        return smooth(
                name,
                functions,
                LANGUAGE.basis("waves", functions.axis, List.of(termOf(x))),
                new Vec(LANGUAGE.basis(covariance.shape, functions.axis, arguments)));
    }

    private Dim functions(String smooth, int count, int least) {
        if (count < least || count > MOST_WEIGHTS) {
            throw LANGUAGE.mistake(
                    smooth + " may have from " + least + " to " + MOST_WEIGHTS + " weights, but would have " + count);
        }
        return dim(smooth + "_size", count);
    }

    private Vec smooth(String name, Dim functions, Quantity basis, Expr scales) {
        Vec weights = param(name + "_weights", functions, normal(0, scales).nonCentred());
        return derived(name, new Mat(basis).times(weights));
    }

    private static List<Size> axes(Dim... dims) {
        List<Size> axes = new ArrayList<>();
        for (Dim dim : dims) {
            axes.add(Expr.present(dim).axis);
        }
        return axes;
    }
}
