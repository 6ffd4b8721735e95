package org.kemiri.cli;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Converters for options that count something. */
abstract class Count implements ITypeConverter<Integer> {
    static final class Positive extends Count {
        Positive() {
            super(1);
        }
    }

    static final class NotNegative extends Count {
        NotNegative() {
            super(0);
        }
    }

    private final int least;

    private Count(int least) {
        this.least = least;
    }

    @Override
    public Integer convert(String text) {
        long count = text.matches("\\d{1,10}") ? Long.parseLong(text) : -1;
        if (count < least || count > Integer.MAX_VALUE) {
            throw new TypeConversionException("expected a whole number, " + least + " or more, but got '" + text + "'");
        }
        return (int) count;
    }
}
