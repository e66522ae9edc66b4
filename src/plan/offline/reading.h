/* reading.h - what the offline data sources share while they work a result out. */
#ifndef TFH_READING_H
#define TFH_READING_H

#include "eval/eval.h"
#include "schema/schema.h"

struct tfh_reading {
    struct tfh_arena *arena;
    struct tfh_eval *eval;
    const struct tfh_value *config;   /* known and unmarked, with its defaults filled in */
    const struct tfh_value *provider; /* unmarked; a null value if there is no block */
    uint32_t major;                   /* of the provider */
    struct TFH_VEC(struct tfh_field) results;
};

/* Each gives its results, or returns false if it cannot be sure of them. */
bool tfh_read_aws_policy_document(struct tfh_reading *reading);
bool tfh_read_aws_arn(struct tfh_reading *reading);
bool tfh_read_aws_default_tags(struct tfh_reading *reading);
bool tfh_read_aws_partition(struct tfh_reading *reading);
bool tfh_read_aws_region(struct tfh_reading *reading);
bool tfh_read_aws_service_principal(struct tfh_reading *reading);
bool tfh_read_google_policy(struct tfh_reading *reading);
bool tfh_read_cloudinit(struct tfh_reading *reading);
bool tfh_read_local_file(struct tfh_reading *reading);
bool tfh_read_template_file(struct tfh_reading *reading);

/* A result that the release's schema lacks is dropped. */
void tfh_reading_give(struct tfh_reading *reading, const char *name, struct tfh_str text);
/* Gives `id` as many providers make it: the CRC-32 of `text`, in decimal. */
void tfh_reading_give_checksum(struct tfh_reading *reading, struct tfh_str text);

/* The elements of a list or set of strings. */
struct tfh_strs tfh_texts_of(struct tfh_arena *arena, const struct tfh_value *strings);

/* sdk_order.c */

/* The elements of a set in the order in which the older plugin SDK hands them to a provider.  False
 * if two of them would count as one. */
bool tfh_sdk_order(struct tfh_arena *arena, const struct tfh_value *set, struct tfh_values *order);

/* go_json.c: compact JSON, as Go's library writes it. */

/* Each starts with a comma where one is due. */
void tfh_go_json_key(struct tfh_buf *out, struct tfh_str key);
void tfh_go_json_open(struct tfh_buf *out, char bracket);
void tfh_go_json_text(struct tfh_buf *out, struct tfh_str text);
void tfh_go_json_texts(struct tfh_buf *out, struct tfh_strs texts);
/* Writes nothing for an empty text. */
void tfh_go_json_member(struct tfh_buf *out, const char *key, struct tfh_str text);
/* False if releases of Go differ on it, as they do on a backspace and a form feed. */
bool tfh_go_json_is_settled(struct tfh_str json);
/* With two spaces for each level. */
struct tfh_str tfh_go_json_indent(struct tfh_arena *arena, struct tfh_str json);

#endif
