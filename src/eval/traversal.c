/* traversal.c - names, and the attributes, indices and splats that follow a value. */
#include "base/suggest.h"
#include "eval/forms.h"
#include "eval/memo.h"
#include "eval/symbolic/symbolic.h"
#include "value/number.h"

static const struct tfh_value *report_missing_key(struct tfh_eval *eval, struct tfh_span span,
                                                  const struct tfh_value *value, struct tfh_str key,
                                                  unsigned key_marks)
{
    struct tfh_suggestion suggestion = {.given = key};
    if (eval->quiet == 0 && ((value->marks | key_marks) & TFH_SECRET) == 0) {
        bool is_known = tfh_is_present(value);
        const struct tfh_str *keys = is_known ? value->keys : value->type->names;
        for (size_t i = 0; i < (is_known ? value->len : value->type->len); i++)
            tfh_suggest(&suggestion, keys[i]);
    }
    bool is_map = value->kind == TFH_MAP;
    return tfh_eval_error(eval, span, is_map ? "No such key" : "No such attribute", "This %s %s.%s",
                          is_map ? "map has no key" : "object has no attribute",
                          tfh_eval_quote(eval, key, key_marks),
                          tfh_suggestion_text(eval->arena, &suggestion));
}

/* From a map or an object that is not null. */
static const struct tfh_value *take_key(struct tfh_eval *eval, struct tfh_span span,
                                        const struct tfh_value *value, struct tfh_str key,
                                        unsigned key_marks)
{
    const struct tfh_value *item;
    if (tfh_is_unknown(value)) {
        const struct tfh_type *type =
            value->kind == TFH_MAP ? value->type->element : tfh_type_attribute(value->type, key);
        item = type != NULL ? tfh_unknown(eval->arena, type) : NULL;
    } else {
        item = tfh_value_get(value, key);
    }
    if (item == NULL)
        return report_missing_key(eval, span, value, key, key_marks);
    /* As in Terraform, an object's attribute does not take the marks of the key. */
    unsigned marks = value->marks | (value->kind == TFH_MAP ? key_marks : 0);
    return marks != 0 ? tfh_marked(eval->arena, item, marks) : item;
}

static const struct tfh_value *take_attribute(struct tfh_eval *eval, const struct tfh_access *step,
                                              const struct tfh_value *value)
{
    if (tfh_is_null(value))
        return tfh_eval_error(eval, step->span, "Attribute of null",
                              "This value is null, so it has no attribute \"%.*s\".",
                              TFH_ARG(step->name));
    if (value->kind == TFH_DYNAMIC)
        return value;
    if (tfh_kind_is_keyed(value->kind))
        return take_key(eval, step->span, value, step->name, 0);
    const char *advice = "";
    if (tfh_kind_is_sequence(value->kind))
        advice = value->kind == TFH_SET
                     ? " Put [*] first, for that of each element."
                     : " Put an index such as [0] first, or [*] for each element.";
    return tfh_eval_error(eval, step->span, "No such attribute", "A %s has no attributes.%s",
                          tfh_kind_name(value->kind), advice);
}

/* From a tuple or a known list. */
static const struct tfh_value *take_position(struct tfh_eval *eval, struct tfh_span span,
                                             const struct tfh_value *value,
                                             const struct tfh_value *key)
{
    uint32_t len = tfh_is_present(value) ? value->len : value->type->len;
    unsigned marks = value->marks | key->marks;
    int64_t index;
    if (tfh_number_to_int64(key, &index) && index >= 0 && index < len) {
        const struct tfh_value *item = tfh_is_present(value)
                                           ? value->items[index]
                                           : tfh_unknown(eval->arena, value->type->members[index]);
        return tfh_marked(eval->arena, item, marks);
    }
    const char *kind = tfh_kind_name(value->kind);
    if ((marks & TFH_SECRET) != 0)
        return tfh_eval_error(eval, span, "Invalid index", "This %s has no such element.", kind);
    if (!tfh_number_is_whole(key) || tfh_number_sign(key) < 0)
        return tfh_eval_error(eval, span, "Invalid index",
                              "An index must be a whole number, from 0 up.");
    if (len == 0)
        return tfh_eval_error(eval, span, "Invalid index", "This %s is empty.", kind);
    return tfh_eval_error(eval, span, "Invalid index", "The last index of this %s is %u.", kind,
                          len - 1);
}

