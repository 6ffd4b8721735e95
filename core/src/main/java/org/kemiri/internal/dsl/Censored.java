package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;

/** A measurement that reads as its limit whenever the true value lies beyond it. */
public final class Censored extends ScalarLaw {
    private static final Term NEVER = Term.constant(Type.INT, 0);

    private final ScalarLaw latent;
    private final Term lower;
    private final Term upper;

    /** Where it is not 0, the true value is known only to exceed the one recorded. */
    private final Term flags;

    private Censored(ScalarLaw latent, Term lower, Term upper, Term flags) {
        super("censored", List.of(lower, upper, flags), List.of(latent));
        this.latent = latent;
        this.lower = lower;
        this.upper = upper;
        this.flags = flags;
        if (!latent.hasCdf()) {
            throw Mistake.of(latent + " cannot be censored; censor its parts instead");
        }
    }

    public static Censored above(ScalarLaw law, Term limit) {
        Censored old = of(law);
        return new Censored(old.latent, old.lower, Limits.smaller(old.upper, limit), old.flags);
    }

    public static Censored below(ScalarLaw law, Term limit) {
        Censored old = of(law);
        return new Censored(old.latent, Limits.larger(old.lower, limit), old.upper, old.flags);
    }

    public static Censored where(ScalarLaw law, Term flags) {
        Censored old = of(law);
        if (old.hasFlags()) {
            throw Mistake.of("censoredWhere is given twice; combine the flags in the data");
        }
        return new Censored(old.latent, old.lower, old.upper, flags);
    }

    private static Censored of(ScalarLaw law) {
        return law instanceof Censored censored ? censored : new Censored(law, Limits.NO_LOWER, Limits.NO_UPPER, NEVER);
    }

    /** Flags do not say how they came about, so data like the observed cannot be simulated. */
    boolean hasFlags() {
        return flags != NEVER;
    }

    @Override
    List<Term> termsOfDraw() {
        List<Term> terms = new ArrayList<>(latent.terms());
        terms.addAll(limits());
        return terms;
    }

    @Override
    List<Term> limits() {
        return List.of(lower, upper);
    }

    @Override
    Node admits(Scope scope, At at, Node y) {
        return latent.admits(scope, at, y).and(Limits.admit(scope, at, lower, upper, y));
    }

    @Override
    void checkArguments(Scope scope, At at) {
        latent.checkArguments(scope, at);
        Node flag = scope.atIfKnown(flags, at);
        scope.builder.require(flag.lt(0).or(flag.gt(1)).not(), "{} must be 0 or 1, but is {}", flags, flag);
    }

    @Override
    Marginal at(Scope scope, At at) {
        Marginal base = latent.at(scope, at);
        Node low = scope.at(lower, at).toReal();
        Node high = scope.at(upper, at).toReal();
        return new Marginal(scope.builder) {
            @Override
            Node logDensity(Node y) {
                Node atTop = (upper == Limits.NO_UPPER ? Node.of(0) : y.ge(high)).or(scope.at(flags, at));
                Node atBottom = lower == Limits.NO_LOWER ? Node.of(0) : y.le(low);
                Supplier<Node> otherwise = () -> builder.choose(
                        Type.REAL, atBottom, () -> base.logMass(MINUS_INFINITY, low), () -> base.logDensity(y));
                return builder.choose(Type.REAL, atTop, () -> base.logMass(y.min(high), INFINITY), otherwise);
            }

            @Override
            Node draw() {
                return base.draw().max(low).min(high);
            }
        };
    }
}
