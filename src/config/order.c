/* order.c - lay out the tree of calls, and sort all that it holds by what needs what. */
#include "config/order.h"

#include "base/limits.h"
#include "config/reads.h"

#define MAX_NAMES_SHOWN 8

struct builder {
    struct tfh_arena *arena;
    struct tfh_order *order;
    struct tfh_indices *needs;
    bool needs_all_inputs;
};

static size_t gathering_task(const struct tfh_site *site)
{
    return site->first_task + site->unit->module->decls.len;
}

/* Returns NULL when the tree is too large. */
static const struct tfh_site *add_site(struct builder *builder, const struct tfh_unit *unit,
                                       const struct tfh_site *parent,
                                       const struct tfh_module_call *call)
{
    struct tfh_order *order = builder->order;
    const struct tfh_module *module = unit->module;
    if (order->tasks.len + module->decls.len > TFH_MAX_DECLARATIONS ||
        order->sites.len > TFH_MAX_MODULE_CALLS)
        return NULL;
    const struct tfh_site **children =
        TFH_ZEROS(builder->arena, const struct tfh_site *, module->calls.len);
    struct tfh_site *site = TFH_NEW(builder->arena, struct tfh_site);
    *site = (struct tfh_site){unit,
                              parent,
                              call,
                              children,
                              .index = (uint32_t)order->sites.len,
                              .first_task = (uint32_t)order->tasks.len};
    if (parent != NULL)
        site->address = tfh_join_address(builder->arena, parent->address, call->decl.address);
    TFH_PUSH(builder->arena, &order->sites, site);
    TFH_EACH (decl, module->decls)
        TFH_PUSH(builder->arena, &order->tasks, (struct tfh_task){site, *decl});
    TFH_PUSH(builder->arena, &order->tasks, (struct tfh_task){site, NULL});
    for (size_t i = 0; i < module->calls.len; i++) {
        if (unit->callees[i] == NULL)
            continue;
        children[i] = add_site(builder, unit->callees[i], site, module->calls.items[i]);
        if (children[i] == NULL)
            return NULL;
    }
    return site;
}

static void need(struct builder *builder, size_t task, size_t needed)
{
    struct tfh_indices *needs = &builder->needs[task];
    if (needs->len == 0 || needs->items[needs->len - 1] != needed)
        TFH_PUSH(builder->arena, needs, (uint32_t)needed);
}

/* `site` is where the reference is written. */
static void need_reference(struct builder *builder, size_t task, const struct tfh_site *site,
                           const struct tfh_reference *reference)
{
    const struct tfh_decl *target = reference->target;
    const struct tfh_site *child =
        target->kind == TFH_DECL_CALL
            ? site->children[((const struct tfh_module_call *)target)->index]
            : NULL;
    const struct tfh_decl *output =
        child != NULL && reference->output.len > 0
            ? tfh_module_find(child->unit->module, TFH_STR("output"), reference->output)
            : NULL;
    if (output != NULL)
        need(builder, task, child->first_task + output->index);
    else if (child != NULL && reference->output.len == 0)
        need(builder, task, gathering_task(child));
    else if (target->kind != TFH_DECL_RESOURCE || site->first_task + target->index != task)
        need(builder, task, site->first_task + target->index);
}

static void add_call_needs(struct builder *builder, const struct tfh_site *site,
                           const struct tfh_module_call *call)
{
    const struct tfh_site *child = site->children[call->index];
    TFH_EACH (reference, call->decl.references) {
        bool is_input = call->inputs.len > 0 && reference->within >= call->inputs.items &&
                        reference->within < call->inputs.items + call->inputs.len;
        const struct tfh_decl *variable =
            is_input && child != NULL
                ? tfh_module_find(child->unit->module, TFH_STR("var"), reference->within->name)
                : NULL;
        if (!is_input || (child == NULL && builder->needs_all_inputs))
            need_reference(builder, site->first_task + call->decl.index, site, reference);
        else if (variable != NULL)
            need_reference(builder, child->first_task + variable->index, site, reference);
    }
    if (child != NULL)
        need(builder, gathering_task(site), gathering_task(child));
}

