package org.kemiri.io.internal.html;

import com.samskivert.mustache.Template;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A small chart as inline SVG, coloured by the page's style. Marks are drawn in the order given, and
 * points with a NaN are skipped. The charting libraries measure text through AWT, which needs system
 * fonts and takes longer to start than many a calibration run takes to finish.
 */
public final class Plot {
    /** What a mark stands for. */
    public enum Ink {
        DATA,
        ALERT,
        /** What is expected, as a band or a dashed line. */
        GUIDE,
        SECOND,
        THIRD,
        FOURTH;

        /** The colour of a chain or other series, counted from 0. */
        public static Ink series(int index) {
            return List.of(DATA, SECOND, THIRD, FOURTH).get(index % 4);
        }
    }

    private static final Template SVG = Page.template(Plot.class, "plot.svg");

    // In quarters of a pixel, so that whole numbers are precise enough.
    private static final int UNIT = 4;
    private static final int LEFT = 50 * UNIT;
    private static final int RIGHT = 10 * UNIT;
    private static final int TOP = 8 * UNIT;
    private static final int BOTTOM = 34 * UNIT;

    private final String description;
    private final PlotAxis x;
    private final PlotAxis y;
    private final int width;
    private final int height;
    private final List<Map<String, String>> marks = new ArrayList<>();

    /** A plot that suits a cell of the page's {@code plots} grid. */
    public Plot(String description, PlotAxis x, PlotAxis y) {
        this(description, x, y, 240, 170);
    }

    /** @param description read out in place of the picture; sizes are in pixels, before the page scales the plot */
    public Plot(String description, PlotAxis x, PlotAxis y, int width, int height) {
        this.description = description;
        this.x = x;
        this.y = y;
        this.width = width * UNIT;
        this.height = height * UNIT;
    }

    /** Joins the points in order. */
    public Plot line(double[] xs, double[] ys, Ink ink) {
        StringBuilder path = new StringBuilder();
        boolean joined = false;
        for (int i = 0; i < xs.length; i++) joined = add(path, joined ? 'L' : 'M', xs[i], ys[i]);
        return mark("line", ink, path);
    }

    /** A straight guide line. */
    public Plot rule(double x1, double y1, double x2, double y2) {
        return line(new double[] {x1, x2}, new double[] {y1, y2}, Ink.GUIDE);
    }

    /** Marks each point. */
    public Plot points(double[] xs, double[] ys, Ink ink) {
        StringBuilder path = new StringBuilder();
        for (int i = 0; i < xs.length; i++) {
            if (add(path, 'M', xs[i], ys[i])) path.append("h0");
        }
        return mark(xs.length > 100 ? "points" : "points few", ink, path);
    }

    /** The area between two curves. */
    public Plot band(double[] xs, double[] lows, double[] highs, Ink ink) {
        StringBuilder path = new StringBuilder();
        for (int i = 0; i < xs.length; i++) add(path, path.isEmpty() ? 'M' : 'L', xs[i], lows[i]);
        for (int i = xs.length - 1; i >= 0; i--) add(path, path.isEmpty() ? 'M' : 'L', xs[i], highs[i]);
        return mark("band", ink, path);
    }

    /** Bar i spans {@code edges[i]} to {@code edges[i + 1]} and rises from zero. */
    public Plot bars(double[] edges, double[] heights, Ink ink) {
        StringBuilder path = new StringBuilder();
        for (int i = 0; i < heights.length; i++) {
            if (Double.isNaN(heights[i])) continue;
            double gap = 0.06 * (edges[i + 1] - edges[i]);
            add(path, 'M', edges[i] + gap, 0);
            path.append('V').append(down(heights[i])).append('H').append(across(edges[i + 1] - gap));
            path.append('V').append(down(0));
        }
        return mark("bars", ink, path);
    }

    /** The finished plot, as an SVG element. */
    public String svg() {
        int right = width - RIGHT;
        int bottom = height - BOTTOM;
        List<Map<String, Object>> xTicks = new ArrayList<>();
        for (BigDecimal tick : x.ticks((right - LEFT) / (34 * UNIT)))
            xTicks.add(tick(tick, across(tick.doubleValue())));
        List<Map<String, Object>> yTicks = new ArrayList<>();
        for (BigDecimal tick : y.ticks((bottom - TOP) / (22 * UNIT))) yTicks.add(tick(tick, down(tick.doubleValue())));
        return SVG.execute(Map.of(
                "description", description,
                "width", width,
                "height", height,
                "left", LEFT,
                "right", right,
                "top", TOP,
                "bottom", bottom,
                "x", Map.of("label", x.label(), "middle", (LEFT + right) / 2, "ticks", xTicks),
                "y", Map.of("label", y.label(), "middle", (TOP + bottom) / 2, "ticks", yTicks),
                "marks", marks));
    }

    private static Map<String, Object> tick(BigDecimal value, long at) {
        String plain = value.toPlainString();
        return Map.of("at", at, "text", plain.length() <= 7 ? plain : value.toString());
    }

    private Plot mark(String kind, Ink ink, StringBuilder path) {
        marks.add(Map.of("kind", kind, "ink", ink.name().toLowerCase(Locale.ROOT), "path", path.toString()));
        return this;
    }

    private boolean add(StringBuilder path, char command, double atX, double atY) {
        if (Double.isNaN(atX) || Double.isNaN(atY)) return false;
        path.append(command).append(across(atX)).append(' ').append(down(atY));
        return true;
    }

    private long across(double value) {
        return LEFT + Math.round(x.fraction(value) * (width - LEFT - RIGHT));
    }

    private long down(double value) {
        return height - BOTTOM - Math.round(y.fraction(value) * (height - TOP - BOTTOM));
    }
}
