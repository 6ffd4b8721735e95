package org.kemiri.internal.pass;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.analysis.Address;
import org.kemiri.internal.analysis.Effects;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;

/** What is known, at one point of one block, of the variables' contents. Indices must be placed nodes; a cell has none. */
final class KnownContents {
    /** @param stored whether the value is known from a write, rather than from a read */
    record Content(Node value, boolean stored) {}

    private static final class Facts {
        final Map<@Nullable Node, Content> elements = new HashMap<>();

        @Nullable
        Node length;

        /** What every element holds that is not in the map. While it is known, all writes have had one base. */
        @Nullable
        Node fill;

        /** Of the latest write since the allocation. */
        @Nullable
        Address written;
    }

    private final @Nullable KnownContents outer;
    private final Map<Variable, Facts> facts = new HashMap<>();
    private final Set<Node> checked = new HashSet<>();

    KnownContents(@Nullable KnownContents outer) {
        this.outer = outer;
    }

    KnownContents outer() {
        return Objects.requireNonNull(outer);
    }

    @Nullable
    Content content(Variable variable, @Nullable Node index) {
        Facts known = find(variable);
        Content content = known.elements.get(index);
        if (content == null
                && known.fill != null
                && (known.written == null
                        || known.written.base() == Address.of(index).base())) {
            return new Content(known.fill, true);
        }
        return content;
    }

    @Nullable
    Node length(Variable buffer) {
        return find(buffer).length;
    }

    void learn(Variable variable, @Nullable Node index, Node value) {
        own(variable).elements.put(index, new Content(value, false));
    }

    void learnLength(Variable buffer, @Nullable Node length) {
        own(buffer).length = length;
    }

    void write(Variable variable, @Nullable Node index, @Nullable Content content) {
        Facts known = own(variable);
        Address address = Address.of(index);
        known.elements.keySet().removeIf(other -> !address.isSurelyNot(Address.of(other)));
        if (content == null || (known.written != null && known.written.base() != address.base())) {
            known.fill = null;
        }
        known.written = address;
        if (content != null) {
            known.elements.put(index, content);
        }
    }

    void allocate(Variable buffer, Node length, Node fill) {
        Facts fresh = new Facts();
        fresh.length = length;
        fresh.fill = fill;
        facts.put(buffer, fresh);
    }

    /** Whether the buffer holds only what it was allocated with. */
    boolean isUntouched(Variable buffer) {
        Facts known = find(buffer);
        return known.fill != null && known.written == null;
    }

    void forget(Variable variable, Effects effects) {
        Facts fresh = new Facts();
        fresh.length = effects.resized.contains(variable) ? null : length(variable);
        facts.put(variable, fresh);
    }

    void forget(Effects effects) {
        effects.written.forEach(variable -> forget(variable, effects));
    }

    /** Notes that a condition has been checked, and says whether that is news. */
    boolean check(Node condition) {
        for (KnownContents memory = this; memory != null; memory = memory.outer) {
            if (memory.checked.contains(condition)) {
                return false;
            }
        }
        return checked.add(condition);
    }

    private Facts find(Variable variable) {
        Facts known = facts.get(variable);
        return known != null ? known : outer != null ? outer.find(variable) : new Facts();
    }

    private Facts own(Variable variable) {
        Facts known = facts.get(variable);
        if (known == null) {
            Facts inherited = find(variable);
            known = new Facts();
            known.elements.putAll(inherited.elements);
            known.length = inherited.length;
            known.fill = inherited.fill;
            known.written = inherited.written;
            facts.put(variable, known);
        }
        return known;
    }
}
