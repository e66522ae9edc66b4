/* address.c - read the address of a module or a resource. */
#include "config/address.h"

#include "config/reference.h"
#include "syntax/parse.h"

struct cursor {
    const struct tfh_access *next, *end;
};

static bool take_name(struct cursor *cursor, struct tfh_str *name)
{
    if (cursor->next == cursor->end || cursor->next->kind != TFH_ACCESS_NAME)
        return false;
    *name = cursor->next++->name;
    return true;
}

static const struct tfh_expr *take_key(struct cursor *cursor)
{
    return cursor->next != cursor->end && (cursor->next->kind == TFH_ACCESS_INDEX ||
                                           cursor->next->kind == TFH_ACCESS_LEGACY_INDEX)
               ? cursor->next++->key
               : NULL;
}

/* `word` is the step's first name. */
static bool take_step(struct cursor *cursor, struct tfh_str word, struct tfh_address_step *step)
{
    *step = (struct tfh_address_step){.is_module = tfh_str_is(word, "module")};
    if (tfh_str_is(word, "data"))
        step->mode = TFH_MODE_DATA;
    else if (tfh_str_is(word, "ephemeral"))
        step->mode = TFH_MODE_EPHEMERAL;
    if (step->mode != TFH_MODE_MANAGED || tfh_str_is(word, "resource")) {
        if (!take_name(cursor, &step->type))
            return false;
    } else if (!step->is_module) {
        step->type = word;
    }
    if (!take_name(cursor, &step->name))
        return false;
    step->key = take_key(cursor);
    return true;
}

bool tfh_address_read(struct tfh_arena *arena, struct tfh_diags *diags,
                      const struct tfh_source *source, const struct tfh_expr *expr,
                      struct tfh_written_address *address)
{
    expr = tfh_expr_static(arena, diags, source, expr);
    if (tfh_expr_is_reference(expr) && expr->traversal.len > 0) {
        struct cursor cursor = {expr->traversal.items, expr->traversal.items + expr->traversal.len};
        struct TFH_VEC(struct tfh_address_step) steps = {0};
        struct tfh_address_step step;
        for (struct tfh_str word = expr->traversal.root; take_step(&cursor, word, &step);) {
            TFH_PUSH(arena, &steps, step);
            if (cursor.next == cursor.end) {
                *address = (struct tfh_written_address){steps.items, steps.len, source, expr->span};
                return true;
            }
            if (!step.is_module || !take_name(&cursor, &word))
                break;
        }
    }
    if (expr->kind != TFH_EXPR_INVALID)
        tfh_error(diags, source, expr->span, "Invalid address",
                  "Write the address of a resource or a module, without quotes, as in "
                  "module.app.aws_instance.web[0].");
    return false;
}

/* `at` is the key's opening bracket. */
static const char *key_end(const char *at, const char *end)
{
    for (bool in_quotes = false; at < end; at++) {
        if (*at == ']' && !in_quotes)
            return at + 1;
        in_quotes ^= *at == '"';
        at += in_quotes && *at == '\\' && at + 1 < end;
    }
    return end;
}

struct tfh_bare_address tfh_address_without_keys(char *room, struct tfh_str address)
{
    struct tfh_bare_address bare = {{room, 0}, address};
    if (address.len == 0)
        return bare;
    for (const char *at = address.ptr, *end = at + address.len; at < end;) {
        const char *key = memchr(at, '[', (size_t)(end - at));
        size_t len = (size_t)((key != NULL ? key : end) - at);
        memcpy(room + bare.without_any.len, at, len);
        bare.without_any.len += len;
        bare.without_last.len = (size_t)(at - address.ptr) + len;
        at = key != NULL ? key_end(key, end) : end;
    }
    return bare;
}
