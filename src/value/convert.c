/* convert.c - convert a value to a type, and say why when it cannot be done. */
#include "value/convert.h"

#include "syntax/quote.h"
#include "value/number.h"
#include "value/shared.h"
#include "value/symbol.h"

struct conversion {
    struct tfh_arena *arena;
    struct tfh_str *why; /* may be NULL; it grows at the front, from the fault outwards */
    bool in_secret;
};

static const struct tfh_value *convert(struct conversion *c, const struct tfh_value *value,
                                       const struct tfh_type *type);

TFH_PRINTF(2, 3) static const struct tfh_value *refuse(struct conversion *c, const char *why, ...)
{
    if (c->why != NULL) {
        va_list args;
        va_start(args, why);
        *c->why = tfh_vformat(c->arena, why, args);
        va_end(args);
    }
    return NULL;
}

static const char *quoted(struct conversion *c, struct tfh_str name)
{
    return c->why != NULL ? tfh_hcl_quoted(c->arena, name).ptr : "";
}

/* These two add the place of a fault that was found within. */
static const struct tfh_value *refuse_attribute(struct conversion *c, struct tfh_str name)
{
    return c->why == NULL ? NULL : refuse(c, "attribute %s: %s", quoted(c, name), c->why->ptr);
}

static const struct tfh_value *refuse_element(struct conversion *c, const struct tfh_str *keys,
                                              size_t index)
{
    if (c->why == NULL)
        return NULL;
    if (keys == NULL)
        return refuse(c, "element %zu: %s", index, c->why->ptr);
    if (c->in_secret)
        return refuse(c, "an element: %s", c->why->ptr);
    return refuse(c, "element %s: %s", quoted(c, keys[index]), c->why->ptr);
}

static const struct tfh_value *refuse_missing(struct conversion *c, struct tfh_str name)
{
    return refuse(c, "attribute %s is required", quoted(c, name));
}

static const struct tfh_value *refuse_mixed(struct conversion *c)
{
    return refuse(c, "the elements have no type in common");
}

/* For types that do not convert: finds the part that is to blame. */
static const struct tfh_value *refuse_type(struct conversion *c, const struct tfh_type *from,
                                           const struct tfh_type *to)
{
    if (c->why == NULL)
        return NULL;
    bool is_akin = from->kind >= TFH_LIST && to->kind >= TFH_LIST &&
                   tfh_kind_is_keyed(from->kind) == tfh_kind_is_keyed(to->kind);
    if (is_akin && to->kind == TFH_OBJECT) {
        for (size_t i = 0; i < to->len; i++) {
            const struct tfh_type *member =
                from->kind == TFH_MAP ? from->element : tfh_type_attribute(from, to->names[i]);
            if (member == NULL && !tfh_is_optional(to, i))
                return refuse_missing(c, to->names[i]);
            if (member != NULL && !tfh_type_converts(c->arena, member, to->members[i])) {
                refuse_type(c, member, to->members[i]);
                return refuse_attribute(c, to->names[i]);
            }
        }
    } else if (is_akin && to->kind == TFH_TUPLE && !tfh_same_layout(from, to)) {
        return refuse(c, "a tuple of length %u is required", to->len);
    } else if (is_akin && tfh_kind_is_collection(from->kind)) {
        refuse_type(c, from->element, to->element);
        return refuse(c, "each element: %s", c->why->ptr);
    } else if (is_akin) {
        for (size_t i = 0; i < from->len; i++) {
            const struct tfh_type *member = to->kind == TFH_TUPLE ? to->members[i] : to->element;
            if (!tfh_type_converts(c->arena, from->members[i], member)) {
                refuse_type(c, from->members[i], member);
                return refuse_element(c, from->names, i);
            }
        }
        return refuse_mixed(c);
    }
    return refuse(c, "%s %s is required, not %s %s", tfh_kind_article(to->kind),
                  tfh_type_name(c->arena, to), tfh_kind_article(from->kind),
                  tfh_kind_name(from->kind));
}

