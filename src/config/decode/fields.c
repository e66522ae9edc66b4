/* fields.c - sort bodies, merge their overrides, and report what does not belong. */
#include "config/decode/fields.h"
#include "base/suggest.h"
#include "config/blocks.h"
#include "syntax/parse.h"

static size_t find_argument(const struct tfh_body_spec *spec, struct tfh_str name)
{
    for (size_t i = 0; i < TFH_MAX_ARGUMENTS && spec->arguments[i].len > 0; i++)
        if (tfh_str_eq(spec->arguments[i], name))
            return i;
    return TFH_NOT_FOUND;
}

static size_t find_block(const struct tfh_body_spec *spec, struct tfh_str type)
{
    for (size_t i = 0; i < TFH_MAX_BLOCK_TYPES && spec->blocks[i].type.len > 0; i++)
        if (tfh_str_eq(spec->blocks[i].type, type))
            return i;
    return TFH_NOT_FOUND;
}

struct tfh_diag *tfh_report_stray(struct tfh_decoder *decoder, const struct tfh_body_spec *spec,
                                  const struct tfh_source *source, struct tfh_span span,
                                  struct tfh_str name, bool is_block)
{
    struct tfh_suggestion near = {.given = name};
    for (size_t i = 0; i < TFH_MAX_ARGUMENTS && spec->arguments[i].len > 0; i++)
        tfh_suggest(&near, spec->arguments[i]);
    for (size_t i = 0; i < TFH_MAX_BLOCK_TYPES && spec->blocks[i].type.len > 0; i++)
        tfh_suggest(&near, spec->blocks[i].type);
    const char *advice = tfh_suggestion_text(decoder->scratch, &near);
    if (tfh_str_eq(near.best, name))
        advice = is_block ? " It is an argument: put \"=\" after its name."
                          : " It is a block: leave out the \"=\".";
    return tfh_error(decoder->diags, source, span,
                     is_block ? "Unsupported block" : "Unsupported argument",
                     "There is no %s \"%.*s\" in %s.%s", is_block ? "block" : "argument",
                     TFH_ARG(name), spec->what, advice);
}

void tfh_refuse_reserved(struct tfh_decoder *decoder, const struct tfh_body_spec *spec,
                         struct tfh_blocks blocks)
{
    TFH_EACH (block, blocks)
        tfh_error(decoder->diags, block->source, block->header, "Reserved block",
                  "A %.*s block cannot stand in %s.", TFH_ARG(block->type), spec->what);
}

static bool has_right_labels(struct tfh_decoder *decoder, const struct tfh_block_spec *spec,
                             const struct tfh_block *block)
{
    if (block->n_labels == spec->n_labels)
        return true;
    tfh_error(decoder->diags, block->source, block->header,
              block->n_labels < spec->n_labels ? "Missing block label" : "Extra block label",
              "A %.*s block takes %s.", TFH_ARG(spec->type),
              spec->n_labels > 0 ? spec->labels : "no labels");
    return false;
}

static void override_rest(struct tfh_decoder *decoder, struct tfh_body *rest, struct tfh_body newer)
{
    struct tfh_table replaced = {0};
    TFH_EACH (attribute, newer.attributes)
        tfh_table_add(decoder->scratch, &replaced, attribute->name, attribute);
    TFH_EACH (block, newer.blocks)
        tfh_table_add(decoder->scratch, &replaced, tfh_block_made_type(block), block);
    TFH_EACH (attribute, rest->attributes)
        if (tfh_table_get(&replaced, attribute->name) == NULL)
            TFH_PUSH(decoder->arena, &newer.attributes, *attribute);
    TFH_EACH (block, rest->blocks)
        if (tfh_table_get(&replaced, tfh_block_made_type(block)) == NULL)
            TFH_PUSH(decoder->arena, &newer.blocks, *block);
    newer.is_json |= rest->is_json;
    *rest = newer;
}

/* Whether the object's text is also a block's: bare names, "=", and a line for each. */
static bool reads_as_block(const struct tfh_source *source, const struct tfh_expr *object)
{
    uint32_t previous_end = object->span.start + 1;
    TFH_EACH (item, object->object) {
        struct tfh_str before =
            tfh_source_text(source, (struct tfh_span){previous_end, item->key->span.start});
        struct tfh_str between = tfh_source_text(
            source, (struct tfh_span){item->key->span.end, item->value->span.start});
        if (!tfh_is_identifier(tfh_source_text(source, item->key->span)) ||
            !tfh_str_is(tfh_str_trim(between), "=") ||
            tfh_str_starts(tfh_str_trim(before), TFH_STR(",")))
            return false;
        previous_end = item->value->span.end;
    }
    struct tfh_str after =
        tfh_source_text(source, (struct tfh_span){previous_end, object->span.end});
    return !tfh_str_starts(tfh_str_trim(after), TFH_STR(","));
}

static void offer_block(struct tfh_decoder *decoder, struct tfh_diag *diag,
                        const struct tfh_attribute *attribute)
{
    struct tfh_span gap = {attribute->name_span.end, attribute->expr->span.start};
    if (attribute->expr->kind == TFH_EXPR_OBJECT &&
        reads_as_block(attribute->source, attribute->expr) &&
        tfh_str_is(tfh_str_trim(tfh_source_text(attribute->source, gap)), "="))
        tfh_diag_edit(decoder->diags, diag, TFH_FIX_SAFE, TFH_STR("Remove the \"=\""),
                      (struct tfh_edit){gap, TFH_STR(" ")});
}

