/* decoder.h - what the files of this folder share. */
#ifndef TFH_DECODER_H
#define TFH_DECODER_H

#include "config/module.h"

#define TFH_MAX_ARGUMENTS 10
#define TFH_MAX_BLOCK_TYPES 16

struct tfh_decoder {
    struct tfh_arena *arena;
    struct tfh_arena *scratch; /* gone when the module is decoded */
    struct tfh_diags *diags;
    struct tfh_module *module;
    struct tfh_table overrides; /* by address */
    struct TFH_VEC(struct tfh_override_blocks *) all_overrides;
    struct tfh_table imported; /* the addresses of import blocks, as written */
    bool has_required_providers;
    struct tfh_lines lines;
    struct tfh_references spare_references; /* empty, but its room is used again */
};

/* The blocks in override files that name one declaration, in order. */
struct tfh_override_blocks {
    struct tfh_str address;
    struct tfh_blocks blocks;
    bool is_used;
};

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
    bool keeps_rest; /* what it does not list is someone else's to check */
};

/* A body, sorted by a spec. */
struct tfh_fields {
    const struct tfh_attribute *arguments[TFH_MAX_ARGUMENTS];
    struct tfh_blocks blocks[TFH_MAX_BLOCK_TYPES]; /* in the tree, or in the scratch arena */
    struct tfh_body rest;
};

/* fields.c */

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
/* Reports that `block` lacks the argument, if it does. */
const struct tfh_attribute *tfh_field_required(struct tfh_decoder *decoder,
                                               const struct tfh_body_spec *spec,
                                               const struct tfh_block *block,
                                               const struct tfh_fields *fields, size_t argument);

/* arguments.c: each takes an argument that may be NULL. */

/* NULL when it is not set, or after an error. */
const struct tfh_value *tfh_constant(struct tfh_decoder *decoder,
                                     const struct tfh_attribute *attribute,
                                     const struct tfh_type *type);
bool tfh_constant_bool(struct tfh_decoder *decoder, const struct tfh_attribute *attribute,
                       bool fallback);
struct tfh_str tfh_constant_string(struct tfh_decoder *decoder,
                                   const struct tfh_attribute *attribute);
struct tfh_str tfh_constant_constraints(struct tfh_decoder *decoder,
                                        const struct tfh_attribute *attribute);
/* `expr`, within `attribute`, as an attribute of its own. */
struct tfh_attribute tfh_part_of(const struct tfh_attribute *attribute,
                                 const struct tfh_expr *expr);
/* The reference that `expr` is, or holds in quotes. */
const struct tfh_expr *tfh_unquoted(struct tfh_decoder *decoder,
                                    const struct tfh_attribute *attribute,
                                    const struct tfh_expr *expr);
/* Whether it is set to a list in brackets; reports if it is set to something else. */
bool tfh_is_static_list(struct tfh_decoder *decoder, const struct tfh_attribute *attribute);
/* depends_on, with its entries out of their quotes. */
const struct tfh_attribute *tfh_decode_depends_on(struct tfh_decoder *decoder,
                                                  const struct tfh_attribute *attribute);
bool tfh_decode_provider_ref(struct tfh_decoder *decoder, const struct tfh_attribute *attribute,
                             const struct tfh_expr *expr, struct tfh_provider_ref *ref);
void tfh_check_repetition(struct tfh_decoder *decoder, const struct tfh_repetition *repetition);
struct tfh_conditions tfh_decode_conditions(struct tfh_decoder *decoder, struct tfh_blocks blocks);

/* decode.c */

struct tfh_decl tfh_decl_of(struct tfh_decoder *decoder, enum tfh_decl_kind kind,
                            const struct tfh_block *block);
/* Adds it to the module.  Reports a second one of that address, and returns false. */
bool tfh_declare(struct tfh_decoder *decoder, struct tfh_decl *decl);
void tfh_note_extension(struct tfh_decoder *decoder, const char *what,
                        const struct tfh_source *source, struct tfh_span span);

/* A file for each family of blocks. */

void tfh_decode_variable(struct tfh_decoder *decoder, const struct tfh_block *block);
void tfh_decode_locals(struct tfh_decoder *decoder, const struct tfh_block *block,
                       bool is_override);
void tfh_decode_output(struct tfh_decoder *decoder, const struct tfh_block *block);
void tfh_decode_resource(struct tfh_decoder *decoder, const struct tfh_block *block);
void tfh_decode_check(struct tfh_decoder *decoder, const struct tfh_block *block);
void tfh_decode_lifecycle(struct tfh_decoder *decoder, struct tfh_blocks blocks,
                          struct tfh_resource *resource);
void tfh_decode_triggers(struct tfh_decoder *decoder, const struct tfh_attribute *attribute,
                         struct tfh_lifecycle *lifecycle);
/* Adds the provisioner blocks and the connection blocks, theirs too, each with its own body. */
void tfh_decode_provisioners(struct tfh_decoder *decoder, struct tfh_blocks provisioners,
                             struct tfh_blocks connections, struct tfh_resource *resource);
void tfh_decode_call(struct tfh_decoder *decoder, const struct tfh_block *block);
/* Once variables and locals are declared. */
void tfh_decode_call_source(struct tfh_decoder *decoder, struct tfh_module_call *call);
void tfh_decode_settings(struct tfh_decoder *decoder, const struct tfh_block *block,
                         bool is_override);
void tfh_decode_provider(struct tfh_decoder *decoder, const struct tfh_block *block);
/* The index of the requirement with that local name, which is implied if it is not declared. */
uint32_t tfh_require_provider(struct tfh_decoder *decoder, struct tfh_str name,
                              const struct tfh_source *source, struct tfh_span span);
void tfh_decode_moved(struct tfh_decoder *decoder, const struct tfh_block *block);
void tfh_decode_removed(struct tfh_decoder *decoder, const struct tfh_block *block);
void tfh_decode_import(struct tfh_decoder *decoder, const struct tfh_block *block);
/* Once everything is declared. */
void tfh_collect_references(struct tfh_decoder *decoder, struct tfh_decl *decl);

#endif
