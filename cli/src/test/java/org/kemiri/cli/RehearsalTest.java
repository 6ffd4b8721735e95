package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RehearsalTest {
    /** The launcher hides a failure here, which would only show as slow starts. */
    @Test
    void everyRunGetsAsFarAsAResult() {
        Outcome outcome = Outcome.kemiri(Rehearsal.COMMAND);
        assertThat(outcome.status()).as(outcome.err()).isZero();
    }
}
