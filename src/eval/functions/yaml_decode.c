/* yaml_decode.c - yamldecode, through libyaml's parser.
 *
 * An alias shares its anchor's value, so it costs nothing here; the evaluator weighs the result.
 */
#include <math.h>
#include <yaml.h>

#include "base/limits.h"
#include "eval/functions/calendar.h"
#include "eval/functions/encoding.h"
#include "eval/functions/yaml.h"
#include "syntax/text.h"
#include "value/convert.h"
#include "value/number.h"

/* Outside an expression, how much larger than its text aliases may make a value. */
#define MOST_GROWTH 256

/* An event, with its text in the arena. */
struct event {
    yaml_event_type_t type;
    struct tfh_str anchor, tag, text; /* the standard tags are without their prefix */
    yaml_scalar_style_t style;
    size_t line;
};

struct decoder {
    struct tfh_arena *arena;
    struct tfh_function_call *call; /* NULL outside an expression */
    struct tfh_yaml_reading how;
    size_t spare_fields; /* without a call: how many more may be merged */
    size_t end_line;     /* after the last scalar */
    yaml_parser_t parser;
    struct event node; /* the last one read */
    struct tfh_table anchors;
};

static const struct tfh_value *refuse(struct decoder *decoder, const char *why)
{
    if (decoder->call == NULL)
        return NULL;
    return tfh_call_fail(decoder->call, 0, "The YAML is faulty at line %zu: %s.",
                         decoder->node.line + 1, why);
}

static struct tfh_str keep(const struct decoder *decoder, const yaml_char_t *text)
{
    return text != NULL ? tfh_str_copy(decoder->arena, tfh_str_of((const char *)text))
                        : (struct tfh_str){0};
}

static bool advance(struct decoder *decoder)
{
    yaml_event_t event;
    struct event *node = &decoder->node;
    if (decoder->call != NULL && !tfh_call_afford(decoder->call, 1, sizeof(struct tfh_value)))
        return false;
    if (!yaml_parser_parse(&decoder->parser, &event)) {
        node->line = decoder->parser.problem_mark.line;
        refuse(decoder,
               decoder->parser.problem != NULL ? decoder->parser.problem : "it is too big");
        return false;
    }
    *node = (struct event){event.type, .line = event.start_mark.line};
    if (event.type == YAML_ALIAS_EVENT) {
        node->text = keep(decoder, event.data.alias.anchor);
    } else if (event.type == YAML_SCALAR_EVENT) {
        struct tfh_str text = {(const char *)event.data.scalar.value, event.data.scalar.length};
        node->anchor = keep(decoder, event.data.scalar.anchor);
        node->tag = keep(decoder, event.data.scalar.tag);
        node->text = tfh_str_copy(decoder->arena, text);
        node->style = event.data.scalar.style;
    } else if (event.type == YAML_SEQUENCE_START_EVENT) {
        node->anchor = keep(decoder, event.data.sequence_start.anchor);
        node->tag = keep(decoder, event.data.sequence_start.tag);
    } else if (event.type == YAML_MAPPING_START_EVENT) {
        node->anchor = keep(decoder, event.data.mapping_start.anchor);
        node->tag = keep(decoder, event.data.mapping_start.tag);
    }
    if (event.type == YAML_SCALAR_EVENT || event.type == YAML_ALIAS_EVENT ||
        event.end_mark.index > event.start_mark.index)
        decoder->end_line = event.end_mark.line + (event.end_mark.column > 0);
    tfh_take(&node->tag, "tag:yaml.org,2002:");
    yaml_event_delete(&event);
    return true;
}

static const struct tfh_value *keyword_value(struct tfh_arena *arena, struct tfh_str text)
{
    static const char *const truths[] = {"true", "True", "TRUE", "y",  "Y",  "yes",
                                         "Yes",  "YES",  "on",   "On", "ON", NULL};
    static const char *const untruths[] = {"false", "False", "FALSE", "n",   "N",   "no",
                                           "No",    "NO",    "off",   "Off", "OFF", NULL};
    static const char *const nulls[] = {"", "~", "null", "Null", "NULL", NULL};
    static const char *const infinities[] = {".inf", ".Inf", ".INF", NULL};
    if (text.len > strlen("false"))
        return NULL;
    if (tfh_str_among(text, truths))
        return &tfh_true;
    if (tfh_str_among(text, untruths))
        return &tfh_false;
    if (tfh_str_among(text, nulls))
        return &tfh_null_value;
    bool is_negative = !tfh_take(&text, "+") && tfh_take(&text, "-");
    return tfh_str_among(text, infinities)
               ? tfh_number_from_double(arena, is_negative ? -INFINITY : INFINITY)
               : NULL;
}

