/* lint.c - one run: the rules on each unit, then what spans units, then the user's settings. */
#include "lint/lint.h"

#include "config/validate.h"
#include "lint/causes/causes.h"
#include "lint/settings.h"
#include "lint/suppression.h"
#include "lint/table.h"
#include "lint/unit.h"
#include "lint/validation.h"
#include "lint/volatile.h"

static void observe(void *context, const struct tfh_validated *validated)
{
    bool *passes_on_volatile = context;
    const struct tfh_unit *unit = validated->unit;
    passes_on_volatile[unit->index] = tfh_volatile_leaves(unit, validated->values);
    if (unit->is_installed)
        return;
    struct tfh_lint lint = {.arena = validated->eval->arena,
                            .diags = validated->diags,
                            .unit = unit,
                            .values = validated->values,
                            .eval = validated->eval};
    tfh_lint_unit(&lint, tfh_lint_rules);
}

/* The files that are the user's to edit, by path. */
static struct tfh_table own_files(struct tfh_arena *arena, const struct tfh_project *project)
{
    struct tfh_table files = {0};
    TFH_EACH (unit, project->units)
        for (size_t i = 0; !(*unit)->is_installed && i < (*unit)->module->files.len; i++) {
            const struct tfh_file *file = &(*unit)->module->files.items[i];
            tfh_table_add(arena, &files, file->source->path, file);
        }
    return files;
}

/* A fix is checked by parsing its result, which a file with a syntax error cannot pass. */
static void withdraw_fix(struct tfh_diag *diag, const struct tfh_file *own_file)
{
    if (own_file == NULL)
        diag->fix = (struct tfh_fix){0};
    else if (own_file->is_broken)
        diag->fix.safety = TFH_FIX_MANUAL;
}

bool tfh_lint(struct tfh_arena *arena, struct tfh_diags *diags,
              const struct tfh_lint_request *request)
{
    const struct tfh_project *project = request->project;
    bool *passes_on_volatile = TFH_ZEROS(arena, bool, project->units.len);
    tfh_validate(project, diags, (struct tfh_observer){observe, passes_on_volatile});
    tfh_volatile_follow(arena, diags, project, passes_on_volatile);
    tfh_causes_report(arena, diags, project);
    tfh_validation_settle(arena, diags, project);

    struct tfh_table files = diags->len > 0 ? own_files(arena, project) : (struct tfh_table){0};
    TFH_EACH (diag, *diags)
        withdraw_fix(diag, diag->source != NULL ? tfh_table_get(&files, diag->source->path) : NULL);
    tfh_ignore_comments_apply(arena, diags, &files);
    return tfh_settings_apply(arena, diags, request);
}
