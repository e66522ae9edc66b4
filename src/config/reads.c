/* reads.c - follow references across modules, and find the blocks that may read a kept value: one
 * that ignore_changes keeps as it is in the state. */
#include "config/reads.h"

#define EVERY_ARGUMENT TFH_STR("*")

static const struct tfh_site *callee_of(const struct tfh_site *site, const struct tfh_decl *decl)
{
    return decl->kind == TFH_DECL_CALL
               ? site->children[((const struct tfh_module_call *)decl)->index]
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
    uint32_t written_in = site->first_task + writer->decl->index;
    uint32_t first_task = (source != NULL ? source : site)->first_task;
    if (target != NULL)
        TFH_PUSH(arena, reads,
                 (struct tfh_read){first_task + target->index, written_in, reference});
    else if (source != NULL && source->unit->module->is_broken)
        TFH_PUSH(
            arena, reads,
            (struct tfh_read){site->first_task + reference->target->index, written_in, reference});
    else if (source != NULL)
        TFH_EACH (output, source->unit->module->outputs)
            TFH_PUSH(arena, reads,
                     (struct tfh_read){first_task + (*output)->decl.index, written_in, reference});
}

const struct tfh_reads *tfh_order_reads(struct tfh_arena *arena, const struct tfh_order *order)
{
    struct tfh_reads *by_task = TFH_ZEROS(arena, struct tfh_reads, order->tasks.len);
    TFH_EACH (task, order->tasks) {
        const struct tfh_site *site = task->site;
        if (task->decl == NULL)
            continue;
        struct tfh_reads *reads = &by_task[task - order->tasks.items];
        /* Most have one or two, and there may be millions of tasks. */
        TFH_RESERVE(arena, reads,
                    (site->call != NULL) +
                        (task->decl->kind != TFH_DECL_VARIABLE ? task->decl->references.len : 0));
        if (site->call != NULL)
            TFH_PUSH(arena, reads,
                     (struct tfh_read){site->parent->first_task + site->call->decl.index});
        if (task->decl->kind != TFH_DECL_VARIABLE)
            TFH_EACH (reference, task->decl->references)
                if (!reference->orders_only)
                    add_reference(arena, by_task, task, reference);
    }
    return by_task;
}

const struct tfh_ignore_changes *tfh_entries_of(const struct tfh_decl *decl)
{
    if (!tfh_decl_has_mode(decl, TFH_MODE_MANAGED))
        return NULL;
    const struct tfh_lifecycle *lifecycle = &((const struct tfh_resource *)decl)->lifecycle;
    return lifecycle->ignore_changes.len > 0 ? &lifecycle->ignore_changes : NULL;
}

/* The tasks that the values of the sources may reach, as found so far. */
struct trail {
    struct tfh_arena *arena;
    const struct tfh_order *order;
    struct tfh_sources sources;
    const struct tfh_attribute *searched; /* the last argument that was searched for nonsensitive */
    bool calls_nonsensitive;
    bool *is_reader;               /* by task */
    struct tfh_holding **holdings; /* by task */
};

static struct tfh_holding *hold(struct trail *trail, uint32_t task, struct tfh_str argument)
{
    if (trail->holdings[task] == NULL)
        trail->holdings[task] = TFH_NEW(trail->arena, struct tfh_holding);
    tfh_table_add(trail->arena, &trail->holdings[task]->arguments, argument, trail);
    return trail->holdings[task];
}

/* Whether the attribute may repeat another argument, as terraform_data's output repeats its input.
 * One of dynamic type may, and so may a nested block. */
static bool may_hold_another(const struct tfh_task *task, struct tfh_str name)
{
    const struct tfh_resource_schema *schema = task->site->unit->schemas[task->decl->index];
    const struct tfh_member *member = schema != NULL ? tfh_shape_member(schema->shape, name) : NULL;
    return member != NULL && (member->type->kind == TFH_DYNAMIC || member->shape != NULL);
}

