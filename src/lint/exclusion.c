/* exclusion.c - find the patterns for a path, and match them name by name. */
#include "lint/exclusion.h"

#include <fnmatch.h>

/* Whether `pattern` matches `path` or a folder above it.  After a mismatch, the latest `**` takes
 * one more name. */
static bool matches(struct tfh_arena *arena, struct tfh_str pattern, struct tfh_str path)
{
    struct tfh_str retry_pattern = {0}, retry_path = {0};
    while (pattern.len > 0) {
        struct tfh_str wanted = tfh_str_cut(&pattern, '/');
        if (tfh_str_is(wanted, "**")) {
            retry_pattern = pattern;
            retry_path = path;
        } else if (path.len == 0 || fnmatch(tfh_cstr(arena, wanted),
                                            tfh_cstr(arena, tfh_str_cut(&path, '/')), 0) != 0) {
            if (retry_path.len == 0)
                return false;
            tfh_str_cut(&retry_path, '/');
            pattern = retry_pattern;
            path = retry_path;
        }
    }
    return true;
}

/* Takes the names that both start with off both.  Returns how many are left of `base`. */
static size_t drop_shared(struct tfh_str base, struct tfh_str *path)
{
    size_t n_left = 0;
    while (base.len > 0) {
        struct tfh_str rest = *path, name = tfh_str_cut(&base, '/');
        if (n_left == 0 && tfh_str_eq(name, tfh_str_cut(&rest, '/')))
            *path = rest;
        else
            n_left++;
    }
    return n_left;
}

static bool matches_any(const struct tfh_exclusions *exclusions, struct tfh_strs patterns,
                        struct tfh_str base, struct tfh_str path)
{
    struct tfh_arena *arena = exclusions->arena;
    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    base = tfh_filename_join(arena, exclusions->here, base);
    path = tfh_filename_join(arena, exclusions->here, path);
    struct tfh_str below = path;
    struct tfh_buf relative = {.arena = arena};
    for (size_t i = drop_shared(base, &below); i > 0; i--)
        tfh_buf_text(&relative, "../");
    tfh_buf_add(&relative, below);

    bool is_excluded = false;
    TFH_EACH (written, patterns) {
        struct tfh_str pattern = tfh_filename_clean(arena, *written);
        if (tfh_str_find(*written, TFH_STR("/")) >= written->len - 1)
            pattern = tfh_format(arena, "**/%s", pattern.ptr);
        else if (*pattern.ptr == '/' && matches(arena, pattern, path))
            is_excluded = true;
        pattern = tfh_str_slice(pattern, *pattern.ptr == '/', pattern.len);
        is_excluded |= written->len > 0 && matches(arena, pattern, tfh_buf_str(&relative));
    }
    tfh_arena_rewind(arena, mark);
    return is_excluded;
}

void tfh_exclusions_note_listings(struct tfh_exclusions *exclusions,
                                  struct tfh_listed_folders folders)
{
    for (size_t i = 0; exclusions->rules == NULL && i < folders.len; i++)
        tfh_rules_note_listing(exclusions->fs, exclusions->arena, &exclusions->nearest,
                               folders.items[i].path, folders.items[i].listing);
}

const struct tfh_rules *tfh_exclusions_rules(struct tfh_exclusions *exclusions,
                                             struct tfh_str folder)
{
    struct tfh_arena *arena = exclusions->arena;
    if (exclusions->rules != NULL)
        return exclusions->rules;
    struct tfh_str path = tfh_rules_find(exclusions->fs, arena, &exclusions->nearest, folder);
    return tfh_rules_read_quietly(exclusions->fs, arena, &exclusions->by_file, path);
}

bool tfh_is_excluded(struct tfh_exclusions *exclusions, struct tfh_str path)
{
    struct tfh_arena *arena = exclusions->arena;
    if (exclusions->here.len == 0)
        exclusions->here = tfh_filename_absolute(exclusions->fs, arena, TFH_STR("."));
    if (exclusions->patterns.len > 0 &&
        matches_any(exclusions, exclusions->patterns, TFH_STR("."), path))
        return true;
    const struct tfh_rules *rules =
        tfh_exclusions_rules(exclusions, tfh_filename_folder(arena, path));
    return rules->excluded.len > 0 &&
           matches_any(exclusions, rules->excluded, tfh_filename_folder(arena, rules->source->path),
                       path);
}

void tfh_exclusions_apply(struct tfh_exclusions *exclusions, struct tfh_diags *diags)
{
    const struct tfh_source *source = NULL;
    bool is_excluded = false;
    size_t kept = 0;
    TFH_EACH (diag, *diags) {
        if (diag->source != source)
            is_excluded = diag->source != NULL && tfh_is_excluded(exclusions, diag->source->path);
        source = diag->source;
        if (!is_excluded)
            diags->items[kept++] = *diag;
    }
    diags->len = kept;
}
