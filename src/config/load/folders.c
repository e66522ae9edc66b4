/* folders.c - find the folders that hold modules, and the files that belong to each. */
#include <stdlib.h>

#include "config/load/loader.h"

static const struct suffix {
    struct tfh_str terraform, opentofu;
} suffixes[] = {
    {TFH_STR_INIT(".tf"), TFH_STR_INIT(".tofu")},
    {TFH_STR_INIT(".tf.json"), TFH_STR_INIT(".tofu.json")},
};

struct tfh_module_folder *tfh_module_folder_at(struct tfh_loader *loader, struct tfh_str path,
                                               struct tfh_folder_id id)
{
    struct tfh_module_folder *folder = tfh_table_get(&loader->by_id, TFH_KEY(id));
    if (folder != NULL)
        return folder;
    folder = TFH_NEW(loader->arena, struct tfh_module_folder);
    const struct tfh_module_folder *searched =
        loader->finder != NULL ? tfh_table_get(&loader->finder->by_id, TFH_KEY(id)) : NULL;
    if (searched != NULL) {
        *folder = *searched;
        folder->is_queued = false;
        if (searched->batch != loader->batch)
            folder->sources = NULL; /* another thread may be using them */
    } else {
        folder->id = id;
        folder->module = (struct tfh_module){.fs = loader->request->fs, .folder = path};
    }
    tfh_table_add(loader->arena, &loader->by_id, TFH_KEY(folder->id), folder);
    return folder;
}

void tfh_module_folder_queue(struct tfh_loader *loader, struct tfh_module_folder *folder)
{
    if (!folder->is_queued)
        TFH_PUSH(loader->arena, &loader->queue, folder);
    folder->is_queued = true;
}

int tfh_module_folder_compare(const void *a, const void *b)
{
    return tfh_str_cmp((*(struct tfh_module_folder *const *)a)->module.folder,
                       (*(struct tfh_module_folder *const *)b)->module.folder);
}

bool tfh_module_folder_holds(const struct tfh_module_folder *folder, struct tfh_str name)
{
    return folder->listing.len > 0 &&
           bsearch(&name, folder->listing.items, folder->listing.len, sizeof *folder->listing.items,
                   tfh_str_compare) != NULL;
}

bool tfh_is_override_file(struct tfh_str name)
{
    if (tfh_str_ends(name, TFH_STR(".json")))
        name.len -= strlen(".json");
    name.len -= tfh_str_ends(name, TFH_STR(".tf")) ? strlen(".tf") : strlen(".tofu");
    return tfh_str_is(name, "override") || tfh_str_ends(name, TFH_STR("_override"));
}

/* A .tofu file hides the .tf file of the same name. */
static bool belongs_to_module(struct tfh_arena *arena, bool reads_tofu,
                              struct tfh_module_folder *folder, struct tfh_str name)
{
    for (size_t i = 0; i < TFH_COUNT(suffixes); i++) {
        const struct suffix *suffix = &suffixes[i];
        if (reads_tofu && tfh_str_ends(name, suffix->opentofu))
            return true;
        if (!tfh_str_ends(name, suffix->terraform))
            continue;
        int stem = (int)(name.len - suffix->terraform.len);
        return !folder->has_tofu_files ||
               !tfh_module_folder_holds(
                   folder, tfh_format(arena, "%.*s%s", stem, name.ptr, suffix->opentofu.ptr));
    }
    return false;
}

void tfh_module_folder_list(struct tfh_arena *arena, const struct tfh_project_request *request,
                            struct tfh_module_folder *folder)
{
    if (folder->is_listed)
        return;
    folder->is_listed = true;
    folder->listing_error =
        request->fs->list(request->fs, arena, folder->module.folder.ptr, &folder->listing);

    bool reads_tofu = request->dialect != TFH_DIALECT_TERRAFORM;
    TFH_EACH (entry, folder->listing)
        for (size_t i = 0; i < TFH_COUNT(suffixes); i++)
            folder->has_tofu_files |= reads_tofu && entry->kind != TFH_FILE_FOLDER &&
                                      *entry->name.ptr != '.' &&
                                      tfh_str_ends(entry->name, suffixes[i].opentofu);

    struct tfh_strs overrides = {0};
    TFH_EACH (entry, folder->listing) {
        if (entry->kind == TFH_FILE_FOLDER || *entry->name.ptr == '.' ||
            tfh_str_starts(entry->name, TFH_STR(TFH_RUNNING_PREFIX)) ||
            !belongs_to_module(arena, reads_tofu, folder, entry->name))
            continue;
        struct tfh_strs *names =
            tfh_is_override_file(entry->name) ? &overrides : &folder->file_names;
        TFH_PUSH(arena, names, entry->name);
    }
    TFH_EACH (name, overrides)
        TFH_PUSH(arena, &folder->file_names, *name);
}

struct subfolder {
    struct tfh_str path;
    struct tfh_folder_id id;
    bool is_link;
};
struct subfolders TFH_VEC(struct subfolder);

struct level {
    const struct tfh_project_request *request;
    struct tfh_module_folders folders;
    struct subfolders *found; /* by folder */
};

