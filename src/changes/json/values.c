/* values.c - build the values of one change from a plan's JSON.
 *
 * The plan may come from another release of the provider than our schema, so the schema only says
 * which arrays are sets and which objects are maps.  Nothing is dropped for not fitting it.
 */
#include "changes/json/change.h"
#include "changes/json/configuration.h"
#include "changes/parts.h"
#include "config/address.h"
#include "value/number.h"

#define CACHE_LINE 64
#define PREFETCHED 1024
#define FEW_FIELDS 16 /* so many are gathered on the stack */

static const struct tfh_value *read_value(struct tfh_json *json, const struct tfh_type *type);

/* Keys mostly come in the type's own order, so `*next` is tried first. */
static const struct tfh_type *type_under(const struct tfh_type *type, struct tfh_str key,
                                         size_t *next)
{
    if (type->kind != TFH_OBJECT)
        return type->kind == TFH_MAP ? type->element : &tfh_dynamic_type;
    size_t at = *next < type->len && tfh_str_eq(type->names[*next], key)
                    ? *next
                    : tfh_str_search(type->names, type->len, key);
    if (at == TFH_NOT_FOUND)
        return &tfh_dynamic_type;
    *next = at + 1;
    return type->members[at];
}

/* An object that has just the attributes of its type, in their order, shares their names. */
static const struct tfh_value *read_keyed(struct tfh_json *json, const struct tfh_type *type)
{
    struct tfh_arena *arena = json->arena;
    size_t n_names = type->kind == TFH_OBJECT ? type->len : 0, next = 0;
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, n_names);
    struct tfh_str key;
    bool has_key;
    tfh_json_enter(json, TFH_JSON_OBJECT);
    for (; (has_key = tfh_json_next_key(json, &key)) && next < n_names &&
           tfh_str_eq(key, type->names[next]);
         next++)
        items[next] = read_value(json, type->members[next]);
    if (!has_key && next > 0 && next == n_names)
        return tfh_object(arena, type->names, items, n_names);

    struct tfh_field few[FEW_FIELDS];
    struct tfh_field_list fields = {few, 0, FEW_FIELDS};
    for (size_t i = 0; i < next; i++)
        TFH_PUSH(arena, &fields, (struct tfh_field){type->names[i], items[i]});
    for (; has_key; has_key = tfh_json_next_key(json, &key)) {
        struct tfh_field field = {key, read_value(json, type_under(type, key, &next))};
        TFH_PUSH(arena, &fields, field);
    }
    return tfh_from_fields(arena, type->kind == TFH_MAP ? type : NULL, fields.items, fields.len);
}

/* A set keeps the plan's order, by which the plan's marks count its elements. */
static const struct tfh_value *read_elements(struct tfh_json *json, const struct tfh_type *type)
{
    bool is_typed = type->kind == TFH_LIST || type->kind == TFH_SET;
    struct tfh_values items = {0};
    for (tfh_json_enter(json, TFH_JSON_ARRAY); tfh_json_next(json);)
        TFH_PUSH(json->arena, &items,
                 read_value(json, is_typed ? type->element : &tfh_dynamic_type));
    struct tfh_value like = {.kind = is_typed ? type->kind : TFH_TUPLE, .type = type};
    return tfh_value_refill(json->arena, &like, NULL, items.items, items.len);
}

static const struct tfh_value *read_value(struct tfh_json *json, const struct tfh_type *type)
{
    switch (tfh_json_peek(json)) {
    case TFH_JSON_OBJECT:
        return read_keyed(json, type);
    case TFH_JSON_ARRAY:
        return read_elements(json, type);
    case TFH_JSON_STRING:
        return tfh_string(json->arena, tfh_json_string(json));
    case TFH_JSON_BOOL:
        return tfh_bool(tfh_json_bool(json));
    case TFH_JSON_NUMBER: {
        struct tfh_str digits = tfh_json_number(json);
        const struct tfh_value *number = tfh_number_parse(json->arena, digits);
        return number != NULL ? number : tfh_string(json->arena, digits);
    }
    default:
        tfh_json_take_null(json);
        return &tfh_null_value;
    }
}

/* A mask is a tree of the value's shape, with `true` at each part that it speaks of. */
enum mask {
    UNKNOWN_MASK,
    SENSITIVE_MASK
};

static const struct tfh_value *lay_mask(struct tfh_json *json, enum mask mask,
                                        const struct tfh_value *value);

