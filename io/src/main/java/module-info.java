/** Data files, draws, results, reports and model files. */
@SuppressWarnings("requires-automatic")
module org.kemiri.io {
    requires transitive org.kemiri.sbc;
    requires transitive org.kemiri.stan;
    requires com.fasterxml.jackson.core;
    requires com.samskivert.jmustache;
    requires commons.math3;
    requires de.siegmar.fastcsv;
    requires java.compiler;

    exports org.kemiri.io;
    exports org.kemiri.io.draws;
    exports org.kemiri.io.results;
    exports org.kemiri.io.sbc;

    provides org.kemiri.sbc.ReportWriter with
            org.kemiri.io.sbc.ReportHtml;
}
