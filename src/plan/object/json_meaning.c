/* json_meaning.c - compare JSON texts by value, as IAM policies, or as container definitions.
 *
 * Each is brought to a canonical value, and those are compared.
 */
#include "base/vec.h"
#include "plan/object/equivalence.h"
#include "value/convert.h"
#include "value/value_json.h"

/* Longer arrays are not searched for each other's elements. */
#define MOST_SEARCHED 32

/* What a container definition means when it leaves a member out. */
static const struct {
    const char *within, *name, *json;
} container_defaults[] = {
    {"", "essential", "true"},         {"portmappings", "protocol", "\"tcp\""},
    {"healthcheck", "interval", "30"}, {"healthcheck", "retries", "3"},
    {"healthcheck", "timeout", "5"},
};
static const char *const unordered_in_containers[] = {"", "environment", "secrets", NULL};
static const char *const maps_in_containers[] = {"options", "dockerlabels", "driveropts", "labels",
                                                 NULL};

static const struct tfh_value *canonical(struct tfh_arena *arena, unsigned spellings,
                                         struct tfh_str within, const struct tfh_value *value);

/* An account's number stands for its root user. */
static struct tfh_str account_of_root(struct tfh_str principal)
{
    if (!tfh_str_starts(principal, TFH_STR("arn:")) || !tfh_str_ends(principal, TFH_STR(":root")))
        return principal;
    for (int field = 0; field < 4; field++)
        tfh_str_cut(&principal, ':');
    return tfh_str_cut(&principal, ':');
}

static const struct tfh_value *policy_primitive(struct tfh_arena *arena, struct tfh_str within,
                                                const struct tfh_value *value)
{
    value = tfh_convert(arena, value, &tfh_string_type, NULL);
    if (tfh_str_is(within, "AWS"))
        return tfh_string(arena, account_of_root(tfh_text(value)));
    if (tfh_str_is(within, "Effect"))
        return tfh_stored_form(arena, TFH_STORED_LOWER, value);
    return value;
}

static const struct tfh_value *canonical_array(struct tfh_arena *arena, unsigned spellings,
                                               struct tfh_str within, const struct tfh_value *array)
{
    bool is_unordered = spellings & TFH_SPELL_CONTAINERS
                            ? tfh_str_among(within, unordered_in_containers)
                            : (spellings & (TFH_SPELL_POLICY | TFH_SPELL_JSON_UNORDERED)) != 0;
    struct tfh_field *sorted = TFH_ZEROS(arena, struct tfh_field, array->len);
    for (size_t i = 0; i < array->len; i++) {
        sorted[i].value = canonical(arena, spellings, within, array->items[i]);
        if (is_unordered && array->len > 1)
            sorted[i].key = tfh_value_json(arena, sorted[i].value);
    }
    if (is_unordered)
        tfh_sort(sorted, array->len, sizeof *sorted, tfh_str_compare);
    if ((spellings & TFH_SPELL_POLICY) && array->len == 1)
        return sorted[0].value;
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, array->len);
    for (size_t i = 0; i < array->len; i++)
        items[i] = sorted[i].value;
    return tfh_tuple(arena, items, array->len);
}

/* Whether leaving the member out would mean the same. */
static bool says_nothing(unsigned spellings, struct tfh_str within, struct tfh_str name,
                         const struct tfh_value *value)
{
    if (!tfh_is_zero(value))
        return false;
    if (tfh_is_null(value) || !tfh_kind_is_primitive(value->kind))
        return (spellings & (TFH_SPELL_CONTAINERS | TFH_SPELL_POLICY | TFH_SPELL_JSON_SPARSE)) != 0;
    if (spellings & TFH_SPELL_CONTAINERS)
        return tfh_str_is(name, "cpu") || tfh_str_is(name, "hostport");
    return (spellings & TFH_SPELL_POLICY) && (within.len == 0 || tfh_str_is(within, "Statement"));
}

