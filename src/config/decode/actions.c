/* actions.c - Terraform's action blocks and their triggers.  They are checked, and never run. */
#include "config/decode/nested.h"
#include "config/decode/top_level.h"
#include "config/reference.h"
#include "syntax/parse.h"

void tfh_decode_action(struct tfh_decoder *decoder, const struct tfh_block *block)
{
    enum {
        COUNT,
        FOR_EACH,
        PROVIDER
    };
    static const struct tfh_body_spec spec = {
        .what = "an action block",
        .arguments = {TFH_STR_INIT("count"), TFH_STR_INIT("for_each"), TFH_STR_INIT("provider")},
        .blocks = {{TFH_STR_INIT("config")}},
    };
    struct tfh_action_block *action = TFH_NEW(decoder->arena, struct tfh_action_block);
    action->decl = tfh_decl_of(decoder, TFH_DECL_ACTION, block);
    tfh_note_terraform_only(decoder, "An action block", block->source, block->header);

    struct tfh_fields fields;
    tfh_fields_read(decoder, &spec, block, action->decl.address, &fields);
    action->repetition =
        (struct tfh_repetition){fields.arguments[COUNT], fields.arguments[FOR_EACH]};
    tfh_check_repetition(decoder, &action->repetition);
    action->provider =
        tfh_decode_own_provider(decoder, fields.arguments[PROVIDER], block->labels[0].text);
    TFH_EACH (config, fields.blocks[0]) {
        if (config != fields.blocks[0].items)
            tfh_error(decoder->diags, config->source, config->header, "Second config block",
                      "An action has one config block.");
        action->config = config->body;
    }
    if (tfh_declare(decoder, &action->decl))
        TFH_PUSH(decoder->arena, &decoder->module->actions, action);
}

static bool is_filled_list(struct tfh_decoder *decoder, const struct tfh_attribute *attribute)
{
    if (!tfh_is_static_list(decoder, attribute))
        return false;
    if (attribute->expr->list.len == 0)
        tfh_error(decoder->diags, attribute->source, attribute->expr->span, "Empty list",
                  "\"%.*s\" needs at least one entry.", TFH_ARG(attribute->name));
    return true;
}

static void check_events(struct tfh_decoder *decoder, const struct tfh_attribute *attribute)
{
    static const char *const events[] = {"before_create", "after_create", "before_update",
                                         "after_update", NULL};
    struct tfh_table seen = {0};
    if (!is_filled_list(decoder, attribute))
        return;
    TFH_EACH (entry, attribute->expr->list) {
        struct tfh_str event = tfh_expr_keyword(*entry);
        if (!tfh_str_among(event, events) ||
            tfh_table_add(decoder->scratch, &seen, event, *entry) != NULL)
            tfh_error(decoder->diags, attribute->source, (*entry)->span, "Invalid event",
                      "Write before_create, after_create, before_update or after_update, each once "
                      "and without quotes.");
    }
}

static void check_action(struct tfh_decoder *decoder, const struct tfh_source *source,
                         const struct tfh_expr *entry)
{
    entry = tfh_expr_static(decoder->arena, decoder->diags, source, entry);
    size_t len = tfh_expr_is_reference(entry) && tfh_str_is(entry->traversal.root, "action")
                     ? entry->traversal.len
                     : 0;
    const struct tfh_access *steps = len > 0 ? entry->traversal.items : NULL;
    if (len < 2 || len > 3 || steps[0].kind != TFH_ACCESS_NAME ||
        steps[1].kind != TFH_ACCESS_NAME || (len == 3 && steps[2].kind == TFH_ACCESS_NAME)) {
        if (entry->kind != TFH_EXPR_INVALID)
            tfh_error(decoder->diags, source, entry->span, "Invalid action reference",
                      "Write action.TYPE.NAME, with an index if it has instances.");
        return;
    }
    struct tfh_str prefix = tfh_join_address(decoder->scratch, TFH_STR("action"), steps[0].name);
    if (tfh_module_find(decoder->module, prefix, steps[1].name) == NULL)
        tfh_error(decoder->diags, source, entry->span, "Undeclared action",
                  "This module does not declare %.*s.%.*s.", TFH_ARG(prefix),
                  TFH_ARG(steps[1].name));
}

void tfh_decode_action_trigger(struct tfh_decoder *decoder, const struct tfh_block *block,
                               struct tfh_resource *resource)
{
    enum {
        EVENTS,
        ACTIONS,
        CONDITION
    };
    static const struct tfh_body_spec spec = {
        .what = "an action_trigger block",
        .arguments = {TFH_STR_INIT("events"), TFH_STR_INIT("actions"), TFH_STR_INIT("condition")},
    };
    tfh_note_terraform_only(decoder, "An action_trigger block", block->source, block->header);
    if (resource->mode != TFH_MODE_MANAGED)
        tfh_error(decoder->diags, block->source, block->header, "Trigger needs a managed resource",
                  "Terraform never creates or updates %.*s, it only reads it.",
                  TFH_ARG(resource->decl.address));
    struct tfh_fields fields;
    tfh_fields_read(decoder, &spec, block, TFH_STR(""), &fields);
    check_events(decoder, tfh_field_required(decoder, &spec, block, &fields, EVENTS));
    const struct tfh_attribute *actions =
        tfh_field_required(decoder, &spec, block, &fields, ACTIONS);
    if (is_filled_list(decoder, actions))
        TFH_EACH (entry, actions->expr->list)
            check_action(decoder, actions->source, *entry);
    if (fields.arguments[CONDITION] != NULL)
        TFH_PUSH(decoder->arena, &resource->lifecycle.action_conditions,
                 *fields.arguments[CONDITION]);
}
