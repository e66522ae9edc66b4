/* workspace.c - read what `terraform init` and `terraform workspace` have recorded. */
#include "plan/inputs/workspace.h"

#include "base/limits.h"
#include "config/project.h"
#include "eval/eval.h"
#include "value/value_json.h"

/* The text of a file that `terraform init` or `terraform workspace` left, or empty. */
static struct tfh_str read_setting(struct tfh_arena *arena, const struct tfh_module *root,
                                   const char *name)
{
    struct tfh_str text = {0};
    struct tfh_str path = tfh_filename_join(arena, tfh_data_folder(arena, root), tfh_str_of(name));
    tfh_file_read(root->fs, arena, path.ptr, TFH_MAX_CONFIG_BYTES, &text);
    return tfh_str_trim(text);
}

/* NULL unless `object` has a `name` that is not null. */
static const struct tfh_value *member(const struct tfh_value *object, const char *name)
{
    const struct tfh_value *value = object != NULL ? tfh_value_get(object, tfh_str_of(name)) : NULL;
    return value != NULL && tfh_is_present(value) ? value : NULL;
}

/* Unknown unless it is a constant.  NULL when it is not written. */
static const struct tfh_value *written(struct tfh_arena *arena, const struct tfh_body *body,
                                       const char *name)
{
    struct tfh_diags dropped = {.arena = arena};
    struct tfh_eval eval = {.arena = arena, .diags = &dropped, .phase = TFH_PHASE_CONSTANT};
    const struct tfh_attribute *attribute = tfh_body_attribute(body, tfh_str_of(name));
    return attribute != NULL ? tfh_evaluate_attribute(&eval, attribute) : NULL;
}

static struct tfh_str cloud_workspace(struct tfh_arena *arena, const struct tfh_block *backend)
{
    if (backend != NULL && tfh_str_is(backend->type, "cloud"))
        TFH_EACH (block, backend->body.blocks)
            if (tfh_str_is(block->type, "workspaces"))
                return tfh_text_or_empty(written(arena, &block->body, "name"));
    return TFH_STR("");
}

static bool is_workspace_name(struct tfh_str name)
{
    for (size_t i = 0; i < name.len; i++)
        if (name.ptr[i] <= ' ' || name.ptr[i] > '~' || strchr("/\\", name.ptr[i]) != NULL)
            return false;
    return !tfh_str_is(name, ".") && !tfh_str_is(name, "..");
}

struct tfh_str tfh_workspace_selected(struct tfh_arena *arena, struct tfh_diags *diags,
                                      const struct tfh_module *root, struct tfh_str wanted)
{
    const char *variable = root->fs->variable("TF_WORKSPACE");
    if (wanted.len == 0 && variable != NULL)
        wanted = tfh_str_of(variable);
    if (wanted.len == 0)
        wanted = cloud_workspace(arena, root->backend);
    if (wanted.len == 0)
        wanted = read_setting(arena, root, "environment");
    if (!is_workspace_name(wanted))
        tfh_fail(diags, "Invalid workspace name",
                 "\"%.*s\" cannot name a workspace. Use letters, digits, dashes and underscores.",
                 TFH_ARG(wanted));
    return wanted;
}

struct tfh_backend tfh_backend_of(struct tfh_arena *arena, const struct tfh_module *root)
{
    const struct tfh_block *block = root->backend;
    /* The backend as `init` set it up, with all that -backend-config gave. */
    struct tfh_str text = read_setting(arena, root, "terraform.tfstate");
    const struct tfh_value *record = tfh_value_from_json_text(arena, text);
    const struct tfh_value *recorded = member(record, "backend");
    struct tfh_str type = tfh_text_or_empty(member(recorded, "type"));
    bool is_remote =
        block != NULL && (block->n_labels == 0 || !tfh_str_is(block->labels[0].text, "local"));
    struct tfh_backend backend = {type.len > 0,
                                  is_remote || (type.len > 0 && !tfh_str_is(type, "local"))};
    backend.is_damaged = text.len > 0 && record == NULL;
    static const char *const names[] = {"path", "workspace_dir"};
    static const char *const defaults[] = {"terraform.tfstate", "terraform.tfstate.d"};
    struct tfh_str *paths[] = {&backend.path, &backend.workspace_dir};
    for (size_t i = 0; i < TFH_COUNT(names) && !backend.is_remote; i++) {
        /* Until the next `init`, an edit of the block has not moved the state. */
        const struct tfh_value *value = type.len > 0 ? member(member(recorded, "config"), names[i])
                                        : block != NULL ? written(arena, &block->body, names[i])
                                                        : NULL;
        struct tfh_str path = value == NULL || tfh_is_null(value) ? tfh_str_of(defaults[i])
                                                                  : tfh_text_or_empty(value);
        if (path.len > 0)
            *paths[i] = tfh_filename_join(arena, root->folder, path);
    }
    return backend;
}
