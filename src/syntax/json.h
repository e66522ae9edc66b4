/* json.h - the one JSON reader: it pulls a value at a time, so nothing is built that is not needed.
 *
 * The first error is reported and sticks: from then on every call fails quietly, so a caller can
 * read a whole document and test `failed` once.  Errors never quote the text.  Repeated keys reach
 * the caller, numbers stay text, and nesting past TFH_MAX_NESTING is an error.  As in Terraform,
 * a byte that is not UTF-8, or half a surrogate pair, reads as U+FFFD.
 *
 *     struct tfh_str key;
 *     for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);)
 *         if (tfh_str_is(key, "name")) name = tfh_json_string(json); else tfh_json_skip(json);
 */
#ifndef TFH_JSON_H
#define TFH_JSON_H

#include "base/buf.h"
#include "syntax/diag.h"

enum tfh_json_kind {
    TFH_JSON_INVALID,
    TFH_JSON_NULL,
    TFH_JSON_BOOL,
    TFH_JSON_NUMBER,
    TFH_JSON_STRING,
    TFH_JSON_ARRAY,
    TFH_JSON_OBJECT,
};

struct tfh_json {
    struct tfh_arena *arena; /* for strings with escapes; others are borrowed from the source */
    struct tfh_diags *diags; /* NULL to fail without a word */
    const struct tfh_source *source;
    const char *cursor, *end;
    struct tfh_span key_span; /* of the latest key, with its quotes */
    uint32_t depth;
    bool at_first; /* no comma is due before the next element or key */
    bool failed;
    bool lacks_separator; /* it failed where a comma or a closing bracket was due */
};

/* Reads a whole source.  A byte order mark is skipped; UTF-16 gets an error that names it. */
struct tfh_json tfh_json_open(struct tfh_arena *arena, struct tfh_diags *diags,
                              const struct tfh_source *source);
/* Reads a value that tfh_json_skip passed over: later, or on another thread. */
struct tfh_json tfh_json_open_span(struct tfh_arena *arena, struct tfh_diags *diags,
                                   const struct tfh_source *source, struct tfh_span span);
/* Checks that nothing follows the value, and returns whether all went well. */
bool tfh_json_close(struct tfh_json *json);

/* The kind of the next value, which then starts at tfh_json_offset. */
enum tfh_json_kind tfh_json_peek(struct tfh_json *json);
uint32_t tfh_json_offset(const struct tfh_json *json);

/* Each takes one value.  A value of another kind is an error, and gives the zero value. */
struct tfh_str tfh_json_string(struct tfh_json *json);
struct tfh_str tfh_json_normal_string(struct tfh_json *json); /* in NFC */
struct tfh_str tfh_json_number(struct tfh_json *json);
int64_t tfh_json_integer(struct tfh_json *json);
bool tfh_json_bool(struct tfh_json *json);
/* Checks the syntax of any value, and returns where it stood. */
struct tfh_span tfh_json_skip(struct tfh_json *json);
/* Takes the next value only if it is written just as the array or object at `earlier`, which stood
 * as deep.  Comparing text is quicker than reading it. */
bool tfh_json_take_repeat(struct tfh_json *json, struct tfh_span earlier);
/* Takes the next value only if it is null. */
bool tfh_json_take_null(struct tfh_json *json);

/* Steps into an array or object.  `next` is true when a value follows, which the caller must take,
 * and false once it has stepped out again. */
void tfh_json_enter(struct tfh_json *json, enum tfh_json_kind kind);
bool tfh_json_next(struct tfh_json *json);
bool tfh_json_next_key(struct tfh_json *json, struct tfh_str *key);

/* Fails at the next value, for a reason of the caller's. */
TFH_PRINTF(3, 4)
void tfh_json_fail(struct tfh_json *json, const char *summary, const char *detail, ...);

/* Appends `text` as a JSON string, with its quotes. */
void tfh_json_quote(struct tfh_buf *out, struct tfh_str text);

#endif
