package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kemiri.cli.Outcome.kemiri;
import static org.kemiri.cli.ReleasedFilesTest.RELEASED;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.io.sbc.SbcFolder;
import org.kemiri.io.sbc.StoredRun;
import org.kemiri.sbc.Verdict;

/** Stored SBC results, of this release or the first, open without their model. */
class ReportCommandTest {
    private static final List<String> REPORTS = List.of("ranks.csv", "report.json", "report.html");

    @TempDir
    Path root;

    private Path out() {
        return root.resolve("out");
    }

    private Outcome sbc(String options) {
        String command = "sbc @line.stan --data @line.json " + options;
        return kemiri(Stream.concat(
                        Stream.of(command.split(" ")).map(word -> word.replace("@", RELEASED + "/")),
                        Stream.of("--out", out()))
                .toArray());
    }

    private Map<String, String> reports() throws IOException {
        Map<String, String> texts = new TreeMap<>();
        for (String name : REPORTS) texts.put(name, Files.readString(out().resolve(name)));
        return texts;
    }

    private void edit(String name, UnaryOperator<String> change) throws IOException {
        Files.writeString(out().resolve(name), change.apply(Files.readString(out().resolve(name))));
    }

    private void keepSimulations(int count) throws IOException {
        Path journal = out().resolve("simulations.jsonl");
        Files.write(journal, Files.readAllLines(journal).subList(0, count + 1));
    }

    @ParameterizedTest
    @CsvSource({
        "--prior 0.9 --tolerance 0.3, 0",
        "--generator @wrong-generator.stan --stop-early, 1",
        "--simulations 5, 3"
    })
    void aRunIsReportedAsItReportedItself(String options, int status) throws IOException {
        Outcome run = sbc(options);
        assertThat(run.status()).as(run.err()).isEqualTo(status);
        Map<String, String> written = reports();
        for (int time = 0; time < 2; time++) {
            assertThat(kemiri("report", out())).isEqualTo(new Outcome(status, run.out(), ""));
            assertThat(reports()).isEqualTo(written);
            for (String name : REPORTS) Files.delete(out().resolve(name));
        }
    }

    @Test
    void aShorterRunCoversOnlyItsOwnSimulations() {
        sbc("--simulations 40");
        Outcome shorter = sbc("--simulations 25");
        assertThat(kemiri("report", out()).out()).isEqualTo(shorter.out()).contains("25 simulations");
    }

    @Test
    void aKilledRunIsPartialDespiteTheReportsOfAnEarlierOne() throws IOException {
        sbc("--simulations 25");
        String earlier = reports().get("report.json");
        sbc("--simulations 60");
        keepSimulations(40);
        edit("report.json", text -> earlier);
        for (int time = 0; time < 2; time++) {
            Outcome outcome = kemiri("report", out());
            assertThat(outcome.status()).isEqualTo(130);
            assertThat(outcome.out()).contains("PARTIAL: interrupted at 40 of 60");
        }
        assertThat(sbc("--simulations 60").out()).contains("(60 simulations");
    }

    @ParameterizedTest
    @CsvSource({"sbc-calibrated, CALIBRATED, 0, 60", "sbc-miscalibrated, MISCALIBRATED, 1, 5"})
    void foldersOfTheFirstReleaseOpenWhole(String name, Verdict verdict, int status, int simulations)
            throws IOException {
        StoredRun run = SbcFolder.at(RELEASED.resolve(name)).read();
        assertThat(run.verdict()).isEqualTo(verdict);
        assertThat(run.report().simulations()).isEqualTo(simulations);
        Files.delete(ReleasedFilesTest.copy(name, out()).resolve("ranks.csv"));
        Outcome outcome = kemiri("report", out());
        assertThat(outcome.status()).isEqualTo(status);
        List<String> printed = Files.readAllLines(RELEASED.resolve(name + ".txt"));
        assertThat(outcome.out()).startsWith(printed.get(0)).contains(printed.get(printed.size() - 2));
        assertThat(out().resolve("ranks.csv")).hasSameBinaryContentAs(RELEASED.resolve(name + "/ranks.csv"));
        assertThat(kemiri("report", out())).isEqualTo(outcome);
    }

    @Test
    void aVerdictThatThisReleaseWouldNotGiveIsKeptAndComesFirst() throws IOException {
        ReleasedFilesTest.copy("sbc-calibrated", out());
        // The first release called five simulations calibrated.
        edit(
                "report.json",
                text -> text.replace("\"simulations\" : 60", "\"simulations\" : 5")
                        .replace("\"requested\" : 60", "\"requested\" : 5"));
        String record = Files.readString(out().resolve("report.json"));
        Outcome outcome = kemiri("report", out());
        assertThat(outcome.status()).isZero();
        assertThat(outcome.out()).startsWith("line was calibrated by the rules").contains("line is unreliable");
        assertThat(reports()).containsEntry("report.json", record);
        assertThat(reports().get("report.html")).contains("line was calibrated by the rules");
    }

    @Test
    void aJournalAloneIsEnough() throws IOException {
        ReleasedFilesTest.copy("sbc-miscalibrated", out());
        for (String name : REPORTS) Files.delete(out().resolve(name));
        Outcome outcome = kemiri("report", out());
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).contains("is miscalibrated (5 simulations", "Only the journal is left");
    }

    private void assertRefused(String reason) {
        Outcome outcome = kemiri("report", out());
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains(reason);
    }

    @Test
    void damageIsNamedAndNothingIsLost() throws IOException {
        assertRefused("holds no SBC results");
        assertThat(out()).doesNotExist();
        ReleasedFilesTest.copy("sbc-miscalibrated", out());
        Map<String, String> before = reports();
        keepSimulations(3);
        assertRefused("it holds 3, but report.json covers 5");
        edit("simulations.jsonl", text -> text.replace("{\"simulation\":2,", "{\"simulation\":2"));
        assertRefused("line 3 of");
        edit("simulations.jsonl", text -> text.replace("\"model\":\"1", "\"model\":\"2"));
        assertRefused("report.json is damaged, or is of another run");
        edit("simulations.jsonl", text -> text.replace("\"format\":1", "\"format\":99"));
        assertRefused("a later Kemiri");
        edit("simulations.jsonl", text -> "");
        assertRefused("line 1 of");
        assertThat(reports()).isEqualTo(before);
    }

    @Test
    void theReportOfAFitIsNotReplaced() throws IOException {
        sbc("--quick");
        kemiri("summary", RELEASED.resolve("fit"), "--report", "--out", out(), "--overwrite");
        assertRefused("not of an SBC run");
        assertThat(sbc("--quick").err()).contains("not of an SBC run");
        assertThat(reports().get("report.html")).contains("<title>Fit of line");
    }
}