static void sort_attributes(struct tfh_decoder *decoder, const struct tfh_body_spec *spec,
                            const struct tfh_body *body, struct tfh_fields *found)
{
    TFH_EACH (attribute, body->attributes) {
        size_t argument = find_argument(spec, attribute->name);
        size_t type = argument == TFH_NOT_FOUND ? find_block(spec, attribute->name) : TFH_NOT_FOUND;
        if (argument != TFH_NOT_FOUND) {
            if (found->arguments[argument] != NULL)
                tfh_error(decoder->diags, attribute->source, attribute->name_span,
                          "Argument set twice", "\"%.*s\" is already set in this block.",
                          TFH_ARG(attribute->name));
            found->arguments[argument] = attribute;
        } else if (type != TFH_NOT_FOUND && body->is_json) {
            struct tfh_blocks blocks = {0};
            tfh_json_blocks(decoder->arena, decoder->diags, attribute, spec->blocks[type].n_labels,
                            &blocks);
            TFH_EACH (block, blocks)
                TFH_PUSH(decoder->scratch, &found->blocks[type], *block);
        } else if (spec->keeps_rest &&
                   !(type != TFH_NOT_FOUND && tfh_str_is(attribute->name, "lifecycle"))) {
            TFH_ADD_TO_RUN(decoder->arena, &found->rest.attributes, attribute);
        } else {
            struct tfh_diag *diag = tfh_report_stray(decoder, spec, attribute->source,
                                                     attribute->name_span, attribute->name, false);
            if (type != TFH_NOT_FOUND && spec->blocks[type].n_labels == 0)
                offer_block(decoder, diag, attribute);
        }
    }
}

static void sort_blocks(struct tfh_decoder *decoder, const struct tfh_body_spec *spec,
                        const struct tfh_body *body, struct tfh_fields *found)
{
    size_t n_escapes = 0;
    TFH_EACH (block, body->blocks) {
        size_t type = find_block(spec, block->type);
        if (type != TFH_NOT_FOUND) {
            if (has_right_labels(decoder, &spec->blocks[type], block))
                TFH_ADD_TO_RUN(decoder->scratch, &found->blocks[type], block);
        } else if (spec->keeps_rest && tfh_str_is(block->type, "_")) {
            /* Terraform's escape for a provider's argument that is named like a meta-argument. */
            if (n_escapes++ > 0)
                tfh_error(decoder->diags, block->source, block->header, "Second escaping block",
                          "Move these into the first \"_\" block.");
            TFH_EACH (attribute, block->body.attributes)
                TFH_PUSH(decoder->arena, &found->rest.attributes, *attribute);
            TFH_EACH (inner, block->body.blocks)
                TFH_PUSH(decoder->arena, &found->rest.blocks, *inner);
        } else if (spec->keeps_rest) {
            TFH_ADD_TO_RUN(decoder->arena, &found->rest.blocks, block);
        } else {
            tfh_report_stray(decoder, spec, block->source, block->header, block->type, true);
        }
    }
}

static void sort_body(struct tfh_decoder *decoder, const struct tfh_body_spec *spec,
                      const struct tfh_body *body, struct tfh_fields *found)
{
    *found = (struct tfh_fields){.rest.is_json = body->is_json};
    sort_attributes(decoder, spec, body, found);
    sort_blocks(decoder, spec, body, found);
}

void tfh_fields_add(struct tfh_decoder *decoder, const struct tfh_body_spec *spec,
                    const struct tfh_body *body, struct tfh_fields *fields)
{
    struct tfh_fields newer;
    sort_body(decoder, spec, body, &newer);
    for (size_t i = 0; i < TFH_MAX_ARGUMENTS; i++)
        if (newer.arguments[i] != NULL)
            fields->arguments[i] = newer.arguments[i];
    for (size_t i = 0; i < TFH_MAX_BLOCK_TYPES; i++) {
        if (newer.blocks[i].len > 0 && !spec->blocks[i].accumulates)
            fields->blocks[i] = (struct tfh_blocks){0};
        TFH_EACH (block, newer.blocks[i])
            TFH_PUSH(decoder->scratch, &fields->blocks[i], *block);
    }
    override_rest(decoder, &fields->rest, newer.rest);
}

void tfh_fields_read(struct tfh_decoder *decoder, const struct tfh_body_spec *spec,
                     const struct tfh_block *block, struct tfh_str address,
                     struct tfh_fields *fields)
{
    sort_body(decoder, spec, &block->body, fields);
    struct tfh_override_blocks *overrides = tfh_table_get(&decoder->overrides, address);
    if (overrides == NULL)
        return;
    overrides->is_used = true;
    TFH_EACH (override, overrides->blocks)
        tfh_fields_add(decoder, spec, &override->body, fields);
}

const struct tfh_attribute *tfh_field_required(struct tfh_decoder *decoder,
                                               const struct tfh_body_spec *spec,
                                               const struct tfh_block *block,
                                               const struct tfh_fields *fields, size_t argument)
{
    if (fields->arguments[argument] == NULL)
        tfh_error(decoder->diags, block->source, block->header, "Missing required argument",
                  "\"%.*s\" must be set in %s.", TFH_ARG(spec->arguments[argument]), spec->what);
    return fields->arguments[argument];
}