/* The plan leaves an unknown attribute out of the value, so its key is added here. */
static const struct tfh_value *lay_keyed_mask(struct tfh_json *json, enum mask mask,
                                              const struct tfh_value *value)
{
    struct tfh_arena *arena = json->arena;
    struct tfh_edited edited = {value};
    struct tfh_field_list fields = {0};
    struct tfh_str key;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        size_t at = tfh_str_search(value->keys, value->len, key);
        const struct tfh_value *item =
            lay_mask(json, mask, at != TFH_NOT_FOUND ? value->items[at] : &tfh_null_value);
        if (at != TFH_NOT_FOUND)
            tfh_edit_item(arena, &edited, at, item);
        else if (tfh_is_unknown(item))
            TFH_PUSH(arena, &fields, (struct tfh_field){key, item});
    }
    value = tfh_edited_value(arena, edited);
    if (fields.len == 0)
        return value;

    const struct tfh_value *added = tfh_from_fields(arena, NULL, fields.items, fields.len);
    struct tfh_str *keys = TFH_ARRAY(arena, struct tfh_str, value->len + added->len);
    const struct tfh_value **items =
        TFH_ARRAY(arena, const struct tfh_value *, value->len + added->len);
    size_t len = 0;
    for (struct tfh_zip zip = {value, added}; tfh_zip_next(&zip); len++) {
        keys[len] = tfh_zip_key(&zip);
        items[len] = zip.after != NULL ? zip.after : zip.before;
    }
    return tfh_value_refill(arena, value, keys, items, len);
}

static const struct tfh_value *lay_mask(struct tfh_json *json, enum mask mask,
                                        const struct tfh_value *value)
{
    enum tfh_json_kind kind = tfh_json_peek(json);
    if (kind == TFH_JSON_OBJECT && tfh_has_keys(value))
        return lay_keyed_mask(json, mask, value);
    if (kind == TFH_JSON_ARRAY && tfh_has_elements(value)) {
        struct tfh_edited edited = {value};
        tfh_json_enter(json, TFH_JSON_ARRAY);
        for (size_t i = 0; tfh_json_next(json); i++) {
            if (i < value->len)
                tfh_edit_item(json->arena, &edited, i, lay_mask(json, mask, value->items[i]));
            else
                tfh_json_skip(json);
        }
        return tfh_edited_value(json->arena, edited);
    }
    /* Where the shapes disagree, a mark anywhere inside goes to the whole. */
    if (!tfh_mask_says_true(json->source, tfh_json_skip(json)))
        return value;
    return mask == UNKNOWN_MASK ? &tfh_unknown_value
                                : tfh_marked(json->arena, value, TFH_SENSITIVE);
}

static const struct tfh_value *masked(struct tfh_arena *arena, const struct tfh_source *source,
                                      struct tfh_span span, enum mask mask,
                                      const struct tfh_value *value)
{
    if (!tfh_mask_says_true(source, span))
        return value;
    struct tfh_json json = tfh_json_open_span(arena, NULL, source, span);
    return lay_mask(&json, mask, value);
}

static const struct tfh_value *read_span(struct tfh_arena *arena, const struct tfh_source *source,
                                         struct tfh_span span, const struct tfh_type *type)
{
    struct tfh_json json = tfh_json_open_span(arena, NULL, source, span);
    return span.end > span.start ? read_value(&json, type) : &tfh_null_value;
}

static bool leads_into(const struct tfh_ignore_changes *entries, struct tfh_str name)
{
    TFH_EACH (entry, *entries)
        if (entry->is_valid &&
            (entry->path.len == 0 || tfh_str_eq(entry->path.items[0].text, name)))
            return true;
    return false;
}

/* With few `entries`, only the attributes that they lead into. */
static const struct tfh_value *read_side(struct tfh_arena *arena, const struct tfh_source *source,
                                         struct tfh_span span, const struct tfh_type *type,
                                         const struct tfh_ignore_changes *entries)
{
    if (entries == NULL || entries->len > FEW_FIELDS || span.end == span.start ||
        source->text.ptr[span.start] != '{')
        return read_span(arena, source, span, type);
    struct tfh_json json = tfh_json_open_span(arena, NULL, source, span);
    struct tfh_field few[FEW_FIELDS], field;
    struct tfh_field_list fields = {few, 0, FEW_FIELDS};
    size_t next = 0;
    for (tfh_json_enter(&json, TFH_JSON_OBJECT); tfh_json_next_key(&json, &field.key);) {
        if (!leads_into(entries, field.key)) {
            tfh_json_skip(&json);
            continue;
        }
        field.value = read_value(&json, type_under(type, field.key, &next));
        TFH_PUSH(arena, &fields, field);
    }
    return tfh_from_fields(arena, NULL, fields.items, fields.len);
}

