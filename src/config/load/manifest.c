/* manifest.c - the modules that `init` has installed for a root module. */
#include "base/limits.h"
#include "config/load/loader.h"
#include "schema/version.h"
#include "syntax/json.h"

#define MANIFEST ".terraform/modules/modules.json"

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

struct tfh_manifest tfh_manifest_read(const struct tfh_fs *fs, struct tfh_arena *arena,
                                      struct tfh_diags *diags, struct tfh_str root_folder)
{
    struct tfh_manifest manifest = {0};
    struct tfh_str path = tfh_filename_join(arena, root_folder, TFH_STR(MANIFEST));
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
            read_entry(&json, root_folder, &manifest);
    }
    return tfh_json_close(&json) ? manifest : (struct tfh_manifest){0};
}

/* `init` spells a source out, with a host, a scheme and ".git", but keeps its words in order. */
static bool spells_out(struct tfh_str recorded, struct tfh_str written)
{
    size_t start = 0;
    for (size_t end = 0; end <= written.len; end++) {
        if (end < written.len && strchr("/:?&@", written.ptr[end]) == NULL)
            continue;
        struct tfh_str word = tfh_str_slice(written, start, end);
        size_t at = tfh_str_find(recorded, word);
        if (at == TFH_NOT_FOUND)
            return false;
        recorded = tfh_str_slice(recorded, at + word.len, recorded.len);
        start = end + 1;
    }
    return recorded.len == 0 || tfh_str_is(recorded, ".git");
}

bool tfh_installed_suits(const struct tfh_installed *installed, const struct tfh_module_call *call)
{
    tfh_version version = tfh_version_parse(installed->version);
    struct tfh_version_range allowed = tfh_constraints_range(call->constraints);
    return (call->module_source.len == 0 || spells_out(installed->source, call->module_source)) &&
           (version == TFH_NO_VERSION || (version >= allowed.lowest && version <= allowed.highest));
}
