/* module.c - look things up in a module. */
#include "config/module.h"

#include "schema/address.h"
#include "schema/version.h"

#define USUAL_ADDRESS 256

/* References are looked up far too often to allocate an address for each. */
static const struct tfh_decl *find_joined(const struct tfh_module *module,
                                          const struct tfh_str *parts, size_t n_parts)
{
    size_t size = 0, len = 0;
    for (size_t i = 0; i < n_parts; i++)
        size += parts[i].len + 1;
    char usual[USUAL_ADDRESS];
    struct tfh_arena *spill = size > sizeof usual ? tfh_arena_new() : NULL;
    char *address = spill != NULL ? tfh_alloc(spill, size) : usual;
    for (size_t i = 0; i < n_parts; i++) {
        if (parts[i].len == 0)
            continue;
        if (len > 0)
            address[len++] = '.';
        memcpy(address + len, parts[i].ptr, parts[i].len);
        len += parts[i].len;
    }
    const struct tfh_decl *decl =
        tfh_table_get(&module->by_address, (struct tfh_str){address, len});
    if (spill != NULL)
        tfh_arena_free(spill);
    return decl;
}

const struct tfh_decl *tfh_module_find(const struct tfh_module *module, struct tfh_str prefix,
                                       struct tfh_str name)
{
    return find_joined(module, (struct tfh_str[]){prefix, name}, 2);
}

struct tfh_str tfh_join_address(struct tfh_arena *arena, struct tfh_str prefix, struct tfh_str name)
{
    if (prefix.len == 0 || name.len == 0)
        return prefix.len == 0 ? name : prefix;
    char *address = tfh_alloc(arena, prefix.len + name.len + 1);
    memcpy(address, prefix.ptr, prefix.len);
    address[prefix.len] = '.';
    memcpy(address + prefix.len + 1, name.ptr, name.len);
    return (struct tfh_str){address, prefix.len + name.len + 1};
}

/* What a resource's address starts with. */
static struct tfh_str mode_prefix(enum tfh_mode mode)
{
    if (mode == TFH_MODE_MANAGED)
        return TFH_STR("");
    return mode == TFH_MODE_DATA ? TFH_STR("data") : TFH_STR("ephemeral");
}

const struct tfh_resource *tfh_module_resource(const struct tfh_module *module, enum tfh_mode mode,
                                               struct tfh_str type, struct tfh_str name)
{
    return tfh_as_resource(
        find_joined(module, (struct tfh_str[]){mode_prefix(mode), type, name}, 3));
}

const struct tfh_provider_block *tfh_module_provider(const struct tfh_module *module,
                                                     struct tfh_provider_ref ref)
{
    if (module->providers.len == 0)
        return NULL;
    const struct tfh_decl *decl =
        find_joined(module, (struct tfh_str[]){TFH_STR("provider"), ref.name, ref.alias}, 3);
    return decl != NULL && decl->kind == TFH_DECL_PROVIDER ? (const struct tfh_provider_block *)decl
                                                           : NULL;
}

size_t tfh_module_requirement(const struct tfh_module *module, struct tfh_str name)
{
    const size_t *index = tfh_table_get(&module->requirement_indices, name);
    return index != NULL ? *index : TFH_NOT_FOUND;
}

const struct tfh_passed_provider *tfh_call_passes(const struct tfh_module_call *call,
                                                  struct tfh_provider_ref inner)
{
    TFH_EACH (passed, call->providers)
        if (tfh_str_eq(passed->inner.name, inner.name) &&
            tfh_str_eq(passed->inner.alias, inner.alias))
            return passed;
    return NULL;
}

bool tfh_provider_is_empty(const struct tfh_provider_block *provider)
{
    return provider->body.attributes.len == 0 && provider->body.blocks.len == 0 &&
           !provider->has_version;
}

struct tfh_str tfh_module_provider_source(struct tfh_arena *arena, const struct tfh_module *module,
                                          struct tfh_str name)
{
    size_t index = tfh_module_requirement(module, name);
    return index != TFH_NOT_FOUND ? module->requirements.items[index].provider_source
                                  : tfh_provider_source(arena, name);
}

bool tfh_constraints_check(struct tfh_diags *diags, const struct tfh_attribute *attribute,
                           struct tfh_str text)
{
    if (tfh_constraints_valid(text))
        return true;
    tfh_error(
        diags, attribute->source, attribute->expr->span, "Invalid version constraint",
        "Write versions after an operator, with commas between them, as in \">= 1.2, < 2.0\".");
    return false;
}
