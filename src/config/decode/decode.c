/* decode.c - hand each top-level block to its decoder. */
#include "config/decode/decode.h"

#include "config/decode/top_level.h"

/* Settings come first, since they say which provider a resource's type implies, and actions
 * come before the resources that name them. */
enum top_block {
    SETTINGS,
    PROVIDER,
    VARIABLE,
    LOCALS,
    ACTION,
    RESOURCE,
    DATA,
    EPHEMERAL,
    MODULE,
    OUTPUT,
    CHECK,
    MOVED,
    REMOVED,
    IMPORT,
    LANGUAGE,
    N_TOP_BLOCKS
};

#define ONE_NAME 1, "one label, its name"
#define TYPE_AND_NAME 2, "two labels, a type and a name"

static const struct tfh_body_spec file_spec = {
    .what = "a configuration file, outside any block",
    .blocks =
        {
            [SETTINGS] = {TFH_STR_INIT("terraform")},
            [PROVIDER] = {TFH_STR_INIT("provider"), ONE_NAME},
            [VARIABLE] = {TFH_STR_INIT("variable"), ONE_NAME},
            [LOCALS] = {TFH_STR_INIT("locals")},
            [RESOURCE] = {TFH_STR_INIT("resource"), TYPE_AND_NAME},
            [DATA] = {TFH_STR_INIT("data"), TYPE_AND_NAME},
            [EPHEMERAL] = {TFH_STR_INIT("ephemeral"), TYPE_AND_NAME},
            [MODULE] = {TFH_STR_INIT("module"), ONE_NAME},
            [OUTPUT] = {TFH_STR_INIT("output"), ONE_NAME},
            [CHECK] = {TFH_STR_INIT("check"), ONE_NAME},
            [MOVED] = {TFH_STR_INIT("moved")},
            [REMOVED] = {TFH_STR_INIT("removed")},
            [IMPORT] = {TFH_STR_INIT("import")},
            [ACTION] = {TFH_STR_INIT("action"), TYPE_AND_NAME},
            [LANGUAGE] = {TFH_STR_INIT("language")},
        },
};

static void note_override(struct tfh_decoder *decoder, enum top_block kind,
                          const struct tfh_block *block)
{
    if (kind >= CHECK && kind <= IMPORT) {
        tfh_error(decoder->diags, block->source, block->header, "Block cannot be overridden",
                  "A %.*s block belongs in an ordinary file, not in an override file.",
                  TFH_ARG(block->type));
        return;
    }
    struct tfh_str address = tfh_block_address(decoder->scratch, block);
    void **slot = tfh_table_slot(decoder->scratch, &decoder->overrides, address);
    struct tfh_override_blocks *overrides = *slot;
    if (overrides == NULL) {
        *slot = overrides = TFH_NEW(decoder->scratch, struct tfh_override_blocks);
        overrides->address = address;
        TFH_PUSH(decoder->scratch, &decoder->all_overrides, overrides);
    }
    TFH_PUSH(decoder->scratch, &overrides->blocks, *block);
}

static void decode_block(struct tfh_decoder *decoder, enum top_block kind,
                         const struct tfh_block *block, bool is_override)
{
    static void (*const decoders[N_TOP_BLOCKS])(struct tfh_decoder *, const struct tfh_block *) = {
        [PROVIDER] = tfh_decode_provider,  [VARIABLE] = tfh_decode_variable,
        [RESOURCE] = tfh_decode_resource,  [DATA] = tfh_decode_resource,
        [EPHEMERAL] = tfh_decode_resource, [MODULE] = tfh_decode_call,
        [OUTPUT] = tfh_decode_output,      [CHECK] = tfh_decode_check,
        [MOVED] = tfh_decode_moved,        [REMOVED] = tfh_decode_removed,
        [IMPORT] = tfh_decode_import,      [ACTION] = tfh_decode_action,
    };
    if (kind == SETTINGS)
        tfh_decode_settings(decoder, block, is_override);
    else if (kind == LOCALS)
        tfh_decode_locals(decoder, block, is_override);
    else if (kind == LANGUAGE)
        tfh_note_extension(decoder, "A language block", block->source, block->header);
    else if (decoders[kind] != NULL && !is_override)
        decoders[kind](decoder, block);
}

static void finish_overrides(struct tfh_decoder *decoder)
{
    TFH_EACH (entry, decoder->all_overrides) {
        const struct tfh_override_blocks *overrides = *entry;
        const struct tfh_block *block = &overrides->blocks.items[0];
        if (overrides->is_used)
            continue;
        if (tfh_str_is(block->type, "provider") && tfh_block_alias(block).len == 0)
            tfh_decode_provider(decoder, block); /* the default configuration always exists */
        else
            tfh_error(decoder->diags, block->source, block->header, "Nothing to override",
                      "No ordinary file of this module declares %.*s.",
                      TFH_ARG(overrides->address));
    }
}

static const struct tfh_type *type_of_outputs(struct tfh_arena *arena,
                                              const struct tfh_module *module)
{
    size_t len = module->outputs.len;
    struct tfh_str *names = TFH_ARRAY(arena, struct tfh_str, len);
    const struct tfh_type **types = TFH_ARRAY(arena, const struct tfh_type *, len);
    for (size_t i = 0; i < len; i++) {
        names[i] = module->outputs.items[i]->decl.name;
        types[i] = &tfh_dynamic_type;
    }
    tfh_sort(names, len, sizeof *names, tfh_str_compare);
    return tfh_type_object(arena, names, types, NULL, len);
}

/* Returns each file's blocks, and readies the overrides. */
static const struct tfh_fields *sort_files(struct tfh_decoder *decoder)
{
    struct tfh_module *module = decoder->module;
    struct tfh_fields *files = TFH_ZEROS(decoder->scratch, struct tfh_fields, module->files.len);
    size_t n_decls = 0;
    for (size_t i = 0; i < module->files.len; i++) {
        const struct tfh_file *file = &module->files.items[i];
        tfh_fields_read(decoder, &file_spec, &(struct tfh_block){.body = *file->body}, TFH_STR(""),
                        &files[i]);
        for (enum top_block kind = PROVIDER; kind < LANGUAGE; kind++) {
            TFH_EACH (block, files[i].blocks[kind]) {
                n_decls += kind == LOCALS ? block->body.attributes.len : 1;
                if (file->is_override && kind != LOCALS)
                    note_override(decoder, kind, block);
            }
        }
    }
    tfh_table_reserve(decoder->arena, &module->by_address, n_decls);
    return files;
}

void tfh_module_decode(struct tfh_arena *arena, struct tfh_arena *scratch, struct tfh_diags *diags,
                       struct tfh_module *module)
{
    struct tfh_decoder decoder = {.arena = arena,
                                  .scratch = scratch,
                                  .diags = diags,
                                  .module = module,
                                  .lines.arena = scratch};
    const struct tfh_fields *files = sort_files(&decoder);
    for (enum top_block kind = 0; kind < N_TOP_BLOCKS; kind++)
        for (size_t i = 0; i < module->files.len; i++)
            TFH_EACH (block, files[i].blocks[kind])
                decode_block(&decoder, kind, block, module->files.items[i].is_override);
    finish_overrides(&decoder);

    module->outputs_type = type_of_outputs(arena, module);
    TFH_EACH (decl, module->decls)
        tfh_collect_references(&decoder, (struct tfh_decl *)*decl);
}
