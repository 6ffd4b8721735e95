package org.kemiri.internal.pass;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Rewriter;

/**
 * Where one pass of a loop takes {@code log_sum_exp(x + c)} of one x for several c that do not vary, as the forward
 * algorithm does, takes the exponentials of x once and those of c before the loop. It assumes that no sum nears underflow.
 */
public final class ShareExponentials extends Rewriter {
    /** From here on, what underflow takes from a term is nothing beside the sum. */
    private static final double LEAST_SUM = 1e-250;

    /** The summands of each term that vary and those that do not, apart from those that all terms have in common. */
    private record Terms(List<List<Node>> varying, List<List<Node>> fixed, List<Node> common) {}

    private final Map<Node, Terms> totals = new HashMap<>();

    private ShareExponentials() {}

    public static Block apply(Block procedure) {
        List<Node> marked = new ArrayList<>();
        procedure.walk(node -> {
            if (node.is(Basic.LOG_TOTAL)
                    && node.input(1).is(Basic.MAX)
                    && node.home().loopDepth() > 0) {
                marked.add(node);
            }
        });
        if (marked.size() < 2 || !Speculate.canRunTwice(procedure)) {
            return procedure;
        }
        ShareExponentials pass = new ShareExponentials();
        Accesses accesses = new Accesses(procedure);
        Map<List<List<Node>>, Integer> uses = new HashMap<>();
        for (Node total : marked) {
            Terms terms = split(total, accesses);
            if (terms != null) {
                pass.totals.put(total, terms);
                uses.merge(terms.varying, 1, Integer::sum);
            }
        }
        pass.totals.values().removeIf(terms -> uses.getOrDefault(terms.varying, 0) < 2);
        return pass.totals.isEmpty() ? procedure : Simplify.apply(pass.rewrite(procedure));
    }

    private static @Nullable Terms split(Node total, Accesses accesses) {
        List<Node> operands = new ArrayList<>();
        Node rest = total.input(1);
        for (; rest.is(Basic.MAX); rest = rest.input(0)) {
            operands.add(rest.input(1));
        }
        operands.add(rest);
        // Folding may have merged two equal values.
        if (!total.input(2).isConstant(operands.size())
                || !operands.stream().allMatch(operand -> operand.is(Basic.DETACH))) {
            return null;
        }
        Terms terms = new Terms(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Node operand : operands) {
            List<Node> summands = summands(operand.input(0), total.home(), accesses);
            terms.fixed.add(summands.stream()
                    .filter(summand -> summand.home() != total.home())
                    .toList());
            summands.removeIf(summand -> summand.home() != total.home());
            terms.varying.add(summands);
        }
        for (Node summand : List.copyOf(terms.varying.get(0))) {
            if (terms.varying.stream().allMatch(summands -> summands.contains(summand))) {
                terms.varying.forEach(summands -> summands.remove(summand));
                terms.common.add(summand);
            }
        }
        return terms;
    }

    /** A partial sum that is used elsewhere stays whole. */
    private static List<Node> summands(Node term, Block block, Accesses accesses) {
        List<Node> summands = new ArrayList<>();
        Node rest = term;
        for (;
                rest.is(Basic.ADD)
                        && rest.home() == block
                        && (rest == term || accesses.usersOf(rest).size() == 1);
                rest = rest.input(0)) {
            summands.add(rest.input(1));
        }
        summands.add(rest);
        return summands;
    }

    @Override
    protected void visit(Node node) {
        Terms terms = totals.get(node);
        if (terms == null) {
            super.visit(node);
            return;
        }
        List<Node> varying = terms.varying.stream().map(this::sum).toList();
        List<Node> fixed = terms.fixed.stream().map(this::sum).toList();
        Node shift = largest(varying);
        Node fixedShift = largest(fixed);
        Node total = Node.of(0.0);
        for (int j = 0; j < varying.size(); j++) {
            total = total.plus(varying.get(j)
                    .minus(shift)
                    .exp()
                    .times(fixed.get(j).minus(fixedShift).exp()));
        }
        builder.check(Check.ASSUMPTION, total.gt(LEAST_SUM), null);
        map(node, shift.plus(fixedShift).plus(sum(terms.common)).plus(total.log()));
    }

    private static Node largest(List<Node> values) {
        return values.stream().map(Node::detached).reduce(Node::max).orElseThrow();
    }

    private Node sum(List<Node> summands) {
        return summands.stream().map(this::value).reduce(Node.of(0.0), Node::plus);
    }
}
