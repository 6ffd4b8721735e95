package org.kemiri.util.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TextTableTest {
    private static final List<List<String>> ROWS = List.of(List.of("", "mean", "sd"), List.of("mu", "1", "0.25"));

    @Test
    void wordsStartTogether() {
        assertThat(TextTable.ofWords(ROWS)).containsExactly("    mean  sd", "mu  1     0.25");
    }

    @Test
    void numbersEndTogether() {
        assertThat(TextTable.ofNumbers(ROWS)).containsExactly("    mean    sd", "mu     1  0.25");
    }
}
