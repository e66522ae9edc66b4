/* values.c - variable, locals and output blocks. */
#include "config/decode/top_level.h"
#include "eval/eval.h"
#include "syntax/parse.h"

static const struct tfh_type *decode_type(struct tfh_decoder *decoder,
                                          const struct tfh_attribute *attribute)
{
    if (attribute == NULL)
        return &tfh_dynamic_type;
    if (attribute->expr->kind == TFH_EXPR_STRING) {
        tfh_error(decoder->diags, attribute->source, attribute->expr->span, "Type in quotes",
                  "Since Terraform 0.12 a type has no quotes: write string, list(string) or "
                  "map(string).");
        return &tfh_dynamic_type;
    }
    struct tfh_str word = tfh_expr_keyword(attribute->expr);
    if (tfh_str_is(word, "list") || tfh_str_is(word, "map"))
        return tfh_type_collection(decoder->arena, tfh_str_is(word, "list") ? TFH_LIST : TFH_MAP,
                                   &tfh_dynamic_type);
    struct tfh_eval eval = {.arena = decoder->arena,
                            .diags = decoder->diags,
                            .source = attribute->source,
                            .phase = TFH_PHASE_CONSTANT};
    return tfh_evaluate_type(
        &eval, tfh_expr_static(decoder->arena, decoder->diags, attribute->source, attribute->expr));
}

static unsigned decode_marks(struct tfh_decoder *decoder, const struct tfh_attribute *sensitive,
                             const struct tfh_attribute *ephemeral)
{
    /* After an error, assume that it is secret. */
    return (tfh_constant_bool(decoder, sensitive, sensitive != NULL) ? TFH_SENSITIVE : 0) |
           (tfh_constant_bool(decoder, ephemeral, false) ? TFH_EPHEMERAL : 0);
}

static void check_deprecated(struct tfh_decoder *decoder, const struct tfh_attribute *attribute)
{
    struct tfh_str advice = tfh_constant_string(decoder, attribute);
    if (advice.ptr != NULL && tfh_str_trim(advice).len == 0)
        tfh_note_terraform_only(decoder, "\"deprecated\" with no text", attribute->source,
                                attribute->expr->span);
}

static void decode_default(struct tfh_decoder *decoder, struct tfh_variable *variable)
{
    const struct tfh_attribute *attribute = variable->default_attribute;
    if (attribute == NULL)
        return;
    size_t first = decoder->diags->len;
    variable->default_value = tfh_constant(decoder, attribute, variable->constraint);
    if (variable->default_value == NULL) {
        variable->default_value = &tfh_unknown_value;
        /* The reason may name a key of the value. */
        for (size_t i = first; variable->marks != 0 && i < decoder->diags->len; i++)
            decoder->diags->items[i].detail = tfh_format(
                decoder->diags->arena, "The default of this secret must be a constant of type %s.",
                tfh_type_name(decoder->scratch, variable->constraint));
    } else if (!variable->nullable && tfh_is_null(variable->default_value)) {
        tfh_error(decoder->diags, attribute->source, attribute->expr->span, "Null default",
                  "A variable with nullable = false cannot have null as its default.");
    }
}

void tfh_decode_variable(struct tfh_decoder *decoder, const struct tfh_block *block)
{
    enum {
        TYPE,
        DESCRIPTION,
        DEFAULT,
        SENSITIVE,
        NULLABLE,
        EPHEMERAL,
        DEPRECATED,
        CONST
    };
    static const struct tfh_body_spec spec = {
        .what = "a variable block",
        .arguments = {TFH_STR_INIT("type"), TFH_STR_INIT("description"), TFH_STR_INIT("default"),
                      TFH_STR_INIT("sensitive"), TFH_STR_INIT("nullable"),
                      TFH_STR_INIT("ephemeral"), TFH_STR_INIT("deprecated"), TFH_STR_INIT("const")},
        .blocks = {{TFH_STR_INIT("validation")}},
    };
    static const char *const reserved[] = {"count",   "depends_on", "for_each",  "lifecycle",
                                           "locals",  "provider",   "providers", "source",
                                           "version", "_",          NULL};

    struct tfh_variable *variable = TFH_NEW(decoder->arena, struct tfh_variable);
    variable->decl = tfh_decl_of(decoder, TFH_DECL_VARIABLE, block);
    if (tfh_str_among(variable->decl.name, reserved))
        tfh_error(decoder->diags, block->source, block->labels[0].span, "Reserved variable name",
                  "\"%.*s\" has a meaning of its own in a module block, so no caller could set "
                  "this variable.",
                  TFH_ARG(variable->decl.name));
    if (tfh_str_is(variable->decl.name, TFH_IGNORE_DEPRECATIONS))
        tfh_note_extension(decoder, "A variable of this name", block->source,
                           block->labels[0].span);

    struct tfh_fields fields;
    tfh_fields_read(decoder, &spec, block, variable->decl.address, &fields);
    tfh_constant_string(decoder, fields.arguments[DESCRIPTION]);
    check_deprecated(decoder, fields.arguments[DEPRECATED]);
    variable->type = fields.arguments[TYPE];
    variable->constraint = decode_type(decoder, variable->type);
    variable->marks =
        decode_marks(decoder, fields.arguments[SENSITIVE], fields.arguments[EPHEMERAL]);
    variable->nullable = tfh_constant_bool(decoder, fields.arguments[NULLABLE], true);
    variable->is_const = tfh_constant_bool(decoder, fields.arguments[CONST], false);
    if (variable->is_const && variable->marks != 0)
        tfh_error(decoder->diags, block->source, block->header, "Secret const variable",
                  "A const variable can be neither sensitive nor ephemeral.");
    variable->default_attribute = fields.arguments[DEFAULT];
    variable->validations = tfh_decode_conditions(decoder, fields.blocks[0]);
    decode_default(decoder, variable);
    if (tfh_declare(decoder, &variable->decl))
        TFH_PUSH(decoder->arena, &decoder->module->variables, variable);
}

