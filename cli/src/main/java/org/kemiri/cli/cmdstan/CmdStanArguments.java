package org.kemiri.cli.cmdstan;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.kemiri.KemiriException;
import org.kemiri.cli.cmdstan.Argument.Choice;
import org.kemiri.cli.cmdstan.Argument.Group;
import org.kemiri.cli.cmdstan.Argument.Setting;

/**
 * A parsed CmdStan command line. A value is found by its own name, or with its group's where two share one, as in
 * {@code data.file}.
 */
final class CmdStanArguments {
    /** A setting's value, or a choice's option. */
    private final Map<Argument, Object> given = new IdentityHashMap<>();

    private final Map<String, Argument> inUse = new HashMap<>();

    private CmdStanArguments() {}

    /** Each token is offered to the innermost open group, then to each enclosing one; a group that declines closes. */
    static CmdStanArguments parse(List<String> tokens) {
        CmdStanArguments arguments = new CmdStanArguments();
        Deque<Group> open = new ArrayDeque<>(List.of(ArgumentTree.ROOT));
        Set<String> seenAtTop = new HashSet<>();
        for (String written : tokens) {
            String token = isMethod(written) ? "method=" + written : written;
            int equals = token.indexOf('=');
            String name = equals < 0 ? token : token.substring(0, equals);
            Argument argument = closeUntilAccepted(open, name, equals >= 0, token);
            if (open.size() == 1 && !seenAtTop.add(name)) {
                throw new KemiriException(name + " is given twice");
            }
            if (argument instanceof Group group) {
                open.push(group);
            } else if (argument instanceof Choice choice) {
                open.push(arguments.choose(choice, token.substring(equals + 1)));
            } else {
                arguments.set((Setting) argument, token.substring(equals + 1));
            }
        }
        if (!seenAtTop.contains("method")) {
            throw new KemiriException("a method must be given: " + names(ArgumentTree.METHOD));
        }
        arguments.index(ArgumentTree.ROOT);
        return arguments;
    }

    /** A setting that is text, or the option of a choice. */
    String text(String name) {
        Object value = value(name);
        return value instanceof Group option ? option.name() : (String) value;
    }

    boolean flag(String name) {
        return (Boolean) value(name);
    }

    int count(String name) {
        return Math.toIntExact(integer(name));
    }

    long integer(String name) {
        return (Long) value(name);
    }

    double real(String name) {
        return (Double) value(name);
    }

    boolean has(String name) {
        return inUse.containsKey(name);
    }

    boolean isGiven(String name) {
        return given.containsKey(inUse.get(name));
    }

    /** Settles a value that was left to the environment, so that the echo shows what was used. */
    void settle(String name, long value) {
        given.put(inUse.get(name), value);
    }

    /** The tree as CmdStan prints it. */
    List<String> echo() {
        List<String> lines = new ArrayList<>();
        echo(ArgumentTree.ROOT, "", lines);
        return lines;
    }

    /** The tree as members of an open JSON object. */
    void write(JsonGenerator json) throws IOException {
        write(ArgumentTree.ROOT, json);
    }

    private static boolean isMethod(String token) {
        for (Group method : ArgumentTree.METHOD.options()) {
            if (method.name().equals(token)) {
                return true;
            }
        }
        return false;
    }

    private static Argument closeUntilAccepted(Deque<Group> open, String name, boolean hasValue, String token) {
        for (; !open.isEmpty(); open.pop()) {
            for (Argument member : open.element().members()) {
                if (member.name().equals(name) && hasValue != member instanceof Group) {
                    return member;
                }
            }
        }
        throw new KemiriException(token + " is either mistyped or misplaced. Run with 'help' to see the arguments");
    }

    private Group choose(Choice choice, String name) {
        for (Group option : choice.options()) {
            if (option.name().equals(name)) {
                given.put(choice, option);
                return option;
            }
        }

        throw invalid(choice, name, names(choice));
    }

    private void set(Setting setting, String text) {
        Object value = setting.parser().apply(text);
        if (value == null) {
            throw invalid(setting, text, setting.allowed());
        }
        given.put(setting, value);
    }

    private static KemiriException invalid(Argument argument, String text, String allowed) {
        return new KemiriException(
                text + " is not a valid value for \"" + argument.name() + "\". Valid values: " + allowed);
    }

    private static String names(Choice choice) {
        return String.join(", ", choice.options().stream().map(Group::name).toList());
    }

    private void index(Group group) {
        for (Argument member : group.members()) {
            inUse.put(member.name(), member);
            inUse.put(group.name() + "." + member.name(), member);
            if (value(member) instanceof Group inner) {
                index(inner);
            }
        }
    }

    private Object value(String name) {
        return value(Objects.requireNonNull(inUse.get(name), name));
    }

    private Object value(Argument argument) {
        return given.getOrDefault(argument, initial(argument));
    }

    private static Object initial(Argument argument) {
        if (argument instanceof Setting setting) {
            return setting.initial();
        }
        return argument instanceof Choice choice ? choice.options().get(0) : argument;
    }

    private void echo(Group group, String indent, List<String> lines) {
        for (Argument member : group.members()) {
            Object value = value(member);
            if (member instanceof Group inner) {
                lines.add(indent + inner.name());
                echo(inner, indent + "  ", lines);
            } else if (value instanceof Group option) {
                lines.add(indent + member.name() + " = " + option.name()
                        + (option == initial(member) ? " (Default)" : ""));
                if (!member.name().equals("metric")) {
                    lines.add(indent + "  " + option.name());
                }
                echo(option, indent + "    ", lines);
            } else {
                String shown = value instanceof Double real ? Text.number(real) : value.toString();
                lines.add(indent + member.name() + " = " + shown + (value.equals(initial(member)) ? " (Default)" : ""));
            }
        }
    }

    private void write(Group group, JsonGenerator json) throws IOException {
        for (Argument member : group.members()) {
            json.writeFieldName(member.name());
            if (value(member) instanceof Group inner) {
                json.writeStartObject();
                if (member instanceof Choice) {
                    json.writeStringField("value", inner.name());
                    json.writeObjectFieldStart(inner.name());
                    write(inner, json);
                    json.writeEndObject();
                } else {
                    write(inner, json);
                }
                json.writeEndObject();
            } else {
                json.writeObject(value(member));
            }
        }
    }
}
