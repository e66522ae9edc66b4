/* revision.c - the disk, with each change since a commit undone. */
#include "base/revision.h"

#include <limits.h>
#include <pthread.h>
#include <unistd.h>

#include "base/ascii.h"
#include "base/disk.h"
#include "base/table.h"

#define MOST_LINKS 40 /* as on Linux */

/* A path that has changed, or a folder above one. */
struct old_path {
    struct tfh_str path;
    enum tfh_file_kind kind; /* a link is TFH_FILE_OTHER */
    struct tfh_git *git;     /* NULL for a folder that is itself no change */
    struct tfh_git_change change;
    struct TFH_VEC(struct old_path *) children;
    struct tfh_folder entries;
    bool is_folder_now;
};

/* Where each folder that was asked for leads, since most paths share theirs with others. */
struct known_folders {
    pthread_mutex_t lock;
    struct tfh_arena *arena;
    struct tfh_table by_name;
};

struct old_tree {
    struct tfh_revision revision;
    struct tfh_arena *arena;
    struct tfh_str here;
    struct known_folders *known;
    struct tfh_table paths;
    struct TFH_VEC(struct tfh_git *) repositories;
};

struct resolved {
    struct tfh_str path;
    const struct old_path *old; /* NULL if the disk has it as it was */
    int error;
};

/* Leaves `target` empty unless `path` was a link. */
static int read_link(const struct old_tree *tree, const struct old_path *old, struct tfh_str path,
                     struct tfh_buf *target)
{
    if (old != NULL && old->kind == TFH_FILE_OTHER)
        return tfh_git_read(old->git, &old->change, PATH_MAX, target);
    if (old != NULL)
        return old->kind == TFH_FILE_MISSING ? ENOENT : 0;
    if (tfh_str_starts(tree->here, path) && tree->here.ptr[path.len] == '/')
        return 0;
    char text[PATH_MAX];
    ssize_t len = readlink(path.ptr, text, sizeof text);
    if (len < 0)
        return errno == EINVAL ? 0 : errno;
    tfh_buf_add(target, (struct tfh_str){text, (size_t)len});
    return 0;
}

/* Step by step, because a link may have changed, or lead to something that has. */
static struct resolved go_on(const struct old_tree *tree, struct tfh_arena *arena,
                             struct resolved at, struct tfh_str rest)
{
    for (size_t n_links = 0; rest.len > 0 && at.error == 0;) {
        struct tfh_str step = tfh_str_cut(&rest, '/');
        struct tfh_str next = tfh_filename_join(arena, at.path, step);
        const struct old_path *old = tfh_table_get(&tree->paths, next);
        struct tfh_buf target = {.arena = arena};
        if (at.old != NULL && at.old->kind != TFH_FILE_FOLDER)
            at.error = ENOTDIR;
        else if (at.old != NULL && !at.old->is_folder_now && old == NULL)
            at.error = ENOENT;
        else
            at.error = n_links > MOST_LINKS ? ELOOP : read_link(tree, old, next, &target);
        if (target.len == 0) {
            at = (struct resolved){next, old, at.error};
            continue;
        }
        n_links++;
        if (target.ptr[0] == '/')
            at = (struct resolved){TFH_STR("/")};
        tfh_buf_format(&target, "/%.*s", TFH_ARG(rest));
        rest = tfh_buf_str(&target);
    }
    return at;
}

static struct resolved resolve_folder(const struct old_tree *tree, struct tfh_arena *arena,
                                      struct tfh_str name)
{
    struct known_folders *known = tree->known;
    pthread_mutex_lock(&known->lock);
    const struct resolved *earlier = tfh_table_get(&known->by_name, name);
    pthread_mutex_unlock(&known->lock);
    if (earlier != NULL)
        return *earlier;

    /* ".." from the working folder works even if the revision lacks that folder. */
    struct tfh_str from = tfh_str_starts(name, TFH_STR("/")) ? TFH_STR("/") : tree->here,
                   rest = name;
    while (tfh_take(&rest, "../"))
        from = tfh_filename_folder(arena, from);
    struct resolved folder = go_on(tree, arena, (struct resolved){TFH_STR("/")},
                                   tfh_format(arena, "%s/%.*s", from.ptr, TFH_ARG(rest)));
    pthread_mutex_lock(&known->lock);
    folder.path = tfh_str_copy(known->arena, folder.path);
    tfh_table_add(known->arena, &known->by_name, tfh_str_copy(known->arena, name),
                  tfh_copy(known->arena, &folder, sizeof folder));
    pthread_mutex_unlock(&known->lock);
    return folder;
}

