package org.kemiri.cli.cmdstan;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.kemiri.io.internal.csv.StanCsvWriter;
import org.kemiri.stan.StanCode;

/** The file that clients expect of a program with {@code profile} blocks. */
final class Profiles {
    private static final List<String> HEADER = List.of(
            "name",
            "thread_id",
            "total_time",
            "forward_time",
            "reverse_time",
            "chain_stack",
            "no_chain_stack",
            "autodiff_calls",
            "no_autodiff_calls");

    private static final Duration LONGEST = Duration.ofSeconds(1);

    private Profiles() {}

    /** The timing takes half as long as the run itself did, up to a limit. */
    static void write(StanCode code, MethodStart call, Duration run) {
        if (code.profiles().isEmpty()) {
            return;
        }
        Duration duration = Collections.min(List.of(LONGEST, run.dividedBy(2)));
        List<StanCode.Profile> profiles = code.profile(call.posterior, call.reached, duration);
        call.out.println("The profile blocks were timed after the run, at one point. Compare their times per call.");
        try (StanCsvWriter csv =
                new StanCsvWriter(call.caller.path(call.arguments.text("profile_file")), StanCsvWriter.EXACT)) {
            csv.header(HEADER);
            for (StanCode.Profile profile : profiles) {
                // Kemiri keeps no stack of derivatives.
                csv.header(List.of(
                        profile.name(),
                        "0",
                        seconds(profile.forward().plus(profile.reverse())),
                        seconds(profile.forward()),
                        seconds(profile.reverse()),
                        "0",
                        "0",
                        Long.toString(profile.passesWithGradient()),
                        Long.toString(profile.passesWithout())));
            }
        }
    }

    private static String seconds(Duration time) {
        return BigDecimal.valueOf(time.toNanos(), 9).toPlainString();
    }
}
