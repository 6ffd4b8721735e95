package org.kemiri.sbc.internal.run;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.ModelException;
import org.kemiri.NdArray;
import org.kemiri.Values;
import org.kemiri.sbc.RunInfo;
import org.kemiri.sbc.Simulation.Ranked;
import org.kemiri.sbc.internal.run.BoundScenario.Point;
import org.kemiri.sbc.internal.run.RankedElements.Column;
import org.kemiri.sbc.internal.stats.Ranks;

/** Evaluates every quantity at the truth and at the kept draws, and ranks it. Safe to share between threads. */
final class Ranker {
    private final Settings settings;
    private final RankedElements columns;
    private final LikelihoodQuantity logLikelihood;
    private final PriorDistance priorDistance;
    private final List<String> names = new ArrayList<>();

    Ranker(Settings settings, Scenarios scenarios, List<BoundScenario> pilots) {
        this.settings = settings;
        columns = new RankedElements(settings, scenarios, pilots);
        logLikelihood = LikelihoodQuantity.choose(settings, scenarios, columns, pilots.get(0));
        priorDistance = new PriorDistance(settings, scenarios, columns);
        for (Column column : columns.all()) names.add(column.name());
        if (logLikelihood.evaluator() != null) names.add(RunInfo.LOG_LIKELIHOOD);
        names.addAll(priorDistance.names());
        for (String name : settings.quantities.keySet()) {
            if (names.contains(name))
                throw new KemiriException("the quantity " + name + " has the name of a model's variable");
            names.add(name);
        }
        if (names.isEmpty()) throw new KemiriException("there is nothing to rank: every quantity is excluded");
    }

    List<String> names() {
        return names;
    }

    RankedElements columns() {
        return columns;
    }

    /** What a reader needs to know about the choice of quantities. */
    List<String> notes() {
        List<String> notes = new ArrayList<>(List.of(logLikelihood.note()));
        if (!priorDistance.names().isEmpty()) {
            notes.add(RunInfo.PRIOR_DISTANCE + " is a parameter's distance from the middle of the generator's prior.");
        }
        notes.addAll(columns.notes());
        return notes;
    }

    List<Ranked> rank(BoundScenario binding, List<double[]> positions) {
        int number = binding.scenario().number();
        RandomGenerator rng = Purpose.RECORD.rng(settings.seed, number);
        Evaluator evaluator = new Evaluator(binding);
        Point truth = binding.truth(0, rng);
        double[] truths = evaluator.at(truth);
        double[][] draws = new double[names.size()][positions.size()];
        for (int draw = 0; draw < positions.size(); draw++) {
            double[] values = evaluator.at(binding.at(positions.get(draw), rng));
            for (int q = 0; q < values.length; q++) draws[q][draw] = values[q];
        }
        RandomGenerator ties = Purpose.TIES.rng(settings.seed, number);
        List<Ranked> ranked = new ArrayList<>(truths.length);
        for (int q = 0; q < truths.length; q++) {
            boolean unknown = truth.position() == null && Double.isNaN(truths[q]);
            ranked.add(unknown ? Ranked.MISSING : summarise(truths[q], draws[q], ties));
        }
        return ranked;
    }

    /** Every quantity at the true values; none if the model crashes there, which the simulation itself reports. */
    double[] truths(BoundScenario binding) {
        try {
            return new Evaluator(binding)
                    .at(binding.truth(
                            0,
                            Purpose.RECORD.rng(settings.seed, binding.scenario().number())));
        } catch (ModelException crashed) {
            return new double[0];
        }
    }

    private static Ranked summarise(double truth, double[] draws, RandomGenerator ties) {
        int rank = Ranks.of(truth, draws, ties);
        double sum = 0;
        boolean constant = true;
        for (double draw : draws) {
            sum += draw;
            constant = constant && Ranks.tie(draw, draws[0]);
        }
        if (constant) return new Ranked(rank, truth, draws[0], 0);
        double mean = sum / draws.length;
        double squares = 0;
        for (double draw : draws) squares += (draw - mean) * (draw - mean);
        return new Ranked(rank, truth, mean, Math.sqrt(squares / (draws.length - 1)));
    }

    /** The quantities for one data set. */
    private final class Evaluator {
        private final BoundScenario binding;
        private final int[] offsets = new int[columns.all().size()];
        private final List<ToDoubleFunction<Point>> functions = new ArrayList<>();

        Evaluator(BoundScenario binding) {
            this.binding = binding;
            for (int c = 0; c < offsets.length; c++) {
                Column column = columns.all().get(c);
                Layout.Entry entry =
                        binding.layout().find(column.variable().name()).orElseThrow();
                if (!entry.sizes().equals(column.variable().sizes())) {
                    throw new UserCode.Failure(entry.name() + " has sizes " + entry.sizes() + " in simulation "
                            + binding.scenario().number() + " but "
                            + column.variable().sizes()
                            + " in the first, so it cannot be ranked. Leave it out with --exclude " + entry.name()
                            + ".");
                }
                offsets[c] = entry.offset() + column.element();
            }
            Function<BoundScenario, ToDoubleFunction<Point>> evaluator = logLikelihood.evaluator();
            if (evaluator != null) functions.add(evaluator.apply(binding));
            functions.addAll(priorDistance.functions(binding));
        }

        double[] at(Point point) {
            double[] values = new double[names.size()];
            int q = 0;
            for (int offset : offsets) values[q++] = point.row()[offset];
            for (ToDoubleFunction<Point> function : functions) values[q++] = function.applyAsDouble(point);
            if (settings.quantities.isEmpty()) return values;
            Values draw = withData(point);
            for (ToDoubleFunction<Values> quantity : settings.quantities.values()) {
                values[q] = UserCode.call(
                        "the quantity " + names.get(q),
                        binding.scenario().number(),
                        () -> quantity.applyAsDouble(draw));
                q++;
            }
            return values;
        }

        /** Truth and draws show the same variables, or their ranks would not be comparable. */
        private Values withData(Point point) {
            Map<String, NdArray> variables = new LinkedHashMap<>();
            for (String name : columns.known()) {
                variables.put(name, binding.layout().find(name).orElseThrow().read(point.row()));
            }
            return binding.scenario().data().withAll(Values.of(variables));
        }
    }
}
