/* blocks.c - find and read nested blocks. */
#include "config/blocks.h"

#include "syntax/parse.h"

struct tfh_str tfh_block_made_type(const struct tfh_block *block)
{
    return block->n_labels > 0 && tfh_str_is(block->type, "dynamic") ? block->labels[0].text
                                                                     : block->type;
}

bool tfh_is_json_property(const struct tfh_body *body, const struct tfh_attribute *attribute)
{
    return body->is_json && tfh_source_is_json(attribute->source);
}

bool tfh_json_holds_dynamic(const struct tfh_expr *expr)
{
    if (expr->kind == TFH_EXPR_TUPLE) {
        TFH_EACH (item, expr->list)
            if (tfh_json_holds_dynamic(*item))
                return true;
    } else if (expr->kind == TFH_EXPR_OBJECT) {
        TFH_EACH (item, expr->object)
            if ((tfh_str_is(tfh_expr_keyword(item->key), "dynamic") &&
                 item->value->kind == TFH_EXPR_OBJECT) ||
                tfh_json_holds_dynamic(item->value))
                return true;
    }
    return false;
}

struct tfh_blocks tfh_body_blocks(struct tfh_arena *arena, struct tfh_diags *diags,
                                  const struct tfh_body *body, struct tfh_str type, size_t n_labels)
{
    struct tfh_blocks written = {0}, found = {0};
    TFH_EACH (attribute, body->attributes) {
        bool is_dynamic = tfh_str_is(attribute->name, "dynamic");
        if ((is_dynamic || tfh_str_eq(attribute->name, type)) &&
            tfh_is_json_property(body, attribute))
            tfh_json_blocks(arena, diags, attribute, is_dynamic ? 1 : n_labels, &written);
    }
    TFH_EACH (block, written)
        if (tfh_str_eq(tfh_block_made_type(block), type))
            TFH_PUSH(arena, &found, *block);
    TFH_EACH (block, body->blocks)
        if (tfh_str_eq(tfh_block_made_type(block), type))
            TFH_PUSH(arena, &found, *block);
    return found;
}

static bool read_argument(struct tfh_diags *diags, const struct tfh_body *body,
                          const struct tfh_attribute *attribute, struct tfh_dynamic *dynamic)
{
    if (tfh_str_is(attribute->name, "for_each")) {
        dynamic->for_each = attribute;
    } else if (tfh_str_is(attribute->name, "labels")) {
        dynamic->labels = attribute;
    } else if (tfh_str_is(attribute->name, "iterator")) {
        dynamic->iterator = tfh_expr_keyword(attribute->expr);
        if (dynamic->iterator.len == 0)
            tfh_error(diags, attribute->source, attribute->expr->span, "Invalid iterator",
                      "An iterator is one name, without quotes.");
        return dynamic->iterator.len > 0;
    } else if (!body->is_json || !tfh_str_is(attribute->name, "content")) {
        tfh_error(diags, attribute->source, attribute->name_span, "Unsupported argument",
                  "A dynamic block sets for_each, iterator and labels. \"%.*s\" belongs in its "
                  "content block.",
                  TFH_ARG(attribute->name));
        return false;
    }
    return true;
}

bool tfh_dynamic_read(struct tfh_arena *arena, struct tfh_diags *diags,
                      const struct tfh_block *block, struct tfh_dynamic *dynamic)
{
    const struct tfh_body *body = &block->body;
    struct tfh_str type = tfh_block_made_type(block);
    *dynamic = (struct tfh_dynamic){.type = type, .iterator = type};
    TFH_EACH (attribute, body->attributes)
        if (!read_argument(diags, body, attribute, dynamic))
            return false;
    struct tfh_blocks inner =
        body->is_json ? tfh_body_blocks(arena, diags, body, TFH_STR("content"), 0) : body->blocks;
    if (block->n_labels != 1 || dynamic->for_each == NULL || inner.len != 1 ||
        !tfh_str_is(inner.items->type, "content") || inner.items->n_labels > 0) {
        tfh_error(diags, block->source, block->header, "Invalid dynamic block",
                  "A dynamic block has one label, a for_each argument, and one content block.");
        return false;
    }
    dynamic->content = inner.items;
    return true;
}
