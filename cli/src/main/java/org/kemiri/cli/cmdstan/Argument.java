package org.kemiri.cli.cmdstan;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A node of CmdStan's argument tree. */
sealed interface Argument {
    String name();

    /** A bare word that opens more arguments. */
    record Group(String name, List<Argument> members) implements Argument {
        Group(String name, Argument... members) {
            this(name, List.of(members));
        }
    }

    /** {@code name=option}, which opens that option's arguments. The first option is the default. */
    record Choice(String name, List<Group> options) implements Argument {
        Choice(String name, Group... options) {
            this(name, List.of(options));
        }
    }

    /**
     * {@code name=value}.
     *
     * @param initial a String, Boolean, Long or Double
     * @param parser gives a value of the same class, or null for text that is not {@code allowed}
     */
    record Setting(String name, Object initial, String allowed, Function<String, @Nullable Object> parser)
            implements Argument {}

    static Setting text(String name, String initial) {
        return new Setting(name, initial, "any text", text -> text);
    }

    static Setting flag(String name, boolean initial) {
        return new Setting(name, initial, "0, 1, false or true", text -> switch (text) {
            case "1", "true" -> true;
            case "0", "false" -> false;
            default -> null;
        });
    }

    static Setting count(String name, long initial, long least) {
        return integer(name, initial, least, Integer.MAX_VALUE);
    }

    /** R writes round numbers as in {@code 1e+05}. */
    static Setting integer(String name, long initial, long least, long most) {
        return new Setting(name, initial, "an integer from " + least + " to " + most, text -> {
            double value = number(text);
            return value == Math.rint(value) && value >= least && value <= most ? (Object) (long) value : null;
        });
    }

    static Setting positive(String name, double initial) {
        return real(name, initial, "a number above 0", value -> value > 0);
    }

    static Setting tolerance(String name, double initial) {
        return real(name, initial, "a number, 0 or more", value -> value >= 0);
    }

    static Setting real(String name, double initial, String allowed, DoublePredicate accepts) {
        return new Setting(name, initial, allowed, text -> {
            double value = number(text);
            return Double.isFinite(value) && accepts.test(value) ? (Object) value : null;
        });
    }

    /** NaN unless {@code text} is a decimal number. */
    static double number(String text) {
        try {
            return new BigDecimal(text).doubleValue();
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }
}
