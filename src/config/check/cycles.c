/* cycles.c - find a module's cycles, looking into the modules that it calls only when it must. */
#include "config/check/blocks.h"
#include "config/order.h"

static struct tfh_indices needs_of(struct tfh_arena *arena, const struct tfh_module *module,
                                   const struct tfh_decl *decl)
{
    struct tfh_indices needs = {TFH_ARRAY(arena, uint32_t, decl->references.len + 1)};
    bool may_name_itself = decl->kind == TFH_DECL_VARIABLE || decl->kind == TFH_DECL_RESOURCE;
    TFH_EACH (reference, decl->references)
        if (reference->target != decl || !may_name_itself)
            needs.items[needs.len++] = reference->target->index;
    const struct tfh_provider_block *provider =
        decl->kind == TFH_DECL_RESOURCE
            ? tfh_module_provider(module, ((const struct tfh_resource *)decl)->provider)
            : NULL;
    if (provider != NULL)
        needs.items[needs.len++] = provider->decl.index;
    return needs;
}

static void report_cycle(struct tfh_checker *checker, const struct tfh_indices *cycle)
{
    struct tfh_task *members = TFH_ZEROS(checker->eval.arena, struct tfh_task, cycle->len);
    for (size_t i = 0; i < cycle->len; i++)
        members[i].decl = checker->unit->module->decls.items[cycle->items[i]];
    tfh_cycle_report(checker->eval.diags, members, cycle->len);
}

const uint32_t *tfh_check_cycles(struct tfh_checker *checker)
{
    struct tfh_arena *arena = checker->eval.arena;
    const struct tfh_module *module = checker->unit->module;
    struct tfh_indices *needs = TFH_ARRAY(arena, struct tfh_indices, module->decls.len);
    for (size_t i = 0; i < module->decls.len; i++)
        needs[i] = needs_of(arena, module, module->decls.items[i]);
    struct tfh_graph_order order = tfh_graph_sort(arena, needs, module->decls.len);
    if (order.cycles.len == 0)
        return order.nodes;

    /* A cycle through a call may not be real, since an output need not depend on every input. */
    TFH_EACH (call, module->calls)
        needs[(*call)->decl.index].len = 0;
    order = tfh_graph_sort(arena, needs, module->decls.len);
    TFH_EACH (cycle, order.cycles)
        report_cycle(checker, cycle);
    if (order.cycles.len == 0 && checker->assumptions == NULL) {
        struct tfh_arena_mark mark = tfh_arena_mark(arena);
        tfh_order_try(arena, checker->eval.diags, checker->unit);
        tfh_arena_rewind(arena, mark);
    }
    return order.nodes;
}
