/* certainty.c - whether two values differ, whatever their symbols stand for. */
#include "plan/symbolic/certainty.h"

#include "changes/parts.h"

#define MOST_VISITS 10000

struct contrast {
    struct tfh_stand_ins *stand_ins;
    size_t n_visits;
};

static bool differ(struct contrast *contrast, const struct tfh_value *a, const struct tfh_value *b);

/* The name at the start of a plain reference, or NULL. */
static const struct tfh_symbol *origin_of(const struct tfh_value *value)
{
    const struct tfh_symbol *symbol = tfh_symbol_of(value);
    while (symbol != NULL && (symbol->form == TFH_SYMBOL_PART || symbol->form == TFH_SYMBOL_MEMBER))
        symbol = tfh_symbol_of(symbol->operands[0]);
    return symbol != NULL && symbol->form == TFH_SYMBOL_NAME ? symbol : NULL;
}

static const struct tfh_value *last_key(const struct tfh_symbol *symbol)
{
    while (symbol != NULL && symbol->form == TFH_SYMBOL_MEMBER)
        symbol = tfh_symbol_of(symbol->operands[0]);
    return symbol != NULL && symbol->form == TFH_SYMBOL_PART ? symbol->operands[1] : NULL;
}

/* One attribute of two objects, such as their ids. */
static bool are_of_two_objects(const struct tfh_value *a, const struct tfh_value *b)
{
    const struct tfh_symbol *left = origin_of(a), *right = origin_of(b);
    if (left == NULL || right == NULL || tfh_str_starts(left->name, TFH_STR("var.")) ||
        tfh_str_starts(right->name, TFH_STR("var.")))
        return false;
    const struct tfh_value *left_key = last_key(a->symbol), *right_key = last_key(b->symbol);
    return left_key != NULL && right_key != NULL && tfh_value_same(left_key, right_key);
}

/* What is left to compare of a template, or of a string. */
struct run_of_parts {
    const struct tfh_value *const *items;
    size_t len;
};

static struct run_of_parts parts_of(const struct tfh_value *const *value)
{
    const struct tfh_symbol *template = tfh_symbol_as(*value, TFH_SYMBOL_TEMPLATE, NULL);
    return template != NULL ? (struct run_of_parts){template->operands, template->len}
                            : (struct run_of_parts){value, 1};
}

/* The length of the literals, and a sum that is equal for the same symbols. */
static size_t measure(struct run_of_parts run, uint64_t *symbols)
{
    size_t len = 0;
    for (size_t i = 0; i < run.len; i++) {
        len += tfh_text_or_empty(run.items[i]).len;
        *symbols += tfh_is_unknown(run.items[i]) ? tfh_value_hash(run.items[i]) : 0;
    }
    return len;
}

static bool texts_differ(struct contrast *contrast, struct run_of_parts a, struct run_of_parts b)
{
    while (a.len > 0 && b.len > 0 && tfh_value_same(a.items[0], b.items[0])) {
        a = (struct run_of_parts){a.items + 1, a.len - 1};
        b = (struct run_of_parts){b.items + 1, b.len - 1};
    }
    while (a.len > 0 && b.len > 0 && tfh_value_same(a.items[a.len - 1], b.items[b.len - 1])) {
        a.len--;
        b.len--;
    }
    uint64_t a_symbols = 0, b_symbols = 0;
    size_t a_len = measure(a, &a_symbols), b_len = measure(b, &b_symbols);
    if (a_symbols == b_symbols || (a_symbols == 0 && a_len < b_len) ||
        (b_symbols == 0 && b_len < a_len))
        return true;
    if (a.len == 0 || b.len == 0)
        return false;
    struct tfh_str a_start = tfh_text_or_empty(a.items[0]),
                   a_end = tfh_text_or_empty(a.items[a.len - 1]);
    struct tfh_str b_start = tfh_text_or_empty(b.items[0]),
                   b_end = tfh_text_or_empty(b.items[b.len - 1]);
    if ((!tfh_str_starts(a_start, b_start) && !tfh_str_starts(b_start, a_start)) ||
        (!tfh_str_ends(a_end, b_end) && !tfh_str_ends(b_end, a_end)))
        return true;
    return a.len == 1 && b.len == 1 && differ(contrast, a.items[0], b.items[0]);
}

static bool symbols_differ(struct contrast *contrast, const struct tfh_value *a,
                           const struct tfh_value *b)
{
    static const char *const one_to_one[] = {
        "jsonencode", "yamlencode", "base64encode", "base64gzip", "md5", "sha1",
        "sha256",     "sha512",     "base64sha256", "urlencode",  NULL};
    const struct tfh_symbol *left = a->symbol, *right = b->symbol;
    if (left->form == TFH_SYMBOL_CALL && right->form == TFH_SYMBOL_CALL)
        return tfh_str_eq(left->name, right->name) && tfh_str_among(left->name, one_to_one) &&
               left->len == 1 && right->len == 1 &&
               differ(contrast, left->operands[0], right->operands[0]);
    if (left->form == TFH_SYMBOL_CHOICE && right->form == TFH_SYMBOL_CHOICE)
        return tfh_value_same(left->operands[0], right->operands[0]) &&
               differ(contrast, left->operands[1], right->operands[1]) &&
               differ(contrast, left->operands[2], right->operands[2]);
    return are_of_two_objects(a, b);
}

