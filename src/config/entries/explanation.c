/* explanation.c - read an entry from text, resolve it, and find its fault and its right spelling.
 */
#include "config/entries/explanation.h"

#include "config/entries/ignore_check.h"
#include "config/entries/loose.h"
#include "syntax/parse.h"
#include "syntax/quote.h"

/* Text that is no expression, such as tags.%, is taken as the string that it would be in a list. */
static struct tfh_ignore_entry read_entry(struct tfh_arena *arena, struct tfh_str text)
{
    struct tfh_diags unheard = {.arena = arena};
    const struct tfh_source *source = tfh_source_new(arena, TFH_STR("<path>"), text);
    const struct tfh_expr *expr = tfh_parse_expression(arena, &unheard, source);
    if (unheard.len > 0) {
        source = tfh_source_new(arena, source->path, tfh_hcl_quoted(arena, text));
        expr = tfh_parse_expression(arena, &unheard, source);
    }
    struct tfh_ignore_entry entry = tfh_ignore_entry_read(arena, source, expr);
    if (tfh_str_is(tfh_expr_keyword(expr), "all"))
        entry.path.len = 0;
    return entry;
}

static void resolve(struct tfh_resolver *resolver, struct tfh_explanation *explanation)
{
    struct tfh_arena *arena = resolver->arena;
    struct tfh_ignore_entry entry = read_entry(arena, explanation->given);
    explanation->resolution.verdict = TFH_PATH_REJECTED;
    if (entry.is_valid)
        explanation->resolution = tfh_path_resolve(resolver, entry.path);
    if (explanation->resolution.fault != TFH_FAULT_NONE) {
        struct tfh_advice advice = tfh_path_advise(resolver, &explanation->resolution);
        explanation->rule = advice.rule;
        explanation->cause = tfh_format(arena, "%s%s", advice.cause, advice.outcome);
        explanation->spelling = advice.spelling;
    }
    if (explanation->resolution.verdict != TFH_PATH_REJECTED)
        return;

    struct tfh_diags errors = {.arena = arena};
    tfh_ignore_entry_check(&errors, resolver, entry);
    explanation->rule = errors.items[0].rule;
    explanation->cause = errors.items[0].detail;
    if (errors.items[0].fix.description.len == 0)
        explanation->spelling.certainty = TFH_SPELLING_NONE;
    else if (!entry.is_valid)
        explanation->spelling = tfh_path_respell(
            resolver, tfh_path_from_expr(arena, entry.source, entry.expr), TFH_PATH_TERRAFORM);
}

struct tfh_explanation tfh_explain(struct tfh_resolver *resolver, struct tfh_str subject,
                                   const struct tfh_provider *provider, struct tfh_str given)
{
    struct tfh_explanation explanation = {subject, provider, given};
    resolve(resolver, &explanation);
    return explanation;
}
