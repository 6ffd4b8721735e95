package org.kemiri.cli;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.sbc.Confidence;
import org.kemiri.sbc.InputClasses;
import org.kemiri.sbc.internal.report.Figures;
import org.kemiri.util.internal.Decimals;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(
        sortOptions = false,
        description = "Give the probability that a function is right, after some passing test cases.",
        footer = {
            "",
            "Counts may be written as 1000, 1e30 or 2^64. Examples:",
            "  kemiri confidence --inputs 4 --outputs 2 --passed 1",
            "  kemiri confidence --bug-share 0.01 --passed 100 --target 0.99",
            "  kemiri confidence --class short=0.9:200 --class long=0.1:3"
        })
final class ConfidenceCommand implements Callable<Integer> {
    private static final Pattern CLASS = Pattern.compile("(.+)=(\\d*\\.?\\d+):(\\d{1,18})");

    @Spec
    CommandSpec spec;

    @Option(
            names = "--inputs",
            paramLabel = "D",
            converter = Huge.class,
            description = "The number of possible inputs.")
    @Nullable
    BigInteger inputs;

    @Option(
            names = "--outputs",
            paramLabel = "C",
            converter = Huge.class,
            description = "The number of possible outputs.")
    @Nullable
    BigInteger outputs;

    @Option(
            names = "--passed",
            paramLabel = "K",
            converter = Huge.class,
            description = "Distinct cases that passed (default: 0).")
    BigInteger passed = BigInteger.ZERO;

    @Option(
            names = "--failed",
            paramLabel = "K",
            converter = Huge.class,
            description = "Cases that failed (default: 0).")
    BigInteger failed = BigInteger.ZERO;

    @Option(names = "--prior", paramLabel = "P", description = "The probability, before any test, that it is right.")
    @Nullable
    Double prior;

    @Option(
            names = "--bug-share",
            paramLabel = "Q",
            description = "In place of --inputs and --outputs: a bug hits this share of random inputs.")
    @Nullable
    Double bugShare;

    @Option(names = "--target", paramLabel = "P", description = "Also give the cases needed to reach this probability.")
    @Nullable
    Double target;

    @Option(
            names = "--class",
            paramLabel = "NAME=SHARE:K",
            description =
                    "In place of all the above: a class of inputs, its share of use and its passing cases. May be repeated.")
    List<String> classes = new ArrayList<>();

    @Override
    public Integer call() {
        if (!classes.isEmpty()) return byClass();
        Confidence confidence = assumed().withPassed(passed);
        if (prior != null) confidence = confidence.withPrior(prior);
        if (failed.signum() > 0) confidence = confidence.withFailure();
        String needed = null;
        if (target != null && failed.signum() == 0) {
            BigInteger cases = confidence.casesFor(target);
            needed = "Reaching " + target + " takes " + cases + " distinct passing cases in all, which is "
                    + cases.subtract(passed).max(BigInteger.ZERO) + " more.";
        }
        PrintWriter out = spec.commandLine().getOut();
        out.println("Assumptions:");
        confidence.assumptions().forEach(assumption -> out.println("  " + assumption));
        if (needed != null) out.println(needed);
        out.println(figure(confidence) + " is the probability that the function is right"
                + (failed.signum() > 0 ? ", since a case failed." : "."));
        return ExitStatus.OK;
    }

    private int byClass() {
        if (spec.commandLine().getParseResult().matchedOptionsSet().size() > 1) {
            throw new KemiriException("--class takes no other option");
        }
        InputClasses all = null;
        for (String text : classes) {
            Matcher parts = CLASS.matcher(text);
            if (!parts.matches()) {
                throw new KemiriException(
                        "--class expects a name, a share and a count, as in long=0.1:3, but got '" + text + "'");
            }
            double share = Double.parseDouble(parts.group(2));
            long cases = Long.parseLong(parts.group(3));
            all = all == null
                    ? Confidence.ofClass(parts.group(1), share, cases)
                    : all.withClass(parts.group(1), share, cases);
        }
        PrintWriter out = spec.commandLine().getOut();
        out.println("Assumptions:");
        Objects.requireNonNull(all).assumptions().forEach(assumption -> out.println("  " + assumption));
        out.println("Test " + all.classToTest() + " next.");
        out.println(Decimals.significant(all.probability(), 6) + " is the probability that the next use is right.");
        return ExitStatus.OK;
    }

    private Confidence assumed() {
        if (bugShare != null && inputs == null && outputs == null) return Confidence.ofBugShare(bugShare);
        if (bugShare == null && inputs != null && outputs != null) return Confidence.of(inputs, outputs);
        throw new KemiriException("give either --inputs and --outputs, or --bug-share");
    }

    /** Six digits of the probability, or of its distance from 1 when that is what matters. */
    private static String figure(Confidence confidence) {
        double log = confidence.logProbability();
        if (log < 0 && log > -1e-3) {
            BigDecimal doubt = new BigDecimal(Decimals.significant(Math.max(1e-15, -Math.expm1(log)), 3));
            return BigDecimal.ONE.subtract(doubt).toPlainString();
        }
        return log > -700 ? Decimals.significant(confidence.probability(), 6) : Figures.fromLog(log, 6);
    }

    /** Reads a whole number such as 1000, 1e30 or 2^64. */
    static final class Huge implements ITypeConverter<BigInteger> {
        @Override
        public BigInteger convert(String text) {
            if (text.matches("\\d{1,20000}")) return new BigInteger(text);
            if (text.matches("\\d{1,20}(\\.\\d{1,20})?[eE]\\+?\\d{1,4}")) {
                BigDecimal number = new BigDecimal(text).stripTrailingZeros();
                if (number.scale() <= 0) return number.toBigIntegerExact();
            }
            if (text.matches("\\d{1,20}\\^\\d{1,5}")) {
                BigInteger base = new BigInteger(text.substring(0, text.indexOf('^')));
                int exponent = Integer.parseInt(text.substring(text.indexOf('^') + 1));
                if ((base.bitLength() - 1L) * exponent <= Confidence.MAX_BITS) return base.pow(exponent);
            }
            throw new TypeConversionException("expected a whole number up to 2^" + Confidence.MAX_BITS
                    + ", such as 1000, 1e30 or 2^64, but got '" + text + "'");
        }
    }
}
