package org.kemiri;

import static org.kemiri.Implementation.LANGUAGE;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.spi.Language.OwnLaw;
import org.kemiri.internal.spi.Language.Quantity;
import org.kemiri.internal.spi.Language.Rule;

/** What a user's distribution of either kind says, until it is first used. */
final class CustomParts {
    private final Quantity chance = LANGUAGE.symbol("chance", false);
    private final Map<String, Quantity> requirements = new LinkedHashMap<>();

    void require(Real condition, String wording) {
        requirements.merge(wording, Expr.termOf(condition), (one, other) -> LANGUAGE.apply("times", one, other));
    }

    Real random(Distribution<?> from) {
        return new Real(LANGUAGE.draw(Distribution.ruleOf(from), chance));
    }

    /** @param formulas gives the log density, the ends of the support, the two tails and the draw, or null for those left out */
    Rule rule(Class<?> type, boolean isDiscrete, Function<Real, List<@Nullable Real>> formulas) {
        Real y = new Real(LANGUAGE.symbol("y", isDiscrete));
        List<String> names = List.of("logDensity", "lower", "upper", "logCdf", "logCcdf", "draw");
        List<@Nullable Real> given = formulas.apply(y);
        String name = type.getSimpleName().isEmpty() ? "your distribution" : type.getSimpleName();
        Map<String, Quantity> byName = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            Real formula = given.get(i);
            if (formula != null) {
                byName.put(names.get(i), formula.term);
            } else if (i < 3) {
                throw LANGUAGE.mistake(
                        "the " + names.get(i) + " of " + name + " gives null, where a formula is needed");
            }
        }
        return LANGUAGE.custom(new OwnLaw(name, y.term, chance, byName, requirements));
    }
}
