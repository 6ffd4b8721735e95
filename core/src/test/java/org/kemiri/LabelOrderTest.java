package org.kemiri;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.kemiri.internal.fitted.Predictor;

class LabelOrderTest {
    enum Pain {
        NONE,
        LOW,
        MEDIUM,
        HIGH
    }

    record Visit(Pain pain) {}

    static final class Rating extends Model {
        final Dim n = dim("N");
        final Vec cuts = param("cuts", dim("C", 3), normal(0, 5).ordered());
        final Ints pain = observe("pain", n, orderedLogistic(constant(0), cuts));
    }

    static final class Rising extends Model {
        final Dim n = dim("N"), k = dim("K");
        final Index pain = index("pain", n, k);
        final Vec mean = param("mean", k, normal(0, 5).ordered());
    }

    static final class Groups extends Model {
        final Dim n = dim("N"), k = dim("K");
        final Index pain = index("pain", n, k);
        final Vec mean = param("mean", k, normal(0, 5));
    }

    private final Table words = Table.empty().with("pain", "high", "low", "medium");
    private final Table typed = Table.of(List.of(new Visit(Pain.HIGH), new Visit(Pain.LOW), new Visit(Pain.MEDIUM)));

    private static List<String> labels(Model model, Table table) {
        return model.compile().bind(table).layout().labels("mean", 0);
    }

    @Test
    void anOrdinalOutcomeIsNumberedInTheOrderGiven() {
        Rating m = new Rating();
        Program program = m.compile();
        assertThatThrownBy(() -> program.bind(words)).hasMessageContaining("'high' is not a number");
        Values values = Values.empty().with("pain", NdArray.ofLabels(new String[] {"high", "low", "medium"}));
        for (Posterior posterior : List.of(
                program.bind(typed),
                program.bind(words.withOrder("PAIN", "none", "low", "medium", "high")),
                program.bind(values.withOrder("pain", "none", "low", "medium", "high")))) {
            assertThat(posterior.data().get(m.pain)).containsExactly(4, 2, 3);
        }
    }

    @Test
    void onlyAModelThatUsesTheOrderAsksForIt() {
        assertThat(labels(new Groups(), words)).containsExactly("high", "low", "medium");
        assertThat(labels(new Groups(), typed)).containsExactly("LOW", "MEDIUM", "HIGH");
        assertThat(labels(new Groups(), Table.empty().with("pain", 1, -2, -10))).containsExactly("-10", "-2", "1");
        assertThatThrownBy(() -> labels(new Rising(), words)).hasMessageContaining("depends on the order of pain");
        assertThat(labels(new Rising(), typed)).containsExactly("NONE", "LOW", "MEDIUM", "HIGH");
        assertThat(labels(new Rising(), words.withOrder("pain", "low", "medium", "high")))
                .containsExactly("low", "medium", "high");
    }

    @Test
    void aListedVectorNeedsToKnowWhichLabelIsWhich() {
        final class Scored extends Model {
            final Dim n = dim("N"), k = dim("K");
            final Index pain = index("pain", n, k);
            final Vec mean = param(
                    "mean",
                    n,
                    normal(vector(k, constant(1), constant(2), constant(3)).at(pain), 1));
        }
        assertThatThrownBy(() -> new Scored().compile().bind(words)).hasMessageContaining("--order pain=");
    }

    @Test
    void anOrderMustFitItsColumn() {
        assertThatThrownBy(() -> labels(new Rising(), words.withOrder("pain", "low", "high")))
                .hasMessage("pain in row 3: 'medium' is not in the order given: low, high");
        assertThatThrownBy(() -> words.withOrder("ache", "low")).hasMessageContaining("the columns are [pain]");
        assertThatThrownBy(() -> words.withOrder("pain", "low", "low")).hasMessageContaining("two positions");
    }

    @Test
    void idsAreNotTakenForPositions() {
        Groups m = new Groups();
        Values ids = Values.empty().with(m.pain, 101, 205);
        assertThatThrownBy(() -> m.compile().bind(ids)).hasMessageContaining("If they are positions, give K");
        assertThat(m.compile().bind(ids.with(m.k, 300)).dimension()).isEqualTo(300);
    }

    @Test
    void newRowsFindTheFitsLabelsHoweverTheyAreSpelt() {
        final class Observed extends Model {
            final Dim n = dim("N"), k = dim("K");
            final Index pain = index("pain", n, k);
            final Vec mean = param("mean", k, normal(0, 5)), y = observe("y", n, normal(mean.at(pain), 1));
        }
        Observed m = new Observed();
        Posterior posterior = m.compile()
                .bind(Values.empty().with(m.pain, "NA", "007", "rome").with(m.y, 0, 0, 0));
        Predictor predictor = Predictor.of(posterior.program());
        Predictor.Columns draws = Points.repeated(posterior, Values.empty().with(m.mean, 1, 2, 3), 1);
        Predictor.Memory memory = predictor.remember(posterior, draws);
        Function<Table, Double> mean =
                rows -> predictor.predict(memory, draws, predictor.read(memory, rows, false), new SplittableRandom(1))
                        .arrays()[0][0];
        assertThat(mean.apply(Table.empty().with("pain", 7))).isEqualTo(1);
        assertThat(mean.apply(Table.empty().with("pain", "NA"))).isEqualTo(2);
        assertThat(mean.apply(Table.empty().with("pain", " rome"))).isEqualTo(3);
        for (String slip : List.of("Rome", "\u001b[32mrome\u001b[0m")) {
            assertThatThrownBy(() -> mean.apply(Table.empty().with("pain", slip)))
                    .hasMessageContaining("is nearly the fit's 'rome'");
        }
    }

    @Test
    void controlCharactersInLabelsAreShownAndNotObeyed() {
        Table table = Table.empty().with("pain", "a\u001b[2J", "b\u009b");
        Layout layout = new Groups().compile().bind(table).layout();
        assertThat(layout.labelledName(layout.entries().get(0), 0)).isEqualTo("mean[a\\u001b[2J]");
        assertThatThrownBy(() -> labels(new Rising(), table)).hasMessageContaining("a\\u001b[2J, b\\u009b");
    }
}
