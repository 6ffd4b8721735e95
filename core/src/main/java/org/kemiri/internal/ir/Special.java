package org.kemiri.internal.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.math.Bessel;
import org.kemiri.internal.math.BetaNegativeBinomialTail;
import org.kemiri.internal.math.Elementary;
import org.kemiri.internal.math.Gammas;
import org.kemiri.internal.math.IncompleteBeta;
import org.kemiri.internal.math.IncompleteGamma;
import org.kemiri.internal.math.LambertW;
import org.kemiri.internal.math.ModifiedBessel;
import org.kemiri.internal.math.Normals;
import org.kemiri.internal.math.OwensT;
import org.kemiri.internal.math.Stirling;
import org.kemiri.internal.math.VonMisesArc;

/** The primitives that are calls of a scalar method. Each method's own comment says what it computes. */
public enum Special implements Primitive {
    SIN,
    COS,
    TAN,
    ASIN,
    ACOS,
    ATAN,
    ATAN2,
    SINH,
    COSH,
    TANH,
    ASINH,
    ACOSH,
    ATANH,
    CBRT,
    HYPOT,
    LOG2,
    LOG10,
    CEIL,
    ROUND,
    TRUNC,
    FMOD,
    LOG1M_EXP,
    ORDERED_MIDPOINT,

    ERF,
    ERFC,
    INV_ERFC,
    PHI,
    LOG_PHI,
    INV_PHI,
    INV_LOG_PHI,
    LOG_SCALED_PHI,
    LOG_SCALED_PHI_SLOPE,
    OWENS_T,
    LOG_SKEW_NORMAL_CDF,

    GAMMA,
    LGAMMA,
    DIGAMMA,
    TRIGAMMA,
    STIRLING_ERROR,
    LBETA,
    LCHOOSE,
    LOG_RISING,
    LOG_RISING_EXCESS,
    LOG_BETA_MOMENT,
    LOG_GAMMA_P,
    LOG_GAMMA_Q,
    /** Of two shapes and the log odds of the point. */
    LOG_INC_BETA,
    INV_LOG_INC_BETA,
    LOG_BETA_NEG_BINOMIAL_LOWER,
    LOG_BETA_NEG_BINOMIAL_UPPER,

    LAMBERT_W0,
    LAMBERT_WM1,
    BESSEL_J,
    BESSEL_Y,
    BESSEL_I,
    BESSEL_K,
    LOG_BESSEL_I,
    LOG_SCALED_BESSEL_I,
    WRAP_ANGLE,
    LOG_VON_MISES_ARC,

    // The rest serve only as derivatives, and have none of their own.
    LOG_PHI_SLOPE,
    LOG_SCALED_PHI_CURVATURE,
    LOG_SKEW_NORMAL_CDF_BY_POINT,
    LOG_SKEW_NORMAL_CDF_BY_SLANT,
    TETRAGAMMA,
    STIRLING_ERROR_SLOPE,
    DIGAMMA_CHANGE,
    LOG_RISING_EXCESS_SLOPE,
    LOG_BETA_MOMENT_SLOPE,
    LOG_GAMMA_P_BY_SHAPE,
    LOG_GAMMA_P_BY_POINT,
    LOG_GAMMA_Q_BY_SHAPE,
    LOG_GAMMA_Q_BY_POINT,
    LOG_INC_BETA_BY_A,
    LOG_INC_BETA_BY_B,
    LOG_INC_BETA_BY_ODDS,
    LOG_BESSEL_I_BY_POINT,
    LOG_SCALED_BESSEL_I_BY_ORDER,
    LOG_SCALED_BESSEL_I_BY_POINT,
    LOG_VON_MISES_DENSITY,
    LOG_VON_MISES_ARC_BY_CONCENTRATION;

    private static final double TWO_OVER_SQRT_PI = 1.1283791670955126;
    private static final double SQRT_TWO_PI = 2.5066282746310002;

    /** Found on first use, so that a model loads only the functions that it calls. */
    @SuppressWarnings("ImmutableEnumChecker")
    private volatile @Nullable StaticMethod method;

