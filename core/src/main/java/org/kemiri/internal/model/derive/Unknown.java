package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.LESS;
import static org.kemiri.internal.model.tree.Operator.SUBTRACT;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.Coverage;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Constraint.Structure;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;

/** A variable that a generator draws, and what its declaration adds to its density statements. */
final class Unknown {
    final Stmt.Declare declaration;
    final Variable variable;
    final List<Site> sites;

    /** Statements that declare {@code stamps}. */
    final List<Stmt> setUp = new ArrayList<>();

    /** For each element, a positive number once a statement has claimed it; null if each is known to be claimed once. */
    final @Nullable Expr stamps;

    /** Whether each element is drawn before anything reads it, so that a series takes one pass. */
    final boolean isInOrder;

    /** Values that stay, with NaN at each element that is to be drawn; null if all are. */
    @Nullable
    Expr kept;

    private final boolean isHidden;
    private final SplitDensity density;
    private final Code code;

    /** @param isHidden whether it is none of the user's data, so that no file has it */
    Unknown(Stmt.Declare declaration, List<Site> sites, SplitDensity density, boolean isHidden) {
        this.isHidden = isHidden;
        this.declaration = declaration;
        this.variable = declaration.variable();
        this.sites = sites;
        this.density = density;
        this.code = density.code(declaration.span());
        this.isInOrder = constraint() instanceof Constraint.ByLaw;
        this.stamps = isInOrder || isDrawnOnce() ? null : code.declare("drawn_" + variable, Type.INT, sizes(), setUp);
        if (!isInOrder) {
            checkSingleStatement();
        }
        if (SplitDensity.isParameter(variable) && !isInOrder) {
            sites.forEach(this::checkStructure);
        }
    }

    List<Expr> sizes() {
        return declaration.sized().sizes();
    }

    private Constraint constraint() {
        return declaration.sized().constraint();
    }

    /**
     * Whether the data file's value is needed, for a multinomial's total or for elements that may have
     * no distribution, such as the start of a series. Which those are must not be left to chance.
     */
    boolean startsFromFile() {
        if (SplitDensity.isParameter(variable) || isInOrder || isHidden) {
            return false;
        }
        var coverage = new Coverage(density, variable);
        sites.forEach(site -> coverage.add(site.statement, site.variate));
        boolean fixedChoice =
                sites.stream().flatMap(site -> site.control.stream()).noneMatch(SplitDensity::isParameter);
        return fixedChoice
                && (!coverage.isComplete()
                        || mayBeSwitchedOff()
                        || sites.stream().anyMatch(site -> site.family.takesTotal()));
    }

    /** Whether the data choose between its statements and those of other data. */
    private boolean mayBeSwitchedOff() {
        return sites.stream().noneMatch(site -> branches(site.statement).isEmpty())
                && density.terms().stream()
                        .filter(term -> term instanceof Stmt.Tilde tilde
                                && tilde.subject() != null
                                && tilde.subject().origin() == Variable.Origin.DATA)
                        .anyMatch(term -> sites.stream()
                                .noneMatch(site -> branches(site.statement).equals(branches(term))));
    }

    /** The branches in which a statement lies. */
    private Set<Stmt> branches(Stmt statement) {
        List<Stmt> around =
                SplitDensity.concat(List.of(statement), density.dependencies().enclosing(statement));
        Set<Stmt> branches = Collections.newSetFromMap(new IdentityHashMap<>());
        IntStream.range(1, around.size())
                .filter(i -> around.get(i) instanceof Stmt.If)
                .forEach(i -> branches.add(around.get(i - 1)));
        return branches;
    }

    /** Whether the text shows that one statement, which needs no other unknown of its stage, reaches each element once. */
    private boolean isDrawnOnce() {
        Site site = sites.get(0);
        List<Stmt> around = density.dependencies().enclosing(site.statement);
        Set<Variable> counters = Trees.reads(site.variate.selectors());
        return sites.size() == 1
                && !site.isRecurrent
                && around.stream()
                        .allMatch(outer -> outer instanceof Stmt.Block
                                || (outer instanceof Stmt.For loop && counters.contains(loop.variable())))
                && new Coverage(density, variable)
                        .add(site.statement, site.variate)
                        .isComplete();
    }

    /** What follows the last draw: the check that no element was missed, then sorting or centring. */
    Stmt finish() {
        List<Stmt> steps = new ArrayList<>();
        Expr whole = code.read(variable);
        Expr claims = stamps;
        if (claims != null && !startsFromFile()) {
            String lack = SplitDensity.isParameter(variable) ? "has a flat prior" : "has no distribution";
            steps.add(code.repeat(
                    sizes(),
                    at -> code.when(
                            code.apply(code.at(claims, at), LESS, code.integer(1)),
                            Refusal.fatalAbout(
                                    code,
                                    "Add a ~ statement that runs for it",
                                    variable,
                                    at,
                                    lack + " with these data"),
                            null)));
        }
        if (isSorted() || isCentred()) {
            UnaryOperator<Expr> repair =
                    x -> isSorted() ? code.call("sort_asc", x) : code.apply(x, SUBTRACT, code.call("mean", x));
            steps.add(code.repeat(
                    sizes().subList(0, variable.type().arrayRank()),
                    at -> code.assign(code.at(whole, at), repair.apply(code.at(whole, at)))));
        }
        return code.block(steps);
    }

