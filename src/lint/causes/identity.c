/* identity.c - spell a value out in terms of what it is made from. */
#include "lint/causes/identity.h"

#include "lint/causes/arguments.h"
#include "lint/causes/relations.h"
#include "lint/causes/trail.h"
#include "value/convert.h"

#define MAX_TEXT 4096

struct spelling {
    struct tfh_sketch *sketch;
    struct tfh_buf text;
    struct tfh_identity found; /* `object` and `attribute` are of the latest piece */
    size_t object_start, object_end, attribute_start, attribute_end;
};

static bool spell(struct spelling *spelling, struct tfh_sketch_expr at);

/* Whether the attribute names the resource itself: id, or table_id of a table. */
static bool is_own_name(struct tfh_str type, struct tfh_str name)
{
    static const char *const names[] = {"id",  "name",  "arn",    "self_link",
                                        "url", "email", "number", NULL};
    static const char *const endings[] = {"_id", "_name", "_identifier"};
    if (tfh_str_among(name, names))
        return true;
    for (size_t i = 0; i < TFH_COUNT(endings); i++)
        if (tfh_str_ends(name, tfh_str_of(endings[i])))
            name.len -= strlen(endings[i]);
    return type.len > name.len && tfh_str_ends(type, name) &&
           type.ptr[type.len - name.len - 1] == '_';
}

/* `path` has names alone, with dots between them, and `last` is the last of them. */
static bool spell_attribute(struct spelling *spelling, const struct tfh_sketch_instance *instance,
                            struct tfh_str path, struct tfh_str last, struct tfh_str keys)
{
    struct tfh_str type = tfh_sketch_resource(instance)->type;
    bool is_name = is_own_name(type, last);
    size_t start = spelling->text.len;
    struct tfh_str argument = is_name && path.len == last.len ? tfh_name_as_id(type) : TFH_STR("");
    struct tfh_written_arguments written =
        tfh_arguments_at(instance, argument.len > 0 ? argument : path);

    spelling->sketch->depth += 4;
    bool is_written = written.len == 1 && written.items->at.in != NULL && !written.is_unsure;
    bool is_spelt = !is_written || spell(spelling, written.items->at);
    spelling->sketch->depth -= 4;
    if (!is_written) {
        tfh_buf_add(
            &spelling->text,
            tfh_placeholder_text(instance, is_name && path.len == last.len ? TFH_STR("id") : path));
        spelling->found.is_generated = true;
    }
    tfh_buf_add(&spelling->text, keys);
    if (is_name) {
        spelling->found.object = instance;
        spelling->found.keys = keys;
        spelling->object_start = start;
        spelling->object_end = spelling->text.len;
    }
    spelling->found.attribute =
        tfh_format(spelling->sketch->arena, "%.*s.%.*s", TFH_ARG(type), TFH_ARG(last));
    spelling->attribute_start = start;
    spelling->attribute_end = spelling->text.len;
    return is_spelt;
}

static bool spell_known(struct spelling *spelling, const struct tfh_value *value)
{
    if (!tfh_is_present(value) || !tfh_kind_is_primitive(value->kind)) {
        tfh_buf_format(&spelling->text, "\x01%llx", (unsigned long long)tfh_value_hash(value));
        return true;
    }
    struct tfh_str rest =
        tfh_text(tfh_convert(spelling->sketch->arena, value, &tfh_string_type, NULL));
    /* Such as a file that is decoded.  Each call keeps its value, so the place tells which. */
    if (rest.len > MAX_TEXT && spelling->text.len > 0) {
        tfh_buf_format(&spelling->text, "\x01%p %zu", (const void *)rest.ptr, rest.len);
        return true;
    }
    for (struct tfh_placeholder next; tfh_placeholder_next(spelling->sketch, &rest, &next);) {
        tfh_buf_add(&spelling->text, next.before);
        if (!spell_attribute(spelling, next.instance, next.attribute, next.attribute, TFH_STR("")))
            return false;
    }
    tfh_buf_add(&spelling->text, rest);
    return true;
}

static void add_between(struct spelling *spelling, char before, struct tfh_str text, char after)
{
    tfh_buf_char(&spelling->text, before);
    tfh_buf_add(&spelling->text, text);
    tfh_buf_char(&spelling->text, after);
}

static void spell_steps(struct spelling *spelling, const struct tfh_trail *trail)
{
    for (const struct tfh_trail_step *step = trail->steps; step != NULL; step = step->next)
        add_between(spelling, '[', step->text, ']');
    tfh_buf_add(&spelling->text, trail->keys);
}

