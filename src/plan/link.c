/* link.c - find the block of each change. */
#include "plan/link.h"

#include "config/address.h"
#include "config/reads.h"

struct block_index {
    struct tfh_arena *arena;
    const bool *is_reader;
    struct tfh_table sites; /* by address */
};

static enum tfh_exposure exposure_of(const struct block_index *linker, const struct tfh_site *site,
                                     const struct tfh_decl *decl)
{
    return linker->is_reader[site->first_task + decl->index] ? TFH_READS_KEPT
                                                             : TFH_READS_NOTHING_KEPT;
}

static const struct tfh_site *site_of(const struct block_index *linker,
                                      const struct tfh_change *change)
{
    struct tfh_arena_mark mark = tfh_arena_mark(linker->arena);
    struct tfh_str address = change->module_address;
    char *room = tfh_alloc(linker->arena, address.len);
    const struct tfh_site *site =
        tfh_table_get(&linker->sites, tfh_address_without_keys(room, address).without_any);
    tfh_arena_rewind(linker->arena, mark);
    return site;
}

static struct tfh_change_origin look_up(const struct block_index *linker,
                                        const struct tfh_change *change)
{
    struct tfh_change_origin origin = {site_of(linker, change)};
    if (origin.site != NULL)
        origin.resource = tfh_module_resource(origin.site->unit->module, change->mode, change->type,
                                              change->name);
    return origin;
}

static void link_changes(const struct block_index *linker, struct tfh_changes changes,
                         const struct tfh_change_origin *origins)
{
    struct tfh_change_origin origin = {0};
    for (size_t i = 0; i < changes.len; i++) {
        struct tfh_change *change = changes.items[i];
        if (origins != NULL && origins[i].resource != NULL)
            origin = origins[i];
        else if (i == 0 || !tfh_changes_share_block(changes.items[i - 1], change))
            origin = look_up(linker, change);
        if (origin.resource == NULL)
            continue;
        change->ignore_changes = tfh_entries_of(&origin.resource->decl);
        change->exposure = exposure_of(linker, origin.site, &origin.resource->decl);
    }
}

void tfh_changes_link_blocks(struct tfh_arena *arena, const struct tfh_order *order,
                             const struct tfh_change_origin *origins,
                             struct tfh_change_set *changes)
{
    struct block_index linker = {arena, order->kept_readers->is_reader};
    TFH_EACH (site, order->sites)
        tfh_table_add(arena, &linker.sites, (*site)->address, *site);
    link_changes(&linker, changes->resources, origins);
    link_changes(&linker, changes->drift, NULL);
    const struct tfh_site *root = order->sites.items[0];
    TFH_EACH (output, changes->outputs) {
        const struct tfh_decl *decl =
            tfh_module_find(root->unit->module, TFH_STR("output"), output->name);
        if (decl != NULL)
            output->exposure = exposure_of(&linker, root, decl);
    }
}