/* A managed resource passes a kept value on only through the attributes that may hold it. */
static bool takes_kept(const struct trail *trail, const struct tfh_read *read)
{
    if (trail->holdings[read->task] == NULL || read->reference == NULL)
        return trail->is_reader[read->task];
    const struct tfh_task *task = &trail->order->tasks.items[read->task];
    const struct tfh_table *arguments = &trail->holdings[read->task]->arguments;
    const struct tfh_expr *expr = read->reference->expr;
    for (size_t i = 1; i < expr->traversal.len; i++) {
        struct tfh_str name = expr->traversal.items[i].name;
        if (expr->traversal.items[i].kind != TFH_ACCESS_NAME)
            continue;
        struct tfh_str mirrored = tfh_shape_mirrored(NULL, name);
        name = mirrored.len > 0 ? mirrored : name;
        return !tfh_str_is(name, "id") &&
               (tfh_table_get(arguments, name) != NULL ||
                tfh_table_get(arguments, EVERY_ARGUMENT) != NULL || may_hold_another(task, name));
    }
    return true;
}

static bool calls_nonsensitive(struct trail *trail, const struct tfh_attribute *argument)
{
    if (argument != trail->searched) {
        trail->searched = argument;
        trail->calls_nonsensitive =
            argument != NULL &&
            tfh_str_find(tfh_source_text(argument->source, argument->expr->span),
                         TFH_STR("nonsensitive")) != TFH_NOT_FOUND;
    }
    return trail->calls_nonsensitive;
}

static void follow_into(struct trail *trail, uint32_t task, struct tfh_reads reads)
{
    const struct tfh_decl *decl = trail->order->tasks.items[task].decl;
    const struct tfh_ignore_changes *entries =
        trail->sources.has_entries ? tfh_entries_of(decl) : NULL;
    if (trail->sources.tasks != NULL && trail->sources.tasks[task]) {
        trail->is_reader[task] = !tfh_decl_has_mode(decl, TFH_MODE_MANAGED);
        if (tfh_decl_has_mode(decl, TFH_MODE_MANAGED))
            hold(trail, task, EVERY_ARGUMENT);
    }
    if (trail->sources.attributes != NULL)
        TFH_EACH (name, trail->sources.attributes[task])
            hold(trail, task, *name);
    for (size_t i = 0; entries != NULL && i < entries->len; i++) {
        struct tfh_path path = entries->items[i].path;
        if (entries->items[i].is_valid)
            hold(trail, task, path.len > 0 ? path.items[0].text : EVERY_ARGUMENT);
    }
    TFH_EACH (read, reads) {
        const struct tfh_attribute *within =
            read->reference != NULL ? read->reference->within : NULL;
        if (!takes_kept(trail, read) &&
            !(trail->sources.has_nonsensitive && calls_nonsensitive(trail, within)))
            continue;
        bool is_expansion = within == NULL || tfh_str_is(within->name, "for_each");
        trail->is_reader[task] = true;
        if (!tfh_decl_has_mode(decl, TFH_MODE_MANAGED))
            continue;
        struct tfh_str name = is_expansion ? EVERY_ARGUMENT : within->name;
        tfh_table_add(trail->arena, &hold(trail, task, name)->takers, name, decl);
    }
}

struct tfh_readers tfh_readers_find(struct tfh_arena *arena, const struct tfh_order *order,
                                    struct tfh_sources sources)
{
    struct trail trail = {arena, order, sources,
                          .is_reader = TFH_ZEROS(arena, bool, order->tasks.len)};
    bool has_any = sources.tasks != NULL || sources.attributes != NULL || sources.has_nonsensitive;
    for (size_t i = 0; sources.has_entries && !has_any && i < order->tasks.len; i++)
        has_any = tfh_entries_of(order->tasks.items[i].decl) != NULL;
    if (!has_any)
        return (struct tfh_readers){trail.is_reader};
    trail.holdings = TFH_ZEROS(arena, struct tfh_holding *, order->tasks.len);
    for (size_t i = 0; i < order->tasks.len; i++)
        follow_into(&trail, order->sequence[i], order->reads[order->sequence[i]]);
    return (struct tfh_readers){trail.is_reader, trail.holdings};
}

bool tfh_readers_reach(const struct tfh_readers *readers, size_t task, struct tfh_str argument)
{
    const struct tfh_holding *holding = readers->is_reader[task] ? readers->holdings[task] : NULL;
    return holding != NULL && (tfh_table_get(&holding->takers, argument) != NULL ||
                               tfh_table_get(&holding->takers, EVERY_ARGUMENT) != NULL);
}
