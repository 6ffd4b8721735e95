package org.kemiri.internal.law;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Node;

/** Deals a flat list of arguments out to the parts of a law. */
final class Parts {
    private Parts() {}

    /** The ranks of some laws' arguments, and then those of the whole's own. */
    static List<Integer> ranks(List<? extends Law> parts, Integer... own) {
        List<Integer> ranks = new ArrayList<>();
        parts.forEach(part -> ranks.addAll(part.ranks()));
        ranks.addAll(List.of(own));
        return ranks;
    }

    /** A part whose arguments begin at {@code first}. */
    static Marginal at(ScalarLaw part, Builder builder, List<Operand> arguments, int first) {
        return part.at(builder, arguments.subList(first, first + part.ranks().size()));
    }

    static List<Operand> last(List<Operand> arguments, int count) {
        return arguments.subList(arguments.size() - count, arguments.size());
    }

    /** False if {@code y} lies beyond a bound that is not NaN. */
    static Node within(Node y, Node lower, Node upper) {
        return y.lt(lower).or(y.gt(upper)).not();
    }

    /** An argument that is checked to lie from 0 to 1. {@code origin} may add to the message where it comes from. */
    static Node probability(Builder builder, String what, Operand argument, Consumer<Operand> origin) {
        Node share = argument.number(builder).toReal();
        builder.check(Check.REJECT, share.ge(0).and(share.le(1)), () -> {
            builder.text("{} must be from 0 to 1, but is {}", what, share);
            origin.accept(argument);
        });
        return share;
    }
}
