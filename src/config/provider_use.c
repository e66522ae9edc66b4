/* provider_use.c - follow a provider configuration down through the calls. */
#include "config/provider_use.h"

struct use_search {
    struct tfh_arena *arena;
    struct tfh_str provider_source;
    bool is_opentofu;
    struct tfh_table seen; /* many ways may lead to one module */
};

/* A default configuration belongs to the provider, whatever its local name. */
static bool is_meant(const struct use_search *search, const struct tfh_module *module,
                     struct tfh_provider_ref ref, struct tfh_str alias)
{
    return tfh_str_eq(ref.alias, alias) &&
           tfh_str_eq(tfh_module_provider_source(search->arena, module, ref.name),
                      search->provider_source);
}

static bool uses(struct use_search *search, const struct tfh_unit *unit, struct tfh_str alias);

static bool has_own_block(const struct use_search *search, const struct tfh_module *module)
{
    TFH_EACH (block, module->providers)
        if (is_meant(search, module, tfh_provider_ref_of(*block), TFH_STR("")))
            return true;
    return false;
}

static bool call_uses(struct use_search *search, const struct tfh_unit *unit,
                      const struct tfh_module_call *call, struct tfh_str alias)
{
    const struct tfh_unit *callee = unit->callees[call->index];
    bool is_unread = callee == NULL || callee->module->is_broken, inherits = alias.len == 0;
    TFH_EACH (passed, call->providers) {
        if (is_meant(search, unit->module, passed->outer, alias) &&
            (is_unread || uses(search, callee, passed->inner.alias)))
            return true;
        inherits &= is_unread || !is_meant(search, callee->module, passed->inner, TFH_STR(""));
    }
    return inherits &&
           (is_unread || (!has_own_block(search, callee->module) && uses(search, callee, alias)));
}

static bool uses(struct use_search *search, const struct tfh_unit *unit, struct tfh_str alias)
{
    const struct tfh_module *module = unit->module;
    struct tfh_str key = tfh_format(search->arena, "%u %.*s", unit->index, TFH_ARG(alias));
    if (tfh_table_add(search->arena, &search->seen, key, unit) != NULL)
        return false;
    TFH_EACH (resource, module->resources)
        if (is_meant(search, module, (*resource)->provider, alias))
            return true;
    TFH_EACH (action, module->actions)
        if (is_meant(search, module, (*action)->provider, alias))
            return true;
    /* Only OpenTofu configures a provider for its functions. */
    TFH_EACH (ref, module->function_providers)
        if (search->is_opentofu && is_meant(search, module, *ref, alias))
            return true;
    TFH_EACH (call, module->calls)
        if (call_uses(search, unit, *call, alias))
            return true;
    return false;
}

bool tfh_provider_is_used(struct tfh_arena *arena, const struct tfh_unit *unit,
                          const struct tfh_provider_block *block)
{
    struct tfh_arena_mark mark = tfh_arena_mark(arena);
    struct use_search search = {
        arena, unit->module->requirements.items[block->requirement].provider_source,
        unit->is_opentofu};
    bool is_used = uses(&search, unit, block->alias);
    tfh_arena_rewind(arena, mark);
    return is_used;
}
