/* change.c - read one resource change or output change of a plan's JSON. */
#include "changes/json/change.h"

#include "base/lanes.h"
#include "value/value_json.h"

#define MAX_ACTION_WORDS 32

struct change_draft {
    struct tfh_change *change;
    struct tfh_stored_change stored;
    bool has_action;
};

bool tfh_mask_says_true(const struct tfh_source *source, struct tfh_span mask)
{
    for (uint32_t at = mask.start; at < mask.end; at += TFH_LANES) {
        const char *text = source->text.ptr + at;
        unsigned lane = tfh_lanes_first(
            (tfh_lanes)((tfh_lanes_load(text) == 't') & (tfh_lanes_load(text + 1) == 'r') &
                        (tfh_lanes_load(text + 2) == 'u') & (tfh_lanes_load(text + 3) == 'e')));
        if (lane < TFH_LANES)
            return at + lane < mask.end;
    }
    return false;
}

struct tfh_stored_change *tfh_stored_change_keep(struct tfh_arena *arena,
                                                 const struct tfh_stored_change *stored)
{
    struct tfh_stored_change *kept = tfh_copy(arena, stored, sizeof *stored);
    kept->has_unknowns = tfh_mask_says_true(stored->source, stored->after_unknown);
    kept->is_same = tfh_str_eq(tfh_source_text(stored->source, stored->before),
                               tfh_source_text(stored->source, stored->after));
    kept->has_marks = tfh_mask_says_true(stored->source, stored->before_sensitive) ||
                      tfh_mask_says_true(stored->source, stored->after_sensitive);
    return kept;
}

static void read_actions(struct tfh_json *json, struct change_draft *entry)
{
    char joined[MAX_ACTION_WORDS] = "";
    size_t len = 0;
    for (tfh_json_enter(json, TFH_JSON_ARRAY); tfh_json_next(json);) {
        struct tfh_str word = tfh_json_string(json);
        if (word.len == 0 || len + word.len + 2 > sizeof joined)
            word = TFH_STR("?");
        if (len + word.len + 2 > sizeof joined)
            continue;
        if (len > 0)
            joined[len++] = ',';
        memcpy(joined + len, word.ptr, word.len);
        len += word.len;
    }
    for (unsigned action = 0; action <= TFH_ACTION_FORGET_CREATE && !entry->has_action; action++) {
        entry->change->action = action;
        entry->has_action = tfh_str_is((struct tfh_str){joined, len}, tfh_action_words(action));
    }
}

static void read_import(struct tfh_json *json, struct tfh_change *change)
{
    struct tfh_str key;
    change->is_import = true;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        if (tfh_str_is(key, "id"))
            change->import_id = tfh_value_read(json);
        else
            tfh_json_skip(json);
    }
}

/* Most objects do not change.  Then both sides are the same text. */
static struct tfh_span skip_after(struct tfh_json *json, struct tfh_span before)
{
    return tfh_json_take_repeat(json, before) ? before : tfh_json_skip(json);
}

static void read_change(struct tfh_json *json, struct change_draft *entry)
{
    struct tfh_stored_change *stored = &entry->stored;
    struct tfh_str key;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        if (tfh_json_take_null(json))
            continue;
        if (tfh_str_is(key, "actions"))
            read_actions(json, entry);
        else if (tfh_str_is(key, "before"))
            stored->before = tfh_json_skip(json);
        else if (tfh_str_is(key, "after"))
            stored->after = skip_after(json, stored->before);
        else if (tfh_str_is(key, "after_unknown"))
            stored->after_unknown = tfh_json_skip(json);
        else if (tfh_str_is(key, "before_sensitive"))
            stored->before_sensitive = tfh_json_skip(json);
        else if (tfh_str_is(key, "after_sensitive"))
            stored->after_sensitive = skip_after(json, stored->before_sensitive);
        else if (tfh_str_is(key, "replace_paths"))
            stored->replace_paths = tfh_json_skip(json);
        else if (tfh_str_is(key, "importing"))
            read_import(json, entry->change);
        else
            tfh_json_skip(json);
    }
}

static void require_action(struct tfh_json *json, const struct change_draft *entry)
{
    if (!entry->has_action)
        tfh_json_fail(json, "Unknown action in the plan",
                      "The change that ends here has no \"actions\" that this tfhush knows. A plan "
                      "from a newer Terraform may need a newer tfhush.");
}

static struct tfh_str *text_member(struct tfh_change *change, struct tfh_str key)
{
    if (tfh_str_is(key, "address"))
        return &change->address;
    if (tfh_str_is(key, "type"))
        return &change->type;
    if (tfh_str_is(key, "name"))
        return &change->name;
    if (tfh_str_is(key, "provider_name"))
        return &change->provider_name;
    if (tfh_str_is(key, "module_address"))
        return &change->module_address;
    if (tfh_str_is(key, "previous_address"))
        return &change->previous_address;
    if (tfh_str_is(key, "deposed"))
        return &change->deposed;
    return tfh_str_is(key, "action_reason") ? &change->reason : NULL;
}

/* Later passes then tell the changes of one block without going back to the text. */
static void share_text(struct tfh_str *text, struct tfh_str earlier)
{
    if (tfh_str_eq(*text, earlier))
        *text = earlier;
}

struct tfh_change *tfh_plan_json_resource(struct tfh_json *json, const struct tfh_change *previous)
{
    struct tfh_change *change = TFH_NEW(json->arena, struct tfh_change);
    struct change_draft entry = {change, {json->source}};
    struct tfh_str key, mode = {0};
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        if (tfh_json_take_null(json))
            continue;
        struct tfh_str *text = tfh_str_is(key, "mode") ? &mode : text_member(change, key);
        if (text != NULL)
            *text = tfh_json_string(json);
        else if (tfh_str_is(key, "index"))
            change->index = tfh_value_read(json);
        else if (tfh_str_is(key, "change"))
            read_change(json, &entry);
        else
            tfh_json_skip(json);
    }
    if (tfh_str_is(mode, "ephemeral"))
        return NULL;
    require_action(json, &entry);
    if (change->address.len == 0)
        tfh_json_fail(json, "Invalid plan", "The resource change that ends here has no address.");
    if (json->failed)
        return NULL;
    change->mode = tfh_str_is(mode, "data") ? TFH_MODE_DATA : TFH_MODE_MANAGED;
    change->stored = tfh_stored_change_keep(json->arena, &entry.stored);
    if (previous != NULL) {
        share_text(&change->module_address, previous->module_address);
        share_text(&change->type, previous->type);
        share_text(&change->name, previous->name);
        share_text(&change->provider_name, previous->provider_name);
    }
    return change;
}

struct tfh_output_change tfh_plan_json_output(struct tfh_json *json, struct tfh_str name)
{
    struct tfh_change change = {0};
    struct change_draft entry = {&change, {json->source}};
    read_change(json, &entry);
    require_action(json, &entry);
    change.stored = tfh_stored_change_keep(json->arena, &entry.stored);
    if (!json->failed)
        tfh_change_decode(json->arena, &change);
    return (struct tfh_output_change){name, change.action, change.before, change.after};
}
