/* scope.c - turn the veils of a masked value back into marks on the value itself. */
#include "secrets/scope.h"

#include "changes/parts.h"

struct masker {
    struct tfh_module_scope scope;
    const struct tfh_plan *plan;
    struct tfh_mask mask;
    struct tfh_table marked; /* by the pointers to a declaration and its planned value */
};

/* The marks that the veils in `masked` stand for. */
static unsigned veil_marks(const struct tfh_value *masked)
{
    if (tfh_veil_of(masked) != TFH_NO_VEIL)
        return tfh_veil_of(masked) == TFH_VEIL_WRITE_ONLY ? TFH_EPHEMERAL : TFH_SENSITIVE;
    unsigned marks = 0;
    for (size_t i = 0; masked->deep & TFH_EPHEMERAL && tfh_is_container(masked) && i < masked->len;
         i++)
        marks |= veil_marks(masked->items[i]);
    return marks;
}

static const struct tfh_value *mark_veiled(struct tfh_arena *arena, const struct tfh_value *value,
                                           const struct tfh_value *masked)
{
    if (masked == NULL || !(masked->deep & TFH_EPHEMERAL) || value->marks & TFH_EPHEMERAL)
        return value;
    if (!tfh_is_container(value) || !tfh_is_container(masked) || value->kind == TFH_SET)
        return tfh_marked(arena, value, veil_marks(masked));
    struct tfh_edited edited = {value};
    for (struct tfh_zip zip = {value, masked}; tfh_zip_next(&zip);)
        if (zip.before != NULL)
            tfh_edit_item(arena, &edited, zip.next_left - 1,
                          mark_veiled(arena, zip.before, zip.after));
    return tfh_edited_value(arena, edited);
}

/* `value` is the resource's one object, or holds its objects by their instance keys. */
static const struct tfh_value *mark_instances(struct tfh_arena *arena, const struct masker *masker,
                                              const struct tfh_decl *decl,
                                              const struct tfh_value *value)
{
    const struct tfh_plan *plan = masker->plan;
    struct tfh_edited edited = {value};
    for (size_t i = 0; i < plan->changes.resources.len && tfh_is_container(value); i++) {
        const struct tfh_change *change = &plan->changes.resources.items[i];
        if ((const struct tfh_decl *)plan->origins[i].resource != decl ||
            !tfh_has_keys(change->after))
            continue;
        const struct tfh_value *masked =
            tfh_mask_change(arena, &masker->mask,
                            tfh_matcher_for(arena, masker->mask.matcher, change), change, true)
                .after;
        if (change->index == NULL)
            return mark_veiled(arena, value, masked);
        size_t at = change->index->kind == TFH_STRING
                        ? tfh_str_search(value->keys, value->len, tfh_text(change->index))
                        : (size_t)change->index->small;
        if (at < value->len)
            tfh_edit_item(arena, &edited, at, mark_veiled(arena, value->items[at], masked));
    }
    return tfh_edited_value(arena, edited);
}

static const struct tfh_value *mark(struct tfh_arena *arena, const struct masker *masker,
                                    const struct tfh_decl *decl, const struct tfh_value *value)
{
    bool is_input = decl->kind == TFH_DECL_VARIABLE;
    struct tfh_output_change whole = {.before = value,
                                      .after = value,
                                      .exposure =
                                          is_input ? TFH_READS_NOTHING_KEPT : TFH_READS_KEPT};
    value = mark_veiled(arena, value, tfh_mask_output(arena, &masker->mask, whole).after);
    return decl->kind == TFH_DECL_RESOURCE ? mark_instances(arena, masker, decl, value) : value;
}

static const struct tfh_value *value_of(const struct tfh_module_scope *scope, struct tfh_eval *eval,
                                        const struct tfh_decl *decl, struct tfh_str output)
{
    struct masker *masker = scope->context;
    const struct tfh_module_scope *planned = masker->plan->scope;
    const void *key[] = {decl, planned->value_of(planned, eval, decl, output)};
    const struct tfh_value *marked = tfh_table_get(&masker->marked, TFH_KEY(key));
    if (marked == NULL) {
        marked = mark(eval->arena, masker, decl, key[1]);
        tfh_table_add(eval->arena, &masker->marked, tfh_str_copy(eval->arena, TFH_KEY(key)),
                      marked);
    }
    return marked;
}

const struct tfh_scope *tfh_masked_scope(struct tfh_arena *arena, const struct tfh_plan *plan,
                                         struct tfh_mask mask)
{
    struct masker *masker = TFH_NEW(arena, struct masker);
    *masker = (struct masker){*plan->scope, plan, mask};
    masker->scope.value_of = value_of;
    masker->scope.context = masker;
    return &masker->scope.scope;
}
