/* json_writer.c - compact JSON output. */
#include "syntax/json_writer.h"

#include "syntax/json.h"

struct tfh_buf *tfh_write_raw(struct tfh_json_writer *json)
{
    if (json->comma_due)
        tfh_buf_char(json->out, ',');
    json->comma_due = true;
    return json->out;
}

void tfh_write_open(struct tfh_json_writer *json, char bracket)
{
    tfh_buf_char(tfh_write_raw(json), bracket);
    json->comma_due = false;
}

void tfh_write_close(struct tfh_json_writer *json, char bracket)
{
    tfh_buf_char(json->out, bracket);
    json->comma_due = true;
}

struct tfh_json_writer *tfh_write_key(struct tfh_json_writer *json, const char *key)
{
    tfh_buf_char(tfh_write_raw(json), '"');
    tfh_buf_text(json->out, key);
    tfh_buf_add(json->out, TFH_STR("\":"));
    json->comma_due = false;
    return json;
}

struct tfh_json_writer *tfh_write_user_key(struct tfh_json_writer *json, struct tfh_str key)
{
    tfh_write_string(json, key);
    tfh_buf_char(json->out, ':');
    json->comma_due = false;
    return json;
}

void tfh_write_string(struct tfh_json_writer *json, struct tfh_str text)
{
    tfh_json_quote(tfh_write_raw(json), text);
}

void tfh_write_text(struct tfh_json_writer *json, const char *text)
{
    tfh_write_string(json, tfh_str_of(text));
}

void tfh_write_integer(struct tfh_json_writer *json, int64_t number)
{
    tfh_buf_integer(tfh_write_raw(json), number);
}

void tfh_write_bool(struct tfh_json_writer *json, bool truth)
{
    tfh_buf_add(tfh_write_raw(json), truth ? TFH_STR("true") : TFH_STR("false"));
}

void tfh_write_null(struct tfh_json_writer *json)
{
    tfh_buf_add(tfh_write_raw(json), TFH_STR("null"));
}

void tfh_write_string_or_null(struct tfh_json_writer *json, struct tfh_str text)
{
    if (text.len > 0)
        tfh_write_string(json, text);
    else
        tfh_write_null(json);
}