    public Node of(Node... arguments) {
        return Node.apply(this, arguments);
    }

    @Override
    public StaticMethod method() {
        StaticMethod found = method;
        if (found == null) {
            found = find();
            method = found;
        }
        return found;
    }

    private StaticMethod find() {
        return switch (this) {
            case SIN -> StaticMethod.of(Math.class, "sin");
            case COS -> StaticMethod.of(Math.class, "cos");
            case TAN -> StaticMethod.of(Math.class, "tan");
            case ASIN -> StaticMethod.of(Math.class, "asin");
            case ACOS -> StaticMethod.of(Math.class, "acos");
            case ATAN -> StaticMethod.of(Math.class, "atan");
            case ATAN2 -> StaticMethod.of(Math.class, "atan2");
            case SINH -> StaticMethod.of(Math.class, "sinh");
            case COSH -> StaticMethod.of(Math.class, "cosh");
            case TANH -> StaticMethod.of(Elementary.class, "tanh");
            case CBRT -> StaticMethod.of(Math.class, "cbrt");
            case HYPOT -> StaticMethod.of(Math.class, "hypot");
            case LOG10 -> StaticMethod.of(Math.class, "log10");
            case CEIL -> StaticMethod.of(Math.class, "ceil");
            case ASINH -> StaticMethod.of(Elementary.class, "asinh");
            case ACOSH -> StaticMethod.of(Elementary.class, "acosh");
            case ATANH -> StaticMethod.of(Elementary.class, "atanh");
            case LOG2 -> StaticMethod.of(Elementary.class, "log2");
            case ROUND -> StaticMethod.of(Elementary.class, "round");
            case TRUNC -> StaticMethod.of(Elementary.class, "trunc");
            case FMOD -> StaticMethod.of(Elementary.class, "fmod");
            case LOG1M_EXP -> StaticMethod.of(Elementary.class, "log1mExp");
            case ORDERED_MIDPOINT -> StaticMethod.of(Elementary.class, "orderedMidpoint");
            case ERF -> StaticMethod.of(Normals.class, "erf");
            case ERFC -> StaticMethod.of(Normals.class, "erfc");
            case INV_ERFC -> StaticMethod.of(Normals.class, "inverseErfc");
            case PHI -> StaticMethod.of(Normals.class, "cdf");
            case LOG_PHI -> StaticMethod.of(Normals.class, "logCdf");
            case LOG_PHI_SLOPE -> StaticMethod.of(Normals.class, "logCdfSlope");
            case INV_PHI -> StaticMethod.of(Normals.class, "quantile");
            case INV_LOG_PHI -> StaticMethod.of(Normals.class, "quantileOfLog");
            case LOG_SCALED_PHI -> StaticMethod.of(Normals.class, "logScaledCdf");
            case LOG_SCALED_PHI_SLOPE -> StaticMethod.of(Normals.class, "logScaledCdfSlope");
            case LOG_SCALED_PHI_CURVATURE -> StaticMethod.of(Normals.class, "logScaledCdfCurvature");
            case OWENS_T -> StaticMethod.of(OwensT.class, "value");
            case LOG_SKEW_NORMAL_CDF -> StaticMethod.of(OwensT.class, "logSkewNormalCdf");
            case LOG_SKEW_NORMAL_CDF_BY_POINT -> StaticMethod.of(OwensT.class, "logSkewNormalCdfByPoint");
            case LOG_SKEW_NORMAL_CDF_BY_SLANT -> StaticMethod.of(OwensT.class, "logSkewNormalCdfBySlant");
            case GAMMA -> StaticMethod.of(Gammas.class, "gamma");
            case LGAMMA -> StaticMethod.of(Gammas.class, "lgamma");
            case DIGAMMA -> StaticMethod.of(Gammas.class, "digamma");
            case TRIGAMMA -> StaticMethod.of(Gammas.class, "trigamma");
            case TETRAGAMMA -> StaticMethod.of(Gammas.class, "tetragamma");
            case LBETA -> StaticMethod.of(Gammas.class, "lbeta");
            case LCHOOSE -> StaticMethod.of(Gammas.class, "lchoose");
            case LOG_RISING -> StaticMethod.of(Gammas.class, "logRising");
            case DIGAMMA_CHANGE -> StaticMethod.of(Gammas.class, "digammaChange");
            case LOG_RISING_EXCESS -> StaticMethod.of(Gammas.class, "logRisingExcess");
            case LOG_RISING_EXCESS_SLOPE -> StaticMethod.of(Gammas.class, "logRisingExcessSlope");
            case LOG_BETA_MOMENT -> StaticMethod.of(Gammas.class, "logBetaMoment");
            case LOG_BETA_MOMENT_SLOPE -> StaticMethod.of(Gammas.class, "logBetaMomentSlope");
            case STIRLING_ERROR -> StaticMethod.of(Stirling.class, "error");
            case STIRLING_ERROR_SLOPE -> StaticMethod.of(Stirling.class, "errorSlope");
            case LOG_GAMMA_P -> StaticMethod.of(IncompleteGamma.class, "logLower");
            case LOG_GAMMA_P_BY_SHAPE -> StaticMethod.of(IncompleteGamma.class, "logLowerByShape");
            case LOG_GAMMA_P_BY_POINT -> StaticMethod.of(IncompleteGamma.class, "logLowerByPoint");
            case LOG_GAMMA_Q -> StaticMethod.of(IncompleteGamma.class, "logUpper");
            case LOG_GAMMA_Q_BY_SHAPE -> StaticMethod.of(IncompleteGamma.class, "logUpperByShape");
            case LOG_GAMMA_Q_BY_POINT -> StaticMethod.of(IncompleteGamma.class, "logUpperByPoint");
            case LOG_INC_BETA -> StaticMethod.of(IncompleteBeta.class, "log");
            case LOG_INC_BETA_BY_A -> StaticMethod.of(IncompleteBeta.class, "logByA");
            case LOG_INC_BETA_BY_B -> StaticMethod.of(IncompleteBeta.class, "logByB");
            case LOG_INC_BETA_BY_ODDS -> StaticMethod.of(IncompleteBeta.class, "logByOdds");
            case INV_LOG_INC_BETA -> StaticMethod.of(IncompleteBeta.class, "inverse");
            case LOG_BETA_NEG_BINOMIAL_LOWER -> StaticMethod.of(BetaNegativeBinomialTail.class, "logLower");
            case LOG_BETA_NEG_BINOMIAL_UPPER -> StaticMethod.of(BetaNegativeBinomialTail.class, "logUpper");
            case LAMBERT_W0 -> StaticMethod.of(LambertW.class, "principal");
            case LAMBERT_WM1 -> StaticMethod.of(LambertW.class, "lower");
            case BESSEL_J -> StaticMethod.of(Bessel.class, "firstKind");
            case BESSEL_Y -> StaticMethod.of(Bessel.class, "secondKind");
            case BESSEL_I -> StaticMethod.of(ModifiedBessel.class, "firstKind");
            case BESSEL_K -> StaticMethod.of(ModifiedBessel.class, "secondKind");
            case LOG_SCALED_BESSEL_I -> StaticMethod.of(ModifiedBessel.class, "logScaledI");
            case LOG_SCALED_BESSEL_I_BY_ORDER -> StaticMethod.of(ModifiedBessel.class, "logScaledIByOrder");
            case LOG_SCALED_BESSEL_I_BY_POINT -> StaticMethod.of(ModifiedBessel.class, "logScaledIByPoint");
            case LOG_BESSEL_I -> StaticMethod.of(ModifiedBessel.class, "logI");
            case LOG_BESSEL_I_BY_POINT -> StaticMethod.of(ModifiedBessel.class, "logIByPoint");
            case WRAP_ANGLE -> StaticMethod.of(VonMisesArc.class, "wrap");
            case LOG_VON_MISES_DENSITY -> StaticMethod.of(VonMisesArc.class, "logDensity");
            case LOG_VON_MISES_ARC -> StaticMethod.of(VonMisesArc.class, "log");
            case LOG_VON_MISES_ARC_BY_CONCENTRATION -> StaticMethod.of(VonMisesArc.class, "logByConcentration");
        };
    }

