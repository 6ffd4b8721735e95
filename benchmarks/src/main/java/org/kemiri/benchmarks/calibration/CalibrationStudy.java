package org.kemiri.benchmarks.calibration;

import java.util.Arrays;
import java.util.List;

/** Usage: {@code CalibrationStudy [bands] [power] [false-alarms] [audit]}; all four by default. Exits 1 if one misses its bar. */
public final class CalibrationStudy {
    private static final List<String> PARTS = List.of("bands", "power", "false-alarms", "audit");

    private CalibrationStudy() {}

    public static void main(String[] args) {
        List<String> parts = args.length == 0 ? PARTS : Arrays.asList(args);
        if (!PARTS.containsAll(parts)) {
            System.err.println("choose among " + PARTS);
            System.exit(2);
        }
        boolean met = true;
        if (parts.contains("bands")) met &= BandCoverage.measure(System.out);
        if (parts.contains("power")) met &= Power.measure(System.out);
        if (parts.contains("false-alarms")) met &= FalseAlarms.measure(System.out);
        if (parts.contains("audit")) met &= AuditAlarms.measure(System.out);
        System.exit(met ? 0 : 1);
    }
}
