package org.kemiri.stan.internal.lower;

import org.junit.jupiter.api.Test;
import org.kemiri.Values;

class IndexingTest {
    private static final String GRID = "matrix[2, three] m = [[1, 2, 3], [4, 5, 6]];";

    @Test
    void intsDropADimensionWhileRangesAndArraysKeepIt() {
        Values out = Runs.generate(GRID + """
                row_vector[3] row = m[2];
                vector[2] column = m[:, three];
                matrix[1, 2] corner = m[2:, :2];
                matrix[3, 2] cross = m[{2, 1, 2}, {three, one}];
                row_vector[3] chained = m[{2, 1}][1];
                vector[2] joint = m[{2, 1}, 1];
                """);
        Runs.assertHolds(out, "row", 4, 5, 6);
        Runs.assertHolds(out, "column", 3, 6);
        Runs.assertHolds(out, "corner", 4, 5);
        Runs.assertHolds(out, "cross", 6, 3, 6, 4, 1, 4);
        Runs.assertHolds(out, "chained", 4, 5, 6);
        Runs.assertHolds(out, "joint", 4, 1);
    }

    @Test
    void arrayDimensionsComeFirst() {
        Values out = Runs.generate(GRID + """
                array[2, 1] matrix[2, 3] stack = {{m}, {10 * m}};
                real element = stack[2, 1, 1, 3];
                array[2] vector[2] columns = stack[:, 1, :, 2];
                """);
        Runs.assertHolds(out, "element", 30);
        Runs.assertHolds(out, "columns", 2, 20, 5, 50);
    }

    @Test
    void aBackwardRangeIsEmptyWhereverItLies() {
        Values out = Runs.generate(GRID + "int n = size(m[1, 9:three]); m[1, 7:-one] = m[2, three:2];");
        Runs.assertHolds(out, "n", 0);
        Runs.assertHolds(out, "m", 1, 4, 2, 5, 3, 6);
    }

    @Test
    void theLastWriteToARepeatedIndexWins() {
        Values out = Runs.generate("""
                array[3] int x = {0, 0, 0};
                x[{three, 1, 3}] = {7, 8, 9};
                vector[2] v = [1, 2]';
                v[{one, 1}] += [10, 20]';
                """);
        Runs.assertHolds(out, "x", 8, 0, 9);
        Runs.assertHolds(out, "v", 21, 2);
    }

    @Test
    void theRightSideIsCompleteBeforeAnyWrite() {
        Values out = Runs.generate("""
                vector[three] shifted = [1, 2, 3]';
                shifted[2:3] = shifted[1:2];
                vector[three] flipped = [1, 2, 3]';
                flipped = reverse(flipped) + flipped[1];
                matrix[2, 2] a = [[1, 2], [3, 4]];
                vector[2] product = [1, 1]';
                product = a * product;
                matrix[2, 2] turned = a;
                turned = turned';
                a[:, 2] = a[1]';
                array[three] int order = {2, 3, 1};
                order[order] = {1, 2, 3};
                """);
        Runs.assertHolds(out, "shifted", 1, 1, 2);
        Runs.assertHolds(out, "flipped", 4, 3, 2);
        Runs.assertHolds(out, "product", 3, 7);
        Runs.assertHolds(out, "turned", 1, 2, 3, 4);
        Runs.assertHolds(out, "a", 1, 3, 1, 2);
        Runs.assertHolds(out, "order", 3, 1, 2);
    }

    @Test
    void aFunctionThatReturnsItsArgumentIsSeenThrough() {
        Values out = Runs.generate(
                "vector backwards(vector v) { return v[{3, 2, 1}]; }",
                "vector[three] v = [1, 2, 3]'; v = backwards(v);");
        Runs.assertHolds(out, "v", 3, 2, 1);
    }

    @Test
    void assignmentCopies() {
        Values out = Runs.generate("""
                vector[2] a = [1, 2]';
                vector[2] b = a;
                vector[2] c = 2 * a;
                a[one] = 5;
                """);
        Runs.assertHolds(out, "b", 1, 2);
        Runs.assertHolds(out, "c", 2, 4);
    }

    @Test
    void whatIsNotAssignedIsNanOrTheLeastIntEachTimeItIsDeclared() {
        Values out = Runs.generate("""
                array[2] int missing;
                int seen = 0;
                for (i in 1:three) {
                  vector[2] v;
                  real x;
                  seen += is_nan(v[1]) + is_nan(x);
                  v[1] = i;
                  x = i;
                }
                """);
        Runs.assertHolds(out, "missing", Integer.MIN_VALUE, Integer.MIN_VALUE);
        Runs.assertHolds(out, "seen", 6);
    }

    @Test
    void gradientsFollowOverwritesAndRepeats() {
        Runs.assertDensity("""
                parameters { vector[2] p; }
                model {
                  vector[3] v = p[{1, 2, 1}];
                  v[2:3] = v[1:2] .* v[2:3];
                  v[1] *= v[1];
                  target += v;
                }
                """, Runs.at(2, 3), 4 + 6 + 6, 4 + 3 + 3, 2 + 2);
    }
}
