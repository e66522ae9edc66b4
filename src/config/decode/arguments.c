/* arguments.c - the meta-arguments and nested blocks that several kinds of block have. */
#include "config/decode/arguments.h"
#include "config/reference.h"
#include "eval/eval.h"
#include "syntax/parse.h"
#include "value/convert.h"

const struct tfh_value *tfh_constant(struct tfh_decoder *decoder,
                                     const struct tfh_attribute *attribute,
                                     const struct tfh_type *type)
{
    if (attribute == NULL)
        return NULL;
    struct tfh_eval eval = {
        .arena = decoder->arena, .diags = decoder->diags, .phase = TFH_PHASE_CONSTANT};
    size_t first = decoder->diags->len;
    const struct tfh_value *value = tfh_evaluate_attribute(&eval, attribute);
    if (tfh_diags_failed(decoder->diags, first) || tfh_holds_unknown(value))
        return NULL;
    struct tfh_str why;
    value = tfh_convert(decoder->arena, value, type, &why);
    if (value == NULL)
        tfh_error(decoder->diags, attribute->source, attribute->expr->span,
                  "Value of the wrong type", "This value does not suit \"%.*s\": %.*s.",
                  TFH_ARG(attribute->name), TFH_ARG(why));
    return value;
}

static const struct tfh_value *present_constant(struct tfh_decoder *decoder,
                                                const struct tfh_attribute *attribute,
                                                const struct tfh_type *type)
{
    const struct tfh_value *value = tfh_constant(decoder, attribute, type);
    if (value == NULL || !tfh_is_null(value))
        return value;
    tfh_error(decoder->diags, attribute->source, attribute->expr->span, "Value of the wrong type",
              "\"%.*s\" must not be null.", TFH_ARG(attribute->name));
    return NULL;
}

bool tfh_constant_bool(struct tfh_decoder *decoder, const struct tfh_attribute *attribute,
                       bool fallback)
{
    const struct tfh_value *value = present_constant(decoder, attribute, &tfh_bool_type);
    return value != NULL ? value->boolean : fallback;
}

struct tfh_str tfh_constant_string(struct tfh_decoder *decoder,
                                   const struct tfh_attribute *attribute)
{
    if (attribute != NULL && attribute->expr->kind == TFH_EXPR_STRING)
        return attribute->expr->text;
    const struct tfh_value *value = present_constant(decoder, attribute, &tfh_string_type);
    return value != NULL ? tfh_text(value) : (struct tfh_str){0};
}

struct tfh_str tfh_constant_constraints(struct tfh_decoder *decoder,
                                        const struct tfh_attribute *attribute)
{
    if (attribute == NULL || attribute->expr->kind == TFH_EXPR_NULL)
        return (struct tfh_str){0};
    struct tfh_str text = tfh_constant_string(decoder, attribute);
    return text.len == 0 || tfh_constraints_check(decoder->diags, attribute, text)
               ? text
               : (struct tfh_str){0};
}

struct tfh_attribute tfh_part_of(const struct tfh_attribute *attribute, const struct tfh_expr *expr)
{
    struct tfh_attribute part = *attribute;
    part.expr = expr;
    return part;
}

const struct tfh_expr *tfh_unquoted(struct tfh_decoder *decoder,
                                    const struct tfh_attribute *attribute,
                                    const struct tfh_expr *expr)
{
    expr = tfh_template_fold(decoder->arena, attribute->source, expr);
    if (expr->kind != TFH_EXPR_STRING)
        return tfh_expr_static(decoder->arena, decoder->diags, attribute->source, expr);
    bool is_bare_key = attribute->source->text.ptr[expr->span.start] != '"';
    if (!is_bare_key)
        tfh_diag(decoder->diags, TFH_WARNING, attribute->source, expr->span, "Reference in quotes",
                 "Quotes in \"%.*s\" are deprecated. It means the same without them.",
                 TFH_ARG(attribute->name));
    return tfh_parse_quoted(decoder->arena, decoder->diags, attribute->source, expr);
}

bool tfh_is_static_list(struct tfh_decoder *decoder, const struct tfh_attribute *attribute)
{
    if (attribute == NULL || attribute->expr->kind == TFH_EXPR_TUPLE)
        return attribute != NULL;
    tfh_error(
        decoder->diags, attribute->source, attribute->expr->span, "List is not written out",
        "Terraform reads \"%.*s\" before it evaluates anything, so it must be a list in brackets.",
        TFH_ARG(attribute->name));
    return false;
}

const struct tfh_attribute *tfh_decode_depends_on(struct tfh_decoder *decoder,
                                                  const struct tfh_attribute *attribute)
{
    if (!tfh_is_static_list(decoder, attribute))
        return NULL;
    const struct tfh_expr *written = attribute->expr;
    const struct tfh_expr **entries =
        TFH_ARRAY(decoder->arena, const struct tfh_expr *, written->list.len);
    for (size_t i = 0; i < written->list.len; i++)
        entries[i] = tfh_unquoted(decoder, attribute, written->list.items[i]);
    struct tfh_expr list = {
        .kind = TFH_EXPR_TUPLE, .span = written->span, .list = {entries, written->list.len}};
    struct tfh_attribute decoded =
        tfh_part_of(attribute, tfh_copy(decoder->arena, &list, sizeof list));
    return tfh_copy(decoder->arena, &decoded, sizeof decoded);
}

