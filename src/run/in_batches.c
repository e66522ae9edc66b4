/* in_batches.c - check each part, and save its diagnostics from the end of its memory. */
#include "run/in_batches.h"

#include "config/batches.h"
#include "lint/lint.h"

struct batch_check {
    const struct tfh_check_run *options;
    const struct tfh_rules *rules;
    struct tfh_table rules_by_folder;
};

struct batch_findings {
    struct tfh_diags diags;
    struct tfh_digest digest;
    struct tfh_lint_memory memory;
    struct tfh_table quoted;         /* leads from each source that they quote to itself */
    struct TFH_VEC(bool *) searched; /* for secrets, by unit index */
};

static const struct tfh_source *lasting_source(struct tfh_arena *arena, struct tfh_arena *scratch,
                                               struct tfh_table *copies,
                                               const struct tfh_source *const *source)
{
    if (*source == NULL || (*source)->is_lasting)
        return *source;
    void **slot = tfh_table_slot(scratch, copies, TFH_KEY(*source));
    if (*slot == NULL) {
        struct tfh_source *copy = *slot = tfh_source_new(arena, (*source)->path, (*source)->text);
        copy->is_secret = (*source)->is_secret;
        TFH_EACH (span, (*source)->secrets)
            TFH_PUSH(arena, &copy->secrets, *span);
    }
    return *slot;
}

static void keep_diags(struct tfh_diags *kept, const struct tfh_diags *diags)
{
    struct tfh_table copies = {0};
    size_t first = kept->len;
    tfh_diags_append(kept, diags);
    for (size_t i = 0; i < diags->len; i++) {
        struct tfh_diag *diag = &kept->items[first + i];
        diag->source = lasting_source(kept->arena, diags->arena, &copies, &diags->items[i].source);
        diag->related.source =
            lasting_source(kept->arena, diags->arena, &copies, &diags->items[i].related.source);
    }
}

/* Adds it to `news` too, if it is new. */
static void note_quoted(struct batch_findings *found, struct tfh_arena *scratch,
                        struct tfh_table *news, const struct tfh_source *source)
{
    struct tfh_arena *arena = found->diags.arena;
    if (source == NULL || !source->is_lasting ||
        tfh_table_get(&found->quoted, TFH_KEY(source)) != NULL)
        return;
    struct tfh_str key = tfh_str_copy(arena, TFH_KEY(source));
    tfh_table_add(arena, &found->quoted, key, source);
    tfh_table_add(scratch, news, key, source);
}

/* Whether nothing but its summary will be shown.  A rules file could make it a warning. */
static bool is_only_counted(const struct batch_check *check, struct tfh_arena *scratch,
                            const struct tfh_diag *diag)
{
    if (!check->options->sums_notices || diag->severity != TFH_NOTICE || diag->source == NULL)
        return false;
    const struct tfh_rules *rules =
        tfh_table_get(&check->rules_by_folder, tfh_filename_folder(scratch, diag->source->path));
    return rules != NULL && rules->lint.len == 0 && tfh_summary_is_plain(scratch, diag);
}

/* A file that was not searched is secret as a whole. */
static void close_unsearched(const struct batch_findings *found, const struct tfh_source *source)
{
    if (source != NULL && source->is_lasting &&
        tfh_table_get(&found->quoted, TFH_KEY(source)) == NULL)
        ((struct tfh_source *)source)->is_secret = true;
}

/* A unit of an earlier part is searched again if more of its files are quoted now. */
static void find_secrets(const struct batch_check *check, struct batch_findings *found,
                         const struct tfh_diags *diags, const struct tfh_project *part)
{
    struct tfh_arena *arena = found->diags.arena;
    struct tfh_table news = {0};
    TFH_EACH (diag, *diags) {
        if (is_only_counted(check, diags->arena, diag))
            continue;
        note_quoted(found, diags->arena, &news, diag->source);
        note_quoted(found, diags->arena, &news, diag->related.source);
    }
    for (size_t i = 0; i < found->searched.len; i++)
        TFH_EACH (file, part->units.items[i]->module->files)
            if (tfh_table_get(&news, TFH_KEY(file->source)) != NULL)
                found->searched.items[i] = NULL;
    while (found->searched.len < part->units.len)
        TFH_PUSH(arena, &found->searched, NULL);
    tfh_configuration_find_secrets(arena,
                                   (struct tfh_configuration){part, check->rules,
                                                              &check->rules_by_folder,
                                                              found->searched.items},
                                   &found->quoted);
}

static void *check_part(void *context, void *result, struct tfh_arena *lasting,
                        struct tfh_diags *diags, const struct tfh_project *part)
{
    const struct batch_check *check = context;
    struct batch_findings *found = result;
    if (found == NULL)
        found = tfh_copy(lasting, &(struct batch_findings){{lasting}, {lasting}, {lasting}},
                         sizeof *found);
    tfh_lint_project(diags, part, check->options->only_validates ? NULL : &found->memory);
    tfh_digest_add(&found->digest, part, diags);
    keep_diags(&found->diags, diags);
    if (!check->options->is_never_shown)
        find_secrets(check, found, diags, part);
    return found;
}

const struct tfh_listed_folders *tfh_check_in_batches(struct tfh_run *run,
                                                      struct tfh_check_run *check,
                                                      struct tfh_exclusions *exclusions)
{
    struct tfh_project_request request = tfh_run_request(run, check->paths, true);
    const struct tfh_found *found =
        request.catalog != NULL ? tfh_modules_find(run->arena, run->diags, &request) : NULL;
    if (found == NULL)
        return NULL;
    struct batch_check shared = {check, run->rules};
    tfh_exclusions_note_listings(exclusions, found->searched);
    TFH_EACH (folder, found->folders)
        tfh_table_add(run->arena, &shared.rules_by_folder, *folder,
                      tfh_exclusions_rules(exclusions, *folder));

    struct tfh_batch_results results =
        tfh_batches_visit(found, (struct tfh_part_visitor){check_part, &shared});
    TFH_EACH (result, results) {
        const struct batch_findings *batch = *result;
        TFH_EACH (diag, batch->diags) {
            close_unsearched(batch, diag->source);
            close_unsearched(batch, diag->related.source);
            TFH_PUSH(run->diags->arena, run->diags, *diag);
        }
        tfh_digest_merge(&check->digest, &batch->digest);
    }
    tfh_batches_drop_repeats(&results, run->diags);
    return &found->searched;
}
