/* decoder.c - keep the tables of declarations and provider requirements. */
#include "config/decode/decoder.h"

#include "base/ascii.h"

static void check_label(struct tfh_decoder *decoder, const struct tfh_block *block, size_t label)
{
    if (!tfh_is_identifier(block->labels[label].text))
        tfh_error(decoder->diags, block->source, block->labels[label].span, "Invalid name",
                  "A name starts with a letter or an underscore, and holds only letters, digits, "
                  "underscores and dashes.");
}

struct tfh_str tfh_block_alias(const struct tfh_block *block)
{
    const struct tfh_attribute *alias = tfh_body_attribute(&block->body, TFH_STR("alias"));
    if (alias != NULL && alias->expr->kind == TFH_EXPR_STRING)
        return alias->expr->text;
    return alias != NULL ? tfh_expr_keyword(alias->expr) : (struct tfh_str){0};
}

struct tfh_str tfh_block_address(struct tfh_arena *arena, const struct tfh_block *block)
{
    struct tfh_str address = block->type;
    if (tfh_str_is(block->type, "variable"))
        address = TFH_STR("var");
    else if (tfh_str_is(block->type, "resource"))
        address = TFH_STR("");
    for (size_t i = 0; i < block->n_labels; i++)
        address = tfh_join_address(arena, address, block->labels[i].text);
    if (tfh_str_is(block->type, "provider"))
        address = tfh_join_address(arena, address, tfh_block_alias(block));
    return address;
}

struct tfh_decl tfh_decl_of(struct tfh_decoder *decoder, enum tfh_decl_kind kind,
                            const struct tfh_block *block)
{
    for (size_t i = 0; i < block->n_labels; i++)
        check_label(decoder, block, i);
    return (struct tfh_decl){
        .kind = kind,
        .name = block->n_labels > 0 ? block->labels[block->n_labels - 1].text : block->type,
        .address = tfh_block_address(decoder->arena, block),
        .source = block->source,
        .span = block->header,
    };
}

bool tfh_declare(struct tfh_decoder *decoder, struct tfh_decl *decl)
{
    struct tfh_module *module = decoder->module;
    const struct tfh_decl *first = NULL;
    if (decl->kind != TFH_DECL_IMPORT)
        first = tfh_table_add(decoder->arena, &module->by_address, decl->address, decl);
    if (first != NULL) {
        struct tfh_str file = tfh_filename_base(first->source->path);
        tfh_error(decoder->diags, decl->source, decl->span, "Declared twice",
                  "%.*s is already declared at %.*s:%u.%s", TFH_ARG(decl->address), TFH_ARG(file),
                  tfh_source_position(&decoder->lines, first->source, first->span.start).line,
                  decl->kind == TFH_DECL_PROVIDER
                      ? " A second configuration needs an alias of its own."
                      : "");
        return false;
    }
    decl->index = (uint32_t)module->decls.len;
    TFH_PUSH(decoder->arena, &module->decls, decl);
    return true;
}

void tfh_note_extension(struct tfh_decoder *decoder, const char *what,
                        const struct tfh_source *source, struct tfh_span span)
{
    TFH_PUSH(decoder->arena, &decoder->module->extensions,
             (struct tfh_extension){what, source, span});
}

void tfh_note_terraform_only(struct tfh_decoder *decoder, const char *what,
                             const struct tfh_source *source, struct tfh_span span)
{
    TFH_PUSH(decoder->arena, &decoder->module->extensions,
             (struct tfh_extension){what, source, span, .is_terraform_only = true});
}

void tfh_check_provider_name(struct tfh_decoder *decoder, struct tfh_str name,
                             const struct tfh_source *source, struct tfh_span span)
{
    bool is_valid = name.len > 0 && name.ptr[name.len - 1] != '-';
    for (size_t i = 0; i < name.len; i++) {
        unsigned char byte = (unsigned char)name.ptr[i];
        is_valid &= (byte >= 'a' && byte <= 'z') || tfh_is_digit(byte) || byte >= 0x80 ||
                    (byte == '-' && i > 0 && name.ptr[i - 1] != '-');
    }
    if (!is_valid)
        tfh_error(
            decoder->diags, source, span, "Invalid provider name",
            "A provider's local name holds only lower-case letters, digits and single dashes.");
}

uint32_t tfh_require_provider(struct tfh_decoder *decoder, struct tfh_str name,
                              const struct tfh_source *source, struct tfh_span span)
{
    struct tfh_module *module = decoder->module;
    size_t index = tfh_module_requirement(module, name);
    if (index != TFH_NOT_FOUND)
        return (uint32_t)index;
    struct tfh_requirement implied = {.name = name, .source = source, .span = span};
    implied.provider_source = tfh_module_provider_source(decoder->arena, module, name);
    index = module->requirements.len;
    TFH_PUSH(decoder->arena, &module->requirements, implied);
    tfh_table_add(decoder->arena, &module->requirement_indices, name,
                  tfh_copy(decoder->arena, &index, sizeof index));
    return (uint32_t)index;
}
