/* check.c - load, check, drop what is excluded or old, and fix until nothing changes. */
#include "run/check.h"

#include "lint/exclusion.h"
#include "lint/lint.h"
#include "lint/validation.h"
#include "run/in_batches.h"

/* One fix can uncover another.  No chain of them is nearly this long. */
#define MAX_FIX_ROUNDS 16

static bool skips(void *context, struct tfh_str folder, struct tfh_listed_folder above)
{
    struct tfh_exclusions *exclusions = context;
    tfh_exclusions_note_listings(exclusions, (struct tfh_listed_folders){&above, 1});
    return tfh_is_excluded(exclusions, folder);
}

static const struct tfh_listed_folders *
check_whole(struct tfh_run *run, struct tfh_check_run *check, struct tfh_exclusions *exclusions)
{
    const struct tfh_project *project = tfh_run_load(run, check->paths, false);
    if (project == NULL)
        return NULL;
    tfh_exclusions_note_listings(exclusions, project->searched);
    tfh_lint_project(run->diags, project,
                     check->only_validates ? NULL : &(struct tfh_lint_memory){run->arena});
    tfh_digest_add(&check->digest, project, run->diags);
    return &project->searched;
}

static bool check_once(struct tfh_run *run, struct tfh_check_run *check)
{
    run->diags->len = run->secrecy.configurations.len = 0;
    if (run->rules_file.ptr != NULL && !tfh_run_read_rules(run, TFH_STR(".")))
        return false;
    struct tfh_exclusions exclusions = {run->fs, run->arena, check->excluded, run->rules};
    run->leniency = (struct tfh_leniency){!check->only_validates, skips, &exclusions};
    check->digest = (struct tfh_digest){run->arena};
    const struct tfh_listed_folders *searched =
        (check->recursive ? tfh_check_in_batches : check_whole)(run, check, &exclusions);
    run->leniency = (struct tfh_leniency){0};
    if (searched == NULL)
        return false;

    struct tfh_lint_request request = {run->fs, &check->digest, *searched, run->rules,
                                       &exclusions.nearest};
    if (check->only_validates)
        tfh_validation_settle(run->arena, run->diags, &request);
    else if (!tfh_lint_settle(run->arena, run->diags, &request))
        return false;
    tfh_exclusions_apply(&exclusions, run->diags);
    if (check->baseline.is_everything || check->baseline.findings.len > 0)
        check->n_old = tfh_baseline_subtract(run->arena, &check->baseline, run->diags, run->fs,
                                             &check->digest);
    return true;
}

bool tfh_run_check(struct tfh_run *run, struct tfh_check_run *check)
{
    struct tfh_fixer *fixer = check->fixer;
    if (fixer != NULL) {
        fixer->buffers = tfh_buffers_over(run->fs, run->arena);
        run->fs = &fixer->buffers->fs;
    }
    for (size_t round = 0; check_once(run, check); round++) {
        if (fixer == NULL || round == MAX_FIX_ROUNDS)
            return true;
        /* The fixer keeps each source for its diff, which must know the secrets in it. */
        struct tfh_masked_diags masked = tfh_run_diags(run);
        if (!tfh_fixer_apply(fixer, &(struct tfh_diags){run->arena, masked.items, masked.len}))
            return true;
    }
    return false;
}

static bool holds_module(const struct tfh_fs *fs, struct tfh_arena *arena, struct tfh_str folder)
{
    struct tfh_folder listing = {0};
    fs->list(fs, arena, tfh_cstr(arena, folder), &listing);
    TFH_EACH (entry, listing)
        if (tfh_is_configuration_name(entry->name))
            return true;
    return false;
}

void tfh_run_record_baseline(const struct tfh_run *run, const struct tfh_fs *before,
                             struct tfh_check_run *check)
{
    struct tfh_arena *arena = tfh_arena_new();
    struct tfh_run old = *run;
    old.fs = before;
    old.arena = arena;
    old.diags = &(struct tfh_diags){.arena = arena};
    old.pool = tfh_pool_new(arena, tfh_pool_size(run->pool), (struct tfh_progress){0});

    /* What the command line names may be newer than the revision. */
    struct tfh_check_run same = {
        {0}, check->recursive, check->only_validates, check->excluded, .is_never_shown = true};
    old.catalog = tfh_run_catalog(
        &(struct tfh_run){run->fs, arena, old.diags, .schema_files = run->schema_files});
    if (old.rules_file.ptr != NULL &&
        tfh_file_kind(before, arena, old.rules_file.ptr) == TFH_FILE_MISSING)
        old.rules_file = (struct tfh_str){0};
    TFH_EACH (path, check->paths) {
        struct tfh_str named = *path;
        if (tfh_file_kind(run->fs, arena, tfh_cstr(arena, named)) != TFH_FILE_FOLDER)
            named = tfh_filename_folder(arena, named);
        if (check->recursive
                ? tfh_file_kind(before, arena, tfh_cstr(arena, named)) == TFH_FILE_FOLDER
                : holds_module(before, arena, named))
            TFH_PUSH(arena, &same.paths, named);
    }
    if ((same.paths.len > 0 || check->paths.len == 0) && tfh_run_check(&old, &same))
        check->baseline = tfh_baseline_record(run->arena, old.diags, &same.digest);
    tfh_pool_close(old.pool);
    tfh_arena_free(arena);
}
