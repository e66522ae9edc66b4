/* reads.c - follow references across a configuration, to where a kept value may flow. */
#include "plan/reads.h"

#include "base/table.h"
#include "config/rule_filter.h"

static const struct tfh_site *callee_of(const struct tfh_site *site, const struct tfh_decl *decl)
{
    return decl->kind == TFH_DECL_CALL ? site->children[((const struct tfh_call *)decl)->index]
                                       : NULL;
}

static void add_reference(struct tfh_arena *arena, struct tfh_reads *by_task,
                          const struct tfh_task *writer, const struct tfh_reference *reference)
{
    const struct tfh_site *site = writer->site, *callee = callee_of(site, writer->decl);
    /* An argument of a call is read by the variable that it sets. */
    const struct tfh_decl *variable =
        callee != NULL && reference->within != NULL
            ? tfh_module_find(callee->unit->module, TFH_STR("var"), reference->within->name)
            : NULL;
    struct tfh_reads *reads = variable != NULL ? &by_task[callee->first_task + variable->index]
                                               : &by_task[site->first_task + writer->decl->index];
    const struct tfh_site *source = callee_of(site, reference->target);
    const struct tfh_decl *target =
        source != NULL ? tfh_module_find(source->unit->module, TFH_STR("output"), reference->output)
                       : reference->target;
    uint32_t first_task = (source != NULL ? source : site)->first_task;
    if (target != NULL)
        TFH_PUSH(arena, reads, (struct tfh_read){first_task + target->index, reference, writer});
    else if (source != NULL)
        TFH_EACH (output, source->unit->module->outputs)
            TFH_PUSH(arena, reads,
                     (struct tfh_read){first_task + (*output)->decl.index, reference, writer});
}

const struct tfh_reads *tfh_order_reads(struct tfh_arena *arena, const struct tfh_order *order)
{
    struct tfh_reads *by_task = TFH_ZEROS(arena, struct tfh_reads, order->tasks.len);
    TFH_EACH (task, order->tasks) {
        const struct tfh_site *site = task->site;
        if (task->decl == NULL)
            continue;
        if (site->call != NULL)
            TFH_PUSH(arena, &by_task[task - order->tasks.items],
                     (struct tfh_read){site->parent->first_task + site->call->decl.index});
        if (task->decl->kind != TFH_DECL_VARIABLE)
            TFH_EACH (reference, task->decl->references)
                if (!reference->orders_only)
                    add_reference(arena, by_task, task, reference);
    }
    return by_task;
}

static const struct tfh_ignore_changes *entries_of(const struct tfh_decl *decl)
{
    if (decl == NULL || decl->kind != TFH_DECL_RESOURCE)
        return NULL;
    const struct tfh_lifecycle *lifecycle = &((const struct tfh_resource *)decl)->lifecycle;
    return lifecycle->ignore_changes.len > 0 ? &lifecycle->ignore_changes : NULL;
}

/* Most references take just a resource's id or ARN, which no entry keeps. */
static bool takes_only_identity(const struct tfh_reference *reference)
{
    if (reference == NULL || reference->target->kind != TFH_DECL_RESOURCE)
        return false;
    const struct tfh_expr *expr = reference->expr;
    for (size_t i = 1; i < expr->traversal.len; i++)
        if (expr->traversal.items[i].kind == TFH_ACCESS_NAME)
            return tfh_str_is(expr->traversal.items[i].name, "id") ||
                   tfh_str_is(expr->traversal.items[i].name, "arn");
    return false;
}

static const enum tfh_exposure *exposures_of(struct tfh_arena *arena, const struct tfh_order *order)
{
    enum tfh_exposure *exposures = TFH_ARRAY(arena, enum tfh_exposure, order->tasks.len);
    bool has_entries = false;
    for (size_t i = 0; i < order->tasks.len; i++) {
        bool ignores = entries_of(order->tasks.items[i].decl) != NULL;
        exposures[i] = ignores ? TFH_MAY_READ_KEPT : TFH_READS_NOTHING_KEPT;
        has_entries |= ignores;
    }
    const struct tfh_reads *reads = has_entries ? tfh_order_reads(arena, order) : NULL;
    for (size_t i = 0; has_entries && i < order->tasks.len; i++) {
        uint32_t task = order->sequence[i];
        TFH_EACH (read, reads[task])
            if (exposures[read->task] != TFH_READS_NOTHING_KEPT &&
                !takes_only_identity(read->reference))
                exposures[task] = TFH_READS_KEPT;
    }
    return exposures;
}

struct linker {
    struct tfh_arena *arena;
    const struct tfh_order *order;
    const enum tfh_exposure *exposures;
    struct tfh_table sites; /* by address */
};

static const struct tfh_site *site_of(const struct linker *linker, const struct tfh_change *change)
{
    struct tfh_arena_mark mark = tfh_arena_mark(linker->arena);
    struct tfh_str address = change->module_address;
    char *room = tfh_alloc(linker->arena, address.len);
    const struct tfh_site *site =
        tfh_table_get(&linker->sites, tfh_address_without_keys(room, address).without_any);
    tfh_arena_rewind(linker->arena, mark);
    return site;
}

static void link_changes(const struct linker *linker, struct tfh_changes changes)
{
    TFH_EACH (change, changes) {
        const struct tfh_site *site = site_of(linker, change);
        const struct tfh_resource *resource =
            site != NULL
                ? tfh_module_resource(site->unit->module, change->mode, change->type, change->name)
                : NULL;
        if (resource == NULL)
            continue;
        change->ignore_changes = entries_of(&resource->decl);
        change->exposure = linker->exposures[site->first_task + resource->decl.index];
    }
}

void tfh_changes_link_blocks(struct tfh_arena *arena, const struct tfh_order *order,
                             struct tfh_change_set *changes)
{
    struct linker linker = {arena, order, exposures_of(arena, order)};
    TFH_EACH (site, order->sites)
        tfh_table_add(arena, &linker.sites, (*site)->address, *site);
    link_changes(&linker, changes->resources);
    link_changes(&linker, changes->drift);
    const struct tfh_site *root = order->sites.items[0];
    TFH_EACH (output, changes->outputs) {
        const struct tfh_decl *decl =
            tfh_module_find(root->unit->module, TFH_STR("output"), output->name);
        if (decl != NULL)
            output->exposure = linker.exposures[root->first_task + decl->index];
    }
}
