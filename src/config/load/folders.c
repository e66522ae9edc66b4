/* folders.c - find the folders that hold modules, and the files that belong to each. */
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "config/load/loader.h"

static const struct suffix {
    struct tfh_str terraform, opentofu;
} suffixes[] = {
    {TFH_STR_INIT(".tf"), TFH_STR_INIT(".tofu")},
    {TFH_STR_INIT(".tf.json"), TFH_STR_INIT(".tofu.json")},
};

struct tfh_folder_id tfh_folder_id(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISDIR(info.st_mode))
        return (struct tfh_folder_id){0};
    return (struct tfh_folder_id){info.st_dev, info.st_ino};
}

struct tfh_home *tfh_home_at(struct tfh_loader *loader, struct tfh_str path,
                             struct tfh_folder_id id)
{
    struct tfh_home *home =
        tfh_table_get(&loader->by_id, (struct tfh_str){(const char *)&id, sizeof id});
    if (home != NULL)
        return home;
    home = TFH_NEW(loader->arena, struct tfh_home);
    home->id = id;
    home->module.folder = path;
    tfh_table_add(loader->arena, &loader->by_id,
                  (struct tfh_str){(const char *)&home->id, sizeof id}, home);
    return home;
}

void tfh_home_queue(struct tfh_loader *loader, struct tfh_home *home)
{
    if (!home->is_queued)
        TFH_PUSH(loader->arena, &loader->queue, home);
    home->is_queued = true;
}

bool tfh_home_holds(const struct tfh_home *home, struct tfh_str name)
{
    return home->listing.len > 0 && bsearch(&name, home->listing.items, home->listing.len,
                                            sizeof *home->listing.items, tfh_str_compare) != NULL;
}

bool tfh_is_override_file(struct tfh_str name)
{
    if (tfh_str_ends(name, TFH_STR(".json")))
        name.len -= strlen(".json");
    name.len -= tfh_str_ends(name, TFH_STR(".tf")) ? strlen(".tf") : strlen(".tofu");
    return tfh_str_is(name, "override") || tfh_str_ends(name, TFH_STR("_override"));
}

/* A .tofu file hides the .tf file of the same name. */
static bool belongs_to_module(struct tfh_arena *arena, bool reads_tofu, struct tfh_home *home,
                              struct tfh_str name)
{
    for (size_t i = 0; i < TFH_COUNT(suffixes); i++) {
        const struct suffix *suffix = &suffixes[i];
        if (reads_tofu && tfh_str_ends(name, suffix->opentofu))
            return true;
        if (!tfh_str_ends(name, suffix->terraform))
            continue;
        int stem = (int)(name.len - suffix->terraform.len);
        return !home->has_tofu_files ||
               !tfh_home_holds(home,
                               tfh_format(arena, "%.*s%s", stem, name.ptr, suffix->opentofu.ptr));
    }
    return false;
}

void tfh_home_list(struct tfh_arena *arena, const struct tfh_project_request *request,
                   struct tfh_home *home)
{
    if (home->is_listed)
        return;
    home->is_listed = true;
    home->listing_error = tfh_folder_list(arena, home->module.folder.ptr, &home->listing);

    bool reads_tofu = request->dialect != TFH_DIALECT_TERRAFORM;
    TFH_EACH (entry, home->listing)
        for (size_t i = 0; i < TFH_COUNT(suffixes); i++)
            home->has_tofu_files |= reads_tofu && entry->kind != TFH_FILE_FOLDER &&
                                    *entry->name.ptr != '.' &&
                                    tfh_str_ends(entry->name, suffixes[i].opentofu);

    struct tfh_strs overrides = {0};
    TFH_EACH (entry, home->listing) {
        if (entry->kind == TFH_FILE_FOLDER || *entry->name.ptr == '.' ||
            !belongs_to_module(arena, reads_tofu, home, entry->name) ||
            (request->left_out != NULL && tfh_str_is(entry->name, request->left_out)))
            continue;
        struct tfh_strs *names = tfh_is_override_file(entry->name) ? &overrides : &home->file_names;
        TFH_PUSH(arena, names, entry->name);
    }
    TFH_EACH (name, overrides)
        TFH_PUSH(arena, &home->file_names, *name);
}

