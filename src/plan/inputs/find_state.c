/* find_state.c - from the backend and the workspace to a state file. */
#include "plan/inputs/find_state.h"

#include "base/limits.h"
#include "plan/inputs/workspace.h"

static const struct tfh_state no_state;

static void report_remote(struct tfh_diags *diags, const struct tfh_unit *root, const char *command)
{
    const struct tfh_block *block = root->module->backend;
    tfh_error(
        diags, block != NULL ? block->source : NULL,
        block != NULL ? block->header : (struct tfh_span){0, 0}, "State is in a backend",
        "%stfhush does not contact backends, and without the state everything would look new. "
        "Pipe it in:\n%s state pull | tfhush %s --state -",
        block == NULL || (block->n_labels > 0 && tfh_str_is(block->labels[0].text, "local"))
            ? "The last \"init\" here set one up. "
            : "",
        root->is_opentofu ? "tofu" : "terraform", command);
}

/* Empty after an error. */
static struct tfh_str local_file(struct tfh_arena *arena, struct tfh_diags *diags,
                                 const struct tfh_module *root, const struct tfh_backend *backend,
                                 struct tfh_str workspace, bool must_exist)
{
    bool is_default = tfh_str_is(workspace, "default");
    struct tfh_str path = is_default ? backend->path : backend->workspace_dir;
    if (path.len == 0)
        tfh_error(diags, root->backend != NULL ? root->backend->source : NULL,
                  root->backend != NULL ? root->backend->header : (struct tfh_span){0, 0},
                  "Cannot tell where the state is",
                  "The backend's %s is not a plain string. Name the file with --state.",
                  is_default ? "path" : "workspace_dir");
    if (is_default || path.len == 0)
        return path;
    path = tfh_filename_join(arena, path, workspace);
    if (!must_exist || tfh_file_kind(root->fs, arena, path.ptr) == TFH_FILE_FOLDER)
        return tfh_filename_join(arena, path, TFH_STR("terraform.tfstate"));
    tfh_fail(diags, "No such workspace",
             "The workspace \"%.*s\" is selected, but there is no folder %s for its state.",
             TFH_ARG(workspace), path.ptr);
    return (struct tfh_str){0};
}

/* With no workspace selected, Terraform here is in "default".  But a file may come from anywhere.
 */
static bool is_of_default(struct tfh_arena *arena, const struct tfh_fs *fs,
                          const struct tfh_backend *backend, struct tfh_str path)
{
    if (path.ptr == NULL)
        return backend->is_initialised || !backend->is_remote;
    const char *name = tfh_cstr(arena, path);
    if (tfh_file_kind(fs, arena, name) != TFH_FILE_REGULAR)
        return backend->is_initialised; /* as after `terraform state pull |` */
    return backend->path.len > 0 &&
           tfh_str_eq(fs->real_name(fs, arena, name), fs->real_name(fs, arena, backend->path.ptr));
}

struct tfh_str tfh_state_workspace(struct tfh_arena *arena, struct tfh_diags *diags,
                                   const struct tfh_module *root, struct tfh_state_request request)
{
    struct tfh_str workspace = tfh_workspace_selected(arena, diags, root, request.workspace);
    struct tfh_backend backend = tfh_backend_of(arena, root);
    return workspace.len == 0 && is_of_default(arena, root->fs, &backend, request.path)
               ? TFH_STR("default")
               : workspace;
}

const struct tfh_state *tfh_state_find(struct tfh_arena *arena, struct tfh_diags *diags,
                                       const struct tfh_unit *root,
                                       struct tfh_state_request request, struct tfh_str *workspace)
{
    const struct tfh_fs *fs = root->module->fs;
    size_t first = diags->len;
    struct tfh_backend backend = tfh_backend_of(arena, root->module);
    *workspace = tfh_state_workspace(arena, diags, root->module, request);
    if (tfh_diags_failed(diags, first))
        return NULL;

    struct tfh_source *source = NULL;
    if (request.path.ptr != NULL) {
        source = tfh_source_read_operand(fs, arena, diags, request.path, TFH_MAX_STATE_BYTES);
    } else if (backend.is_damaged) {
        tfh_fail(diags, "Cannot tell where the state lies",
                 "terraform.tfstate in %s should record the backend, but is not JSON. Run "
                 "\"terraform init -reconfigure\", or name the state with --state.",
                 tfh_cstr(arena, tfh_data_folder(arena, root->module)));
    } else if (backend.is_remote) {
        if (request.may_lack)
            return &no_state;
        report_remote(diags, root, request.command);
    } else {
        /* Terraform makes a selected workspace that is missing.  In --workspace, it is a slip. */
        struct tfh_str path =
            local_file(arena, diags, root->module, &backend, *workspace, request.workspace.len > 0);
        if (path.len == 0)
            return NULL;
        if (tfh_file_kind(fs, arena, path.ptr) == TFH_FILE_MISSING) {
            if (!request.may_lack)
                tfh_diag(diags, TFH_NOTICE, NULL, (struct tfh_span){0, 0}, "No state",
                         "There is no %s, so everything is new. If the state lies elsewhere, name "
                         "it with --state.",
                         path.ptr);
            return &no_state;
        }
        source = tfh_source_read(fs, arena, diags, path, TFH_MAX_STATE_BYTES);
    }
    return source != NULL ? tfh_state_read(arena, diags, source, request.pool) : NULL;
}
