/* lifecycle.c - a resource's lifecycle block. */
#include "base/suggest.h"
#include "config/decode/nested.h"
#include "config/entries/advice.h"
#include "config/entries/ignore_edit.h"
#include "config/entries/loose.h"

enum {
    IGNORE_CHANGES,
    CREATE_BEFORE_DESTROY,
    PREVENT_DESTROY,
    REPLACE_TRIGGERED_BY,
    DESTROY,
    ENABLED
};
enum {
    PRECONDITION,
    POSTCONDITION,
    ACTION_TRIGGER
};

static const struct tfh_body_spec spec = {
    .what = "a lifecycle block",
    .arguments = {TFH_STR_INIT("ignore_changes"), TFH_STR_INIT("create_before_destroy"),
                  TFH_STR_INIT("prevent_destroy"), TFH_STR_INIT("replace_triggered_by"),
                  TFH_STR_INIT("destroy"), TFH_STR_INIT("enabled")},
    .blocks = {{TFH_STR_INIT("precondition")},
               {TFH_STR_INIT("postcondition")},
               {TFH_STR_INIT("action_trigger")}},
    .keeps_rest = true,
};

/* Reports `hide_output` or `write_only` written inside `lifecycle`, with the rule that does what
 * was meant.  Returns false, and reports nothing, for any other argument. */
static bool report_rule_argument(struct tfh_arena *arena, struct tfh_diags *diags,
                                 const struct tfh_resource *resource,
                                 const struct tfh_attribute *attribute)
{
    if (!tfh_str_is(attribute->name, "hide_output") && !tfh_str_is(attribute->name, "write_only"))
        return false;

    struct tfh_buf paths = {.arena = arena};
    struct tfh_resolver blind = {.arena = arena};
    const struct tfh_expr *list = attribute->expr;
    for (size_t i = 0; list->kind == TFH_EXPR_TUPLE && i < list->list.len; i++) {
        struct tfh_spelling rule = tfh_path_respell(
            &blind, tfh_path_from_expr(arena, attribute->source, list->list.items[i]),
            TFH_PATH_RULE);
        if (rule.certainty != TFH_SPELLING_NONE)
            tfh_buf_format(&paths, "%s%s", paths.len > 0 ? ", " : "",
                           tfh_path_text(arena, rule.path));
    }
    struct tfh_str value =
        tfh_format(arena, "[%s]", paths.len > 0 ? tfh_buf_str(&paths).ptr : "...");
    struct tfh_diag *diag = tfh_error(
        diags, attribute->source, attribute->name_span, "Not an argument of lifecycle",
        "Terraform has no %.*s. This rule in .tfhush.hcl does it, in tfhush's own reports:%s",
        TFH_ARG(attribute->name),
        tfh_rule_example(arena, resource->type, resource->decl.name, attribute->name, value));
    diag->rule = "rule-in-lifecycle";
    return true;
}

/* Renames an argument to the one of the block's that it is a near miss of, if that is not set. */
static void offer_name(struct tfh_decoder *decoder, struct tfh_diag *diag,
                       const struct tfh_fields *fields, const struct tfh_attribute *attribute)
{
    struct tfh_suggestion near = {.given = attribute->name};
    for (size_t i = 0; i < DESTROY; i++)
        if (fields->arguments[i] == NULL)
            tfh_suggest(&near, spec.arguments[i]);
    if (near.best.len > 0)
        tfh_fix_rewrite(decoder->diags, diag, TFH_FIX_SAFE, attribute->name_span, near.best);
}

static void report_rest(struct tfh_decoder *decoder, const struct tfh_fields *fields,
                        const struct tfh_resource *resource)
{
    TFH_EACH (attribute, fields->rest.attributes) {
        if (report_rule_argument(decoder->arena, decoder->diags, resource, attribute))
            continue;
        struct tfh_diag *diag = tfh_report_stray(decoder, &spec, attribute->source,
                                                 attribute->name_span, attribute->name, false);
        if (resource->mode == TFH_MODE_MANAGED)
            offer_name(decoder, diag, fields, attribute);
    }
    TFH_EACH (block, fields->rest.blocks)
        tfh_report_stray(decoder, &spec, block->source, block->header, block->type, true);
}