static const struct tfh_value *number_value(struct tfh_arena *arena, struct tfh_str text)
{
    struct tfh_str digits = text;
    int base = 0;
    if (tfh_take(&digits, "0x"))
        base = 16;
    else if (tfh_take(&digits, "0o"))
        base = 8;
    if (base > 0)
        return digits.len > 0 && tfh_hex_digit(digits.ptr[0]) >= 0
                   ? tfh_number_parse_integer(arena, digits, base)
                   : NULL;
    return strspn(text.ptr, "0123456789+-.eE") == text.len ? tfh_number_parse(arena, text) : NULL;
}

/* What text without quotes stands for.  NULL for NaN. */
static const struct tfh_value *unquoted_value(struct tfh_arena *arena, struct tfh_str text)
{
    static const char *const not_numbers[] = {".nan", ".NaN", ".NAN", NULL};
    const struct tfh_value *value = keyword_value(arena, text);
    if (value == NULL)
        value = number_value(arena, text);
    if (value != NULL)
        return value;
    struct tfh_moment moment;
    if (tfh_moment_parse(text, TFH_MOMENT_YAML, &moment))
        return tfh_string(arena, tfh_moment_text(arena, moment));
    return tfh_str_among(text, not_numbers) ? NULL : tfh_string_normalised(arena, text);
}

/* Terraform reads a block as it does plain text, and then makes it a string again. */
static const struct tfh_value *block_value(struct tfh_arena *arena, struct tfh_str text)
{
    const struct tfh_value *value = unquoted_value(arena, text);
    return value != NULL ? tfh_convert(arena, value, &tfh_string_type, NULL) : NULL;
}

/* NULL if the text does not fit the tag, or the tag is not a standard one. */
static const struct tfh_value *tagged_value(struct tfh_arena *arena, struct tfh_str tag,
                                            struct tfh_str text)
{
    struct tfh_str bytes;
    struct tfh_moment moment;
    if (tfh_str_is(tag, "null"))
        return &tfh_null_value;
    if (tfh_str_is(tag, "str") ||
        (tfh_str_is(tag, "binary") && tfh_base64_decode(arena, text, &bytes)))
        return tfh_string_normalised(arena, text);
    if (tfh_str_is(tag, "timestamp") && tfh_moment_parse(text, TFH_MOMENT_YAML, &moment))
        return unquoted_value(arena, text);
    bool is_number = tfh_str_is(tag, "int") || tfh_str_is(tag, "float");
    if (!is_number && !tfh_str_is(tag, "bool"))
        return NULL;
    const struct tfh_value *value =
        unquoted_value(arena, is_number ? tfh_str_without(arena, text, '_') : text);
    return value != NULL && value->kind != TFH_STRING ? value : NULL;
}

static bool is_spelled(struct tfh_arena *arena, const struct tfh_value *value, struct tfh_str text)
{
    if (value == NULL || tfh_is_null(value))
        return value != NULL;
    return tfh_str_eq(tfh_text(tfh_convert(arena, value, &tfh_string_type, NULL)), text);
}

static const struct tfh_value *read_scalar(struct decoder *decoder)
{
    struct tfh_arena *arena = decoder->arena;
    const struct event *node = &decoder->node;
    const struct tfh_value *value;
    if (node->tag.len > 0) {
        value = tagged_value(arena, node->tag, node->text);
        if (value != NULL && (node->style == YAML_SINGLE_QUOTED_SCALAR_STYLE ||
                              node->style == YAML_DOUBLE_QUOTED_SCALAR_STYLE))
            value = tfh_string_normalised(arena, node->text);
    } else if (node->style == YAML_PLAIN_SCALAR_STYLE) {
        value = unquoted_value(arena, node->text);
    } else if (node->style == YAML_LITERAL_SCALAR_STYLE ||
               node->style == YAML_FOLDED_SCALAR_STYLE) {
        value = block_value(arena, node->text);
    } else {
        value = tfh_string_normalised(arena, node->text);
    }
    if (decoder->how.keeps_spelling && node->tag.len == 0 && !is_spelled(arena, value, node->text))
        value = tfh_string_normalised(arena, node->text);
    if (value != NULL)
        return decoder->how.lines != NULL ? tfh_copy(arena, value, sizeof *value) : value;
    return refuse(decoder,
                  node->tag.len > 0
                      ? "a tag is no standard one, such as !!str, or does not fit its value"
                      : "NaN is no value in Terraform");
}