static bool holds(const struct tfh_value *container, const struct tfh_value *item)
{
    for (size_t i = 0; i < container->len; i++)
        if (tfh_value_same(container->items[i], item))
            return true;
    return false;
}

/* Its items, without placeholders for many items, and in a set without those that `other` has. */
static struct tfh_values own_items(struct contrast *contrast, const struct tfh_value *container,
                                   const struct tfh_value *other)
{
    struct tfh_values items = {0};
    for (size_t i = 0; i < container->len && contrast->n_visits++ < MOST_VISITS; i++)
        if (!tfh_stands_for_many(contrast->stand_ins, container->items[i]) &&
            (container->kind != TFH_SET || !holds(other, container->items[i])))
            TFH_PUSH(contrast->stand_ins->eval->arena, &items, container->items[i]);
    return items;
}

static bool containers_differ(struct contrast *contrast, const struct tfh_value *a,
                              const struct tfh_value *b)
{
    struct tfh_stand_ins *stand_ins = contrast->stand_ins;
    if (tfh_has_keys(a) || tfh_has_keys(b)) {
        bool is_open = tfh_value_get(a, TFH_STR("...")) != NULL;
        bool both_or_neither = is_open == (tfh_value_get(b, TFH_STR("...")) != NULL);
        for (struct tfh_zip zip = {a, b}; tfh_zip_next(&zip);) {
            const struct tfh_value *either = zip.before != NULL ? zip.before : zip.after;
            bool is_paired = zip.before != NULL && zip.after != NULL;
            if (!tfh_stands_for_many(stand_ins, either) &&
                (is_paired ? differ(contrast, zip.before, zip.after)
                           : both_or_neither || (zip.before == NULL) != is_open))
                return true;
        }
        return false;
    }
    struct tfh_values left = own_items(contrast, a, b), right = own_items(contrast, b, a);
    bool has_open = false;
    for (size_t i = 0; i < a->len + b->len && contrast->n_visits++ < MOST_VISITS; i++) {
        const struct tfh_value *item = i < a->len ? a->items[i] : b->items[i - a->len];
        has_open |= tfh_stands_for_many(stand_ins, item) && !holds(i < a->len ? b : a, item);
    }
    if (has_open || left.len != right.len)
        return !has_open;
    for (size_t i = 0; i < left.len; i++)
        if (differ(contrast, left.items[i], right.items[i]))
            return true;
    return false;
}

static bool differ(struct contrast *contrast, const struct tfh_value *a, const struct tfh_value *b)
{
    if (tfh_value_same(a, b))
        return false;
    if (contrast->n_visits++ > MOST_VISITS)
        return true;
    if ((tfh_is_container(a) || tfh_is_null(a)) && (tfh_is_container(b) || tfh_is_null(b)))
        return containers_differ(contrast, a, b);
    a = tfh_is_container(a) ? a : tfh_stood_for(contrast->stand_ins, a);
    b = tfh_is_container(b) ? b : tfh_stood_for(contrast->stand_ins, b);
    if (!tfh_is_unknown(a) && !tfh_is_unknown(b))
        return true;
    /* What the provider recomputes only follows from another difference. */
    if (tfh_lacks_symbols(a) || tfh_lacks_symbols(b) || tfh_is_pending(b))
        return tfh_is_pending(b);
    if (tfh_is_null(a) || tfh_is_null(b)) {
        const struct tfh_value *symbol = tfh_is_null(a) ? b : a;
        const struct tfh_symbol *origin = origin_of(symbol);
        return tfh_value_range(symbol).not_null ||
               (origin != NULL &&
                (origin == symbol->symbol || !tfh_str_starts(origin->name, TFH_STR("var."))));
    }
    if (tfh_symbol_as(a, TFH_SYMBOL_TEMPLATE, NULL) || tfh_symbol_as(b, TFH_SYMBOL_TEMPLATE, NULL))
        return texts_differ(contrast, parts_of(&a), parts_of(&b));
    return tfh_is_unknown(a) && tfh_is_unknown(b) && symbols_differ(contrast, a, b);
}

bool tfh_surely_differ(struct tfh_stand_ins *stand_ins, const struct tfh_value *before,
                       const struct tfh_value *after)
{
    return differ(&(struct contrast){stand_ins}, before != NULL ? before : &tfh_null_value,
                  after != NULL ? after : &tfh_null_value);
}
