package org.kemiri.sbc.internal.run;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.kemiri.Program;
import org.kemiri.Target;
import org.kemiri.Values;
import org.kemiri.sampler.Sampler;
import org.kemiri.sbc.FitHealth;

/**
 * Fits as a calibration run does, for an analysis that wants all of a fit's states.
 *
 * @param effective how many nearly independent draws a fit runs for. It holds four to eight times as many states
 */
public record Fitter(Sampler sampler, int chains, int effective) {
    /** Points of unconstrained space, chain after chain. */
    public record Sample(List<double[]> positions, FitHealth health) {}

    /** @throws org.kemiri.KemiriException if the fit fails */
    public Sample fit(Target target, long seed) {
        Settings settings = new Settings(null, Values.empty());
        settings.sampler = sampler;
        settings.chains = chains;
        settings.draws = effective;
        settings.seed = seed;
        settings.maxGradients *= chains;
        Thinner.Result fit = Thinner.fit(settings, target, Values.empty(), 1);
        return new Sample(fit.unthinned(), fit.health());
    }

    /** A bound from below on the iterations of a fit. */
    public long leastIterations() {
        return (long) Thinner.FIRST_STATES * effective;
    }

    /** What fits of a model depend on, by name. */
    public Map<String, String> inputs(Program program, Values data) {
        Map<String, String> inputs = new LinkedHashMap<>();
        inputs.put("model", hash(program));
        inputs.put("data", new Digest().add(data).finish());
        inputs.put("sampler", Settings.isNamed(sampler) ? sampler.toString() : "custom");
        inputs.put("sampler's code", SamplerCode.hash(sampler));
        inputs.put("length of a fit", chains + " " + effective);
        return inputs;
    }

    public static String hash(Program program) {
        return new Digest().add(program.fingerprint()).finish();
    }

    /** Of numbers that were computed, and so may differ in the last place between machines. */
    public static String hash(Values values) {
        return new Digest().addComputed(values).finish();
    }
}
