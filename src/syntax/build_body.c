/* build_body.c - blocks and bodies, as the grammar asks for them. */
#include "syntax/parser.h"

#include "base/table.h"

/* Up to this many attributes, comparing each pair beats hashing. */
#define FEW_ATTRIBUTES 24

static void report_repeat(struct tfh_parser *parser, const struct tfh_attribute *first,
                          const struct tfh_attribute *again)
{
    if (parser->saw_merge_marker)
        return;
    const char *line = tfh_parser_where(parser, first->name_span.start);
    if (parser->source->is_secret)
        tfh_parser_error(parser, again->name_span, "Argument set twice",
                         "This name is already set %s. Keep one of the two.", line);
    else
        tfh_parser_error(parser, again->name_span, "Argument set twice",
                         "\"%.*s\" is already set %s. Keep one of the two.", TFH_ARG(again->name),
                         line);
}

/* Copies the attributes from `first` on, each name once. */
static struct tfh_attributes take_attributes(struct tfh_parser *parser, size_t first)
{
    size_t count = parser->attributes.len - first;
    struct tfh_body kept = {.attributes = {TFH_ARRAY(parser->arena, struct tfh_attribute, count)}};
    struct tfh_arena_mark mark = tfh_arena_mark(parser->arena);
    struct tfh_table by_name = {0};
    uint64_t seen = 0; /* a bit for each name, which it shares with few others */
    if (count > FEW_ATTRIBUTES)
        tfh_table_reserve(parser->arena, &by_name, count);
    for (size_t i = 0; i < count; i++) {
        const struct tfh_attribute *attribute = &parser->attributes.items[first + i],
                                   *earlier = NULL;
        struct tfh_str name = attribute->name;
        uint64_t bit = UINT64_C(1) << (name.len * 5 + (unsigned char)name.ptr[name.len - 1]) % 64;
        if (count > FEW_ATTRIBUTES)
            earlier = tfh_table_add(parser->arena, &by_name, name, attribute);
        else if (seen & bit)
            earlier = tfh_body_attribute(&kept, name);
        seen |= bit;
        if (earlier != NULL)
            report_repeat(parser, earlier, attribute);
        else
            kept.attributes.items[kept.attributes.len++] = *attribute;
    }
    if (count > FEW_ATTRIBUTES &&
        kept.attributes.len == count) /* else a diagnostic may lie there */
        tfh_arena_rewind(parser->arena, mark);
    parser->attributes.len = first;
    kept.attributes.cap = kept.attributes.len;
    return kept.attributes;
}

struct tfh_body tfh_build_body(struct tfh_parser *parser, size_t first_attribute,
                               size_t first_block)
{
    struct tfh_body body = {.attributes = take_attributes(parser, first_attribute)};
    size_t count = parser->blocks.len - first_block;
    if (count > 0)
        body.blocks =
            (struct tfh_blocks){tfh_copy(parser->arena, &parser->blocks.items[first_block],
                                         count * sizeof(struct tfh_block)),
                                count, count};
    parser->blocks.len = first_block;
    return body;
}

/* The block waits on the stack, under its own blocks.  Until it closes, it ends at its brace. */
struct tfh_block_opening tfh_open_block(struct tfh_parser *parser, struct tfh_span brace)
{
    size_t n_labels = parser->labels.len;
    struct tfh_span type = parser->block_type;
    struct tfh_block block = {
        .type = tfh_parser_name(parser, type),
        .labels =
            tfh_copy(parser->arena, parser->labels.items, n_labels * sizeof(struct tfh_label)),
        .n_labels = n_labels,
        .source = parser->source,
        .header = {type.start,
                   n_labels > 0 ? parser->labels.items[n_labels - 1].span.end : type.end},
        .span = {type.start, brace.end},
    };
    parser->labels.len = 0;
    TFH_STACK_PUSH(parser->blocks, block);
    return (struct tfh_block_opening){(uint32_t)parser->blocks.len - 1,
                                      (uint32_t)parser->attributes.len};
}

void tfh_enter_block(struct tfh_parser *parser, struct tfh_span newline)
{
    parser->resume = newline.end;
    if (++parser->open_blocks > TFH_MAX_NESTING)
        tfh_report_too_deep(parser, newline);
}

void tfh_close_block(struct tfh_parser *parser, struct tfh_block_opening opening,
                     struct tfh_span closer)
{
    struct tfh_block *block = &parser->blocks.items[opening.block];
    block->body = tfh_build_body(parser, opening.first_attribute, opening.block + 1);
    block->span.end = closer.end;
    parser->resume = closer.end;
}
