/* message.c - walk a JSON text to one member. */
#include "lsp/message.h"

struct tfh_json tfh_message_at(struct tfh_json json, const char *path)
{
    for (struct tfh_str rest = tfh_str_of(path); rest.len > 0 && !json.failed;) {
        struct tfh_str wanted = tfh_str_cut(&rest, '.'), key;
        bool is_found = false;
        tfh_json_enter(&json, TFH_JSON_OBJECT);
        while (!is_found && tfh_json_next_key(&json, &key)) {
            is_found = tfh_str_eq(key, wanted);
            if (!is_found)
                tfh_json_skip(&json);
        }
        json.failed |= !is_found || tfh_json_peek(&json) == TFH_JSON_NULL;
    }
    return json;
}

struct tfh_str tfh_message_string(struct tfh_json json, const char *path)
{
    json = tfh_message_at(json, path);
    struct tfh_str text = tfh_json_string(&json);
    return json.failed ? (struct tfh_str){0} : text.len > 0 ? text : TFH_STR("");
}

int64_t tfh_message_count(struct tfh_json json, const char *path)
{
    json = tfh_message_at(json, path);
    int64_t count = tfh_json_integer(&json);
    return json.failed ? -1 : count;
}

bool tfh_message_lists(struct tfh_json json, const char *path, const char *word)
{
    json = tfh_message_at(json, path);
    for (tfh_json_enter(&json, TFH_JSON_ARRAY); tfh_json_next(&json);)
        if (tfh_str_is(tfh_json_string(&json), word))
            return true;
    return false;
}
