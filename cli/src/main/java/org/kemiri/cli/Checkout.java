package org.kemiri.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.kemiri.KemiriException;
import org.kemiri.io.internal.command.BenchJson;
import org.kemiri.sbc.bench.Contender;

/** A git checkout of Kemiri, whose launcher builds it and runs one side of a bench. */
record Checkout(String name, Path root) {
    static Checkout containing(Path folder) {
        String advice = "comparing with a commit works only inside a git checkout of Kemiri";
        Path root =
                Path.of(run(advice, "git", "-C", folder.toAbsolutePath().toString(), "rev-parse", "--show-toplevel"));
        if (!Files.isRegularFile(root.resolve("kemiri"))) {
            throw new KemiriException(advice + ", and " + root + " has no kemiri launcher");
        }
        return new Checkout("the working tree", root);
    }

    /** A second checkout under {@code target/bench}, kept so that it is built only once. */
    Checkout at(String commit) {
        String hash = run(
                "--baseline " + commit + " is neither a sampler nor a commit",
                "git",
                "-C",
                root.toString(),
                "rev-parse",
                "--quiet",
                "--verify",
                "--end-of-options",
                commit + "^{commit}");
        Path copy = root.resolve("target/bench").resolve(hash);
        String failure = "cannot check out " + commit + " in " + copy;
        if (!Files.isDirectory(copy.resolve(".git"))) {
            run(failure, "git", "clone", "--quiet", "--shared", "--no-checkout", root.toString(), copy.toString());
        }
        run(failure, "git", "-C", copy.toString(), "checkout", "--quiet", "--force", "--detach", hash);
        return new Checkout("commit " + hash.substring(0, 7), copy);
    }

    /** Each seed gets a fresh JVM, so that no side keeps a lucky or unlucky compilation. */
    Contender contender(List<String> arguments) {
        String failure = name + " could not run the bench";
        return new Contender(name, seed -> {
            List<String> command = new ArrayList<>(arguments);
            command.add(1, "--measure=" + seed);
            command.add(0, root.resolve("kemiri").toString());
            String output = run(failure, command.toArray(String[]::new));
            try {
                return BenchJson.readTrials(output.substring(output.lastIndexOf('\n') + 1));
            } catch (IOException | NumberFormatException e) {
                throw new KemiriException(failure + ": " + e.getMessage(), e);
            }
        });
    }

    /** Returns standard output. Standard error, with the progress of a build, goes to the user. */
    private static String run(String failure, String... command) {
        try {
            Process process = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            try (InputStream output = process.getInputStream()) {
                process.getOutputStream().close();
                String text = new String(output.readAllBytes(), StandardCharsets.UTF_8).strip();
                if (process.waitFor() != 0) {
                    throw new KemiriException(failure);
                }
                return text;
            } finally {
                process.destroy();
            }
        } catch (IOException e) {
            throw new KemiriException(failure + ": " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the bench was interrupted");
        }
    }
}
