package org.kemiri.io.internal.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

class PlotTest {
    private final PlotAxis unit = new PlotAxis("x", 0, 1);

    @Test
    void ticksAreRoundAndInRange() {
        assertThat(new PlotAxis("", -0.25, 0.61).ticks(5).stream().map(BigDecimal::toPlainString))
                .containsExactly("-0.2", "0", "0.2", "0.4", "0.6");
    }

    @Test
    void constantMissingAndHugeValuesStillGiveAnAxis() {
        for (double[] values : new double[][] {{3, 3}, {0}, {Double.NaN}, {}, {-1e308, 1e308}, {1e-320, 2e-320}}) {
            assertThat(PlotAxis.around("", values).ticks(5)).hasSizeBetween(2, 6);
        }
    }

    @Test
    void aMissingPointBreaksALine() {
        String svg = new Plot("", unit, unit)
                .line(new double[] {0, 0.5, 1, 1}, new double[] {0, Double.NaN, 0, 1}, Plot.Ink.DATA)
                .svg();
        assertThat(svg).contains("d=\"M200 544M920 544L920 32\"");
    }

    @Test
    void labelsStayText() {
        String hostile = "\"><script>";
        assertThat(new Plot(hostile, new PlotAxis(hostile, 0, 1), unit).svg())
                .doesNotContain("<script>")
                .contains("&lt;script&gt;");
    }

    @Test
    void aScaleGetsALogarithmicAxis() {
        PlotAxis scale = PlotAxis.suiting("", new double[] {0.001, 0.1, 10});
        assertThat(scale.fraction(0.1)).isCloseTo(0.5, within(1e-12));
        assertThat(scale.ticks(5).stream().map(BigDecimal::toPlainString))
                .containsExactly("0.001", "0.01", "0.1", "1", "10");
        assertThat(PlotAxis.suiting("", new double[] {1, 3}).logarithmic()).isFalse();
        assertThat(PlotAxis.suiting("", new double[] {0, 300}).logarithmic()).isFalse();
    }
}
