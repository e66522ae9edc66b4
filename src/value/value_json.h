/* value_json.h - values and types in JSON, as Terraform writes them. */
#ifndef TFH_VALUE_JSON_H
#define TFH_VALUE_JSON_H

#include "syntax/json.h"
#include "value/value.h"

/* Each reader takes one JSON value, allocates in the reader's arena, and never returns NULL: on
 * failure it sets `json->failed`. */

/* As jsondecode: arrays become tuples, and objects become objects. */
const struct tfh_value *tfh_value_read(struct tfh_json *json);
/* As in state, where a part of dynamic type is {"value": ..., "type": ...}.  An attribute that the
 * JSON lacks is null.  One that the type lacks is dropped, a part of another shape is read as by
 * tfh_value_read, and both set `*misfit`. */
const struct tfh_value *tfh_value_read_typed(struct tfh_json *json, const struct tfh_type *type,
                                             bool *misfit);
/* Such as "string" or ["list", ["object", {"a": "number"}]]. */
const struct tfh_type *tfh_type_read(struct tfh_json *json);
/* The value of JSON text, or NULL if it is not JSON. */
const struct tfh_value *tfh_value_from_json_text(struct tfh_arena *arena, struct tfh_str text);

/* Compact, byte for byte as jsonencode.  Unknown parts are null, and marks are not looked at. */
void tfh_value_write(struct tfh_buf *out, const struct tfh_value *value);
struct tfh_str tfh_value_json(struct tfh_arena *arena, const struct tfh_value *value);
/* The same JSON value, with escapes for all that would act in a terminal or a CI log. */
void tfh_value_write_for_log(struct tfh_buf *out, const struct tfh_value *value);
void tfh_type_write(struct tfh_buf *out, const struct tfh_type *type);

#endif