    /** Sorting gives the ordered vector's distribution only if its elements are exchangeable. */
    boolean isSorted() {
        return Checks.isOrdered(constraint()) && isIdenticallyDistributed();
    }

    private boolean isCentred() {
        return constraint() == Structure.SUM_TO_ZERO_VECTOR && SplitDensity.isParameter(variable);
    }

    private boolean isIdenticallyDistributed() {
        Site first = sites.get(0);
        boolean scalars = sites.stream()
                .allMatch(site -> site.family.eventRank() == 0
                        && site.arguments().stream().allMatch(a -> a.type().isScalar())
                        && !site.inputs.contains(variable));
        if (!scalars || (sites.size() == 1 && isWholeVector(first.left()))) {
            return scalars;
        }
        return Trees.reads(first.arguments()).stream().allMatch(Unknown::isFixedInModel)
                && sites.stream()
                        .allMatch(site -> !site.variate.isArithmetic()
                                && (sites.size() == 1 || site.statement.truncation() == null)
                                && site.family.name().equals(first.family.name())
                                && Objects.equals(site.family.law(), first.family.law())
                                && Coverage.same(site.arguments(), first.arguments()));
    }

    private static boolean isWholeVector(Expr left) {
        return left instanceof Expr.Read
                ? left.type() == Type.VECTOR
                : left instanceof Expr.Indexed indexed
                        && indexed.base() instanceof Expr.Read
                        && left.type() == Type.VECTOR
                        && indexed.indices().size() == indexed.base().type().arrayRank();
    }

    private static boolean isFixedInModel(Variable variable) {
        return switch (variable.origin()) {
            case DATA, TRANSFORMED_DATA, PARAMETER -> true;
            default -> false;
        };
    }

    /** Overlaps that the text does not show are caught by the stamps. */
    private void checkSingleStatement() {
        List<Site> whole = sites.stream()
                .filter(site -> density.dependencies().enclosing(site.statement).stream()
                        .noneMatch(Stmt.If.class::isInstance))
                .filter(site -> new Coverage(density, variable)
                        .add(site.statement, site.variate)
                        .isComplete())
                .toList();
        Site second = sites.stream()
                .filter(site -> !whole.isEmpty() && site != whole.get(0))
                .filter(site -> whole.contains(site)
                        || density.dependencies().enclosing(site.statement).stream()
                                .allMatch(Stmt.Block.class::isInstance))
                .findFirst()
                .orElse(null);
        if (second != null) {
            throw Refusal.at(
                    second.span(),
                    variable + " already has a distribution, at " + whole.get(0).span(),
                    "Keep one of the two statements");
        }
    }

    private void checkStructure(Site site) {
        Structure declared = constraint() instanceof Structure structure && !Checks.isOrdered(structure)
                ? structure
                : Structure.NONE;
        Structure home = site.family.home();
        if (declared == Structure.SUM_TO_ZERO_VECTOR) {
            // On the plane, a normal density has one normaliser too many, so its scale must be fixed.
            boolean isNormal =
                    site.family.isBuiltIn() && Set.of("normal", "std_normal").contains(site.family.name());
            if (!isNormal
                    || site.statement.truncation() != null
                    || !isIdenticallyDistributed()
                    || site.inputs.stream().anyMatch(SplitDensity::isParameter)) {
                throw Refusal.at(
                        site.span(),
                        "this prior is not normalised on a sum_to_zero_vector",
                        "Use a normal prior with one fixed scale, and rescale the vector afterwards");
            }
        } else if (declared != home || (home != Structure.NONE && !isWholeEvents(site))) {
            throw Refusal.at(
                    site.span(),
                    site.statement.family() + " is not a distribution over "
                            + (declared == Structure.NONE
                                    ? "a plain " + variable.type().leaf()
                                    : "the type " + declared.keyword()),
                    home == Structure.NONE
                            ? "Give " + variable + " a prior made for its type"
                            : "Declare " + variable + " as " + home.keyword());
        }
    }

    /** Whether the left side picks whole vectors or matrices out of an array, and no more. */
    private static boolean isWholeEvents(Site site) {
        return site.variate.layers().stream()
                .allMatch(layer -> layer.expr() instanceof Expr.Indexed indexed
                        && indexed.indices().size() <= indexed.base().type().arrayRank());
    }
}
