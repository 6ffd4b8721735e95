package org.kemiri.internal.model.derive;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.kemiri.internal.audit.Place;
import org.kemiri.internal.fitted.Reweighting.Prior;
import org.kemiri.internal.law.FamilyLaw;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Variate;
import org.kemiri.internal.model.builtin.LawCall;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Operator;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/** The priors at the top of a model's hierarchy, and the densities in which one of them has another weight. */
public final class TopPriors {
    private static final Set<String> PRODUCTS =
            Set.of("multiply", "times_of", "elt_multiply", "fma", "diag_pre_multiply", "diag_post_multiply");

    /** A front end may write several terms for one of the user's statements. */
    private record Key(Span span, List<Variable> parameters) {}

    private final SplitDensity density;
    private final Set<Variable> observed;
    private final Map<Key, List<Stmt.Tilde>> groups = new LinkedHashMap<>();
    private final List<Place> standardised = new ArrayList<>();
    private final List<Place> others = new ArrayList<>();

    public TopPriors(SplitDensity density) {
        this.density = density;
        observed = SplitDensity.named(density.data(), density.observed(), "data variable");
        for (Stmt term : density.terms()) {
            if (term instanceof Stmt.Tilde tilde && isTop(tilde)) {
                List<Variable> parameters = parametersOf(List.of(left(tilde)));
                if (parameters.size() == 1 && isStandard(tilde) && isScaled(parameters.get(0))) {
                    standardised.add(Audited.place(term.span()));
                    continue;
                }
                groups.computeIfAbsent(new Key(term.span(), parameters), key -> new ArrayList<>())
                        .add(tilde);
            } else if (!(term instanceof Stmt.Tilde) && mayBePrior(term)) {
                others.add(Audited.place(term.span()));
            }
        }
    }

    public SplitDensity density() {
        return density;
    }

    public List<Prior> priors() {
        List<Prior> priors = new ArrayList<>();
        groups.forEach((key, terms) -> priors.add(new Prior(
                Audited.place(key.span),
                key.parameters.stream().map(Variable::name).toList(),
                terms.stream().allMatch(this::isDirect))));
        return priors;
    }

    public Optional<Place> priorOf(String parameter) {
        return density.terms().stream()
                .filter(term -> term instanceof Stmt.Tilde tilde
                        && Collections.disjoint(density.dependencies().of(List.of(left(tilde))), observed)
                        && parametersOf(List.of(left(tilde))).stream()
                                .anyMatch(variable -> variable.name().equals(parameter)))
                .findFirst()
                .map(term -> Audited.place(term.span()));
    }

    public List<Place> standardised() {
        return standardised;
    }

    public List<Place> otherTerms() {
        return others;
    }

    public List<Place> censoredApart() {
        return density.terms().stream()
                .filter(term -> Pointwise.isCensoredApart(term, density, observed))
                .map(term -> Audited.place(term.span()))
                .toList();
    }

    private static Expr left(Stmt.Tilde term) {
        return term.density().arguments().get(0);
    }

    private List<Variable> parametersOf(List<Expr> expressions) {
        // A Java model's parameter has no definition, so this does not lead on to the arguments of its prior.
        return density.dependencies().of(expressions).stream()
                .filter(SplitDensity::isParameter)
                .toList();
    }

    private boolean mayBePrior(Stmt term) {
        Set<Variable> inputs = density.dependencies().of(term);
        return !(term instanceof Stmt.Increment increment && increment.isJacobian())
                && Collections.disjoint(inputs, observed)
                && Trees.expressions(term).stream().noneMatch(expr -> Trees.any(expr, this::isTailOfData))
                && inputs.stream().anyMatch(SplitDensity::isParameter);
    }

    /** As the term of a censored row is. */
    private boolean isTailOfData(Expr expr) {
        return expr.suffix().takesBar()
                && !density.dependsOnParameters(expr.children().get(0));
    }

    private boolean isTop(Stmt.Tilde term) {
        List<Expr> call = term.density().arguments();
        List<Expr> own = Trees.expressions(term);
        List<Expr> arguments = SplitDensity.concat(call.subList(1, call.size()), own.subList(1, own.size()));
        List<Variable> parameters = parametersOf(List.of(left(term)));
        return !parameters.isEmpty()
                && Collections.disjoint(density.dependencies().of(List.of(left(term))), observed)
                && parametersOf(arguments).isEmpty()
                && density.dependencies().ofControl(term).stream().noneMatch(SplitDensity::isParameter)
                && parameters.stream().noneMatch(this::fillsGaps);
    }

