/* lone_files.c - find the secrets in files that are read one by one, by loading their modules. */
#include "run/run.h"

#include "secrets/quotes/in_broken.h"

/* A pipe, or a file with another ending, is taken for the one file of a module. */
static struct tfh_str place_in_module(struct tfh_buffers *buffers, const struct tfh_source *source,
                                      size_t number)
{
    struct tfh_str path = source->path;
    if (!tfh_is_configuration_name(source->path) ||
        tfh_file_kind(buffers->under, buffers->arena, path.ptr) != TFH_FILE_REGULAR)
        path = tfh_format(buffers->arena, "<input %zu>/main.tf%s", number,
                          tfh_source_is_json(source) ? ".json" : "");
    tfh_buffers_put(buffers, path, source->text);
    return tfh_filename_join(buffers->arena, buffers->here, path);
}

/* Its declarations then hold all that its files say. */
static bool is_whole(const struct tfh_module *module, const struct tfh_table *faulty)
{
    TFH_EACH (file, module->files)
        if (file->is_override || tfh_table_get(faulty, TFH_KEY(file->source)) != NULL)
            return false;
    return !module->is_broken;
}

void tfh_run_find_secrets(const struct tfh_run *run, struct tfh_source *const *sources, size_t len)
{
    struct tfh_arena *arena = run->arena;
    struct tfh_buffers *buffers = tfh_buffers_over(run->fs, arena);
    struct tfh_diags diags = {arena};
    struct tfh_run quiet = {&buffers->fs, arena, &diags, run->pool};
    struct tfh_table faulty = {0}, loaded = {0}, is_settled = {0}, quoted = {0};
    struct tfh_strs paths = {0};
    for (size_t i = 0; i < len; i++)
        TFH_PUSH(arena, &paths, place_in_module(buffers, sources[i], i));
    if (len == 0 || (quiet.catalog = tfh_run_catalog(&quiet)) == NULL)
        return;
    const struct tfh_project *project = tfh_run_load(&quiet, paths, false);
    TFH_EACH (diag, diags)
        if (diag->severity == TFH_ERROR)
            tfh_table_add(arena, &faulty, TFH_KEY(diag->source), diag);
    for (size_t i = 0; project != NULL && i < project->modules.len; i++) {
        const struct tfh_module *module = project->modules.items[i];
        bool is_sure = is_whole(module, &faulty);
        TFH_EACH (file, module->files) {
            struct tfh_str path = tfh_filename_join(arena, buffers->here, file->source->path);
            tfh_table_add(arena, &loaded, path, file);
            if (is_sure)
                tfh_table_add(arena, &is_settled, path, file);
        }
    }
    for (size_t i = 0; i < len; i++) {
        const struct tfh_file *file = tfh_table_get(&loaded, paths.items[i]);
        bool is_first = file != NULL &&
                        tfh_table_add(arena, &quoted, TFH_KEY(file->source), sources[i]) == NULL;
        if (!is_first || tfh_table_get(&is_settled, paths.items[i]) == NULL)
            tfh_broken_find_secrets(arena, quiet.catalog, NULL, sources[i]);
    }
    if (project != NULL)
        tfh_configuration_find_secrets(arena, (struct tfh_configuration){project}, &quoted);
}