static void override_local(struct tfh_decoder *decoder, const struct tfh_attribute *attribute)
{
    struct tfh_local *local =
        (struct tfh_local *)tfh_module_find(decoder->module, TFH_STR("local"), attribute->name);
    if (local != NULL && local->decl.kind == TFH_DECL_LOCAL)
        local->value = attribute;
    else
        tfh_error(decoder->diags, attribute->source, attribute->name_span, "Nothing to override",
                  "No ordinary file of this module declares local.%.*s.", TFH_ARG(attribute->name));
}

void tfh_decode_locals(struct tfh_decoder *decoder, const struct tfh_block *block, bool is_override)
{
    TFH_EACH (inner, block->body.blocks)
        tfh_error(decoder->diags, inner->source, inner->header, "Unsupported block",
                  "A locals block holds only arguments. For an object, write %.*s = { ... }.",
                  TFH_ARG(inner->type));
    TFH_EACH (attribute, block->body.attributes) {
        if (is_override) {
            override_local(decoder, attribute);
            continue;
        }
        if (block->body.is_json && !tfh_is_identifier(attribute->name))
            tfh_error(decoder->diags, attribute->source, attribute->name_span, "Invalid name",
                      "The name of a local value must be an identifier.");
        struct tfh_local *local = TFH_NEW(decoder->arena, struct tfh_local);
        local->decl = (struct tfh_decl){
            .kind = TFH_DECL_LOCAL,
            .name = attribute->name,
            .address = tfh_join_address(decoder->arena, TFH_STR("local"), attribute->name),
            .source = attribute->source,
            .span = attribute->name_span,
        };
        local->value = attribute;
        tfh_declare(decoder, &local->decl);
    }
}

void tfh_decode_output(struct tfh_decoder *decoder, const struct tfh_block *block)
{
    enum {
        VALUE,
        DESCRIPTION,
        SENSITIVE,
        EPHEMERAL,
        DEPENDS_ON,
        TYPE,
        DEPRECATED
    };
    static const struct tfh_body_spec spec = {
        .what = "an output block",
        .arguments = {TFH_STR_INIT("value"), TFH_STR_INIT("description"), TFH_STR_INIT("sensitive"),
                      TFH_STR_INIT("ephemeral"), TFH_STR_INIT("depends_on"), TFH_STR_INIT("type"),
                      TFH_STR_INIT("deprecated")},
        .blocks = {{TFH_STR_INIT("precondition")}},
    };
    struct tfh_output *output = TFH_NEW(decoder->arena, struct tfh_output);
    output->decl = tfh_decl_of(decoder, TFH_DECL_OUTPUT, block);

    struct tfh_fields fields;
    tfh_fields_read(decoder, &spec, block, output->decl.address, &fields);
    tfh_constant_string(decoder, fields.arguments[DESCRIPTION]);
    check_deprecated(decoder, fields.arguments[DEPRECATED]);
    output->value = tfh_field_required(decoder, &spec, block, &fields, VALUE);
    output->constraint = decode_type(decoder, fields.arguments[TYPE]);
    output->marks = decode_marks(decoder, fields.arguments[SENSITIVE], fields.arguments[EPHEMERAL]);
    output->depends_on = tfh_decode_depends_on(decoder, fields.arguments[DEPENDS_ON]);
    output->preconditions = tfh_decode_conditions(decoder, fields.blocks[0]);
    if (tfh_declare(decoder, &output->decl))
        TFH_PUSH(decoder->arena, &decoder->module->outputs, output);
}
