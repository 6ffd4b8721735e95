package org.kemiri.internal.model.code;

import java.util.Collection;
import java.util.TreeSet;

/** Suggests the name that a misspelt one was meant to be. */
public final class Spelling {
    private static final int LONGEST_NAME = 100;

    private Spelling() {}

    /** A line of advice to append to a message, or nothing if no name is near. */
    public static String didYouMean(String written, Collection<String> names) {
        if (written.length() > LONGEST_NAME) {
            return "";
        }
        // In half edits: a slip of case costs less than any other, and a wrong first letter more.
        int allowed = 1 + 2 * Math.min(3, (written.length() + 1) / 3);
        String best = null;
        for (String name : new TreeSet<>(names)) {
            if (2 * Math.abs(name.length() - written.length()) <= allowed && !name.equals(written)) {
                int penalty = name.regionMatches(0, written, 0, 1) ? 0 : 1;
                int distance = name.equalsIgnoreCase(written) ? 1 : 2 * editDistance(written, name) + penalty;
                if (distance <= allowed) {
                    best = name;
                    allowed = distance - 1;
                }
            }
        }
        return best == null ? "" : "\nDid you mean '" + best + "'?";
    }

    /** Insertions, deletions, substitutions and swaps of neighbours each count one. */
    private static int editDistance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int substitute = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(substitute, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