/* Steps of names and [0], as in metadata[0].name, lead to an attribute. */
static bool spell_resource(struct spelling *spelling, const struct tfh_trail *trail)
{
    struct tfh_buf path = {.arena = spelling->sketch->arena};
    struct tfh_str last = {0};
    for (const struct tfh_trail_step *step = trail->steps; step != NULL; step = step->next) {
        if (step->next != NULL && tfh_str_is(step->text, "0"))
            continue;
        last = step->text;
        tfh_buf_format(&path, "%s%.*s", path.len > 0 ? "." : "", TFH_ARG(last));
    }
    bool is_spelt =
        spell_attribute(spelling, trail->resource, tfh_buf_str(&path), last, trail->keys);
    spelling->found.needs_object = spelling->found.object == trail->resource;
    return is_spelt;
}

/* The same text in the same instance of a module has the same value, unless it uses each or count.
 */
static void spell_as_written(struct spelling *spelling, struct tfh_sketch_expr at)
{
    struct tfh_str text = tfh_source_text(at.source, at.expr->span);
    bool is_own = tfh_str_find(text, TFH_STR("each")) != TFH_NOT_FOUND ||
                  tfh_str_find(text, TFH_STR("count")) != TFH_NOT_FOUND;
    tfh_buf_format(&spelling->text, "\x01%p %p %llx",
                   (const void *)(is_own ? at.in : &at.in->module->top), (const void *)at.bindings,
                   (unsigned long long)tfh_str_hash(text));
}

static bool spell_parts(struct spelling *spelling, struct tfh_sketch_expr at,
                        const struct tfh_expr *const *parts, size_t len, const char *ending)
{
    for (size_t i = 0; i < len; i++) {
        if (!spell(spelling, tfh_sketch_beside(at, parts[i])))
            return false;
        tfh_buf_text(&spelling->text, ending);
    }
    return true;
}

static bool spell_unknown(struct spelling *spelling, const struct tfh_trail *trail)
{
    const struct tfh_expr *expr = trail->at.expr;
    bool is_spelt = true;
    spelling->found.is_open = true;
    if (trail->decl != NULL) {
        tfh_buf_format(&spelling->text, "\x01%p %.*s", (const void *)trail->at.in->module,
                       TFH_ARG(trail->decl->address));
        spelling->found.is_generated |= trail->decl->kind != TFH_DECL_VARIABLE;
    } else if (expr->kind == TFH_EXPR_TEMPLATE) {
        is_spelt = spell_parts(spelling, trail->at, expr->list.items, expr->list.len, "");
    } else if (expr->kind == TFH_EXPR_CALL) {
        add_between(spelling, '\x01', expr->call.name, '(');
        is_spelt = spell_parts(spelling, trail->at, expr->call.items, expr->call.len, "\x02");
        tfh_buf_text(&spelling->text, expr->call.expands_last ? "...)" : ")");
    } else {
        spell_as_written(spelling, trail->at);
        spelling->found.is_generated = true; /* for all that we know */
    }
    spell_steps(spelling, trail);
    return is_spelt;
}

static bool spell(struct spelling *spelling, struct tfh_sketch_expr at)
{
    if (spelling->text.len > MAX_TEXT || !tfh_sketch_afford(spelling->sketch))
        return false;
    struct tfh_trail trail = tfh_trail_follow(at);
    if (trail.resource != NULL && trail.steps != NULL && !trail.is_lost)
        return spell_resource(spelling, &trail);
    const struct tfh_value *value = tfh_sketch_value(at);
    if (!tfh_holds_unknown(value))
        return spell_known(spelling, value);
    if (trail.is_lost || at.expr == NULL || (value->deep & TFH_VOLATILE) != 0)
        return false;
    spelling->sketch->depth += 4;
    bool is_spelt = spell_unknown(spelling, &trail);
    spelling->sketch->depth -= 4;
    return is_spelt;
}

static void finish(struct spelling *spelling, struct tfh_identity *identity)
{
    *identity = spelling->found;
    identity->text = tfh_buf_str(&spelling->text);
    size_t start = spelling->object_start, len = identity->text.len;
    if (spelling->object_end != len || (start > 0 && identity->text.ptr[start - 1] != '/'))
        identity->object = NULL;
    if (spelling->attribute_start > 0 || spelling->attribute_end != len)
        identity->attribute = TFH_STR("");
}

bool tfh_identify(struct tfh_sketch_expr at, struct tfh_identity *identity)
{
    struct tfh_sketch *sketch = at.in->module->sketch;
    struct spelling spelling = {sketch, {.arena = sketch->arena}};
    at.value = tfh_sketch_value(at);
    if (tfh_is_null(at.value) || !spell(&spelling, at))
        return false;
    finish(&spelling, identity);
    return true;
}

bool tfh_identify_attribute(const struct tfh_sketch_instance *instance, struct tfh_str name,
                            struct tfh_identity *identity)
{
    struct tfh_sketch *sketch = instance->module->sketch;
    struct spelling spelling = {sketch, {.arena = sketch->arena}};
    if (!spell_attribute(&spelling, instance, name, name, TFH_STR("")))
        return false;
    finish(&spelling, identity);
    return true;
}
