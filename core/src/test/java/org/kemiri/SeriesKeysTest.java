package org.kemiri;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.internal.fitted.Predictor;

/** Variances are allowed 5 standard errors, so the class raises a false alarm for under one seed in 50,000. */
class SeriesKeysTest {
    private static final int DRAWS = 20_000;

    static final class Walk extends Model {
        final Dim n = dim("N"), steps = dim("T");
        final Index when = index("when", n, steps);
        final Vec level = param("level", steps, markov(normal(0, 20), last -> normal(last, 1)));
        final Vec y = observe("y", n, normal(level.at(when), 0.01));
    }

    static final class Daily extends Model {
        final Dim days = dim("T");
        final Real sd = param("sd", halfNormal(1));
        final Vec y = observe("y", days, markov(normal(0, 1), last -> normal(last, sd)));
    }

    record Row(Object when, double y) {}

    private final Walk m = new Walk();
    private final Program program = m.compile();

    private static Table rows(Object... keys) {
        return Table.of(Arrays.stream(keys).map(key -> new Row(key, 0)).toList());
    }

    private List<String> steps(Table table) {
        return program.bind(table).layout().labels("level", 0);
    }

    /** A random walk's variance is the number of steps that it has taken. */
    private void assertStepsAhead(Table fitted, Table asked, int steps) {
        Posterior posterior = program.bind(fitted);
        Predictor predictor = Predictor.of(program);
        Predictor.Columns draws = Points.repeated(posterior, Values.empty(), DRAWS);
        Predictor.Memory memory = predictor.remember(posterior, draws);
        Predictor.Columns next =
                predictor.predict(memory, draws, predictor.read(memory, asked, false), new SplittableRandom(3));
        double[] y = next.arrays()[next.layout().find("y").orElseThrow().offset()];
        assertThat(StatUtils.variance(y)).isCloseTo(steps + 1e-4, within(5 * (steps + 1e-4) * Math.sqrt(2.0 / DRAWS)));
    }

