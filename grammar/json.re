/* json.re - the tokens of JSON.  re2c turns this into json_scanner.h, which json.c includes.
 *
 * Each function takes the place where a token may start, and returns where it ends, or NULL.  The
 * NULs after a source end every token, so no function needs to know where the text ends.
 */
#include <stdbool.h>
#include <stddef.h>

#include "base/lanes.h"

/*!re2c
    re2c:api:style = free-form;
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = at;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    hex = [0-9a-fA-F];
    number = "-"? ("0" | [1-9][0-9]*) ("." [0-9]+)? ([eE] [+-]? [0-9]+)?;
*/

static inline const char *scan_blanks(const char *at)
{
    while ((unsigned char)*at <= ' ') {
        if (*at == '\n') {
            at++;
            TFH_SKIP_UNTIL(at, lanes != ' ')
        } else if (*at == ' ' || *at == '\r' || *at == '\t') {
            at++;
        } else {
            break;
        }
    }
    return at;
}

static inline const char *scan_number(const char *at)
{
    const char *marker = at;
    /*!re2c
        number           { return at; }
        number [0-9.eE]  { return NULL; }
        *                { return NULL; }
    */
}

static inline const char *scan_word(const char *at)
{
    const char *marker = at;
    /*!re2c
        "null" | "true" | "false"  { return at; }
        *                          { return NULL; }
    */
}

static inline const char *scan_escape(const char *at)
{
    const char *marker = at;
    /*!re2c
        "\\" (["\\/bfnrt] | "u" hex{4})  { return at; }
        *                                { return NULL; }
    */
}

static inline tfh_lanes ends_plain(tfh_lanes lanes)
{
    return (tfh_lanes)((lanes == '"') | (lanes == '\\') | (lanes < ' '));
}

/* Inside a string: passes over ASCII text that stands for itself. */
static inline const char *scan_plain(const char *at)
{
    TFH_SKIP_UNTIL(at, ends_plain(lanes))
    return at;
}

/* Inside a string: returns its closing quote, or else the first byte that is wrong. */
__attribute__((always_inline)) static inline const char *scan_string(const char *at)
{
    for (;;) {
        at = scan_plain(at);
        if (__builtin_expect(*at == '"', true))
            return at;
        if (at[0] == '\\' && at[1] == '"') { /* JSON in a string has many */
            at += 2;
            continue;
        }
        const char *next = (unsigned char)*at >= 0x80 ? at + 1 : scan_escape(at);
        if (next == NULL)
            return at;
        at = next;
    }
}
