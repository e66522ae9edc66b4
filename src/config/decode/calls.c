/* calls.c - module blocks, and the early evaluation of their sources. */
#include "config/decode/top_level.h"
#include "config/module_source.h"
#include "config/reference.h"
#include "value/convert.h"

#define MAX_EARLY_LOCALS 64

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
        if (tfh_decode_provider_ref(decoder, attribute, item->key, &passed.inner) &&
            tfh_decode_provider_ref(decoder, attribute, item->value, &passed.outer))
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

/* What a source may use before anything is planned: variables' defaults, and locals. */
struct early_scope {
    struct tfh_scope scope;
    struct tfh_decoder *decoder;
    const struct tfh_attribute *argument;
    size_t *locals_left; /* ends a cycle, which validation goes on to report */
};

static const struct tfh_value *resolve_early(const struct tfh_scope *scope, struct tfh_eval *eval,
                                             const struct tfh_expr *traversal, size_t *used)
{
    const struct early_scope *early = (const struct early_scope *)scope;
    struct tfh_meaning meaning = tfh_reference_meaning(early->decoder->module, traversal);
    *used = meaning.used;
    if (meaning.subject == TFH_SUBJECT_PATH && !tfh_str_is(meaning.name, "cwd"))
        return tfh_string(eval->arena, TFH_STR("."));
    if (meaning.decl != NULL && meaning.decl->kind == TFH_DECL_LOCAL) {
        if (*early->locals_left == 0)
            return &tfh_unknown_value;
        --*early->locals_left;
        return tfh_evaluate_attribute(eval, ((const struct tfh_local *)meaning.decl)->value);
    }
    if (meaning.decl == NULL || meaning.decl->kind != TFH_DECL_VARIABLE)
        return tfh_eval_error(eval, traversal->span, "Module source is not constant",
                              "A module is installed before anything is planned, so its \"%.*s\" "
                              "can use only declared variables and locals.",
                              TFH_ARG(early->argument->name));
    const struct tfh_variable *variable = (const struct tfh_variable *)meaning.decl;
    if (!variable->is_const)
        tfh_note_extension(early->decoder,
                           "A variable without const = true in a module's source or version",
                           early->argument->source, early->argument->expr->span);
    return variable->default_value != NULL && variable->marks == 0 ? variable->default_value
                                                                   : &tfh_unknown_value;
}

/* The argument with its value written in, or NULL if that is not known. */
static const struct tfh_attribute *evaluate_early(struct tfh_decoder *decoder,
                                                  const struct tfh_attribute *argument)
{
    if (argument == NULL || argument->expr->kind == TFH_EXPR_STRING)
        return argument;
    size_t locals_left = MAX_EARLY_LOCALS;
    struct early_scope early = {{resolve_early}, decoder, argument, &locals_left};
    struct tfh_eval eval = {.arena = decoder->arena,
                            .diags = decoder->diags,
                            .scope = &early.scope,
                            .phase = TFH_PHASE_VALIDATE,
                            .fs = decoder->module->fs,
                            .root_folder = decoder->module->folder};
    const struct tfh_value *value = tfh_convert(
        decoder->arena, tfh_evaluate_attribute(&eval, argument), &tfh_string_type, NULL);
    if (value == NULL)
        tfh_error(decoder->diags, argument->source, argument->expr->span, "Value of the wrong type",
                  "\"%.*s\" takes a string.", TFH_ARG(argument->name));
    if (value == NULL || !tfh_is_present(value) || value->marks != 0)
        return NULL;
    struct tfh_expr text = {
        .kind = TFH_EXPR_STRING, .span = argument->expr->span, .text = tfh_text(value)};
    struct tfh_attribute known =
        tfh_part_of(argument, tfh_copy(decoder->scratch, &text, sizeof text));
    return tfh_copy(decoder->scratch, &known, sizeof known);
}

void tfh_decode_call_source(struct tfh_decoder *decoder, struct tfh_module_call *call)
{
    const struct tfh_attribute *source = evaluate_early(decoder, call->source_attribute);
    call->constraints = tfh_constant_constraints(decoder, evaluate_early(decoder, call->version));
    if (source == NULL)
        return;
    struct tfh_module_source parsed = tfh_module_source_parse(decoder->arena, source->expr->text);
    if (parsed.kind != TFH_SOURCE_INVALID)
        call->module_source = source->expr->text;
    call->is_local = parsed.kind == TFH_SOURCE_LOCAL;
    if (parsed.kind == TFH_SOURCE_INVALID)
        tfh_error(decoder->diags, source->source, source->expr->span, "Invalid module source", "%s",
                  parsed.fault);
    else if (call->is_local && call->constraints.len > 0)
        tfh_error(decoder->diags, call->version->source, call->version->name_span,
                  "Version on a local module", "Only a module from a registry has versions.");
}
