/* manifest.c - the modules that `init` has installed for a root module. */
#include "base/limits.h"
#include "config/load/loader.h"
#include "config/module_source.h"
#include "schema/version.h"
#include "syntax/json.h"

struct tfh_str tfh_data_folder(struct tfh_arena *arena, const struct tfh_module *root)
{
    const char *name = root->fs->variable("TF_DATA_DIR");
    return tfh_filename_join(arena, root->folder,
                             tfh_str_of(name != NULL && *name != '\0' ? name : ".terraform"));
}

static void read_entry(struct tfh_json *json, struct tfh_str root_folder,
                       struct tfh_manifest *manifest)
{
    struct tfh_installed *installed = TFH_NEW(json->arena, struct tfh_installed);
    struct tfh_str name;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &name);) {
        if (tfh_str_is(name, "Key"))
            installed->key = tfh_json_string(json);
        else if (tfh_str_is(name, "Source"))
            installed->source = tfh_json_string(json);
        else if (tfh_str_is(name, "Version"))
            installed->version = tfh_json_string(json);
        else if (tfh_str_is(name, "Dir"))
            installed->path = tfh_filename_join(json->arena, root_folder, tfh_json_string(json));
        else
            tfh_json_skip(json);
    }
    if (installed->key.len > 0 && installed->path.len > 0 &&
        tfh_table_add(json->arena, &manifest->by_key, installed->key, installed) == NULL)
        TFH_PUSH(json->arena, &manifest->entries, installed);
}

struct tfh_manifest tfh_manifest_read(struct tfh_arena *arena, struct tfh_diags *diags,
                                      const struct tfh_module *root)
{
    const struct tfh_fs *fs = root->fs;
    struct tfh_manifest manifest = {0};
    struct tfh_str path = tfh_filename_join(arena, tfh_data_folder(arena, root),
                                            TFH_STR("modules/" TFH_MANIFEST_NAME));
    if (tfh_file_kind(fs, arena, path.ptr) == TFH_FILE_MISSING)
        return manifest;
    const struct tfh_source *source = tfh_source_read(fs, arena, diags, path, TFH_MAX_CONFIG_BYTES);
    if (source == NULL)
        return manifest;

    struct tfh_json json = tfh_json_open(arena, diags, source);
    struct tfh_str name;
    for (tfh_json_enter(&json, TFH_JSON_OBJECT); tfh_json_next_key(&json, &name);) {
        if (!tfh_str_is(name, "Modules") || tfh_json_peek(&json) == TFH_JSON_NULL) {
            tfh_json_skip(&json);
            continue;
        }
        for (tfh_json_enter(&json, TFH_JSON_ARRAY); tfh_json_next(&json);)
            read_entry(&json, root->folder, &manifest);
    }
    return tfh_json_close(&json) ? manifest : (struct tfh_manifest){0};
}

bool tfh_installed_suits(struct tfh_arena *arena, const struct tfh_installed *installed,
                         struct tfh_str source, struct tfh_str constraints)
{
    return (source.len == 0 || tfh_str_eq(tfh_module_source_parse(arena, installed->source).normal,
                                          tfh_module_source_parse(arena, source).normal)) &&
           tfh_constraints_allow(constraints, installed->version, TFH_OF_MODULE);
}
