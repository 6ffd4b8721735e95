package org.kemiri;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.kemiri.Fitted.DRAWS;
import static org.kemiri.Fitted.assertNormal;
import static org.kemiri.Fitted.column;
import static org.kemiri.Points.logNormal;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.kemiri.internal.fitted.Predictor;

/**
 * Predictions from draws that are all the same, whose distribution is known. Moments are allowed 5 standard errors, so
 * the whole class raises a false alarm for under one seed in 20,000.
 */
class PredictionTest {
    static final class Nested extends Model {
        final Dim n = dim("N"), stores = dim("S"), regions = dim("R");
        final Index store = index("store", n, stores), region = index("region", stores, regions);
        final Vec x = data("x", n), area = data("area", stores);
        final Real slope = param("slope", normal(0, 1));
        final Vec regional = param("regional", regions, normal(0, 3));
        final Vec level =
                param("level", stores, normal(regional.at(region).plus(area), 2).nonCentred());
        final Vec mu = derived("mu", level.at(store).plus(x.minus(x.mean()).times(slope)));
        final Vec y = observe("y", n, normal(mu, 1));
        final Real total = derived("total", mu.sum()),
                typical = derived("typical", level.mean().plus(x.mean()));
    }

    private final Nested m = new Nested();
    private final Values truth =
            Values.empty().with(m.slope, 2).with(m.regional, 10, 20).with(m.level, 11, 22, 33);
    private final Values numbers =
            Values.empty().with(m.x, 1, 2, 6).with(m.y, 0, 0, 0).with(m.area, 1, 2, 3);
    private final Values labelled =
            numbers.with(m.stores, "a", "b", "c").with(m.store, "c", "a", "b").with(m.region, "east", "west", "west");

    @Test
    void groupsAreMatchedByLabelAndSummariesKeepTheirValues() {
        Predictor.Columns next = Fitted.of(m, labelled, truth)
                .predict(Values.empty().with(m.store, "c", "b").with(m.x, 4, 5));
        assertThat(column(next, "mu", 0)).containsOnly(33 + 2 * (4 - 3));
        assertNormal(column(next, "y", 1), 22 + 2 * (5 - 3), 1);
        assertThat(next.layout().labels("level", 0)).containsExactly("b", "c");
        assertThat(column(next, "total", 0)).containsOnly(35 + 26);
        assertThat(next.layout().find("typical")).isEmpty();
    }

    @Test
    void newGroupsAreDrawnFromTheirPopulationOncePerDraw() {
        Table rows = Table.empty()
                .with("store", "d", "e", "d", "a")
                .with("region", "west", "north", "west", "east")
                .with("area", 5, 7, 5, 1)
                .with("x", 3, 3, 3, 3);
        Fitted fit = Fitted.of(m, labelled, truth);
        Predictor.Columns next = fit.predict(fit.predictor().read(fit.memory(), rows, false));
        assertNormal(column(next, "y", 0), 20 + 5, 4 + 1);
        assertNormal(column(next, "y", 1), 7, 9 + 4 + 1);
        assertThat(column(next, "mu", 2)).isEqualTo(column(next, "mu", 0));
        assertThat(column(next, "mu", 3)).containsOnly(11);
    }

    @Test
    void aNewGroupNeedsItsOwnData() {
        Fitted fit = Fitted.of(m, labelled, truth);
        assertThatThrownBy(
                        () -> fit.predict(Values.empty().with(m.store, "a", "d").with(m.x, 4, 5)))
                .hasMessageContaining("is needed for d, which the fit never saw");
        assertThatThrownBy(() -> fit.predict(
                        Values.empty().with(m.store, "a").with(m.x, 4).with(m.area, 9)))
                .hasMessageContaining("Give S a label for each");
        assertThatThrownBy(() -> fit.predict(Values.empty().with(m.store, "a")))
                .hasMessageContaining("x (PredictionTest.java")
                .hasMessageContaining("is missing");
        assertThatThrownBy(() -> fit.predict(Values.empty())).hasMessageContaining("nothing along [N]");
    }

