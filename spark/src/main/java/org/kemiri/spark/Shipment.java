package org.kemiri.spark;

import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * A job's files in a zip archive, laid out as on the driver so that includes and Java packages resolve alike. Relative
 * and absolute paths have a tree each, so that a message can name a copy as the user named its original.
 *
 * @param workingFolder the driver's
 */
record Shipment(String archiveName, String workingFolder) implements Serializable {
    static Shipment pack(Collection<Path> files, Path archive) throws IOException {
        Shipment shipment = new Shipment(
                archive.getFileName().toString(), Path.of("").toAbsolutePath().toString());
        Set<Path> entries = new HashSet<>();
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            zip.setLevel(Deflater.BEST_SPEED);
            for (Path file : files) {
                Path copy = shipment.locate(Path.of(""), file);
                if (begin(zip, copy, entries)) Files.copy(file, zip);
                // Spark unpacks no empty folders, but a/../b can be opened only if a exists.
                for (Path step = copy; step != null; step = step.getParent()) {
                    if (step.endsWith("..")) begin(zip, step.resolveSibling(".keep"), entries);
                }
            }
        }
        return shipment;
    }

    private static boolean begin(ZipOutputStream zip, Path path, Set<Path> entries) throws IOException {
        Path entry = path.normalize();
        if (!entries.add(entry)) return false;
        zip.putNextEntry(new ZipEntry(entry.toString().replace(File.separatorChar, '/')));
        return true;
    }

    /** Where the copy of {@code original} lies once the archive is unpacked in {@code root}. */
    Path locate(Path root, Path original) {
        return original.isAbsolute()
                ? root.resolve("absolute" + original)
                : root.resolve("relative" + workingFolder).resolve(original);
    }

    /** {@code message} with the paths of copies turned back into those of their originals. */
    String restorePaths(Path root, String message) {
        return message.replace(root.resolve("relative" + workingFolder) + File.separator, "")
                .replace(root.resolve("relative").toString(), "")
                .replace(root.resolve("absolute").toString(), "");
    }
}