static const struct tfh_value *take_index(struct tfh_eval *eval, struct tfh_span span,
                                          const struct tfh_value *collection,
                                          const struct tfh_value *key)
{
    if (tfh_is_null(collection))
        return tfh_eval_error(eval, span, "Index into null",
                              "This value is null, so it has no elements.");
    if (tfh_is_null(key))
        return tfh_eval_error(eval, span, "Invalid index", "An index must not be null.");
    unsigned marks_if_unknown = tfh_influence(collection) | tfh_why_unknown(key);
    if (collection->kind == TFH_DYNAMIC || key->kind == TFH_DYNAMIC)
        return tfh_marked(eval->arena, &tfh_unknown_value, marks_if_unknown);
    if (collection->kind == TFH_SET)
        return tfh_eval_error(eval, span, "Invalid index",
                              "A set's elements have no index or key. Use `for`, or tolist().");
    if (tfh_kind_is_primitive(collection->kind))
        return tfh_eval_error(eval, span, "Invalid index", "A %s has no elements.",
                              tfh_kind_name(collection->kind));

    bool is_keyed = tfh_kind_is_keyed(collection->kind);
    key = tfh_eval_require(eval, span, key, is_keyed ? &tfh_string_type : &tfh_number_type,
                           "Invalid index", is_keyed ? "A key" : "The index of a list or tuple");
    if (key == NULL)
        return &tfh_unknown_value;
    bool has_one_type = tfh_kind_is_collection(collection->kind);
    if (tfh_is_unknown(key) || (tfh_is_unknown(collection) && has_one_type)) {
        const struct tfh_type *type = has_one_type ? collection->type->element : &tfh_dynamic_type;
        return tfh_marked(eval->arena, tfh_unknown(eval->arena, type), marks_if_unknown);
    }
    return is_keyed ? take_key(eval, span, collection, tfh_text(key), key->marks)
                    : take_position(eval, span, collection, key);
}

struct steps {
    const struct tfh_access *first, *end;
};

static const struct tfh_value *follow(struct tfh_eval *eval, const struct tfh_value *value,
                                      struct steps steps);

static const struct tfh_type *type_after(struct tfh_eval *eval, const struct tfh_type *type,
                                         struct steps each, unsigned *why)
{
    const struct tfh_value *value = follow(eval, tfh_unknown(eval->arena, type), each);
    *why |= tfh_why_unknown(value);
    return tfh_type_of(eval->arena, value);
}

/* For a sequence that is unknown, or a list or set that is empty. */
static const struct tfh_value *splat_by_type(struct tfh_eval *eval, const struct tfh_value *source,
                                             struct steps each)
{
    const struct tfh_type *type = source->type;
    unsigned why = 0;
    if (source->kind == TFH_TUPLE) {
        const struct tfh_type **members =
            TFH_ARRAY(eval->arena, const struct tfh_type *, type->len);
        for (size_t i = 0; i < type->len; i++)
            members[i] = type_after(eval, type->members[i], each, &why);
        type = tfh_type_tuple(eval->arena, members, type->len);
    } else {
        type =
            tfh_type_collection(eval->arena, TFH_LIST, type_after(eval, type->element, each, &why));
    }
    struct tfh_refinement range = tfh_value_range(source);
    range.not_null = true;
    return tfh_marked(eval->arena, tfh_unknown_refined(eval->arena, type, range), why);
}

static const struct tfh_value *as_list(struct tfh_eval *eval, struct tfh_span span,
                                       const struct tfh_value *const *items, size_t len,
                                       struct steps each)
{
    const struct tfh_type *element = tfh_type_of(eval->arena, items[0]);
    size_t alike = 1;
    bool is_open = element->kind == TFH_DYNAMIC;
    while (alike < len && tfh_type_equal(tfh_type_of(eval->arena, items[alike]), element))
        alike++;
    if (alike == len)
        return tfh_container(eval->arena, tfh_type_collection(eval->arena, TFH_LIST, element), NULL,
                             items, len);
    is_open |= items[alike]->kind == TFH_DYNAMIC;
    for (const struct tfh_access *step = each.first; !is_open && step < each.end; step++)
        if (tfh_access_is_splat(step))
            return tfh_eval_error(eval, span, "Splats give different types",
                                  "The inner splat gives these elements different types, so they "
                                  "make no list. Use `for` in place of the outer one.");
    /* Only elements whose types are not all settled get here. */
    return tfh_tuple(eval->arena, items, len);
}

