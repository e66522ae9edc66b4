/* rewording.c - whether two symbols can come to one value by their own choices. */
#include "plan/symbolic/rewording.h"

#include "changes/parts.h"

#define MOST_VISITS 2000

struct rewording {
    size_t n_visits;
};

static bool is_reworded(struct rewording *rewording, const struct tfh_value *a,
                        const struct tfh_value *b);

/* Most values come through these as they went in. */
static bool is_mostly_identity(const struct tfh_symbol *call)
{
    static const char *const names[] = {"templatestring", "replace", "trimspace", "trimprefix",
                                        "trimsuffix",     "trim",    "chomp",     "compact",
                                        "distinct",       "flatten", NULL};
    return call->len > 0 && tfh_str_among(call->name, names);
}

static bool is_literal(const struct tfh_value *value)
{
    return tfh_is_present(value) && !tfh_holds_unknown(value) &&
           (value->kind == TFH_BOOL || value->kind == TFH_NUMBER || value->len > 0);
}

static bool has_outcome(struct rewording *rewording, const struct tfh_value *value,
                        const struct tfh_value *other)
{
    const struct tfh_symbol *symbol = tfh_symbol_of(value);
    if (symbol == NULL)
        return false;
    const struct tfh_value *const *operands = symbol->operands;
    if (symbol->form == TFH_SYMBOL_CONVERSION ||
        (symbol->form == TFH_SYMBOL_CALL && is_mostly_identity(symbol)))
        return is_reworded(rewording, operands[0], other);
    /* Assume that a conditional with a new literal gives that literal for some input. */
    if (symbol->form == TFH_SYMBOL_CHOICE)
        return (!is_literal(operands[2]) && is_reworded(rewording, operands[1], other)) ||
               (!is_literal(operands[1]) && is_reworded(rewording, operands[2], other));
    bool chooses = tfh_symbol_as(value, TFH_SYMBOL_CALL, "try") != NULL ||
                   tfh_symbol_as(value, TFH_SYMBOL_CALL, "coalesce") != NULL;
    for (size_t i = 0; chooses && i < symbol->len; i++)
        if (is_reworded(rewording, operands[i], other))
            return true;
    return false;
}

static bool has_only_grown(struct rewording *rewording, const struct tfh_value *table,
                           const struct tfh_value *grown)
{
    for (struct tfh_zip zip = {table, grown}; tfh_zip_next(&zip);)
        if (zip.before != NULL &&
            (zip.after == NULL || !is_reworded(rewording, zip.before, zip.after)))
            return false;
    return true;
}

static bool are_alike_in_form(const struct tfh_symbol *a, const struct tfh_symbol *b)
{
    return a != NULL && b != NULL && a->form == b->form && a->len == b->len && a->len > 0 &&
           a->form != TFH_SYMBOL_NAME && a->form != TFH_SYMBOL_READING &&
           tfh_str_eq(a->name, b->name);
}

/* The same counts too. */
static bool is_reworded(struct rewording *rewording, const struct tfh_value *a,
                        const struct tfh_value *b)
{
    if (tfh_value_same(a, b))
        return true;
    if (rewording->n_visits++ > MOST_VISITS)
        return false;
    if (tfh_is_container(a) && tfh_is_container(b))
        return a->len == b->len && tfh_has_keys(a) == tfh_has_keys(b) &&
               has_only_grown(rewording, a, b);
    const struct tfh_symbol *left = tfh_symbol_of(a), *right = tfh_symbol_of(b);
    if (!are_alike_in_form(left, right))
        return has_outcome(rewording, a, b) || has_outcome(rewording, b, a);
    if (left->form == TFH_SYMBOL_PART && tfh_is_container(left->operands[0]) &&
        tfh_is_container(right->operands[0]))
        return is_reworded(rewording, left->operands[1], right->operands[1]) &&
               has_only_grown(rewording, left->operands[0], right->operands[0]);
    /* The variables of a template may be ones that it does not use. */
    size_t len = tfh_symbol_as(a, TFH_SYMBOL_CALL, "templatestring") != NULL ? 1 : left->len;
    for (size_t i = 0; i < len; i++)
        if (!is_reworded(rewording, left->operands[i], right->operands[i]))
            return false;
    return true;
}

const struct tfh_value *tfh_doubt_reworded(struct tfh_arena *arena, const struct tfh_value *before,
                                           const struct tfh_value *after, struct tfh_str cause)
{
    if (before == NULL || !(tfh_holds_unknown(before) || tfh_holds_unknown(after)) ||
        tfh_value_same(before, after))
        return after;
    if (!tfh_is_container(before) || !tfh_is_container(after) || after->kind == TFH_SET) {
        /* Null gives way to anything that may be null, which is most things. */
        if (tfh_is_null(before) || tfh_is_null(after) ||
            !is_reworded(&(struct rewording){0}, before, after))
            return after;
        return tfh_symbolic(arena,
                            tfh_marked(arena, tfh_unknown(arena, tfh_type_of(arena, after)),
                                       after->deep & TFH_SECRET),
                            (struct tfh_symbol){TFH_SYMBOL_CONVERSION, cause, TFH_OPERANDS(after),
                                                &tfh_dynamic_type, TFH_SYMBOL_DOUBTED});
    }
    struct tfh_edited edited = {after};
    for (struct tfh_zip zip = {before, after}; tfh_zip_next(&zip);)
        if (zip.after != NULL)
            tfh_edit_item(arena, &edited, zip.next_right - 1,
                          tfh_doubt_reworded(arena, zip.before, zip.after, cause));
    return tfh_edited_value(arena, edited);
}
