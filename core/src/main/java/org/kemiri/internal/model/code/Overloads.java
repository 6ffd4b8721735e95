package org.kemiri.internal.model.code;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.ModelException;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Signature;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;

/** The functions that a program can call, and the choice among those of one name. */
public final class Overloads {
    private static final int FORMS_SHOWN = 12;

    /** How the names start of the built-ins that have overloads which Stan 2.39 lacks, so that a program may bring its own. */
    private static final List<String> BEYOND_STAN =
            List.of("softmax", "log_softmax", "student_t_qf", "wiener_rng", "signed_wiener_");

    private final Builtins builtins;
    private final Map<String, List<UserFunction>> defined = new LinkedHashMap<>();

    public Overloads(Builtins builtins, List<UserFunction> functions) {
        this.builtins = builtins;
        functions.forEach(this::add);
    }

    public void add(UserFunction function) {
        defined.computeIfAbsent(function.name(), name -> new ArrayList<>()).add(function);
    }

    public List<UserFunction> defined(String name) {
        return defined.getOrDefault(name, List.of());
    }

    public boolean has(String name) {
        return defined.containsKey(name) || builtins.has(name);
    }

    public Set<String> names() {
        Set<String> names = new HashSet<>(builtins.names());
        names.addAll(defined.keySet());
        return names;
    }

    /** The variadic built-ins count as having every signature. */
    public boolean isBuiltIn(String name, List<Type> parameters) {
        if (BEYOND_STAN.stream().anyMatch(name::startsWith)) {
            return false;
        }
        boolean isVariadic = builtins.has(name) && (name.startsWith("reduce_sum") || name.startsWith("ode_"));
        return isVariadic
                || builtinCandidates(name, parameters).stream()
                        .anyMatch(signature -> signature.parameters().equals(parameters));
    }

    /** The call of the overload that needs the fewest promotions, or null if none fits. */
    public Expr.@Nullable Call find(String name, List<Expr> arguments, Span span) {
        List<Signature> candidates = new ArrayList<>(defined(name));
        candidates.addAll(builtinCandidates(name, types(arguments)));
        return choose(candidates, arguments, span);
    }

    /** As {@link #find}, for operators, which a user's function of the same name does not change. */
    public Expr.@Nullable Call findBuiltIn(String name, List<Expr> arguments, Span span) {
        return choose(builtinCandidates(name, types(arguments)), arguments, span);
    }

    private static Expr.@Nullable Call choose(List<? extends Signature> candidates, List<Expr> arguments, Span span) {
        List<Type> types = types(arguments);
        Signature best = null;
        Signature rival = null;
        int fewest = Integer.MAX_VALUE;
        for (Signature candidate : candidates) {
            int promotions = Type.promotions(types, candidate.parameters());
            if (promotions != Type.NEVER && promotions < fewest) {
                best = candidate;
                rival = null;
                fewest = promotions;
            } else if (promotions == fewest && candidate instanceof UserFunction) {
                rival = candidate;
            }
        }
        if (best == null) {
            return null;
        }
        if (rival != null) {
            throw Diagnostic.error(
                    span,
                    "this call fits both " + best + " and " + rival + "\nMake an int argument real to choose one.");
        }
        List<Type> wanted = best.parameters();
        List<Expr> promoted = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            promoted.add(Promotions.promote(arguments.get(i), wanted.get(i)));
        }
        return new Expr.Call(best, List.copyOf(promoted), false, span);
    }

    /** As {@link #find}, but a call that fits nothing is an error; {@code shown} names it there. */
    public Expr.Call resolve(String name, String shown, List<Expr> arguments, Span span) {
        Expr.Call call = find(name, arguments, span);
        if (call == null) {
            throw mismatch(name, shown, arguments, span);
        }
        return call;
    }

    private List<? extends Signature> builtinCandidates(String name, List<Type> types) {
        return isUsable(name) ? builtins.candidates(name, types) : List.of();
    }

    private boolean isUsable(String builtin) {
        return builtins.has(builtin) && builtins.whyUnsupported(builtin) == null;
    }

    public void requireSupported(String name, String shown, Span span) {
        if (builtins.has(name) && !isUsable(name) && defined(name).isEmpty()) {
            throw Diagnostic.error(span, shown + " is not supported: " + builtins.whyUnsupported(name));
        }
    }

    private ModelException mismatch(String name, String shown, List<Expr> arguments, Span span) {
        requireSupported(name, shown, span);
        List<String> forms = new ArrayList<>();
        defined(name).forEach(f -> forms.add(f.parameterList() + " => " + f.result()));
        if (isUsable(name)) {
            forms.addAll(builtins.describe(name));
        }
        List<Type> types = types(arguments);
        var text = new StringBuilder(shown + " cannot take the arguments " + list(types));
        int culprit = culprit(name, types);
        if (culprit >= 0) {
            text.append("\nArgument " + (culprit + 1) + " is " + types.get(culprit) + ", where ")
                    .append(String.join(" or ", repairs(name, types, culprit)))
                    .append(" would fit.");
        }
        text.append("\nIt takes:");
        forms.stream().limit(FORMS_SHOWN).forEach(form -> text.append("\n  ").append(form));
        if (forms.size() > FORMS_SHOWN) {
            text.append("\n  and ").append(forms.size() - FORMS_SHOWN).append(" more");
        }
        return Diagnostic.error(culprit < 0 ? span : arguments.get(culprit).span(), text.toString());
    }

    /** The one argument whose type alone is in the way, or -1. */
    private int culprit(String name, List<Type> types) {
        int[] repairable = IntStream.range(0, types.size() > FORMS_SHOWN ? 0 : types.size())
                .filter(i -> !repairs(name, types, i).isEmpty())
                .toArray();
        return repairable.length == 1 ? repairable[0] : -1;
    }

    /** The common types that would make the call fit if they stood at one position. */
    private List<String> repairs(String name, List<Type> types, int position) {
        List<Type> fitting = new ArrayList<>();
        for (int rank = 0; rank < 2; rank++) {
            for (Type leaf : List.of(Type.REAL, Type.INT, Type.VECTOR, Type.ROW_VECTOR, Type.MATRIX)) {
                Type type = leaf.array(rank);
                List<Type> changed = new ArrayList<>(types);
                changed.set(position, type);
                boolean fits = Stream.<Signature>concat(
                                defined(name).stream(), builtinCandidates(name, changed).stream())
                        .anyMatch(signature -> Type.promotions(changed, signature.parameters()) != Type.NEVER);
                if (fits && fitting.stream().noneMatch(type::promotesTo)) {
                    fitting.add(type);
                }
            }
        }
        return fitting.stream().map(Type::toString).toList();
    }

    public static List<Type> types(List<Expr> expressions) {
        return expressions.stream().map(Expr::type).toList();
    }

    public static String list(List<Type> types) {
        return types.stream().map(Type::toString).collect(Collectors.joining(", ", "(", ")"));
    }
}
