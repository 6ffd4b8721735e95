package org.kemiri.sbc.internal.run;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.kemiri.Input;
import org.kemiri.KemiriException;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.internal.audit.Derived;
import org.kemiri.sbc.Generator;

/** The user's generator, under the model's names, with some parameters read from the design and not drawn. */
public final class HeldGenerator implements Generator {
    private final Set<String> given;
    private final Set<String> dataNames = new HashSet<>();
    private final Generator draws;

    /** @throws KemiriException if there is no generator, or if its text shows that it cannot hold those */
    public HeldGenerator(Settings settings, Set<String> given) {
        this.given = Set.copyOf(given);
        if (settings.program != null)
            settings.program.inputs().stream().map(Input::name).forEach(dataNames::add);
        Program program = settings.generatorProgram;
        if (program != null) {
            Set<String> observed = program.observed();
            Program held = !observed.isEmpty()
                    ? program.generator(observed, given)
                    : given.isEmpty() ? program : ((Derived) program).holding(given);
            Program repeated = held.varying(given);
            draws = (design, rng) -> Simulator.run(repeated, design, rng.nextLong(), rng);
        } else if (settings.generator != null) {
            draws = settings.generator;
        } else {
            throw new KemiriException("there is no generator: supply one first");
        }
    }

    static boolean isSupplied(Settings settings) {
        return settings.generator != null || settings.generatorProgram != null;
    }

    @Override
    public Values generate(Values design, RandomGenerator rng) {
        Values outputs = draws.generate(design, rng);
        Map<String, NdArray> named = new LinkedHashMap<>();
        for (String output : outputs.names()) {
            String stem = output.replaceFirst(Scenarios.SIMULATED + "$", "");
            boolean isRenamed = !dataNames.contains(output)
                    && (outputs.find(stem).isEmpty() || Scenarios.isEcho(design, outputs, stem));
            if (!Scenarios.isEcho(design, outputs, output)) named.put(isRenamed ? stem : output, outputs.get(output));
        }
        for (String name : given) {
            NdArray drawn = named.put(name, design.get(name));
            if (drawn != null
                    && !Arrays.equals(drawn.toDoubles(), design.get(name).toDoubles())) {
                throw new UserCode.Failure(
                        "the generator draws " + name + " although it is given a value. Have it use design.find(\""
                                + name + "\") when that is present.");
            }
        }
        return Values.of(named);
    }
}
