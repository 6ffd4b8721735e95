package org.kemiri.cli.cmdstan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.kemiri.KemiriException;
import org.kemiri.io.internal.FileErrors;
import org.kemiri.io.internal.OutputFiles;

/** A folder with what CmdStan's clients look for in an installation: a makefile and three tools. */
public final class Home {
    private static final String NOTICE = "README-KEMIRI.txt";

    private static final String ABOUT = """
            This folder is not CmdStan. It is Kemiri, answering as CmdStan 2.39 would, so that
            CmdStanPy and CmdStanR run Stan programs without a C++ compiler.

            'kemiri cmdstan-home' wrote it. Run that again if Kemiri moves.
            """;

    private static final String MAKEFILE = """
            # This is Kemiri, not CmdStan. Clients read the version below to learn which protocol to speak.
            CMDSTAN_VERSION := 2.39.0

            MAKEFLAGS += --no-builtin-rules
            -include make/local

            .PHONY: help build clean clean-all
            help build clean clean-all:
            \t@cat README-KEMIRI.txt

            # CmdStanR asks for these only to compile C++ against the model.
            print-CXXFLAGS print-CPPFLAGS_SUNDIALS:
            \t@echo 'Kemiri writes no C++, so exposing functions and model methods need a real CmdStan.' >&2; exit 1

            print-%:
            \t@echo $* = $($*)

            %: %.stan
            \t@echo '--- Building with Kemiri, not CmdStan ---'
            \t@bin/stanc $(STANCFLAGS) --executable='$(subst ','\\'',$@)' '$(subst ','\\'',$<)'
            """;

    private Home() {}

    /** @throws KemiriException if {@code folder} holds something else, such as a real CmdStan */
    public static void write(Path folder) {
        try (Stream<Path> present = Files.list(OutputFiles.directory(folder))) {
            if (present.findAny().isPresent() && !Files.exists(folder.resolve(NOTICE))) {
                throw new KemiriException(
                        folder + " already has files that Kemiri did not write. Choose a new or empty folder");
            }
        } catch (IOException e) {
            throw FileErrors.writing(folder, e);
        }
        OutputFiles.replace(folder.resolve(NOTICE), out -> out.write(ABOUT));
        OutputFiles.replace(folder.resolve("makefile"), out -> out.write(MAKEFILE));
        OutputFiles.directory(folder.resolve("make"));
        for (String tool : List.of("stanc", "stansummary", "diagnose")) {
            Scripts.write(
                    folder.resolve("bin").resolve(tool),
                    "# Kemiri, standing in for CmdStan's " + tool + ".\n" + Scripts.exec(tool + " \"$@\"") + "\n");
        }
    }
}
