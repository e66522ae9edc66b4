/* settings.c - the `lint` block of the rules file that is nearest to each finding. */
#include "lint/settings.h"

#include "lint/rule_paths.h"
#include "lint/table.h"
#include "lint/validation.h"

struct rules_files {
    struct tfh_arena *arena;
    const struct tfh_lint_request *request;
    struct tfh_diags faults;     /* that stop the run */
    struct tfh_diags findings;   /* in the rules files */
    struct tfh_str here;         /* the working folder */
    struct tfh_table *by_folder; /* the name of the nearest rules file */
    struct tfh_table by_file;    /* its rules, by absolute name */
};

static const struct tfh_rules no_rules;

static const struct tfh_rules *take(struct rules_files *search, const struct tfh_rules *rules)
{
    if (rules == NULL)
        return &no_rules;
    TFH_EACH (setting, rules->lint)
        if (tfh_lint_rule_find(setting->rule) == TFH_NOT_FOUND)
            tfh_error(&search->faults, rules->source, setting->span, "Unknown lint rule", "%s",
                      tfh_lint_rule_unknown(search->arena, setting->rule));
    tfh_lint_rule_paths(search->arena, &search->findings, search->request->digest, rules);
    return rules;
}

static const struct tfh_rules *rules_for(struct rules_files *search, struct tfh_str folder)
{
    struct tfh_arena *arena = search->arena;
    if (search->request->rules != NULL)
        return search->request->rules;
    struct tfh_str path = tfh_rules_find(search->request->fs, arena, search->by_folder, folder);
    if (path.len == 0)
        return &no_rules;
    void **slot =
        tfh_table_slot(arena, &search->by_file, tfh_filename_join(arena, search->here, path));
    if (*slot == NULL)
        *slot =
            (void *)take(search, tfh_rules_read(search->request->fs, arena, &search->faults, path));
    return *slot;
}

/* Appends those of `from` that are not switched off. */
static void grade(struct rules_files *search, const struct tfh_diags *from, struct tfh_diags *kept)
{
    const struct tfh_source *source = NULL;
    const struct tfh_rules *rules = &no_rules;
    for (size_t i = 0; i < from->len; i++) {
        struct tfh_diag diag = from->items[i];
        bool is_off = false;
        if (i == 0 || diag.source != source)
            rules = rules_for(search, diag.source != NULL
                                          ? tfh_filename_folder(search->arena, diag.source->path)
                                          : TFH_STR("."));
        source = diag.source;
        TFH_EACH (setting, rules->lint) {
            if (tfh_str_is(setting->rule, diag.rule)) {
                is_off = setting->is_off;
                diag.severity = setting->severity;
            }
        }
        if (!is_off)
            TFH_PUSH(kept->arena, kept, diag);
    }
}

bool tfh_settings_apply(struct tfh_arena *arena, struct tfh_diags *diags,
                        const struct tfh_lint_request *request)
{
    struct rules_files search = {arena,
                                 request,
                                 {diags->arena},
                                 {diags->arena},
                                 tfh_filename_absolute(request->fs, arena, TFH_STR(".")),
                                 request->nearest_rules != NULL ? request->nearest_rules
                                                                : TFH_NEW(arena, struct tfh_table)};
    take(&search, request->rules);
    /* A file is checked even if no finding needs it. */
    TFH_EACH (folder, request->digest->own_folders)
        rules_for(&search, *folder);
    struct tfh_diags kept = {.arena = diags->arena};
    grade(&search, diags, &kept);
    tfh_validation_settle(arena, &search.findings, request);
    grade(&search, &search.findings, &kept);
    bool is_broken = tfh_diags_failed(&search.faults, 0);
    if (is_broken)
        kept.len = 0;
    tfh_diags_append(&kept, &search.faults);
    *diags = kept;
    return !is_broken;
}
