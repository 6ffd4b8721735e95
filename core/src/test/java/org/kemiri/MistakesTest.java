package org.kemiri;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a user is told about a wrong model or wrong data. */
class MistakesTest {
    static final class Clinics extends Model {
        final Dim patients = dim("N"), clinics = dim("J"), features = dim("K");
        final Mat x = data("x", patients, features);
        final Index clinic = index("clinic", patients, clinics);
        final Real tau = param("tau", halfNormal(1));
        final Vec effect = param("effect", clinics, normal(0, tau).nonCentred());
        final Vec slope = param("slope", features, normal(0, 1));
        final Ints cured =
                observe("cured", patients, bernoulliLogit(x.times(slope).plus(effect.at(clinic))));
    }

    /** Declares what a test says, after a few variables to work with. */
    static final class Sketch extends Model {
        final Dim n = dim("N"), j = dim("J");
        final Vec x = data("x", n);
        final Real a = param("a", normal(0, 1));
        final Vec u = param("u", j, normal(0, 1));

        Sketch(Consumer<Sketch> rest) {
            rest.accept(this);
        }
    }

    private final Clinics m = new Clinics();
    private final Program program = m.compile();
    private final Values good =
            Values.empty().with(m.x, new double[3][2]).with(m.clinic, 0, 1, 1).with(m.cured, 0, 1, 1);

    private String refusal(Values data) {
        return refusal(program, data);
    }

    private static String refusal(Program program, Values data) {
        return catchThrowableOfType(DataException.class, () -> program.bind(data))
                .getMessage()
                .replaceAll("MistakesTest.java:\\d+", "LINE");
    }

    @Test
    void aVariablePastTheLimitIsRefusedBeforeAnyLoopOverIt() {
        Sketch square = new Sketch(s -> s.param("z", s.j, s.j, Distributions.normal(0, 1)));
        assertThat(refusal(square.compile(), Values.empty().with(square.x, 1).with(square.j, 65536)))
                .contains("z: ", "past the limit of 500000000");
    }

    @Test
    void sizesAreInferred() {
        Values data = program.bind(good).data();
        assertThat(List.of(data.get(m.patients), data.get(m.clinics), data.get(m.features)))
                .containsExactly(3, 2, 2);
        assertThat(data.get(m.clinic)).containsExactly(0, 1, 1);
    }

    @Test
    void everyProblemIsListed() {
        assertThat(refusal(good.with(m.cured, 0, 1).with(m.clinics, 2).with(m.clinic, 1, 2, 1)))
                .isEqualTo("""
                cannot bind Clinics; 2 problems
                  cured (LINE) has 2 values, but N = 3 from the rows of x
                  clinic[2] = 2 (LINE), but J = 2 allows 0..1. The smallest index is 1: are these counted from 1?""");
    }

    @Test
    void badValuesAreNamed() {
        assertThat(refusal(good.with("clinic", NdArray.of(new int[] {1, 0, 2}))))
                .contains("clinic[2] = 0", "allows 1..2", "counted from 0?");
        assertThat(refusal(good.with(m.cured, 0, 2, 1)))
                .contains("cured[2] (LINE): the value 2 is outside the support of bernoulli_logit");
        assertThat(refusal(good.with("cured", NdArray.of(new double[] {0, 0.5, 1}))))
                .contains("cured[2] (LINE) is 0.5, but must be an integer");
        assertThat(refusal(good.with(m.x, new double[][] {{0, 0}, {0, Double.NaN}, {0, 0}})))
                .contains("x[2,2] (LINE) is missing (NaN)");
        assertThat(refusal(good.with(m.x, new double[][] {{0}, {1 / 0.0}, {0}})))
                .contains("is Infinity, but must be finite");
        assertThat(refusal(good.with("x", NdArray.of(new double[3]))))
                .contains("should be an array of sizes [N, K], but is an array of sizes [3]");
        assertThat(refusal(good.without("x").with("X", good.get("x")))).contains("x (LINE) is missing, but there is X");
        assertThat(refusal(good.with(m.clinics, -1))).contains("the size J must be one integer, at least 0");
        assertThat(refusal(good.with(m.clinics, "a", "b").with(m.clinic, "a", "c", "b")))
                .contains("clinic[2] = \"c\" (LINE) is not among the 2 labels of J");
    }

    @Test
    void labelsNeverMeetUnlabelledDataByOrder() {
        Sketch model = new Sketch(s ->
                s.observe("y", s.n, Model.normal(s.data("size", s.j).at(s.index("g", s.n, s.j)), 1)));
        Values data = Values.empty()
                .with(model.x, 0, 0)
                .with(model.vec("y"), 0, 0)
                .with(model.index("g"), "b", "a")
                .with(model.vec("size"), 5, 6);
        assertThat(refusal(model.compile(), data)).contains("Give J its labels");
        Posterior labelled = model.compile().bind(data.with(model.j, "b", "a"));
        assertThat(labelled.data().get(model.index("g"))).containsExactly(0, 1);
        assertThat(labelled.layout().labels("u", 0)).containsExactly("b", "a");
    }

