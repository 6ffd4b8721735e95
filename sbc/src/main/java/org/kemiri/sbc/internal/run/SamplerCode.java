package org.kemiri.sbc.internal.run;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.CRC32;
import org.kemiri.sampler.Chain;
import org.kemiri.sampler.HamiltonianSampler;
import org.kemiri.sampler.Sampler;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;

/** A hash of the class files that make a fit. Two builds may sample differently under one version and one name. */
final class SamplerCode {
    /** The tag of a class in a constant pool. */
    private static final int CLASS = 7;

    private static final String KEMIRI = "org/kemiri/sampler/";

    /** Diagnostics move no chain, and the Spark jar rewrites their class files. */
    private static final String DIAGNOSTICS = KEMIRI + "internal/diagnose/";

    private SamplerCode() {}

    /** The name of such a sampler gives all its settings. */
    static boolean isBuiltIn(Sampler sampler) {
        return sampler instanceof HamiltonianSampler<?> || sampler == Sampler.fixed();
    }

    /** Follows what the sampler refers to, within its package and Kemiri's sampler. A lambda has no class file. */
    static String hash(Sampler sampler) {
        Class<?> type = sampler.getClass();
        String name = Type.getInternalName(type);
        String own = name.substring(0, name.lastIndexOf('/') + 1);
        // The class around a nested sampler is the user's whole program, which may change between runs.
        Set<String> around = type.getNestHost() == type ? Set.of() : Set.of(Type.getInternalName(type.getNestHost()));
        Map<String, Long> checksums = new TreeMap<>();
        Deque<String> pending = new ArrayDeque<>(type.isHidden() ? List.of() : List.of(name));
        for (Class<?> driver : List.of(Chain.class, Thinner.class, Mixing.class, Walker.class, Walker.OfChain.class)) {
            pending.add(Type.getInternalName(driver));
        }
        while (!pending.isEmpty()) {
            String next = pending.pop();
            if (checksums.containsKey(next) || around.contains(next) || next.startsWith(DIAGNOSTICS)) continue;
            byte[] code = classFile(next.startsWith(own) ? type : Chain.class, next);
            CRC32 checksum = new CRC32();
            checksum.update(code);
            checksums.put(next, checksum.getValue());
            for (String used : referredTo(code)) {
                boolean neighbour = used.startsWith(own) && used.indexOf('/', own.length()) < 0;
                if (neighbour || used.startsWith(KEMIRI)) pending.add(used);
            }
        }
        return new Digest().add(checksums.toString()).finish();
    }

    /** Empty for a class that was compiled in memory. */
    private static byte[] classFile(Class<?> from, String name) {
        try (InputStream in = from.getClassLoader().getResourceAsStream(name + ".class")) {
            return in == null ? new byte[0] : in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> referredTo(byte[] code) {
        List<String> names = new ArrayList<>();
        if (code.length == 0) return names;
        ClassReader reader = new ClassReader(code);
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int item = 1; item < reader.getItemCount(); item++) {
            int offset = reader.getItem(item);
            if (offset > 0 && reader.readByte(offset - 1) == CLASS) names.add(reader.readUTF8(offset, buffer));
        }
        return names;
    }
}
