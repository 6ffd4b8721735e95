package org.kemiri.sampler;

import java.util.List;
import org.kemiri.Layout;

/** The columns that a run's chains fill, each chain its own stretch. */
final class DrawStore {
    private final Draws.Builder draws;
    private final Draws.Builder statistics;

    DrawStore(Layout layout, int chains, int drawsPerChain) {
        Layout.Builder figures = new Layout.Builder();
        for (Statistic statistic : Statistic.values()) {
            figures.add(statistic.column(), Layout.Role.GENERATED, false, List.of());
        }
        draws = Draws.builder(layout, chains, drawsPerChain);
        statistics = Draws.builder(figures.build(), chains, drawsPerChain);
    }

    void put(int chain, int draw, double[] figures, double[] row) {
        statistics.put(chain, draw, figures);
        draws.put(chain, draw, row);
    }

    Draws draws() {
        return draws.build();
    }

    Draws statistics() {
        return statistics.build();
    }
}
