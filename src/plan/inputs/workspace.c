/* workspace.c - find state as Terraform's local backend does. */
#include "plan/inputs/workspace.h"

#include "base/limits.h"
#include "eval/eval.h"
#include "value/value_json.h"

static struct tfh_str from_environment(const struct tfh_module *root, const char *name)
{
    const char *value = root->fs->variable(name);
    return tfh_str_of(value != NULL ? value : "");
}

/* The text of a file that `terraform init` or `terraform workspace` left; empty if there is none.
 */
static struct tfh_str read_setting(struct tfh_arena *arena, const struct tfh_module *root,
                                   const char *name)
{
    struct tfh_str folder = from_environment(root, "TF_DATA_DIR"), text;
    folder =
        tfh_filename_join(arena, root->folder, folder.len > 0 ? folder : TFH_STR(".terraform"));
    struct tfh_str path = tfh_filename_join(arena, folder, tfh_str_of(name));
    if (tfh_file_read(root->fs, arena, path.ptr, TFH_MAX_CONFIG_BYTES, &text) != 0)
        return (struct tfh_str){0};
    return tfh_str_trim(text);
}

static bool is_workspace_name(struct tfh_str name)
{
    for (size_t i = 0; i < name.len; i++)
        if (name.ptr[i] <= ' ' || name.ptr[i] > '~' || strchr("/\\", name.ptr[i]) != NULL)
            return false;
    return !tfh_str_is(name, ".") && !tfh_str_is(name, "..");
}

struct tfh_str tfh_workspace_choose(struct tfh_arena *arena, struct tfh_diags *diags,
                                    const struct tfh_module *root, struct tfh_str wanted)
{
    if (wanted.len == 0)
        wanted = from_environment(root, "TF_WORKSPACE");
    if (wanted.len == 0)
        wanted = read_setting(arena, root, "environment");
    if (wanted.len == 0)
        return TFH_STR("default");
    if (is_workspace_name(wanted))
        return wanted;
    tfh_fail(diags, "Invalid workspace name",
             "\"%.*s\" cannot name a workspace. Use letters, digits, dashes and underscores.",
             TFH_ARG(wanted));
    return (struct tfh_str){0};
}

bool tfh_state_is_remote(const struct tfh_module *root)
{
    const struct tfh_block *backend = root->backend;
    return backend != NULL &&
           (backend->n_labels == 0 || !tfh_str_is(backend->labels[0].text, "local"));
}

/* An argument that `terraform init -backend-config` gave to the local backend, or NULL. */
static const struct tfh_value *
initialised_argument(struct tfh_arena *arena, const struct tfh_module *root, struct tfh_str name)
{
    const struct tfh_str steps[] = {TFH_STR("backend"), TFH_STR("config"), name};
    const struct tfh_value *value =
        tfh_value_from_json_text(arena, read_setting(arena, root, "terraform.tfstate"));
    for (size_t i = 0; value != NULL && i < TFH_COUNT(steps); i++)
        value = tfh_value_get(value, steps[i]);
    return value != NULL && tfh_is_present(value) ? value : NULL;
}

static struct tfh_str backend_path(struct tfh_arena *arena, struct tfh_diags *diags,
                                   const struct tfh_module *root, struct tfh_str name,
                                   struct tfh_str fallback)
{
    if (root->backend == NULL)
        return tfh_filename_join(arena, root->folder, fallback);
    struct tfh_diags dropped = {.arena = arena};
    struct tfh_eval eval = {.arena = arena, .diags = &dropped, .phase = TFH_PHASE_CONSTANT};
    const struct tfh_attribute *written = tfh_body_attribute(&root->backend->body, name);
    const struct tfh_value *value = written != NULL ? tfh_evaluate_attribute(&eval, written) : NULL;
    if (value == NULL || !tfh_is_present(value)) {
        const struct tfh_value *initialised = initialised_argument(arena, root, name);
        value = initialised != NULL ? initialised : value;
    }
    if (value == NULL || tfh_is_null(value))
        return tfh_filename_join(arena, root->folder, fallback);
    if (tfh_is_present(value) && value->kind == TFH_STRING)
        return tfh_filename_join(arena, root->folder, tfh_text(value));
    tfh_error(diags, root->backend->source, root->backend->header, "Cannot tell where the state is",
              "The backend's %.*s is not a plain string. Name the file with --state.",
              TFH_ARG(name));
    return (struct tfh_str){0};
}

struct tfh_str tfh_workspace_state_file(struct tfh_arena *arena, struct tfh_diags *diags,
                                        const struct tfh_module *root, struct tfh_str workspace)
{
    struct tfh_str file = TFH_STR("terraform.tfstate");
    if (tfh_str_is(workspace, "default"))
        return backend_path(arena, diags, root, TFH_STR("path"), file);

    struct tfh_str folder =
        backend_path(arena, diags, root, TFH_STR("workspace_dir"), TFH_STR("terraform.tfstate.d"));
    if (folder.len == 0)
        return folder;
    folder = tfh_filename_join(arena, folder, workspace);
    if (tfh_file_kind(root->fs, arena, folder.ptr) == TFH_FILE_FOLDER)
        return tfh_filename_join(arena, folder, file);
    tfh_fail(diags, "No such workspace",
             "The workspace \"%.*s\" is selected, but there is no folder %s for its state.",
             TFH_ARG(workspace), folder.ptr);
    return (struct tfh_str){0};
}
