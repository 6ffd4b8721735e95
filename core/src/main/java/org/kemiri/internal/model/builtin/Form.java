package org.kemiri.internal.model.builtin;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.tree.Type;

/**
 * A family of overloads, written as {@code parameter, parameter => result}.
 *
 * <p>A parameter is a type such as {@code real[]}, or a choice such as {@code vector|matrix}, perhaps after {@code data}.
 * The choices {@code ints}, {@code reals} and {@code vectors} are those of Stan's manual, and {@code any} is every
 * numeric type. A capital stands for the same type wherever it occurs: {@code S} for a scalar, {@code V} for a vector or
 * row vector, {@code M} for those or a matrix, {@code T} for any numeric type and {@code R} for any real one. A
 * star stands for the array dimensions of the first argument, and a plus likewise, but for at least one.
 *
 * <p>Two forms of result depend on the arguments. Those such as {@code real each} apply a function to every
 * element: its parameters are scalars, for which containers of one shape may stand. {@code int draws}, {@code real draws}
 * and {@code vector draws} are one value, or an array if any argument is vectorised.
 */
final class Form {
    private static final String DATA = "data ";

    private final String text;
    private final Section section;

    private Form(String text, Section section) {
        this.text = text;
        this.section = section;
    }

    /** The forms between semicolons. */
    static List<Form> all(String text, Section section) {
        List<Form> forms = new ArrayList<>();
        for (String form : split(text, ';')) {
            forms.add(new Form(form, section));
        }
        return forms;
    }

    /** The overload that these arguments promote to most cheaply, if any. */
    @Nullable
    Builtin match(String name, List<Type> arguments) {
        String expanded = text;
        if (!arguments.isEmpty() && (text.indexOf('*') >= 0 || text.indexOf('+') >= 0)) {
            int rank = arguments.get(0).arrayRank();
            expanded = text.replace("*", "[]".repeat(rank)).replace("+", "[]".repeat(Math.max(rank, 1)));
        }
        int arrow = expanded.indexOf("=>");
        List<String> patterns = split(expanded.substring(0, arrow), ',');
        if (patterns.size() != arguments.size()) {
            return null;
        }
        List<Boolean> dataOnly = new ArrayList<>();
        for (int i = 0; i < patterns.size(); i++) {
            dataOnly.add(patterns.get(i).startsWith(DATA));
            patterns.set(i, patterns.get(i).substring(dataOnly.get(i) ? DATA.length() : 0));
        }
        String result = expanded.substring(arrow + 2).trim();
        if (result.endsWith(" each")) {
            return Elementwise.match(
                    name, patterns, arguments, type(result.substring(0, result.indexOf(' ')), Type.VOID), section);
        }
        Type variable = variable(patterns, arguments);
        List<Type> parameters = new ArrayList<>();
        for (int i = 0; i < patterns.size(); i++) {
            Type parameter = choose(patterns.get(i), arguments.get(i), variable);
            if (parameter == null) {
                return null;
            }
            parameters.add(parameter);
        }
        return new Builtin(name, parameters, dataOnly, result(result, patterns, parameters, variable), section);
    }

    /** What the form's capital stands for: the most general of the arguments in its places. */
    private static Type variable(List<String> patterns, List<Type> arguments) {
        Type variable = Type.VOID;
        for (int i = 0; i < patterns.size(); i++) {
            String pattern = patterns.get(i);
            Type found = arguments.get(i);
            int rank = (pattern.length() - 1) / 2;
            if (Character.isUpperCase(pattern.charAt(0)) && found.isNumeric() && found.arrayRank() >= rank) {
                Type element = found.leaf().array(found.arrayRank() - rank);
                boolean fits = switch (pattern.charAt(0)) {
                    case 'S' -> element.isScalar();
                    case 'V' -> element.isVector();
                    case 'M' -> element.isVector() || element == Type.MATRIX;
                    default -> true;
                };
                if (fits && (variable == Type.VOID || variable.promotesTo(element))) {
                    variable = pattern.charAt(0) == 'R' ? element.asReal() : element;
                }
            }
        }
        return variable;
    }

