/* data_flow.c - which of the data sources taken from state feed a managed argument, or a secret.
 *
 * It follows references, not values: a need spreads from each managed resource to all that it
 * reads.
 */
#include "plan/walk.h"

enum use {
    UNUSED,
    FEEDS_ARGUMENT,
    FEEDS_SECRET
};

struct edge {
    uint32_t to;
    bool is_secret;
};

struct flow {
    const struct tfh_walk *walk;
    struct TFH_VEC(struct edge) * reads; /* by task */
    enum use *uses;                      /* by task */
};

static bool has_secret_named(const struct tfh_shape *shape, struct tfh_str name)
{
    const unsigned secret = TFH_MEMBER_SENSITIVE | TFH_MEMBER_WRITE_ONLY;
    if (!(shape->deep_flags & secret))
        return false;
    TFH_EACH (member, *shape)
        if ((member->flags & secret && tfh_str_eq(member->name, name)) ||
            (member->shape != NULL && has_secret_named(member->shape, name)))
            return true;
    return false;
}

static bool is_secret_member(const struct tfh_site *site, const struct tfh_decl *decl,
                             struct tfh_str name)
{
    const struct tfh_resource_schema *schema =
        decl->kind == TFH_DECL_RESOURCE ? site->unit->schemas[decl->index] : NULL;
    return schema != NULL && has_secret_named(schema->shape, name);
}

/* Whether the reference is written in a secret argument, or names a secret attribute. */
static bool carries_secret(const struct tfh_site *site, const struct tfh_decl *reader,
                           const struct tfh_reference *reference)
{
    if (reference->within != NULL && is_secret_member(site, reader, reference->within->name))
        return true;
    const size_t after_address = 2; /* data.type.name */
    for (size_t i = after_address; i < reference->expr->traversal.len; i++) {
        const struct tfh_access *step = &reference->expr->traversal.items[i];
        if (step->kind == TFH_ACCESS_NAME && is_secret_member(site, reference->target, step->name))
            return true;
    }
    return false;
}

static void add_edge(struct flow *flow, size_t from, const struct tfh_site *site,
                     const struct tfh_decl *target, bool is_secret)
{
    if (target->kind == TFH_DECL_VARIABLE)
        is_secret |= (((const struct tfh_variable *)target)->marks & TFH_SECRET) != 0;
    TFH_PUSH(flow->walk->arena, &flow->reads[from],
             (struct edge){site->first_task + target->index, is_secret});
}

static const struct tfh_site *callee_of(const struct tfh_site *site, const struct tfh_decl *decl)
{
    return decl->kind == TFH_DECL_CALL ? site->children[((const struct tfh_call *)decl)->index]
                                       : NULL;
}

static void add_reference(struct flow *flow, const struct tfh_task *task,
                          const struct tfh_reference *reference)
{
    const struct tfh_site *site = task->site, *callee = callee_of(site, task->decl);
    size_t from = site->first_task + task->decl->index;
    /* An argument of a call is read by the variable that it sets. */
    const struct tfh_decl *variable =
        callee != NULL && reference->within != NULL
            ? tfh_module_find(callee->unit->module, TFH_STR("var"), reference->within->name)
            : NULL;
    if (variable != NULL)
        from = callee->first_task + variable->index;

    const struct tfh_site *source = callee_of(site, reference->target);
    if (source == NULL) {
        add_edge(flow, from, site, reference->target, carries_secret(site, task->decl, reference));
        return;
    }
    bool is_secret =
        reference->within != NULL && is_secret_member(site, task->decl, reference->within->name);
    const struct tfh_module *module = source->unit->module;
    const struct tfh_decl *named = tfh_module_find(module, TFH_STR("output"), reference->output);
    if (named != NULL)
        add_edge(flow, from, source, named, is_secret);
    else
        TFH_EACH (output, module->outputs)
            add_edge(flow, from, source, &(*output)->decl, is_secret);
}

static void add_task(struct flow *flow, size_t index)
{
    const struct tfh_task *task = &flow->walk->order->tasks.items[index];
    const struct tfh_resource *resource = tfh_as_resource(task->decl);
    if (task->decl == NULL)
        return;
    if (task->site->call != NULL)
        add_edge(flow, index, task->site->parent, &task->site->call->decl, false);
    if (resource != NULL && resource->mode == TFH_MODE_MANAGED)
        flow->uses[index] = FEEDS_ARGUMENT;
    if (task->decl->kind == TFH_DECL_VARIABLE)
        return;
    TFH_EACH (reference, task->decl->references)
        if (!reference->orders_only)
            add_reference(flow, task, reference);
}

static void spread_uses(struct flow *flow)
{
    const struct tfh_order *order = flow->walk->order;
    for (size_t i = order->tasks.len; i-- > 0;) {
        uint32_t index = order->sequence[i];
        if (flow->uses[index] == UNUSED)
            continue;
        TFH_EACH (edge, flow->reads[index]) {
            const struct tfh_decl *target = order->tasks.items[edge->to].decl;
            const struct tfh_resource *resource = tfh_as_resource(target);
            enum use use = edge->is_secret ? FEEDS_SECRET : flow->uses[index];
            /* What a secret is made of does not make a module's count or a resource's name one. */
            if (target->kind == TFH_DECL_CALL ||
                (resource != NULL && resource->mode == TFH_MODE_MANAGED))
                use = FEEDS_ARGUMENT;
            if (flow->uses[edge->to] < use)
                flow->uses[edge->to] = use;
        }
    }
}

static void trace(struct flow *flow)
{
    size_t n_tasks = flow->walk->order->tasks.len;
    flow->reads = TFH_ZEROS(flow->walk->arena, __typeof__(*flow->reads), n_tasks);
    flow->uses = TFH_ZEROS(flow->walk->arena, enum use, n_tasks);
    for (size_t i = 0; i < n_tasks; i++)
        add_task(flow, i);
    spread_uses(flow);
}

void tfh_list_data_from_state(const struct tfh_walk *walk, struct tfh_change_set *changes)
{
    struct flow flow = {walk};
    TFH_EACH (entry, walk->spreads) {
        const struct tfh_spread *spread = *entry;
        if (spread->resource == NULL || spread->resource->mode != TFH_MODE_DATA)
            continue;
        if (flow.uses == NULL)
            trace(&flow);
        enum use use = flow.uses[spread->task - walk->tasks];
        for (size_t i = 0; use != UNUSED && i < spread->n_instances; i++)
            if (spread->instances[i].is_from_state)
                TFH_PUSH(walk->arena, &changes->data_from_state,
                         (struct tfh_state_data){spread->instances[i].change.address,
                                                 use == FEEDS_SECRET});
    }
}
