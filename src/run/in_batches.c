/* in_batches.c - check each part, and save its diagnostics from the end of its memory. */
#include "run/in_batches.h"

#include "config/batches.h"
#include "lint/lint.h"

struct batch_check {
    bool only_validates;
    const struct tfh_rules *rules;
    struct tfh_table rules_by_folder;
};

struct batch_findings {
    struct tfh_diags diags;
    struct tfh_digest digest;
    struct tfh_lint_memory memory;
};

/* What stands for `*source` from now on: itself if it is a module's file, and else a copy. */
static const struct tfh_source *lasting_source(struct batch_findings *found,
                                               struct tfh_arena *scratch, struct tfh_table *known,
                                               const struct tfh_source *const *source)
{
    struct tfh_arena *arena = found->diags.arena;
    if (*source == NULL)
        return NULL;
    void **slot = tfh_table_slot(scratch, known, TFH_KEY(*source));
    if (*slot == NULL) {
        struct tfh_source *copy = *slot = tfh_source_new(arena, (*source)->path, (*source)->text);
        copy->is_secret = (*source)->is_secret;
        TFH_EACH (span, (*source)->secrets)
            TFH_PUSH(arena, &copy->secrets, *span);
    }
    return *slot;
}

static void note_files(struct tfh_arena *scratch, const struct tfh_module *module,
                       struct tfh_table *files)
{
    TFH_EACH (file, module->files)
        tfh_table_add(scratch, files, TFH_KEY(file->source), file->source);
}

static void keep_diags(struct batch_findings *found, const struct tfh_diags *diags,
                       const struct tfh_project *part)
{
    struct tfh_table known = {0};
    TFH_EACH (unit, part->units)
        note_files(diags->arena, (*unit)->module, &known);
    TFH_EACH (module, part->modules)
        note_files(diags->arena, *module, &known);
    size_t first = found->diags.len;
    tfh_diags_append(&found->diags, diags);
    for (size_t i = 0; i < diags->len; i++) {
        struct tfh_diag *kept = &found->diags.items[first + i];
        kept->source = lasting_source(found, diags->arena, &known, &diags->items[i].source);
        kept->related.source =
            lasting_source(found, diags->arena, &known, &diags->items[i].related.source);
    }
}

/* The findings of earlier parts count too, since a new unit may know more of a shared module. */
static void find_secrets(const struct batch_check *check, const struct batch_findings *found,
                         struct tfh_arena *scratch, const struct tfh_project *part)
{
    struct tfh_table quoted = {0};
    struct TFH_VEC(struct tfh_source *) sources = {0};
    TFH_EACH (diag, found->diags) {
        const struct tfh_source *const *both[] = {&diag->source, &diag->related.source};
        for (size_t i = 0; i < TFH_COUNT(both); i++)
            if (*both[i] != NULL &&
                tfh_table_add(scratch, &quoted, TFH_KEY(*both[i]), *both[i]) == NULL)
                TFH_PUSH(scratch, &sources, (struct tfh_source *)*both[i]);
    }
    tfh_configuration_find_secrets(
        scratch, (struct tfh_configuration){part, check->rules, &check->rules_by_folder}, &quoted);
    TFH_EACH (source, sources) {
        struct tfh_spans *secrets = &(*source)->secrets;
        secrets->cap = secrets->len;
        secrets->items =
            tfh_copy(found->diags.arena, secrets->items, secrets->len * sizeof *secrets->items);
    }
}

static void *check_part(void *context, void *result, struct tfh_arena *lasting,
                        struct tfh_diags *diags, const struct tfh_project *part)
{
    const struct batch_check *check = context;
    struct batch_findings *found = result;
    if (found == NULL)
        found = tfh_copy(lasting, &(struct batch_findings){{lasting}, {lasting}, {lasting}},
                         sizeof *found);
    tfh_lint_project(diags, part, check->only_validates ? NULL : &found->memory);
    tfh_digest_add(&found->digest, part, diags);
    if (diags->len > 0)
        keep_diags(found, diags, part);
    find_secrets(check, found, diags->arena, part);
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
    struct batch_check shared = {check->only_validates, run->rules};
    tfh_exclusions_note_listings(exclusions, found->searched);
    TFH_EACH (folder, found->folders)
        tfh_table_add(run->arena, &shared.rules_by_folder, *folder,
                      tfh_exclusions_rules(exclusions, *folder));

    struct tfh_batch_results results =
        tfh_batches_visit(found, (struct tfh_part_visitor){check_part, &shared});
    TFH_EACH (result, results) {
        const struct batch_findings *batch = *result;
        TFH_EACH (diag, batch->diags)
            TFH_PUSH(run->diags->arena, run->diags, *diag);
        tfh_digest_merge(&check->digest, &batch->digest);
    }
    tfh_batches_drop_repeats(&results, run->diags);
    return &found->searched;
}
