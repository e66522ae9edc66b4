/* decoder.h - a module while it is decoded, and how declarations are added to it. */
#ifndef TFH_DECODER_H
#define TFH_DECODER_H

#include "config/module.h"

struct tfh_decoder {
    struct tfh_arena *arena;
    struct tfh_arena *scratch; /* gone when the module is decoded */
    struct tfh_diags *diags;
    struct tfh_module *module;
    struct tfh_table overrides; /* by address */
    struct TFH_VEC(struct tfh_override_blocks *) all_overrides;
    struct tfh_table imported; /* the addresses of import blocks, as written */
    struct tfh_table provider_metas;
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

/* The alias as written, before it is checked. */
struct tfh_str tfh_block_alias(const struct tfh_block *block);
struct tfh_str tfh_block_address(struct tfh_arena *arena, const struct tfh_block *block);
struct tfh_decl tfh_decl_of(struct tfh_decoder *decoder, enum tfh_decl_kind kind,
                            const struct tfh_block *block);
/* Adds it to the module.  Reports a second one of that address, and returns false. */
bool tfh_declare(struct tfh_decoder *decoder, struct tfh_decl *decl);
void tfh_note_terraform_only(struct tfh_decoder *decoder, const char *what,
                             const struct tfh_source *source, struct tfh_span span);
/* The same for what only OpenTofu has. */
void tfh_note_extension(struct tfh_decoder *decoder, const char *what,
                        const struct tfh_source *source, struct tfh_span span);
void tfh_check_provider_name(struct tfh_decoder *decoder, struct tfh_str name,
                             const struct tfh_source *source, struct tfh_span span);
/* The index of the requirement with that local name, which is implied if it is not declared. */
uint32_t tfh_require_provider(struct tfh_decoder *decoder, struct tfh_str name,
                              const struct tfh_source *source, struct tfh_span span);

#endif
