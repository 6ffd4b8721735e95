package org.kemiri.io.draws;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.kemiri.DataException;
import org.kemiri.Layout;
import org.kemiri.Recorder;
import org.kemiri.Target;
import org.kemiri.util.internal.ElementNames;

/** Turns the draws in a file back into positions of a target that has the same parameters, matched by name. */
public final class SavedPositions {
    private final StanCsv file;
    private final Target target;
    private final Layout parameters;
    private final int[] wanted;
    private final int digits;
    private int row;

    /** @throws DataException if the file's parameters differ from the target's in name, size or labels */
    public SavedPositions(StanCsv file, Target target) {
        this.file = file;
        this.target = target;
        digits = file.digits();
        Optional<Layout> saved = file.layout();
        Layout.Builder builder = new Layout.Builder();
        for (Layout.Entry entry : target.layout().entries()) {
            if (entry.role() == Layout.Role.PARAMETER) {
                builder.add(entry.name(), entry.role(), entry.integer(), entry.sizes());
                saved.ifPresent(layout -> checkLabels(entry, layout));
            }
        }
        parameters = builder.build();
        Map<String, Integer> columns = new HashMap<>();
        List<String> names = file.columns().stream().map(ElementNames::numbered).toList();
        for (int column = 0; column < names.size(); column++) {
            columns.put(names.get(column), column);
        }
        wanted = parameters.columnNames().stream()
                .mapToInt(name -> take(name, columns))
                .toArray();
        for (String name : names) {
            String variable = ElementNames.variable(name);
            if (columns.containsKey(name)
                    && !variable.equals(name)
                    && parameters.find(variable).isPresent()) {
                throw mismatch("has " + name + ", which is beyond the size of that parameter");
            }
        }
    }

    /** Streams the draws after warm-up. */
    public void forEach(Consumer<double[]> action) {
        row = 0;
        file.forEachDraw(wanted, values -> action.accept(position(values)));
    }

    /** The first draw after warm-up. The others are not converted, so none of them can fail. */
    Optional<double[]> first() {
        row = 0;
        List<double[]> first = new ArrayList<>();
        file.forEachDraw(wanted, values -> {
            if (first.isEmpty()) {
                first.add(position(values));
            }
        });
        return first.stream().findFirst();
    }

    /** Streams the draws as rows of the target's layout, with its generated quantities drawn afresh. */
    public void forEachRow(RandomGenerator rng, Consumer<double[]> action) {
        Recorder recorder = target.newRecorder();
        double[] values = new double[target.layout().width()];
        forEach(position -> {
            recorder.record(position, rng, values);
            action.accept(values);
        });
    }

    private double[] position(double[] values) {
        row++;
        try {
            return target.unconstrainDraw(parameters.values(values), digits);
        } catch (DataException e) {
            throw new DataException(file.file() + ", draw " + row + ": " + e.getMessage(), e);
        }
    }

    private int take(String name, Map<String, Integer> columns) {
        Integer column = columns.remove(name);
        if (column == null) {
            throw mismatch("has no column for the parameter " + name);
        }
        return column;
    }

    private void checkLabels(Layout.Entry entry, Layout saved) {
        for (int axis = 0; axis < entry.sizes().size(); axis++) {
            List<String> then = saved.labels(entry.name(), axis);
            List<String> now = target.layout().labels(entry.name(), axis);
            for (int i = 0; i < Math.min(then.size(), now.size()); i++) {
                if (!then.get(i).equals(now.get(i))) {
                    throw mismatch("has " + entry.name() + " for '" + then.get(i) + "' where the data now have '"
                            + now.get(i) + "'");
                }
            }
        }
    }

    private DataException mismatch(String fault) {
        return new DataException(file.file() + " " + fault + ". The draws must come from the same parameters as "
                + target.name() + " has with these data");
    }
}
