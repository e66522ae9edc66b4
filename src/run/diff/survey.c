/* survey.c - search a tree for module sources, and follow them back from the edited files. */
#include "run/diff/survey.h"

#include "base/ascii.h"
#include "base/limits.h"

struct survey_round {
    const struct tfh_fs *fs, *base;
    struct tfh_surveyed *const *folders;
};

static bool ends_in_any(struct tfh_str name, const char *const *endings)
{
    for (; *endings != NULL; endings++)
        if (tfh_str_ends(name, tfh_str_of(*endings)))
            return true;
    return false;
}

bool tfh_is_configuration_file(struct tfh_str name)
{
    return tfh_is_configuration_name(name) && name.ptr[0] != '.';
}

static bool is_variable_file(struct tfh_str name)
{
    static const char *const endings[] = {".tfvars", ".tfvars.json", NULL};
    return ends_in_any(name, endings);
}

static bool is_own_input(struct tfh_str name)
{
    static const char *const names[] = {"terraform.tfvars", "terraform.tfvars.json",
                                        ".terraform.lock.hcl", NULL};
    static const char *const endings[] = {".auto.tfvars", ".auto.tfvars.json", NULL};
    return tfh_str_among(name, names) || ends_in_any(name, endings);
}

/* Where the next `word` that starts a name ends, or NULL.  The text ends in a NUL. */
static const char *after_word(struct tfh_str text, const char *from, const char *word)
{
    while ((from = strstr(from, word)) != NULL) {
        if (from == text.ptr || (!tfh_is_ascii_alphanumeric(from[-1]) && from[-1] != '_'))
            return from + strlen(word);
        from++;
    }
    return NULL;
}

static void find_sources(struct tfh_arena *arena, struct tfh_surveyed *folder, struct tfh_str text)
{
    for (const char *at = text.ptr; (at = after_word(text, at, "source")) != NULL;) {
        at += strspn(at, "\" \t");
        if (*at != '=' && *at != ':' && *at != '/')
            continue;
        at += 1 + strspn(at + 1, " \t\r\n");
        size_t len = *at == '"' ? strcspn(at + 1, "\"$\\\n") : 0;
        if (*at != '"' || at[len + 1] != '"')
            folder->may_call_anything |= *at != '"' || len == 0 || at[1] == '.';
        else if (at[1] == '.')
            TFH_PUSH(arena, &folder->sources,
                     tfh_filename_join(arena, folder->real, (struct tfh_str){at + 1, len}));
    }
}

/* All file functions start with "file" or end in it, and so do the data sources that read one. */
static void find_file_functions(struct tfh_surveyed *folder, struct tfh_str text)
{
    for (const char *at = text.ptr; !folder->reads_files && (at = strstr(at, "file")) != NULL;) {
        at += strspn(at, "abcdefghijklmnopqrstuvwxyz0123456789");
        folder->reads_files = at[strspn(at, " \t")] == '(' || strncmp(at, "\" \"", 3) == 0;
    }
    folder->reads_markdown = folder->reads_markdown || strstr(text.ptr, ".md") != NULL ||
                             strstr(text.ptr, "fileset") != NULL;
}

static bool has_same_text(const struct survey_round *round, struct tfh_arena *scratch,
                          const char *path)
{
    struct tfh_str now = {0}, old = {0};
    return tfh_file_read(round->fs, scratch, path, TFH_MAX_CONFIG_BYTES, &now) ==
               tfh_file_read(round->base, scratch, path, TFH_MAX_CONFIG_BYTES, &old) &&
           tfh_str_eq(now, old);
}

/* Also finds what only the base has, such as a folder that is deleted. */
static void compare_with_base(const struct survey_round *round, struct tfh_worker *worker,
                              struct tfh_surveyed *folder, struct tfh_folder listing)
{
    struct tfh_folder old = {0};
    struct tfh_table seen = {0};
    round->base->list(round->base, worker->arena, folder->path.ptr, &old);
    for (size_t i = 0; i < listing.len + old.len; i++) {
        const struct tfh_folder_entry *entry =
            i < listing.len ? &listing.items[i] : &old.items[i - listing.len];
        if (tfh_table_add(worker->arena, &seen, entry->name, entry) != NULL)
            continue;
        struct tfh_str path = tfh_filename_join(worker->arena, folder->path, entry->name);
        struct tfh_arena_mark mark = tfh_arena_mark(worker->scratch);
        if (entry->kind == TFH_FILE_REGULAR && !has_same_text(round, worker->scratch, path.ptr))
            TFH_PUSH(worker->arena, &folder->differing,
                     tfh_filename_join(worker->arena, folder->real, entry->name));
        else if (entry->kind == TFH_FILE_FOLDER && i >= listing.len && !entry->is_link &&
                 entry->name.ptr[0] != '.')
            TFH_PUSH(worker->arena, &folder->subfolders, path);
        tfh_arena_rewind(worker->scratch, mark);
    }
}

