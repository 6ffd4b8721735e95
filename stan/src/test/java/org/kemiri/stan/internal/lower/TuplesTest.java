package org.kemiri.stan.internal.lower;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Values;

class TuplesTest {
    @Test
    void slotsAreAssignedTogether() {
        Values out = Runs.generate("""
                tuple(vector[2], vector[2]) pair = ([1, 2]', [3, 4]');
                pair = (pair.2, pair.1);
                real a = one;
                real b = three;
                (a, b) = (b, a);
                """);
        Runs.assertHolds(out, "pair.1", 3, 4);
        Runs.assertHolds(out, "pair.2", 1, 2);
        Runs.assertHolds(out, "a", 3);
        Runs.assertHolds(out, "b", 1);
    }

    @Test
    void arraysOfTuplesAreIndexedPromotedAndRearranged() {
        Values out = Runs.generate("""
                array[2] tuple(int, tuple(real, array[2] int)) t = {(1, (2, {3, 4})), (5, (6, {7, 8}))};
                t[one].2.2[2] = 9;
                array[3] tuple(int, tuple(real, array[2] int)) more = append_array(reverse(t), t[2:2]);
                int count = size(more);
                real total = 0;
                for (each in more) total += each.2.1;
                """);
        Runs.assertHolds(out, "more.1", 5, 1, 5);
        Runs.assertHolds(out, "more.2.2", 7, 3, 7, 8, 9, 8);
        Runs.assertHolds(out, "count", 3);
        Runs.assertHolds(out, "total", 14);
    }

    @Test
    void theSlotsOfEachElementLieTogetherAmongTheCoordinates() {
        Posterior posterior = Runs.bind("parameters { array[2] tuple(real, vector<lower=[10, 20]'>[2]) t; }");
        double[] position = {1, 0, Math.log(2), 4, Math.log(5), Math.log(6)};
        Values out = Runs.draw(posterior, position);
        Runs.assertHolds(out, "t.1", 1, 4);
        Runs.assertHolds(out, "t.2", 11, 15, 22, 26);
        assertThat(posterior.unconstrain(out, new double[6])).containsExactly(position, within(1e-12));
    }

    @Test
    void dataComesByFlattenedNames() {
        Values data = Values.empty().with("t.1", 2).with("t.2", NdArray.of(new double[] {3, 4}));
        Posterior posterior =
                Runs.bind("data { tuple(int, vector[2]) t; } generated quantities { real x = t.2[t.1]; }", data);
        Runs.assertHolds(Runs.draw(posterior), "x", 4);
    }
}
