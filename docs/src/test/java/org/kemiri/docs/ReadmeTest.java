package org.kemiri.docs;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kemiri.io.JavaSource;

/** Pastes the README's unit test into a file. It raises a false alarm for 1 seed in 100. */
class ReadmeTest {
    @TempDir
    Path folder;

    static String unitTest() throws IOException {
        return Page.read(Page.README).code("java").stream()
                .filter(code -> code.contains("class DefectsTest"))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void theUnitTestPasses() {
        assertThatCode(() -> run(unitTest())).doesNotThrowAnyException();
    }

    @Test
    void theSuggestedSlipFailsIt() {
        assertThatThrownBy(() -> run(unitTest().replace("binomial(50, rate)", "binomial(60, rate)")))
                .cause()
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("is miscalibrated");
    }

    private void run(String source) throws IOException, ReflectiveOperationException {
        Object tests =
                JavaSource.instantiate(Files.writeString(folder.resolve("DefectsTest.java"), source), Object.class);
        Method test = tests.getClass().getDeclaredMethod("isCalibrated");
        test.setAccessible(true);
        test.invoke(tests);
    }
}
