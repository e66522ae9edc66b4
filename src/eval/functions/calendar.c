/* calendar.c - read and write timestamps.  It never looks at the machine's time zone. */
#include "eval/functions/calendar.h"

#include <stdlib.h>

#include "base/ascii.h"

/* A number of `fewest` to two digits, after `before`. */
static bool take_field(struct tfh_str *rest, const char *before, size_t fewest, int highest,
                       int *field)
{
    int64_t number = 0;
    size_t digits = tfh_take(rest, before) ? tfh_take_digits(rest, &number) : 0;
    if (digits < fewest || digits > 2 || number > highest)
        return false;
    *field = (int)number;
    return true;
}

static bool take_fraction(struct tfh_str *rest, bool is_loose, int64_t *nanoseconds)
{
    if (!tfh_take(rest, ".") && !(is_loose && tfh_take(rest, ",")))
        return true;
    const char *digits = rest->ptr;
    int64_t ignored;
    size_t len = tfh_take_digits(rest, &ignored);
    for (size_t i = 0; i < 9; i++)
        *nanoseconds = *nanoseconds * 10 + (i < len ? digits[i] - '0' : 0);
    return len > 0;
}

static bool take_zone(struct tfh_str *rest, bool is_loose, int *offset)
{
    if (tfh_take(rest, "Z"))
        return true;
    bool is_west = tfh_take(rest, "-");
    int hours, minutes;
    if (!take_field(rest, is_west ? "" : "+", 2, is_loose ? 24 : 23, &hours) ||
        !take_field(rest, ":", 2, 59, &minutes))
        return false;
    *offset = (hours * 60 + minutes) * (is_west ? -1 : 1);
    return true;
}

static int64_t days_before_year(int64_t year)
{
    return 365 * year + (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400;
}

/* `month` counts from 0, and may be 12. */
static int days_before_month(int64_t year, int month)
{
    static const int days[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    return days[month] + (month > 1 && days_before_year(year + 1) - days_before_year(year) == 366);
}

enum {
    DAY = 24 * 60 * 60,
    ERA_YEARS = 400 /* after which the calendar repeats, weekdays included */
};

bool tfh_moment_parse(struct tfh_str text, enum tfh_moment_syntax syntax, struct tfh_moment *moment)
{
    bool is_yaml = syntax == TFH_MOMENT_YAML, is_loose = syntax != TFH_MOMENT_RFC3339;
    size_t fewest = is_yaml ? 1 : 2;
    int64_t year;
    int month, day, hour = 0, minute = 0, second = 0;
    *moment = (struct tfh_moment){0};
    if (tfh_take_digits(&text, &year) != 4 || !take_field(&text, "-", fewest, 12, &month) ||
        !take_field(&text, "-", fewest, 31, &day) || month == 0 || day == 0 ||
        days_before_month(year, month - 1) + day > days_before_month(year, month))
        return false;
    if (text.len > 0 || !is_yaml) {
        bool has_zone = tfh_take(&text, "T") || (is_yaml && tfh_take(&text, "t"));
        if (!take_field(&text, has_zone ? "" : " ", is_loose ? 1 : 2, 23, &hour) ||
            (!has_zone && !is_yaml) || !take_field(&text, ":", fewest, 59, &minute) ||
            !take_field(&text, ":", fewest, 59, &second) ||
            !take_fraction(&text, is_loose, &moment->nanoseconds) ||
            (has_zone && !take_zone(&text, is_loose, &moment->offset)))
            return false;
    }
    int64_t days = days_before_year(year) - days_before_year(1970) +
                   days_before_month(year, month - 1) + day - 1;
    moment->seconds = days * DAY + (hour * 60 + minute - moment->offset) * 60 + second;
    return text.len == 0;
}

struct tm tfh_moment_clock(struct tfh_moment moment)
{
    /* Counted from one era before year 0, which no duration reaches, so that nothing is negative.
     */
    int64_t seconds =
        moment.seconds + moment.offset * 60 + days_before_year(1970 + ERA_YEARS) * DAY;
    int64_t days = seconds / DAY, year = days / 366;
    while (days_before_year(year + 1) <= days)
        year++;
    int day = (int)(days - days_before_year(year)), month = 0;
    while (days_before_month(year, month + 1) <= day)
        month++;
    return (struct tm){.tm_year = (int)year - ERA_YEARS - 1900,
                       .tm_mon = month,
                       .tm_mday = day - days_before_month(year, month) + 1,
                       .tm_wday = (int)((days + 6) % 7),
                       .tm_hour = (int)(seconds % DAY / 3600),
                       .tm_min = (int)(seconds / 60 % 60),
                       .tm_sec = (int)(seconds % 60)};
}

void tfh_moment_print_offset(struct tfh_buf *out, struct tfh_moment moment, const char *separator)
{
    tfh_buf_format(out, "%c%02d%s%02d", moment.offset < 0 ? '-' : '+', abs(moment.offset) / 60,
                   separator, abs(moment.offset) % 60);
}

struct tfh_str tfh_moment_text(struct tfh_arena *arena, struct tfh_moment moment)
{
    struct tm clock = tfh_moment_clock(moment);
    struct tfh_buf out = {.arena = arena};
    tfh_buf_format(&out, "%.4d-%02d-%02dT%02d:%02d:%02d", clock.tm_year + 1900, clock.tm_mon + 1,
                   clock.tm_mday, clock.tm_hour, clock.tm_min, clock.tm_sec);
    if (moment.offset == 0)
        tfh_buf_char(&out, 'Z');
    else
        tfh_moment_print_offset(&out, moment, ":");
    return tfh_buf_str(&out);
}
