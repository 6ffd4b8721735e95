package org.kemiri.sbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ClusterTest {
    /** Delivers each range from its end. */
    private static final class Backwards implements Cluster.Session {
        final Simulations simulations;
        int ranges;
        boolean closed;

        Backwards(Sbc sbc) {
            simulations = sbc.prepare();
        }

        @Override
        public int slots() {
            return 3;
        }

        @Override
        public void simulate(int first, int last, Consumer<Simulation> results) {
            ranges++;
            for (int number = last; number >= first; number--) results.accept(simulations.simulate(number));
        }

        @Override
        public void close() {
            closed = true;
        }
    }

    private static List<Simulation> simulationsOf(Sbc sbc) {
        List<Simulation> seen = new ArrayList<>();
        sbc.onSimulation(seen::add).run();
        return seen;
    }

    @Test
    void aRunTooLargeForOneRangeGivesTheLocalSimulationsInOrder() {
        Sbc sbc = NormalMean.with(NormalMean.exact()).withDraws(3).withThin(1).withSimulations(600);
        for (int i = 0; i < 1000; i++)
            sbc = sbc.withQuantity("copy" + i, draw -> draw.get("mu").get(0));
        Backwards cluster = new Backwards(sbc);
        assertThat(simulationsOf(sbc.withCluster(info -> cluster)).equals(simulationsOf(sbc)))
                .isTrue();
        assertThat(cluster.ranges).isEqualTo(2);
        assertThat(cluster.closed).isTrue();
    }

    @Test
    void anEarlyStopFallsWhereItDoesLocally() {
        Sbc sbc = NormalMean.with(NormalMean.off(1, 1)).stoppingEarly();
        assertThat(simulationsOf(sbc.withCluster(info -> new Backwards(sbc))))
                .hasSizeLessThan(100)
                .isEqualTo(simulationsOf(sbc));
    }
}