static const struct tfh_value *splat_items(struct tfh_eval *eval, struct tfh_span span,
                                           const struct tfh_value *source, struct steps each)
{
    size_t errors_before = eval->n_errors;
    const struct tfh_value **items = TFH_ARRAY(eval->arena, const struct tfh_value *, source->len);
    for (size_t i = 0; i < source->len; i++) {
        eval->effort++;
        items[i] = follow(eval, source->items[i], each);
        if (tfh_has_failed(eval, errors_before))
            return &tfh_unknown_value;
    }
    if (eval->n_errors != errors_before) {
        const struct tfh_type *type = tfh_type_of(eval->arena, source);
        return splat_by_type(eval, tfh_unknown(eval->arena, type), each);
    }
    if (source->kind == TFH_TUPLE)
        return tfh_tuple(eval->arena, items, source->len);
    return as_list(eval, span, items, source->len, each);
}

static const struct tfh_value *splat_symbol(struct tfh_eval *eval, const struct tfh_value *source,
                                            struct steps each)
{
    struct tfh_arena *arena = eval->arena;
    const struct tfh_value *result = &tfh_unknown_value;
    const struct tfh_symbol *loop = tfh_symbol_as(source, TFH_SYMBOL_LOOP, NULL);
    if (tfh_kind_is_sequence(source->kind) ||
        (source->kind == TFH_DYNAMIC && (loop == NULL || tfh_is_null(loop->operands[1])))) {
        struct tfh_any_member member = tfh_any_member_of(eval, source);
        member = (struct tfh_any_member){member.domain, NULL, follow(eval, member.value, each)};
        return tfh_symbolic_collection(eval, result, member);
    }
    const struct tfh_value *only = follow(eval, source, each);
    const struct tfh_value *one = tfh_tuple(arena, tfh_copy(arena, &only, sizeof(void *)), 1);
    if (tfh_value_range(source).not_null)
        return one;
    const struct tfh_value *is_null = tfh_symbolic_operation(
        eval, tfh_unknown_not_null(arena, &tfh_bool_type), TFH_OP_EQUAL, source, &tfh_null_value);
    return tfh_symbolic_choice(eval, result, is_null, tfh_tuple(arena, NULL, 0), one);
}

/* Anything but a sequence counts as a tuple of one, or of none if it is null. */
static const struct tfh_value *splat(struct tfh_eval *eval, struct tfh_span span,
                                     const struct tfh_value *source, struct steps each)
{
    bool is_sequence = tfh_kind_is_sequence(source->kind);
    if (tfh_is_null(source) && is_sequence)
        return tfh_eval_error(eval, span, "Splat of null",
                              "This %s is null, so it has no elements.",
                              tfh_kind_name(source->kind));
    if (tfh_is_null(source))
        return tfh_marked(eval->arena, tfh_tuple(eval->arena, NULL, 0), source->marks);
    bool is_symbol = eval->is_symbolic && tfh_is_unknown(source);
    if (source->kind == TFH_DYNAMIC && !is_symbol)
        return source;
    if (!tfh_eval_afford(eval, span, 0) || !tfh_eval_descend(eval, span))
        return &tfh_unknown_value;

    unsigned is_secret = (source->marks & TFH_SECRET) != 0;
    eval->in_secret += is_secret;
    const struct tfh_value *result;
    if (is_symbol) {
        result = splat_symbol(eval, source, each);
    } else if (!is_sequence) {
        const struct tfh_value *const *only = tfh_copy(eval->arena, &source, sizeof source);
        result = splat_items(eval, span, tfh_tuple(eval->arena, only, 1), each);
        if (!tfh_value_range(source).not_null)
            result = &tfh_unknown_value;
    } else if (tfh_is_unknown(source) || (source->len == 0 && source->kind != TFH_TUPLE)) {
        result = splat_by_type(eval, source, each);
    } else {
        result = splat_items(eval, span, source, each);
    }
    eval->in_secret -= is_secret;
    eval->depth--;
    return tfh_eval_admit(eval, span, tfh_marked(eval->arena, result, source->marks));
}