static struct resolved resolve(const struct old_tree *tree, struct tfh_arena *arena,
                               const char *path)
{
    if (*path == '\0')
        return (struct resolved){.error = ENOENT};
    struct tfh_str whole = tfh_str_of(path), name = tfh_filename_base(whole);
    struct tfh_str folder = tfh_str_slice(whole, 0, whole.len - name.len);
    return go_on(tree, arena, resolve_folder(tree, arena, folder), name);
}

static int read_file(const struct tfh_fs *fs, const char *path, size_t limit, struct tfh_buf *into)
{
    struct resolved file = resolve((const struct old_tree *)fs, into->arena, path);
    if (file.error != 0)
        return file.error;
    if (file.old == NULL)
        return tfh_disk.read(&tfh_disk, file.path.ptr, limit, into);
    return file.old->kind == TFH_FILE_FOLDER
               ? EISDIR
               : tfh_git_read(file.old->git, &file.old->change, limit, into);
}

static struct tfh_file_info file_info(const struct tfh_fs *fs, struct tfh_arena *arena,
                                      const char *path)
{
    struct resolved file = resolve((const struct old_tree *)fs, arena, path);
    if (file.error != 0)
        return (struct tfh_file_info){.error = file.error};
    if (file.old == NULL || (file.old->kind == TFH_FILE_FOLDER && file.old->is_folder_now))
        return tfh_disk.info(&tfh_disk, arena, file.path.ptr);
    if (file.old->kind == TFH_FILE_FOLDER)
        return (struct tfh_file_info){TFH_FILE_FOLDER, {(uintptr_t)fs, (uintptr_t)file.old}};
    return (struct tfh_file_info){TFH_FILE_REGULAR};
}

static int list_folder(const struct tfh_fs *fs, struct tfh_arena *arena, const char *path,
                       struct tfh_folder *folder)
{
    *folder = (struct tfh_folder){0};
    struct resolved found = resolve((const struct old_tree *)fs, arena, path);
    int error = found.error;
    if (error == 0 && found.old == NULL)
        error = tfh_disk.list(&tfh_disk, arena, found.path.ptr, folder);
    else if (error == 0 && found.old->kind != TFH_FILE_FOLDER)
        error = ENOTDIR;
    else if (error == 0)
        TFH_EACH (entry, found.old->entries)
            TFH_PUSH(arena, folder, *entry);
    TFH_EACH (entry, *folder)
        if (entry->is_link)
            entry->kind =
                tfh_file_kind(fs, arena, tfh_filename_join(arena, found.path, entry->name).ptr);
    return error;
}

static struct tfh_str real_name(const struct tfh_fs *fs, struct tfh_arena *arena, const char *path)
{
    const struct old_tree *tree = (const struct old_tree *)fs;
    if (strcmp(path, ".") == 0)
        return tree->here; /* even if it is new */
    struct resolved file = resolve(tree, arena, path);
    return file.error == 0 ? file.path : tfh_str_copy(arena, tfh_str_of(path));
}

static struct old_path *old_path_at(struct old_tree *tree, struct tfh_str path)
{
    struct old_path *old = tfh_table_get(&tree->paths, path);
    if (old != NULL)
        return old;
    old = TFH_NEW(tree->arena, struct old_path);
    old->path = path;
    tfh_table_add(tree->arena, &tree->paths, path, old);
    if (path.len > tree->revision.root.len) {
        struct old_path *parent = old_path_at(tree, tfh_filename_folder(tree->arena, path));
        TFH_PUSH(tree->arena, &parent->children, old);
    }
    return old;
}

static bool take_changes(struct old_tree *tree, struct tfh_git *git, struct tfh_str commit);