static const struct tfh_value *read_node(struct decoder *decoder, size_t depth);

static const struct tfh_value *read_sequence(struct decoder *decoder, size_t depth)
{
    struct tfh_arena *arena = decoder->arena;
    struct tfh_values items = {0};
    while (advance(decoder)) {
        if (decoder->node.type == YAML_SEQUENCE_END_EVENT)
            return tfh_tuple(arena, items.items, items.len);
        const struct tfh_value *item = read_node(decoder, depth);
        if (item == NULL)
            break;
        TFH_PUSH(arena, &items, item);
    }
    return NULL;
}

static bool merge_into(struct decoder *decoder, struct tfh_field_list *fields,
                       const struct tfh_value *from)
{
    if (from->kind != TFH_OBJECT) {
        refuse(decoder, "<< needs a mapping");
        return false;
    }
    if (decoder->call != NULL
            ? !tfh_call_afford(decoder->call, fields->len + from->len, 2 * sizeof(struct tfh_field))
            : from->len > decoder->spare_fields)
        return false;
    decoder->spare_fields -= from->len;
    for (size_t i = 0; i < from->len; i++)
        TFH_PUSH(decoder->arena, fields, (struct tfh_field){from->keys[i], from->items[i]});
    return true;
}

/* As YAML has it: own keys are distinct, and win over merged ones. */
static const struct tfh_value *strict_mapping(struct tfh_arena *arena, struct tfh_field_list own,
                                              struct tfh_field_list merged)
{
    const struct tfh_value *mapping = tfh_from_fields(arena, NULL, own.items, own.len);
    if (mapping->len < own.len)
        return NULL;
    if (merged.len == 0)
        return mapping;
    TFH_EACH (field, own)
        TFH_PUSH(arena, &merged, *field);
    return tfh_from_fields(arena, NULL, merged.items, merged.len);
}

static void note_lines(struct decoder *decoder, const struct tfh_value *value, size_t start)
{
    if (decoder->how.lines == NULL || value == NULL)
        return;
    struct tfh_yaml_lines lines = {start, decoder->end_line};
    *tfh_table_slot(decoder->arena, decoder->how.lines,
                    tfh_str_copy(decoder->arena, TFH_KEY(value))) =
        tfh_copy(decoder->arena, &lines, sizeof lines);
}

static const struct tfh_value *read_mapping(struct decoder *decoder, size_t depth)
{
    struct tfh_arena *arena = decoder->arena;
    struct tfh_field_list fields = {0}, merged = {0};
    bool is_strict = decoder->call == NULL;
    while (advance(decoder)) {
        if (decoder->node.type == YAML_MAPPING_END_EVENT)
            return is_strict ? strict_mapping(arena, fields, merged)
                             : tfh_from_fields(arena, NULL, fields.items, fields.len);
        size_t line = decoder->node.line;
        bool is_merge = decoder->node.tag.len == 0 && tfh_str_is(decoder->node.text, "<<");
        const struct tfh_value *key = read_node(decoder, depth);
        if (key == NULL)
            break;
        key = tfh_convert(arena, key, &tfh_string_type, NULL);
        if (key == NULL || tfh_is_null(key))
            return refuse(decoder, "a key must be a string, a number or a bool");
        const struct tfh_value *value = advance(decoder) ? read_node(decoder, depth) : NULL;
        if (value == NULL ||
            (is_merge && !merge_into(decoder, is_strict ? &merged : &fields, value)))
            break;
        note_lines(decoder, value, line);
        if (!is_merge)
            TFH_PUSH(arena, &fields, (struct tfh_field){tfh_text(key), value});
    }
    return NULL;
}

/* The value that starts with the node in hand, or NULL after an error. */
static const struct tfh_value *read_node(struct decoder *decoder, size_t depth)
{
    struct event node = decoder->node;
    const struct tfh_value *value;
    if (node.type == YAML_ALIAS_EVENT) {
        value = tfh_table_get(&decoder->anchors, node.text);
        return value != NULL
                   ? value
                   : refuse(decoder, "an alias has no anchor before it, or lies within its own");
    }
    bool is_mapping = node.type == YAML_MAPPING_START_EVENT;
    if (node.type == YAML_SCALAR_EVENT)
        value = read_scalar(decoder);
    else if (depth == TFH_MAX_NESTING)
        return refuse(decoder, "it passes the nesting limit of 1000");
    else if (node.tag.len > 0 && !tfh_str_is(node.tag, is_mapping ? "map" : "seq"))
        return refuse(decoder, "a collection can have no tag but !!map or !!seq");
    else
        value = is_mapping ? read_mapping(decoder, depth + 1) : read_sequence(decoder, depth + 1);
    note_lines(decoder, value, node.line);
    if (node.anchor.len > 0)
        *tfh_table_slot(decoder->arena, &decoder->anchors, node.anchor) = (void *)value;
    return value;
}

