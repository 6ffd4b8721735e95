package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.builtin.Library;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.Signature;
import org.kemiri.internal.model.tree.Type;

/** The library's functions, with those that take a user's function and those that also serve arrays of tuples. */
public final class AllBuiltins implements Builtins {
    public static final Builtins INSTANCE = new AllBuiltins();

    private AllBuiltins() {}

    @Override
    public boolean has(String name) {
        return Library.INSTANCE.has(name) || HigherOrderForm.NAMES.contains(name);
    }

    @Override
    public Collection<String> names() {
        List<String> names = new ArrayList<>(Library.INSTANCE.names());
        names.addAll(HigherOrderForm.NAMES);
        return names;
    }

    @Override
    public List<? extends Signature> candidates(String name, List<Type> arguments) {
        if (!HigherOrderForm.NAMES.contains(name)) {
            TupleArrays overload = TupleArrays.match(name, arguments);
            return overload == null ? Library.INSTANCE.candidates(name, arguments) : List.of(overload);
        }
        List<Signature> candidates = new ArrayList<>();
        if (!arguments.isEmpty() && arguments.get(0) instanceof Type.Function function) {
            for (HigherOrderForm form :
                    HigherOrderForm.named(name, function.signature().parameters())) {
                if (form.accepts(function.signature())) {
                    candidates.add(form.with(name, function));
                }
            }
        }
        return candidates;
    }

    @Override
    public List<String> describe(String name) {
        if (!HigherOrderForm.NAMES.contains(name)) {
            return Library.INSTANCE.describe(name);
        }
        List<String> lines = new ArrayList<>();
        for (HigherOrderForm form : HigherOrderForm.named(name, List.of())) {
            lines.add(form.describe());
        }
        return lines;
    }

    @Override
    public @Nullable String whyUnsupported(String name) {
        return HigherOrderForm.NAMES.contains(name) ? null : Library.INSTANCE.whyUnsupported(name);
    }
}