/* A caller may have another local name for the same provider. */
static struct tfh_str local_name(const struct tfh_module *module, struct tfh_str provider_source,
                                 struct tfh_str fallback)
{
    size_t same_name = tfh_module_requirement(module, fallback);
    if (same_name != TFH_NOT_FOUND &&
        tfh_str_eq(module->requirements.items[same_name].provider_source, provider_source))
        return fallback;
    TFH_EACH (requirement, module->requirements)
        if (tfh_str_eq(requirement->provider_source, provider_source))
            return requirement->name;
    return fallback;
}

/* The task of the provider block that configures `resource`, or TFH_NOT_FOUND if there is none. */
static size_t provider_task(const struct tfh_site *site, const struct tfh_resource *resource)
{
    struct tfh_str provider_source =
        site->unit->module->requirements.items[resource->requirement].provider_source;
    size_t empty_block = TFH_NOT_FOUND;
    for (struct tfh_provider_ref ref = resource->provider;; site = site->parent) {
        const struct tfh_provider_block *block = tfh_module_provider(site->unit->module, ref);
        if (block != NULL && (site->parent == NULL || !tfh_provider_is_empty(block)))
            return site->first_task + block->decl.index;
        if (block != NULL)
            empty_block = site->first_task + block->decl.index;
        const struct tfh_passed_provider *passed =
            site->parent != NULL ? tfh_call_passes(site->call, ref) : NULL;
        if (passed != NULL)
            ref = passed->outer;
        else if (site->parent != NULL && ref.alias.len == 0)
            ref.name = local_name(site->parent->unit->module, provider_source, ref.name);
        else
            return empty_block;
    }
}

static void add_import_needs(struct builder *builder, const struct tfh_site *site,
                             const struct tfh_import *import)
{
    size_t task = site->first_task + import->decl.index;
    for (const struct tfh_address_step *step = import->to.items; site != NULL; step++) {
        const struct tfh_module *module = site->unit->module;
        const struct tfh_decl *decl =
            tfh_module_find(module, step->is_module ? TFH_STR("module") : step->type, step->name);
        if (decl != NULL && !step->is_module)
            need(builder, site->first_task + decl->index, task);
        site = decl != NULL && decl->kind == TFH_DECL_CALL && step->is_module
                   ? site->children[((const struct tfh_module_call *)decl)->index]
                   : NULL;
    }
}

static void add_needs(struct builder *builder, size_t task)
{
    const struct tfh_site *site = builder->order->tasks.items[task].site;
    const struct tfh_decl *decl = builder->order->tasks.items[task].decl;
    if (site->parent != NULL)
        need(builder, task, site->parent->first_task + site->call->decl.index);
    if (decl == NULL)
        return;
    need(builder, gathering_task(site), task);
    if (decl->kind == TFH_DECL_CALL)
        add_call_needs(builder, site, (const struct tfh_module_call *)decl);
    else if (decl->kind != TFH_DECL_VARIABLE)
        TFH_EACH (reference, decl->references)
            need_reference(builder, task, site, reference);
    if (decl->kind == TFH_DECL_IMPORT)
        add_import_needs(builder, site, (const struct tfh_import *)decl);
    size_t provider = decl->kind == TFH_DECL_RESOURCE
                          ? provider_task(site, (const struct tfh_resource *)decl)
                          : TFH_NOT_FOUND;
    if (provider != TFH_NOT_FOUND)
        need(builder, task, provider);
}

void tfh_cycle_report(struct tfh_diags *diags, const struct tfh_task *members, size_t len)
{
    struct tfh_buf names = {.arena = diags->arena};
    const struct tfh_decl *first = NULL;
    size_t n_names = 0;
    for (const struct tfh_task *member = members; member < members + len; member++) {
        if (member->decl == NULL || n_names++ >= MAX_NAMES_SHOWN)
            continue;
        first = first != NULL ? first : member->decl;
        struct tfh_str address = tfh_join_address(
            diags->arena, member->site != NULL ? member->site->address : TFH_STR(""),
            member->decl->address);
        tfh_buf_format(&names, "%s%.*s", names.len > 0 ? ", " : "", TFH_ARG(address));
    }
    if (n_names > MAX_NAMES_SHOWN)
        tfh_buf_format(&names, " and %zu more", n_names - MAX_NAMES_SHOWN);
    if (first != NULL)
        tfh_error(diags, first->source, first->span, "Cycle",
                  n_names == 1 ? "%s refers to itself."
                               : "These depend on each other, so none can be worked out first: %s.",
                  tfh_buf_str(&names).ptr);
}