static const struct tfh_value *
convert_primitive(struct conversion *c, const struct tfh_value *value, const struct tfh_type *type)
{
    if (type->kind == TFH_STRING && value->kind == TFH_BOOL)
        return tfh_string(c->arena, value->boolean ? TFH_STR("true") : TFH_STR("false"));
    if (type->kind == TFH_STRING && value->kind == TFH_NUMBER) {
        struct tfh_buf text = {.arena = c->arena};
        tfh_number_print(&text, value);
        return tfh_string(c->arena, tfh_buf_str(&text));
    }
    if (value->kind != TFH_STRING)
        return refuse_type(c, value->type, type);
    struct tfh_str text = tfh_text(value);
    if (type->kind == TFH_NUMBER) {
        const struct tfh_value *number = tfh_number_parse(c->arena, text);
        return number != NULL ? number : refuse(c, "a number is required, and this string is none");
    }
    if (tfh_str_is(text, "true") || tfh_str_is(text, "1"))
        return &tfh_true;
    if (tfh_str_is(text, "false") || tfh_str_is(text, "0"))
        return &tfh_false;
    return refuse(c, "a bool is required, and a string for one must be \"true\" or \"false\"");
}

/* `to`, with its dynamic parts taken from `from`. */
static const struct tfh_type *filled_in(struct tfh_arena *arena, const struct tfh_type *from,
                                        const struct tfh_type *to)
{
    if (from == NULL || from->kind == TFH_DYNAMIC || !tfh_type_has_dynamic(to))
        return to;
    if (to->kind == TFH_DYNAMIC)
        return from;
    if (tfh_kind_is_collection(to->kind)) {
        const struct tfh_type *element = tfh_kind_is_collection(from->kind)
                                             ? from->element
                                             : tfh_unify(arena, from->members, from->len);
        return tfh_type_collection(arena, to->kind, filled_in(arena, element, to->element));
    }
    const struct tfh_type **members = TFH_ARRAY(arena, const struct tfh_type *, to->len);
    for (size_t i = 0; i < to->len; i++) {
        const struct tfh_type *member = NULL;
        if (tfh_same_layout(from, to) && to->kind == TFH_TUPLE)
            member = from->members[i];
        else if (to->kind == TFH_OBJECT && tfh_kind_is_keyed(from->kind))
            member = from->kind == TFH_MAP ? from->element : tfh_type_attribute(from, to->names[i]);
        members[i] = filled_in(arena, member, to->members[i]);
    }
    return to->kind == TFH_TUPLE ? tfh_type_tuple(arena, members, to->len)
                                 : tfh_type_object(arena, to->names, members, NULL, to->len);
}

static const struct tfh_value *convert_absent(struct conversion *c, const struct tfh_value *value,
                                              const struct tfh_type *type)
{
    if (!tfh_type_converts(c->arena, value->type, type))
        return refuse_type(c, value->type, type);
    type = filled_in(c->arena, value->type, tfh_plain(type));
    if (tfh_is_null(value))
        return tfh_null(c->arena, type);
    if (tfh_type_equal(value->type, type))
        return value;
    struct tfh_refinement range = tfh_value_range(value);
    if (value->kind >= TFH_TUPLE)
        range.min_len = range.max_len = value->type->len;
    if (type->kind == TFH_SET && range.min_len > 1)
        range.min_len = 1;
    return tfh_unknown_refined(c->arena, type,
                               (struct tfh_refinement){.not_null = range.not_null,
                                                       .min_len = range.min_len,
                                                       .max_len = range.max_len});
}

/* The items of a result: those of `source` for as long as none has changed. */
struct rewrite {
    const struct tfh_value *const *source;
    const struct tfh_value **own;
    size_t len;
};

static void put(struct tfh_arena *arena, struct rewrite *items, size_t index,
                const struct tfh_value *item)
{
    if (items->own == NULL) {
        if (items->source[index] == item)
            return;
        items->own = tfh_copy(arena, items->source, items->len * sizeof *items->own);
    }
    items->own[index] = item;
}