    @Override
    public @Nullable Node partial(int position, List<Node> arguments, Node result) {
        Node x = arguments.get(0);
        Node y = arguments.get(Math.min(1, arguments.size() - 1));
        boolean first = position == 0;
        return switch (this) {
            case SIN -> COS.of(x);
            case COS -> SIN.of(x).negate();
            case TAN -> result.square().plus(1);
            case ASIN -> oneMinusSquare(x).sqrt().reciprocal();
            case ACOS -> oneMinusSquare(x).sqrt().reciprocal().negate();
            case ATAN -> x.square().plus(1).reciprocal();
            case ATAN2 -> HYPOT.of(x, y).reciprocal().scale((first ? y : x.negate()).div(HYPOT.of(x, y)));
            case SINH -> COSH.of(x);
            case COSH -> SINH.of(x);
            case TANH -> squaredSech(x);
            case ASINH -> HYPOT.of(x, Node.of(1)).reciprocal();
            case ACOSH -> x.minus(1).sqrt().times(x.plus(1).sqrt()).reciprocal();
            case ATANH -> oneMinusSquare(x).reciprocal();
            case CBRT -> result.square().times(3).reciprocal();
            case HYPOT -> arguments.get(position).scale(result.reciprocal());
            case LOG2 -> Node.of(1 / Elementary.LOG_TWO).div(x);
            case LOG10 -> Node.of(1 / Math.log(10)).div(x);
            case CEIL, ROUND, TRUNC, ORDERED_MIDPOINT -> null;
            case FMOD -> first ? Node.of(1.0) : ROUND.of(result.minus(x).div(y));
            case LOG1M_EXP -> x.abs().expm1().reciprocal().negate();

            case ERF -> x.square().negate().exp().times(TWO_OVER_SQRT_PI);
            case ERFC -> x.square().negate().exp().times(-TWO_OVER_SQRT_PI);
            case INV_ERFC -> result.square().exp().div(-TWO_OVER_SQRT_PI);
            case PHI -> x.square().times(-0.5).exp().div(SQRT_TWO_PI);
            case LOG_PHI -> LOG_PHI_SLOPE.of(x);
            case INV_PHI -> result.square().times(0.5).exp().times(SQRT_TWO_PI);
            case INV_LOG_PHI -> LOG_PHI_SLOPE.of(result).reciprocal();
            case LOG_SCALED_PHI -> LOG_SCALED_PHI_SLOPE.of(x);
            case LOG_SCALED_PHI_SLOPE -> LOG_SCALED_PHI_CURVATURE.of(x);
            case OWENS_T -> owensSlope(first, x, y);
            case LOG_SKEW_NORMAL_CDF -> (first ? LOG_SKEW_NORMAL_CDF_BY_POINT : LOG_SKEW_NORMAL_CDF_BY_SLANT).of(x, y);

            case GAMMA -> result.times(DIGAMMA.of(x));
            case LGAMMA -> DIGAMMA.of(x);
            case DIGAMMA -> TRIGAMMA.of(x);
            case TRIGAMMA -> TETRAGAMMA.of(x);
            case STIRLING_ERROR -> STIRLING_ERROR_SLOPE.of(x);
            case LBETA -> (first ? DIGAMMA_CHANGE.of(x, y) : DIGAMMA_CHANGE.of(y, x)).negate();
            case LCHOOSE ->
                first ? DIGAMMA_CHANGE.of(x.minus(y).plus(1), y) : DIGAMMA_CHANGE.of(y.plus(1), x.minus(y.times(2)));
            case LOG_RISING -> first ? DIGAMMA_CHANGE.of(x, y) : DIGAMMA.of(x.plus(y));
            case LOG_RISING_EXCESS ->
                first
                        ? LOG_RISING_EXCESS_SLOPE.of(x, y)
                        : y.div(x).log1p().minus(Node.of(0.5).div(x.plus(y))).plus(STIRLING_ERROR_SLOPE.of(x.plus(y)));
            case LOG_BETA_MOMENT ->
                first
                        ? LOG_BETA_MOMENT_SLOPE.of(x, y, arguments.get(2))
                        : DIGAMMA_CHANGE
                                .of(x.plus(arguments.get(position)), arguments.get(3 - position))
                                .negate();
            case LOG_GAMMA_P -> (first ? LOG_GAMMA_P_BY_SHAPE : LOG_GAMMA_P_BY_POINT).of(x, y);
            case LOG_GAMMA_Q -> (first ? LOG_GAMMA_Q_BY_SHAPE : LOG_GAMMA_Q_BY_POINT).of(x, y);
            case LOG_INC_BETA -> incompleteBetaSlope(position, x, y, arguments.get(2));
            case INV_LOG_INC_BETA ->
                (position == 2
                                ? Node.of(1.0)
                                : incompleteBetaSlope(position, x, y, result).negate())
                        .div(LOG_INC_BETA_BY_ODDS.of(x, y, result));
            case LOG_BETA_NEG_BINOMIAL_LOWER, LOG_BETA_NEG_BINOMIAL_UPPER ->
                first || position == 4 ? null : askingFor(position, arguments);

            case LAMBERT_W0, LAMBERT_WM1 ->
                Node.select(x.eq(0), result.negate().exp(), result.div(x).div(result.plus(1)));
            case BESSEL_J, BESSEL_Y ->
                first ? null : of(x.minus(1), y).minus(of(x.plus(1), y)).times(0.5);
            case BESSEL_I ->
                first ? null : of(x.minus(1), y).plus(of(x.plus(1), y)).times(0.5);
            case BESSEL_K ->
                first ? null : of(x.minus(1), y).plus(of(x.plus(1), y)).times(-0.5);
            case LOG_SCALED_BESSEL_I -> (first ? LOG_SCALED_BESSEL_I_BY_ORDER : LOG_SCALED_BESSEL_I_BY_POINT).of(x, y);
            case LOG_BESSEL_I -> (first ? LOG_SCALED_BESSEL_I_BY_ORDER : LOG_BESSEL_I_BY_POINT).of(x, y);
            case WRAP_ANGLE -> Node.of(1.0);
            case LOG_VON_MISES_ARC ->
                position == 2
                        ? LOG_VON_MISES_ARC_BY_CONCENTRATION.of(x, y, arguments.get(2))
                        : LOG_VON_MISES_DENSITY
                                .of(arguments.get(position), arguments.get(2))
                                .minus(result)
                                .exp()
                                .times(first ? -1 : 1);
            default -> throw new IllegalStateException(this + " is a derivative, and has none of its own");
        };
    }

