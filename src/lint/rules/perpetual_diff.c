/* perpetual_diff.c - a stored argument that differs on every run. */
#include "lint/rule.h"
#include "lint/volatile.h"

#define MAX_LOCALS 64

static const char *const volatile_functions[] = {"timestamp", "uuid", "bcrypt", NULL};
static const char *const trigger_arguments[] = {"triggers", "triggers_replace", "keepers", NULL};

/* The keys that are volatile in a map which is unknown as a whole, as merge(var.tags, {...}) is. */
struct key_search {
    const struct tfh_lint *lint;
    struct tfh_strs keys;
    size_t budget; /* of locals to look into, which may refer to each other */
    bool is_volatile;
};

/* The local or variable that `expr` starts with, or NULL. */
static const struct tfh_decl *decl_of(const struct tfh_lint *lint, const struct tfh_expr *expr)
{
    if (expr->kind != TFH_EXPR_TRAVERSAL || expr->traversal.base != NULL ||
        expr->traversal.len == 0 || expr->traversal.items[0].kind != TFH_ACCESS_NAME)
        return NULL;
    return tfh_module_find(lint->unit->module, expr->traversal.root, expr->traversal.items[0].name);
}

static const struct tfh_value *value_of(const struct tfh_lint *lint, const struct tfh_decl *decl)
{
    if (decl != NULL && decl->kind == TFH_DECL_VARIABLE && lint->variables != NULL)
        return lint->variables[decl->index];
    return decl != NULL && decl->kind == TFH_DECL_LOCAL ? lint->values[decl->index] : NULL;
}

static void note_volatile(void *context, const struct tfh_expr *expr)
{
    struct key_search *search = context;
    search->is_volatile |=
        (expr->kind == TFH_EXPR_CALL && tfh_str_among(expr->call.name, volatile_functions)) ||
        tfh_is_volatile(value_of(search->lint, decl_of(search->lint, expr)));
    tfh_expr_children(expr, note_volatile, search);
}

static bool mentions_volatile(struct key_search *search, const struct tfh_expr *expr)
{
    search->is_volatile = false;
    note_volatile(search, expr);
    return search->is_volatile;
}

/* False when something volatile in `expr` has no key that is written out. */
static bool find_keys(struct key_search *search, const struct tfh_expr *expr)
{
    struct tfh_arena *arena = search->lint->arena;
    const struct tfh_decl *decl = decl_of(search->lint, expr);
    const struct tfh_value *value = value_of(search->lint, decl);
    if (expr->kind == TFH_EXPR_CALL && tfh_str_is(expr->call.name, "merge")) {
        TFH_EACH (argument, expr->call)
            if (!find_keys(search, *argument))
                return false;
    } else if (expr->kind == TFH_EXPR_OBJECT) {
        TFH_EACH (item, expr->object) {
            if (!mentions_volatile(search, item->value))
                continue;
            if (item->key->kind != TFH_EXPR_STRING)
                return false;
            TFH_PUSH(arena, &search->keys, item->key->text);
        }
    } else if (!tfh_is_volatile(value) || expr->traversal.len > 1) {
        return !mentions_volatile(search, expr);
    } else if (tfh_is_present(value) && tfh_kind_is_keyed(value->kind) &&
               (value->marks & TFH_SECRET) == 0) {
        for (size_t i = 0; i < value->len; i++)
            if (tfh_is_volatile(value->items[i]))
                TFH_PUSH(arena, &search->keys, value->keys[i]);
    } else if (decl->kind == TFH_DECL_LOCAL && search->budget > 0) {
        search->budget--;
        return find_keys(search, ((const struct tfh_local *)decl)->value->expr);
    } else {
        return false;
    }
    return true;
}

static void report(struct tfh_lint *lint, struct tfh_path path, bool is_narrowest)
{
    if (tfh_lint_ignores(lint, path) || tfh_lint_ignores_part(lint, path))
        return;
    struct tfh_arena *arena = lint->arena;
    const char *text = tfh_path_text(arena, path);
    struct tfh_diag *diag =
        tfh_lint_report(lint, tfh_lint_locate(lint, path), "Value differs on every run",
                        "%s takes a value from timestamp(), uuid() or bcrypt(), so every plan will "
                        "change %.*s.",
                        text, TFH_ARG(lint->resource->decl.address));
    if (tfh_str_among(path.items[0].text, trigger_arguments))
        diag->severity = TFH_NOTICE;
    else if (is_narrowest)
        tfh_fix_add_entry(lint->diags, diag, lint->resource, path);
    else
        tfh_fix_describe(
            lint->diags, diag,
            tfh_format(arena, "Add %s, or just that part of it, to ignore_changes", text));
}

