import java.nio.file.Path;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.io.DataFiles;
import org.kemiri.sampler.Advi;
import org.kemiri.sampler.ApproximationReport;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Pathfinder;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.SbcReport;

/** Approximates the straight line's posterior. Its argument is the path of linear.json. */
public class Approximating {
    public static void main(String[] args) {
        Program program = new Linear().compile();
        Values data = DataFiles.read(Path.of(args[0]));
        Posterior posterior = program.bind(data);

        Fit fit = Pathfinder.defaults().withPaths(8).run(posterior).requireReliable();
        ApproximationReport report = fit.approximation().orElseThrow();
        SbcReport verdict = Sbc.of(program, data).withApproximation(Advi.fullRank()).quickLook().run();

        System.out.println("slope " + fit.real("beta").mean() + " " + report.paretoK());
        System.out.println(verdict);
    }
}
