/* address.c - read, write and order instance addresses. */
#include "plan/address.h"

#include "config/address.h"
#include "syntax/parse.h"
#include "syntax/quote.h"
#include "value/number.h"

static void write_key(struct tfh_buf *out, const struct tfh_value *key)
{
    if (key == NULL)
        return;
    tfh_buf_char(out, '[');
    if (tfh_is_unknown(key))
        tfh_buf_char(out, '*');
    else if (key->kind == TFH_STRING)
        tfh_hcl_quote(out, tfh_text(key));
    else
        tfh_buf_integer(out, key->small);
    tfh_buf_char(out, ']');
}

static void write_name(struct tfh_buf *out, const struct tfh_address_part *part)
{
    if (part->mode == TFH_MODE_DATA)
        tfh_buf_text(out, "data.");
    else if (part->mode == TFH_MODE_EPHEMERAL)
        tfh_buf_text(out, "ephemeral.");
    tfh_buf_add(out, part->is_module ? TFH_STR("module") : part->type);
    tfh_buf_char(out, '.');
    tfh_buf_add(out, part->name);
}

struct tfh_str tfh_address_format(struct tfh_arena *arena, struct tfh_address address,
                                  enum tfh_keys keys)
{
    struct tfh_buf out = {.arena = arena};
    for (size_t i = 0; i < address.len; i++) {
        if (i > 0)
            tfh_buf_char(&out, '.');
        write_name(&out, &address.items[i]);
        if (keys == TFH_WITH_KEYS || (keys == TFH_WITHOUT_LAST_KEY && i + 1 < address.len))
            write_key(&out, address.items[i].key);
    }
    return tfh_buf_str(&out);
}

struct tfh_str tfh_address_keyed(struct tfh_arena *arena, struct tfh_str prefix,
                                 const struct tfh_value *key)
{
    if (key == NULL)
        return prefix;
    struct tfh_buf out = {.arena = arena};
    tfh_buf_add(&out, prefix);
    write_key(&out, key);
    return tfh_buf_str(&out);
}

bool tfh_is_instance_key(const struct tfh_value *value)
{
    int64_t index;
    if (!tfh_is_present(value) || value->kind != TFH_NUMBER)
        return tfh_is_present(value) && value->kind == TFH_STRING;
    return tfh_number_to_int64(value, &index) && index >= 0;
}

static const struct tfh_value *evaluate_key(struct tfh_eval *eval, const struct tfh_expr *expr)
{
    size_t first = eval->diags->len;
    const struct tfh_value *key = tfh_evaluate(eval, expr);
    if (tfh_diags_failed(eval->diags, first) || (tfh_is_unknown(key) && key->marks & TFH_UNSURE))
        return NULL;
    if (!tfh_is_instance_key(key) || key->marks & TFH_DECLARED_SECRET) {
        tfh_eval_error(eval, expr->span, "Invalid instance key",
                       "A key in an address is a string or a whole number that is known while "
                       "planning, and is not sensitive.");
        return NULL;
    }
    int64_t index;
    bool is_index = key->kind == TFH_NUMBER && tfh_number_to_int64(key, &index);
    return is_index ? tfh_integer(eval->arena, index) : key;
}

bool tfh_address_evaluate(struct tfh_eval *eval, const struct tfh_written_address *written,
                          struct tfh_address *address)
{
    struct tfh_address_part *parts = TFH_ARRAY(eval->arena, struct tfh_address_part, written->len);
    eval->source = written->source;
    for (size_t i = 0; i < written->len; i++) {
        const struct tfh_address_step *step = &written->items[i];
        parts[i] = (struct tfh_address_part){step->is_module, step->mode, step->type, step->name};
        if (step->key == NULL)
            continue;
        parts[i].key = evaluate_key(eval, step->key);
        if (parts[i].key == NULL)
            return false;
    }
    *address = (struct tfh_address){parts, written->len};
    return written->len > 0;
}

bool tfh_address_parse(struct tfh_arena *arena, struct tfh_str text, struct tfh_address *address)
{
    struct tfh_diags dropped = {.arena = arena};
    struct tfh_eval eval = {.arena = arena, .diags = &dropped, .phase = TFH_PHASE_CONSTANT};
    const struct tfh_source *source = tfh_source_new(arena, TFH_STR("address"), text);
    const struct tfh_expr *expr = tfh_parse_expression(arena, &dropped, source);
    struct tfh_written_address written;
    return !tfh_diags_failed(&dropped, 0) &&
           tfh_address_read(arena, &dropped, source, expr, &written) &&
           tfh_address_evaluate(&eval, &written, address);
}

struct tfh_address tfh_address_join(struct tfh_arena *arena, struct tfh_address head,
                                    struct tfh_address tail)
{
    struct tfh_address_part *parts = TFH_ARRAY(arena, struct tfh_address_part, head.len + tail.len);
    for (size_t i = 0; i < head.len; i++)
        parts[i] = head.items[i];
    for (size_t i = 0; i < tail.len; i++)
        parts[head.len + i] = tail.items[i];
    return (struct tfh_address){parts, head.len + tail.len};
}

struct tfh_address tfh_address_with_key(struct tfh_arena *arena, struct tfh_address address,
                                        const struct tfh_value *key)
{
    struct tfh_address_part last = *tfh_address_last(address);
    if (last.key == key)
        return address;
    last.key = key;
    return tfh_address_join(arena, tfh_address_slice(address, 0, address.len - 1),
                            (struct tfh_address){&last, 1});
}

const struct tfh_decl *tfh_address_declaration(const struct tfh_module *module,
                                               const struct tfh_address_part *part)
{
    if (part->is_module)
        return tfh_module_find(module, TFH_STR("module"), part->name);
    return (const struct tfh_decl *)tfh_module_resource(module, part->mode, part->type, part->name);
}

int tfh_key_compare(const struct tfh_value *a, const struct tfh_value *b)
{
    if (a == NULL || b == NULL)
        return (a != NULL) - (b != NULL);
    if (a->kind != b->kind)
        return a->kind == TFH_NUMBER ? -1 : 1;
    if (a->kind == TFH_STRING)
        return tfh_str_cmp(tfh_text(a), tfh_text(b));
    return (a->small > b->small) - (a->small < b->small);
}

static int compare_parts(const struct tfh_address_part *a, const struct tfh_address_part *b)
{
    if (a->mode != b->mode)
        return a->mode > b->mode ? -1 : 1; /* data sources come first */
    int order = tfh_str_cmp(a->type, b->type);
    if (order == 0)
        order = tfh_str_cmp(a->name, b->name);
    return order != 0 ? order : tfh_key_compare(a->key, b->key);
}

int tfh_address_compare(struct tfh_address a, struct tfh_address b)
{
    int order = (a.len > b.len) - (a.len < b.len);
    for (size_t i = 0; order == 0 && i < a.len; i++)
        order = compare_parts(&a.items[i], &b.items[i]);
    return order;
}
