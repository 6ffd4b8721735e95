package org.kemiri.io.sbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kemiri.Values;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.SbcReport;
import org.kemiri.stan.Stan;

class StoredAuditTest {
    @Test
    void aFolderKeepsItsAuditAndThePageMarksTheSource(@TempDir Path folder) {
        String model = """
                data { real y; }
                parameters { real mu; } // <script>
                model {
                  mu ~ normal(0, 2);
                  y ~ normal(mu, 0.01);
                }""";
        String generator = "generated quantities { real mu = std_normal_rng(), y = normal_rng(mu, 0.01); }";
        SbcReport report = Sbc.of(Stan.parse(model), Values.empty())
                .withGenerator(Stan.parse(generator))
                .withSimulations(30)
                .withStore(SbcFolder.at(folder))
                .run();
        assertThat(report.info().differences()).singleElement().matches(finding -> finding.line() == 4);

        StoredRun stored = SbcFolder.at(folder).read();
        assertThat(stored.isConfirmed()).isTrue();
        assertThat(stored.report().info().audit()).isEqualTo(report.info().audit());
        assertThat(folder.resolve("report.html"))
                .content()
                .containsPattern("<tr class=\"bad\">.*mu ~ normal\\(0, 2\\)")
                .containsPattern("<tr class=\"good\">.*y ~ normal")
                .contains("normal score", "&lt;script&gt;")
                .doesNotContain("<script>");
    }
}
