package org.kemiri.io.draws;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.kemiri.DataException;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.io.internal.FileErrors;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.results.Owner;
import org.kemiri.io.results.ResultFolder;

/** The files {@code draws_N.csv} of a folder: which there are, whose they are, and how new ones take their place. */
final class FolderDraws {
    static final String OWNER = "kemiri_owner";

    private static final String CHAIN = "draws_[1-9][0-9]*\\.csv";
    private static final String PARTIAL = CHAIN + "\\.partial";

    private FolderDraws() {}

    static Path file(Path folder, int chain) {
        return folder.resolve("draws_" + chain + ".csv");
    }

    static boolean isChain(Path file) {
        return file.getFileName().toString().matches(CHAIN);
    }

    /** In the order of their numbers, which may have gaps. */
    static List<Path> files(Path folder) throws IOException {
        return matching(folder, CHAIN);
    }

    /** @throws KemiriException if publishing draws would delete results that are not {@code owner}'s */
    static void requireReplaceable(ResultFolder folder, Owner owner) {
        try {
            List<Path> files = files(OutputFiles.directory(folder.path()));
            for (Path file : files) {
                folder.requireReplaceable(file.getFileName().toString(), ownerOf(file), owner);
            }
            for (Path file : matching(folder.path(), PARTIAL)) {
                Optional<Owner> interrupted = ownerOf(file).filter(found -> found.kind() == Owner.Kind.FIT);
                if (interrupted.isPresent() && !interrupted.get().equals(owner) && hasDraws(file)) {
                    folder.requireReplaceable(file.getFileName().toString(), interrupted, owner);
                }
            }
            // Scores may be kept after their draws have gone, and do not name their model.
            folder.requireReplaceable(ElpdFile.NAME, scores -> !files.isEmpty());
        } catch (IOException e) {
            throw FileErrors.writing(folder.path(), e);
        }
    }

    /** Puts the partial files of {@code chains} in the place of the earlier draws, with their scores and report. */
    static void publish(Path folder, int chains, String model) {
        try {
            List<Path> earlier = files(folder);
            Optional<Owner> owner = earlier.stream().findFirst().flatMap(FolderDraws::ownerOf);
            FitReport.deleteIn(folder, owner.map(Owner::model).orElse(model));
            Files.deleteIfExists(folder.resolve(ElpdFile.NAME));
            Files.deleteIfExists(folder.resolve(FolderMemory.NAME));
            // With the old chains gone first, no interruption can leave a mixture of two fits.
            for (Path file : earlier) {
                Files.delete(file);
            }
            for (int chain = 1; chain <= chains; chain++) {
                OutputFiles.publish(file(folder, chain));
            }
            // An unfinished run may have had more chains.
            for (Path file : matching(folder, PARTIAL)) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw FileErrors.writing(folder, e);
        }
    }

    private static List<Path> matching(Path folder, String pattern) throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(file -> file.getFileName().toString().matches(pattern))
                    .sorted(Comparator.comparingInt(
                                    (Path file) -> file.toString().length())
                            .thenComparing(Comparator.naturalOrder()))
                    .toList();
        }
    }

    /** Ctrl-C leaves whole rows, which the user is told of. Any other mishap leaves nothing to keep. */
    private static boolean hasDraws(Path partial) {
        try {
            return StanCsv.open(partial).forEachDraw(new int[0], row -> {}) > 0;
        } catch (DataException torn) {
            return false;
        }
    }

    /** Empty unless Kemiri wrote the file. */
    private static Optional<Owner> ownerOf(Path file) {
        try {
            StanCsv csv = StanCsv.open(file);
            if (csv.setting(OWNER).isPresent()) {
                return csv.setting(OWNER).flatMap(Owner::parse);
            }
            return csv.layout()
                    .flatMap(layout -> csv.setting("model").map(model -> new Owner(kind(csv, layout), model, "", "")));
        } catch (DataException notDraws) {
            return Optional.empty();
        }
    }

    /** The first release named no owner. */
    private static Owner.Kind kind(StanCsv csv, Layout layout) {
        if (csv.setting("method").orElse("").equals("sample")) {
            return Owner.Kind.FIT;
        } else if (Files.exists(csv.file().resolveSibling(ElpdFile.NAME))) {
            return Owner.Kind.SCORES;
        }
        boolean fitted = layout.entries().stream().anyMatch(entry -> entry.role() == Layout.Role.PARAMETER);
        return fitted ? Owner.Kind.GENERATED : Owner.Kind.SIMULATIONS;
    }
}
