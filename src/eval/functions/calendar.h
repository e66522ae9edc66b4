/* calendar.h - moments in time, and their RFC 3339 text. */
#ifndef TFH_CALENDAR_H
#define TFH_CALENDAR_H

#include <time.h>

#include "base/buf.h"

struct tfh_moment {
    int64_t seconds; /* since 1970 began, in UTC */
    int64_t nanoseconds;
    int offset; /* of the clock that it was read from, in minutes east of UTC */
};

enum tfh_moment_syntax {
    TFH_MOMENT_RFC3339,
    TFH_MOMENT_LOOSE, /* also a one-digit hour, a decimal comma and a zone of 24 hours */
    TFH_MOMENT_YAML,  /* also a date alone, one-digit fields, and a blank and no zone */
};

bool tfh_moment_parse(struct tfh_str text, enum tfh_moment_syntax syntax,
                      struct tfh_moment *moment);
/* What its own clock shows. */
struct tm tfh_moment_clock(struct tfh_moment moment);
/* As RFC 3339, in whole seconds. */
struct tfh_str tfh_moment_text(struct tfh_arena *arena, struct tfh_moment moment);
/* Such as +02:00, with `separator` in the middle. */
void tfh_moment_print_offset(struct tfh_buf *out, struct tfh_moment moment, const char *separator);

#endif
