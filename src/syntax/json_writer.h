/* json_writer.h - write compact JSON, with the commas in the right places. */
#ifndef TFH_JSON_WRITER_H
#define TFH_JSON_WRITER_H

#include "base/buf.h"

/* Start with `{.out = out}`. */
struct tfh_json_writer {
    struct tfh_buf *out;
    bool comma_due;
};

/* `bracket` is one of {, [ to open and }, ] to close. */
void tfh_write_open(struct tfh_json_writer *json, char bracket);
void tfh_write_close(struct tfh_json_writer *json, char bracket);

/* Each returns `json`, for the value: tfh_write_bool(tfh_write_key(json, "valid"), true).
 * tfh_write_key is for our own names, which need no escapes. */
struct tfh_json_writer *tfh_write_key(struct tfh_json_writer *json, const char *key);
struct tfh_json_writer *tfh_write_user_key(struct tfh_json_writer *json, struct tfh_str key);

void tfh_write_string(struct tfh_json_writer *json, struct tfh_str text);
void tfh_write_string_or_null(struct tfh_json_writer *json, struct tfh_str text); /* if empty */
void tfh_write_text(struct tfh_json_writer *json, const char *text);
void tfh_write_integer(struct tfh_json_writer *json, int64_t number);
void tfh_write_bool(struct tfh_json_writer *json, bool truth);
void tfh_write_null(struct tfh_json_writer *json);
/* The caller writes one value into the result. */
struct tfh_buf *tfh_write_raw(struct tfh_json_writer *json);

#endif
