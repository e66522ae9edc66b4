/* outputs.c - the changes to the root module's outputs. */
#include "plan/walk/walk.h"

#include "changes/parts.h"

/* Whether both are whole resource objects, whose attributes vary with the provider's release. */
static bool are_resources(const struct tfh_value *a, const struct tfh_value *b)
{
    return a->kind == TFH_OBJECT && tfh_value_get(a, TFH_STR("id")) != NULL &&
           tfh_value_get(b, TFH_STR("id")) != NULL;
}

/* Whether the data differ, whatever the unsure parts of `after` turn out to be. */
static bool surely_differ(const struct tfh_task_notes *task, const struct tfh_value *before,
                          const struct tfh_value *after)
{
    if (tfh_holds_unknown(after) &&
        (after->marks & TFH_UNSURE || (after->kind == TFH_SET && after->deep & TFH_UNSURE)))
        return false;
    if (!(tfh_has_keys(before) && tfh_has_keys(after)) &&
        !(tfh_has_elements(before) && tfh_has_elements(after)))
        return !tfh_value_same(before, after);
    bool may_vary = task->follows_provider && are_resources(before, after);
    for (struct tfh_zip zip = {before, after}; tfh_zip_next(&zip);) {
        bool is_paired = zip.before != NULL && zip.after != NULL;
        if (is_paired ? surely_differ(task, zip.before, zip.after) : !may_vary)
            return true;
    }
    return false;
}

static void decide(struct tfh_arena *arena, const struct tfh_task_notes *task, bool is_new,
                   struct tfh_output_change *change)
{
    const struct tfh_value *before = change->before, *after = change->after;
    if (tfh_is_null(before) && tfh_is_null(after))
        return;
    change->action = is_new ? TFH_ACTION_CREATE : TFH_ACTION_UPDATE;
    bool is_sensitive = (((const struct tfh_output *)task->decl)->marks & TFH_SENSITIVE) != 0;
    bool may_be_null = tfh_is_unknown(after) && after->marks & TFH_UNSURE;
    if (is_new ? !may_be_null
               : is_sensitive != ((before->marks & TFH_SENSITIVE) != 0) ||
                     surely_differ(task, before, after))
        return;

    if (tfh_holds_unknown(after)) {
        change->unsure = tfh_format(arena, "It depends on %s.", tfh_unsure_cause(after->deep));
    } else if (!tfh_value_same(before, after)) {
        change->unsure = TFH_STR("It holds a whole resource, whose attributes are not the same in "
                                 "our schema as in the state.");
    } else if (!task->follows_untyped && !tfh_value_equals(arena, before, after)->boolean) {
        return; /* the same data, of another type */
    }
    change->action = TFH_ACTION_NONE;
    if (change->unsure.len > 0)
        change->after = tfh_marked(arena, before, after->deep & TFH_SUSPECTED_SECRET);
}

void tfh_list_output_changes(const struct tfh_walk *walk, struct tfh_change_set *changes)
{
    struct tfh_arena *arena = walk->arena;
    const struct tfh_site *site = walk->root->site;
    const struct tfh_module *module = site->unit->module;
    const struct tfh_value **recorded =
        TFH_ZEROS(arena, const struct tfh_value *, module->decls.len);
    TFH_EACH (output, walk->request->state->outputs) {
        const struct tfh_decl *decl = tfh_module_find(module, TFH_STR("output"), output->key);
        if (decl != NULL)
            recorded[decl->index] = output->value;
        else if (walk->targets.len == 0)
            TFH_PUSH(arena, &changes->outputs,
                     (struct tfh_output_change){output->key, TFH_ACTION_DELETE, output->value,
                                                &tfh_null_value});
    }
    TFH_EACH (output, module->outputs) {
        const struct tfh_decl *decl = &(*output)->decl;
        if (tfh_walk_task(walk, site, decl)->is_left_out)
            continue;
        const struct tfh_value *before = recorded[decl->index];
        struct tfh_output_change change = {decl->name, TFH_ACTION_NONE,
                                           before != NULL ? before : &tfh_null_value,
                                           walk->root->slots[decl->index].value};
        decide(arena, tfh_walk_task(walk, site, decl), before == NULL, &change);
        TFH_PUSH(arena, &changes->outputs, change);
    }
    TFH_SORT(changes->outputs, tfh_str_compare);
}
