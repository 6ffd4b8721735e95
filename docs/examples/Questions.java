import java.nio.file.Path;
import java.util.List;
import org.kemiri.*;
import org.kemiri.io.*;
import org.kemiri.sampler.*;
import org.kemiri.sbc.study.*;

/** Three questions about a pilot trial, each answered by many fits. The argument is the table of its data. */
public final class Questions {
    static final class Trial extends Model {
        final Dim patients = dim("N");
        final Vec treated = data("treated", patients);
        final Real base = param("base", normal(0, 1)), effect = param("effect", normal(0, 0.5));
        final Real sigma = param("sigma", lognormal(0, 0.5));
        final Vec y = observe("y", patients, normal(treated.times(effect).plus(base), sigma));
    }

    public static void main(String[] args) {
        Program program = new Trial().compile();
        Values pilot = DataFiles.of(program).read(List.of(Path.of(args[0])));
        Decision works = Decision.parse("effect > 0");

        DesignReport plan = Design.of(program, pilot, works)
                .varying("N", 50, 200)
                .withTruth(Values.empty().with("effect", 0.5))
                .withSimulations(200)
                .run();
        System.out.println(plan);

        SensitivityReport priors = Sensitivity.of(program.bind(pilot)).deciding(works).run();
        System.out.println(priors);

        Fit fit = Sampling.defaults().run(program.bind(pilot));
        Elpd score = CrossValidation.of(fit).withFolds(5).run();
        System.out.println(score);
    }
}
