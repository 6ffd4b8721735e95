package org.kemiri.internal.model.builtin;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;
import org.kemiri.internal.tensor.Composites;
import org.kemiri.internal.tensor.GaussHypergeometric;
import org.kemiri.internal.tensor.Tensor;

/** The scalar functions that reject arguments outside their domain. As in Stan, NaN passes through. */
final class CheckedFunctions implements Section {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    @Override
    public String table() {
        return """
            log1p log1m acosh atanh inv_Phi std_normal_qf std_normal_log_qf: real => real each
            lbeta lchoose gamma_p gamma_q: real, real => real each
            rising_factorial falling_factorial: int, int => int each; real, int => real each
            choose: int, int => int each
            to_int: int* => int*; data real* => int*
            log_mix inc_beta inv_inc_beta: real, real, real => real
            hypergeometric_1F0: real, real => real
            hypergeometric_2F1: real, real, real, real => real
            """;
    }

    @Override
    public Tensor value(Call call) {
        return call.each((builder, x) -> checked(call, x)).copy(call.builder());
    }

    private static Node checked(Call call, List<Node> arguments) {
        Builder builder = call.builder();
        Node x = arguments.get(0);
        Node y = arguments.get(Math.min(1, arguments.size() - 1));
        Node z = arguments.get(arguments.size() - 1);
        return switch (call.name()) {
            case "log1p" -> within(call, x, -1, INFINITY).log1p();
            case "log1m" -> Stable.log1m(within(call, x, -INFINITY, 1));
            case "acosh" -> Special.ACOSH.of(within(call, x, 1, INFINITY));
            case "atanh" -> Special.ATANH.of(within(call, x, -1, 1));
            case "inv_Phi", "std_normal_qf" -> Special.INV_PHI.of(within(call, x, 0, 1));
            case "std_normal_log_qf" -> Special.INV_LOG_PHI.of(within(call, x, -INFINITY, 0));
            case "lbeta" -> Special.LBETA.of(notNegative(call, x), notNegative(call, y));
            case "lchoose" -> Special.LCHOOSE.of(within(call, x, -1, INFINITY), within(call, y, -1, INFINITY));
            case "gamma_p" ->
                Special.LOG_GAMMA_P
                        .of(notNegative(call, x), notNegative(call, y))
                        .exp();
            case "gamma_q" ->
                Special.LOG_GAMMA_Q
                        .of(notNegative(call, x), notNegative(call, y))
                        .exp();
            case "rising_factorial" -> typed(call, Composites.factorial(builder, x, notNegative(call, y), 1));
            case "falling_factorial" -> typed(call, Composites.factorial(builder, x, notNegative(call, y), -1));
            case "choose" -> typed(call, Composites.choose(notNegative(call, x), notNegative(call, y)));
            case "to_int" -> typed(call, x);
            case "log_mix" -> Stable.logMix(within(call, x, 0, 1), y, z);
            case "inc_beta" -> Stable.incBeta(notNegative(call, x), notNegative(call, y), within(call, z, 0, 1));
            case "inv_inc_beta" -> Stable.invIncBeta(notNegative(call, x), notNegative(call, y), within(call, z, 0, 1));
            case "hypergeometric_1F0" -> within(call, y, -1, 1).oneMinus().pow(x.negate());
            case "hypergeometric_2F1" -> GaussHypergeometric.of(builder, call.name(), x, y, arguments.get(2), z);
            default -> throw call.unknown();
        };
    }

    private static Node typed(Call call, Node x) {
        return call.callee().result().isIntegral() ? Composites.toInteger(call.builder(), call.name(), x) : x;
    }

    private static Node notNegative(Call call, Node x) {
        return within(call, x, 0, INFINITY);
    }

    private static Node within(Call call, Node x, double low, double high) {
        Node below = low == -INFINITY ? Node.of(0) : x.lt(low);
        Node above = high == INFINITY ? Node.of(0) : x.gt(high);
        String range = high == INFINITY
                ? "at least " + (int) low
                : low == -INFINITY ? "at most " + (int) high : "from " + (int) low + " to " + (int) high;
        call.builder().require(below.or(above).not(), "{}: the argument must be {}, but is {}", call.name(), range, x);
        return x;
    }
}
