package org.kemiri.sbc.study;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.Layout;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.internal.fitted.Reweighting;
import org.kemiri.sampler.Draws;
import org.kemiri.sbc.internal.run.Fitter;
import org.kemiri.sbc.study.SensitivityReport.Scaled;
import org.kemiri.util.internal.Quantiles;

/**
 * The refits of a {@link Sensitivity}. A task is a prior and its power. A result holds the decision's support, then the
 * quantities' means, then their sds, and last the {@link #spread} of each coordinate.
 */
final class PowerFits extends PreparedFits {
    /** Under this power a refit only asks roughly where the data point. It is kept short, since it may well be improper. */
    static final double PROBE = 0.01;

    private static final int PROBE_CHAINS = 2;
    private static final int PROBE_EFFECTIVE = 200;

    final Posterior posterior;
    final Reweighting model;
    final @Nullable Decision decision;
    final List<String> quantities = new ArrayList<>();
    private final List<ToDoubleFunction<double[]>> readers = new ArrayList<>();

    /** The position of the decision's quantity. */
    private final int decided;

    PowerFits(Sensitivity study) {
        super(
                study,
                "sensitivity",
                new Fitter(study.sampler, CHAINS, EFFECTIVE),
                study.posterior.program(),
                study.posterior.data());
        posterior = study.posterior;
        model = Reweighting.of(posterior.program());
        decision = study.decision;
        Study.require(posterior.dimension() > 0, posterior.name() + " has no parameters, so it has no priors");
        Layout layout = posterior.layout();
        for (Layout.Entry entry : layout.entries()) {
            for (int element = 0; entry.role() == Layout.Role.PARAMETER && element < entry.length(); element++) {
                int column = entry.offset() + element;
                quantities.add(layout.labelledName(entry, element));
                readers.add(row -> row[column]);
            }
        }
        if (decision != null && !quantities.contains(decision.quantity())) {
            quantities.add(decision.quantity());
            readers.add(decision.quantityIn(layout));
        }
        decided = decision == null ? -1 : quantities.indexOf(decision.quantity());
        inputs.put("decision", String.valueOf(decision));
    }

    Posterior bind(Program derived) {
        return derived.bind(posterior.data(), posterior.seed());
    }

    /** Each quantity at each draw. */
    double[][] quantitiesAt(List<double[]> positions, long own) {
        Draws draws = record(posterior, positions, own);
        double[][] values = new double[readers.size()][draws.size()];
        double[] row = new double[draws.layout().width()];
        for (int draw = 0; draw < draws.size(); draw++) {
            draws.copyRow(draw, row);
            for (int i = 0; i < values.length; i++)
                values[i][draw] = readers.get(i).applyAsDouble(row);
        }
        return values;
    }

    Scaled summarise(double power, double[][] values, Weights weights) {
        List<Double> means = Arrays.stream(values).map(weights::mean).toList();
        List<Double> sds = new ArrayList<>();
        for (int i = 0; i < values.length; i++) sds.add(weights.sd(values[i], means.get(i)));
        double support = decision == null ? Double.NaN : decision.support(values[decided], weights::get);
        return new Scaled(power, false, means, sds, support);
    }

    /** For each coordinate in turn, its median with the quantiles on either side that are one sd away in a normal. */
    static double[] spread(List<double[]> positions) {
        DoubleStream.Builder quantiles = DoubleStream.builder();
        for (int i = 0; i < positions.get(0).length; i++) {
            int coordinate = i;
            double[] values = positions.stream()
                    .mapToDouble(position -> position[coordinate])
                    .toArray();
            Arrays.stream(Quantiles.of(values, 0.158655, 0.5, 0.841345)).forEach(quantiles);
        }
        return quantiles.build().toArray();
    }

    @Override
    Result compute(List<Double> task) {
        double power = task.get(1);
        Fitter own = power <= PROBE ? new Fitter(fitter.sampler(), PROBE_CHAINS, PROBE_EFFECTIVE) : fitter;
        Fitter.Sample fit = own.fit(bind(model.withPower(task.get(0).intValue(), power)), seedOf(task));
        Weights even = Weights.of(new double[fit.positions().size()]);
        Scaled point = summarise(power, quantitiesAt(fit.positions(), seedOf(task)), even);
        DoubleStream.Builder values = DoubleStream.builder().add(point.support());
        point.means().forEach(values::add);
        point.sds().forEach(values::add);
        Arrays.stream(spread(fit.positions())).forEach(values);
        return new Result(task, fit.health(), values.build().toArray());
    }

    Scaled scaledOf(Result result) {
        List<Double> values = Arrays.stream(result.values()).boxed().toList();
        int count = quantities.size();
        return new Scaled(
                result.task().get(1),
                true,
                values.subList(1, 1 + count),
                values.subList(1 + count, 1 + 2 * count),
                values.get(0));
    }

    double[] spreadOf(Result result) {
        return Arrays.copyOfRange(result.values(), 1 + 2 * quantities.size(), width());
    }

    @Override
    int width() {
        return 1 + 2 * quantities.size() + 3 * posterior.dimension();
    }
}
