/* json.c - libFuzzer target: reading JSON and skipping it agree, and neither goes astray. */
#include <stdlib.h>

#include "syntax/json.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_quoting(struct tfh_arena *arena, struct tfh_str text)
{
    struct tfh_buf quoted = {.arena = arena};
    tfh_json_quote(&quoted, text);
    struct tfh_json json =
        tfh_json_open(arena, NULL, tfh_source_new(arena, TFH_STR("quoted"), tfh_buf_str(&quoted)));
    if (!tfh_str_eq(tfh_json_string(&json), text) || !tfh_json_close(&json))
        abort();
}

static void read_value(struct tfh_json *json)
{
    struct tfh_str key;
    switch (tfh_json_peek(json)) {
    case TFH_JSON_OBJECT:
        for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);)
            read_value(json);
        break;
    case TFH_JSON_ARRAY:
        for (tfh_json_enter(json, TFH_JSON_ARRAY); tfh_json_next(json);)
            read_value(json);
        break;
    case TFH_JSON_STRING:
        check_quoting(json->arena, tfh_json_string(json));
        break;
    case TFH_JSON_NUMBER: {
        struct tfh_json quiet = *json;
        quiet.diags = NULL;
        tfh_json_integer(&quiet);
        tfh_json_number(json);
        break;
    }
    default:
        if (!tfh_json_take_null(json))
            tfh_json_bool(json);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct tfh_arena *arena = tfh_arena_new();
    struct tfh_diags diags = {.arena = arena};
    const struct tfh_source *source =
        tfh_source_new(arena, TFH_STR("fuzz.json"), (struct tfh_str){(const char *)data, size});
    struct tfh_json reader = tfh_json_open(arena, &diags, source);
    struct tfh_json skipper = tfh_json_open(arena, NULL, source);
    read_value(&reader);
    tfh_json_skip(&skipper);
    if (tfh_json_close(&reader) != tfh_json_close(&skipper) || diags.len != reader.failed)
        abort();
    tfh_arena_free(arena);
    return 0;
}
