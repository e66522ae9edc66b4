/* yaml_encode.c - yamlencode, through libyaml's emitter. */
#include <yaml.h>

#include "eval/functions/function.h"
#include "eval/functions/yaml.h"
#include "value/convert.h"

struct encoder {
    struct tfh_function_call *call; /* NULL outside an expression */
    yaml_emitter_t emitter;
    yaml_event_t event;
    struct tfh_buf out;
};

/* NOLINTNEXTLINE(readability-non-const-parameter): libyaml sets the type */
static int write_bytes(void *context, unsigned char *bytes, size_t size)
{
    struct encoder *encoder = context;
    struct tfh_str text = {(char *)bytes, size};
    if (encoder->call != NULL)
        return tfh_call_add(encoder->call, &encoder->out, text);
    tfh_buf_add(&encoder->out, text);
    return true;
}

/* Takes the status of making `encoder->event`. */
static bool emit(struct encoder *encoder, int is_made)
{
    return is_made && yaml_emitter_emit(&encoder->emitter, &encoder->event);
}

static bool emit_scalar(struct encoder *encoder, struct tfh_str text, yaml_scalar_style_t style)
{
    return emit(encoder,
                yaml_scalar_event_initialize(&encoder->event, NULL, NULL,
                                             (const yaml_char_t *)(text.len ? text.ptr : ""),
                                             (int)text.len, 1, 1, style));
}

static bool emit_string(struct encoder *encoder, struct tfh_str text)
{
    bool has_lines = tfh_str_find(text, TFH_STR("\n")) != TFH_NOT_FOUND;
    return emit_scalar(encoder, text,
                       has_lines ? YAML_LITERAL_SCALAR_STYLE : YAML_DOUBLE_QUOTED_SCALAR_STYLE);
}

static struct tfh_str plain_text(struct tfh_arena *arena, const struct tfh_value *value)
{
    if (tfh_is_null(value))
        return TFH_STR("null");
    return tfh_text(tfh_convert(arena, value, &tfh_string_type, NULL));
}

static bool is_plain(const struct tfh_value *value)
{
    return tfh_is_null(value) || value->kind == TFH_BOOL || value->kind == TFH_NUMBER;
}

static bool emit_value(struct encoder *encoder, const struct tfh_value *value)
{
    if (is_plain(value))
        return emit_scalar(encoder, plain_text(encoder->out.arena, value), YAML_PLAIN_SCALAR_STYLE);
    if (value->kind == TFH_STRING)
        return emit_string(encoder, tfh_text(value));
    yaml_event_t *event = &encoder->event;
    bool is_keyed = tfh_kind_is_keyed(value->kind);
    bool is_well = emit(encoder, is_keyed ? yaml_mapping_start_event_initialize(
                                                event, NULL, NULL, 1, YAML_BLOCK_MAPPING_STYLE)
                                          : yaml_sequence_start_event_initialize(
                                                event, NULL, NULL, 1, YAML_BLOCK_SEQUENCE_STYLE));
    for (size_t i = 0; is_well && i < value->len; i++)
        is_well = (!is_keyed || emit_string(encoder, value->keys[i])) &&
                  emit_value(encoder, value->items[i]);
    return is_well && emit(encoder, is_keyed ? yaml_mapping_end_event_initialize(event)
                                             : yaml_sequence_end_event_initialize(event));
}

static bool encode(struct encoder *encoder, const struct tfh_value *value)
{
    yaml_event_t *event = &encoder->event;
    if (!yaml_emitter_initialize(&encoder->emitter))
        tfh_out_of_memory();
    yaml_emitter_set_output(&encoder->emitter, write_bytes, encoder);
    yaml_emitter_set_unicode(&encoder->emitter, 1);
    /* Terraform closes a document with "..." when it is one plain scalar. */
    bool is_well =
        emit(encoder, yaml_stream_start_event_initialize(event, YAML_UTF8_ENCODING)) &&
        emit(encoder, yaml_document_start_event_initialize(event, NULL, NULL, NULL, 1)) &&
        emit_value(encoder, value) &&
        emit(encoder, yaml_document_end_event_initialize(event, !is_plain(value)));
    yaml_emitter_delete(&encoder->emitter);
    return is_well;
}

static const struct tfh_value *yamlencode(struct tfh_function_call *call)
{
    if (!tfh_call_afford_text(call, call->args[0], true))
        return NULL;
    struct encoder encoder = {call, .out = {.arena = call->arena}};
    if (!encode(&encoder, call->args[0]))
        return tfh_call_fail(call, 0, "The value cannot be written as YAML.");
    return tfh_call_string(call, tfh_buf_str(&encoder.out));
}

struct tfh_str tfh_yaml_write(struct tfh_arena *arena, const struct tfh_value *value)
{
    struct encoder encoder = {.out = {.arena = arena}};
    encode(&encoder, value);
    return tfh_buf_str(&encoder.out);
}

const struct tfh_function tfh_yaml_encode_functions[] = {
    {TFH_STR_INIT("yamlencode"),
     yamlencode,
     STRING | OR_NULL,
     1,
     1,
     {ANY | OR_NULL | OR_UNTYPED | WHOLLY_KNOWN}},
    {.run = NULL},
};
