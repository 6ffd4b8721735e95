package org.kemiri.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.DataException;
import org.kemiri.NdArray;
import org.kemiri.Values;

class RDumpTest {
    private static final String DUMP = """
            # written by dump()
            N <-
            3L
            "y" <- c(-1.5, 2e-3, Inf); down = 3:1
            `flags` <- c(a = TRUE, b = FALSE)
            m <- structure(c(1, 4, 2, 5, 3, 6.5), .Dim = 2:3, .Dimnames = list(NULL, c("a", "b)", "c")))
            g <- structure(c(2L, 1L), levels = c("x", "y"), class = "factor")
            none <- structure(integer(0), dim = c(2L, 0L))
            """;

    private static Values parse(String text) {
        return RDump.parse(text, "data.R", name -> true);
    }

    @Test
    void readsWhatRWrites() {
        Values values = parse(DUMP);
        assertThat(values.get("N")).isEqualTo(NdArray.of(3));
        assertThat(values.get("y").toDoubles()).containsExactly(-1.5, 0.002, Double.POSITIVE_INFINITY);
        assertThat(values.get("down")).isEqualTo(NdArray.of(new int[] {3, 2, 1}));
        assertThat(values.get("flags")).isEqualTo(NdArray.of(new int[] {1, 0}));
        assertThat(values.get("m")).isEqualTo(NdArray.of(new double[][] {{1, 2, 3}, {4, 5, 6.5}}));
        assertThat(values.get("g")).isEqualTo(NdArray.of(new int[] {2, 1}));
        assertThat(values.get("none").sizes()).containsExactly(2, 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            y <- c(1, NA)                           | element 2 of y is NA, and a missing value
            y <- structure(1:5, .Dim = c(2, 3))     | do not fill
            y <- rnorm(10)                          | calls rnorm
            y <- c(1, 2                             | the file ends
            y <- 1; y <- 2                          | assigned twice
            y <- 1:2000000000                       | may hold
            y <- 5 - 2                              | the name of a variable
            """)
    void refusesWhatItCannotRead(String text, String message) {
        assertThatThrownBy(() -> parse(text))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("line 1", message);
    }

    @Test
    void damagedTextGivesValuesOrAClearError() {
        SplittableRandom rng = new SplittableRandom(1);
        int refused = 0;
        for (int trial = 0; trial < 3000; trial++) {
            StringBuilder text = new StringBuilder(DUMP);
            for (int edit = rng.nextInt(1, 4); edit > 0; edit--) {
                int at = rng.nextInt(text.length() - 3);
                int from = rng.nextInt(DUMP.length() - 3);
                text.replace(at, at + rng.nextInt(4), DUMP.substring(from, from + rng.nextInt(4)));
            }
            try {
                parse(text.toString());
            } catch (DataException e) {
                assertThat(e).hasMessageContaining("line ");
                refused++;
            }
        }
        assertThat(refused).isBetween(500, 2900);
    }
}
