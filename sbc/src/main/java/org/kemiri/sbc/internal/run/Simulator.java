package org.kemiri.sbc.internal.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.kemiri.KemiriException;
import org.kemiri.ModelException;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.sbc.Generator;
import org.kemiri.sbc.internal.report.Blame;

/** A source of true values and data, under its own names. Safe to share between threads. */
@FunctionalInterface
interface Simulator {
    /** @throws KemiriException if this one simulation fails */
    Values simulate(int number, long bindSeed, RandomGenerator rng);

    /** A program with no parameters. It is bound afresh each time, since its transformed data may be random. */
    static Simulator of(Program generator, Values design) {
        Program repeated = generator.varying(Set.of());
        return (number, bindSeed, rng) -> run(repeated, design, bindSeed, rng);
    }

    static Simulator of(Generator generator, Values design) {
        return (number, bindSeed, rng) -> UserCode.call("the generator", number, () -> generator.generate(design, rng));
    }

    /** A generator as it stands, or a second model run forwards. */
    static Program forwards(Program generator) {
        Set<String> observed = generator.observed();
        return observed.isEmpty() ? generator : generator.generator(observed, Set.of());
    }

    static Values run(Program generator, Values data, long bindSeed, RandomGenerator rng) {
        Posterior bound = generator.bind(data, bindSeed);
        if (bound.dimension() > 0) {
            throw new ModelException(generator.name() + " has parameters, but a generator has only random draws");
        }
        double[] row = new double[bound.layout().width()];
        List<String> rejections = new ArrayList<>();
        bound.onRejection(rejections::add).newRecorder().record(new double[0], rng, row);
        if (!rejections.isEmpty()) throw new ModelException(Blame.GENERATOR.mark(rejections.get(0)));
        return bound.layout().values(row);
    }
}
