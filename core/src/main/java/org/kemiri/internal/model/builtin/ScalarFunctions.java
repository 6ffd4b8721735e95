package org.kemiri.internal.model.builtin;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;
import org.kemiri.internal.tensor.Composites;
import org.kemiri.internal.tensor.Tensor;

/** Constants, and the functions that are defined for every argument, or give NaN. Most apply to each element. */
final class ScalarFunctions implements Section {
    @Override
    public String table() {
        return """
            pi e sqrt2 log2 log10 not_a_number positive_infinity negative_infinity machine_precision: => real
            exp exp2 expm1 log log2 log10 sqrt cbrt square inv inv_sqrt inv_square floor ceil round trunc: real => real each
            sin cos tan asin acos atan sinh cosh tanh asinh: real => real each
            logit inv_logit inv_cloglog log1p_exp log1m_exp log_inv_logit log1m_inv_logit: real => real each
            erf erfc inv_erfc Phi Phi_approx tgamma lgamma digamma trigamma lambert_w0 lambert_wm1: real => real each
            pow atan2 hypot fmod fdim fmin fmax lmultiply log_sum_exp log_diff_exp log_inv_logit_diff: real, real => real each
            beta owens_t log_rising_factorial log_falling_factorial log_modified_bessel_first_kind: real, real => real each
            bessel_first_kind bessel_second_kind modified_bessel_first_kind modified_bessel_second_kind: int, real => real each
            binary_log_loss lmgamma: int, real => real each
            ldexp: real, int => real each
            fma: real, real, real => real each
            step: real => real
            int_step: S => int
            is_nan is_inf: real => int
            min max: int, int => int
            """;
    }

    @Override
    public Tensor value(Call call) {
        if (call.count() == 0) {
            return Tensor.scalar(Node.of(constant(call)));
        }
        return call.each((builder, x) -> switch (x.size()) {
            case 1 -> unary(call, x.get(0));
            case 2 -> binary(call, builder, x.get(0), x.get(1));
            default -> x.get(0).times(x.get(1)).plus(x.get(2));
        });
    }

    private static double constant(Call call) {
        return switch (call.name()) {
            case "pi" -> Math.PI;
            case "e" -> Math.E;
            case "sqrt2" -> Math.sqrt(2);
            case "log2" -> Math.log(2);
            case "log10" -> Math.log(10);
            case "not_a_number" -> Double.NaN;
            case "positive_infinity" -> Double.POSITIVE_INFINITY;
            case "negative_infinity" -> Double.NEGATIVE_INFINITY;
            case "machine_precision" -> Math.ulp(1.0);
            default -> throw call.unknown();
        };
    }

    private static Node unary(Call call, Node x) {
        return switch (call.name()) {
            case "exp" -> x.exp();
            case "exp2" -> Node.of(2.0).pow(x);
            case "expm1" -> x.expm1();
            case "log" -> x.log();
            case "sqrt" -> x.sqrt();
            case "square" -> x.square();
            case "inv" -> x.reciprocal();
            case "inv_sqrt" -> x.sqrt().reciprocal();
            case "inv_square" -> x.square().reciprocal();
            case "floor" -> x.floor();
            case "logit" -> Stable.logit(x);
            case "inv_logit" -> Stable.invLogit(x);
            case "inv_cloglog" -> Composites.invCloglog(x);
            case "log1p_exp" -> Stable.log1pExp(x);
            case "log_inv_logit" -> Stable.logInvLogit(x);
            case "log1m_inv_logit" -> Stable.log1pExp(x).negate();
            case "Phi_approx" -> Composites.approximatePhi(x);
            case "tgamma" -> Special.GAMMA.of(x);
            case "step" -> x.lt(0).not();
            case "int_step" -> x.gt(0);
            case "is_nan" -> x.isNaN();
            case "is_inf" -> x.abs().eq(Double.POSITIVE_INFINITY);
            default -> call.special().of(x);
        };
    }

    private static Node binary(Call call, Builder builder, Node x, Node y) {
        return switch (call.name()) {
            case "pow" -> x.pow(y);
            case "min" -> x.min(y);
            case "max" -> x.max(y);
            case "fmin" -> Composites.extremeOfNumbers(false, x, y);
            case "fmax" -> Composites.extremeOfNumbers(true, x, y);
            case "fdim" -> Composites.positiveDifference(x, y);
            case "lmultiply" -> Composites.timesLog(x, y);
            case "log_sum_exp" -> Stable.logSumExp(x, y);
            case "log_diff_exp" -> Stable.logDiffExp(x, y);
            case "log_inv_logit_diff" -> Composites.logInvLogitDifference(x, y);
            case "beta" -> Special.LBETA.of(x, y).exp();
            case "log_rising_factorial" -> Special.LOG_RISING.of(x, y);
            case "log_falling_factorial" -> Composites.logFallingFactorial(x, y);
            case "log_modified_bessel_first_kind" -> Special.LOG_BESSEL_I.of(x, y);
            case "bessel_first_kind" -> Special.BESSEL_J.of(x, y);
            case "bessel_second_kind" -> Special.BESSEL_Y.of(x, y);
            case "modified_bessel_first_kind" -> Special.BESSEL_I.of(x, y);
            case "modified_bessel_second_kind" -> Special.BESSEL_K.of(x, y);
            case "binary_log_loss" -> Composites.logLoss(x, y);
            case "lmgamma" -> Composites.logMultivariateGamma(builder, x, y);
            case "ldexp" -> Composites.scaleByPowerOfTwo(x, y);
            default -> call.special().of(x, y);
        };
    }
}