    @Test
    void numberedGroupsPastTheFittedOnesAreNew() {
        Fitted fit = Fitted.of(m, numbers.with(m.store, 2, 0, 1).with(m.region, 0, 1, 1), truth);
        assertThat(column(fit.predict(Values.empty().with(m.store, 1).with(m.x, 3)), "mu", 0))
                .containsOnly(22);
        Values more = Values.empty()
                .with(m.store, 3)
                .with(m.x, 3)
                .with(m.area, 1, 2, 3, 4)
                .with(m.region, 0, 1, 1, 0);
        assertNormal(column(fit.predict(more), "mu", 0), 10 + 4, 4);
        assertThatThrownBy(() -> fit.predict(Values.empty().with(m.store, "a").with(m.x, 3)))
                .hasMessageContaining("by position alone");
        assertThatThrownBy(() ->
                        fit.predict(Values.empty().with(m.store, 2_000_000_000).with(m.x, 3)))
                .hasMessageContaining("far past the 3");
    }

    @Test
    void heldOutRowsAreScoredWithTheirConstants() {
        Values heldOut = Values.empty().with(m.store, "b").with(m.x, 4).with(m.y, 23.5);
        assertThat(column(Fitted.of(m, labelled, truth).score(heldOut), "y", 0)[7])
                .isCloseTo(logNormal(23.5, 24, 1), within(1e-12));
    }

    static final class Series extends Model {
        final Dim days = dim("T");
        final Real phi = param("phi", uniform(-1, 1));
        final Vec level = param(
                "level",
                days,
                markov(normal(0, 1), last -> normal(last.times(phi), 1)).nonCentred());
        final Vec y = observe(
                "y", days, recurrence(constant(1), v -> normal(0, v.sqrt()), (v, today) -> v.plus(today.square())));
    }

    @Test
    void aSeriesGoesOnFromItsLastState() {
        Series s = new Series();
        Fitted fit = Fitted.of(
                s,
                Values.empty().with(s.y, 1, 2, -3),
                Values.empty().with(s.phi, 0.5).with(s.level, 1, 2, 8));
        Predictor.Columns next = fit.predict(Values.empty().with(s.days, 2));
        assertNormal(column(next, "level", 0), 4, 1);
        assertNormal(column(next, "level", 1), 2, 1.25);
        assertNormal(column(next, "y", 0), 0, 1 + 1 + 4 + 9);
        assertThat(column(fit.score(Values.empty().with(s.y, 1, 2)), "y", 1)[0])
                .isCloseTo(logNormal(2, 0, 4), within(1e-12));
    }

    @Test
    void aSeriesDoesNotTakeFittedRowsForFutureOnes() {
        Series s = new Series();
        Fitted fit = Fitted.of(s, Values.empty().with(s.days, "mon", "tue").with(s.y, 1, 2), Values.empty());
        assertThatThrownBy(() -> fit.predict(Values.empty().with(s.days, "tue", "wed")))
                .hasMessageContaining("Give only later rows");
    }

    @Test
    void aParameterOfEachRowIsNewUnlessItsLabelWasFitted() {
        final class Schools extends Model {
            final Dim j = dim("J");
            final Vec theta = param("theta", j, normal(0, 2)), y = observe("y", j, normal(theta, 1));
        }
        Schools s = new Schools();
        Fitted fit = Fitted.of(
                s,
                Values.empty().with(s.j, "a", "b").with(s.y, 1, 2),
                Values.empty().with(s.theta, 5, 9));
        Predictor.Columns named = fit.predict(Values.empty().with(s.j, "c", "b"));
        assertNormal(column(named, "y", 0), 0, 5);
        assertNormal(column(named, "y", 1), 9, 1);
        assertNormal(column(fit.predict(Values.empty().with(s.j, 1)), "y", 0), 0, 5);
    }

    @Test
    void aSeriesOfGroupsIsExtendedInOrder() {
        final class Weekly extends Model {
            final Dim n = dim("N"), weeks = dim("W");
            final Index week = index("week", n, weeks);
            final Vec level = param("level", weeks, markov(normal(0, 1), last -> normal(last, 1)));
            final Vec y = observe("y", n, normal(level.at(week), 1));
        }
        Weekly w = new Weekly();
        Fitted fit = Fitted.of(
                w,
                Values.empty().with(w.week, "w9", "w8").with(w.y, 0, 0),
                Values.empty().with(w.level, 3, 5));
        Predictor.Columns next = fit.predict(Values.empty().with(w.week, "w11", "w8", "w10"));
        assertNormal(column(next, "y", 0), 5, 3);
        assertNormal(column(next, "y", 1), 3, 1);
        assertThatThrownBy(() -> fit.predict(Values.empty().with(w.week, "w2")))
                .hasMessageContaining("must sort after");
    }