    @Test
    void anArgumentThatOnlyDataDecidesFailsAtBinding() {
        Sketch model = new Sketch(s -> s.observe(
                "y",
                s.n,
                Model.recurrence(
                        s.data("first_sd").square(), v -> Model.normal(s.a, v.sqrt()), (v, y) -> v.plus(y.square()))));
        Values data = Values.empty()
                .with(model.x, 1)
                .with(model.vec("y"), 1)
                .with(model.j, 1)
                .with("first_sd", 0);
        assertThat(refusal(model.compile(), data))
                .endsWith(
                        "y[1] (LINE): the scale of normal must be positive, but is 0.0. It depends only on data: first_sd = 0.0");
    }

    @Test
    void aRejectedPointIsExplained() {
        Sketch model = new Sketch(s -> s.observe("y", s.n, Model.normal(0, s.x.times(s.a))));
        Posterior posterior = model.compile()
                .bind(Values.empty()
                        .with(model.x, 1, -2)
                        .with(model.vec("y"), 0, 0)
                        .with(model.j, 0));
        assertThat(posterior.explain(new double[] {1}).orElseThrow())
                .matches("y\\[2] \\(MistakesTest.java:\\d+\\): the scale of normal must be positive, but is -2.0");
    }

    static Stream<Arguments> wrongModels() {
        Sketch other = new Sketch(s -> {});
        Real[] leaked = new Real[1];
        return Stream.of(
                wrong(s -> s.x.plus(s.u), "plus cannot combine x, along [N], with u, along [J]"),
                wrong(
                        s -> s.observe("y", s.n, Model.normal(s.u, 1)),
                        "y lies along [N], but u, an argument of normal, lies along [J]"),
                wrong(s -> s.x.at(s.index("g", s.n, s.j)), "g points into J, but x lies along [N]"),
                wrong(s -> s.param("a", Model.normal(0, 1)), "the name a is already taken, at MistakesTest.java"),
                wrong(s -> s.data("a.b"), "cannot be a name"),
                wrong(s -> s.param("b", Model.normal((Real) null, 1)), "Fields are set from the top down"),
                wrong(s -> s.param("b", Model.normal(other.a, 1)), "b uses a, which belongs to another model"),
                wrong(s -> s.param("b", Model.gamma(2, 2).nonCentred()), "b cannot be non-centred"),
                wrong(s -> Model.normal(0, 1).nonCentred().above(0), "nonCentred() must come last"),
                wrong(s -> s.param("b", Model.normal(0, 1).censoredAbove(1)), "cannot be censored"),
                wrong(s -> s.param("b", Model.dirichlet(1)), "b needs a dim"),
                wrong(s -> Model.normal(s.u, 1).ordered(), "u must be one number"),
                wrong(s -> Model.binomial(s.x, 0.5), "must be integer data, which x is not"),
                wrong(
                        s -> s.derived(
                                "b",
                                s.param(
                                                "h",
                                                s.n,
                                                Model.markov(
                                                        Model.normal(0, 1), last -> Model.normal(leaked[0] = last, 1)))
                                        .plus(leaked[0])),
                        "outside its series"));
    }

    private static Arguments wrong(Consumer<Sketch> mistake, String message) {
        return Arguments.of(message, mistake);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("wrongModels")
    void aMistakeIsRefusedAtItsLine(String message, Consumer<Sketch> mistake) {
        assertThatThrownBy(() -> new Sketch(mistake))
                .isInstanceOf(ModelException.class)
                .hasMessageStartingWith("MistakesTest.java:")
                .hasMessageContaining(message);
    }

    @Test
    void whatIsUnusedIsPointedOut() {
        assertThat(program.warnings()).isEmpty();
        List<String> warnings =
                new Sketch(s -> s.observe("y", Model.normal(s.a, 1))).compile().warnings();
        assertThat(warnings).hasSize(2);
        assertThat(warnings.get(0)).endsWith("x is declared as data, but never used");
        assertThat(warnings.get(1)).endsWith("u affects no observation, so its posterior is its prior");
    }

    @Test
    void aFactorRulesOutSimulation() {
        Program penalised = new Sketch(s -> s.factor("penalty", s.a.square().negate())).compile();
        assertThatThrownBy(() -> penalised.generator(Set.of(), Set.of())).hasMessageContaining("is a factor");
    }

    @Test
    void theFingerprintSeesEveryConstant() {
        DoubleFunction<String> fingerprint = constant -> new Sketch(s -> s.derived(
                        "d", s.a.plus(constant).exp().log().exp().log().exp().log()))
                .compile()
                .fingerprint();
        assertThat(fingerprint.apply(1)).isEqualTo(fingerprint.apply(1)).isNotEqualTo(fingerprint.apply(2));
    }
}
