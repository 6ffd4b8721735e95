package org.kemiri.cli.cmdstan;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.ToIntBiFunction;

/**
 * One call of the {@link Server}. Its request is the caller's umask, directory and thread count, and then the tool's
 * arguments, with NULs between. Each line of the reply starts with 1 or 2 for that stream, or with = for the exit status.
 */
final class ServedCall implements Runnable {
    private final Path requestFile;
    private final Path replyPipe;
    private final String umask;
    private final ToIntBiFunction<List<String>, Caller> tools;
    private final ExecutorService threads;

    ServedCall(
            Path folder,
            String name,
            String umask,
            ToIntBiFunction<List<String>, Caller> tools,
            ExecutorService threads) {
        requestFile = folder.resolve(name + ".request");
        replyPipe = folder.resolve(name + ".reply");
        this.umask = umask;
        this.tools = tools;
        this.threads = threads;
    }

    @Override
    public void run() {
        // Unlike a channel, this stream survives the interrupts by which a fit stops its own chains.
        try (OutputStream reply = new FileOutputStream(replyPipe.toFile())) {
            String request = new String(Files.readAllBytes(requestFile), System.getProperty("native.encoding"));
            Files.delete(requestFile);
            Files.delete(replyPipe);
            List<String> fields = List.of(request.split("\0", -1));
            // With another umask, files would get permissions that the caller did not ask for.
            send(reply, fields.get(0).equals(umask) ? "=" + answer(fields, reply) : "declined");
        } catch (IOException | InterruptedException | ExecutionException gone) {
            // A caller that is still there reads the end of the pipe, and says so.
        }
    }

    private int answer(List<String> fields, OutputStream reply)
            throws IOException, InterruptedException, ExecutionException {
        Caller caller =
                new Caller(directory(Path.of(fields.get(1))), fields.get(2), lines("1", reply), lines("2", reply));
        Future<Integer> status = threads.submit(() -> {
            PrintWriter out = caller.out();
            PrintWriter err = caller.err();
            try (out;
                    err) {
                return tools.applyAsInt(fields.subList(3, fields.size()), caller);
            }
        });
        try {
            while (true) {
                try {
                    return status.get(Server.WATCH_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException running) {
                    // This fails once the caller has been killed.
                    send(reply, "");
                }
            }
        } finally {
            status.cancel(true);
        }
    }

    /** Messages keep the names that the caller gave, where those serve this process too. */
    private static Path directory(Path callers) {
        try {
            return Files.isSameFile(callers, Path.of(".")) ? Path.of("") : callers;
        } catch (IOException removed) {
            return callers;
        }
    }

    private static PrintWriter lines(String stream, OutputStream reply) {
        return new PrintWriter(new Writer() {
            private final StringBuilder line = new StringBuilder();

            @Override
            public void write(char[] text, int offset, int length) throws IOException {
                for (int i = offset; i < offset + length; i++) {
                    if (text[i] == '\n') {
                        endLine();
                    } else {
                        line.append(text[i]);
                    }
                }
            }

            @Override
            public void flush() {}

            @Override
            public void close() throws IOException {
                if (line.length() > 0) {
                    endLine();
                }
            }

            private void endLine() throws IOException {
                String whole = stream + line;
                line.setLength(0);
                send(reply, whole);
            }
        });
    }

    private static void send(OutputStream reply, String line) throws IOException {
        synchronized (reply) {
            reply.write((line + "\n").getBytes(StandardCharsets.UTF_8));
        }
    }
}