static void survey_job(void *context, size_t index, struct tfh_worker *worker)
{
    const struct survey_round *round = context;
    struct tfh_surveyed *folder = round->folders[index];
    struct tfh_arena *arena = worker->arena, *scratch = worker->scratch;
    struct tfh_folder listing = {0};
    round->fs->list(round->fs, scratch, folder->path.ptr, &listing);
    TFH_EACH (entry, listing) {
        struct tfh_arena_mark mark = tfh_arena_mark(scratch);
        struct tfh_str path = tfh_filename_join(scratch, folder->path, entry->name), text;
        bool is_folder = entry->kind == TFH_FILE_FOLDER;
        bool is_module_file = !is_folder && tfh_is_configuration_file(entry->name);
        if (is_folder && entry->name.ptr[0] != '.')
            TFH_PUSH(arena, &folder->subfolders,
                     tfh_format(arena, "%s%s", path.ptr, entry->is_link ? "/" : ""));
        if (entry->is_link && (is_module_file || is_own_input(entry->name)))
            TFH_PUSH(arena, &folder->links, round->fs->real_name(round->fs, arena, path.ptr));
        folder->has_configuration |= is_module_file;
        if (is_module_file &&
            tfh_file_read(round->fs, scratch, path.ptr, TFH_MAX_CONFIG_BYTES, &text) == 0) {
            find_sources(arena, folder, text);
            find_file_functions(folder, text);
        }
        tfh_arena_rewind(scratch, mark);
    }
    if (round->base != NULL)
        compare_with_base(round, worker, folder, listing);
}

static struct tfh_surveyed *add_folder(struct tfh_arena *arena, struct tfh_survey *survey,
                                       struct tfh_str path, struct tfh_str real, bool is_within)
{
    struct tfh_surveyed *folder = tfh_table_get(&survey->by_real_name, real);
    if (folder != NULL)
        return folder;
    folder = TFH_NEW(arena, struct tfh_surveyed);
    *folder = (struct tfh_surveyed){tfh_filename_clean(arena, path), real, is_within};
    tfh_table_add(arena, &survey->by_real_name, real, folder);
    TFH_PUSH(arena, &survey->folders, folder);
    return folder;
}

/* The real name of what may not exist: only its folders' links are followed then. */
static struct tfh_str real_name_of(const struct tfh_run *run, struct tfh_str path)
{
    struct tfh_str real = run->fs->real_name(run->fs, run->arena, path.ptr);
    return real.ptr[0] == '/' ? real : tfh_filename_absolute(run->fs, run->arena, real);
}

static void add_subfolders(const struct tfh_run *run, struct tfh_survey *survey,
                           const struct tfh_surveyed *folder, struct tfh_strs *links)
{
    TFH_EACH (path, folder->subfolders) {
        if (tfh_str_ends(*path, TFH_STR("/")))
            TFH_PUSH(run->arena, links, *path);
        else
            add_folder(run->arena, survey, *path,
                       tfh_filename_join(run->arena, folder->real, tfh_filename_base(*path)), true);
    }
}

static void link_callees(const struct tfh_run *run, struct tfh_survey *survey,
                         struct tfh_surveyed *caller)
{
    TFH_EACH (source, caller->sources) {
        struct tfh_surveyed *callee = tfh_table_get(&survey->by_real_name, *source);
        if (callee == NULL) {
            /* A base in another place knows its way only by a relative name. */
            struct tfh_str path = tfh_filename_join(
                run->arena, caller->path, tfh_filename_relative(run->arena, caller->real, *source));
            callee = add_folder(run->arena, survey, path, real_name_of(run, *source), false);
        }
        TFH_PUSH(run->arena, &callee->callers, caller);
    }
}

struct tfh_survey tfh_survey_take(const struct tfh_run *run, struct tfh_strs paths, bool recursive,
                                  const struct tfh_fs *base)
{
    struct tfh_survey survey = {.is_recursive = recursive};
    struct tfh_strs links = {0};
    TFH_EACH (path, paths)
        add_folder(run->arena, &survey, *path, real_name_of(run, *path), true);
    /* Links and callees come last, so that a folder goes by its own name, and counts as within. */
    for (size_t done = 0, n_linked = 0; done < survey.folders.len;) {
        struct survey_round round = {run->fs, base, survey.folders.items + done};
        size_t end = survey.folders.len;
        tfh_pool_run(run->pool, "Finding modules", end - done, survey_job, &round);
        for (; done < end; done++)
            if (recursive && survey.folders.items[done]->is_within)
                add_subfolders(run, &survey, survey.folders.items[done], &links);
        for (; done == survey.folders.len && links.len > 0; links.len--)
            add_folder(run->arena, &survey, links.items[links.len - 1],
                       real_name_of(run, links.items[links.len - 1]), true);
        for (bool is_idle = done == survey.folders.len; is_idle && n_linked < done; n_linked++)
            link_callees(run, &survey, survey.folders.items[n_linked]);
    }
    return survey;
}

