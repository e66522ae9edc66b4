/* calls.c - module blocks. */
#include "config/decode/top_level.h"
#include "config/early.h"

static void decode_providers(struct tfh_decoder *decoder, const struct tfh_attribute *attribute,
                             struct tfh_module_call *call)
{
    if (attribute == NULL)
        return;
    if (attribute->expr->kind != TFH_EXPR_OBJECT) {
        tfh_error(decoder->diags, attribute->source, attribute->expr->span,
                  "Map is not written out",
                  "\"providers\" must be written in braces, as in { aws = aws.west }.");
        return;
    }
    TFH_EACH (item, attribute->expr->object) {
        struct tfh_passed_provider passed;
        if (!tfh_decode_provider_ref(decoder, attribute, item->key, &passed.inner) ||
            !tfh_decode_provider_ref(decoder, attribute, item->value, &passed.outer))
            continue;
        if (passed.inner.key != NULL || tfh_call_passes(call, passed.inner) != NULL)
            tfh_error(decoder->diags, attribute->source, item->key->span,
                      "Invalid provider reference",
                      "Each provider of the module is named once here, and with no index.");
        else
            TFH_PUSH(decoder->arena, &call->providers, passed);
    }
}

/* Only OpenTofu has one, and only for `enabled`. */
static void decode_lifecycle(struct tfh_decoder *decoder, const struct tfh_block *block,
                             struct tfh_module_call *call)
{
    call->repetition.enabled = tfh_body_attribute(&block->body, TFH_STR("enabled"));
    if (call->repetition.enabled == NULL || block->body.attributes.len > 1 ||
        block->body.blocks.len > 0)
        tfh_error(decoder->diags, block->source, block->header, "Lifecycle block in a module call",
                  "Lifecycle arguments belong to the resources inside the module. To ignore "
                  "changes in a module that you cannot edit, "
                  "write a rule in .tfhush.hcl with address = \"%.*s.*\".",
                  TFH_ARG(call->decl.address));
}

void tfh_decode_call(struct tfh_decoder *decoder, const struct tfh_block *block)
{
    enum {
        SOURCE,
        VERSION_ARGUMENT,
        COUNT,
        FOR_EACH,
        DEPENDS_ON,
        PROVIDERS
    };
    static const struct tfh_body_spec spec = {
        .what = "a module block",
        .arguments = {TFH_STR_INIT("source"), TFH_STR_INIT("version"), TFH_STR_INIT("count"),
                      TFH_STR_INIT("for_each"), TFH_STR_INIT("depends_on"),
                      TFH_STR_INIT("providers")},
        .blocks = {{TFH_STR_INIT("lifecycle")}},
        .keeps_rest = true,
    };
    struct tfh_module_call *call = TFH_NEW(decoder->arena, struct tfh_module_call);
    call->decl = tfh_decl_of(decoder, TFH_DECL_CALL, block);

    struct tfh_fields fields;
    tfh_fields_read(decoder, &spec, block, call->decl.address, &fields);
    call->source_attribute = tfh_field_required(decoder, &spec, block, &fields, SOURCE);
    call->version = fields.arguments[VERSION_ARGUMENT];
    call->is_computed =
        tfh_has_references(call->source_attribute) || tfh_has_references(call->version);
    if (!call->is_computed)
        call->written = tfh_early_source(
            &(struct tfh_early){decoder->arena, decoder->diags, decoder->module}, call);
    call->repetition = (struct tfh_repetition){fields.arguments[COUNT], fields.arguments[FOR_EACH]};
    call->depends_on = tfh_decode_depends_on(decoder, fields.arguments[DEPENDS_ON]);
    call->inputs = fields.rest.attributes;
    decode_providers(decoder, fields.arguments[PROVIDERS], call);
    TFH_EACH (lifecycle, fields.blocks[0])
        decode_lifecycle(decoder, lifecycle, call);
    TFH_EACH (inner, fields.rest.blocks)
        tfh_error(decoder->diags, inner->source, inner->header, "Unsupported block",
                  "A module's inputs are arguments. For an object, write %.*s = { ... }.",
                  TFH_ARG(inner->type));
    tfh_check_repetition(decoder, &call->repetition);
    call->index = (uint32_t)decoder->module->calls.len;
    if (tfh_declare(decoder, &call->decl))
        TFH_PUSH(decoder->arena, &decoder->module->calls, call);
}
