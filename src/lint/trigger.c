/* trigger.c - split a trigger into a resource, an instance key and a path. */
#include "lint/trigger.h"

#include "syntax/json.h"

static bool read_path(struct tfh_lint *lint, const struct tfh_source *source,
                      const struct tfh_access *steps, size_t len, struct tfh_path *path)
{
    if (len == 0)
        return true;
    if (steps->kind != TFH_ACCESS_NAME)
        return false;
    struct tfh_expr rest = {.kind = TFH_EXPR_TRAVERSAL,
                            .span = {steps->span.start, steps[len - 1].span.end},
                            .traversal = {steps + 1, len - 1, NULL, steps->name}};
    struct tfh_diags unheard = {.arena = lint->arena};
    return tfh_path_read(lint->arena, &unheard, source, &rest, TFH_PATH_TERRAFORM, path);
}

bool tfh_trigger_read(struct tfh_lint *lint, const struct tfh_attribute *written,
                      struct tfh_trigger *trigger)
{
    const struct tfh_expr *expr = written->expr;
    const struct tfh_access *step = expr->traversal.items;
    const struct tfh_access *end = step + expr->traversal.len;
    struct tfh_str type = expr->traversal.root;
    *trigger = (struct tfh_trigger){.location = {written->source, expr->span, written}};
    if (tfh_str_is(type, "data") || tfh_str_is(type, "ephemeral")) {
        trigger->mode = tfh_str_is(type, "data") ? TFH_MODE_DATA : TFH_MODE_EPHEMERAL;
        return true;
    }
    struct tfh_str name = step++->name;
    trigger->address = tfh_format(lint->arena, "%.*s.%.*s", TFH_ARG(type), TFH_ARG(name));
    trigger->watched = tfh_module_resource(lint->unit->module, TFH_MODE_MANAGED, type, name);
    if (trigger->watched != NULL) {
        trigger->resolver = tfh_resource_resolver(lint->arena, lint->unit, trigger->watched,
                                                  lint->values[trigger->watched->decl.index]);
        trigger->resolver.is_trigger = true;
    }
    if (step < end && (step->kind == TFH_ACCESS_INDEX || step->kind == TFH_ACCESS_LEGACY_INDEX))
        trigger->key = step++->key;
    return read_path(lint, written->source, step, (size_t)(end - step), &trigger->path);
}

void tfh_trigger_respell(struct tfh_lint *lint, struct tfh_diag *diag,
                         const struct tfh_trigger *trigger, struct tfh_spelling spelling)
{
    if (spelling.certainty != TFH_SPELLING_CLEAR)
        return;
    const struct tfh_source *source = trigger->location.source;
    struct tfh_span span = {trigger->path.items[0].span.start, trigger->location.span.end};
    struct tfh_str text = tfh_format(lint->arena, ".%s", tfh_path_text(lint->arena, spelling.path));
    struct tfh_str description = tfh_format(lint->arena, "Write %s as the attribute", text.ptr + 1);
    if (tfh_source_is_json(source)) {
        /* Offsets in a JSON string are exact only if it has no escapes. */
        struct tfh_str written = tfh_source_text(source, trigger->location.span);
        if (memchr(written.ptr, '\\', written.len) != NULL || source->text.ptr[span.start] != '.') {
            tfh_fix_describe(lint->diags, diag, description);
            return;
        }
        struct tfh_buf quoted = {.arena = lint->arena};
        tfh_json_quote(&quoted, text);
        text = tfh_str_slice(tfh_buf_str(&quoted), 1, quoted.len - 1);
    }
    /* A trigger that starts to work may replace the resource. */
    tfh_diag_edit(lint->diags, diag, diag->severity == TFH_ERROR ? TFH_FIX_SAFE : TFH_FIX_UNSAFE,
                  description, (struct tfh_edit){span, text});
}
