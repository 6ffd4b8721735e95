package org.kemiri.sampler;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Table;
import org.kemiri.Target;
import org.kemiri.Values;
import org.kemiri.internal.fitted.Predictor;

/** A model at the draws of a fit: it predicts, and scores observations. Safe to share between threads. */
public final class FittedModel {
    /**
     * What a saved fit says of the model and the data behind it.
     *
     * @param withheld the variables whose draws are NaN where they would repeat the data
     */
    record Provenance(
            String fingerprint,
            List<String> outline,
            Layout coordinates,
            Predictor.Memory memory,
            List<String> withheld) {}

    private final String name;
    private final Draws draws;
    private final @Nullable Program program;
    private final @Nullable Posterior posterior;
    private final @Nullable Provenance loaded;
    private final boolean isStrict;
    private volatile Predictor.@Nullable Memory memory;

    FittedModel(Target target, Draws draws) {
        name = target.name();
        this.draws = draws;
        posterior = target instanceof Posterior bound ? bound : null;
        program = posterior == null ? null : posterior.program();
        loaded = null;
        isStrict = false;
    }

    FittedModel(String name, Draws draws, @Nullable Program program, @Nullable Provenance loaded) {
        this.name = name;
        this.draws = draws;
        this.program = program;
        this.loaded = loaded;
        posterior = null;
        isStrict = false;
    }

    private FittedModel(FittedModel lenient) {
        name = lenient.name;
        draws = lenient.draws;
        program = lenient.program;
        posterior = lenient.posterior;
        loaded = lenient.loaded;
        memory = lenient.memory;
        isStrict = true;
    }

    /**
     * Joins draws from elsewhere, such as those of a loaded fit, to the model and the data that gave them.
     *
     * @throws DataException if their variables, sizes or labels differ
     */
    public static FittedModel of(Posterior posterior, Draws draws) {
        for (Layout.Entry expected : posterior.layout().entries()) {
            Layout.Entry found = draws.layout().find(expected.name()).orElse(null);
            if (found == null
                    || !found.sizes().equals(expected.sizes())
                    || !(sameLabels(expected, posterior.layout(), draws.layout())
                            || isUnlabelled(found, draws.layout()))) {
                throw new DataException(
                        "the draws are not of " + posterior.name() + " with this data: " + expected.name()
                                + (found == null
                                        ? " is not among them"
                                        : found.sizes().equals(expected.sizes())
                                                ? " has other labels"
                                                : " has sizes " + found.sizes() + ", not " + expected.sizes()));
            }
        }
        return new FittedModel(posterior, draws);
    }

    /** The first release kept no labels in the draws of a Stan program. */
    private static boolean isUnlabelled(Layout.Entry entry, Layout layout) {
        return IntStream.range(0, entry.sizes().size())
                .allMatch(axis -> layout.labels(entry.name(), axis).isEmpty());
    }

    static boolean sameLabels(Layout.Entry entry, Layout one, Layout other) {
        return IntStream.range(0, entry.sizes().size())
                .allMatch(axis -> one.labels(entry.name(), axis).equals(other.labels(entry.name(), axis)));
    }

    public Draws draws() {
        return draws;
    }

    /** The same model, for which a group that the fit never saw is an error, and is not drawn from its prior. */
    public FittedModel strict() {
        return new FittedModel(this);
    }

    /**
     * For each draw of the fit, a draw of the observations for new data, with the named values that depend on it.
     *
     * <ul>
     *   <li>Groups are matched by label. One that the fit never saw is drawn from its prior, given that draw.
     *   <li>A series goes on from its last state.
     *   <li>A summary that a distribution depends on, such as a mean used for centring, keeps its fitted value.
     *   <li>Data that does not lie along the rows may be left out, and then keeps its value.
     * </ul>
     *
     * <p>A Stan program also runs its generated quantities again, and draws only the observations that {@code data} lacks.
     *
     * @throws DataException if the data does not suit the fit
     */
    public Draws predict(Values data, RandomGenerator rng) {
        return Draws.of(predictor().predict(memory(), draws.columns(), data, rng), draws.chains());
    }