struct subfolder {
    struct tfh_str path;
    struct tfh_folder_id id;
    bool is_link;
};
struct subfolders TFH_VEC(struct subfolder);

struct level {
    const struct tfh_project_request *request;
    struct tfh_homes homes;
    struct subfolders *found; /* by home */
};

static void list_job(void *context, size_t index, struct tfh_worker *worker)
{
    struct level *level = context;
    struct tfh_home *home = level->homes.items[index];
    tfh_home_list(worker->arena, level->request, home);
    TFH_EACH (entry, home->listing) {
        if (!level->request->recursive || entry->kind != TFH_FILE_FOLDER || *entry->name.ptr == '.')
            continue;
        struct tfh_str path = tfh_filename_join(worker->arena, home->module.folder, entry->name);
        TFH_PUSH(worker->arena, &level->found[index],
                 (struct subfolder){path, tfh_folder_id(path.ptr), entry->is_link});
    }
}

static void enter(struct tfh_loader *loader, struct tfh_homes *next, const struct subfolder *folder)
{
    struct tfh_home *home = tfh_home_at(loader, folder->path, folder->id);
    if (!home->is_operand)
        TFH_PUSH(loader->arena, next, home);
    home->is_operand = true;
}

/* Links are followed last, so a folder that is reached both ways goes by its real name. */
static void walk_levels(struct tfh_loader *loader, struct tfh_homes homes)
{
    struct subfolders links = {0};
    while (homes.len > 0) {
        struct level level = {loader->request, homes,
                              TFH_ZEROS(loader->arena, struct subfolders, homes.len)};
        tfh_pool_run(loader->request->pool, "Finding modules", homes.len, list_job, &level);
        homes = (struct tfh_homes){0};
        for (size_t i = 0; i < level.homes.len; i++) {
            struct tfh_home *home = level.homes.items[i];
            if (home->file_names.len > 0 || home->listing_error != 0)
                tfh_home_queue(loader, home);
            TFH_EACH (folder, level.found[i]) {
                if (folder->is_link)
                    TFH_PUSH(loader->arena, &links, *folder);
                else
                    enter(loader, &homes, folder);
            }
        }
        if (homes.len == 0) {
            TFH_EACH (folder, links)
                enter(loader, &homes, folder);
            links.len = 0;
        }
    }
}

static void report_no_configuration(struct tfh_loader *loader, struct tfh_str path)
{
    bool recursive = loader->request->recursive;
    tfh_fail(loader->diags, "No configuration files",
             "There is no .tf, .tf.json or .tofu file %s \"%.*s\".",
             recursive ? "in or below" : "in", TFH_ARG(path));
}

bool tfh_find_operands(struct tfh_loader *loader)
{
    const struct tfh_project_request *request = loader->request;
    size_t first = loader->diags->len;
    struct tfh_homes top = {0}, named_folders = {0};
    for (size_t i = 0; i < request->n_paths; i++) {
        const char *path = tfh_cstr(loader->arena, request->paths[i]);
        enum tfh_file_kind kind = tfh_file_kind(path);
        if (kind == TFH_FILE_MISSING) {
            tfh_fail(loader->diags, "Cannot find the path", "\"%s\": %s.", path,
                     tfh_file_error(errno));
            continue;
        }
        struct tfh_str folder =
            (kind == TFH_FILE_FOLDER ? tfh_filename_clean : tfh_filename_folder)(loader->arena,
                                                                                 request->paths[i]);
        struct subfolder operand = {folder, tfh_folder_id(folder.ptr)};
        enter(loader, &top, &operand);
        if (kind == TFH_FILE_FOLDER && !request->recursive)
            TFH_PUSH(loader->arena, &named_folders, tfh_home_at(loader, folder, operand.id));
    }
    walk_levels(loader, top);

    TFH_EACH (home, named_folders)
        if (!(*home)->is_queued)
            report_no_configuration(loader, (*home)->module.folder);
    if (loader->queue.len == 0 && loader->diags->len == first)
        report_no_configuration(loader, top.len > 0 ? top.items[0]->module.folder : TFH_STR("."));
    return loader->diags->len == first;
}
