package org.kemiri.cli.cmdstan;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.kemiri.io.internal.csv.StanCsvWriter;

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

    private Profiles() {}

    /** The compiler merges and moves work across the blocks, so none has a time of its own. */
    static void write(List<String> names, Path file, PrintWriter out) {
        if (names.isEmpty()) {
            return;
        }
        out.println("Kemiri optimises across profile blocks, so it cannot time them: their figures are NaN.");
        try (StanCsvWriter csv = new StanCsvWriter(file, StanCsvWriter.EXACT)) {
            csv.header(HEADER);
            for (String name : names) {
                List<String> row = new ArrayList<>(List.of(name, "0"));
                row.addAll(Collections.nCopies(HEADER.size() - row.size(), "NaN"));
                csv.header(row);
            }
        }
    }
}