    private static Node oneMinusSquare(Node x) {
        return x.oneMinus().times(x.plus(1));
    }

    /** 1 - tanh^2 would be 0 long before the answer is. */
    private static Node squaredSech(Node x) {
        Node small = x.abs().times(-2).exp();
        return small.times(4).div(small.plus(1).square());
    }

    private static Node owensSlope(boolean byHeight, Node h, Node a) {
        Node bell = h.square().times(-0.5).exp();
        return byHeight
                ? bell.times(ERF.of(h.scale(a).times(Math.sqrt(0.5)))).div(-2 * SQRT_TWO_PI)
                : bell.scale(h.scale(a).square().times(-0.5).exp())
                        .div(a.square().plus(1).times(2 * Math.PI));
    }

    private static Node incompleteBetaSlope(int position, Node a, Node b, Node logOdds) {
        Special slope = position == 0 ? LOG_INC_BETA_BY_A : position == 1 ? LOG_INC_BETA_BY_B : LOG_INC_BETA_BY_ODDS;
        return slope.of(a, b, logOdds);
    }

    /** For a function whose last argument picks the value or a derivative. */
    private Node askingFor(int position, List<Node> arguments) {
        List<Node> asked = new ArrayList<>(arguments);
        asked.set(asked.size() - 1, Node.of(position));
        return Node.apply(this, asked);
    }
}