static struct tfh_order *build(struct tfh_arena *arena, struct tfh_diags *diags,
                               const struct tfh_unit *root, bool needs_all_inputs)
{
    struct builder builder = {.arena = arena,
                              .order = TFH_NEW(arena, struct tfh_order),
                              .needs_all_inputs = needs_all_inputs};
    struct tfh_order *order = builder.order;
    if (add_site(&builder, root, NULL, NULL) == NULL) {
        tfh_fail(
            diags, "Too many module calls",
            "With every call written out, \"%s\" passes the limit of %d calls or %d declarations.",
            root->module->folder.ptr, TFH_MAX_MODULE_CALLS, TFH_MAX_DECLARATIONS);
        return NULL;
    }
    order->needs = builder.needs = TFH_ZEROS(arena, struct tfh_indices, order->tasks.len);
    for (size_t task = 0; task < order->tasks.len; task++)
        add_needs(&builder, task);

    struct tfh_graph_order sorted = tfh_graph_sort(arena, order->needs, order->tasks.len);
    order->sequence = sorted.nodes;
    TFH_EACH (cycle, sorted.cycles) {
        struct tfh_task *members = TFH_ARRAY(arena, struct tfh_task, cycle->len);
        for (size_t i = 0; i < cycle->len; i++)
            members[i] = order->tasks.items[cycle->items[i]];
        tfh_cycle_report(diags, members, cycle->len);
    }
    return sorted.cycles.len == 0 ? order : NULL;
}

static const struct tfh_order *with_reads(struct tfh_arena *arena, struct tfh_order *order)
{
    if (order == NULL)
        return NULL;
    order->reads = tfh_order_reads(arena, order);
    struct tfh_readers kept =
        tfh_readers_find(arena, order, (struct tfh_sources){.has_entries = true});
    order->kept_readers = tfh_copy(arena, &kept, sizeof kept);
    return order;
}

const struct tfh_order *tfh_order_try(struct tfh_arena *arena, struct tfh_diags *diags,
                                      const struct tfh_unit *root)
{
    return build(arena, diags, root, false);
}

const struct tfh_order *tfh_order_with_inputs(struct tfh_arena *arena, const struct tfh_unit *root)
{
    return with_reads(arena, build(arena, &(struct tfh_diags){arena}, root, true));
}

void tfh_self_references_report(struct tfh_diags *diags, enum tfh_severity severity,
                                const struct tfh_resource *resource)
{
    TFH_EACH (reference, resource->decl.references) {
        if (reference->target != &resource->decl)
            continue;
        tfh_diag(
            diags, severity, reference->within->source, reference->expr->span,
            "Resource refers to itself",
            "%.*s cannot be planned, since its arguments are needed before it has any attributes.",
            TFH_ARG(resource->decl.address));
    }
}

struct tfh_diag *tfh_computed_trigger_report(struct tfh_diags *diags,
                                             const struct tfh_attribute *entry)
{
    return tfh_error(
        diags, entry->source, entry->expr->span, "Trigger is not a plain reference",
        "It passes validation, and fails in every plan. Name a resource, an instance or an "
        "attribute. An index is written out, or is count.index or each.key alone.");
}

const struct tfh_order *tfh_order_build(struct tfh_arena *arena, struct tfh_diags *diags,
                                        const struct tfh_unit *root)
{
    size_t first = diags->len;
    struct tfh_order *order = build(arena, diags, root, false);
    if (order == NULL)
        return NULL;
    TFH_EACH (site, order->sites) {
        TFH_EACH (resource, (*site)->unit->module->resources)
            tfh_self_references_report(diags, TFH_ERROR, *resource);
    }
    return diags->len == first ? with_reads(arena, order) : NULL;
}