static struct tfh_paths read_paths(struct tfh_arena *arena, const struct tfh_value *lists)
{
    struct tfh_paths paths = {0};
    for (size_t i = 0; tfh_has_elements(lists) && i < lists->len; i++) {
        const struct tfh_value *steps = lists->items[i];
        struct tfh_path path = {0};
        for (size_t j = 0; tfh_has_elements(steps) && j < steps->len; j++) {
            const struct tfh_value *step = steps->items[j];
            int64_t index;
            if (step->kind == TFH_STRING)
                TFH_PUSH(arena, &path, (struct tfh_step){TFH_STEP_NAME, .text = tfh_text(step)});
            else if (step->kind == TFH_NUMBER && tfh_number_to_int64(step, &index) && index >= 0)
                TFH_PUSH(arena, &path, (struct tfh_step){TFH_STEP_INDEX, .index = (size_t)index});
            else
                break; /* a set's element, by its value */
        }
        if (path.len > 0)
            TFH_PUSH(arena, &paths, path);
    }
    return paths;
}

void tfh_change_prefetch(const struct tfh_change *change)
{
    const struct tfh_stored_change *stored = change->stored;
    const struct tfh_span sides[] = {stored->before, stored->after};
    for (size_t i = 0; i < (stored->is_same ? 1 : TFH_COUNT(sides)); i++)
        for (uint32_t at = sides[i].start; at < sides[i].end && at - sides[i].start < PREFETCHED;
             at += CACHE_LINE)
            __builtin_prefetch(stored->source->text.ptr + at);
}

void tfh_change_decode(struct tfh_arena *arena, struct tfh_change *change)
{
    tfh_change_decode_ignored(arena, change, NULL);
}

void tfh_change_decode_ignored(struct tfh_arena *arena, struct tfh_change *change,
                               const struct tfh_ignore_changes *entries)
{
    const struct tfh_stored_change *stored = change->stored;
    if (stored == NULL)
        return;
    tfh_change_prefetch(change);
    const struct tfh_source *source = stored->source;
    const struct tfh_type *type =
        change->schema != NULL ? change->schema->shape->type : &tfh_dynamic_type;
    const struct tfh_value *before = read_side(arena, source, stored->before, type, entries),
                           *after = before;
    if (!stored->is_same)
        after = read_side(arena, source, stored->after, type, entries);
    if (stored->has_unknowns)
        after = masked(arena, source, stored->after_unknown, UNKNOWN_MASK, after);

    if (stored->has_marks) {
        bool is_same =
            after == before && tfh_str_eq(tfh_source_text(source, stored->before_sensitive),
                                          tfh_source_text(source, stored->after_sensitive));
        before = masked(arena, source, stored->before_sensitive, SENSITIVE_MASK, before);
        after = is_same ? before
                        : masked(arena, source, stored->after_sensitive, SENSITIVE_MASK, after);
    }
    change->before = before;
    change->after = after;
    if (stored->replace_paths.end > 0)
        change->replace_paths =
            read_paths(arena, read_span(arena, source, stored->replace_paths, &tfh_dynamic_type));
}

/* An argument is an object of `constant_value` or `references`, or empty; a block is an object of
 * arguments, or an array of such objects. */
static const struct tfh_value *outline(struct tfh_arena *arena, const struct tfh_value *value)
{
    if (!tfh_is_container(value))
        return &tfh_unknown_value;
    const struct tfh_value *constant = tfh_value_get(value, TFH_STR("constant_value"));
    if (constant != NULL)
        return constant;
    if (value->len == 0 || tfh_value_get(value, TFH_STR("references")) != NULL)
        return &tfh_unknown_value;
    struct tfh_edited edited = {value};
    for (size_t i = 0; i < value->len; i++)
        tfh_edit_item(arena, &edited, i, outline(arena, value->items[i]));
    return tfh_edited_value(arena, edited);
}

/* Returns its block, or NULL if the plan lacks that. */
static struct tfh_plan_block *take_outline(struct tfh_arena *arena, struct tfh_change *change)
{
    const struct tfh_stored_change *stored = change->stored;
    if (stored == NULL)
        return NULL;
    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    char *room = tfh_alloc(arena, change->address.len);
    struct tfh_plan_block *block = tfh_table_get(
        &stored->config->expressions, tfh_address_without_keys(room, change->address).without_any);
    tfh_arena_rewind(arena, mark);
    if (block == NULL)
        return NULL;
    change->configured = block->outline;
    if (change->configured == NULL)
        change->configured =
            outline(arena, read_span(arena, stored->source, block->expressions, &tfh_dynamic_type));
    return block;
}

void tfh_change_decode_configured(struct tfh_arena *arena, struct tfh_change *change)
{
    take_outline(arena, change);
}

void tfh_change_share_configured(struct tfh_arena *lasting, struct tfh_change *change)
{
    struct tfh_plan_block *block = take_outline(lasting, change);
    if (block != NULL && block->outline == NULL)
        block->outline = change->configured;
}

bool tfh_stored_is_foreign(const struct tfh_stored_change *stored, struct tfh_str address)
{
    for (size_t end = 1; end <= address.len; end++)
        if ((end == address.len || address.ptr[end] == '.') &&
            tfh_table_get(&stored->config->foreign_calls, tfh_str_slice(address, 0, end)) != NULL)
            return true;
    return false;
}
