package org.kemiri.internal.model.builtin;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.Type;

/** Stan's built-in functions and operators. Immutable. */
public final class Library implements Builtins {
    public static final Library INSTANCE = new Library();

    private static final String LAPLACE = "Kemiri has no embedded Laplace approximation";

    private final Map<String, List<Form>> forms = new HashMap<>();

    private Library() {
        List<Section> sections = List.of(
                new Operators(),
                new ScalarFunctions(),
                new CheckedFunctions(),
                new Constructors(),
                new Containers(),
                new Statistics(),
                new LinearAlgebra(),
                new Decompositions(),
                new Processes(),
                new Transforms(),
                new ComplexFunctions(),
                new Diffusions(),
                new LaterFunctions());
        for (Section section : sections) {
            for (String line : Form.split(section.table(), '\n')) {
                add(line, section);
            }
        }
    }

    private void add(String line, Section section) {
        int colon = line.indexOf(':');
        List<Form> listed = Form.all(line.substring(colon + 1), section);
        for (String name : Form.split(line.substring(0, colon), ' ')) {
            forms.putIfAbsent(name, new ArrayList<>());
            forms(name).addAll(listed);
        }
    }

    private List<Form> forms(String name) {
        List<Form> listed = forms.get(name);
        return listed != null ? listed : FamilyForms.of(name);
    }

    @Override
    public boolean has(String name) {
        return !forms(name).isEmpty() || whyUnsupported(name) != null;
    }

    @Override
    public Collection<String> names() {
        List<String> names = new ArrayList<>(forms.keySet());
        names.addAll(FamilyForms.names());
        return names;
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
        ComplexExtension.Rule rule = hasComplex(arguments) ? ComplexExtension.Rule.of(name) : null;
        if (rule != null) {
            for (Builtin real :
                    candidates(name, arguments.stream().map(Type::realPart).toList())) {
                candidates.add(new ComplexExtension(real, rule).overload(arguments));
            }
        }
        return candidates;
    }

    private static boolean hasComplex(List<Type> types) {
        for (Type type : types) {
            if (type.isComplex()) {
                return true;
            }
        }
        return false;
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
        return switch (name) {
            case "dae", "dae_tol" -> "Kemiri has no solver for differential-algebraic equations";
            case "generate_laplace_options" -> LAPLACE;
            default -> name.startsWith("laplace_marginal") || name.startsWith("laplace_latent") ? LAPLACE : null;
        };
    }
}
