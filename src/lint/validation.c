/* validation.c - sort validation's findings into rules, and weigh those about missing blocks. */
#include "lint/validation.h"

#include "lint/table.h"
#include "lint/terragrunt.h"
#include "lint/trigger.h"

/* A finding goes to the first rule that lists the start of its summary. */
static const struct kind {
    const struct tfh_lint_rule *rule;
    const char *summaries;
} kinds[] = {
    {&tfh_lint_undeclared, "Undeclared |Function of an undeclared provider|Nothing to override"},
    {&tfh_lint_declared_twice, "Declared twice|Imported twice|Argument set twice|Second "},
    {&tfh_lint_missing_module, "Module folder is missing"},
    {&tfh_lint_unknown_type, "Unknown resource type"},
    {&tfh_lint_unsupported_argument, "Unsupported argument|Unsupported block|Read-only attribute"},
    {&tfh_lint_missing_argument, "Missing required argument|Too few blocks|Provider is not passed"},
    {&tfh_lint_unsupported_attribute, "Unsupported attribute|Step does not fit|No such attribute|"
                                      "Missing instance key|Unexpected instance key"},
    {&tfh_lint_wrong_value, "Value of the wrong type|Invalid value for a variable"},
    {&tfh_lint_quoted_reference, "Reference in quotes|Type in quotes"},
    {&tfh_lint_invalid_expression,
     "Failed call to|Invalid argument to|Unknown function|Too few arguments|Too many arguments|"
     "Invalid operand|Operation has no result|Invalid condition|Results of different types|"
     "Invalid index|Invalid key|Repeated key|No such key|Nothing to loop over|Attribute of null|"
     "Index into null|Splat|Invalid value in a template|Invalid template|Invalid reference"},
};

static const char *rule_for(struct tfh_str summary)
{
    for (size_t i = 0; i < TFH_COUNT(kinds); i++)
        for (struct tfh_str rest = tfh_str_of(kinds[i].summaries); rest.len > 0;)
            if (tfh_str_starts(summary, tfh_str_cut(&rest, '|')))
                return kinds[i].rule->id;
    return tfh_lint_validate.id;
}

/* What a module with a syntax error may have lost, for each file that this bears on. */
enum loss {
    LOST_DECLARATIONS = 1 << 0,
    LOST_REQUIREMENTS = 1 << 1, /* so the schemas may be another provider's or release's */
    LOST_CALLER = 1 << 2,       /* so it is taken for a root */
};

static unsigned losses_of(const struct tfh_digest *digest, const struct tfh_file_digest *file)
{
    unsigned losses = (file->is_in_broken_module ? LOST_DECLARATIONS : 0) |
                      (file->lacks_requirements ? LOST_REQUIREMENTS : 0);
    TFH_EACH (line, digest->lost_calls)
        if (tfh_str_find(*line, file->root_name) != TFH_NOT_FOUND)
            return losses | LOST_CALLER | LOST_REQUIREMENTS;
    return losses;
}

static bool is_about_missing_block(const struct tfh_diag *diag)
{
    return diag->rule == tfh_lint_undeclared.id ||
           (diag->rule == tfh_lint_trigger_fails.id &&
            tfh_str_starts(diag->detail, TFH_STR(TFH_NO_SUCH_TRIGGER)));
}

static bool follows_from_loss(const struct tfh_diag *diag, unsigned losses)
{
    static const char *const of_schemas[] = {
        "unknown-type", "unsupported-argument", "missing-argument", "unsupported-attribute",
        "unknown-name", "wrong-value",          "no-schema",        NULL};
    struct tfh_str rule = tfh_str_of(diag->rule);
    static const char *const of_roots[] = {"Output holds a sensitive value",
                                           "Ephemeral output in a root module",
                                           "Undeclared provider alias", NULL};
    if ((losses & LOST_DECLARATIONS) != 0 && is_about_missing_block(diag))
        return true;
    /* A conflict in a root may rest on the defaults of its variables. */
    if ((losses & LOST_CALLER) != 0 &&
        (tfh_str_among(diag->summary, of_roots) || diag->related.source != NULL))
        return true;
    return (losses & LOST_REQUIREMENTS) != 0 && tfh_str_among(rule, of_schemas);
}

static void leave_to_terragrunt(struct tfh_arena *arena, struct tfh_diag *diag)
{
    diag->rule = tfh_lint_terragrunt_generated.id;
    diag->severity = TFH_NOTICE;
    diag->fix = (struct tfh_fix){0};
    diag->detail = tfh_format(arena, "%.*s Terragrunt runs this module, and may generate it.",
                              TFH_ARG(diag->detail));
}

void tfh_validation_settle(struct tfh_arena *arena, struct tfh_diags *diags,
                           const struct tfh_lint_request *request)
{
    bool needs_notes = false;
    TFH_EACH (diag, *diags) {
        if (diag->rule == NULL)
            diag->rule = rule_for(diag->summary);
        needs_notes |= is_about_missing_block(diag) || strcmp(diag->rule, "syntax") == 0;
    }
    if (!needs_notes)
        return;

    struct tfh_terragrunt terragrunt = {request->fs, arena, request->searched};
    const struct tfh_file_digest *file = NULL;
    unsigned losses = 0;
    size_t kept = 0;
    TFH_EACH (diag, *diags) {
        if (file == NULL || file->source != diag->source) {
            file = tfh_digest_file(request->digest, diag->source);
            file = file != NULL && file->folder.len > 0 ? file : NULL;
            losses = file != NULL ? losses_of(request->digest, file) : 0;
        }
        if (follows_from_loss(diag, losses))
            continue;
        if (file != NULL && is_about_missing_block(diag) &&
            tfh_terragrunt_runs(&terragrunt, file->folder))
            leave_to_terragrunt(diags->arena, diag);
        diags->items[kept++] = *diag;
    }
    diags->len = kept;
}
