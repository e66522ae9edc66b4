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

void tfh_lint_project(struct tfh_diags *diags, const struct tfh_project *project,
                      struct tfh_lint_memory *memory)
{
    if (memory == NULL) {
        tfh_validate(project, diags, (struct tfh_observer){0});
        return;
    }
    while (memory->passes_on_volatile.len < project->units.len)
        TFH_PUSH(memory->arena, &memory->passes_on_volatile, false);
    tfh_validate(project, diags, (struct tfh_observer){observe, memory->passes_on_volatile.items});
    tfh_volatile_follow(diags->arena, diags, project, memory->passes_on_volatile.items);
    tfh_census_take(memory->arena, project, &memory->censuses);
    tfh_causes_report(diags->arena, diags, project, memory->censuses.items);
}

/* A fix is checked by parsing its result, which a file with a syntax error cannot pass. */
static void withdraw_fix(struct tfh_diag *diag, const struct tfh_file_digest *file)
{
    if (file == NULL || !file->is_own)
        diag->fix = (struct tfh_fix){0};
    else if (file->is_broken)
        diag->fix.safety = TFH_FIX_MANUAL;
}

bool tfh_lint_settle(struct tfh_arena *arena, struct tfh_diags *diags,
                     const struct tfh_lint_request *request)
{
    tfh_validation_settle(arena, diags, request);
    TFH_EACH (diag, *diags)
        withdraw_fix(diag, tfh_digest_file(request->digest, diag->source));
    tfh_ignore_comments_apply(arena, diags, request->digest);
    return tfh_settings_apply(arena, diags, request);
}
