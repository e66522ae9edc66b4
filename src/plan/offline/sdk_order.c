/* sdk_order.c - the order of a set inside the older plugin SDK, which shows in what providers
 * write.
 *
 * The SDK spells each element out, and sorts by the CRC-32 of that text, as a decimal string.
 */
#include "plan/offline/reading.h"

#include <zlib.h>

static bool spell(struct tfh_buf *out, const struct tfh_value *value)
{
    struct tfh_values parts = {(const struct tfh_value **)value->items, value->len};
    if (value->kind == TFH_STRING) {
        tfh_buf_add(out, tfh_text(value));
        tfh_buf_char(out, ';');
        return true;
    }
    if (value->kind == TFH_OBJECT) {
        for (size_t i = 0; i < value->len; i++) {
            tfh_buf_format(out, "%.*s:", TFH_ARG(value->keys[i]));
            if (!spell(out, value->items[i]))
                return false;
        }
        return true;
    }
    if (value->kind == TFH_SET && !tfh_sdk_order(out->arena, value, &parts))
        return false;
    tfh_buf_char(out, value->kind == TFH_SET ? '{' : '(');
    TFH_EACH (part, parts) {
        bool is_block = (*part)->kind == TFH_OBJECT;
        tfh_buf_text(out, is_block ? "<" : "");
        if (!spell(out, *part))
            return false;
        tfh_buf_text(out, is_block ? ">;" : "");
    }
    tfh_buf_text(out, value->kind == TFH_SET ? "};" : ");");
    return true;
}

bool tfh_sdk_order(struct tfh_arena *arena, const struct tfh_value *set, struct tfh_values *order)
{
    struct tfh_field *hashed = TFH_ARRAY(arena, struct tfh_field, set->len);
    struct tfh_buf text = {.arena = arena};
    for (size_t i = 0; i < set->len; i++) {
        text.len = 0;
        if (set->len > 1 && !spell(&text, set->items[i]))
            return false;
        hashed[i] = (struct tfh_field){
            tfh_format(arena, "%lu", crc32_z(0, (const Bytef *)text.ptr, text.len)), set->items[i]};
    }
    tfh_fields_sort(arena, hashed, set->len);
    *order = (struct tfh_values){0};
    for (size_t i = 0; i < set->len; i++) {
        if (i > 0 && tfh_str_eq(hashed[i].key, hashed[i - 1].key))
            return false;
        TFH_PUSH(arena, order, hashed[i].value);
    }
    return true;
}
