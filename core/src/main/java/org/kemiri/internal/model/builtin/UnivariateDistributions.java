package org.kemiri.internal.model.builtin;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.kemiri.internal.dist.Families;
import org.kemiri.internal.dist.Family;
import org.kemiri.internal.dist.Univariate;
import org.kemiri.internal.dist.Vectorised;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/** The density, the three distribution functions and the random draws of each univariate family. */
final class UnivariateDistributions implements Section {
    /** Ends the name of a draw between two bounds, which come first. Only derived generators call it. */
    static final String BETWEEN = "__between_rng";

    /** Ends the name of {@link Builtin#argumentChecks}. */
    static final String CHECKS = "__checks";

    /** The variate, then the arguments. Asking the families would load them all. */
    private static final String FAMILIES = """
        std_normal: reals
        exponential chi_square inv_chi_square rayleigh: reals, reals
        normal cauchy logistic double_exponential gumbel lognormal gamma inv_gamma: reals, reals, reals
        scaled_inv_chi_square weibull frechet loglogistic pareto uniform beta beta_proportion von_mises: reals, reals, reals
        student_t skew_normal exp_mod_normal skew_double_exponential pareto_type_2: reals, reals, reals, reals
        bernoulli bernoulli_logit poisson poisson_log yule_simon: ints, reals
        binomial binomial_logit: ints, ints, reals
        neg_binomial neg_binomial_2 neg_binomial_2_log: ints, reals, reals
        beta_binomial: ints, ints, reals, reals
        beta_neg_binomial: ints, reals, reals, reals
        discrete_range: ints, ints, ints
        """;

    @Override
    public String table() {
        var table = new StringBuilder("""
            hypergeometric_lpmf: int, int, int, int => real
            hypergeometric_rng: int, int, int => int
            """);
        for (String line : Form.split(FAMILIES, '\n')) {
            String operands = line.substring(line.indexOf(':') + 1);
            boolean discrete = operands.startsWith(" ints");
            var draws = new StringBuilder();
            var truncated = new StringBuilder();
            for (String family : Form.split(line.substring(0, line.indexOf(':')), ' ')) {
                table.append(family).append(discrete ? "_lpmf " : "_lpdf ");
                // Like Stan, the forms on a link scale have no distribution functions.
                if (!family.endsWith("_log") && !family.endsWith("_logit")) {
                    table.append(family)
                            .append("_cdf ")
                            .append(family)
                            .append("_lcdf ")
                            .append(family)
                            .append("_lccdf ");
                }
                draws.append(family).append("_rng ");
                truncated.append(family).append(BETWEEN).append(' ');
            }
            String arguments = operands.contains(",") ? operands.substring(operands.indexOf(',') + 1) : "";
            table.append(':').append(operands).append(" => real\n");
            table.append(draws).append(':').append(arguments).append(discrete ? " => int draws\n" : " => real draws\n");
            table.append(truncated)
                    .append(": real, real,")
                    .append(arguments.replace("s", ""))
                    .append(discrete ? " => int\n" : " => real\n");
        }
        return table.toString();
    }

    @Override
    public Tensor value(Call call) {
        Builder builder = call.builder();
        if (call.name().endsWith(BETWEEN)) {
            return Tensor.scalar(drawBetween(call));
        }
        if (call.name().endsWith(CHECKS)) {
            checkArguments(call);
            return Tensor.scalar(Node.of(0.0));
        }
        Family family = family(call);
        if (call.suffix().equals("rng")) {
            return Vectorised.draw(builder, family, call.arguments());
        }
        Tensor y = call.get(0);
        return Tensor.scalar(
                switch (call.suffix()) {
                    case "cdf" ->
                        Vectorised.logCdf(builder, family, y, call.rest()).exp();
                    case "lcdf" -> Vectorised.logCdf(builder, family, y, call.rest());
                    case "lccdf" -> Vectorised.logCcdf(builder, family, y, call.rest());
                    default -> Vectorised.logDensity(builder, family, y, call.rest(), call.droppable());
                });
    }

    @Override
    public void addTo(Variable cell, Call call) {
        Vectorised.addLogDensity(call.builder(), cell, family(call), call.get(0), call.rest(), call.droppable());
    }

    private static void checkArguments(Call call) {
        Builder builder = call.builder();
        Family family = Objects.requireNonNull(Families.named(call.name().replace(CHECKS, "")));
        Node count = call.arguments().stream()
                .filter(argument -> argument.rank() > 0)
                .map(argument -> argument.size(0))
                .reduce(Node::min)
                .orElse(Node.of(1));
        builder.loop(
                count,
                i -> Univariate.checked(
                        builder,
                        family,
                        call.arguments().stream()
                                .map(argument -> argument.rank() == 0 ? argument.at(builder) : argument.at(builder, i))
                                .toList()));
    }

    private static Node drawBetween(Call call) {
        List<Node> arguments = new ArrayList<>();
        for (int i = 2; i < call.count(); i++) {
            arguments.add(call.scalar(i));
        }
        Family family = Objects.requireNonNull(Families.named(call.name().replace(BETWEEN, "")));
        return Univariate.checked(call.builder(), family, arguments)
                .drawBetween(call.builder(), call.scalar(0), call.scalar(1));
    }

    private static Family family(Call call) {
        return Objects.requireNonNull(Families.named(call.stem()));
    }
}