static void add_container_defaults(struct tfh_arena *arena, struct tfh_str within,
                                   const struct tfh_value *object, struct tfh_field_list *fields)
{
    for (size_t i = 0; i < TFH_COUNT(container_defaults); i++)
        if (tfh_str_is(within, container_defaults[i].within))
            TFH_PUSH(arena, fields,
                     (struct tfh_field){
                         tfh_str_of(container_defaults[i].name),
                         tfh_value_from_json_text(arena, tfh_str_of(container_defaults[i].json))});
    for (size_t i = 0; i < object->len; i++)
        if (tfh_str_eq_nocase(object->keys[i], TFH_STR("containerPort")))
            TFH_PUSH(arena, fields, (struct tfh_field){TFH_STR("hostport"), object->items[i]});
}

/* Members of a container definition are read without regard to case. */
static struct tfh_str container_name(struct tfh_arena *arena, struct tfh_str within,
                                     struct tfh_str name)
{
    return tfh_str_among(within, maps_in_containers) ? name : tfh_str_lower(arena, name);
}

static const struct tfh_value *canonical_object(struct tfh_arena *arena, unsigned spellings,
                                                struct tfh_str within,
                                                const struct tfh_value *object)
{
    struct tfh_field_list fields = {0};
    if (spellings & TFH_SPELL_CONTAINERS)
        add_container_defaults(arena, within, object, &fields);
    for (size_t i = 0; i < object->len; i++) {
        struct tfh_str name = object->keys[i];
        if (spellings & TFH_SPELL_CONTAINERS)
            name = container_name(arena, within, name);
        const struct tfh_value *value = canonical(arena, spellings, name, object->items[i]);
        if (!says_nothing(spellings, within, name, value))
            TFH_PUSH(arena, &fields, (struct tfh_field){name, value});
    }
    return tfh_from_fields(arena, NULL, fields.items, fields.len);
}

/* `within` names the member that holds `value`, or the array that it is in. */
static const struct tfh_value *canonical(struct tfh_arena *arena, unsigned spellings,
                                         struct tfh_str within, const struct tfh_value *value)
{
    if (tfh_is_null(value))
        return value;
    if (tfh_kind_is_sequence(value->kind))
        return canonical_array(arena, spellings, within, value);
    if (tfh_kind_is_keyed(value->kind))
        return canonical_object(arena, spellings, within, value);
    return spellings & TFH_SPELL_POLICY ? policy_primitive(arena, within, value) : value;
}

/* Providers differ in what they escape, and we escape the most, so only added space shows. */
static bool is_normal(struct tfh_arena *arena, const struct tfh_value *value, struct tfh_str text)
{
    return text.len <= tfh_value_json(arena, value).len;
}

static bool same_meaning(struct tfh_arena *arena, unsigned spellings, struct tfh_str config,
                         struct tfh_str prior)
{
    const struct tfh_value *a = tfh_value_from_json_text(arena, config);
    const struct tfh_value *b = a != NULL ? tfh_value_from_json_text(arena, prior) : NULL;
    if (b == NULL || ((spellings & TFH_SPELL_JSON_NORMAL_STATE) && !is_normal(arena, b, prior)))
        return false;
    if (tfh_value_same(a, b))
        return true;
    struct tfh_str top = TFH_STR("");
    return (spellings & TFH_JSON_SPELLINGS) != TFH_SPELL_JSON &&
           tfh_value_same(canonical(arena, spellings, top, a), canonical(arena, spellings, top, b));
}

bool tfh_same_json(struct tfh_arena *arena, unsigned spellings, struct tfh_str config,
                   struct tfh_str prior)
{
    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    bool same = same_meaning(arena, spellings, config, prior);
    tfh_arena_rewind(arena, mark);
    return same;
}

/* Container definitions are stored without nulls, and with what has no order sorted by name. */
static const struct tfh_value *stored_containers(struct tfh_arena *arena, struct tfh_str within,
                                                 const struct tfh_value *value)
{
    if (value->kind != TFH_OBJECT && value->kind != TFH_TUPLE)
        return value;
    struct tfh_field_list fields = {0};
    bool is_object = value->kind == TFH_OBJECT;
    for (size_t i = 0; i < value->len; i++) {
        const struct tfh_value *item = value->items[i];
        struct tfh_str name = is_object ? value->keys[i] : within;
        if (!tfh_is_null(item) && !(tfh_str_is(name, "cpu") && tfh_is_zero(item)))
            TFH_PUSH(arena, &fields,
                     (struct tfh_field){is_object ? name : tfh_attr_text(item, "name"),
                                        stored_containers(arena, name, item)});
    }
    if (is_object)
        return tfh_from_fields(arena, NULL, fields.items, fields.len);
    if (tfh_str_among(within, unordered_in_containers))
        tfh_fields_sort(arena, fields.items, fields.len);
    struct tfh_values items = {0};
    TFH_EACH (field, fields)
        TFH_PUSH(arena, &items, field->value);
    return tfh_tuple(arena, items.items, items.len);
}

