package org.kemiri.sbc.internal.run;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.kemiri.KemiriException;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.sbc.Generator;

/** Makes true values and data for a design that differs from one simulation to the next. Safe to share between threads. */
public final class Worlds {
    private interface Source {
        Values draw(Values design, int number, long bindSeed, RandomGenerator rng);
    }

    private final Program model;
    private final Source source;

    private Worlds(Program model, Source source) {
        this.model = model;
        this.source = source;
    }

    /** @param isIndependent false if it was derived from the model, whose random transformed data it must then share */
    public static Worlds of(Program model, Program generator, boolean isIndependent) {
        Program forwards = isIndependent ? Simulator.forwards(generator) : generator;
        return new Worlds(
                model,
                (design, number, seed, rng) -> Simulator.run(
                        forwards, design, isIndependent ? Purpose.BIND_GENERATOR.seed(seed, 0) : seed, rng));
    }

    public static Worlds of(Program model, Generator generator) {
        return new Worlds(
                model,
                (design, number, seed, rng) -> Simulator.of(generator, design).simulate(number, seed, rng));
    }

    /** Whether a failure is a mistake in the user's code, which should end a run. */
    public static boolean isMistake(KemiriException failure) {
        return failure instanceof UserCode.Failure;
    }

    /** Its truth holds whatever the design and the generator give that is not data of the model. */
    public BoundScenario get(Values design, long seed, int number) {
        long bindSeed = Purpose.BIND.seed(seed, number);
        Values outputs = source.draw(design, number, bindSeed, Purpose.SIMULATE.rng(seed, number));
        Map<String, NdArray> all = new LinkedHashMap<>();
        for (String name : outputs.names()) {
            all.put(name, outputs.get(name));
            String stem = name.endsWith(Scenarios.SIMULATED)
                    ? name.substring(0, name.length() - Scenarios.SIMULATED.length())
                    : name;
            if (!outputs.names().contains(stem)) all.put(stem, outputs.get(name));
        }
        if (model.inputs().stream().noneMatch(input -> all.containsKey(input.name()))) {
            throw new UserCode.Failure("there is nothing to simulate: the generator outputs " + outputs.names()
                    + ", and none of them is data of " + model.name() + ". Name an output as the model does.");
        }
        Values world = design.withAll(Values.of(all));
        return new BoundScenario(new Scenario(number, world, world, bindSeed, 0), model.bind(world, bindSeed));
    }
}
