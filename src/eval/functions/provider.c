/* provider.c - the functions of the built-in `terraform` provider: HCL text to and from values. */
#include "eval/functions/function.h"
#include "syntax/parse.h"
#include "syntax/quote.h"
#include "syntax/text.h"
#include "value/number.h"

struct assignment {
    struct tfh_str key; /* empty on a line that starts with a closing brace */
    struct tfh_buf text;
    int opened; /* brackets, less those closed */
};

struct layout {
    struct tfh_arena *arena;
    struct TFH_VEC(struct assignment) lines;
};

static void start_line(struct layout *layout, struct tfh_str key)
{
    TFH_PUSH(layout->arena, &layout->lines, (struct assignment){key, {.arena = layout->arena}});
}

static struct tfh_buf *line_text(struct layout *layout)
{
    return &layout->lines.items[layout->lines.len - 1].text;
}

static void add_bracket(struct layout *layout, char bracket)
{
    tfh_buf_char(line_text(layout), bracket);
    layout->lines.items[layout->lines.len - 1].opened += bracket == '[' || bracket == '{' ? 1 : -1;
}

static void add_value(struct layout *layout, const struct tfh_value *value);

static void add_attributes(struct layout *layout, const struct tfh_value *map)
{
    for (size_t i = 0; i < map->len; i++) {
        struct tfh_str key = map->keys[i];
        start_line(layout, tfh_is_identifier(key) ? key : tfh_hcl_quoted(layout->arena, key));
        add_value(layout, map->items[i]);
    }
}

static void add_value(struct layout *layout, const struct tfh_value *value)
{
    if (tfh_is_null(value)) {
        tfh_buf_text(line_text(layout), "null");
    } else if (value->kind == TFH_BOOL) {
        tfh_buf_text(line_text(layout), value->boolean ? "true" : "false");
    } else if (value->kind == TFH_NUMBER) {
        tfh_number_print(line_text(layout), value);
    } else if (value->kind == TFH_STRING) {
        tfh_hcl_quote(line_text(layout), tfh_text(value));
    } else if (tfh_kind_is_keyed(value->kind)) {
        add_bracket(layout, '{');
        add_attributes(layout, value);
        if (value->len > 0)
            start_line(layout, (struct tfh_str){0});
        add_bracket(layout, '}');
    } else {
        add_bracket(layout, '[');
        for (size_t i = 0; i < value->len; i++) {
            tfh_buf_text(line_text(layout), i > 0 ? ", " : "");
            add_value(layout, value->items[i]);
        }
        add_bracket(layout, ']');
    }
}

static bool is_aligned(const struct assignment *line)
{
    return line->key.len > 0 && line->opened == 0;
}

/* The widest key in the run of one-line attributes that starts at `first`. */
static size_t key_column(const struct layout *layout, size_t first)
{
    size_t widest = 0;
    for (size_t i = first; i < layout->lines.len && is_aligned(&layout->lines.items[i]); i++) {
        size_t width = tfh_grapheme_count(layout->lines.items[i].key);
        widest = width > widest ? width : widest;
    }
    return widest;
}

/* As `terraform fmt`: a line that opens brackets indents by one step, however many they are. */
static struct tfh_str print_layout(struct layout *layout, bool ends_line)
{
    struct tfh_buf out = {.arena = layout->arena};
    struct TFH_VEC(int) steps = {0};
    for (size_t i = 0, column = 0; i < layout->lines.len; i++) {
        struct assignment *line = &layout->lines.items[i];
        for (int closed = -line->opened; closed > 0 && steps.len > 0; closed--)
            steps.len -= --steps.items[steps.len - 1] == 0;
        tfh_buf_repeat(&out, ' ', 2 * steps.len);
        if (line->opened > 0)
            TFH_PUSH(layout->arena, &steps, line->opened);
        if (i == 0 || !is_aligned(line - 1))
            column = key_column(layout, i);
        tfh_buf_add(&out, line->key);
        tfh_buf_repeat(&out, ' ', is_aligned(line) ? column - tfh_grapheme_count(line->key) : 0);
        tfh_buf_text(&out, line->key.len > 0 ? " = " : "");
        tfh_buf_add(&out, tfh_buf_str(&line->text));
        tfh_buf_text(&out, ends_line || i + 1 < layout->lines.len ? "\n" : "");
    }
    return tfh_buf_str(&out);
}

static const struct tfh_value *encode_expr(struct tfh_function_call *call)
{
    struct layout layout = {call->arena};
    if (!tfh_call_afford_text(call, call->args[0], true))
        return NULL;
    start_line(&layout, (struct tfh_str){0});
    add_value(&layout, call->args[0]);
    return tfh_call_string(call, print_layout(&layout, false));
}

static const struct tfh_value *encode_tfvars(struct tfh_function_call *call)
{
    const struct tfh_value *map = call->args[0];
    if (!tfh_kind_is_keyed(map->kind))
        return tfh_call_mistyped(call, 0, "a map or an object");
    for (size_t i = 0; i < map->len; i++)
        if (!tfh_is_identifier(map->keys[i]))
            return tfh_call_fail(call, 0, "%s cannot be the name of a variable.",
                                 tfh_call_quote(call, map->keys[i]));
    struct layout layout = {call->arena};
    if (!tfh_call_afford_text(call, map, true))
        return NULL;
    add_attributes(&layout, map);
    return tfh_call_string(call, print_layout(&layout, true));
}

static const struct tfh_value *decode_tfvars(struct tfh_function_call *call)
{
    struct tfh_diags diags = {.arena = call->arena};
    const struct tfh_source *source =
        tfh_source_new(call->arena, TFH_STR("tfvars"), tfh_call_text(call, 0));
    const struct tfh_body *body = tfh_parse_file(call->arena, &diags, source);
    if (body->blocks.len > 0 && diags.len == 0)
        return tfh_call_fail(call, 0, "The text may hold only `name = value` lines, and no block.");
    size_t len = tfh_diags_failed(&diags, 0) ? 0 : body->attributes.len;
    struct tfh_field *fields = TFH_ARRAY(call->arena, struct tfh_field, len);
    struct tfh_eval constants = {
        .arena = call->arena, .diags = &diags, .phase = TFH_PHASE_CONSTANT};
    for (size_t i = 0; i < len; i++) {
        const struct tfh_attribute *attribute = &body->attributes.items[i];
        fields[i] =
            (struct tfh_field){attribute->name, tfh_evaluate_attribute(&constants, attribute)};
        if (!tfh_call_afford(call, 1, sizeof *fields))
            return NULL;
    }
    if (tfh_diags_failed(&diags, 0))
        return tfh_call_fail_within(call, 0, "The text", &diags);
    return tfh_from_fields(call->arena, NULL, fields, len);
}

const struct tfh_function tfh_provider_functions[] = {
    {TFH_STR_INIT("provider::terraform::encode_tfvars"),
     encode_tfvars,
     STRING,
     1,
     1,
     {ANY | OR_UNTYPED | WHOLLY_KNOWN}},
    {TFH_STR_INIT("provider::terraform::decode_tfvars"),
     decode_tfvars,
     ANY | OR_NULL,
     1,
     1,
     {STRING}},
    {TFH_STR_INIT("provider::terraform::encode_expr"),
     encode_expr,
     STRING,
     1,
     1,
     {ANY | OR_UNTYPED | WHOLLY_KNOWN}},
    {.run = NULL},
};