    private boolean fillsGaps(Variable parameter) {
        return density.declaration(parameter).sized().constraint() instanceof Constraint.ByLaw law && law.fillsGaps();
    }

    private boolean isDirect(Stmt.Tilde term) {
        Variate variate = density.variate(term.density(), SplitDensity::isParameter);
        return variate != null
                && SplitDensity.isParameter(variate.variable())
                && parametersOf(variate.operands()).isEmpty();
    }

    private static boolean isStandard(Stmt.Tilde term) {
        List<Expr> call = term.density().arguments();
        String family = term.density().callee() instanceof LawCall use && use.law() instanceof FamilyLaw law
                ? law.family().name()
                : term.family();
        return family.equals("std_normal")
                || (family.equals("normal") && isLiteral(call.get(1), 0) && isLiteral(call.get(2), 1));
    }

    private static boolean isLiteral(Expr expr, int value) {
        return expr instanceof Expr.Promote promoted
                ? isLiteral(promoted.value(), value)
                : (expr instanceof Expr.IntLiteral whole && whole.value() == value)
                        || (expr instanceof Expr.RealLiteral real && real.value() == value);
    }

    /** Whether unbounded effects are multiplied by another parameter, as those of a non-centred hierarchy are. */
    private boolean isScaled(Variable effects) {
        Constraint constraint = density.declaration(effects).sized().constraint();
        boolean isFree = constraint == Constraint.Structure.NONE
                || constraint == Constraint.Structure.SUM_TO_ZERO_VECTOR
                || (constraint instanceof Constraint.ByLaw law && law.isFree());
        List<Expr> products = new ArrayList<>();
        Trees.visitExpressions(density.body(), expr -> {
            if (expr instanceof Expr.Call call
                    && !call.suffix().takesBar()
                    && (call.callee() instanceof UserFunction
                            || PRODUCTS.contains(call.callee().name()))) {
                products.add(call);
            }
        });
        return isFree && effects.type().rank() > 0 && products.stream().anyMatch(each -> scales(each, effects));
    }

    private boolean scales(Expr product, Variable effects) {
        List<Expr> factors = product.calls("fma") ? product.children().subList(0, 2) : product.children();
        List<List<Variable>> reads =
                factors.stream().map(factor -> parametersOf(List.of(factor))).toList();
        return reads.contains(List.of(effects))
                && reads.stream().anyMatch(other -> !other.isEmpty() && !other.contains(effects));
    }

    private List<Stmt.Tilde> terms(int prior) {
        return List.copyOf(groups.values()).get(prior);
    }

    /**
     * Each of a prior's terms, followed by the rest of its power. The statement itself stays, since it may give a
     * parameter its value. A truncation with fixed bounds is a constant.
     */
    public Map<Stmt, Stmt> raised(int prior, double power) {
        var replacements = new IdentityHashMap<Stmt, Stmt>();
        for (Stmt.Tilde term : terms(prior)) {
            Code code = density.code(term.span());
            Stmt rest = code.addToTarget(code.apply(power - 1, Operator.MULTIPLY, term.density()));
            replacements.put(term, code.block(term, rest));
        }
        return replacements;
    }

    /** @param ofCoordinates whether a statement that gives a parameter its value also adds its Jacobian */
    public ModelTree only(int prior, boolean ofCoordinates) {
        Set<Variable> needed = new HashSet<>();
        var slicer = new Slicer(needed);
        for (Stmt term : density.terms()) {
            boolean isOwn = terms(prior).stream().anyMatch(own -> own == term);
            List<Stmt> steps = new ArrayList<>();
            if (isOwn && ofCoordinates) {
                steps.add(term);
            } else if (term instanceof Stmt.Tilde tilde) {
                if (Likelihood.givesValue(term, density)) steps.add(Likelihood.constraintOnly(tilde));
                if (isOwn) steps.add(density.code(term.span()).addToTarget(tilde.density()));
            }
            if (!steps.isEmpty()) {
                slicer.put(term, density.code(term.span()).block(steps));
                needed.addAll(density.dependencies().of(term));
            }
        }
        return Assembler.assemble(
                density.functions(),
                density.data(),
                density.transformedData(),
                density.parameters(),
                slicer.slice(density.body()),
                List.of());
    }
}
