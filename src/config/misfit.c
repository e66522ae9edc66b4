/* misfit.c - choose the severity and the message where a body does not fit its schema. */
#include "config/misfit.h"

static const char *const meta_arguments[] = {"count",      "for_each",  "provider",
                                             "depends_on", "lifecycle", NULL};
static const char *const lifecycle_arguments[] = {"ignore_changes",
                                                  "create_before_destroy",
                                                  "prevent_destroy",
                                                  "replace_triggered_by",
                                                  "precondition",
                                                  "postcondition",
                                                  NULL};

const char *tfh_fitting_owner(const struct tfh_fitting *fitting, const struct tfh_route *trail)
{
    const char *kind = fitting->mode == TFH_MODE_PROVIDER ? "provider "
                       : fitting->mode == TFH_MODE_DATA   ? "data source "
                                                          : "";
    if (trail == NULL)
        return tfh_format(fitting->eval->arena, "%s%.*s", kind, TFH_ARG(fitting->type)).ptr;
    return tfh_format(fitting->eval->arena, "\"%.*s\" of %s%.*s", TFH_ARG(trail->name), kind,
                      TFH_ARG(fitting->type))
        .ptr;
}

static struct tfh_strs names_on(struct tfh_arena *arena, const struct tfh_route *trail)
{
    struct tfh_strs names =
        trail->outer != NULL ? names_on(arena, trail->outer) : (struct tfh_strs){0};
    TFH_PUSH(arena, &names, trail->name);
    return names;
}

static void add_stray(const struct tfh_fitting *fitting, struct tfh_strs names)
{
    struct tfh_path path = {0};
    TFH_EACH (name, names)
        TFH_PUSH(fitting->eval->arena, &path, tfh_name_step(*name));
    TFH_PUSH(fitting->eval->arena, fitting->strays, path);
}

void tfh_misfit_report(const struct tfh_fitting *fitting, struct tfh_misfit misfit,
                       const char *detail, ...)
{
    struct tfh_eval *eval = fitting->eval;
    struct tfh_strs names = names_on(eval->arena, &misfit.trail);
    struct tfh_doubt doubt = {fitting->choice,     misfit.objection, fitting->mode,
                              fitting->type,       names.items,      names.len,
                              misfit.is_near_miss, misfit.is_slip};
    struct tfh_judgement judgement = tfh_doubt_judge(fitting->unit->catalog, eval->arena, &doubt);
    if (judgement.severity != TFH_ERROR && eval->phase == TFH_PHASE_PLAN) {
        if (fitting->strays != NULL && misfit.objection != TFH_NEEDS_NAME)
            add_stray(fitting, names);
        return;
    }
    va_list args;
    va_start(args, detail);
    struct tfh_str cause = tfh_vformat(eval->arena, detail, args);
    va_end(args);
    tfh_diag(eval->diags, judgement.severity, misfit.source, misfit.span, misfit.summary, "%s%s",
             cause.ptr, judgement.caveat);
    eval->n_errors += judgement.severity == TFH_ERROR;
}

void tfh_misfit_unknown_name(const struct tfh_fitting *fitting, const struct tfh_shape *shape,
                             struct tfh_misfit misfit, bool is_block)
{
    struct tfh_str name = misfit.trail.name;
    struct tfh_suggestion near = {.given = name};
    TFH_EACH (member, *shape)
        if (tfh_member_is_settable(member))
            tfh_suggest(&near, member->name);
    for (const char *const *word = meta_arguments;
         *word != NULL && misfit.trail.outer == NULL && fitting->mode != TFH_MODE_PROVIDER; word++)
        tfh_suggest(&near, tfh_str_of(*word));

    const char *advice = tfh_suggestion_text(fitting->eval->arena, &near);
    if (tfh_str_among(name, lifecycle_arguments))
        advice = " It belongs in the resource's lifecycle block.";
    else if (tfh_str_among(name, meta_arguments) && misfit.trail.outer != NULL)
        advice = " It belongs at the top of the resource, not in a nested block.";
    else if (tfh_str_eq(near.best, name))
        advice = is_block ? " It is an argument: put \"=\" after its name." : "";
    misfit.is_slip = tfh_str_among(name, lifecycle_arguments) ||
                     (tfh_str_among(name, meta_arguments) &&
                      (is_block || !tfh_str_is(name, "count")) && !tfh_str_is(name, "provider"));
    misfit.is_near_miss = near.best.len > 0;
    misfit.objection = TFH_LACKS_NAME;
    misfit.summary = is_block ? "Unsupported block" : "Unsupported argument";
    tfh_misfit_report(fitting, misfit, "There is no %s \"%.*s\" in %s.%s",
                      is_block ? "block" : "argument", TFH_ARG(name),
                      tfh_fitting_owner(fitting, misfit.trail.outer), advice);
}
