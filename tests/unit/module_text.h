/* module_text.h - load a module from text, for tests that make up many of them. */
#ifndef TFH_MODULE_TEXT_H
#define TFH_MODULE_TEXT_H

#include "unit.h"

#include "base/buffers.h"
#include "base/disk.h"
#include "config/project.h"

/* A folder with one file, of which neither is on the disk. */
struct module_text {
    struct tfh_str folder, path;
    struct tfh_catalog *catalog;
};

static inline struct module_text module_text_open(struct tfh_arena *arena, const char *name)
{
    struct tfh_str folder = TFH_STR("unsaved");
    return (struct module_text){folder, tfh_filename_join(arena, folder, tfh_str_of(name)),
                                tfh_catalog_open(&tfh_disk, arena)};
}

/* The caller closes the project's pool. */
static inline const struct tfh_project *module_text_load(struct tfh_arena *arena,
                                                         struct tfh_diags *diags,
                                                         const struct module_text *module,
                                                         struct tfh_str text)
{
    struct tfh_buffers *buffers = tfh_buffers_over(&tfh_disk, arena);
    tfh_buffers_put(buffers, module->path, text);
    struct tfh_project_request request = {.paths = &module->folder,
                                          .n_paths = 1,
                                          .catalog = module->catalog,
                                          .pool = tfh_pool_new(arena, 1, (struct tfh_progress){0}),
                                          .fs = &buffers->fs};
    const struct tfh_project *project = tfh_project_load(arena, diags, &request);
    assert_non_null(project);
    return project;
}

#endif
