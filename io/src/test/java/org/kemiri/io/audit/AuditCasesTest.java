package org.kemiri.io.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.sbc.AuditReport;
import org.kemiri.sbc.AuditReport.Outcome;

/** Right models pass an audit, and their typos are placed. Each audit of a right model fails for at most 1 seed in 100. */
class AuditCasesTest {
    private static final Set<String> UNDECIDED = Set.of(
            "counts that overflow",
            "reject",
            "barrier",
            "constrained transformed parameter",
            "steps",
            "steps and hand truncation",
            "tight hierarchy by hand",
            "chances that round to one by hand");

    @TempDir
    Path folder;

    static List<Case> all() throws IOException {
        return Stream.concat(Case.read("typos.txt").stream(), Case.read("right.txt").stream())
                .toList();
    }

    static List<Case> inStan() throws IOException {
        return all().stream().filter(each -> !each.generator().isEmpty()).toList();
    }

    private static Case named(String name) throws IOException {
        return all().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("all")
    void aRightModelPassesAndItsTyposArePlaced(Case right) throws IOException {
        assertPasses(right, right.audit(folder).run());
        for (Case.Typo typo : right.typos())
            assertPlaced(right, typo, right.with(typo).audit(folder).run());
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("inStan")
    void soTheyAreWithSixDigits(Case right) throws IOException {
        AuditReport report = right.auditOfFile(folder, 5000, 6).run();
        assertThat(report.findings()).as("%s", report).isEmpty();
        for (Case.Typo typo : right.typos())
            assertPlaced(
                    right, typo, right.with(typo).auditOfFile(folder, 5000, 6).run());
    }

    @ParameterizedTest
    @CsvSource({
        "vague precision, 17",
        "scale near zero, 17",
        "scale near zero, 6",
        "scale near zero by hand, 6",
        "tight vectors, 6",
        "sparse simplex, 6",
        "chances that round to one, 17",
        "chances that round to one by hand, 17",
        "counts that overflow, 17",
        "tilting bound, 17",
        "hand truncation, 17",
        "edge at the data by hand, 17",
        "imputation, 17",
        "reject, 17",
        "barrier, 17",
        "steps and hand truncation, 17",
        "tight hierarchy by hand, 17",
        "covariance, 17",
        "events as counts, 17",
        "kinks, 17"
    })
    void whatBreaksAPlainTestIsNoFinding(String name, int digits) throws IOException {
        Case right = named(name);
        assertPasses(right, right.auditOfFile(folder, 2000, digits).run());
    }

    @ParameterizedTest
    @ValueSource(strings = {"schools", "series", "ordinal", "functions", "weights"})
    void typosArePlaced(String name) throws IOException {
        Case right = named(name);
        assertPasses(right, right.auditOfFile(folder, 1000, 17).run());
        for (Case.Typo typo : right.typos())
            assertPlaced(
                    right, typo, right.with(typo).auditOfFile(folder, 1000, 17).run());
    }

    @Test
    void dataWithNoStatementAreNamed() throws IOException {
        AuditReport report = named("covariates with no statement")
                .auditOfFile(folder, 200, 17)
                .run();
        assertThat(report.toString()).contains("some or all of x has no statement");
    }

    private static void assertPasses(Case right, AuditReport report) {
        assertThat(report.outcome())
                .as("%s", report)
                .isEqualTo(UNDECIDED.contains(right.name()) ? Outcome.CANNOT_TELL : Outcome.AGREES);
    }

    private static void assertPlaced(Case right, Case.Typo typo, AuditReport report) {
        assertThat(report.findings()).as("%s: %s", typo, report).isNotEmpty();
        assertThat(right.places(typo, report.findings().get(0).line()))
                .as("%s: %s", typo, report)
                .isTrue();
    }
}