static void decode_managed(struct tfh_decoder *decoder, const struct tfh_fields *fields,
                           struct tfh_resource *resource)
{
    struct tfh_lifecycle *lifecycle = &resource->lifecycle;
    const struct tfh_attribute *destroy = fields->arguments[DESTROY];
    lifecycle->create_before_destroy =
        tfh_constant_bool(decoder, fields->arguments[CREATE_BEFORE_DESTROY], false);
    const struct tfh_attribute *protection = fields->arguments[PREVENT_DESTROY];
    if (protection != NULL && tfh_has_references(protection)) {
        lifecycle->protection = protection;
        tfh_note_extension(decoder, "A reference in prevent_destroy", protection->source,
                           protection->expr->span);
    } else {
        lifecycle->prevent_destroy = tfh_constant_bool(decoder, protection, false);
    }
    lifecycle->forgets = !tfh_constant_bool(decoder, destroy, true);
    if (destroy != NULL)
        tfh_note_extension(decoder, "\"destroy\" in a resource's lifecycle block", destroy->source,
                           destroy->name_span);
    tfh_decode_triggers(decoder, fields->arguments[REPLACE_TRIGGERED_BY], resource);
}

static void refuse_managed_arguments(struct tfh_decoder *decoder, const struct tfh_fields *fields,
                                     const struct tfh_resource *resource)
{
    for (size_t i = 0; i < ENABLED; i++) {
        const struct tfh_attribute *attribute = fields->arguments[i];
        if (attribute != NULL)
            tfh_error(decoder->diags, attribute->source, attribute->name_span,
                      "Lifecycle argument needs a managed resource",
                      "Terraform never changes %.*s, it only reads it, so \"%.*s\" has nothing to "
                      "act on.",
                      TFH_ARG(resource->decl.address), TFH_ARG(attribute->name));
    }
}

void tfh_decode_lifecycle(struct tfh_decoder *decoder, struct tfh_blocks blocks,
                          struct tfh_resource *resource)
{
    if (blocks.len == 0)
        return;
    struct tfh_lifecycle *lifecycle = &resource->lifecycle;
    lifecycle->block = tfh_copy(decoder->arena, blocks.items, sizeof *blocks.items);

    struct tfh_fields fields = {0};
    TFH_EACH (block, blocks) {
        if (block != blocks.items && block[-1].source == block->source) {
            tfh_error(decoder->diags, block->source, block->header, "Second lifecycle block",
                      "A resource has one lifecycle block. Move these arguments into the first.");
            continue;
        }
        const struct tfh_attribute *earlier = fields.arguments[IGNORE_CHANGES];
        tfh_fields_add(decoder, &spec, &block->body, &fields);
        if (fields.arguments[IGNORE_CHANGES] != earlier && resource->mode == TFH_MODE_MANAGED)
            tfh_ignore_changes_read(decoder->arena, fields.arguments[IGNORE_CHANGES],
                                    &lifecycle->ignore_changes);
    }
    report_rest(decoder, &fields, resource);
    resource->repetition.enabled = fields.arguments[ENABLED];
    lifecycle->preconditions = tfh_decode_conditions(decoder, fields.blocks[PRECONDITION]);
    lifecycle->postconditions = tfh_decode_conditions(decoder, fields.blocks[POSTCONDITION]);
    TFH_EACH (trigger, fields.blocks[ACTION_TRIGGER])
        tfh_decode_action_trigger(decoder, trigger, resource);
    if (resource->mode == TFH_MODE_MANAGED)
        decode_managed(decoder, &fields, resource);
    else
        refuse_managed_arguments(decoder, &fields, resource);
}
