/* module_text.h - load a module from text, for tests that make up many of them. */
#ifndef TFH_MODULE_TEXT_H
#define TFH_MODULE_TEXT_H

#include "unit.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "config/project.h"

/* A folder with one empty file, whose text an overlay then gives. */
struct module_text {
    struct tfh_str folder, path;
    struct tfh_catalog *catalog;
};

static inline struct module_text module_text_open(struct tfh_arena *arena, const char *name)
{
    const char *temporary = getenv("TMPDIR");
    struct module_text module = {
        tfh_format(arena, "%s/tfhush-XXXXXX", temporary != NULL ? temporary : "/tmp"),
        .catalog = tfh_catalog_open(arena)};
    assert_non_null(mkdtemp((char *)module.folder.ptr));
    module.path = tfh_filename_join(arena, module.folder, tfh_str_of(name));
    assert_int_equal(tfh_file_write(arena, module.path.ptr, TFH_STR(""), 0600), 0);
    return module;
}

static inline void module_text_close(const struct module_text *module)
{
    assert_int_equal(unlink(module->path.ptr), 0);
    assert_int_equal(rmdir(module->folder.ptr), 0);
}

/* The caller closes the project's pool. */
static inline const struct tfh_project *module_text_load(struct tfh_arena *arena,
                                                         struct tfh_diags *diags,
                                                         const struct module_text *module,
                                                         struct tfh_str text)
{
    struct tfh_table overlay = {0};
    tfh_table_add(arena, &overlay, module->path, &text);
    struct tfh_project_request request = {.paths = &module->folder,
                                          .n_paths = 1,
                                          .catalog = module->catalog,
                                          .pool = tfh_pool_new(arena, 1, (struct tfh_progress){0}),
                                          .overlay = &overlay};
    const struct tfh_project *project = tfh_project_load(arena, diags, &request);
    assert_non_null(project);
    return project;
}

#endif
