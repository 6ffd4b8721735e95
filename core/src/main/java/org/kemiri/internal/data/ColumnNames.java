package org.kemiri.internal.data;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.Input;

/** Matches the names of columns to those of variables. */
public final class ColumnNames {
    private ColumnNames() {}

    /** The variable that a column would feed. One of exactly its name comes first. */
    public static Optional<Input> inputOf(String column, List<Input> inputs) {
        String plain = plain(column);
        Input found = null;
        for (Input input : inputs) {
            String name = plain(input.name());
            boolean reads = input.rank() == 1 ? plain.equals(name) : input.rank() == 2 && number(plain, name) >= 0;
            found = reads && (found == null || input.name().equals(column)) ? input : found;
        }
        return Optional.ofNullable(found);
    }

    /** The column called {@code name}, or else the only one that is spelt nearly so and is no other variable's. */
    public static @Nullable String find(String name, Set<String> columns, Set<String> variables) {
        if (columns.contains(name)) {
            return name;
        }
        String found = null;
        for (String column : columns) {
            if (!variables.contains(column) && plain(column).equals(plain(name))) {
                if (found != null) {
                    throw new DataException("both " + found + " and " + column + " could be the column of " + name);
                }
                found = column;
            }
        }
        return found;
    }

    /** The columns {@code x1}, {@code x2}, ... of the matrix {@code x}, in order of their numbers. */
    static List<String> numbered(String name, Set<String> columns, Set<String> variables) {
        TreeMap<Integer, String> found = new TreeMap<>();
        for (String column : columns) {
            int number = variables.contains(column) ? -1 : number(plain(column), plain(name));
            if (number >= 0 && found.put(number, column) != null) {
                throw new DataException("two columns could be column " + number + " of the matrix " + name);
            }
        }
        if (!found.isEmpty() && (found.firstKey() > 1 || found.lastKey() - found.firstKey() >= found.size())) {
            throw new DataException(
                    "the columns of the matrix " + name + " are numbered with a gap: " + found.values());
        }
        return List.copyOf(found.values());
    }

    private static int number(String column, String name) {
        String rest = column.startsWith(name) ? column.substring(name.length()) : "";
        return !rest.isEmpty() && rest.length() < 9 && rest.chars().allMatch(Character::isDigit)
                ? Integer.parseInt(rest)
                : -1;
    }

    private static String plain(String name) {
        StringBuilder plain = new StringBuilder();
        for (char c : name.toCharArray()) {
            if ("_ .[]".indexOf(c) < 0) {
                plain.append(Character.toLowerCase(c));
            }
        }
        return plain.toString();
    }
}