/* Where the steps end that the splat at `step` applies to each element. */
static const struct tfh_access *reach_of(const struct tfh_access *step,
                                         const struct tfh_access *end)
{
    if (step->kind == TFH_ACCESS_SPLAT)
        return end;
    do
        step++;
    while (step < end && (step->kind == TFH_ACCESS_NAME || step->kind == TFH_ACCESS_LEGACY_INDEX));
    return step;
}

/* In a.*.id[count.index], only the last step differs between instances. */
static const struct tfh_value *shared_splat(struct tfh_eval *eval, const struct tfh_access *step,
                                            const struct tfh_value *source, struct steps each)
{
    struct tfh_memo memo = {step, .input = source};
    const struct tfh_value *kept = tfh_memo_recall(eval, &memo);
    return kept != NULL ? kept : tfh_memo_note(eval, &memo, splat(eval, step->span, source, each));
}

static const struct tfh_value *follow(struct tfh_eval *eval, const struct tfh_value *value,
                                      struct steps steps)
{
    for (const struct tfh_access *step = steps.first; step < steps.end; step++) {
        const struct tfh_value *whole = value;
        if (step->kind == TFH_ACCESS_NAME) {
            value = take_attribute(eval, step, whole);
            if (eval->is_symbolic && tfh_is_unknown(whole))
                value = tfh_symbolic_part(eval, value, whole, tfh_string(eval->arena, step->name));
        } else if (step->kind == TFH_ACCESS_INDEX || step->kind == TFH_ACCESS_LEGACY_INDEX) {
            const struct tfh_value *key = tfh_evaluate(eval, step->key);
            value = take_index(eval, step->span, whole, key);
            if (eval->is_symbolic && (tfh_is_unknown(whole) || tfh_is_unknown(key)))
                value = tfh_symbolic_part(eval, value, whole, key);
        } else {
            struct steps each = {step + 1, reach_of(step, steps.end)};
            value = each.end < steps.end ? shared_splat(eval, step, value, each)
                                         : splat(eval, step->span, value, each);
            step = each.end - 1;
        }
    }
    return value;
}

const struct tfh_value *tfh_look_up(struct tfh_eval *eval, const struct tfh_expr *expr,
                                    size_t *used)
{
    struct tfh_str name = expr->traversal.root;
    for (const struct tfh_binding *each = eval->bindings; each != NULL; each = each->outer)
        if (tfh_str_eq(each->name, name))
            return each->value;
    if (eval->phase == TFH_PHASE_CONSTANT && eval->scope == NULL)
        return tfh_eval_error(eval, expr->span, "Reference not allowed here",
                              "This value must be a constant. If it is text, put it in quotes.");
    if (eval->scope != NULL) {
        const char *next = eval->arena->next;
        const struct tfh_value *value = eval->scope->resolve(eval->scope, eval, expr, used);
        eval->n_kept += eval->arena->next != next;
        return value;
    }
    return tfh_eval_error(eval, expr->span, "Unknown name", "Nothing here is called \"%.*s\".",
                          TFH_ARG(name));
}

const struct tfh_value *tfh_evaluate_traversal(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    size_t used = 0;
    size_t errors_before = eval->n_errors;
    const struct tfh_value *value = expr->traversal.base != NULL
                                        ? tfh_evaluate(eval, expr->traversal.base)
                                        : tfh_look_up(eval, expr, &used);
    if (used >= expr->traversal.len)
        return value;
    const struct tfh_access *steps = expr->traversal.items;
    for (size_t i = used; eval->n_errors != errors_before && i < expr->traversal.len; i++)
        if (tfh_access_is_splat(&steps[i]))
            return &tfh_unknown_value;
    return follow(eval, value, (struct steps){steps + used, steps + expr->traversal.len});
}
