/* stand_in.c - exchange symbols for their stand-ins, and back. */
#include "plan/symbolic/stand_in.h"

#include <stdlib.h>

#include "changes/parts.h"
#include "changes/symbol_text.h"
#include "plan/symbolic/spelling.h"
#include "value/convert.h"
#include "value/value_json.h"

/* Symbols share their operands, so one value is opened only this far. */
#define MOST_BYTES ((size_t)16 << 20)
#define BYTES_PER_LEVEL ((size_t)1 << 16)

struct spelt_symbol {
    uint64_t hash;
    const struct tfh_value *symbol;
    struct tfh_str text;
};

static const struct tfh_value *stand_in(struct tfh_stand_ins *stand_ins,
                                        const struct tfh_value *value, const struct tfh_type *type);

static const struct tfh_type *typed(const struct tfh_type *type)
{
    return type != NULL && type->kind != TFH_DYNAMIC ? type : NULL;
}

/* Equal symbols may be spelt apart, so the first spelling serves for all. */
static struct tfh_str text_of(struct tfh_stand_ins *stand_ins, const struct tfh_value *symbol)
{
    struct tfh_arena *arena = stand_ins->eval->arena;
    struct spelt_symbol *spelt = tfh_table_get(&stand_ins->spelt, TFH_KEY(symbol->symbol->hash));
    if (spelt == NULL) {
        spelt = TFH_NEW(arena, struct spelt_symbol);
        *spelt = (struct spelt_symbol){symbol->symbol->hash, symbol,
                                       tfh_symbol_spell(arena, symbol->symbol)};
        tfh_table_add(arena, &stand_ins->spelt, TFH_KEY(spelt->hash), spelt);
    }
    stand_ins->n_bytes += spelt->text.len;
    return spelt->text;
}

/* A plain unknown to the planner: unsure, unless it is pending. */
static const struct tfh_value *left_unknown(struct tfh_arena *arena, const struct tfh_value *value)
{
    return tfh_is_pending(value) ? tfh_unmarked(arena, value, TFH_WHY_UNKNOWN) : value;
}

static bool is_open(const struct tfh_value *symbol)
{
    return symbol->symbol == NULL || symbol->symbol->flags != 0;
}

static const struct tfh_value *settled(struct tfh_arena *arena, const struct tfh_value *symbol)
{
    struct tfh_value *value = tfh_copy(arena, symbol, sizeof *symbol);
    value->marks = value->deep = symbol->marks & TFH_SECRET;
    return value;
}

static bool may_open(struct tfh_stand_ins *stand_ins)
{
    return stand_ins->n_bytes <= MOST_BYTES;
}

static void write_text(struct tfh_stand_ins *stand_ins, struct tfh_buf *out,
                       const struct tfh_value *part, unsigned *marks)
{
    const struct tfh_symbol *template = tfh_symbol_as(part, TFH_SYMBOL_TEMPLATE, NULL);
    const struct tfh_symbol *json = tfh_symbol_as(part, TFH_SYMBOL_CALL, "jsonencode");
    *marks |= part->marks & TFH_SECRET;
    if (tfh_is_present(part)) {
        tfh_buf_add(out, tfh_text(part));
        stand_ins->n_bytes += part->len;
    } else if (template != NULL && may_open(stand_ins)) {
        stand_ins->n_bytes += BYTES_PER_LEVEL;
        for (size_t i = 0; i < template->len; i++)
            write_text(stand_ins, out, template->operands[i], marks);
        stand_ins->n_bytes -= BYTES_PER_LEVEL;
    } else if (json != NULL && json->len == 1 && tfh_is_present(json->operands[0]) &&
               may_open(stand_ins)) {
        size_t start = out->len;
        stand_ins->n_bytes += BYTES_PER_LEVEL;
        const struct tfh_value *document = stand_in(stand_ins, json->operands[0], NULL);
        *marks |= document->deep & TFH_SECRET;
        tfh_value_write(out, document);
        stand_ins->n_bytes += out->len - start - BYTES_PER_LEVEL;
    } else {
        tfh_buf_add(out, part->symbol != NULL ? text_of(stand_ins, part) : TFH_STR("(an error)"));
    }
}

