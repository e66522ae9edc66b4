/* symbol.h - say which value an unknown one stands for.
 *
 * `tfhush diff` has no state, so it cannot know an id, a data source or a variable with no value.
 * It gives each such unknown a symbol: a name, or an operation on other values.  Two unknowns with
 * equal symbols are the same value.  No other command makes a symbol.
 */
#ifndef TFH_SYMBOL_H
#define TFH_SYMBOL_H

#include "value/value.h"

enum tfh_symbol_form {
    TFH_SYMBOL_NAME,       /* `name`, such as var.env; operands tell apart symbols of one name */
    TFH_SYMBOL_READING,    /* shown as `name`, but its operands alone say which value it is */
    TFH_SYMBOL_PART,       /* 0[1] */
    TFH_SYMBOL_CALL,       /* name(0, 1, ...) */
    TFH_SYMBOL_OPERATION,  /* name 0, or 0 name 1 */
    TFH_SYMBOL_CHOICE,     /* 0 ? 1 : 2 */
    TFH_SYMBOL_TEMPLATE,   /* the operands, joined */
    TFH_SYMBOL_CONVERSION, /* 0, with the defaults of `type` filled in */
    /* The rest describe a collection by one member that stands for all.  Its domain is a value that
     * decides how many there are. */
    TFH_SYMBOL_LOOP,      /* over the domain 0: the key 1, or null in a sequence, and the value 2 */
    TFH_SYMBOL_INSTANCES, /* the domain of the block `name`, whose count or for_each gave 0 and 1 */
    TFH_SYMBOL_ANY_KEY,   /* of 0 */
    TFH_SYMBOL_ANY_ELEMENT, /* of 0 */
    TFH_SYMBOL_MEMBER, /* what the value 0 of a loop is at the key 1; 2 is its domain and key */
};

enum tfh_symbol_flag {
    TFH_SYMBOL_PENDING = 1 << 0, /* the edit makes it unknown until apply, to Terraform too */
    TFH_SYMBOL_DOUBTED = 1 << 1, /* the edit may or may not change it */
};

struct tfh_symbol {
    enum tfh_symbol_form form;
    struct tfh_str name;
    const struct tfh_value *const *operands;
    size_t len;
    const struct tfh_type *type;
    unsigned flags; /* its own and its operands' */

    /* tfh_symbolic fills these in. */
    uint64_t hash;
    struct tfh_str cause; /* the name that the flags come from */
};

/* The unknown `like`, with its type, refinement and marks, standing for `draft`.  The operands are
 * copied. */
const struct tfh_value *tfh_symbolic(struct tfh_arena *arena, const struct tfh_value *like,
                                     struct tfh_symbol draft);
/* The same, with a symbol that is already made. */
const struct tfh_value *tfh_with_symbol(struct tfh_arena *arena, const struct tfh_value *like,
                                        const struct tfh_symbol *symbol);
/* `value`, in which each unknown that has no symbol stands for that part of the unknown `whole`. */
const struct tfh_value *tfh_symbols_from(struct tfh_arena *arena, const struct tfh_value *value,
                                         const struct tfh_value *whole);
/* Whether an unknown in `value` has no symbol. */
bool tfh_lacks_symbols(const struct tfh_value *value);

/* The first symbol in `value` that has one of `flags`; with no flags, the first at all.  Or NULL.
 */
const struct tfh_symbol *tfh_symbol_within(const struct tfh_value *value, unsigned flags);

/* For tfh_convert.  `result` is `value` as a `type`, and has lost its symbol. */
const struct tfh_value *tfh_symbol_converted(struct tfh_arena *arena, const struct tfh_value *value,
                                             const struct tfh_type *type,
                                             const struct tfh_value *result);

/* The operands of a draft. */
#define TFH_OPERANDS(...)                                  \
    .operands = (const struct tfh_value *[]){__VA_ARGS__}, \
    .len = TFH_COUNT(((const struct tfh_value *[]){__VA_ARGS__}))

static inline const struct tfh_symbol *tfh_symbol_of(const struct tfh_value *value)
{
    return tfh_is_unknown(value) ? value->symbol : NULL;
}

/* The symbol of `value` if it has that form, and for a call or an operation that name. */
static inline const struct tfh_symbol *tfh_symbol_as(const struct tfh_value *value,
                                                     enum tfh_symbol_form form, const char *name)
{
    const struct tfh_symbol *symbol = tfh_symbol_of(value);
    return symbol != NULL && symbol->form == form &&
                   (name == NULL || tfh_str_is(symbol->name, name))
               ? symbol
               : NULL;
}

static inline bool tfh_is_pending(const struct tfh_value *value)
{
    return tfh_symbol_within(value, TFH_SYMBOL_PENDING) != NULL;
}

#endif
