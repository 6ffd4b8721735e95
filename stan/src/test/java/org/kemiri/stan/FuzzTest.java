package org.kemiri.stan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.kemiri.ModelException;
import org.kemiri.internal.ir.Source;
import org.kemiri.internal.model.TreeSource;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.stan.internal.check.Checker;
import org.kemiri.stan.internal.syntax.Sources;

/** Whatever the text, the front end gives a program or a message with a place, and never crashes. */
class FuzzTest {
    private static final Pattern TOKEN = Pattern.compile("\\w+|[.+*/<>=!&|-]+|\\S");

    @Test
    void survivesMutatedPrograms() throws IOException {
        List<List<String>> seeds = new ArrayList<>();
        for (String file : List.of("valid.txt", "type-errors.txt", "pedantic-warnings.txt", "generator-refusals.txt")) {
            Cases.read(file)
                    .forEach(example -> seeds.add(TOKEN.matcher(example.program())
                            .results()
                            .map(MatchResult::group)
                            .toList()));
        }
        var random = new Random(Long.getLong("fuzz.seed", 1));
        int rounds = Integer.getInteger("fuzz.rounds", 10_000);
        int accepted = 0;
        for (int round = 0; round < rounds; round++) {
            String text = mutate(seeds, random);
            try {
                accepted += analyse(text) ? 1 : 0;
            } catch (RuntimeException e) {
                throw new AssertionError(text, e);
            }
        }
        assertThat(accepted).as("programs that reached the analyses").isGreaterThan(rounds / 50);
    }

    private static String mutate(List<List<String>> seeds, Random random) {
        List<String> tokens = new ArrayList<>(pick(seeds, random));
        for (int edits = 1 + random.nextInt(2); edits > 0 && !tokens.isEmpty(); edits--) {
            int at = random.nextInt(tokens.size());
            String old = tokens.get(at);
            List<String> donor = random.nextBoolean() ? tokens : pick(seeds, random);
            List<String> alike =
                    donor.stream().filter(token -> kind(token) == kind(old)).toList();
            switch (random.nextInt(8)) {
                case 0 -> tokens.remove(at);
                case 1 -> tokens.add(at, pick(donor, random));
                case 2 -> tokens.add(at, Character.toString(1 + random.nextInt(200)));
                default -> tokens.set(at, alike.isEmpty() ? old : pick(alike, random));
            }
        }
        return String.join(" ", tokens).replaceAll("(?<=\\d) \\. (?=\\d)", ".");
    }

    private static int kind(String token) {
        return token.matches("\\w{1,2}") ? 0 : token.matches("\\w+") ? 1 : 2;
    }

    private static <T> T pick(List<T> items, Random random) {
        return items.get(random.nextInt(items.size()));
    }

    private static boolean analyse(String text) {
        var sources = new Sources(List.of());
        ModelTree program;
        try {
            program = Checker.check(sources.of("m.stan", text), sources, TreeSource.BUILTINS, false)
                    .program();
        } catch (ModelException e) {
            assertThat(e).as(text).hasMessageMatching("(?s)m\\.stan:\\d+:\\d+: .*\\^.*");
            return false;
        }
        Source source = new TreeSource("m", program, List.of(), () -> "", List::of);
        source.warnings();
        for (Runnable derivation : List.<Runnable>of(
                () -> source.generator(source.observed(), Set.of()), () -> source.likelihood(source.observed()))) {
            try {
                derivation.run();
            } catch (ModelException e) {
                assertThat(e).as(text).hasMessageMatching("(?s)m\\.stan:\\d+:\\d+: cannot (derive|separate).*");
            }
        }
        return true;
    }
}
