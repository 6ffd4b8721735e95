package org.kemiri.internal.data;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.util.internal.Numerals;

/**
 * Labels that are dates or times, measured in months or else in seconds.
 *
 * @param first the time of one label, whose zone, time of day and day of the month the others may share
 * @param isZoned whether labels end in an offset from UTC
 */
record TimeRuler(TimeFormat format, Spacing spacing, OffsetDateTime first, boolean isZoned) implements Ruler {
    enum Spacing {
        END_OF_MONTH,
        SAME_DAY_OF_MONTH,
        /** By the local clock, so that a change to summer time is no gap. */
        SAME_TIME_OF_DAY,
        ANY
    }

    /** The shortest label, as in 12:00. */
    private static final int SHORTEST = 5;

    private static final int SECONDS_PER_DAY = 86_400;
    private static final int DAYS_PER_WEEK = 7;
    private static final int NANO_DIGITS = 9;

    static @Nullable TimeRuler of(List<String> labels) {
        String sample = labels.get(0);
        if (sample.length() < SHORTEST || !Numerals.isDigit(sample, 0)) {
            return null;
        }
        for (TimeFormat format : TimeFormat.ALL) {
            List<OffsetDateTime> times = new ArrayList<>();
            for (OffsetDateTime time;
                    times.size() < labels.size() && (time = format.parse(labels.get(times.size()))) != null; ) {
                times.add(time);
            }
            boolean isZoned = sample.matches(".*:.*[Z+-].*");
            for (Spacing spacing : times.size() == labels.size() ? List.of(Spacing.values()) : List.<Spacing>of()) {
                TimeRuler ruler = new TimeRuler(format, spacing, times.get(0), isZoned);
                // One day does not show that months are meant, nor do whole weeks that happen to be a month apart.
                boolean isShown =
                        !ruler.inMonths() || !ruler.tells(DAYS_PER_WEEK) || (ruler.tells(1) && times.size() > 1);
                if (isShown && times.stream().allMatch(ruler::fits)) {
                    return ruler;
                }
            }
        }
        return null;
    }

    @Override
    public @Nullable BigDecimal measure(String label) {
        OffsetDateTime time = format.parse(label);
        if (time == null || !fits(time)) {
            return null;
        } else if (inMonths()) {
            return BigDecimal.valueOf(time.getLong(ChronoField.PROLEPTIC_MONTH));
        }
        long seconds = (spacing == Spacing.ANY ? time : time.withOffsetSameLocal(first.getOffset())).toEpochSecond();
        return BigDecimal.valueOf(seconds).add(BigDecimal.valueOf(time.getNano(), NANO_DIGITS));
    }

    @Override
    public String spell(BigDecimal measure) {
        ZoneOffset zone = first.getOffset();
        LocalDateTime time;
        if (inMonths()) {
            YearMonth month = YearMonth.of(0, 1).plus(measure.longValueExact(), ChronoUnit.MONTHS);
            int day = spacing == Spacing.END_OF_MONTH ? month.lengthOfMonth() : first.getDayOfMonth();
            time = month.atDay(Math.min(day, month.lengthOfMonth())).atTime(first.toLocalTime());
        } else {
            BigDecimal seconds = measure.setScale(0, RoundingMode.FLOOR);
            int nanos = measure.subtract(seconds).movePointRight(NANO_DIGITS).intValueExact();
            time = LocalDateTime.ofEpochSecond(seconds.longValueExact(), nanos, zone);
        }
        return format.printer().format(time) + (isZoned ? zone : "");
    }

    /** A day, a month, or the least that the format can tell apart if that is longer. */
    @Override
    public BigDecimal unit() {
        LocalDateTime start = first.toLocalDateTime();
        int count = 1;
        while (print(start.plus(count, inMonths() ? ChronoUnit.MONTHS : ChronoUnit.DAYS))
                        .equals(print(start))
                && count < DAYS_PER_WEEK) {
            count++;
        }
        return BigDecimal.valueOf(inMonths() ? count : (long) count * SECONDS_PER_DAY);
    }

    /** Whether the format tells the first label's time from one so many days later. */
    private boolean tells(int days) {
        return !print(first.toLocalDateTime())
                .equals(print(first.toLocalDateTime().plusDays(days)));
    }

    private String print(LocalDateTime time) {
        return format.printer().format(time);
    }

    private boolean inMonths() {
        return spacing == Spacing.SAME_DAY_OF_MONTH || spacing == Spacing.END_OF_MONTH;
    }

    private boolean fits(OffsetDateTime time) {
        boolean sameTime = time.toLocalTime().equals(first.toLocalTime());
        int last = time.toLocalDate().lengthOfMonth();
        return switch (spacing) {
            case SAME_DAY_OF_MONTH -> sameTime && time.getDayOfMonth() == first.getDayOfMonth();
            case END_OF_MONTH -> sameTime && time.getDayOfMonth() == last;
            case SAME_TIME_OF_DAY -> sameTime;
            case ANY -> true;
        };
    }
}
