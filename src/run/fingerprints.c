/* fingerprints.c - hold a plan's write-only values against the recorded fingerprints. */
#include "base/file.h"
#include "base/limits.h"
#include "run/plan.h"

#define NOWHERE NULL, ((struct tfh_span){0, 0})

static struct tfh_str file_name(const struct tfh_run *run, struct tfh_str named,
                                const struct tfh_plan *plan)
{
    return named.ptr != NULL
               ? named
               : tfh_fingerprints_file_name(run->arena, plan->scope->unit->module->folder,
                                            plan->scope->workspace.len > 0 ? plan->scope->workspace
                                                                           : TFH_STR("default"));
}

static bool read_file(struct tfh_run *run, struct tfh_str file, struct tfh_str key,
                      struct tfh_fingerprints *recorded)
{
    const struct tfh_source *source =
        tfh_source_read(run->fs, run->arena, run->diags, file, TFH_MAX_STATE_BYTES);
    if (source == NULL || !tfh_fingerprints_read(run->arena, run->diags, source, recorded))
        return false;
    if (key.len == 0 || tfh_str_eq(recorded->key_check, tfh_fingerprint_key_check(run->arena, key)))
        return true;
    tfh_fail(
        run->diags, "Wrong fingerprint key",
        "TFHUSH_KEY is not the key that %s was made with. To start again with this key, delete "
        "that file and run \"tfhush fingerprint\".",
        file.ptr);
    return false;
}

void tfh_run_check_fingerprints(struct tfh_run *run, const struct tfh_plan_options *options,
                                struct tfh_plan *plan)
{
    struct tfh_str file = file_name(run, options->fingerprints, plan),
                   key = options->fingerprint_key;
    struct tfh_fingerprints recorded = {0};
    if (options->fingerprints.ptr == NULL &&
        tfh_file_kind(run->fs, run->arena, file.ptr) == TFH_FILE_MISSING)
        return;
    if (!read_file(run, file, key, &recorded))
        return;
    if (key.len == 0) {
        TFH_PUSH(
            run->arena, &plan->changes.unsure_blocks,
            (struct tfh_unsure_block){file, TFH_STR("TFHUSH_KEY is not set, so a write-only "
                                                    "value that has changed goes unnoticed.")});
        return;
    }
    struct tfh_fingerprint_survey survey =
        tfh_fingerprints_survey(run->arena, run->pool, key, &recorded, run->rules, &plan->changes);
    if (survey.n_outdated > 0)
        tfh_diag(run->diags, TFH_WARNING, NOWHERE, "Fingerprints are out of date",
                 "%s is older than %zu of the write-only values in use, so a change to them goes "
                 "unnoticed. Run \"tfhush fingerprint\" after each apply.",
                 file.ptr, survey.n_outdated);
}

bool tfh_run_fingerprint(struct tfh_run *run, const struct tfh_plan_options *options,
                         struct tfh_str *file, struct tfh_fingerprint_survey *survey)
{
    struct tfh_plan_options own = *options;
    own.use = TFH_USES_CHANGES;
    struct tfh_plan *plan = tfh_run_make_plan(run, &own);
    if (plan == NULL)
        return false;
    tfh_run_mask(run, &plan->changes, false);
    struct tfh_str key = options->fingerprint_key;
    struct tfh_fingerprints recorded = {0};
    *file = file_name(run, options->fingerprints, plan);
    if (tfh_file_kind(run->fs, run->arena, file->ptr) != TFH_FILE_MISSING &&
        !read_file(run, *file, key, &recorded))
        return false;
    *survey =
        tfh_fingerprints_survey(run->arena, run->pool, key, &recorded, run->rules, &plan->changes);
    TFH_EACH (entry, survey->unsent)
        tfh_diag(run->diags, TFH_WARNING, NOWHERE, "Recorded a value that may not have been sent",
                 "%.*s of %.*s has changed, but its version has not. Raise the version and apply.",
                 TFH_ARG(entry->path), TFH_ARG(entry->address));
    return true;
}
