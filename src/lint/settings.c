/* settings.c - the `lint` block of the rules file that is nearest to each finding. */
#include "lint/settings.h"

#include "base/file.h"
#include "lint/rule.h"

struct search {
    struct tfh_arena *arena;
    const struct tfh_lint_request *request;
    struct tfh_diags faults;   /* that stop the run */
    struct tfh_diags findings; /* in the rules files */
    struct tfh_table by_folder, by_file;
};

static const struct tfh_rules no_rules;

static const struct tfh_rules *take(struct search *search, const struct tfh_rules *rules)
{
    if (rules == NULL)
        return &no_rules;
    TFH_EACH (setting, rules->lint)
        if (tfh_lint_rule_find(setting->rule) == TFH_NOT_FOUND)
            tfh_error(&search->faults, rules->source, setting->span, "Unknown lint rule", "%s",
                      tfh_lint_rule_unknown(search->arena, setting->rule));
    tfh_lint_rule_paths(search->arena, &search->findings, search->request->project, rules);
    return rules;
}

static const struct tfh_rules *rules_for(struct search *search, struct tfh_str folder)
{
    struct tfh_arena *arena = search->arena;
    if (search->request->rules != NULL)
        return search->request->rules;
    const struct tfh_rules *rules = tfh_table_get(&search->by_folder, folder);
    if (rules != NULL)
        return rules;

    struct tfh_str path = tfh_rules_find(arena, folder);
    struct tfh_str file = path.len > 0 ? tfh_filename_absolute(arena, path) : path;
    rules = tfh_table_get(&search->by_file, file);
    if (rules == NULL) {
        rules = take(search, tfh_rules_read(arena, &search->faults, path));
        tfh_table_add(arena, &search->by_file, file, rules);
    }
    tfh_table_add(arena, &search->by_folder, folder, rules);
    return rules;
}

/* Appends those of `from` that are not switched off. */
static void grade(struct search *search, const struct tfh_diags *from, struct tfh_diags *kept)
{
    const struct tfh_source *source = NULL;
    const struct tfh_rules *rules = &no_rules;
    for (size_t i = 0; i < from->len; i++) {
        struct tfh_diag diag = from->items[i];
        bool is_off = false;
        if (diag.rule != NULL && diag.source != NULL) {
            if (diag.source != source)
                rules = rules_for(search, tfh_filename_folder(search->arena, diag.source->path));
            source = diag.source;
            TFH_EACH (setting, rules->lint) {
                if (tfh_str_is(setting->rule, diag.rule)) {
                    is_off = setting->is_off;
                    diag.severity = setting->severity;
                }
            }
        }
        if (!is_off)
            TFH_PUSH(kept->arena, kept, diag);
    }
}

bool tfh_settings_apply(struct tfh_arena *arena, struct tfh_diags *diags,
                        const struct tfh_lint_request *request)
{
    struct search search = {arena, request, {diags->arena}, {diags->arena}};
    take(&search, request->rules);
    if (request->paths.len == 0)
        rules_for(&search, TFH_STR("."));
    TFH_EACH (path, request->paths)
        rules_for(&search, tfh_file_kind(tfh_cstr(arena, *path)) == TFH_FILE_FOLDER
                               ? tfh_filename_clean(arena, *path)
                               : tfh_filename_folder(arena, *path));

    struct tfh_diags kept = {.arena = diags->arena};
    grade(&search, diags, &kept);
    grade(&search, &search.findings, &kept);
    bool is_broken = tfh_diags_failed(&search.faults, 0);
    if (is_broken)
        kept.len = 0;
    tfh_diags_append(&kept, &search.faults);
    *diags = kept;
    return !is_broken;
}
