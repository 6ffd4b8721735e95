/** Simulation-based calibration, the test ladder and the sampler bench. */
@SuppressWarnings({"requires-automatic", "module"})
module org.kemiri.sbc {
    requires transitive org.kemiri.sampler;
    requires commons.math3;
    requires java.management;
    requires org.apache.commons.numbers.gamma;
    requires org.objectweb.asm;

    exports org.kemiri.sbc;
    exports org.kemiri.sbc.bench;
    exports org.kemiri.sbc.study;
    exports org.kemiri.sbc.internal.report to
            org.kemiri.io;
    exports org.kemiri.sbc.internal.run to
            org.kemiri.io;
    exports org.kemiri.sbc.internal.stats to
            org.kemiri.io;

    uses org.kemiri.sbc.ReportWriter;
    uses org.kemiri.sbc.internal.spi.SbcEngine;

    provides org.kemiri.sbc.internal.spi.SbcEngine with
            org.kemiri.sbc.internal.engine.SbcProvider;
}
