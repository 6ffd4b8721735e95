package org.kemiri.cli.cmdstan;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToIntBiFunction;
import java.util.stream.Stream;

/**
 * The JVM behind {@code kemiri run}. It is reached through named pipes in a folder that only its user can enter, because
 * a shell script can use those with no other program. {@code lib/run.sh} makes the folder, and {@code call.sh} is the client.
 */
public final class Server {
    public static final String TOOL = "serve";

    /** How soon the end of the command, or of a caller, is noticed. */
    static final long WATCH_MILLIS = 50;

    private final Path folder;
    private final ToIntBiFunction<List<String>, Caller> tools;

    /** @param tools runs a tool's name and arguments, and gives its exit status */
    public Server(Path folder, ToIntBiFunction<List<String>, Caller> tools) {
        this.folder = folder;
        this.tools = tools;
    }

    /** Serves calls for as long as the process {@code command} is an ancestor of this one. The JVM must then exit. */
    public void serve(long command, PrintWriter out) throws IOException {
        // Opened for writing too, the pipe does not end when a caller closes it.
        Path pipe = folder.resolve("requests");
        String umask = Files.readString(folder.resolve("umask"));
        RandomAccessFile requests = new RandomAccessFile(pipe.toFile(), "rw");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> removeFolder(pipe)));
        Home.write(folder.resolve("cmdstan"));
        try (InputStream client = Server.class.getResourceAsStream("call.sh")) {
            Files.copy(Objects.requireNonNull(client), folder.resolve(Scripts.CLIENT));
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        threads.execute(() -> accept(requests, umask, threads));
        out.println("serving");
        // Unlike a test of whether it is alive, this does not wait for anybody to collect its exit status.
        while (hasAncestor(command) && !Thread.interrupted()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(WATCH_MILLIS));
        }
    }

    private void accept(RandomAccessFile requests, String umask, ExecutorService threads) {
        try (requests) {
            for (String caller; (caller = requests.readLine()) != null; ) {
                threads.execute(new ServedCall(folder, "call-" + caller, umask, tools, threads));
            }
        } catch (IOException closed) {
            // With nobody reading the pipe, each caller starts a JVM of its own.
        }
    }

    private static boolean hasAncestor(long pid) {
        Optional<ProcessHandle> ancestor = ProcessHandle.current().parent();
        while (ancestor.isPresent() && ancestor.get().pid() != pid) {
            ancestor = ancestor.get().parent();
        }
        return ancestor.isPresent();
    }

    private void removeFolder(Path requests) {
        requests.toFile().delete();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.sorted(Comparator.reverseOrder()).toList()) {
                // A caller may be waiting for somebody to open its pipe.
                RandomAccessFile pipe =
                        file.toString().endsWith(".reply") ? new RandomAccessFile(file.toFile(), "rw") : null;
                try (pipe) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException | UncheckedIOException raced) {
            // The system clears what a late caller has left in its temporary folder.
        }
    }
}
