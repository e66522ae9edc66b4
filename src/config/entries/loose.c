/* loose.c - make steps out of old and mistaken spellings. */
#include "config/entries/loose.h"

static const struct tfh_step every = {.kind = TFH_STEP_EVERY};

static struct tfh_step bare_step(struct tfh_str text)
{
    return tfh_str_is(text, "*") ? every : tfh_name_step(text);
}

/* The length of the bracketed step at the start of `text`, or 0 if it is malformed. */
static size_t read_brackets(struct tfh_str text, struct tfh_step *step)
{
    bool is_quoted = text.len > 1 && (text.ptr[1] == '"' || text.ptr[1] == '\'');
    char closing[] = {is_quoted ? text.ptr[1] : ']', ']'};
    size_t width = is_quoted ? 2 : 1;
    struct tfh_str rest = tfh_str_slice(text, width, text.len);
    size_t len = tfh_str_find(rest, (struct tfh_str){closing, width});
    if (len == TFH_NOT_FOUND || len == 0)
        return 0;
    struct tfh_str inner = tfh_str_slice(rest, 0, len);
    *step = is_quoted ? tfh_key_step(inner) : bare_step(inner);
    return len + 2 * width;
}

static size_t read_word(struct tfh_str text, struct tfh_step *step)
{
    size_t len = 0;
    while (len < text.len && text.ptr[len] != '.' && text.ptr[len] != '[')
        len++;
    *step = bare_step(tfh_str_slice(text, 0, len));
    return len;
}

struct tfh_path tfh_path_from_text(struct tfh_arena *arena, struct tfh_str text)
{
    struct tfh_path path = {0};
    text = tfh_str_trim(text);
    if (tfh_str_starts(text, TFH_STR("${")) && tfh_str_ends(text, TFH_STR("}")))
        text = tfh_str_trim(tfh_str_slice(text, 2, text.len - 1));
    if (tfh_str_find(text, TFH_STR("${")) != TFH_NOT_FOUND)
        return path;
    while (text.len > 0) {
        struct tfh_step step;
        if (path.len > 0 && text.ptr[0] == '.')
            text = tfh_str_slice(text, 1, text.len);
        bool in_brackets = path.len > 0 && text.len > 0 && text.ptr[0] == '[';
        size_t len = in_brackets ? read_brackets(text, &step) : read_word(text, &step);
        if (len == 0 || (path.len == 0 && step.kind != TFH_STEP_NAME))
            return (struct tfh_path){0};
        TFH_PUSH(arena, &path, step);
        text = tfh_str_slice(text, len, text.len);
    }
    return path;
}

static bool is_one_word(struct tfh_str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (strchr(" \t\n\"(", text.ptr[i]) != NULL)
            return false;
    return true;
}

static bool read_access(const struct tfh_access *access, struct tfh_step *step)
{
    *step = access->kind == TFH_ACCESS_NAME ? tfh_name_step(access->name) : every;
    if (access->kind != TFH_ACCESS_INDEX && access->kind != TFH_ACCESS_LEGACY_INDEX)
        return true;
    const struct tfh_expr *key = tfh_expr_unwrapped(access->key);
    if (key->kind == TFH_EXPR_NUMBER)
        *step = tfh_name_step(key->text);
    else if (key->kind == TFH_EXPR_STRING)
        *step = tfh_key_step(key->text);
    else if (key->kind == TFH_EXPR_TRAVERSAL && tfh_expr_keyword(key).len > 0)
        *step = tfh_key_step(key->traversal.root);
    return step->kind != TFH_STEP_EVERY;
}

struct tfh_path tfh_path_from_expr(struct tfh_arena *arena, const struct tfh_source *source,
                                   const struct tfh_expr *expr)
{
    struct tfh_path path = {0};
    expr = tfh_expr_unwrapped(expr);
    if (expr->kind == TFH_EXPR_STRING)
        return tfh_path_from_text(arena, expr->text);
    if (expr->kind == TFH_EXPR_JSON_STRING)
        return tfh_path_from_text(arena, expr->json_string.text);
    if (expr->kind == TFH_EXPR_BINARY && expr->operation.op == TFH_OP_DIVIDE &&
        is_one_word(tfh_source_text(source, expr->span)))
        return tfh_path_from_text(arena, tfh_source_text(source, expr->span));
    if (expr->kind != TFH_EXPR_TRAVERSAL)
        return path;

    if (expr->traversal.base != NULL)
        path = tfh_path_from_expr(arena, source, expr->traversal.base);
    else
        TFH_PUSH(arena, &path, tfh_name_step(expr->traversal.root));
    for (size_t i = 0; path.len > 0 && i < expr->traversal.len; i++) {
        struct tfh_step step;
        if (!read_access(&expr->traversal.items[i], &step))
            return (struct tfh_path){0};
        TFH_PUSH(arena, &path, step);
    }
    return path;
}

bool tfh_path_is_count(struct tfh_path path)
{
    const struct tfh_step *last = path.len > 1 ? &path.items[path.len - 1] : NULL;
    return last != NULL && last->kind == TFH_STEP_NAME &&
           (tfh_str_is(last->text, "%") || tfh_str_is(last->text, "#"));
}
