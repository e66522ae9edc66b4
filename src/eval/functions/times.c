/* times.c - functions on timestamps and durations. */
#include "base/ascii.h"
#include "eval/functions/calendar.h"
#include "eval/functions/function.h"

#define SECOND INT64_C(1000000000)

/* A row's variant is the syntax that it takes. */
static bool moment_argument(struct tfh_function_call *call, size_t index, struct tfh_moment *moment)
{
    if (tfh_moment_parse(tfh_call_text(call, index), call->function->variant, moment))
        return true;
    tfh_call_fail(call, index, "%s is no RFC 3339 timestamp, such as \"2024-03-05T17:08:09Z\".",
                  tfh_call_quote(call, tfh_call_text(call, index)));
    return false;
}

static const struct tfh_value *timestamp(struct tfh_function_call *call)
{
    return tfh_call_unknown(call, &tfh_string_type, TFH_VOLATILE);
}

static const struct tfh_value *plantimestamp(struct tfh_function_call *call)
{
    if (call->eval->phase != TFH_PHASE_PLAN)
        return timestamp(call);
    struct tfh_moment now = {call->eval->plan_time};
    return tfh_string(call->arena, tfh_moment_text(call->arena, now));
}

/* Takes one term of a duration, such as "1.5h", and adds its nanoseconds to `*total`. */
static bool take_duration_term(struct tfh_str *rest, int64_t *total)
{
    static const struct {
        const char *name;
        int64_t size;
    } units[] = {{"ns", 1},       {"us", 1000},  {"\xc2\xb5s", 1000}, {"\xce\xbcs", 1000},
                 {"ms", 1000000}, {"s", SECOND}, {"m", 60 * SECOND},  {"h", 3600 * SECOND}};
    int64_t whole, ignored;
    size_t digits = tfh_take_digits(rest, &whole);
    double fraction = 0, scale = 1;
    if (tfh_take(rest, ".")) {
        const char *decimals = rest->ptr;
        size_t len = tfh_take_digits(rest, &ignored);
        for (size_t i = 0; i < len && i < 18; i++) {
            fraction = fraction * 10 + (decimals[i] - '0');
            scale *= 10;
        }
        digits += len;
    }
    for (size_t i = 0; digits > 0 && i < TFH_COUNT(units); i++)
        if (tfh_take(rest, units[i].name))
            return !__builtin_mul_overflow(whole, units[i].size, &whole) &&
                   !__builtin_add_overflow(*total, whole, total) &&
                   !__builtin_add_overflow(
                       *total, (int64_t)(fraction * ((double)units[i].size / scale)), total);
    return false;
}

static const struct tfh_value *timeadd(struct tfh_function_call *call)
{
    struct tfh_moment moment;
    if (!moment_argument(call, 0, &moment))
        return NULL;
    struct tfh_str rest = tfh_call_text(call, 1);
    int sign = !tfh_take(&rest, "+") && tfh_take(&rest, "-") ? -1 : 1;
    int64_t duration = 0;
    for (bool more = !tfh_str_is(rest, "0"); more; more = rest.len > 0)
        if (!take_duration_term(&rest, &duration))
            return tfh_call_fail(
                call, 1,
                "%s is no duration, such as \"1h30m\". The units are ns, us, ms, s, m and h.",
                tfh_call_quote(call, tfh_call_text(call, 1)));
    moment.nanoseconds += sign * (duration % SECOND);
    moment.seconds +=
        sign * (duration / SECOND) + (moment.nanoseconds >= SECOND) - (moment.nanoseconds < 0);
    return tfh_string(call->arena, tfh_moment_text(call->arena, moment));
}

static const struct tfh_value *timecmp(struct tfh_function_call *call)
{
    struct tfh_moment a, b;
    if (!moment_argument(call, 0, &a) || !moment_argument(call, 1, &b))
        return NULL;
    int64_t order = a.seconds != b.seconds ? a.seconds - b.seconds : a.nanoseconds - b.nanoseconds;
    return tfh_integer(call->arena, (order > 0) - (order < 0));
}

static bool add_number(struct tfh_buf *out, int number, size_t count)
{
    tfh_buf_format(out, count == 2 ? "%02d" : "%d", number);
    return count <= 2;
}

