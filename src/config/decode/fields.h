/* fields.h - sort a body into the arguments and blocks that Terraform defines for it. */
#ifndef TFH_DECODE_FIELDS_H
#define TFH_DECODE_FIELDS_H

#include "config/decode/decoder.h"

#define TFH_MAX_ARGUMENTS 10
#define TFH_MAX_BLOCK_TYPES 16

struct tfh_block_spec {
    struct tfh_str type;
    size_t n_labels;
    const char *labels; /* for messages, such as "a type and a name" */
    bool accumulates;   /* an override adds to these blocks, and does not replace them */
};

/* What one kind of block may hold. */
struct tfh_body_spec {
    const char *what; /* such as "a variable block" */
    struct tfh_str arguments[TFH_MAX_ARGUMENTS];
    struct tfh_block_spec blocks[TFH_MAX_BLOCK_TYPES];
    bool keeps_rest; /* what it does not list goes into `rest`, with no error */
};

/* A body, sorted by a spec. */
struct tfh_fields {
    const struct tfh_attribute *arguments[TFH_MAX_ARGUMENTS];
    struct tfh_blocks blocks[TFH_MAX_BLOCK_TYPES]; /* in the tree, or in the scratch arena */
    struct tfh_body rest;
};

/* Adds `body` to `fields`, replacing what an earlier body set, as an override does. */
void tfh_fields_add(struct tfh_decoder *decoder, const struct tfh_body_spec *spec,
                    const struct tfh_body *body, struct tfh_fields *fields);
/* Sorts `block` and the overrides of `address`. */
void tfh_fields_read(struct tfh_decoder *decoder, const struct tfh_body_spec *spec,
                     const struct tfh_block *block, struct tfh_str address,
                     struct tfh_fields *fields);
struct tfh_diag *tfh_report_stray(struct tfh_decoder *decoder, const struct tfh_body_spec *spec,
                                  const struct tfh_source *source, struct tfh_span span,
                                  struct tfh_str name, bool is_block);
/* For blocks of a type that Terraform keeps for itself, and does not use. */
void tfh_refuse_reserved(struct tfh_decoder *decoder, const struct tfh_body_spec *spec,
                         struct tfh_blocks blocks);
/* Reports that `block` lacks the argument, if it does. */
const struct tfh_attribute *tfh_field_required(struct tfh_decoder *decoder,
                                               const struct tfh_body_spec *spec,
                                               const struct tfh_block *block,
                                               const struct tfh_fields *fields, size_t argument);

#endif
