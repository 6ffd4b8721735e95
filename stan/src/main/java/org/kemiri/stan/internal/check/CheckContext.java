package org.kemiri.stan.internal.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kemiri.ModelException;
import org.kemiri.internal.model.Stopwatch;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.code.Spelling;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.model.tree.Variable.Origin;
import org.kemiri.stan.internal.syntax.Nesting;
import org.kemiri.stan.internal.syntax.OldSyntax;
import org.kemiri.stan.internal.syntax.ProgramBlock;
import org.kemiri.stan.internal.syntax.Token;

/** Where the checker is in a program, and which variables are in scope there. */
final class CheckContext {
    final Overloads overloads;
    final OldSyntax oldSyntax;
    final List<Diagnostic> warnings = new ArrayList<>();
    final Nesting nesting = new Nesting();
    final Map<String, Stopwatch> profiles = new LinkedHashMap<>();

    /** Whether the {@code profile} blocks run their stopwatches. If not, they leave no trace in the tree. */
    boolean isTimed;

    ProgramBlock section = ProgramBlock.FUNCTIONS;

    @Nullable
    UserFunction function;

    int loopDepth;

    /** Whether this is the size of a block's own variable, which must be known from the data. */
    boolean inOutputSize;

    private final Map<String, Variable> inScope = new HashMap<>();
    private final Deque<Variable> declared = new ArrayDeque<>();
    private final Map<String, Variable> ended = new HashMap<>();

    CheckContext(Overloads overloads, OldSyntax oldSyntax) {
        this.overloads = overloads;
        this.oldSyntax = oldSyntax;
    }

    Code code(Span span) {
        return new Code(overloads, span);
    }

    /** The suffix of the function being checked. */
    Suffix suffix() {
        return function == null ? Suffix.NONE : Suffix.of(function.name());
    }

    boolean mayChangeTarget() {
        return section == ProgramBlock.MODEL || suffix() == Suffix.LP;
    }

    boolean mayChangeJacobian() {
        return section == ProgramBlock.TRANSFORMED_PARAMETERS || suffix() == Suffix.JACOBIAN;
    }

    /** Whether no gradient is taken here, so that everything counts as data. */
    boolean isDataOnly() {
        return section == ProgramBlock.DATA
                || section == ProgramBlock.TRANSFORMED_DATA
                || section == ProgramBlock.GENERATED_QUANTITIES;
    }

    /** The origin of the variables declared at the top level of the current block. */
    Origin topLevelOrigin() {
        return switch (section) {
            case DATA -> Origin.DATA;
            case TRANSFORMED_DATA -> Origin.TRANSFORMED_DATA;
            case PARAMETERS -> Origin.PARAMETER;
            case TRANSFORMED_PARAMETERS -> Origin.TRANSFORMED_PARAMETER;
            case GENERATED_QUANTITIES -> Origin.GENERATED;
            case FUNCTIONS, MODEL -> Origin.LOCAL;
        };
    }

    @Nullable
    Variable variable(String name) {
        return inScope.get(name);
    }

    Variable declare(Token name, Type type, Origin origin, boolean dataOnly) {
        return declare(new Variable(name.text(), type, origin, dataOnly, name.span()));
    }

    Variable declare(Variable variable) {
        Variable earlier = inScope.putIfAbsent(variable.name(), variable);
        if (earlier != null) {
            throw Diagnostic.error(
                    variable.span(),
                    "'" + variable + "' is already declared at " + earlier.span()
                            + "\nStan lets no name hide another.");
        }
        if (Suffix.of(variable.name()).isUnnormalised()) {
            throw Diagnostic.error(variable.span(), "a variable's name cannot end in _lupdf or _lupmf");
        }
        declared.push(variable);
        return variable;
    }

    /** Runs a check, after which the variables that it declared go out of scope. */
    <T> T scoped(Supplier<T> check) {
        int outer = declared.size();
        T result = check.get();
        while (declared.size() > outer) {
            Variable variable = declared.pop();
            inScope.remove(variable.name());
            ended.put(variable.name(), variable);
        }
        return result;
    }

    ModelException unknownVariable(String name, Span span) {
        Variable gone = ended.get(name);
        String advice = Spelling.didYouMean(name, inScope.keySet());
        if (gone != null && gone.origin() != Origin.ARGUMENT) {
            advice = "\nThe '" + name + "' declared at " + gone.span() + " ends with its own block.";
        } else if (name.equals("target") || name.equals("lp__")) {
            advice = "\nRead the log density with target(), and add to it with target += x.";
        } else if (advice.isEmpty() && overloads.has(name)) {
            advice = "\nThere is a function of that name; a call needs parentheses.";
        } else if (advice.isEmpty() && function != null) {
            advice = "\nA function sees only its arguments and its own variables.";
        }
        return Diagnostic.error(span, "'" + name + "' is not declared" + advice);
    }
}
