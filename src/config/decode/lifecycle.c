/* lifecycle.c - a resource's lifecycle block. */
#include "config/decode/decoder.h"
#include "config/reference.h"
#include "syntax/parse.h"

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
    POSTCONDITION
};

static const struct tfh_layout layout = {
    .what = "a lifecycle block",
    .arguments = {TFH_STR_INIT("ignore_changes"), TFH_STR_INIT("create_before_destroy"),
                  TFH_STR_INIT("prevent_destroy"), TFH_STR_INIT("replace_triggered_by"),
                  TFH_STR_INIT("destroy"), TFH_STR_INIT("enabled")},
    .blocks = {{TFH_STR_INIT("precondition")},
               {TFH_STR_INIT("postcondition")},
               {TFH_STR_INIT("action_trigger")}},
    .keeps_rest = true,
};

static bool is_instance_key(const struct tfh_expr *key)
{
    if (key->kind != TFH_EXPR_TRAVERSAL || key->traversal.base != NULL)
        return true;
    struct tfh_str name = key->traversal.len == 1 && key->traversal.items[0].kind == TFH_ACCESS_NAME
                              ? key->traversal.items[0].name
                              : TFH_STR("");
    return (tfh_str_is(key->traversal.root, "count") && tfh_str_is(name, "index")) ||
           (tfh_str_is(key->traversal.root, "each") && tfh_str_is(name, "key"));
}

static void find_other_reference(void *context, const struct tfh_expr *expr)
{
    if (!is_instance_key(expr))
        *(bool *)context = true;
    else
        tfh_expr_children(expr, find_other_reference, context);
}

/* Why Terraform refuses the entry, or NULL. */
static const char *trigger_fault(const struct tfh_module *module, const struct tfh_expr *entry)
{
    if (entry->kind == TFH_EXPR_STRING)
        return "Write the resource's address without quotes.";
    if (entry->kind != TFH_EXPR_TRAVERSAL || entry->traversal.base != NULL)
        return "An entry is a resource, one of its instances or one of its attributes.";
    struct tfh_meaning meaning = tfh_reference_meaning(module, entry);
    if (meaning.subject != TFH_SUBJECT_RESOURCE)
        return "Only a resource can be a trigger. To watch another value, make it the input of a "
               "terraform_data resource and name that.";
    bool has_other_reference = false;
    tfh_expr_children(entry, find_other_reference, &has_other_reference);
    return has_other_reference ? "An index can refer only to count.index or each.key." : NULL;
}

static void decode_triggers(struct tfh_decoder *decoder, const struct tfh_attribute *attribute,
                            struct tfh_lifecycle *lifecycle)
{
    if (!tfh_is_static_list(decoder, attribute))
        return;
    TFH_EACH (written, attribute->expr->list) {
        const struct tfh_expr *entry =
            tfh_expr_static(decoder->arena, decoder->diags, attribute->source, *written);
        const char *fault = trigger_fault(decoder->module, entry);
        if (fault == NULL)
            TFH_PUSH(decoder->arena, &lifecycle->triggers, tfh_part_of(attribute, entry));
        else if (entry->kind != TFH_EXPR_INVALID)
            tfh_error(decoder->diags, attribute->source, entry->span,
                      "Invalid replace_triggered_by entry", "%s", fault);
    }
}

static void report_rest(struct tfh_decoder *decoder, const struct tfh_body *rest,
                        const struct tfh_resource *resource)
{
    TFH_EACH (attribute, rest->attributes)
        if (!tfh_lifecycle_report_wish(decoder->arena, decoder->diags, resource, attribute))
            tfh_report_stray(decoder, &layout, attribute->source, attribute->name_span,
                             attribute->name, false);
    TFH_EACH (block, rest->blocks)
        tfh_report_stray(decoder, &layout, block->source, block->header, block->type, true);
}

static void decode_managed(struct tfh_decoder *decoder, const struct tfh_fields *fields,
                           struct tfh_lifecycle *lifecycle)
{
    const struct tfh_attribute *destroy = fields->arguments[DESTROY];
    lifecycle->create_before_destroy =
        tfh_constant_bool(decoder, fields->arguments[CREATE_BEFORE_DESTROY], false);
    lifecycle->prevent_destroy =
        tfh_constant_bool(decoder, fields->arguments[PREVENT_DESTROY], false);
    lifecycle->forgets = !tfh_constant_bool(decoder, destroy, true);
    if (destroy != NULL)
        tfh_note_extension(decoder, "\"destroy\" in a resource's lifecycle block", destroy->source,
                           destroy->name_span);
    decode_triggers(decoder, fields->arguments[REPLACE_TRIGGERED_BY], lifecycle);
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
        tfh_fields_add(decoder, &layout, &block->body, &fields);
        if (fields.arguments[IGNORE_CHANGES] != earlier && resource->mode == TFH_MODE_MANAGED)
            tfh_ignore_changes_read(decoder->arena, decoder->diags,
                                    fields.arguments[IGNORE_CHANGES], &lifecycle->ignore_changes);
    }
    report_rest(decoder, &fields.rest, resource);
    resource->repetition.enabled = fields.arguments[ENABLED];
    lifecycle->preconditions = tfh_decode_conditions(decoder, fields.blocks[PRECONDITION]);
    lifecycle->postconditions = tfh_decode_conditions(decoder, fields.blocks[POSTCONDITION]);
    if (resource->mode == TFH_MODE_MANAGED)
        decode_managed(decoder, &fields, lifecycle);
    else
        refuse_managed_arguments(decoder, &fields, resource);
}
