package org.kemiri.io.internal.command;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.kemiri.Values;
import org.kemiri.io.StanJson;
import org.kemiri.io.draws.DrawFiles;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.results.Owner;
import org.kemiri.io.results.ResultFile;
import org.kemiri.io.results.ResultFolder;
import org.kemiri.sbc.Replay;
import org.kemiri.sbc.RunInfo;

/** Saves one simulation in forms that the other commands, and CmdStan, can read. */
public final class ReplayFiles {
    private static final String RANKED = "ranked.jsonl";

    private ReplayFiles() {}

    /** Writes {@code data.json}, {@code truth.json}, {@code ranked.jsonl} and the full fit's Stan CSV files. */
    public static void write(Replay replay, ResultFolder folder) {
        RunInfo info = replay.info();
        Owner owner =
                folder.owner(Owner.Kind.REPLAY, info.model(), info.hashes().getOrDefault("model", ""));
        Predicate<Path> ofReplay = file -> Files.exists(file.resolveSibling(RANKED));
        ResultFile data = ResultFile.claim(folder, "data.json", owner, ofReplay);
        folder.requireReplaceable("truth.json", ofReplay);
        replay.fit().ifPresent(fit -> DrawFiles.write(replay.sampling(), fit, folder));
        writeLines(folder.path().resolve(RANKED), replay.ranked());
        writeLines(folder.path().resolve("truth.json"), List.of(replay.truth()));
        data.write(file -> writeLines(file, List.of(replay.data())));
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
