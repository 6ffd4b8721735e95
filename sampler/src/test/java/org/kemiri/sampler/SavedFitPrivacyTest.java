package org.kemiri.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.kemiri.Dim;
import org.kemiri.Index;
import org.kemiri.Model;
import org.kemiri.Program;
import org.kemiri.Real;
import org.kemiri.Values;
import org.kemiri.Vec;

/** A saved fit holds no training rows unless the user asks. */
class SavedFitPrivacyTest {
    private static final double X = 0.712345, Y = 0.803212, UNUSED = 0.555125;

    static final class Gaps extends Model {
        final Dim n = dim("N"), sites = dim("J");
        final Index site = index("site", n, sites);
        final Vec x = observe("x", n, normal(0, 1).allowMissing());
        final Vec level = param("level", sites, normal(0, 1));
        final Vec y = observe("y", n, normal(level.at(site).plus(x), 1).allowMissing());
    }

    private final Gaps gaps = new Gaps();
    private final Program program = gaps.compile();
    private final Values data = Values.empty()
            .with(gaps.site, "a", "b", "a")
            .with(gaps.x, X, Double.NaN, 1)
            .with(gaps.y, Y, 1, Double.NaN)
            .with("unused", UNUSED);
    private final Values next = Values.empty().with(gaps.site, "b").with(gaps.x, 2);

    private static Fit fit(Program program, Values data) {
        return Sampling.defaults().withChains(2).withDraws(20).run(program.bind(data));
    }

    private static byte[] saved(Fit fit, boolean withData) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        if (withData) {
            fit.saveWithData(out);
        } else {
            fit.save(out);
        }
        return out.toByteArray();
    }

    private static boolean holds(byte[] file, double number) {
        byte[] bytes = ByteBuffer.allocate(Double.BYTES).putDouble(number).array();
        return new String(file, StandardCharsets.ISO_8859_1).contains(new String(bytes, StandardCharsets.ISO_8859_1));
    }

    private static Fit assertWithheld(Program program, Values data, Values next, double... secrets) throws IOException {
        Fit fit = fit(program, data);
        for (double secret : secrets) {
            assertThat(holds(saved(fit, false), secret)).as("%s", secret).isFalse();
            assertThat(holds(saved(fit, true), secret)).as("%s", secret).isTrue();
        }
        Fit loaded = Fit.load(new ByteArrayInputStream(saved(fit, false)), program);
        assertThat(loaded.predict(next, new Random(1)).columns().arrays())
                .isNotEmpty()
                .isDeepEqualTo(fit.predict(next, new Random(1)).columns().arrays());
        return loaded;
    }

    @Test
    void dataWithGapsKeepsOnlyWhatFillsThem() throws IOException {
        Fit loaded = assertWithheld(program, data, next, X, Y);
        Fit original = fit(program, data);
        assertThat(loaded.get(gaps.y).at(2).toArray())
                .isEqualTo(original.get(gaps.y).at(2).toArray());
        assertThat(loaded.summary().problems()).noneMatch(problem -> problem.kind() == Problem.Kind.NOT_FINITE);
        assertThat(FittedModel.of(program.bind(data), loaded.draws()).loo()).isEqualTo(original.loo());
        assertThatThrownBy(loaded::loo).hasMessageContaining("saveWithData");
    }

    @Test
    void aFitSavedWithItsDataDoesWhatTheOriginalDoes() throws IOException {
        Fit fit = fit(program, data);
        byte[] file = saved(fit, true);
        assertThat(holds(file, UNUSED)).isFalse();
        Fit loaded = Fit.load(new ByteArrayInputStream(file), program);
        assertThat(loaded.loo()).isEqualTo(fit.loo());
        assertThat(loaded.summary()).hasToString(fit.summary().toString());
        assertThat(loaded.predict(next, new Random(1)).columns().arrays())
                .isDeepEqualTo(fit.predict(next, new Random(1)).columns().arrays());
        assertThat(saved(loaded, false)).isEqualTo(saved(fit, false));
    }

    @Test
    void aSingleObservationIsLeftOut() throws IOException {
        class Single extends Model {
            final Real y = observe("y", normal(param("mu", normal(0, 1)), 1));
        }
        Single m = new Single();
        assertWithheld(m.compile(), Values.empty().with(m.y, Y), Values.empty(), Y);
    }

    @Test
    void outcomesOfGroupsAreLeftOut() throws IOException {
        class Schools extends Model {
            final Dim n = dim("N"), schools = dim("J");
            final Index school = index("school", n, schools);
            final Vec level = param("level", schools, normal(0, 1));
            final Vec rating = observe("rating", schools, normal(level, 1));
            final Vec y = observe("y", n, normal(level.at(school), 1));
        }
        Schools m = new Schools();
        Values given = Values.empty().with(m.school, 0, 1).with(m.rating, X, 1).with(m.y, Y, 1);
        assertWithheld(m.compile(), given, Values.empty().with(m.school, 1), X, Y);
    }

    @Test
    void rowsThatOnlyAFactorReadsAreLeftOut() throws IOException {
        class Penalised extends Model {
            final Vec past = data("past", dim("M"));
            final Real mu = param("mu", normal(0, 1));
            final Vec y = observe("y", dim("N"), normal(mu, 1));

            Penalised() {
                factor("pull", past.minus(mu).square().sum().negate());
            }
        }
        Penalised m = new Penalised();
        Values given = Values.empty().with(m.past, X, 1).with(m.y, Y, 1);
        assertWithheld(m.compile(), given, Values.empty().with("N", 1), X, Y);
    }

    @Test
    void anExactGaussianProcessIsSavedOnlyWithLeave() throws IOException {
        var m = new Model() {
            final Dim n = dim("N");
            final Vec x = data("x", n);
            final Real sd = param("sd", lognormal(0, 1));
            final Vec y = observe("y", n, gaussianProcess(constant(0), x, matern32(sd, sd), sd));
        };
        Program process = m.compile();
        Fit fit = fit(process, Values.empty().with(m.x, X, 1).with(m.y, Y, 0));
        assertThatThrownBy(() -> saved(fit, false)).hasMessageContaining("To put them in the file, use saveWithData");
        byte[] file = saved(fit, true);
        Values point = Values.empty().with(m.x, 2);
        assertThat(Fit.load(new ByteArrayInputStream(file), process)
                        .predict(point, new Random(1))
                        .columns()
                        .arrays())
                .isDeepEqualTo(fit.predict(point, new Random(1)).columns().arrays());
    }
}
