/* perpetual_diff.c - a stored argument that differs on every run. */
#include "lint/trace.h"
#include "lint/volatile.h"

static const char *const trigger_arguments[] = {"triggers", "triggers_replace", "keepers", NULL};

static void report(struct tfh_lint *lint, struct tfh_path path, bool is_narrowest)
{
    if (tfh_lint_ignores(lint, path) || tfh_lint_ignores_part(lint, path))
        return;
    struct tfh_location location = tfh_lint_locate(lint, path);
    enum tfh_volatility volatility = location.attribute != NULL
                                         ? tfh_trace_expr(lint, location.attribute->expr)
                                         : tfh_trace_body(lint, &lint->resource->body);
    if (volatility == TFH_VOLATILE_UNPROVEN)
        return;

    bool is_always = volatility == TFH_VOLATILE_ALWAYS;
    const char *text = tfh_path_text(lint->arena, path);
    struct tfh_diag *diag = tfh_lint_report(lint, location, "Value differs on every run",
                                            "%s %s a value from a function such as timestamp() or "
                                            "uuid()%s every plan will change %.*s.",
                                            text, is_always ? "takes" : "can take",
                                            is_always ? ", so" : ". When it does,",
                                            TFH_ARG(lint->resource->decl.address));
    if (tfh_str_among(path.items[0].text, trigger_arguments))
        diag->severity = TFH_NOTICE;
    else if (is_narrowest)
        tfh_fix_add_entry(lint->diags, diag, lint->resource, path);
    else
        tfh_fix_describe(
            lint->diags, diag,
            tfh_format(lint->arena, "Add %s, or just that part of it, to ignore_changes", text));
}

/* The map is unknown as a whole, as a merge with a variable is. */
static void report_map(struct tfh_lint *lint, struct tfh_path path)
{
    const struct tfh_attribute *attribute = tfh_lint_locate(lint, path).attribute;
    struct tfh_strs keys = {0};
    if (attribute != NULL && tfh_str_eq(attribute->name, path.items[path.len - 1].text))
        keys = tfh_trace_keys(lint, attribute->expr);
    if (keys.len == 0)
        report(lint, path, false);
    TFH_EACH (key, keys) {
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
