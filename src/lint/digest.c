/* digest.c - copy a few facts out of a project. */
#include "lint/digest.h"

#include <stdlib.h>

struct tfh_block_place {
    struct tfh_span span, header;
};

static void add_lost_calls(struct tfh_digest *digest, struct tfh_str lost)
{
    while (lost.len > 0) {
        struct tfh_str line = tfh_str_trim(tfh_str_cut(&lost, '\n'));
        if (tfh_str_starts(line, TFH_STR("source")) &&
            tfh_str_find(line, TFH_STR("./")) != TFH_NOT_FOUND)
            TFH_PUSH(digest->arena, &digest->lost_calls, tfh_str_copy(digest->arena, line));
    }
}

static bool has_lost_requirements(const struct tfh_module *module)
{
    TFH_EACH (file, module->files)
        if (tfh_str_find(file->lost, TFH_STR("required_providers")) != TFH_NOT_FOUND)
            return true;
    return false;
}

static void keep_file(struct tfh_digest *digest, struct tfh_file_digest *file)
{
    TFH_PUSH(digest->arena, &digest->files, file);
    tfh_table_add(digest->arena, &digest->by_source, TFH_KEY(file->source), file);
}

/* Adds those that `quoted` has.  `unit` is NULL if the module has none. */
static void add_files(struct tfh_digest *digest, const struct tfh_table *quoted,
                      const struct tfh_module *module, const struct tfh_unit *unit)
{
    struct tfh_arena *arena = digest->arena;
    struct tfh_file_digest model = {0};
    TFH_EACH (file, module->files) {
        if (tfh_table_get(quoted, TFH_KEY(file->source)) == NULL ||
            tfh_digest_file(digest, file->source) != NULL)
            continue;
        if (unit != NULL && model.folder.ptr == NULL)
            model = (struct tfh_file_digest){
                .folder = tfh_str_copy(arena, module->absolute_folder),
                .root_name = tfh_str_copy(arena, tfh_filename_base(unit->root->module->folder)),
                .is_own = !unit->is_installed,
                .is_in_broken_module = module->is_broken,
                .lacks_requirements =
                    has_lost_requirements(module) || has_lost_requirements(unit->root->module)};
        struct tfh_file_digest *kept = tfh_copy(arena, &model, sizeof model);
        kept->source = file->source;
        kept->is_broken = file->is_broken;
        if (kept->is_own)
            kept->comments = tfh_ignore_comments_read(arena, file);
        TFH_EACH (block, file->body->blocks)
            TFH_PUSH(arena, &kept->blocks, (struct tfh_block_place){block->span, block->header});
        keep_file(digest, kept);
    }
}

static void add_unit(struct tfh_digest *digest, struct tfh_arena *scratch,
                     struct tfh_table *schemas, const struct tfh_unit *unit)
{
    struct tfh_arena *arena = digest->arena;
    digest->catalog = unit->catalog;
    if (!unit->is_installed)
        TFH_PUSH(arena, &digest->own_folders, tfh_str_copy(arena, unit->module->folder));
    TFH_EACH (resource, unit->module->resources) {
        const struct tfh_resource_schema *const *schema = &unit->schemas[(*resource)->decl.index];
        struct tfh_schema_use use = {(uint64_t)unit->rank << 32 | digest->schemas.len, *schema};
        if (*schema != NULL && tfh_table_add(scratch, schemas, TFH_KEY(*schema), schema) == NULL)
            TFH_PUSH(arena, &digest->schemas, use);
    }
}

void tfh_digest_add(struct tfh_digest *digest, const struct tfh_project *project,
                    const struct tfh_diags *diags)
{
    struct tfh_table quoted = {0}, schemas = {0};
    TFH_EACH (diag, *diags)
        tfh_table_add(diags->arena, &quoted, TFH_KEY(diag->source), diag);
    TFH_EACH (unit, project->units) {
        add_files(digest, &quoted, (*unit)->module, *unit);
        if ((*unit)->index >= project->n_earlier_units)
            add_unit(digest, diags->arena, &schemas, *unit);
    }
    digest->n_modules += project->modules.len;
    TFH_EACH (module, project->modules) {
        add_files(digest, &quoted, *module, NULL);
        TFH_EACH (file, (*module)->files)
            add_lost_calls(digest, file->lost);
    }
}

void tfh_digest_merge(struct tfh_digest *digest, const struct tfh_digest *other)
{
    digest->catalog = other->catalog != NULL ? other->catalog : digest->catalog;
    digest->n_modules += other->n_modules;
    TFH_EACH (folder, other->own_folders)
        TFH_PUSH(digest->arena, &digest->own_folders, *folder);
    TFH_EACH (file, other->files)
        keep_file(digest, *file);
    TFH_EACH (line, other->lost_calls)
        TFH_PUSH(digest->arena, &digest->lost_calls, *line);
    TFH_EACH (use, other->schemas)
        TFH_PUSH(digest->arena, &digest->schemas, *use);
}

const struct tfh_file_digest *tfh_digest_file(const struct tfh_digest *digest,
                                              const struct tfh_source *source)
{
    return tfh_table_get(&digest->by_source, TFH_KEY(source));
}

static int compare_with_block(const void *key, const void *item)
{
    uint32_t offset = *(const uint32_t *)key;
    const struct tfh_block_place *block = item;
    return (offset >= block->span.end) - (offset < block->span.start);
}

struct tfh_str tfh_digest_block_at(const struct tfh_file_digest *file, uint32_t offset)
{
    const struct tfh_block_place *block =
        file->blocks.len > 0 ? bsearch(&offset, file->blocks.items, file->blocks.len, sizeof *block,
                                       compare_with_block)
                             : NULL;
    return block != NULL ? tfh_source_text(file->source, block->header) : (struct tfh_str){0};
}