static void list_job(void *context, size_t index, struct tfh_worker *worker)
{
    struct level *level = context;
    struct tfh_module_folder *folder = level->folders.items[index];
    const struct tfh_fs *fs = level->request->fs;
    tfh_module_folder_list(worker->arena, level->request, folder);
    TFH_EACH (entry, folder->listing) {
        if (!level->request->recursive || entry->kind != TFH_FILE_FOLDER || *entry->name.ptr == '.')
            continue;
        struct tfh_str path = tfh_filename_entry(worker->arena, folder->module.folder, entry->name);
        /* With TF_DATA_DIR, the modules that `init` installed need not lie in a hidden folder. */
        if (tfh_str_is(entry->name, "modules") && fs->variable("TF_DATA_DIR") != NULL &&
            tfh_file_kind(fs, worker->arena,
                          tfh_filename_join(worker->arena, path, TFH_STR(TFH_MANIFEST_NAME)).ptr) ==
                TFH_FILE_REGULAR)
            continue;
        TFH_PUSH(
            worker->arena, &level->found[index],
            (struct subfolder){path, fs->info(fs, worker->arena, path.ptr).id, entry->is_link});
    }
}

static void enter(struct tfh_loader *loader, struct tfh_module_folders *next,
                  const struct subfolder *subfolder)
{
    struct tfh_module_folder *folder = tfh_module_folder_at(loader, subfolder->path, subfolder->id);
    if (!folder->is_operand)
        TFH_PUSH(loader->arena, next, folder);
    folder->is_operand = true;
}

/* Links are followed last, so a subfolder that is reached both ways goes by its real name. */
static void walk_levels(struct tfh_loader *loader, struct tfh_module_folders folders)
{
    const struct tfh_leniency *leniency = &loader->request->leniency;
    struct subfolders links = {0};
    while (folders.len > 0) {
        struct level level = {loader->request, folders,
                              TFH_ZEROS(loader->arena, struct subfolders, folders.len)};
        tfh_pool_run(loader->request->pool, "Finding modules", folders.len, list_job, &level);
        folders = (struct tfh_module_folders){0};
        for (size_t i = 0; i < level.folders.len; i++) {
            struct tfh_module_folder *folder = level.folders.items[i];
            if (folder->file_names.len > 0 || folder->listing_error != 0)
                tfh_module_folder_queue(loader, folder);
            struct tfh_listed_folder listed = {folder->module.folder, &folder->listing};
            TFH_PUSH(loader->arena, &loader->searched, listed);
            TFH_EACH (subfolder, level.found[i]) {
                if (leniency->skips != NULL &&
                    leniency->skips(leniency->context, subfolder->path, listed))
                    loader->has_skipped = true;
                else if (subfolder->is_link)
                    TFH_PUSH(loader->arena, &links, *subfolder);
                else
                    enter(loader, &folders, subfolder);
            }
        }
        if (folders.len == 0) {
            TFH_EACH (subfolder, links)
                enter(loader, &folders, subfolder);
            links.len = 0;
        }
    }
}

static void report_no_configuration(struct tfh_loader *loader, struct tfh_str path)
{
    bool recursive = loader->request->recursive;
    tfh_fail(loader->diags, "No configuration files",
             "There is no .tf, .tf.json or .tofu file %s \"%.*s\"%s.",
             recursive ? "in or below" : "in", TFH_ARG(path),
             loader->has_skipped ? " that is not excluded" : "");
}

bool tfh_find_operands(struct tfh_loader *loader)
{
    const struct tfh_project_request *request = loader->request;
    const struct tfh_fs *fs = request->fs;
    size_t first = loader->diags->len;
    struct tfh_module_folders top = {0}, named_folders = {0};
    loader->here = tfh_filename_absolute(fs, loader->arena, TFH_STR("."));
    for (size_t i = 0; i < request->n_paths; i++) {
        const char *path = tfh_cstr(loader->arena, request->paths[i]);
        struct tfh_file_info info = fs->info(fs, loader->arena, path);
        if (info.kind == TFH_FILE_MISSING) {
            tfh_fail(loader->diags, "Cannot find the path", "\"%s\": %s.", path,
                     tfh_file_error(info.error));
            continue;
        }
        struct tfh_str folder_path =
            (info.kind == TFH_FILE_FOLDER ? tfh_filename_clean
                                          : tfh_filename_folder)(loader->arena, request->paths[i]);
        struct subfolder operand = {folder_path, fs->info(fs, loader->arena, folder_path.ptr).id};
        enter(loader, &top, &operand);
        if (info.kind == TFH_FILE_FOLDER && !request->recursive)
            TFH_PUSH(loader->arena, &named_folders,
                     tfh_module_folder_at(loader, folder_path, operand.id));
    }
    walk_levels(loader, top);

    TFH_EACH (folder, named_folders)
        if (!(*folder)->is_queued)
            report_no_configuration(loader, (*folder)->module.folder);
    if (loader->queue.len == 0 && loader->diags->len == first)
        report_no_configuration(loader, top.len > 0 ? top.items[0]->module.folder : TFH_STR("."));
    return loader->diags->len == first;
}
