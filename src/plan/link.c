/* link.c - find the block of each change. */
#include "plan/link.h"

#include "config/address.h"
#include "config/reads.h"

struct block_index {
    const struct tfh_change_set *changes;
    const struct tfh_change_origin *origins;
    const bool *is_reader;
    struct tfh_table sites; /* by address */
};

static enum tfh_exposure exposure_of(const struct block_index *linker, const struct tfh_site *site,
                                     const struct tfh_decl *decl)
{
    return linker->is_reader[site->first_task + decl->index] ? TFH_READS_KEPT
                                                             : TFH_READS_NOTHING_KEPT;
}

static struct tfh_change_origin look_up(const struct block_index *linker, struct tfh_arena *scratch,
                                        const struct tfh_change *change)
{
    struct tfh_str address = change->module_address;
    char *room = tfh_alloc(scratch, address.len);
    struct tfh_change_origin origin = {
        tfh_table_get(&linker->sites, tfh_address_without_keys(room, address).without_any)};
    if (origin.site != NULL)
        origin.resource = tfh_module_resource(origin.site->unit->module, change->mode, change->type,
                                              change->name);
    return origin;
}

static void link_batch(void *context, size_t batch, struct tfh_worker *worker)
{
    const struct block_index *linker = context;
    const struct tfh_change *last = NULL;
    struct tfh_change_origin origin = {0};
    size_t n_drift = linker->changes->drift.len;
    for (size_t i = batch * TFH_BATCH_SIZE; i < tfh_batch_end(linker->changes, batch); i++) {
        struct tfh_change *change = tfh_change_at(linker->changes, i);
        if (linker->origins != NULL && i >= n_drift &&
            linker->origins[i - n_drift].resource != NULL)
            origin = linker->origins[i - n_drift];
        else if (last == NULL || !tfh_changes_share_block(last, change))
            origin = look_up(linker, worker->scratch, change);
        last = change;
        if (origin.resource == NULL)
            continue;
        change->ignore_changes = tfh_entries_of(&origin.resource->decl);
        change->exposure = exposure_of(linker, origin.site, &origin.resource->decl);
    }
}

void tfh_changes_link_blocks(struct tfh_arena *arena, struct tfh_pool *pool,
                             const struct tfh_order *order, const struct tfh_change_origin *origins,
                             struct tfh_change_set *changes)
{
    struct block_index linker = {changes, origins, order->kept_readers->is_reader};
    TFH_EACH (site, order->sites)
        tfh_table_add(arena, &linker.sites, (*site)->address, *site);
    tfh_pool_run(pool, "Finding blocks", tfh_batch_count(changes), link_batch, &linker);
    const struct tfh_site *root = order->sites.items[0];
    TFH_EACH (output, changes->outputs) {
        const struct tfh_decl *decl =
            tfh_module_find(root->unit->module, TFH_STR("output"), output->name);
        if (decl != NULL)
            output->exposure = exposure_of(&linker, root, decl);
    }
}