static bool convert_items(struct conversion *c, const struct tfh_value *value,
                          const struct tfh_type *element, struct rewrite *items)
{
    for (size_t i = 0; i < value->len; i++) {
        const struct tfh_value *item =
            convert(c, items->own != NULL ? items->own[i] : items->source[i], element);
        if (item == NULL) {
            refuse_element(c, value->keys, i);
            return false;
        }
        put(c->arena, items, i, item);
    }
    return true;
}

/* Where the wanted element type has dynamic parts, the items may still differ: this settles them on
 * one type, and returns it. */
static const struct tfh_type *settle_items(struct conversion *c, const struct tfh_value *value,
                                           struct rewrite *items, bool may_unify)
{
    const struct tfh_type **types = TFH_ARRAY(c->arena, const struct tfh_type *, value->len);
    for (int round = 0;; round++) {
        const struct tfh_value *const *now = items->own != NULL ? items->own : items->source;
        size_t len = 0;
        bool agree = true;
        for (size_t i = 0; i < value->len; i++) {
            if (now[i]->kind == TFH_DYNAMIC)
                continue;
            types[len] = tfh_type_of(c->arena, now[i]);
            agree = agree && tfh_type_equal(types[0], types[len]);
            len++;
        }
        const struct tfh_type *element = NULL;
        if (agree)
            element = len > 0 ? types[0] : &tfh_dynamic_type;
        else if (round == 0 && may_unify)
            element = tfh_unify(c->arena, types, len);
        if (element == NULL) {
            refuse_mixed(c);
            return NULL;
        }
        if ((!agree || len < value->len) && !convert_items(c, value, element, items))
            return NULL;
        if (agree)
            return element;
    }
}

static const struct tfh_value *convert_to_collection(struct conversion *c,
                                                     const struct tfh_value *value,
                                                     const struct tfh_type *type)
{
    const struct tfh_type *element = type->element;
    if (tfh_kind_is_collection(value->kind)) {
        if (value->len == 0 && !tfh_type_converts(c->arena, value->type, type))
            return refuse_type(c, value->type, type);
        if (element->kind == TFH_DYNAMIC && value->type->element->kind != TFH_DYNAMIC) {
            if (value->kind == type->kind)
                return value;
            element = value->type->element;
        }
    } else if (element->kind == TFH_DYNAMIC) {
        element = tfh_common_element(c->arena, tfh_type_of(c->arena, value));
        if (element == NULL)
            return refuse_mixed(c);
    }
    struct rewrite items = {.source = value->items, .len = value->len};
    if (!convert_items(c, value, element, &items))
        return NULL;
    /* Terraform makes no second attempt for a set, or for a map of tuples. */
    bool may_unify = tfh_kind_is_collection(value->kind) || type->kind == TFH_LIST ||
                     (type->kind == TFH_MAP && element->kind != TFH_TUPLE);
    if (value->len > 0 && tfh_type_has_dynamic(element))
        element = settle_items(c, value, &items, may_unify);
    if (element == NULL)
        return NULL;
    if (items.own == NULL && value->kind == type->kind &&
        tfh_type_equal(value->type->element, element))
        return value;
    if (element != type->element)
        type = tfh_type_collection(c->arena, type->kind, tfh_plain(element));
    /* Unknown elements of a set may turn out to be one. */
    if (value->kind == TFH_SET && type->kind == TFH_LIST && value->len > 1 &&
        tfh_holds_unknown(value))
        return tfh_marked(c->arena, tfh_unknown(c->arena, type), value->deep);
    return tfh_container(c->arena, type, value->keys, items.own != NULL ? items.own : items.source,
                         value->len);
}

static const struct tfh_value *convert_to_tuple(struct conversion *c, const struct tfh_value *value,
                                                const struct tfh_type *type)
{
    if (value->kind != TFH_TUPLE || value->len != type->len)
        return refuse_type(c, tfh_type_of(c->arena, value), type);
    struct rewrite items = {.source = value->items, .len = value->len};
    for (size_t i = 0; i < value->len; i++) {
        const struct tfh_value *item = convert(c, value->items[i], type->members[i]);
        if (item == NULL)
            return refuse_element(c, NULL, i);
        put(c->arena, &items, i, item);
    }
    return items.own != NULL ? tfh_container(c->arena, type, NULL, items.own, value->len) : value;
}

