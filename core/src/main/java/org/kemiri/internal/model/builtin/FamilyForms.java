package org.kemiri.internal.model.builtin;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.dist.Definition;
import org.kemiri.internal.dist.Family;
import org.kemiri.internal.dist.registry.Families;

/** The functions that each registered family gives to a program. */
final class FamilyForms {
    private static final List<String> SUFFIXES = List.of("_lpdf", "_lpmf", "_cdf", "_lcdf", "_lccdf", "_rng");

    private FamilyForms() {}

    /** Those that a program may call. It loads every family, so it is for messages. */
    static List<String> names() {
        List<String> names = new ArrayList<>();
        for (String family : Families.names()) {
            SUFFIXES.forEach(suffix -> names.add(family + suffix));
        }
        names.removeIf(name -> of(name).isEmpty());
        return names;
    }

    /** None unless it is a function of a family. */
    static List<Form> of(String function) {
        String suffix = function.substring(Math.max(0, function.lastIndexOf('_')));
        Definition family = SUFFIXES.contains(suffix)
                ? Families.find(function.substring(0, function.length() - suffix.length()))
                : null;
        if (family == null) {
            return List.of();
        }
        Section section = family instanceof Family ? new UnivariateDistributions() : new MultivariateDistributions();
        return Form.all(signatures(family, suffix), section);
    }

    private static String signatures(Definition family, String suffix) {
        String summed = family.operands().replace(";", " => real;") + " => real";
        // Like Stan's, the forms on a link scale have no distribution functions.
        boolean isOnLinkScale = family.name().endsWith("_log") || family.name().endsWith("_logit");
        return switch (suffix) {
            case "_lpdf" -> family.isDiscrete() ? "" : summed;
            case "_lpmf" -> family.isDiscrete() ? summed : "";
            case "_rng" -> family.draws();
            default -> family.hasCdf() && !isOnLinkScale ? summed : "";
        };
    }
}