    /** Like {@link #predict(Values, RandomGenerator)}, for the rows of a table. */
    public Draws predict(Table rows, RandomGenerator rng) {
        return predict(predictor().read(memory(), rows, false), rng);
    }

    /** The log density of each fitted observation, constants included. A Stan program's own {@code log_lik} serves if it has one. */
    public LogLikelihood logLikelihood() {
        return new LogLikelihood(predictor().score(posterior(), draws.columns()), draws.chains(), posterior);
    }

    /** The same for held-out observations, whose groups and series are treated as {@link #predict} treats them. */
    public LogLikelihood logLikelihood(Values heldOut, RandomGenerator rng) {
        return new LogLikelihood(predictor().score(memory(), draws.columns(), heldOut, rng), draws.chains());
    }

    /** Like {@link #logLikelihood(Values, RandomGenerator)}, for the rows of a table. */
    public LogLikelihood logLikelihood(Table heldOut, RandomGenerator rng) {
        return logLikelihood(predictor().read(memory(), heldOut, true), rng);
    }

    /** How well the model would predict each fitted observation from the others. See {@link LogLikelihood#loo}. */
    public Elpd loo() {
        return logLikelihood().loo();
    }

    Posterior posterior() {
        if (posterior == null) {
            predictor();
            throw new KemiriException("a loaded fit lacks the data that " + name + " was fitted to. Bind that data, and"
                    + " use FittedModel.of(posterior, fit.draws()); or save the fit with saveWithData");
        }
        return posterior;
    }

    /** Null for a hand-written density. */
    @Nullable
    Provenance provenance(boolean withData) {
        if (posterior == null) {
            return loaded;
        }
        String needsRows = withData ? null : predictor().whyRowsAreKept().orElse(null);
        if (needsRows != null) {
            throw new KemiriException("cannot save a fit of " + name + " without its data: " + needsRows
                    + ", which predicts from the fitted rows. To put them in the file, use saveWithData");
        }
        List<String> withheld = draws.layout().entries().stream()
                .map(Layout.Entry::name)
                .filter(variable -> !withData
                        && posterior.data().find(variable).isPresent()
                        && memory().data().find(variable).isEmpty())
                .toList();
        Program fitted = posterior.program();
        return new Provenance(fitted.fingerprint(), fitted.outline(), posterior.coordinates(), memory(), withheld);
    }

    /** The draws, less the given elements of some data that has gaps. Those that fill the gaps remain. */
    Predictor.Columns drawsWithout(List<String> data) {
        if (posterior == null) {
            return draws.columns();
        }
        double[][] arrays = draws.columns().arrays().clone();
        double[] blank = new double[draws.size()];
        Arrays.fill(blank, Double.NaN);
        for (String variable : data) {
            int offset = draws.layout().find(variable).orElseThrow().offset();
            NdArray given = posterior.data().get(variable);
            for (int element = 0; element < given.length(); element++) {
                if (!Double.isNaN(given.get(element))) {
                    arrays[offset + element] = blank;
                }
            }
        }
        return new Predictor.Columns(draws.layout(), draws.size(), arrays);
    }

    /** See {@link Provenance}. */
    List<String> withheld() {
        return loaded == null ? List.of() : loaded.withheld();
    }

    @Nullable
    Layout coordinates() {
        return posterior != null ? posterior.coordinates() : loaded != null ? loaded.coordinates() : null;
    }

    private Predictor predictor() {
        if (program == null) {
            throw new KemiriException(
                    loaded == null
                            ? "a hand-written density has no observations to predict or score"
                            : "this fit was loaded without its model. Pass the program of " + name + " to Fit.load");
        }
        return Predictor.of(program);
    }

    private Predictor.Memory memory() {
        Predictor.Memory known = loaded != null ? loaded.memory() : memory;
        if (known == null) {
            known = predictor().remember(posterior(), draws.columns());
            memory = known;
        }
        return known.withStrict(isStrict);
    }
}
