/* rule.c - what the rules have in common: reporting, locating, and asking what is ignored. */
#include "lint/rule.h"

#include "base/limits.h"
#include "config/blocks.h"

struct tfh_diag *tfh_lint_report(struct tfh_lint *lint, struct tfh_location location,
                                 const char *summary, const char *detail, ...)
{
    va_list args;
    va_start(args, detail);
    struct tfh_diag *diag = tfh_vdiag(lint->diags, lint->rule->severity, location.source,
                                      location.span, summary, detail, args);
    va_end(args);
    diag->rule = lint->rule->id;
    return diag;
}

struct written_blocks {
    struct tfh_blocks blocks;
    bool has_dynamic;
};

static bool is_dynamic(const struct tfh_block *block)
{
    return tfh_str_is(block->type, "dynamic");
}

static const struct written_blocks *blocks_of(struct tfh_lint *lint, const struct tfh_body *body,
                                              struct tfh_str type)
{
    struct tfh_str key = tfh_format(lint->arena, "%p %.*s", (const void *)body, TFH_ARG(type));
    void **slot = tfh_table_slot(lint->arena, &lint->blocks, key);
    if (*slot == NULL) {
        struct tfh_diags unheard = {.arena = lint->arena};
        struct written_blocks *written = *slot = TFH_NEW(lint->arena, struct written_blocks);
        written->blocks = tfh_body_blocks(lint->arena, &unheard, body, type, 0);
        TFH_EACH (block, written->blocks)
            written->has_dynamic |= is_dynamic(block);
    }
    return *slot;
}

struct tfh_location tfh_lint_locate(struct tfh_lint *lint, struct tfh_path path)
{
    const struct tfh_body *body = &lint->resource->body;
    struct tfh_location location = {lint->resource->decl.source, lint->resource->decl.span};
    struct tfh_place place = lint->resolver.root;
    for (size_t i = 0; i < path.len && path.items[i].kind == TFH_STEP_NAME; i++) {
        struct tfh_str name = path.items[i].text;
        place = tfh_place_enter(&place, &path.items[i]);
        const struct tfh_attribute *attribute = tfh_body_attribute(body, name);
        if (attribute != NULL && !place.is_block)
            return (struct tfh_location){attribute->source, attribute->name_span, attribute};

        const struct written_blocks *written = blocks_of(lint, body, name);
        size_t position = written->blocks.len == 1 ? 0 : TFH_NOT_FOUND;
        if (place.kind != TFH_OBJECT && i + 1 < path.len) {
            place = tfh_place_enter(&place, &path.items[++i]);
            if (path.items[i].kind == TFH_STEP_INDEX && !written->has_dynamic)
                position = path.items[i].index;
        }
        if (written->blocks.len == 0)
            break;
        bool is_exact = position < written->blocks.len;
        const struct tfh_block *block = &written->blocks.items[is_exact ? position : 0];
        location = (struct tfh_location){block->source, block->header};
        if (!is_exact || is_dynamic(block))
            break;
        body = &block->body;
    }
    return location;
}

void *tfh_lint_find_prefix(struct tfh_arena *arena, const struct tfh_table *table,
                           struct tfh_path path)
{
    struct tfh_buf prefix = {.arena = arena};
    for (size_t i = 0; table->len > 0 && i < path.len && i < TFH_MAX_NESTING; i++) {
        tfh_step_print(&prefix, &path.items[i], i == 0);
        void *found = tfh_table_get(table, tfh_buf_str(&prefix));
        if (found != NULL)
            return found;
    }
    return NULL;
}

bool tfh_lint_ignores(const struct tfh_lint *lint, struct tfh_path path)
{
    return tfh_ignore_list_is_all(&lint->list) ||
           tfh_lint_find_prefix(lint->arena, &lint->meant, path) != NULL;
}

bool tfh_lint_ignores_part(const struct tfh_lint *lint, struct tfh_path path)
{
    return tfh_table_get(&lint->above, tfh_path_format(lint->arena, path)) != NULL;
}

/* Reports the entry's fault if it belongs to the current rule.  Else NULL. */
static struct tfh_diag *report_fault(struct tfh_lint *lint, const struct tfh_lint_entry *entry)
{
    const struct tfh_advice *advice = &entry->advice;
    if (advice->rule == NULL || strcmp(advice->rule, lint->rule->id) != 0)
        return NULL;
    return tfh_lint_report(lint, tfh_entry_location(entry), advice->summary, "%s%s", advice->cause,
                           advice->outcome);
}

void tfh_lint_misspelt(struct tfh_lint *lint, const struct tfh_lint_entry *entry)
{
    /* If the configured key has an entry too, this one is meant for a key set outside Terraform. */
    enum tfh_fault fault = entry->resolution.fault;
    if ((fault == TFH_FAULT_KEY_CASE || fault == TFH_FAULT_KEY_IN_SIBLING) &&
        tfh_lint_find_prefix(lint->arena, &lint->by_text, entry->advice.spelling.path) != NULL)
        return;
    struct tfh_diag *diag = report_fault(lint, entry);
    struct tfh_spelling spelling = entry->advice.spelling;
    if (spelling.is_near_miss && spelling.certainty == TFH_SPELLING_CLEAR &&
        tfh_lint_find_prefix(lint->arena, &lint->by_text, spelling.path) != NULL)
        spelling.certainty = TFH_SPELLING_GUESS;
    if (diag != NULL)
        tfh_fix_respell(lint->diags, diag, TFH_FIX_UNSAFE, entry->written->expr, spelling);
}

void tfh_lint_pointless(struct tfh_lint *lint, const struct tfh_lint_entry *entry)
{
    struct tfh_diag *diag = report_fault(lint, entry);
    if (diag == NULL)
        return;
    /* Removal is safe only if we have the user's release, as another may let the argument be set.
     * With an override file it is manual: an emptied list brings the overridden one back. */
    const struct tfh_resource *resource = lint->resource;
    enum tfh_safety safety = TFH_FIX_UNSAFE;
    if (resource->lifecycle.ignore_changes.lists.len > 1)
        safety = TFH_FIX_MANUAL;
    else if (entry->resolution.fault == TFH_FAULT_WRITE_ONLY ||
             lint->unit->providers[resource->requirement].fit == TFH_FIT_EXACT)
        safety = TFH_FIX_SAFE;
    tfh_fix_remove_entry(lint->diags, diag, safety, &lint->list, entry->written);
}