static bool add_name(struct tfh_buf *out, const char *name, size_t count)
{
    tfh_buf_add(out, (struct tfh_str){name, count == 3 ? 3 : strlen(name)});
    return count == 3 || count == 4;
}

static bool add_zone(struct tfh_buf *out, struct tfh_moment moment, size_t count)
{
    if (moment.offset == 0 && count <= 3)
        tfh_buf_text(out, count == 1 ? "Z" : "UTC");
    else
        tfh_moment_print_offset(out, moment, count == 1 || count == 5 ? ":" : "");
    return count != 2 && count <= 5;
}

/* Writes what `count` times `letter` stands for.  False if that is nothing. */
static bool add_date_part(struct tfh_buf *out, struct tfh_moment moment, char letter, size_t count)
{
    static const char *const months[] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};
    static const char *const days[] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                       "Thursday", "Friday", "Saturday"};
    struct tm clock = tfh_moment_clock(moment);
    switch (letter) {
    case 'Y':
        tfh_buf_format(out, "%0*d", count == 2 ? 2 : 4,
                       (clock.tm_year + 1900) % (count == 2 ? 100 : 10000));
        return count == 2 || count == 4;
    case 'M':
        return count <= 2 ? add_number(out, clock.tm_mon + 1, count)
                          : add_name(out, months[clock.tm_mon], count);
    case 'D':
        return add_number(out, clock.tm_mday, count);
    case 'E':
        return add_name(out, days[clock.tm_wday], count);
    case 'h':
        return add_number(out, clock.tm_hour, count);
    case 'H':
        return add_number(out, (clock.tm_hour + 11) % 12 + 1, count);
    case 'A':
        tfh_buf_text(out, clock.tm_hour < 12 ? "AM" : "PM");
        return count == 2;
    case 'a':
        tfh_buf_text(out, clock.tm_hour < 12 ? "am" : "pm");
        return count == 2;
    case 'm':
        return add_number(out, clock.tm_min, count);
    case 's':
        return add_number(out, clock.tm_sec, count);
    case 'Z':
        return add_zone(out, moment, count);
    default:
        return false;
    }
}

static const struct tfh_value *formatdate(struct tfh_function_call *call)
{
    struct tfh_str format = tfh_call_text(call, 0);
    struct tfh_moment moment;
    if (!moment_argument(call, 1, &moment) || !tfh_call_afford(call, format.len, 6))
        return NULL;
    struct tfh_buf out = {.arena = call->arena};
    bool is_quoted = false;
    for (size_t at = 0, count; at < format.len; at += count) {
        char first = format.ptr[at];
        count = 1;
        if (first == '\'' && at + 1 < format.len && format.ptr[at + 1] == '\'') {
            tfh_buf_char(&out, first);
            count = 2;
        } else if (first == '\'') {
            is_quoted = !is_quoted;
        } else if (is_quoted || !tfh_is_ascii_letter(first)) {
            tfh_buf_char(&out, first);
        } else {
            while (at + count < format.len && format.ptr[at + count] == first)
                count++;
            if (!add_date_part(&out, moment, first, count))
                return tfh_call_fail(
                    call, 0,
                    "%s stands for no part of a date. Put literal letters in single quotes.",
                    tfh_call_quote(call, tfh_str_slice(format, at, at + count)));
        }
    }
    if (is_quoted)
        return tfh_call_fail(call, 0, "A single quote in the format is never closed.");
    return tfh_call_string(call, tfh_buf_str(&out));
}

const struct tfh_function tfh_time_functions[] = {
    {TFH_STR_INIT("timeadd"), timeadd, STRING | OR_NULL, 2, 2, {STRING}},
    {TFH_STR_INIT("formatdate"), formatdate, STRING, 2, 2, {STRING}},
    {TFH_STR_INIT("timestamp"), timestamp, STRING, 0, 0, {ANY}},
    {TFH_STR_INIT("plantimestamp"), plantimestamp, STRING, 0, 0, {ANY}},
    {TFH_STR_INIT("timecmp"), timecmp, NUMBER, 2, 2, {STRING}, TFH_MOMENT_LOOSE},
    {.run = NULL},
};