bool tfh_decode_provider_ref(struct tfh_decoder *decoder, const struct tfh_attribute *attribute,
                             const struct tfh_expr *expr, struct tfh_provider_ref *ref)
{
    expr = tfh_unquoted(decoder, attribute, expr);
    /* The parser takes the name of hashicorp/null for a literal. */
    bool has_steps = expr->kind == TFH_EXPR_TRAVERSAL;
    const struct tfh_expr *base = has_steps ? expr->traversal.base : expr;
    struct tfh_str name = base == NULL ? expr->traversal.root : tfh_expr_keyword(base);
    bool is_named = base == NULL || base->kind == TFH_EXPR_NULL || base->kind == TFH_EXPR_BOOL;
    size_t len = has_steps ? expr->traversal.len : 0;
    const struct tfh_access *steps = has_steps ? expr->traversal.items : NULL;
    if (!is_named || len > 2 || (len > 0 && steps[0].kind != TFH_ACCESS_NAME) ||
        (len > 1 && steps[1].kind != TFH_ACCESS_INDEX)) {
        if (expr->kind != TFH_EXPR_INVALID)
            tfh_error(decoder->diags, attribute->source, expr->span, "Invalid provider reference",
                      "Write a provider's local name, or its name and alias, as in aws.west.");
        return false;
    }
    tfh_check_provider_name(decoder, name, attribute->source, expr->span);
    *ref = (struct tfh_provider_ref){.name = name};
    if (len > 0)
        ref->alias = steps[0].name;
    if (len > 1) {
        struct tfh_attribute key = tfh_part_of(attribute, steps[1].key);
        ref->key = tfh_copy(decoder->arena, &key, sizeof key);
        tfh_note_extension(decoder, "An index on a provider", attribute->source, steps[1].span);
    }
    return true;
}

struct tfh_provider_ref tfh_decode_own_provider(struct tfh_decoder *decoder,
                                                const struct tfh_attribute *attribute,
                                                struct tfh_str type)
{
    struct tfh_provider_ref ref = {tfh_str_cut(&type, '_')};
    if (attribute != NULL)
        tfh_decode_provider_ref(decoder, attribute, attribute->expr, &ref);
    return ref;
}

static void note_reference(void *found, const struct tfh_expr *mention)
{
    *(bool *)found |= mention->kind == TFH_EXPR_TRAVERSAL;
}

bool tfh_has_references(const struct tfh_attribute *attribute)
{
    bool found = false;
    if (attribute != NULL)
        tfh_mentions_visit((struct tfh_mention_visitor){note_reference, &found}, attribute->expr);
    return found;
}

void tfh_check_repetition(struct tfh_decoder *decoder, const struct tfh_repetition *repetition)
{
    const struct tfh_attribute *first = tfh_repeats(repetition);
    const struct tfh_attribute *second =
        repetition->enabled != NULL ? repetition->enabled : repetition->for_each;
    if (first != NULL && second != NULL && first != second && first->source == second->source)
        tfh_error(decoder->diags, second->source, second->name_span, "Two ways of repeating",
                  "A block can have \"%.*s\" or \"%.*s\", but not both.", TFH_ARG(first->name),
                  TFH_ARG(second->name));
    if (repetition->enabled != NULL)
        tfh_note_extension(decoder, "\"enabled\" in a lifecycle block", repetition->enabled->source,
                           repetition->enabled->name_span);
}

static bool is_in_override(const struct tfh_module *module, const struct tfh_block *block)
{
    /* Override files come last. */
    for (size_t i = module->files.len; i > 0 && module->files.items[i - 1].is_override; i--)
        if (module->files.items[i - 1].source == block->source)
            return true;
    return false;
}

struct tfh_conditions tfh_decode_conditions(struct tfh_decoder *decoder, struct tfh_blocks blocks)
{
    enum {
        CONDITION,
        ERROR_MESSAGE
    };
    static const struct tfh_body_spec spec = {
        .what = "a condition's block",
        .arguments = {[CONDITION] = TFH_STR_INIT("condition"),
                      [ERROR_MESSAGE] = TFH_STR_INIT("error_message")},
    };
    struct tfh_conditions conditions = {0};
    TFH_EACH (block, blocks) {
        if (is_in_override(decoder->module, block))
            tfh_error(decoder->diags, block->source, block->header, "Block cannot be overridden",
                      "A %.*s block belongs in the original block, not in an override file.",
                      TFH_ARG(block->type));
        struct tfh_fields fields;
        tfh_fields_read(decoder, &spec, block, TFH_STR(""), &fields);
        struct tfh_condition condition = {
            tfh_field_required(decoder, &spec, block, &fields, CONDITION),
            tfh_field_required(decoder, &spec, block, &fields, ERROR_MESSAGE)};
        if (condition.condition != NULL && condition.error_message != NULL)
            TFH_PUSH(decoder->arena, &conditions, condition);
    }
    return conditions;
}
