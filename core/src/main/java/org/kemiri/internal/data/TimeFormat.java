package org.kemiri.internal.data;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kemiri.util.internal.Numerals;

/** One of the ways to write a time that cannot be misread: the year comes first. A period is taken at its start. */
record TimeFormat(DateTimeFormatter parser, DateTimeFormatter printer) {
    /** Digits alone, as in 20260131, are a date only in these years. */
    private static final int FIRST_YEAR = 1800;

    private static final int LAST_YEAR = 2199;

    static final TimeFormat DATE_TIME = new TimeFormat(
            strict(pattern("uuuu-MM-dd[ ]['T']")
                    .append(DateTimeFormatter.ISO_LOCAL_TIME)
                    .appendPattern("[XXX][X]['['VV']']")),
            DateTimeFormatter.ISO_LOCAL_DATE_TIME);

    static final List<TimeFormat> ALL = all();

    private static List<TimeFormat> all() {
        List<TimeFormat> all = new ArrayList<>(List.of(DATE_TIME));
        for (String day : List.of("uuuu-MM-dd", "uuuu/MM/dd", "uuuuMMdd")) {
            all.add(period(pattern(day), ChronoField.DAY_OF_MONTH));
        }
        for (String month : List.of("uuuu-MM", "uuuu/MM", "uuuuMM", "uuuu'M'MM")) {
            all.add(period(pattern(month), ChronoField.DAY_OF_MONTH));
        }
        for (String quarter : List.of("uuuu-'Q'Q", "uuuu'Q'Q", "uuuu 'Q'Q")) {
            all.add(period(pattern(quarter), IsoFields.DAY_OF_QUARTER));
        }
        for (String between : List.of("-W", "W", "")) {
            all.add(period(
                    pattern("")
                            .appendValue(IsoFields.WEEK_BASED_YEAR, 4)
                            .appendLiteral(between)
                            .appendValue(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2),
                    ChronoField.DAY_OF_WEEK));
        }
        all.add(new TimeFormat(DateTimeFormatter.ISO_LOCAL_TIME, DateTimeFormatter.ISO_LOCAL_TIME));
        return List.copyOf(all);
    }

    private static DateTimeFormatterBuilder pattern(String pattern) {
        return new DateTimeFormatterBuilder().appendPattern(pattern);
    }

    private static TimeFormat period(DateTimeFormatterBuilder builder, TemporalField day) {
        DateTimeFormatter formatter = strict(builder.parseDefaulting(day, 1));
        return new TimeFormat(formatter, formatter);
    }

    private static DateTimeFormatter strict(DateTimeFormatterBuilder builder) {
        return builder.toFormatter(Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);
    }

    /** Null if the label is not in this format. A time with no zone is taken as UTC. */
    @Nullable
    OffsetDateTime parse(String label) {
        try {
            TemporalAccessor parsed = parser.parse(label);
            LocalDateTime local = LocalDateTime.of(
                    Objects.requireNonNullElse(parsed.query(TemporalQueries.localDate()), LocalDate.EPOCH),
                    Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT));
            return Numerals.isInteger(label) && (local.getYear() < FIRST_YEAR || local.getYear() > LAST_YEAR)
                    ? null
                    : local.atOffset(
                            Objects.requireNonNullElse(parsed.query(TemporalQueries.offset()), ZoneOffset.UTC));
        } catch (DateTimeException notThisFormat) {
            return null;
        }
    }
}
