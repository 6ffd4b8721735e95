package org.kemiri.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kemiri.Model;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.stan.Stan;

/** Follows the manual's recipe for a distribution, and uses the result from both front ends. */
class NewFamilyTest {
    private static final Path REGISTRY =
            Path.of("../core/src/main/java/org/kemiri/internal/dist/registry/Families.java");
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    /** The family's file, and its line in the registry. */
    static List<String> recipe() throws IOException {
        return Page.read(Path.of("architecture.md")).code("java").stream()
                .filter(code -> code.contains("Gompertz"))
                .toList();
    }

    @Test
    void oneFileAndOneLineGiveEveryFormAndLoadNoOtherFamily(@TempDir Path folder) throws Exception {
        List<String> recipe = recipe();
        String registry = Files.readString(REGISTRY)
                .replaceFirst("import ", "import org.kemiri.internal.dist.Gompertz;\nimport ")
                .replaceFirst("if \\(search", recipe.get(1) + "if (search");
        compile(
                folder,
                Files.writeString(folder.resolve("Gompertz.java"), recipe.get(0)),
                Files.writeString(folder.resolve("Families.java"), registry));

        List<URL> path = new ArrayList<>(List.of(folder.toUri().toURL()));
        for (String entry : CLASS_PATH.split(File.pathSeparator, -1)) {
            path.add(Path.of(entry).toUri().toURL());
        }
        Set<String> loaded = ConcurrentHashMap.newKeySet();
        try (var extended = new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                loaded.add(name.replace("org.kemiri.internal.dist.", ""));
                return super.findClass(name);
            }
        }) {
            ((Runnable) extended.loadClass(Uses.class.getName())
                            .getConstructor()
                            .newInstance())
                    .run();
        }
        assertThat(loaded)
                .contains("Gompertz", "Normal")
                .doesNotContain("Weibull", "Poisson", "NegativeBinomial", "multivariate.Wishart", "multivariate.Glm");
    }

    private static void compile(Path folder, Path family, Path registry) {
        var messages = new ByteArrayOutputStream();
        String[] arguments = {
            "-d", folder.toString(), "-cp", CLASS_PATH, "-proc:none", family.toString(), registry.toString()
        };
        int status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments);
        assertThat(status).as(messages.toString(StandardCharsets.UTF_8)).isZero();
    }

    /** Runs in the copy of Kemiri that has the family. */
    public static final class Uses implements Runnable {
        private static final String TRUNCATED = """
            data { real y; }
            parameters { real a; }
            model { a ~ normal(0, 0.1); y ~ gompertz(exp(a), 2) T[0.25, ]; }
            """;

        private static final class Truncated extends Model {
            Truncated() {
                observe(
                        "y",
                        continuous("gompertz", param("a", normal(0, 0.1)).exp(), constant(2))
                                .above(0.25));
            }
        }

        @Override
        public void run() {
            double hazard = 3 * Math.expm1(1);
            assertThat(value("gompertz_lpdf(0.5 | 3, 2)")).isCloseTo(Math.log(6) + 1 - hazard, within(1e-12));
            assertThat(value("gompertz_lccdf([0.5, 0.5] | 3, 2)")).isCloseTo(-2 * hazard, within(1e-12));
            assertThat(value("gompertz_cdf(0.5 | 3, 2)")).isCloseTo(-Math.expm1(-hazard), within(1e-12));
            assertThat(value("gompertz_lcdf(0.5 | 3, 2)")).isCloseTo(Math.log1p(-Math.exp(-hazard)), within(1e-12));
            assertThat(value("size(gompertz_rng([3, 4, 5], 2))")).isEqualTo(3);
            assertThat(Stan.parse("parameters { real t; } model { t ~ gompertz(1, 2); }")
                            .compile()
                            .warnings())
                    .anyMatch(warning -> warning.contains("<lower=0>"));
            isTruncatedGompertz(Stan.parse(TRUNCATED).compile());
            isTruncatedGompertz(new Truncated().compile());
        }

        private static double value(String expression) {
            return Stan.parse("transformed data { real x = " + expression
                            + "; } parameters { real a; } model { target += x; }")
                    .compile()
                    .bind(Values.empty())
                    .newDensity()
                    .evaluate(new double[1], new double[1]);
        }

        /** The hazard past the bound is exponential. Its mean of 400 draws is off by 0.25 about once in a million. */
        private static void isTruncatedGompertz(Program program) {
            double[] slope = new double[1];
            program.bind(Values.empty().with("y", NdArray.of(0.5))).newDensity().evaluate(new double[1], slope);
            assertThat(slope[0]).isCloseTo(1 - (Math.exp(1) - Math.exp(0.5)), within(1e-12));

            var random = new SplittableRandom(1);
            double mean = 0;
            for (int i = 0; i < 400; i++) {
                Values draw = program.simulate(Values.empty(), random);
                mean += Math.exp(draw.get("a").get(0))
                        * (Math.exp(2 * draw.get("y").get(0)) - Math.exp(0.5))
                        / 400;
            }
            assertThat(mean).isCloseTo(1, within(0.25));
        }
    }
}
