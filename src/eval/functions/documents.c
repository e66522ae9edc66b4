/* documents.c - JSON and CSV text. */
#include "eval/functions/function.h"
#include "syntax/text.h"
#include "value/value_json.h"

static const struct tfh_value *jsonencode(struct tfh_function_call *call)
{
    const struct tfh_value *value = call->args[0];
    if (tfh_holds_unknown(value)) {
        const char *start = value->kind == TFH_STRING ? "\"" : "";
        if (tfh_kind_is_sequence(value->kind) || tfh_kind_is_keyed(value->kind))
            start = tfh_kind_is_keyed(value->kind) ? "{" : "[";
        struct tfh_refinement facts = {.not_null = true, .max_len = UINT32_MAX};
        facts.prefix = tfh_str_of(tfh_value_range(value).not_null ? start : "");
        return tfh_unknown_refined(call->arena, &tfh_string_type, facts);
    }
    if (!tfh_call_afford_text(call, value, false))
        return NULL;
    return tfh_call_string(call, tfh_value_json(call->arena, value));
}

/* The first character of unknown text can already tell its type, or that it is no JSON. */
static const struct tfh_value *decode_unknown(struct tfh_function_call *call)
{
    struct tfh_str start = tfh_str_trim(tfh_value_range(call->args[0]).prefix);
    int first = start.len > 0 ? start.ptr[0] : 'n';
    if (first == '{' || first == '[' || first == 'n')
        return &tfh_unknown_value;
    if (first == '"')
        return tfh_unknown(call->arena, &tfh_string_type);
    if (first == 't' || first == 'f')
        return tfh_unknown(call->arena, &tfh_bool_type);
    if (first == '-' || first == '.' || tfh_is_digit(first))
        return tfh_unknown(call->arena, &tfh_number_type);
    return tfh_call_fail(call, 0, "No JSON text starts as this string does.");
}

static const struct tfh_value *jsondecode(struct tfh_function_call *call)
{
    if (tfh_is_unknown(call->args[0]))
        return decode_unknown(call);
    struct tfh_str text = tfh_call_text(call, 0);
    if (tfh_str_starts(text, TFH_STR(TFH_BYTE_ORDER_MARK)))
        return tfh_call_fail(call, 0,
                             "The text starts with a byte order mark, which jsondecode "
                             "refuses. Save the file as UTF-8 without one.");
    if (!tfh_call_afford(call, text.len, 8))
        return NULL;
    struct tfh_diags diags = {.arena = call->arena};
    struct tfh_source *source = tfh_source_new(call->arena, TFH_STR("JSON"), text);
    struct tfh_json json = tfh_json_open(call->arena, call->eval->quiet ? NULL : &diags, source);
    const struct tfh_value *value = tfh_value_read(&json);
    /* Terraform reads no further than a stray closing bracket. */
    struct tfh_str rest =
        tfh_str_trim((struct tfh_str){json.cursor, (size_t)(json.end - json.cursor)});
    if (!json.failed && (tfh_take(&rest, "}") || tfh_take(&rest, "]")))
        return value;
    return tfh_json_close(&json) ? value : tfh_call_fail_within(call, 0, "The JSON", &diags);
}

struct csv {
    struct tfh_str rest;
    size_t line;
};

static bool take_line_end(struct csv *csv)
{
    bool is_taken = tfh_take(&csv->rest, "\n") || tfh_take(&csv->rest, "\r\n");
    csv->line += is_taken;
    return is_taken;
}

/* Takes one field, and leaves what ends it.  False if its quotes are wrong. */
static bool take_field(struct tfh_arena *arena, struct csv *csv, struct tfh_str *field)
{
    struct tfh_str *rest = &csv->rest;
    if (!tfh_take(rest, "\"")) {
        size_t len = 0;
        while (len < rest->len && rest->ptr[len] != ',' && rest->ptr[len] != '\n' &&
               rest->ptr[len] != '"')
            len++;
        len -= len > 0 && len < rest->len && rest->ptr[len] == '\n' && rest->ptr[len - 1] == '\r';
        *field = tfh_str_slice(*rest, 0, len);
        *rest = tfh_str_slice(*rest, len, rest->len);
        return true;
    }
    struct tfh_buf out = {.arena = arena};
    while (rest->len > 0) {
        if (take_line_end(csv)) {
            tfh_buf_char(&out, '\n');
        } else if (tfh_take(rest, "\"") && !tfh_str_starts(*rest, TFH_STR("\""))) {
            *field = tfh_buf_str(&out);
            return true;
        } else {
            tfh_buf_char(&out, rest->ptr[0]);
            *rest = tfh_str_slice(*rest, 1, rest->len);
        }
    }
    return false;
}