/* One that is not checked out is empty on both sides. */
static bool take_submodule(struct old_tree *tree, struct tfh_str path, struct tfh_str commit,
                           struct tfh_git_failure *failure)
{
    struct tfh_arena *arena = tree->arena;
    if (tfh_file_kind(&tfh_disk, arena, tfh_filename_join(arena, path, TFH_STR(".git")).ptr) ==
        TFH_FILE_MISSING)
        return true;
    struct tfh_git *git = tfh_git_open(arena, path.ptr, failure);
    if (git == NULL)
        return false;
    TFH_PUSH(arena, &tree->repositories, git);
    if (tfh_git_base(git, tfh_cstr(arena, commit)).len > 0)
        return !tfh_str_eq(git->root, path) || take_changes(tree, git, commit);
    failure->detail =
        tfh_format(arena, "In the submodule \"%s\": %s", path.ptr, failure->detail.ptr);
    return false;
}

static bool take_changes(struct old_tree *tree, struct tfh_git *git, struct tfh_str commit)
{
    struct tfh_git_changes changes = {0};
    if (!tfh_git_changes(git, commit, &changes))
        return false;
    TFH_EACH (change, changes) {
        struct tfh_str path = tfh_filename_join(tree->arena, git->root, change->path);
        if (change->old == TFH_GIT_SUBMODULE) {
            if (!take_submodule(tree, path, change->object, git->failure))
                return false;
            continue;
        }
        /* After `git rm --cached`, a file comes twice: deleted, and then new. */
        struct old_path *old = old_path_at(tree, path);
        if (old->git != NULL)
            continue;
        old->git = git;
        old->change = *change;
        TFH_PUSH(tree->arena, &tree->revision.changed, path);
    }
    return true;
}

/* A folder was there if anything in it was. */
static void find_kinds(struct old_tree *tree, struct old_path *old, bool is_in_folder_now)
{
    struct tfh_arena *arena = tree->arena;
    if (old->change.old != TFH_GIT_NOTHING) {
        old->kind = old->change.old == TFH_GIT_LINK ? TFH_FILE_OTHER : TFH_FILE_REGULAR;
        return;
    }
    struct tfh_folder now = {0};
    old->is_folder_now = is_in_folder_now && old->git == NULL &&
                         tfh_disk.list(&tfh_disk, arena, old->path.ptr, &now) == 0;
    TFH_EACH (entry, now)
        if (tfh_table_get(&tree->paths, tfh_filename_join(arena, old->path, entry->name)) == NULL)
            TFH_PUSH(arena, &old->entries, *entry);
    TFH_EACH (item, old->children) {
        struct old_path *child = *item;
        find_kinds(tree, child, old->is_folder_now);
        if (child->kind != TFH_FILE_MISSING)
            TFH_PUSH(arena, &old->entries,
                     (struct tfh_folder_entry){tfh_filename_base(child->path), child->kind,
                                               child->kind == TFH_FILE_OTHER});
    }
    TFH_SORT(old->entries, tfh_str_compare);
    old->kind = old->entries.len > 0 ? TFH_FILE_FOLDER : TFH_FILE_MISSING;
}

struct tfh_revision *tfh_revision_open(struct tfh_arena *arena, const char *folder,
                                       const char *name, struct tfh_git_failure *failure)
{
    struct tfh_git *git = tfh_git_open(arena, folder, failure);
    if (git == NULL)
        return NULL;
    struct old_tree *tree = TFH_NEW(arena, struct old_tree);
    struct tfh_revision *revision = &tree->revision;
    *tree = (struct old_tree){
        {{read_file, list_folder, file_info, real_name, tfh_disk.read_stream, tfh_disk.variable},
         git->root,
         tfh_git_base(git, name)},
        arena,
        tfh_disk.real_name(&tfh_disk, arena, "."),
        TFH_NEW(arena, struct known_folders)};
    pthread_mutex_init(&tree->known->lock, NULL);
    tree->known->arena = tfh_arena_child(arena);
    TFH_PUSH(arena, &tree->repositories, git);
    if (revision->commit.len == 0 || !take_changes(tree, git, revision->commit)) {
        tfh_revision_close(revision);
        return NULL;
    }
    find_kinds(tree, old_path_at(tree, revision->root), true);
    TFH_SORT(revision->changed, tfh_str_compare);
    return revision;
}

void tfh_revision_close(struct tfh_revision *revision)
{
    TFH_EACH (git, ((struct old_tree *)revision)->repositories)
        tfh_git_close(*git);
}
