package org.kemiri.sampler;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.kemiri.KemiriException;

/** Built-in samplers as text: a name, then a colon and {@code key=value} settings with commas between. */
final class SamplerText {
    private static final String KEYS =
            "accept, adapt, metric, rescale, stepsize, jitter, gamma, kappa, t0, init-buffer, window,"
                    + " term-buffer; for nuts and stan also depth and quarter-turns; for hmc, steps or time";

    private final String text;
    private final Map<String, String> given = new LinkedHashMap<>();

    private SamplerText(String text) {
        this.text = text;
    }

    static Sampler parse(String text) {
        return new SamplerText(text).read();
    }

    private Sampler read() {
        String[] parts = text.split(":", 2);
        if (parts.length == 2) {
            for (String setting : parts[1].split(",", -1)) {
                String[] pair = setting.split("=", 2);
                if (pair.length != 2 || given.put(pair[0].strip(), pair[1].strip()) != null) {
                    throw mistake("expected key=value, each key once, but found '" + setting + "'");
                }
            }
        }
        Sampler sampler = switch (parts[0].strip()) {
            case "nuts" -> nuts(Nuts.defaults());
            case "stan" -> nuts(Nuts.stan());
            case "hmc" ->
                configure(
                        given.containsKey("steps")
                                ? Hmc.ofSteps(whole("steps", 0))
                                : Hmc.ofTime(real("time", Math.PI / 2)));
            case "fixed" -> Sampler.fixed();
            default -> throw mistake("the samplers are nuts, stan, hmc and fixed");
        };
        if (!given.isEmpty()) {
            throw mistake(String.join(" and ", given.keySet()) + " does not apply here. The settings are " + KEYS);
        }
        return sampler;
    }

    private Nuts nuts(Nuts base) {
        return configure(base.withMaxDepth(whole("depth", base.maxDepth())).withQuarterTurns(allows("quarter-turns")));
    }

    private boolean allows(String key) {
        String choice = Objects.requireNonNullElse(given.remove(key), "auto");
        if (!choice.equals("auto") && !choice.equals("off")) {
            throw mistake(key + " is auto or off, got '" + choice + "'");
        }
        return choice.equals("auto");
    }

    private <S extends HamiltonianSampler<S>> S configure(S base) {
        HamiltonianSettings defaults = base.settings;
        return base.withTargetAccept(real("accept", defaults.targetAccept))
                .withRescaling(allows("rescale"))
                .withAdaptation(adaptation(defaults.adaptation))
                .withMetric(metric(base.metric()))
                .withStepSize(real("stepsize", defaults.stepSize))
                .withJitter(real("jitter", defaults.jitter))
                .withDualAveraging(
                        real("gamma", defaults.gamma), real("kappa", defaults.kappa), real("t0", defaults.t0));
    }

    private Adaptation adaptation(Adaptation fallback) {
        String name = given.remove("adapt");
        Adaptation chosen = name == null
                ? fallback
                : switch (name) {
                    case "fisher" -> Adaptation.fisher();
                    case "windowed" -> Adaptation.windowed();
                    case "none" -> Adaptation.none();
                    default -> throw mistake("adapt is fisher, windowed or none");
                };
        return chosen instanceof Adaptation.Windowed stages
                ? new Adaptation.Windowed(
                        whole("init-buffer", stages.initBuffer()),
                        whole("window", stages.window()),
                        whole("term-buffer", stages.termBuffer()))
                : chosen;
    }

    private MetricKind metric(MetricKind fallback) {
        String name = given.remove("metric");
        if (name == null) {
            return fallback;
        }
        for (MetricKind kind : MetricKind.values()) {
            if (nameOf(kind).equals(name)) {
                return kind;
            }
        }
        throw mistake("metric is auto, unit, diagonal, low-rank or dense");
    }

    private double real(String key, double fallback) {
        String value = given.remove(key);
        try {
            return value == null ? fallback : Double.parseDouble(value);
        } catch (NumberFormatException e) {
            throw mistake(key + " must be a number, got '" + value + "'");
        }
    }

    private int whole(String key, int fallback) {
        double value = real(key, fallback);
        if (value != (int) value) {
            throw mistake(key + " must be a whole number, got " + value);
        }
        return (int) value;
    }

    private KemiriException mistake(String why) {
        return new KemiriException("cannot read the sampler '" + text + "': " + why);
    }

    /** Names only the settings that differ from the defaults. */
    static String print(HamiltonianSampler<?> sampler) {
        boolean stan = sampler instanceof Nuts && sampler.adaptation() instanceof Adaptation.Windowed;
        String name = stan ? "stan" : sampler instanceof Nuts ? "nuts" : "hmc";
        return print(name, settings(sampler), settings(stan ? Nuts.stan() : Nuts.defaults()));
    }

    static String print(String name, Map<String, Object> settings, Map<String, Object> defaults) {
        StringJoiner text = new StringJoiner(",", name + ":", "").setEmptyValue(name);
        settings.forEach((key, value) -> {
            if (!value.equals(defaults.get(key))) {
                text.add(key + "=" + value);
            }
        });
        return text.toString();
    }

    private static Map<String, Object> settings(HamiltonianSampler<?> sampler) {
        Map<String, Object> all = new LinkedHashMap<>();
        if (sampler instanceof Nuts nuts) {
            all.put("depth", nuts.maxDepth());
            all.put("quarter-turns", nuts.settings.quarterTurns ? "auto" : "off");
        } else if (sampler instanceof Hmc hmc) {
            all.putAll(hmc.steps > 0 ? Map.of("steps", hmc.steps) : Map.of("time", hmc.time));
        }
        HamiltonianSettings settings = sampler.settings;
        all.put("adapt", settings.adaptation.getClass().getSimpleName().toLowerCase(Locale.ROOT));
        if (settings.adaptation instanceof Adaptation.Windowed stages) {
            all.put("init-buffer", stages.initBuffer());
            all.put("window", stages.window());
            all.put("term-buffer", stages.termBuffer());
        }
        all.put("metric", nameOf(sampler.metric()));
        all.put("accept", settings.targetAccept);
        all.put("rescale", settings.rescaling ? "auto" : "off");
        all.put("stepsize", settings.stepSize);
        all.put("jitter", settings.jitter);
        all.put("gamma", settings.gamma);
        all.put("kappa", settings.kappa);
        all.put("t0", settings.t0);
        Stream.of(settings.ownMetric, settings.integrator, settings.stoppingRule, settings.coordinates)
                .filter(Objects::nonNull)
                .forEach(part -> all.merge("own-parts", 1, (count, one) -> (int) count + 1));
        InverseMetric metric = settings.inverseMetric;
        if (metric != null) {
            Object numbers = metric instanceof InverseMetric.Dense ? metric.covariance() : metric.variances();
            all.put("inverse-metric", Integer.toHexString(Arrays.deepHashCode(new Object[] {numbers})));
        }
        return all;
    }

    private static String nameOf(MetricKind kind) {
        return kind.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