struct tfh_str tfh_normal_json(struct tfh_arena *arena, unsigned spellings, struct tfh_str text)
{
    const struct tfh_value *value = tfh_value_from_json_text(arena, text);
    if (value == NULL)
        return text;
    return tfh_value_json(arena, spellings & TFH_SPELL_CONTAINERS
                                     ? stored_containers(arena, TFH_STR(""), value)
                                     : value);
}

static const struct tfh_value *respelt(struct tfh_arena *arena, const struct tfh_value *names,
                                       struct tfh_str within, const struct tfh_value *value)
{
    if (!tfh_is_present(value) || tfh_kind_is_primitive(value->kind) ||
        tfh_str_among(within, maps_in_containers))
        return value;
    struct tfh_field *fields = TFH_ZEROS(arena, struct tfh_field, value->len);
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, value->len);
    for (size_t i = 0; i < value->len; i++) {
        struct tfh_str name = within;
        if (value->kind == TFH_OBJECT) {
            name = container_name(arena, within, value->keys[i]);
            const struct tfh_value *spelling = tfh_value_get(
                names, tfh_format(arena, "%.*s.%.*s", TFH_ARG(within), TFH_ARG(name)));
            if (spelling == NULL && !tfh_is_null(value->items[i]))
                return NULL;
            fields[i].key = spelling != NULL ? tfh_text(spelling) : name;
        }
        fields[i].value = items[i] = respelt(arena, names, name, value->items[i]);
        if (items[i] == NULL)
            return NULL;
    }
    return value->kind == TFH_OBJECT ? tfh_from_fields(arena, NULL, fields, value->len)
                                     : tfh_tuple(arena, items, value->len);
}

const struct tfh_value *tfh_with_json_names(struct tfh_arena *arena, const struct tfh_value *names,
                                            const struct tfh_value *text)
{
    const struct tfh_value *value = tfh_is_present(text) && text->kind == TFH_STRING
                                        ? tfh_value_from_json_text(arena, tfh_text(text))
                                        : NULL;
    if (value == NULL)
        return text;
    value = respelt(arena, names, TFH_STR(""), value);
    return value != NULL ? tfh_string(arena, tfh_value_json(arena, value)) : NULL;
}

static bool is_implied(struct tfh_arena *arena, const struct tfh_value *config,
                       const struct tfh_value *prior)
{
    if (prior == NULL || tfh_is_null(prior) || tfh_is_null(config))
        return tfh_is_zero(config);
    if (config->kind != prior->kind)
        return true; /* such as "x" for ["x"], or "1" for 1 */
    if (tfh_kind_is_primitive(config->kind))
        return tfh_same_but_for_spelling(arena, TFH_SPELL_CASE, config, prior);
    if (config->kind == TFH_TUPLE && (config->len != prior->len || config->len > MOST_SEARCHED))
        return config->len == prior->len;
    for (size_t i = 0; i < config->len; i++) {
        bool is_found = config->kind == TFH_OBJECT &&
                        is_implied(arena, config->items[i], tfh_value_get(prior, config->keys[i]));
        for (size_t j = 0; config->kind == TFH_TUPLE && j < prior->len && !is_found; j++)
            is_found = is_implied(arena, config->items[i], prior->items[j]);
        if (!is_found)
            return false;
    }
    return true;
}

bool tfh_json_departs(struct tfh_arena *arena, struct tfh_str config, struct tfh_str prior)
{
    const struct tfh_value *ours = tfh_value_from_json_text(arena, config);
    const struct tfh_value *theirs = ours != NULL ? tfh_value_from_json_text(arena, prior) : NULL;
    return theirs != NULL && !tfh_kind_is_primitive(ours->kind) && !is_implied(arena, ours, theirs);
}