/* What stands for attribute `index` of `type` when `given`, which may be NULL, was written. */
static const struct tfh_value *with_default(struct tfh_arena *arena, const struct tfh_type *type,
                                            size_t index, const struct tfh_value *given)
{
    const struct tfh_value *fallback = type->optional[index].fallback;
    if (fallback == NULL || tfh_is_null(fallback))
        return given != NULL ? given : tfh_null(arena, type->members[index]);
    if (given == NULL || tfh_is_null(given))
        return fallback;
    if (!tfh_is_unknown(given))
        return given;
    struct tfh_refinement range = tfh_value_range(given);
    if (given->symbol != NULL && !range.not_null)
        given = tfh_symbolic(arena, given,
                             (struct tfh_symbol){TFH_SYMBOL_CALL, TFH_STR("coalesce"),
                                                 TFH_OPERANDS(given, fallback)});
    range.not_null = true;
    return tfh_marked(
        arena, tfh_symbols_from(arena, tfh_unknown_refined(arena, given->type, range), given),
        given->marks);
}

static const struct tfh_value *
convert_to_object(struct conversion *c, const struct tfh_value *value, const struct tfh_type *type)
{
    struct rewrite items = {.source = value->items, .len = type->len};
    if (value->kind != TFH_OBJECT || value->len != type->len ||
        !tfh_same_names(value->keys, type->names, type->len))
        items.own = TFH_ARRAY(c->arena, const struct tfh_value *, type->len);
    size_t at = 0;
    for (size_t i = 0; i < type->len; i++) {
        int order = 1;
        while (at < value->len && (order = tfh_str_cmp(value->keys[at], type->names[i])) < 0)
            at++;
        const struct tfh_value *item = order == 0 ? value->items[at++] : NULL;
        if (tfh_is_optional(type, i))
            item = with_default(c->arena, type, i, item);
        if (item == NULL)
            return refuse_missing(c, type->names[i]);
        item = convert(c, item, type->members[i]);
        if (item == NULL)
            return refuse_attribute(c, type->names[i]);
        put(c->arena, &items, i, item);
    }
    if (items.own == NULL)
        return value;
    return tfh_container(c->arena, type, type->names, items.own, type->len);
}

static const struct tfh_value *convert_unmarked(struct conversion *c, const struct tfh_value *value,
                                                const struct tfh_type *type)
{
    if (!tfh_is_present(value))
        return convert_absent(c, value, type);
    if (value->kind < TFH_LIST && type->kind < TFH_LIST)
        return convert_primitive(c, value, type);
    if (value->kind < TFH_LIST || type->kind < TFH_LIST ||
        tfh_kind_is_keyed(value->kind) != tfh_kind_is_keyed(type->kind))
        return refuse_type(c, &(struct tfh_type){.kind = value->kind}, type);
    if (type->kind == TFH_OBJECT)
        return convert_to_object(c, value, type);
    return type->kind == TFH_TUPLE ? convert_to_tuple(c, value, type)
                                   : convert_to_collection(c, value, type);
}

static const struct tfh_value *convert(struct conversion *c, const struct tfh_value *value,
                                       const struct tfh_type *type)
{
    if (value->type == type || type->kind == TFH_DYNAMIC ||
        (value->kind == type->kind && type->kind < TFH_LIST))
        return value;
    bool was_in_secret = c->in_secret;
    c->in_secret |= (value->marks & TFH_SECRET) != 0;
    const struct tfh_value *result = convert_unmarked(c, value, type);
    c->in_secret = was_in_secret;
    if (result != NULL && (tfh_is_unknown(result) || tfh_symbol_of(value) != NULL))
        result = tfh_symbol_converted(c->arena, value, type, result);
    return result != NULL && value->marks != 0 ? tfh_marked(c->arena, result, value->marks)
                                               : result;
}

const struct tfh_value *tfh_convert(struct tfh_arena *arena, const struct tfh_value *value,
                                    const struct tfh_type *type, struct tfh_str *why)
{
    return convert(&(struct conversion){.arena = arena, .why = why}, value, type);
}