/* The nearest folder at or above `real` that was surveyed, and has a configuration if it `must`. */
static struct tfh_surveyed *nearest(struct tfh_arena *arena, const struct tfh_survey *survey,
                                    struct tfh_str real, bool must)
{
    for (; real.len > 1; real = tfh_filename_folder(arena, real)) {
        struct tfh_surveyed *folder = tfh_table_get(&survey->by_real_name, real);
        if (folder != NULL && (folder->has_configuration || !must))
            return folder;
    }
    return NULL;
}

static struct tfh_str shown_from(struct tfh_arena *arena, const struct tfh_surveyed *above,
                                 struct tfh_str real)
{
    return tfh_filename_join(arena, above->path, tfh_filename_relative(arena, above->real, real));
}

static void mark_file(struct tfh_arena *arena, struct tfh_survey *survey, struct tfh_str file)
{
    struct tfh_str name = tfh_filename_base(file), real = tfh_filename_folder(arena, file);
    struct tfh_surveyed *folder = tfh_table_get(&survey->by_real_name, real);
    if (tfh_is_configuration_file(name)) {
        const struct tfh_surveyed *above = nearest(arena, survey, real, false);
        /* Its folder is deleted, or hidden. */
        if (folder == NULL && survey->is_recursive && above != NULL && above->is_within &&
            tfh_str_find(tfh_str_slice(real, above->real.len, real.len), TFH_STR("/.")) ==
                TFH_NOT_FOUND)
            folder = add_folder(arena, survey, shown_from(arena, above, real), real, true);
        if (folder != NULL)
            folder->is_edited = true;
    } else if (is_own_input(name)) {
        if (folder != NULL)
            folder->has_edited_inputs = true;
    } else if (is_variable_file(name) && (folder = nearest(arena, survey, real, true)) != NULL) {
        TFH_PUSH(arena, &folder->var_files, shown_from(arena, folder, file));
    }
}

void tfh_survey_mark(const struct tfh_run *run, struct tfh_survey *survey, struct tfh_strs changed,
                     bool is_shared)
{
    struct tfh_arena *arena = run->arena;
    struct tfh_table files = {0};
    bool has_markdown = false, has_others = false, has_edits = false;
    TFH_EACH (folder, survey->folders)
        TFH_EACH (file, (*folder)->differing)
            TFH_PUSH(arena, &changed, *file);
    TFH_EACH (file, changed) {
        bool is_markdown = tfh_str_ends(*file, TFH_STR(".md"));
        has_markdown |= is_markdown;
        has_others |= !is_markdown && !tfh_is_configuration_file(tfh_filename_base(*file));
        tfh_table_add(arena, &files, *file, file);
        mark_file(arena, survey, *file);
    }
    struct TFH_VEC(struct tfh_surveyed *) open = {0};
    TFH_EACH (each, survey->folders) {
        struct tfh_surveyed *folder = *each;
        TFH_EACH (link, folder->links)
            folder->is_edited |= tfh_table_get(&files, *link) != NULL;
        folder->may_read_edit =
            folder->has_configuration &&
            (is_shared ||
             (folder->reads_files && (has_others || (has_markdown && folder->reads_markdown))));
        has_edits |= folder->is_edited || folder->may_read_edit;
    }
    TFH_EACH (each, survey->folders) {
        struct tfh_surveyed *folder = *each;
        folder->is_candidate = folder->is_edited || folder->has_edited_inputs ||
                               folder->may_read_edit || folder->var_files.len > 0 ||
                               (folder->may_call_anything && has_edits);
        if (folder->is_candidate)
            TFH_PUSH(arena, &open, folder);
    }
    while (open.len > 0) {
        const struct tfh_surveyed *callee = open.items[--open.len];
        bool leads_to_edit = callee->is_edited || callee->may_call_edit;
        TFH_EACH (caller, callee->callers) {
            if (!(*caller)->is_candidate || (leads_to_edit && !(*caller)->may_call_edit))
                TFH_PUSH(arena, &open, *caller);
            (*caller)->is_candidate = true;
            (*caller)->may_call_edit |= leads_to_edit;
        }
    }
}

const struct tfh_surveyed *tfh_survey_find(const struct tfh_run *run,
                                           const struct tfh_survey *survey,
                                           const struct tfh_module *module)
{
    const struct tfh_surveyed *folder =
        tfh_table_get(&survey->by_real_name, module->absolute_folder);
    return folder != NULL ? folder
                          : tfh_table_get(&survey->by_real_name, real_name_of(run, module->folder));
}