    private static @Nullable Type choose(String pattern, Type argument, Type variable) {
        if (pattern.equals("any")) {
            return argument.isNumeric() ? argument : null;
        }
        String choices = switch (pattern) {
            case "ints" -> "int|int[]";
            case "reals" -> "real|real[]|vector|row_vector";
            case "vectors" -> "vector|row_vector|vector[]|row_vector[]";
            default -> pattern;
        };
        for (String choice : split(choices, '|')) {
            Type type = type(choice, variable);
            if (type != Type.VOID && argument.promotesTo(type)) {
                return type;
            }
        }
        return null;
    }

    private static Type result(String result, List<String> patterns, List<Type> parameters, Type variable) {
        if (result.startsWith("tuple(")) {
            List<Type> slots = new ArrayList<>();
            for (String slot : split(result.substring("tuple(".length(), result.length() - 1), ',')) {
                slots.add(type(slot, variable));
            }
            return new Type.Tuple(slots);
        } else if (!result.endsWith(" draws")) {
            return type(result, variable);
        }
        boolean many = false;
        for (int i = 0; i < patterns.size(); i++) {
            Type parameter = parameters.get(i);
            many |= patterns.get(i).equals("vectors")
                    ? parameter.arrayRank() > 0
                    : patterns.get(i).endsWith("s") && !parameter.isScalar();
        }
        return type(result.substring(0, result.indexOf(' ')), variable).array(many ? 1 : 0);
    }

    static Type type(String word, Type variable) {
        if (word.endsWith("[]")) {
            return type(word.substring(0, word.length() - 2), variable).array();
        }
        return switch (word) {
            case "int" -> Type.INT;
            case "real" -> Type.REAL;
            case "vector" -> Type.VECTOR;
            case "row_vector" -> Type.ROW_VECTOR;
            case "matrix" -> Type.MATRIX;
            case "complex" -> Type.COMPLEX;
            case "complex_vector" -> Type.COMPLEX_VECTOR;
            case "complex_row_vector" -> Type.COMPLEX_ROW_VECTOR;
            case "complex_matrix" -> Type.COMPLEX_MATRIX;
            case "S", "V", "M", "T", "R" -> variable;
            default -> throw new IllegalArgumentException("no type is called " + word);
        };
    }

    /** The trimmed parts that are not empty. */
    static List<String> split(String text, char separator) {
        List<String> parts = new ArrayList<>();
        for (int from = 0, to; from < text.length(); from = to + 1) {
            to = text.indexOf(separator, from);
            to = to < 0 ? text.length() : to;
            String part = text.substring(from, to).trim();
            if (!part.isEmpty()) {
                parts.add(part);
            }
        }
        return parts;
    }

    /** The form in Stan's spelling, a line for each type that a capital may stand for. */
    List<String> describe() {
        String spelt = ("(" + text.replace(" =>", "=>").replace("=>", ") =>"))
                .replace("|", " or ")
                .replaceAll("(\\w+)\\*", "$1 or array[...] $1")
                .replaceAll("(\\w+)\\+", "array[...] $1")
                .replaceAll("(\\w+)(\\[]){3}", "array[,,] $1")
                .replaceAll("(\\w+)\\[]\\[]", "array[,] $1")
                .replaceAll("(\\w+)\\[]", "array[] $1")
                .replace(" each", ", element by element on containers")
                .replace(" draws", ", or an array of draws");
        List<String> lines = new ArrayList<>();
        for (String choices : List.of("S int real", "V vector row_vector", "M vector row_vector matrix")) {
            if (spelt.indexOf(choices.charAt(0)) >= 0) {
                for (String type : split(choices.substring(2), ' ')) {
                    lines.add(spelt.replace(choices.substring(0, 1), type));
                }
            }
        }
        return lines.isEmpty() ? List.of(spelt.replace('R', 'T')) : lines;
    }
}