static void report_map(struct tfh_lint *lint, struct tfh_path path)
{
    const struct tfh_attribute *attribute = tfh_lint_locate(lint, path).attribute;
    struct key_search search = {lint, .budget = MAX_LOCALS};
    if (attribute == NULL || !tfh_str_eq(attribute->name, path.items[path.len - 1].text) ||
        !find_keys(&search, attribute->expr) || search.keys.len == 0) {
        report(lint, path, false);
        return;
    }
    TFH_EACH (key, search.keys) {
        struct tfh_path entry = tfh_path_prefix(path, path.len);
        TFH_PUSH(lint->arena, &entry, tfh_key_step(*key));
        report(lint, entry, true);
    }
}

static bool is_stored(const struct tfh_place *place)
{
    return place->member == NULL || (place->member->flags & TFH_MEMBER_WRITE_ONLY) == 0;
}

/* Whether an entry can name each volatile part of the value at `place`. */
static bool can_enter(const struct tfh_place *place)
{
    const struct tfh_value *value = place->value;
    if (!tfh_is_present(value) || place->kind == TFH_DYNAMIC || place->kind == TFH_SET ||
        place->is_secret)
        return false;
    for (size_t i = 0; place->kind == TFH_OBJECT && i < value->len; i++)
        if (tfh_is_volatile(value->items[i]) && !tfh_is_identifier(value->keys[i]))
            return false;
    return true;
}

static void check_place(struct tfh_lint *lint, const struct tfh_place *place, struct tfh_path path)
{
    if (!tfh_is_volatile(place->value) || !is_stored(place))
        return;
    if (can_enter(place)) {
        for (size_t i = 0; i < place->value->len; i++) {
            if (!tfh_is_volatile(place->value->items[i]))
                continue;
            struct tfh_step step;
            struct tfh_place item = tfh_place_item(place, i, &step);
            struct tfh_path below = tfh_path_prefix(path, path.len);
            TFH_PUSH(lint->arena, &below, step);
            check_place(lint, &item, below);
        }
    } else if (place->kind == TFH_MAP && !place->is_secret &&
               path.items[path.len - 1].kind == TFH_STEP_NAME) {
        report_map(lint, path);
    } else {
        report(lint, path, tfh_kind_is_primitive(place->value->kind));
    }
}

static void check_argument(struct tfh_lint *lint, const struct tfh_argument *argument)
{
    struct tfh_path path = argument->path;
    if (!tfh_is_volatile(argument->place.value) || !is_stored(&argument->place) ||
        (argument->siblings == NULL && tfh_str_ends(path.items[0].text, TFH_STR("_wo"))))
        return;
    for (size_t i = 0; i < path.len; i++) {
        if (path.items[i].kind == TFH_STEP_EVERY) {
            report(lint, tfh_path_prefix(path, i), false);
            return;
        }
    }
    check_place(lint, &argument->place, path);
}

const struct tfh_lint_rule tfh_lint_perpetual_diff = {
    .id = "perpetual-diff",
    .severity = TFH_WARNING,
    .title = "A value from timestamp(), uuid() or bcrypt() is stored and not ignored.",
    .why = "These functions give a new result on every run, so no plan is ever empty. The value is "
           "followed through locals and modules. In triggers, triggers_replace and keepers, where "
           "that is the usual aim, it is a notice.",
    .example = "resource \"aws_cloudwatch_log_group\" \"example\" {\n"
               "  tags = { Name = \"audit\", Created = timestamp() }\n"
               "}\n",
    .remedy = "Ignore it, to keep the value that the object was created with; the unsafe fix adds "
              "the narrowest entry. Or take the value from a time_static, random_uuid or "
              "random_password resource.",
    .on_argument = check_argument,
};
