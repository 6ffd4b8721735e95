package org.kemiri.internal.model.builtin;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.dist.Family;
import org.kemiri.internal.dist.registry.Families;
import org.kemiri.internal.law.FamilyLaw;
import org.kemiri.internal.law.Law;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Signature;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Type;

/**
 * What a call does with a law. Its arguments are the variate, unless it is a draw; then the law's own; then the indices
 * of the element that messages name; and last, for a draw, the sizes of the event.
 *
 * @param subject the variable that messages name
 */
public record LawCall(Law law, Use use, String subject, int indices, Type result) implements Signature {
    public enum Use {
        DENSITY,
        /** Gives a parameter its value as its density statement would, but adds nothing to the target. */
        CONSTRAINT,
        DRAW,
        /** The coordinates of the variate, were it not centred. */
        STANDARD
    }

    /** The univariate family of a built-in density or draw; null for any other call. */
    public static @Nullable FamilyLaw familyOf(Expr.Call call) {
        return call.callee() instanceof Builtin builtin
                        && Families.find(Suffix.stem(builtin.name())) instanceof Family family
                ? new FamilyLaw(family)
                : null;
    }

    /** The statement {@code variate ~ law(arguments)}. */
    public static Stmt.Tilde statement(
            Law law, Expr variate, List<Expr> arguments, String subject, List<Expr> indices, Span span) {
        List<Expr> all = new ArrayList<>(List.of(variate));
        all.addAll(arguments);
        all.addAll(indices);
        var callee = new LawCall(law, Use.DENSITY, subject, indices.size(), Type.REAL);
        return new Stmt.Tilde("law", new Expr.Call(callee, all, true, span), null, span);
    }

    /** Another use of the law of a density, with the same arguments. */
    public static Expr.Call as(Use use, Expr.Call density) {
        var old = (LawCall) density.callee();
        Type result = use == Use.STANDARD ? density.arguments().get(0).type() : Type.REAL;
        return new Expr.Call(
                new LawCall(old.law, use, old.subject, old.indices, result), density.arguments(), true, density.span());
    }

    /** @param arguments those of a density, less its variate, and then the sizes of the event */
    public Expr.Call draw(List<Expr> arguments, Span span) {
        Type event = law.rank() == 2
                ? Type.MATRIX
                : law.rank() == 1 ? Type.VECTOR : law.type() == org.kemiri.internal.ir.Type.INT ? Type.INT : Type.REAL;
        return new Expr.Call(new LawCall(law, Use.DRAW, subject, indices, event), arguments, false, span);
    }

    /** The rank of an event, and then of each argument of a density that follows the variate. */
    public List<Integer> ranks() {
        List<Integer> ranks = new ArrayList<>(List.of(law.rank()));
        ranks.addAll(law.ranks());
        ranks.addAll(Collections.nCopies(indices, 0));
        return ranks;
    }

    @Override
    public String name() {
        Suffix density = law.type() == org.kemiri.internal.ir.Type.INT ? Suffix.LPMF : Suffix.LPDF;
        return (use == Use.DRAW ? Suffix.RNG : use == Use.STANDARD ? Suffix.NONE : density).on("law");
    }

    /** The front end has checked the arguments, and no overload is chosen by them. */
    @Override
    public List<Type> parameters() {
        return List.of();
    }
}