/* Leaves `fields` empty at the end of the text. */
static bool take_record(struct tfh_function_call *call, struct csv *csv, struct tfh_strs *fields)
{
    fields->len = 0;
    while (take_line_end(csv))
        continue;
    if (csv->rest.len == 0)
        return true;
    bool is_sound;
    do {
        struct tfh_str field = {0};
        is_sound = take_field(call->arena, csv, &field);
        if (!tfh_call_afford(call, 1, sizeof(struct tfh_value)))
            return false;
        TFH_PUSH(call->arena, fields, tfh_text_normalize(call->arena, field));
    } while (is_sound && tfh_take(&csv->rest, ","));
    if (is_sound && (csv->rest.len == 0 || csv->rest.ptr[0] == '\n' ||
                     tfh_str_starts(csv->rest, TFH_STR("\r\n"))))
        return true;
    tfh_call_fail(call, 0, "Line %zu of the CSV has a quote that is misplaced or never closed.",
                  csv->line);
    return false;
}

static const struct tfh_value *csvdecode(struct tfh_function_call *call)
{
    struct csv csv = {tfh_call_text(call, 0), 1};
    csv.rest.len -= tfh_str_ends(csv.rest, TFH_STR("\r"));
    struct tfh_strs header = {0}, record = {0};
    if (!take_record(call, &csv, &header))
        return NULL;
    if (header.len == 0)
        return tfh_call_fail(call, 0, "The CSV has no header line.");
    struct tfh_str *names = tfh_copy(call->arena, header.items, header.len * sizeof *names);
    const struct tfh_type **members = TFH_ARRAY(call->arena, const struct tfh_type *, header.len);
    size_t *places = TFH_ARRAY(call->arena, size_t, header.len);
    tfh_sort(names, header.len, sizeof *names, tfh_str_compare);
    for (size_t i = 0; i < header.len; i++) {
        if (i > 0 && tfh_str_eq(names[i - 1], names[i]))
            return tfh_call_fail(call, 0, "Two columns are called %s.",
                                 tfh_call_quote(call, names[i]));
        members[i] = &tfh_string_type;
        places[i] = tfh_str_search(names, header.len, header.items[i]);
    }
    const struct tfh_type *row_type =
        tfh_type_object(call->arena, names, members, NULL, header.len);
    struct tfh_values rows = {0};
    while (take_record(call, &csv, &record)) {
        if (record.len == 0)
            return tfh_container(call->arena, tfh_type_collection(call->arena, TFH_LIST, row_type),
                                 NULL, rows.items, rows.len);
        if (record.len != header.len)
            return tfh_call_fail(call, 0, "The CSV's header has %zu fields, but line %zu has %zu.",
                                 header.len, csv.line, record.len);
        const struct tfh_value **items = tfh_call_items(call, header.len);
        for (size_t i = 0; i < header.len; i++)
            items[places[i]] = tfh_string(call->arena, record.items[i]);
        TFH_PUSH(call->arena, &rows,
                 tfh_container(call->arena, row_type, names, items, header.len));
    }
    return NULL;
}

const struct tfh_function tfh_document_functions[] = {
    {TFH_STR_INIT("jsondecode"), jsondecode, ANY | OR_NULL, 1, 1, {STRING | OR_UNKNOWN}},
    {TFH_STR_INIT("jsonencode"), jsonencode, STRING, 1, 1, {ANY | (AS_GIVEN & ~MARKED)}},
    {TFH_STR_INIT("csvdecode"), csvdecode, ANY, 1, 1, {STRING}},
    {.run = NULL},
};
