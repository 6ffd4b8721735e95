package org.kemiri.sbc.internal.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.Program;
import org.kemiri.Values;

/**
 * The service by which the API reaches its implementation.
 *
 * @param <S> {@code Sbc}
 * @param <R> {@code SbcReport}
 * @param <P> {@code Replay}
 */
public interface SbcEngine<S, R, P> {
    S calibration(@Nullable Program program, Values design);

    String headline(R report);

    List<String> findings(R report);

    String reportText(R report);

    String replayText(P replay);
}
