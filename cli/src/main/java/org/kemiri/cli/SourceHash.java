package org.kemiri.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.kemiri.io.ModelFiles;
import org.kemiri.io.internal.FileErrors;
import org.kemiri.sbc.internal.run.Digest;

/** Ties stored results to a file that Kemiri cannot see into. */
final class SourceHash {
    private SourceHash() {}

    /** @param withNeighbours whether the sources that are compiled with it count. Finding those takes a compilation */
    static String of(Path file, boolean withNeighbours) {
        Digest digest = new Digest();
        for (Path source : withNeighbours ? ModelFiles.sources(file, List.of()) : List.of(file)) {
            try (InputStream in = Files.newInputStream(source)) {
                for (byte[] block; (block = in.readNBytes(1 << 16)).length > 0; ) digest.add(block);
            } catch (IOException e) {
                throw FileErrors.reading(source, e);
            }
        }
        return digest.finish();
    }
}
