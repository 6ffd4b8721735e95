package org.kemiri.io.draws;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.kemiri.DataException;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.Posterior;
import org.kemiri.internal.fitted.Predictor;
import org.kemiri.io.internal.FileErrors;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.internal.store.Decoder;
import org.kemiri.sampler.internal.store.Encoder;

/** The file beside a fit's draws that holds what predictions need besides them. It holds no rows. */
final class FolderMemory {
    static final String NAME = "fitted.bin";
    private static final int VERSION = 1;

    private FolderMemory() {}

    /** @param draws those in the folder, or none if they were not kept in memory */
    static void write(Posterior posterior, Draws draws, Path folder) {
        Predictor predictor = Predictor.of(posterior.program());
        if (predictor.whyRowsAreKept().isPresent()) {
            return;
        }
        Predictor.Memory memory;
        try {
            memory = predictor.remember(
                    posterior,
                    !predictor.keepsSummaries()
                            ? new Predictor.Columns(new Layout.Builder().build(), 0, new double[0][])
                            : draws.size() > 0
                                    ? columns(draws, predictor)
                                    : columns(SavedFit.open(List.of(folder)), posterior.layout(), predictor));
        } catch (KemiriException failed) {
            // The draws are safe, and a prediction will say that the file is missing.
            return;
        }
        Path file = folder.resolve(NAME);
        try {
            try (OutputStream out = Files.newOutputStream(OutputFiles.partial(file))) {
                new Encoder(out)
                        .integer(VERSION)
                        .values(memory.data())
                        .columns(memory.state())
                        .finish();
            }
            OutputFiles.publish(file);
        } catch (IOException e) {
            throw FileErrors.writing(file, e);
        }
    }

    /** Empty if the draws are not from this release's {@code sample}, or have been moved away from the file. */
    static Optional<Predictor.Memory> read(SavedFit fit) {
        Path first = fit.chains().get(0).file();
        Path file = first.resolveSibling(NAME);
        if (fit.layout().isEmpty() || !FolderDraws.isChain(first) || !Files.exists(file)) {
            return Optional.empty();
        }
        try (InputStream stream = Files.newInputStream(file)) {
            Decoder in = new Decoder(stream, file.toString());
            if (in.count() != VERSION) {
                throw new DataException(file + " is from a newer release of Kemiri");
            }
            return Optional.of(new Predictor.Memory(in.values(), ofChains(in.columns(), fit)));
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        }
    }

    /** The part of the state that belongs to the chains in hand. */
    private static Predictor.Columns ofChains(Predictor.Columns state, SavedFit fit) {
        int length = fit.drawsPerChain();
        double[][] arrays = new double[state.arrays().length][fit.chains().size() * length];
        for (int chain = 0; chain < fit.chains().size() && arrays.length > 0; chain++) {
            int first = (fit.chains().get(chain).count("id", chain + 1) - 1) * length;
            if (first + length > state.draws()) {
                throw new DataException(
                        fit.chains().get(chain).file() + " is not of the same fit as the " + NAME + " beside it");
            }
            for (int column = 0; column < arrays.length; column++) {
                System.arraycopy(state.arrays()[column], first, arrays[column], chain * length, length);
            }
        }
        return new Predictor.Columns(state.layout(), fit.chains().size() * length, arrays);
    }

    private static Predictor.Columns columns(Draws draws, Predictor predictor) {
        double[][] arrays = new double[draws.layout().width()][];
        for (Layout.Entry entry : draws.layout().entries()) {
            for (int i = entry.offset(); i < entry.offset() + entry.length(); i++) {
                arrays[i] = predictor.reads(entry) ? draws.column(i).toArray() : new double[0];
            }
        }
        return new Predictor.Columns(draws.layout(), draws.size(), arrays);
    }

    /** The draws that a prediction may need. The other arrays are empty. */
    static Predictor.Columns columns(SavedFit fit, Layout layout, Predictor predictor) {
        List<String> names = new ArrayList<>();
        List<Integer> places = new ArrayList<>();
        for (Layout.Entry entry : layout.entries()) {
            for (int element = 0; element < entry.length() && predictor.reads(entry); element++) {
                names.add(layout.labelledName(entry, element));
                places.add(entry.offset() + element);
            }
        }
        double[][] arrays = new double[layout.width()][0];
        List<double[]> read = fit.columns(names);
        for (int i = 0; i < read.size(); i++) {
            arrays[places.get(i)] = read.get(i);
        }
        return new Predictor.Columns(layout, fit.chains().size() * fit.drawsPerChain(), arrays);
    }
}