static const struct tfh_value *as_string(struct tfh_stand_ins *stand_ins,
                                         const struct tfh_value *symbol)
{
    struct tfh_arena *arena = stand_ins->eval->arena;
    struct tfh_buf text = {.arena = arena};
    unsigned marks = 0;
    write_text(stand_ins, &text, symbol, &marks);
    return tfh_marked(arena, tfh_string(arena, tfh_buf_str(&text)), marks);
}

/* The members of a collection that is being inlined. */
struct inlining {
    const struct tfh_type *element; /* NULL for any */
    struct TFH_VEC(struct tfh_field) fields;
    size_t n_open;
    unsigned marks;
};

static bool inline_known(struct tfh_stand_ins *stand_ins, struct inlining *inlining,
                         struct tfh_str key, const struct tfh_value *item)
{
    struct tfh_arena *arena = stand_ins->eval->arena;
    if (inlining->element != NULL)
        item = tfh_convert(arena, item, inlining->element, NULL);
    if (item != NULL)
        TFH_PUSH(arena, &inlining->fields,
                 (struct tfh_field){key, stand_in(stand_ins, item, inlining->element)});
    return item != NULL;
}

/* False if `piece` cannot be inlined. */
static bool inline_piece(struct tfh_stand_ins *stand_ins, struct inlining *inlining,
                         const struct tfh_value *piece, bool is_keyed)
{
    struct tfh_arena *arena = stand_ins->eval->arena;
    inlining->marks |= piece->marks & TFH_SECRET;
    if (!tfh_is_unknown(piece)) {
        bool fits = piece->kind >= TFH_LIST && tfh_kind_is_keyed(piece->kind) == is_keyed;
        for (size_t i = 0; fits && i < piece->len; i++)
            fits = inline_known(stand_ins, inlining, is_keyed ? piece->keys[i] : TFH_STR(""),
                                piece->items[i]);
        return fits;
    }
    const struct tfh_symbol *loop = tfh_symbol_as(piece, TFH_SYMBOL_LOOP, NULL);
    if (loop != NULL && !is_keyed && tfh_has_keys(loop->operands[2]) &&
        !tfh_is_pending(loop->operands[0])) {
        stand_ins->guards += tfh_value_hash(loop->operands[0]);
        return inline_known(stand_ins, inlining, TFH_STR(""), loop->operands[2]);
    }
    if (tfh_is_pending(piece) ||
        (inlining->element != NULL && inlining->element->kind != TFH_STRING))
        return false;
    size_t number = ++inlining->n_open;
    struct tfh_str key = number == 1 ? TFH_STR("...") : tfh_format(arena, "...%zu", number);
    return inline_known(
        stand_ins, inlining, key,
        tfh_symbolic(arena, tfh_unknown(arena, &tfh_string_type),
                     (struct tfh_symbol){TFH_SYMBOL_OPERATION, TFH_STR("..."),
                                         TFH_OPERANDS(tfh_unmarked(arena, piece, TFH_SECRET))}));
}

/* NULL if the symbol cannot be inlined. */
static const struct tfh_value *inline_symbol(struct tfh_stand_ins *stand_ins,
                                             const struct tfh_value *symbol,
                                             const struct tfh_type *type)
{
    struct tfh_arena *arena = stand_ins->eval->arena;
    const struct tfh_symbol *merge = tfh_symbol_as(symbol, TFH_SYMBOL_CALL, "merge");
    const struct tfh_symbol *call =
        merge ? merge : tfh_symbol_as(symbol, TFH_SYMBOL_CALL, "concat");
    const struct tfh_symbol *loop = tfh_symbol_as(symbol, TFH_SYMBOL_LOOP, NULL);
    bool is_keyed = type != NULL ? type->kind == TFH_MAP : merge != NULL;
    bool makes_objects =
        loop != NULL && tfh_is_null(loop->operands[1]) && tfh_has_keys(loop->operands[2]);
    if (type != NULL ? !tfh_kind_is_collection(type->kind) : call == NULL && !makes_objects)
        return NULL;
    struct inlining inlining = {type != NULL ? typed(type->element) : NULL,
                                .marks = symbol->marks & TFH_SECRET};
    bool fits = may_open(stand_ins);
    stand_ins->n_bytes += BYTES_PER_LEVEL;
    for (size_t i = 0; fits && i < (call != NULL ? call->len : 1); i++)
        fits = inline_piece(stand_ins, &inlining, call ? call->operands[i] : symbol, is_keyed);
    stand_ins->n_bytes -= BYTES_PER_LEVEL;
    if (!fits)
        return NULL;
    size_t len = inlining.fields.len;
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, len);
    for (size_t i = 0; i < len; i++)
        items[i] = inlining.fields.items[i].value;
    stand_ins->n_bytes += len * TFH_ITEM_WEIGHT;
    return tfh_marked(arena,
                      is_keyed       ? tfh_from_fields(arena, type, inlining.fields.items, len)
                      : type != NULL ? tfh_container(arena, type, NULL, items, len)
                                     : tfh_tuple(arena, items, len),
                      inlining.marks);
}

