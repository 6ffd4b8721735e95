package org.kemiri.internal.dist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.kemiri.internal.dist.Calls.Kind;
import org.kemiri.internal.dist.registry.Families;
import org.kemiri.internal.ir.Formula;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Tensor;

class VectorisedTest {
    private static final Family NORMAL = Families.univariate("normal");

    private static Tensor ramp(Node start, int size) {
        return Tensor.of(Type.REAL, List.of(Node.of(size)), (builder, at) -> start.plus(at.get(0)));
    }

    private static Formula normal(Kind kind, int variates, int scales) {
        return new Formula(
                3,
                (builder, x) -> Calls.emit(
                        builder, NORMAL, kind, List.of(ramp(x[0], variates), Tensor.scalar(x[1]), ramp(x[2], scales))));
    }

    @ParameterizedTest
    @CsvSource({"DENSITY, 0", "DENSITY, 1", "DENSITY, 70", "LOWER, 70", "UPPER, 9"})
    void aVectorCallEqualsTheLoop(Kind kind, int size) {
        Formula scalar = Calls.of("normal", kind);
        double value = 0;
        double[] gradient = new double[3];
        for (int i = 0; i < size; i++) {
            double[] point = {i - 4, 0.5, i + 2};
            value += scalar.value(point);
            for (int j = 0; j < 3; j++) {
                gradient[j] += scalar.gradient(point)[j];
            }
        }
        Formula vector = normal(kind, size, size);
        assertThat(vector.value(-4, 0.5, 2)).isCloseTo(value, within(1e-11));
        assertThat(vector.gradient(-4, 0.5, 2)).containsExactly(gradient, within(1e-11));
    }

    @Test
    void aBadElementIsNamed() {
        assertThat(normal(Kind.DENSITY, 3, 3).explain(0, 0, -1))
                .contains("the scale of normal must be positive, but is -1", "element 1");
    }

    @Test
    void unequalSizesEndTheRun() {
        assertThatThrownBy(() -> normal(Kind.DENSITY, 3, 4).value(0, 0, 1))
                .hasMessageContaining("the scale of normal has size 4, but its variate has size 3");
    }

    private static Formula dropping(Family family, List<Boolean> isData) {
        return new Formula(isData.size(), (builder, x) -> {
            List<Tensor> operands = Calls.scalars(family, x);
            return Vectorised.logDensity(builder, family, operands.get(0), operands.subList(1, x.length), isData);
        });
    }

    /** What is dropped must not vary with anything that is not data. */
    @ParameterizedTest
    @FieldSource("org.kemiri.internal.dist.FamilyContractTest#CASES")
    void droppingConstantsKeepsEveryGradient(String text) {
        String name = text.split(" ")[0];
        Family family = Families.univariate(name);
        double[] point = Calls.numbers(text.replace(name, "0"));
        point[0] = new Formula(
                        point.length,
                        (builder, x) -> Calls.distribution(builder, family, x).draw(builder))
                .draws(1, 1, point)[0];
        double[] expected = Calls.of(name, Kind.DENSITY).gradient(point);
        for (int varying = -1; varying < point.length; varying++) {
            List<Boolean> isData = new ArrayList<>();
            for (int i = 0; i < point.length; i++) {
                isData.add(i != varying);
            }
            if (varying < 0) {
                assertThat(dropping(family, isData).value(point)).isZero();
            } else if (!Calls.isInteger(family, varying)) {
                assertThat(dropping(family, isData).gradient(point)[varying])
                        .isCloseTo(expected[varying], within(1e-9));
            }
        }
    }

    @Test
    void dropsWhatStanDrops() {
        assertThat(dropping(NORMAL, List.of(true, false, true)).value(3, 1, 2)).isEqualTo(-0.5);
        assertThat(dropping(NORMAL, List.of(true, true, false)).value(3, 1, 2))
                .isCloseTo(-0.5 - Math.log(2), within(1e-15));
        assertThat(dropping(Families.univariate("poisson_log"), List.of(true, false))
                        .value(3, 2))
                .isCloseTo(6 - Math.exp(2), within(1e-14));
        Formula uniform = dropping(Families.univariate("uniform"), List.of(false, true, true));
        assertThat(uniform.value(1, 0, 5)).isZero();
        assertThat(uniform.value(6, 0, 5)).isEqualTo(Double.NEGATIVE_INFINITY);
    }
}
