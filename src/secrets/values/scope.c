/* scope.c - put a mark on each part of a value that a report would mask. */
#include "secrets/mask.h"

#include "changes/suspected.h"
#include "secrets/signs.h"

struct marker {
    struct tfh_module_scope scope;
    const struct tfh_plan *plan;
    struct tfh_mask mask;
    struct tfh_table marked; /* by the pointers to a declaration and its planned value */
};

/* The marks that the masks in `masked` stand for. */
static unsigned marks_for(const struct tfh_value *masked)
{
    if (tfh_mask_reason(masked) != TFH_NOT_MASKED)
        return tfh_mask_reason(masked) == TFH_MASK_WRITE_ONLY ? TFH_EPHEMERAL : TFH_SENSITIVE;
    unsigned marks = 0;
    for (size_t i = 0; tfh_holds_masked(masked) && tfh_is_container(masked) && i < masked->len; i++)
        marks |= marks_for(masked->items[i]);
    return marks;
}

static const struct tfh_value *mark_masked(struct tfh_arena *arena, const struct tfh_value *value,
                                           const struct tfh_value *masked)
{
    if (masked == NULL || masked == value || value->marks & TFH_EPHEMERAL)
        return value;
    if (!tfh_is_container(value) || !tfh_is_container(masked) || value->kind == TFH_SET)
        return tfh_marked(arena, value, marks_for(masked));
    struct tfh_edited edited = {value};
    for (struct tfh_zip zip = {value, masked}; tfh_zip_next(&zip);)
        if (zip.before != NULL && zip.after == NULL && tfh_has_keys(value))
            return tfh_marked(arena, value, TFH_SENSITIVE); /* its key is masked */
        else if (zip.before != NULL)
            tfh_edit_item(arena, &edited, zip.next_left - 1,
                          mark_masked(arena, zip.before, zip.after));
    return tfh_edited_value(arena, edited);
}

/* `value` is the resource's one object, or holds its objects by their instance keys. */
static const struct tfh_value *mark_instances(struct tfh_arena *arena, const struct marker *marker,
                                              const struct tfh_decl *decl,
                                              const struct tfh_value *value)
{
    const struct tfh_plan *plan = marker->plan;
    struct tfh_edited edited = {value};
    for (size_t i = 0; i < plan->changes.resources.len && tfh_is_container(value); i++) {
        const struct tfh_change *change = plan->changes.resources.items[i];
        if ((const struct tfh_decl *)plan->origins[i].resource != decl ||
            !tfh_has_keys(change->after))
            continue;
        const struct tfh_value *masked =
            tfh_mask_change(arena, &marker->mask,
                            tfh_matcher_for(arena, marker->mask.matcher, change), change, true)
                .after;
        if (change->index == NULL)
            return mark_masked(arena, value, masked);
        size_t at = change->index->kind == TFH_STRING
                        ? tfh_str_search(value->keys, value->len, tfh_text(change->index))
                        : (size_t)change->index->small;
        if (at < value->len)
            tfh_edit_item(arena, &edited, at, mark_masked(arena, value->items[at], masked));
    }
    return tfh_edited_value(arena, edited);
}

static const struct tfh_value *mark(struct tfh_arena *arena, const struct marker *marker,
                                    const struct tfh_decl *decl, const struct tfh_value *value)
{
    bool is_input = decl->kind == TFH_DECL_VARIABLE;
    struct tfh_output_change whole = {.before = value,
                                      .after = value,
                                      .exposure =
                                          is_input ? TFH_READS_NOTHING_KEPT : TFH_READS_KEPT};
    value = mark_masked(arena, value, tfh_mask_output(arena, &marker->mask, whole).after);
    return decl->kind == TFH_DECL_RESOURCE ? mark_instances(arena, marker, decl, value) : value;
}

static const struct tfh_value *value_of(const struct tfh_module_scope *scope, struct tfh_eval *eval,
                                        const struct tfh_decl *decl, struct tfh_str output)
{
    struct marker *marker = scope->context;
    const struct tfh_module_scope *planned = marker->plan->scope;
    const void *key[] = {decl, planned->value_of(planned, eval, decl, output)};
    const struct tfh_value *marked = tfh_table_get(&marker->marked, TFH_KEY(key));
    if (marked == NULL) {
        marked = mark(eval->arena, marker, decl, key[1]);
        tfh_table_add(eval->arena, &marker->marked, tfh_str_copy(eval->arena, TFH_KEY(key)),
                      marked);
    }
    return marked;
}

/* terraform_remote_state drops the marks of the outputs that it reads, so only a name is left. */
static const struct tfh_value *mark_remote_outputs(struct tfh_arena *arena,
                                                   const struct tfh_value *object)
{
    const struct tfh_value *outputs = tfh_value_get(object, TFH_STR("outputs"));
    struct tfh_paths paths = {0};
    for (size_t i = 0; tfh_has_keys(outputs) && i < outputs->len; i++) {
        struct tfh_step steps[] = {tfh_name_step(TFH_STR("outputs")),
                                   tfh_name_step(outputs->keys[i])};
        if (tfh_names_secret(outputs->keys[i]))
            TFH_PUSH(arena, &paths,
                     tfh_path_copy(arena, (struct tfh_path){steps, TFH_COUNT(steps)}));
    }
    return tfh_value_marked_at(arena, object, paths, TFH_MAY_BE_SECRET);
}

static const struct tfh_value *mark_hidden(const void *matcher, struct tfh_arena *arena,
                                           const struct tfh_change *change,
                                           const struct tfh_value *value)
{
    if (tfh_str_is(change->type, "terraform_remote_state"))
        value = mark_remote_outputs(arena, value);
    if (matcher == NULL)
        return value;
    struct tfh_matches matches = tfh_rules_select(arena, *(const struct tfh_matcher *)matcher,
                                                  TFH_HIDES | TFH_WRITES_ONLY, change, value);
    struct tfh_paths parts = {0};
    TFH_EACH (match, matches) {
        if (match->path.len > 0) {
            TFH_PUSH(arena, &parts, match->path);
            continue;
        }
        struct tfh_edited edited = {value};
        for (size_t i = 0; tfh_has_keys(value) && i < value->len; i++)
            tfh_edit_item(arena, &edited, i, tfh_marked(arena, value->items[i], TFH_MAY_BE_SECRET));
        value = tfh_edited_value(arena, edited);
    }
    return tfh_value_marked_at(arena, value, parts, TFH_MAY_BE_SECRET);
}

void tfh_plan_request_hide(struct tfh_arena *arena, struct tfh_plan_request *request,
                           const struct tfh_rules *rules)
{
    struct tfh_matcher matcher = tfh_matcher_new(arena, rules);
    request->mark = mark_hidden;
    if (tfh_matcher_has(matcher, TFH_HIDES | TFH_WRITES_ONLY))
        request->mark_context = tfh_copy(arena, &matcher, sizeof matcher);
}

const struct tfh_scope *tfh_masked_scope(struct tfh_arena *arena, const struct tfh_plan *plan,
                                         struct tfh_mask mask)
{
    struct marker *marker = TFH_NEW(arena, struct marker);
    *marker = (struct marker){*plan->scope, plan, mask};
    marker->scope.value_of = value_of;
    marker->scope.context = marker;
    return &marker->scope.scope;
}