/* Passes over the next event, which opens a stream or closes a document, to the one after it. */
static bool advance_twice(struct decoder *decoder)
{
    return advance(decoder) ? advance(decoder) : false;
}

static const struct tfh_value *read_stream(struct decoder *decoder)
{
    if (!advance_twice(decoder))
        return NULL;
    if (decoder->node.type != YAML_DOCUMENT_START_EVENT)
        return refuse(decoder, "there is no document");
    const struct tfh_value *value = advance(decoder) ? read_node(decoder, 0) : NULL;
    if (value == NULL || !advance_twice(decoder))
        return NULL;
    return decoder->node.type == YAML_STREAM_END_EVENT
               ? value
               : refuse(decoder, "a second document starts");
}

static void open_parser(yaml_parser_t *parser, struct tfh_str text)
{
    if (!yaml_parser_initialize(parser))
        tfh_out_of_memory();
    yaml_parser_set_input_string(parser, (const unsigned char *)text.ptr, text.len);
}

/* Where the next scalar in double quotes lies, in characters.  False if there is none. */
static bool find_double_quoted(yaml_parser_t *parser, size_t *start, size_t *end)
{
    yaml_token_t token;
    while (parser->flow_level <= TFH_MAX_NESTING && yaml_parser_scan(parser, &token) &&
           token.type != YAML_STREAM_END_TOKEN) {
        bool is_found = token.type == YAML_SCALAR_TOKEN &&
                        token.data.scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE;
        *start = token.start_mark.index;
        *end = token.end_mark.index;
        yaml_token_delete(&token);
        if (is_found)
            return true;
    }
    return false;
}

/* Terraform takes \' between double quotes and libyaml does not, so that backslash is dropped.
 * The quotes are found in a copy that has _' instead, which libyaml takes anywhere. */
static struct tfh_str without_quote_escapes(struct tfh_arena *arena, struct tfh_str text)
{
    if (tfh_str_find(text, TFH_STR("\\'")) == TFH_NOT_FOUND)
        return text;
    char *copy = tfh_copy(arena, text.ptr, text.len);
    for (size_t i = 0; i + 1 < text.len; i++)
        if (copy[i] == '\\' && copy[i + 1] == '\'')
            copy[i] = '_';
    yaml_parser_t parser;
    open_parser(&parser, (struct tfh_str){copy, text.len});
    struct tfh_buf out = {.arena = arena};
    size_t at = 0, index = 0;
    for (size_t start, end; find_double_quoted(&parser, &start, &end);) {
        for (bool starts_escape = false; index < end && at < text.len; index++) {
            int32_t code = tfh_next_code_point(text, &at);
            starts_escape = !starts_escape && code == '\\' && index > start;
            if (!starts_escape || at == text.len || text.ptr[at] != '\'')
                tfh_buf_character(&out, code);
        }
    }
    yaml_parser_delete(&parser);
    tfh_buf_add(&out, tfh_str_slice(text, at, text.len));
    return tfh_buf_str(&out);
}

static const struct tfh_value *decode(struct decoder decoder, struct tfh_str text)
{
    tfh_take(&text, TFH_BYTE_ORDER_MARK);
    open_parser(&decoder.parser, without_quote_escapes(decoder.arena, text));
    const struct tfh_value *value = read_stream(&decoder);
    yaml_parser_delete(&decoder.parser);
    return value;
}

static const struct tfh_value *yamldecode(struct tfh_function_call *call)
{
    return decode((struct decoder){call->arena, call},
                  call->args[0]->len > 0 ? tfh_call_text(call, 0) : TFH_STR(""));
}

const struct tfh_value *tfh_yaml_read(struct tfh_arena *arena, struct tfh_str text,
                                      struct tfh_yaml_reading how)
{
    const struct tfh_value *value = decode((struct decoder){arena, NULL, how, text.len}, text);
    bool is_walkable = value != NULL && value->weight / MOST_GROWTH <= text.len &&
                       value->weight <= TFH_MAX_VALUE_BYTES && value->depth <= TFH_MAX_NESTING;
    return is_walkable ? value : NULL;
}

const struct tfh_function tfh_yaml_decode_functions[] = {
    {TFH_STR_INIT("yamldecode"), yamldecode, ANY | OR_NULL, 1, 1, {STRING}},
    {.run = NULL},
};
