/* repository.c - find the root above a file. */
#include "report/repository.h"

#include "base/ascii.h"

static bool holds(struct tfh_str folder, struct tfh_str path)
{
    return folder.len > 0 && tfh_str_starts(path, folder) &&
           (path.len == folder.len || path.ptr[folder.len] == '/');
}

static struct tfh_str job_workspace(const struct tfh_repository *repository, struct tfh_str file)
{
    static const char *const variables[] = {"GITHUB_WORKSPACE", "CI_PROJECT_DIR"};
    const struct tfh_fs *fs = repository->fs;
    for (size_t i = 0; i < TFH_COUNT(variables); i++) {
        const char *given = fs->variable(variables[i]);
        struct tfh_str folder =
            given != NULL ? fs->real_name(fs, repository->arena, given) : TFH_STR("");
        if (holds(folder, file))
            return folder;
    }
    return TFH_STR("");
}

/* In a CI job the outermost checkout is the repository, and those within it are its submodules. */
static struct tfh_str root_above(const struct tfh_repository *repository, struct tfh_str file)
{
    struct tfh_arena *arena = repository->arena;
    struct tfh_str workspace = job_workspace(repository, file), root = workspace;
    for (struct tfh_str folder = file; folder.len > 1 && folder.len >= workspace.len;
         folder = tfh_filename_folder(arena, folder)) {
        if (!tfh_folder_holds(repository->fs, arena, folder, ".git"))
            continue;
        root = folder;
        if (workspace.len == 0)
            break;
    }
    return root.len > 0 ? root : repository->start;
}

struct tfh_str tfh_repository_name(struct tfh_repository *repository, struct tfh_str path)
{
    if (repository->name.len > 0 && tfh_str_eq(path, repository->path))
        return repository->name;
    const struct tfh_fs *fs = repository->fs;
    struct tfh_str file = tfh_filename_absolute(fs, repository->arena, path);
    file = fs->real_name(fs, repository->arena, file.ptr);
    struct tfh_str root = root_above(repository, file);
    if (holds(root, file))
        file = file.len > root.len ? tfh_str_slice(file, root.len + 1, file.len) : TFH_STR(".");
    repository->path = path;
    return repository->name = file;
}

struct tfh_str tfh_uri_of(struct tfh_arena *arena, struct tfh_str path)
{
    struct tfh_buf uri = {.arena = arena};
    if (tfh_str_starts(path, TFH_STR("/")))
        tfh_buf_text(&uri, "file://");
    for (size_t i = 0; i < path.len; i++) {
        unsigned char byte = (unsigned char)path.ptr[i];
        if (tfh_is_ascii_alphanumeric(byte) || tfh_is_among(byte, "/-._~"))
            tfh_buf_char(&uri, (char)byte);
        else
            tfh_buf_format(&uri, "%%%02X", byte);
    }
    return tfh_buf_str(&uri);
}
