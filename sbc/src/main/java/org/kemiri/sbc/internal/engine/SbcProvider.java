package org.kemiri.sbc.internal.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.sbc.Replay;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.internal.report.Findings;
import org.kemiri.sbc.internal.report.TextReport;
import org.kemiri.sbc.internal.run.Settings;
import org.kemiri.sbc.internal.spi.SbcEngine;

/** The one provider of the service. */
public final class SbcProvider implements SbcEngine<Sbc, SbcReport, Replay> {
    @Override
    public Sbc calibration(@Nullable Program program, Values design) {
        return new Calibration(new Settings(program, design));
    }

    @Override
    public String headline(SbcReport report) {
        return Findings.headline(report);
    }

    @Override
    public List<String> findings(SbcReport report) {
        return Findings.of(report);
    }

    @Override
    public String reportText(SbcReport report) {
        return TextReport.of(report);
    }

    @Override
    public String replayText(Replay replay) {
        return TextReport.of(replay);
    }
}