static const struct tfh_value *stand_in_for_symbol(struct tfh_stand_ins *stand_ins,
                                                   const struct tfh_value *symbol,
                                                   const struct tfh_type *type)
{
    struct tfh_arena *arena = stand_ins->eval->arena;
    const struct tfh_value *value =
        symbol->symbol != NULL ? inline_symbol(stand_ins, symbol, type) : NULL;
    if (value == NULL && is_open(symbol))
        return left_unknown(arena, symbol);
    if (value == NULL && type != NULL && type->kind != TFH_STRING)
        return settled(arena, symbol);
    value = value != NULL ? value : as_string(stand_ins, symbol);
    uint64_t hash = tfh_value_hash(value);
    tfh_table_add(arena, &stand_ins->originals,
                  (struct tfh_str){tfh_copy(arena, &hash, sizeof hash), sizeof hash}, symbol);
    return value;
}

static const struct tfh_type *type_of_item(const struct tfh_type *type,
                                           const struct tfh_value *container, size_t index)
{
    if (type == NULL || tfh_kind_is_collection(type->kind))
        return type != NULL ? type->element : NULL;
    if (type->kind == TFH_OBJECT && tfh_kind_is_keyed(container->kind))
        return container->keys == type->names ? type->members[index]
                                              : tfh_type_attribute(type, container->keys[index]);
    return type->kind == TFH_TUPLE && index < type->len ? type->members[index] : NULL;
}

static const struct tfh_value *stand_in(struct tfh_stand_ins *stand_ins,
                                        const struct tfh_value *value, const struct tfh_type *type)
{
    struct tfh_arena *arena = stand_ins->eval->arena;
    if (!tfh_holds_unknown(value))
        return value;
    type = typed(type);
    if (tfh_is_unknown(value))
        return stand_in_for_symbol(stand_ins, value, type);
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, value->len);
    for (size_t i = 0; i < value->len; i++)
        items[i] = stand_in(stand_ins, value->items[i], type_of_item(type, value, i));
    /* Where any type will do, a list that held symbols of another type now holds strings. */
    const struct tfh_value *like = tfh_unmarked(arena, value, TFH_WHY_UNKNOWN);
    if (type == NULL && value->kind != TFH_SET)
        return tfh_marked(arena,
                          tfh_has_keys(value) ? tfh_object(arena, value->keys, items, value->len)
                                              : tfh_tuple(arena, items, value->len),
                          like->marks);
    return tfh_with_items(arena, like, items);
}

const struct tfh_value *tfh_stand_in(struct tfh_stand_ins *stand_ins, const struct tfh_value *value,
                                     const struct tfh_type *type)
{
    stand_ins->n_bytes = 0;
    return value != NULL ? stand_in(stand_ins, value, type) : NULL;
}

