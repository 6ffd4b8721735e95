package org.kemiri.io.sbc;

import java.nio.file.Path;
import java.util.List;
import org.kemiri.Values;
import org.kemiri.io.StanJson;
import org.kemiri.io.draws.DrawFiles;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.sbc.Replay;

/** Saves one simulation in forms that the other commands, and CmdStan, can read. */
public final class ReplayFiles {
    private ReplayFiles() {}

    /** Writes {@code data.json}, {@code truth.json}, {@code ranked.jsonl} and the full fit's Stan CSV files. */
    public static void write(Replay replay, Path folder) {
        OutputFiles.directory(folder);
        replay.fit().ifPresent(fit -> DrawFiles.write(replay.sampling(), fit, folder));
        writeLines(folder.resolve("data.json"), List.of(replay.data()));
        writeLines(folder.resolve("truth.json"), List.of(replay.truth()));
        writeLines(folder.resolve("ranked.jsonl"), replay.ranked());
    }

    private static void writeLines(Path file, List<Values> lines) {
        OutputFiles.replace(file, out -> {
            for (Values values : lines) {
                StanJson.write(values, out);
                out.write('\n');
            }
        });
    }
}
