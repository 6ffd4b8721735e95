import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.kemiri.*;
import org.kemiri.io.DataFiles;
import org.kemiri.sbc.*;
import org.kemiri.stan.Stan;

/** Catches a wrong generator and a wrong sampler. The arguments are the paths of linear.stan and linear.json. */
public final class Calibrating {
    static final Linear m = new Linear();

    public static void main(String[] args) {
        Values design = read(load(Path.of(args[0])), Path.of(args[1]));
        Generator generator = new WrongLinearGenerator();
        SbcReport report = Sbc.of(m, design).withGenerator(generator).run();
        System.out.println("wrong generator: " + report.verdict());

        Sbc custom = Sbc.of(m, design)
                .withQuantity("alpha*beta", d -> d.get(m.alpha) * d.get(m.beta))
                .rejectingIf(data -> Arrays.stream(data.get(m.y)).anyMatch(y -> Math.abs(y) > 100))
                .withBackend((data, rng) -> myOwnSampler(data, rng)); // an Iterator<Values>
        SbcReport lazy = custom.withSimulations(50).run();
        System.out.println("prior as posterior: " + lazy.verdict());
        lazy.flagged().forEach(quantity -> System.out.println("flagged: " + quantity.name()));
    }

    /** Ignores the data and draws from the prior, which only log_likelihood can reveal. */
    static Iterator<Values> myOwnSampler(Values data, RandomGenerator rng) {
        return Stream.generate(() -> Values.empty()
                        .with(m.alpha, rng.nextGaussian(0, 2.5))
                        .with(m.beta, rng.nextGaussian())
                        .with(m.sigma, Math.abs(rng.nextGaussian())))
                .iterator();
    }

    static Program load(Path file) {
        Model model = Stan.load(file);      // or Stan.parse(text)
        Program program = model.compile();
        Real beta = model.real("beta");     // handles are found by name
        System.out.println(program.name() + " has " + beta);
        return program;
    }

    static Values read(Program program, Path file) {
        Values data = DataFiles.of(program).read(List.of(file));
        return data;
    }
}
