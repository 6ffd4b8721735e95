package org.kemiri.sampler;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.sampler.internal.Require;

/** Approximations as text: a name, then a colon and {@code key=value} settings with commas between. */
final class ApproximationText {
    private ApproximationText() {}

    static Optional<Approximation<?>> parse(String text) {
        String[] parts = text.split(":", 2);
        Approximation<?> method = named(parts[0].strip());
        if (method == null || parts.length == 1) {
            return Optional.ofNullable(method);
        }
        Set<String> unused = new LinkedHashSet<>(settings(method).keySet());
        for (String setting : parts[1].split(",", -1)) {
            String[] pair = setting.split("=", 2);
            if (pair.length != 2 || !unused.remove(pair[0].strip())) {
                throw new KemiriException("cannot read '" + setting + "' in '" + text + "'. The settings of " + parts[0]
                        + " are " + String.join(", ", settings(method).keySet())
                        + ", each at most once and as key=value");
            }
            method = with(method, pair[0].strip(), pair[1].strip());
        }
        return Optional.of(method);
    }

    static String print(Approximation<?> method) {
        String name = method instanceof Advi advi
                ? (advi.isFullRank ? "fullrank" : "meanfield")
                : method instanceof Laplace ? "laplace" : "pathfinder";
        return SamplerText.print(name, settings(method), settings(Objects.requireNonNull(named(name))));
    }

    private static @Nullable Approximation<?> named(String name) {
        return switch (name) {
            case "pathfinder" -> Pathfinder.defaults();
            case "laplace" -> Laplace.defaults();
            case "meanfield", "advi" -> Advi.meanField();
            case "fullrank" -> Advi.fullRank();
            default -> null;
        };
    }

    private static Map<String, Object> settings(Approximation<?> method) {
        Map<String, Object> all = new LinkedHashMap<>();
        if (method instanceof Pathfinder pathfinder) {
            all.put("paths", pathfinder.paths);
            all.put("history", pathfinder.optimiser.history());
            all.put("iterations", pathfinder.optimiser.maxIterations());
            all.put("elbo-draws", pathfinder.elboDraws);
        } else if (method instanceof Laplace laplace) {
            all.put("starts", laplace.starts);
        } else if (method instanceof Advi advi) {
            all.put("iterations", advi.maxIterations);
            all.put("tolerance", advi.tolerance);
            all.put("stepsize", advi.stepSize);
            all.put("gradient-draws", advi.gradientDraws);
            all.put("elbo-draws", advi.elboDraws);
        }
        all.put("resample", method.resampling ? "on" : "off");
        all.put("proposals", method.proposals);
        return all;
    }

    /** @param key one of the method's {@link #settings} */
    private static Approximation<?> with(Approximation<?> method, String key, String value) {
        if (key.equals("resample")) {
            if (!value.equals("on") && !value.equals("off")) {
                throw Require.refusal(key, "on or off", value);
            }
            return method.withResampling(value.equals("on"));
        } else if (key.equals("proposals")) {
            return method.withProposals(whole(key, value));
        } else if (method instanceof Pathfinder pathfinder) {
            return switch (key) {
                case "paths" -> pathfinder.withPaths(whole(key, value));
                case "history" -> pathfinder.withOptimiser(pathfinder.optimiser.withHistory(whole(key, value)));
                case "iterations" ->
                    pathfinder.withOptimiser(pathfinder.optimiser.withMaxIterations(whole(key, value)));
                default -> pathfinder.withElboDraws(whole(key, value));
            };
        } else if (method instanceof Advi advi) {
            return switch (key) {
                case "iterations" -> advi.withMaxIterations(whole(key, value));
                case "tolerance" -> advi.withTolerance(real(key, value));
                case "stepsize" -> advi.withStepSize(real(key, value));
                case "gradient-draws" -> advi.withGradientDraws(whole(key, value));
                default -> advi.withElboDraws(whole(key, value));
            };
        }
        return ((Laplace) method).withStarts(whole(key, value));
    }

    private static double real(String key, String value) {
        try {
            return Double.parseDouble(value);
        } catch (NumberFormatException e) {
            throw Require.refusal(key, "a number", "'" + value + "'");
        }
    }

    private static int whole(String key, String value) {
        double number = real(key, value);
        return (int) Require.that(number == (int) number, number, key, "a whole number");
    }
}
