package org.kemiri.stan.internal.lower;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Values;

/** Complex values in variables, loops and calls. An output lists its real parts, then its imaginary ones. */
class ComplexTest {
    @Test
    void bothPartsAreAssignedTogether() {
        Values out = Runs.generate("""
                complex z = one + 2i;
                z = z * z;
                complex_vector[3] v = [1, 2i, three]';
                v[{3, 1}] = v[1:2] .* [1i, 1i]';
                v[2] /= 1i;
                complex total = 0;
                for (each in [[1, 2i], [3, 4]]) total = total * 1i + each;
                """);
        Runs.assertHolds(out, "z", -3, 4);
        Runs.assertHolds(out, "v", -2, 2, 0, 0, 0, 1);
        Runs.assertHolds(out, "total", 4, 0);
    }

    @Test
    void intsAndRealsArePromotedThroughArraysTuplesAndBranches() {
        Values out = Runs.generate("""
                array[2] tuple(int, real) plain = {(1, 2.5), (three, 4)};
                array[2] tuple(complex, real) t = plain;
                t[2].1 += 1i;
                complex chosen = one == 1 ? three : 2i;
                """);
        Runs.assertHolds(out, "t.1", 1, 3, 0, 1);
        Runs.assertHolds(out, "t.2", 2.5, 4);
        Runs.assertHolds(out, "chosen", 3, 0);
    }

    @Test
    void theOverloadWithTheFewestPromotionsIsCalled() {
        Values out = Runs.generate(
                "real f(real x) { return 1; } real f(complex z) { return 2; }", "vector[2] v = [f(one), f(1i)]';");
        Runs.assertHolds(out, "v", 1, 2);
    }

    @Test
    void aRecursiveFunctionPassesBothPartsAndTheirDerivatives() {
        Runs.assertDensity("""
                functions { complex power(complex z, int n) { return n == 0 ? 1 : z * power(z, n - 1); } }
                parameters { complex z; } model { target += get_imag(power(z, 3)); }""", Runs.at(1, 2), -2, 12, -9);
    }

    @Test
    void thePartsOfEachNumberLieTogetherAmongTheCoordinates() {
        Posterior posterior = Runs.bind("parameters { array[2] tuple(real, complex_vector[2]) t; complex z; }");
        double[] position = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
        Values out = Runs.draw(posterior, position);
        Runs.assertHolds(out, "t.1", 1, 6);
        Runs.assertHolds(out, "t.2", 2, 7, 4, 9, 3, 8, 5, 10);
        Runs.assertHolds(out, "z", 11, 12);
        assertThat(posterior.unconstrain(out, new double[12])).containsExactly(position);
    }

    @Test
    void dataHasALastAxisForTheParts() {
        Values data = Values.empty()
                .with("z", NdArray.of(new double[] {1, 2}))
                .with("v", NdArray.of(List.of(1, 2, 2), new double[] {3, 4, 5, 6}, false));
        Posterior posterior = Runs.bind(
                "data { complex z; array[1] complex_vector[2] v; } generated quantities { complex w = z + v[1, 2]; }",
                data);
        Runs.assertHolds(Runs.draw(posterior), "w", 5, 8);
    }
}
