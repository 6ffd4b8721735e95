package org.kemiri.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kemiri.spark.Processes.Jvm;

/** The packaged jar on real Spark, against the same command run locally. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class SparkSubmitIT {
    private static final String STAN_MODEL =
            "sbc my~models/mean.stan --include-path ../shared --generator demo/Means.java --data n.json";

    /** That model rejects some of its generator's data, so that failed fits travel too. The verdict is "miscalibrated". */
    private static final int REFUSES_DATA = 1;

    @TempDir
    Path root;

    private Path folder;
    private Processes processes;

    @BeforeEach
    void writeInputs() throws IOException {
        folder = Files.createDirectory(root.resolve("project"));
        processes = new Processes(folder, Files.createDirectory(root.resolve("scratch")));
        write("n.json", "{\"N\": 40}");
        write("../shared/prior.stan", "mu ~ normal(0, 1);");
        write("my models/mean.stan", """
                data { int N; vector[N] y; }
                transformed data { if (y[1] > 3.3) reject("too large: ", y[1]); }
                parameters { real mu; }
                model {
                #include prior.stan
                  y ~ normal(mu, 1);
                }""");
        write("demo/Means.java", """
                package demo;
                import org.kemiri.*;
                public class Means implements org.kemiri.sbc.Generator {
                    public Means() { System.err.println("generator made"); }
                    public Values generate(Values design, java.util.random.RandomGenerator rng) {
                        Trouble.strike();
                        double mu = rng.nextGaussian();
                        double[] y = new double[(int) design.get("N").get(0)];
                        java.util.Arrays.setAll(y, i -> rng.nextGaussian(mu, 1));
                        return Values.empty().with("mu", NdArray.of(mu)).with("y", NdArray.of(y));
                    }
                }""");
        write("demo/Trouble.java", """
                package demo;
                class Trouble {
                    static final java.util.Set<String> TASKS = new java.util.HashSet<>();
                    // In the 50th task, after which Spark names its thread. Preparing a run calls the generator too.
                    static void strike() {
                        synchronized (TASKS) {
                            if (!TASKS.add(Thread.currentThread().getName()) || TASKS.size() != 50) return;
                        }
                        System.err.println("well under way");
                        if (Boolean.getBoolean("throw")) throw new IllegalStateException("out of luck");
                        while (Boolean.getBoolean("hang")) java.util.concurrent.locks.LockSupport.parkNanos(1 << 28);
                    }
                }""");
    }

    @AfterEach
    void stop() {
        processes.close();
    }

    @Test
    void aResumedRunThatLosesAnExecutorWritesTheFilesOfALocalRun() throws Exception {
        processes.kemiri(STAN_MODEL + " --simulations 20 --out spark").status();
        Jvm driver = processes.submit(BareClusterManager.MASTER, STAN_MODEL + " --simulations 200 --out spark");
        Jvm victim = processes.executor(driver, 1, "-Dhang=true");
        victim.awaitErr("well under way");
        Jvm survivor = processes.executor(driver, 2);
        survivor.awaitErr("well under way");
        assertThat(Files.readAllLines(folder.resolve("spark/simulations.jsonl")))
                .hasSizeBetween(30, 100);
        victim.process().destroyForcibly();

        assertSameAsLocal(driver, STAN_MODEL + " --simulations 200", REFUSES_DATA);
        assertThat(driver.err()).contains("Lost executor");
        assertThat(survivor.err()).containsOnlyOnce("generator made");
        assertThat(folder.resolve("spark/simulations.jsonl")).content().contains("too large", "my models/mean.stan");
    }

    @Test
    void aWrongJavaModelStopsEarlyWithTheStatusOfALocalRun() throws Exception {
        write("Mean.java", """
                import org.kemiri.*;
                public class Mean extends Model {
                    final Real mu = param("mu", normal(0, 1));
                    final Vec y = observe("y", dim("N"), normal(mu, 1));
                }""");
        write("noisy.stan", """
                data { int N; }
                generated quantities {
                  real mu = normal_rng(0, 1);
                  array[N] real y = normal_rng(rep_vector(mu, N), 2);
                }""");
        String command = "sbc Mean.java --generator noisy.stan --stop-early --data "
                + folder.resolve("n.json").toString().replace(' ', '~');
        Jvm driver = processes.submit(BareClusterManager.MASTER, command + " --out spark");
        processes.executor(driver, 2);
        assertSameAsLocal(driver, command, 1);
    }

    @Test
    void aJobThatSparkGivesUpOnIsNoVerdictAndResumesLocally() throws Exception {
        String command = STAN_MODEL + " --simulations 100 --out spark";
        Jvm driver = processes.submit(BareClusterManager.MASTER, command, "-Dspark.task.maxFailures=1");
        Jvm victim = processes.executor(driver, 1, "-Dhang=true");
        victim.awaitErr("well under way");
        victim.process().destroyForcibly();
        assertThat(driver.status()).as(driver.err()).isEqualTo(2);
        assertThat(driver.err()).contains("error: Spark could not finish", "ExecutorLostFailure");
        assertThat(Files.readAllLines(folder.resolve("spark/simulations.jsonl")))
                .hasSizeBetween(30, 50);
        assertSameAsLocal(processes.kemiri(command), STAN_MODEL + " --simulations 100", REFUSES_DATA);
    }

    @Test
    void aGeneratorThatThrowsInATaskIsBadInput() throws Exception {
        Jvm driver = processes.submit("local[1]", STAN_MODEL, "-Dthrow=true");
        assertThat(driver.status()).as(driver.err()).isEqualTo(2);
        assertThat(driver.err())
                .containsPattern("error: the generator threw in simulation \\d+: .*out of luck \\(Trouble.java:10\\)")
                .doesNotContain("\tat ");
    }

    @Test
    void aRunThatIsEndedLeavesAPartialReport() throws Exception {
        Jvm driver = processes.submit("local[1]", STAN_MODEL + " --out spark", "-Dhang=true");
        driver.awaitErr("well under way");
        driver.process().destroy();
        driver.status();
        assertThat(folder.resolve("spark/report.json")).content().containsPattern("\"partial\" *: *true");
    }

    @Test
    void eachStudyWritesTheFilesOfALocalRun() throws Exception {
        write("d.json", "{\"N\": 4, \"y\": [1, 2, 0, 3]}");
        String model = "my~models/mean.stan --include-path ../shared --data d.json";
        processes.kemiri("sample " + model + " --out fit").status();
        Map<String, String> studies = Map.of(
                "design " + model + " --fit fit --vary N=4,8 --decide mu>0 --simulations 30 --truth mu=-1",
                        "design.jsonl",
                "score " + model + " --fit fit --folds 2", "elpd.json",
                "sensitivity " + model + " --decide mu>0", "sensitivity.csv");
        for (Map.Entry<String, String> study : studies.entrySet()) {
            Jvm driver = processes.submit("local[1]", study.getKey() + " --out spark");
            assertThat(driver.status()).as(driver.err()).isZero();
            assertThat(driver.err()).as("Spark ran").contains("SparkContext");
            assertThat(processes.kemiri(study.getKey() + " --out local").status())
                    .isZero();
            assertThat(folder.resolve("spark/" + study.getValue()))
                    .hasSameBinaryContentAs(folder.resolve("local/" + study.getValue()));
        }
    }

    private void assertSameAsLocal(Jvm driver, String command, int status) throws Exception {
        assertThat(driver.status()).as(driver.err()).isEqualTo(status);
        Jvm local = processes.kemiri(command + " --out local");
        assertThat(local.status()).as(local.err()).isEqualTo(status);
        assertThat(driver.out()).isEqualTo(local.out().replace("Report: local", "Report: spark"));
        for (String file : List.of("ranks.csv", "simulations.jsonl", "report.json", "report.html")) {
            assertThat(folder.resolve("spark/" + file)).hasSameBinaryContentAs(folder.resolve("local/" + file));
        }
    }

    private void write(String name, String text) throws IOException {
        Path file = folder.resolve(name).normalize();
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
