package org.kemiri.stan.internal.library;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.stan.internal.ast.Builtins;
import org.kemiri.stan.internal.ast.Type;

/** Stan's built-in functions and operators. Immutable. */
public final class Library implements Builtins {
    public static final Library INSTANCE = new Library();

    private final Map<String, List<Form>> forms = new HashMap<>();

    private Library() {
        for (Section section : List.<Section>of()) {
            for (String line : Form.split(section.table(), '\n')) {
                add(line, section);
            }
        }
    }

    private void add(String line, Section section) {
        int colon = line.indexOf(':');
        List<Form> listed = new ArrayList<>();
        for (String form : Form.split(line.substring(colon + 1), ';')) {
            listed.add(new Form(form, section));
        }
        for (String name : Form.split(line.substring(0, colon), ' ')) {
            forms.putIfAbsent(name, new ArrayList<>());
            forms(name).addAll(listed);
        }
    }

    private List<Form> forms(String name) {
        return forms.getOrDefault(name, List.of());
    }

    @Override
    public boolean has(String name) {
        return forms.containsKey(name);
    }

    @Override
    public Collection<String> names() {
        return Collections.unmodifiableSet(forms.keySet());
    }

    @Override
    public List<Builtin> candidates(String name, List<Type> arguments) {
        List<Builtin> candidates = new ArrayList<>();
        for (Form form : forms(name)) {
            Builtin match = form.match(name, arguments);
            if (match != null) {
                candidates.add(match);
            }
        }
        return candidates;
    }

    @Override
    public List<String> describe(String name) {
        List<String> lines = new ArrayList<>();
        for (Form form : forms(name)) {
            lines.addAll(form.describe());
        }
        return lines;
    }

    @Override
    public @Nullable String whyUnsupported(String name) {
        return null;
    }
}
