/* escape.h - keep users' text from acting as anything but text, wherever we write it. */
#ifndef TFH_ESCAPE_H
#define TFH_ESCAPE_H

#include "base/buf.h"

enum tfh_colour {
    TFH_PLAIN,
    TFH_BOLD,
    TFH_FAINT,
    TFH_RED,
    TFH_GREEN,
    TFH_YELLOW,
    TFH_CYAN
};

/* Switches to `colour` if colours are on. */
void tfh_paint(struct tfh_buf *out, bool colours_on, enum tfh_colour colour);

/* For a terminal or a CI log, on one line: control characters, direction overrides and bytes that
 * are not UTF-8 become visible escapes.  Never start a line with users' text, since a CI runner
 * may take it for a command. */
void tfh_escape_terminal(struct tfh_buf *out, struct tfh_str text);
/* The same, between HTML tags. */
void tfh_escape_html(struct tfh_buf *out, struct tfh_str text);

#endif
