package org.kemiri.io.internal.csv;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneralFormatTest {
    /** The expected text is that of C's printf. */
    @ParameterizedTest
    @CsvSource({
        "100000000, 8, 1e+08",
        "99999999, 8, 99999999",
        "99999999.6, 8, 1e+08",
        "1200, 8, 1200",
        "0.0001, 6, 0.0001",
        "0.00001234, 6, 1.234e-05",
        "0.000099999999, 6, 0.0001",
        "-2.5, 1, -2",
        "3.5, 0, 4",
        "0.15, 1, 0.1",
        "0.1, 18, 0.100000000000000006",
        "4.9e-324, 3, 4.94e-324",
        "1.7976931348623157e308, 8, 1.7976931e+308",
        "-0.0, 8, -0",
        "NaN, 8, nan",
        "-Infinity, 8, -inf",
        "123.456, 5, 123.46",
        "0.5, 8, 0.5"
    })
    void spellsNumbersAsCDoes(double value, int digits, String expected) {
        assertThat(GeneralFormat.format(value, digits)).isEqualTo(expected);
    }

    @Test
    void writesTheFewestDigitsThatReadBackExactly() {
        SplittableRandom rng = new SplittableRandom(2);
        for (int trial = 0; trial < 400_000; trial++) {
            double value = switch (trial % 4) {
                case 0 -> Double.longBitsToDouble(rng.nextLong(0x7FF0_0000_0000_0000L));
                case 1 -> Double.parseDouble(rng.nextInt(1, 2000) + "e" + rng.nextInt(-20, 20));
                default -> rng.nextGaussian() * Math.pow(10, rng.nextInt(-13, 19));
            };
            String text = GeneralFormat.format(value, GeneralFormat.EXACT);
            assertThat(Double.parseDouble(text)).isEqualTo(value);
            assertThat(digitsIn(text)).as(text).isEqualTo(digitsIn(NumberOutput.toString(value, true)));
        }
    }

    @Test
    void readsBackExactlyBesidePowersOfTwoAndTen() {
        for (int exponent = -300; exponent <= 300; exponent++) {
            for (double power : new double[] {Math.scalb(1.0, exponent), Double.parseDouble("1e" + exponent)}) {
                for (double value : new double[] {Math.nextDown(power), power, Math.nextUp(power)}) {
                    assertThat(Double.parseDouble(GeneralFormat.format(value, GeneralFormat.EXACT)))
                            .isEqualTo(value);
                }
            }
        }
    }

    private static int digitsIn(String number) {
        return new BigDecimal(number).stripTrailingZeros().precision();
    }

    @Test
    void roundsAsExactArithmeticDoes() {
        SplittableRandom rng = new SplittableRandom(1);
        for (int trial = 0; trial < 50_000; trial++) {
            // Short decimals lie next to ties and to powers of ten.
            double value = (trial % 2 == 0 ? rng.nextGaussian() : rng.nextInt(1, 2000) / 2.0)
                    * Math.pow(10, rng.nextInt(-30, 30));
            int digits = rng.nextInt(1, 19);
            BigDecimal exact = new BigDecimal(value).round(new MathContext(digits, RoundingMode.HALF_EVEN));
            assertThat(new BigDecimal(GeneralFormat.format(value, digits))).isEqualByComparingTo(exact);
        }
    }
}