    @Test
    void typedKeysGiveOnePosterior() {
        List<IntFunction<Object>> kinds = List.of(
                i -> i,
                Month::of,
                i -> i - 7,
                i -> Instant.ofEpochMilli(500L * (i - 1)),
                i -> LocalDate.of(2025, 12, 25).plusDays(i),
                i -> Double.toString((i - 4) * 0.25));
        for (IntFunction<Object> key : kinds) {
            Table table = Table.of(IntStream.rangeClosed(1, 12)
                    .mapToObj(i -> new Row(key.apply(13 - i), i))
                    .toList());
            Values data = program.bind(table).data();
            assertThat(data.get(m.steps)).isEqualTo(12);
            assertThat(data.get(m.when)).containsExactly(11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2;-1;0 | -1;0;1;2",
                "2000;2030;2010 | 2000;2010;2020;2030",
                "w08;w11;w09 | w08;w09;w10;w11",
                "2026-03-02;2026-02-27;2026-02-28 | 2026-02-27;2026-02-28;2026-03-01;2026-03-02",
                "2026-01-05;2026-01-12;2026-01-26 | 2026-01-05;2026-01-12;2026-01-19;2026-01-26",
                "2026-01-01;2026-02-01;2026-04-01 | 2026-01-01;2026-02-01;2026-03-01;2026-04-01",
                "2025-12-31;2026-01-31;2026-03-31 | 2025-12-31;2026-01-31;2026-02-28;2026-03-31",
                "2025-11;2025-12;2026-02 | 2025-11;2025-12;2026-01;2026-02",
                "202511;202512;202602 | 202511;202512;202601;202602",
                "20260130;20260131;20260202 | 20260130;20260131;20260201;20260202",
                "2025Q3;2025Q4;2026Q2 | 2025Q3;2025Q4;2026Q1;2026Q2",
                "2026-W51;2026-W52;2027-W01 | 2026-W51;2026-W52;2026-W53;2027-W01",
                "2026-01-01 23:00:00;2026-01-02 01:00:00;2026-01-01 22:00:00"
                        + " | 2026-01-01 22:00:00;2026-01-01 23:00:00;2026-01-02T00:00:00;2026-01-02 01:00:00",
                "2026-03-28T09:00+01:00;2026-03-29T09:00+02:00;2026-03-30T09:00+02:00"
                        + " | 2026-03-28T09:00+01:00;2026-03-29T09:00+02:00;2026-03-30T09:00+02:00"
            })
    void stepsWithNoRowsKeepTheirPlace(String keys, String expected) {
        assertThat(steps(rows((Object[]) keys.split(";")))).containsExactly(expected.split(";"));
    }

    @Test
    void anEnumOrAGivenOrderSaysWhatLiesBetween() {
        assertThat(steps(rows(Month.MAY, Month.MARCH))).containsExactly("MARCH", "APRIL", "MAY");
        assertThat(steps(rows("may", "mar").withOrder("when", "mar", "apr", "may")))
                .containsExactly("mar", "apr", "may");
        assertThat(steps(rows("2026-01-02", "2026-01-05", "2026-01-06")
                        .withOrder("when", "2026-01-02", "2026-01-05", "2026-01-06")))
                .hasSize(3);
    }

    @Test
    void stepsAreNeverGuessed() {
        assertThatThrownBy(() -> steps(rows("Jan", "Feb", "Mar")))
                .hasMessageContainingAll("in which order Feb, Jan, Mar come", "--order when=", "withOrder(\"when\"");
        assertThatThrownBy(() -> steps(rows("31/01/2026", "01/02/2026"))).hasMessageContaining("2026-01-31");
        assertThatThrownBy(() -> steps(rows("10:00:00", "10:07:13", "10:31:02")))
                .hasMessageContaining("not whole steps apart");
        assertThatThrownBy(() -> steps(rows(1, 2, 1_000_000_000))).hasMessageContaining("stray label");
    }

    @Test
    void aForecastCountsTheStepsThatItSkips() {
        LocalDate last = LocalDate.of(2026, 3, 2);
        assertStepsAhead(rows(last.minusDays(1), last), rows(last.plusDays(30)), 30);
        assertStepsAhead(rows(last), rows(last.plusDays(3)), 3);
        assertStepsAhead(rows(last.minusWeeks(1), last), rows(last.plusWeeks(4)), 4);
        assertStepsAhead(rows(last.minusMonths(1), last), rows(last.plusMonths(6)), 6);
        assertStepsAhead(rows(-3, -2), rows(5), 7);
        assertStepsAhead(rows(Month.JANUARY, Month.FEBRUARY), rows(Month.JUNE), 4);
        assertStepsAhead(rows("2026-01-01 09:00:00", "2026-01-01 10:00:00"), rows("2026-01-01T10:00"), 0);
        assertStepsAhead(
                rows("jan", "feb").withOrder("when", "jan", "feb"),
                rows("may").withOrder("when", "jan", "feb", "mar", "apr", "may", "jun"),
                3);
    }

    @Test
    void aForecastThatCannotBePlacedIsRefused() {
        assertThatThrownBy(() -> assertStepsAhead(rows("2026-01-05", "2026-01-12"), rows("2026-01-13"), 1))
                .hasMessageContaining("2026-01-12 is followed by 2026-01-19, so 2026-01-13 is not one of its steps");
        assertThatThrownBy(() -> assertStepsAhead(rows("jan", "feb").withOrder("when", "jan", "feb"), rows("may"), 1))
                .hasMessageContaining("how many steps lead from feb to may");
        assertThatThrownBy(() -> assertStepsAhead(rows("feb", "mar").withOrder("when", "feb", "mar"), rows("may"), 1))
                .hasMessageContaining("how many steps");
        assertStepsAhead(rows("a", "b", "c").withOrder("when", "a", "b", "c"), rows("e", "d"), 2);
        Table uneven = rows(1, 2, 5).withOrder("when", "1", "2", "5");
        assertStepsAhead(uneven, rows(6), 1);
        assertThatThrownBy(() -> assertStepsAhead(uneven, rows(30), 1)).hasMessageContaining("how many steps");
    }

    @Test
    void theRowsOfASeriesAreNeitherDroppedNorSkipped() {
        Daily daily = new Daily();
        Program series = daily.compile();
        assertThatThrownBy(() -> Table.empty().with("y", 1, Double.NaN, 3).completeRows(series))
                .hasMessageContaining("cannot drop row 2: the rows are the steps of a series");
        assertThat(Table.empty()
                        .with("y", Double.NaN, 2, 3)
                        .completeRows(series)
                        .rows())
                .isEqualTo(2);
        Posterior posterior = series.bind(
                Values.empty().with(daily.days, "2026-01-01", "2026-01-02").with(daily.y, 1, 2));
        Predictor predictor = Predictor.of(series);
        Predictor.Columns draws = Points.repeated(posterior, Values.empty(), 2);
        Predictor.Memory memory = predictor.remember(posterior, draws);
        assertThatThrownBy(() -> predictor.predict(
                        memory, draws, Values.empty().with(daily.days, "2026-01-04"), new SplittableRandom(1)))
                .hasMessageContaining("a row for each step, in order: 2026-01-03, 2026-01-04");
    }

    @Test
    void aValueForEachStepIsNeededInTheGapsToo() {
        final class Driven extends Model {
            final Dim n = dim("N"), steps = dim("T");
            final Index when = index("when", n, steps);
            final Vec heat = data("heat", steps);
            final Vec level = param("level", steps, markov(normal(0, 1), last -> normal(last.plus(heat), 1)));
        }
        Driven driven = new Driven();
        assertThat(driven.compile()
                        .bind(Table.empty().with("when", 0, -2, -1).with("heat", 3, 1, 2))
                        .data()
                        .get(driven.heat))
                .containsExactly(1, 2, 3);
        assertThatThrownBy(() -> driven.compile()
                        .bind(Table.empty().with("when", 1, 2, 4).with("heat", 3, 1, 2)))
                .hasMessage("no row gives heat for when 3");
    }
}