/* The symbol whose text starts `text`, or NULL if a provider's own spelling has spoilt it. */
static const struct spelt_symbol *spelt_at(const struct tfh_stand_ins *stand_ins,
                                           struct tfh_str text)
{
    char digits[TFH_SYMBOL_HASH_DIGITS + 1] = {0};
    if (!tfh_str_starts(text, TFH_STR(TFH_SYMBOL_OPEN)) ||
        text.len < TFH_SYMBOL_SIGN_SIZE + TFH_SYMBOL_HASH_DIGITS)
        return NULL;
    memcpy(digits, text.ptr + TFH_SYMBOL_SIGN_SIZE, TFH_SYMBOL_HASH_DIGITS);
    uint64_t hash = strtoull(digits, NULL, 16);
    return tfh_table_get(&stand_ins->spelt, TFH_KEY(hash));
}

static const struct tfh_value *template_in(struct tfh_stand_ins *stand_ins,
                                           const struct tfh_value *string)
{
    struct tfh_arena *arena = stand_ins->eval->arena;
    struct tfh_values parts = {0};
    struct tfh_str rest = tfh_text(string);
    for (size_t at; (at = tfh_symbol_sign_find(rest)) != TFH_NOT_FOUND;) {
        const struct spelt_symbol *spelt = spelt_at(stand_ins, tfh_str_slice(rest, at, rest.len));
        size_t end = tfh_str_find(rest, TFH_STR(TFH_SYMBOL_CLOSE));
        if (spelt == NULL || end == TFH_NOT_FOUND)
            return string;
        TFH_PUSH(arena, &parts, tfh_string(arena, tfh_str_slice(rest, 0, at)));
        TFH_PUSH(arena, &parts, spelt->symbol);
        rest = tfh_str_slice(rest, end + TFH_SYMBOL_SIGN_SIZE, rest.len);
    }
    TFH_PUSH(arena, &parts, tfh_string(arena, rest));
    return tfh_symbolic_template(stand_ins->eval, tfh_unknown_not_null(arena, &tfh_string_type),
                                 parts.items, parts.len);
}

const struct tfh_value *tfh_stood_for(struct tfh_stand_ins *stand_ins,
                                      const struct tfh_value *value)
{
    struct tfh_arena *arena = stand_ins->eval->arena;
    unsigned marks = value->marks & TFH_SECRET;
    if (tfh_symbol_of(value) != NULL)
        return tfh_with_symbol(
            arena, tfh_marked(arena, tfh_unknown(arena, value->type), value->marks), value->symbol);
    bool is_text = value->kind == TFH_STRING && tfh_is_present(value);
    if (is_text ? tfh_symbol_sign_find(tfh_text(value)) == TFH_NOT_FOUND
                : !tfh_is_container(value) || value->len == 0)
        return value;
    uint64_t hash = tfh_value_hash(value);
    const struct tfh_value *original = tfh_table_get(&stand_ins->originals, TFH_KEY(hash));
    if (original != NULL)
        return tfh_marked(arena, original, marks);
    if (is_text)
        return tfh_marked(arena, template_in(stand_ins, value), marks);
    struct tfh_edited edited = {value};
    for (size_t i = 0; i < value->len; i++)
        tfh_edit_item(arena, &edited, i, tfh_stood_for(stand_ins, value->items[i]));
    return edited.items != NULL ? tfh_with_items(arena, value, edited.items) : value;
}

const struct tfh_value *tfh_stand_ins_as_text(struct tfh_stand_ins *stand_ins,
                                              const struct tfh_value *value)
{
    struct tfh_arena *arena = stand_ins->eval->arena;
    if (value == NULL)
        return NULL;
    if (tfh_symbol_of(value) != NULL && !tfh_is_pending(value))
        return as_string(stand_ins, value);
    if (!tfh_is_container(value))
        return value;
    struct tfh_edited edited = {value};
    for (size_t i = 0; i < value->len; i++)
        tfh_edit_item(arena, &edited, i, tfh_stand_ins_as_text(stand_ins, value->items[i]));
    return tfh_edited_value(arena, edited);
}

bool tfh_stands_for_many(struct tfh_stand_ins *stand_ins, const struct tfh_value *item)
{
    const struct spelt_symbol *spelt = item->kind == TFH_STRING && tfh_is_present(item)
                                           ? spelt_at(stand_ins, tfh_text(item))
                                           : NULL;
    return spelt != NULL && tfh_symbol_as(spelt->symbol, TFH_SYMBOL_OPERATION, "...") != NULL;
}