    @Test
    void featuresFollowTheirLabelsAndMissingPredictorsAreDrawn() {
        final class Features extends Model {
            final Dim n = dim("N"), k = dim("K");
            final Mat x = data("x", n, k);
            final Vec beta = param("beta", k, normal(0, 1)),
                    dose = observe("dose", n, normal(7, 2).allowMissing());
            final Vec y = observe("y", n, normal(x.times(beta).plus(dose), 1));
        }
        Features f = new Features();
        Values data = Values.empty()
                .with(f.k, "age", "size")
                .with(f.x, new double[1][2])
                .with(f.dose, Double.NaN)
                .with(f.y, 0);
        Fitted fit = Fitted.of(f, data, Values.empty().with(f.beta, 1, 100));
        Values swapped = Values.empty().with(f.k, "size", "age").with(f.x, new double[][] {{2, 3}, {2, 3}});
        Predictor.Columns next = fit.predict(swapped.with(f.dose, 1, Double.NaN));
        assertNormal(column(next, "y", 0), 204, 1);
        assertNormal(column(next, "y", 1), 210, 5);
        assertNormal(column(fit.predict(swapped), "y", 0), 210, 5);
        assertThatThrownBy(() -> fit.predict(swapped.with(f.k, "size", "height")))
                .hasMessageContaining("must be those of the fit");
    }

    @Test
    void correlatedEffectsOfANewGroupAreDrawnTogether() {
        final class Pairs extends Model {
            final Dim n = dim("N"), j = dim("J"), k = dim("K", 2);
            final Index group = index("group", n, j);
            final Mat correlation = param("correlation", k, k, lkj(2));
            final Mat b = param("b", j, k, multiNormal(0, correlation).nonCentred());
            final Vec y = observe("y", n, normal(b.at(group).rowSums(), 1));
        }
        Pairs p = new Pairs();
        Values parameters = Values.empty()
                .with(p.correlation, new double[][] {{1, 0.5}, {0.5, 1}})
                .with(p.b, new double[][] {{1, 2}, {3, 4}});
        Predictor.Columns next = Fitted.of(
                        p, Values.empty().with(p.group, "a", "b").with(p.y, 0, 0), parameters)
                .predict(Values.empty().with(p.group, "new", "b"));
        assertNormal(column(next, "y", 0), 0, 3 + 1);
        assertNormal(column(next, "y", 1), 7, 1);
    }

    @Test
    void rowsThatAreDrawnTogetherCannotBeExtended() {
        DensityTest.Process process = new DensityTest.Process();
        Fitted fit = Fitted.of(process, process.data, Values.empty());
        assertThatThrownBy(() -> fit.predict(process.data)).hasMessageContaining("are drawn together");
    }

    @Test
    void aVectorMadeFromAllTheRowsIsNeverRemadeFromNewOnes() {
        final class Shares extends Model {
            final Dim n = dim("N");
            final Vec x = data("x", n), y = observe("y", n, normal(x.softmax(), param("sd", halfNormal(1))));
        }
        Shares s = new Shares();
        Values data = Values.empty().with(s.x, 1, 2).with(s.y, 0, 1);
        assertThatThrownBy(() -> Fitted.of(s, data, Values.empty()).predict(data))
                .hasMessageContaining("softmax(x) depends on all the rows at once");
    }

    @Test
    void simulationKeepsGivenParametersAndDrawsTheRest() {
        Program program = m.compile();
        RandomGenerator rng = new SplittableRandom(1);
        Values given = labelled.without("y").with(m.slope, 2).with(m.regional, 10, 20);
        assertNormal(
                DoubleStream.generate(() -> program.simulate(given, rng).get(m.y)[0])
                        .limit(DRAWS)
                        .toArray(),
                20 + 3 - 4,
                5);
        assertThat(program.bind(program.simulate(given, rng)).layout().labels("level", 0))
                .containsExactly("a", "b", "c");
    }
}
