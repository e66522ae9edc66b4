/* unseen.c - hold the addresses of a plan against a configuration that may be partial, or
 * another's. */
#include "secrets/unseen.h"

#include <stdatomic.h>

#include "changes/json/plan_json.h"
#include "config/address.h"
#include "config/reads.h"

struct block_finder {
    struct tfh_arena *arena;
    const struct tfh_order *order;
    const struct tfh_table *planned; /* the blocks that Terraform saw, by address */
    bool *is_faulty;                 /* by site */
    bool is_another;                 /* the two do not declare the same resources */
    struct tfh_readers readers;
    struct tfh_table *everything;
    const struct tfh_change_set *changes;
    atomic_bool has_unseen;
};

/* A missing module makes only its own resources unseen. */
static bool is_about_missing_module(const struct tfh_unit *unit, const struct tfh_diag *diag)
{
    TFH_EACH (call, unit->module->calls)
        if (unit->callees[(*call)->index] == NULL && diag->source == (*call)->decl.source &&
            (*call)->source_attribute != NULL && diag->span.start >= (*call)->decl.span.start &&
            diag->span.start <= (*call)->source_attribute->expr->span.end)
            return true;
    return false;
}

static bool has_faults(const struct tfh_unit *unit, const struct tfh_diags *faults)
{
    TFH_EACH (diag, *faults)
        TFH_EACH (file, unit->module->files)
            if (diag->severity == TFH_ERROR && diag->source == file->source &&
                !is_about_missing_module(unit, diag))
                return true;
    return unit->module->is_broken;
}

/* Returns, by task, those that did not load; NULL if there is none. */
static const bool *survey(struct block_finder *finder, const struct tfh_diags *faults)
{
    bool *is_lost = TFH_ZEROS(finder->arena, bool, finder->order->tasks.len), has_any = false;
    size_t n_resources = 0;
    TFH_EACH (entry, finder->order->sites) {
        const struct tfh_site *site = *entry;
        const struct tfh_module *module = site->unit->module;
        bool is_faulty = finder->is_faulty[site->index] = has_faults(site->unit, faults);
        for (size_t i = 0; is_faulty && i < module->decls.len; i++)
            has_any = is_lost[site->first_task + i] = true;
        if (is_faulty && site->parent != NULL)
            has_any = is_lost[site->parent->first_task + site->call->decl.index] = true;
        TFH_EACH (call, module->calls)
            if (site->children[(*call)->index] == NULL)
                has_any = is_lost[site->first_task + (*call)->decl.index] = true;
        TFH_EACH (resource, module->resources) {
            if ((*resource)->mode != TFH_MODE_MANAGED || finder->planned->len == 0)
                continue;
            n_resources++;
            finder->is_another |=
                tfh_table_get(finder->planned, tfh_join_address(finder->arena, site->address,
                                                                (*resource)->decl.address)) == NULL;
        }
    }
    finder->is_another |= n_resources == 0 && finder->planned->len > 0;
    return has_any ? is_lost : NULL;
}

static const struct tfh_table *unseen_of(const struct block_finder *finder,
                                         struct tfh_arena *scratch, const struct tfh_change *change)
{
    char *room = tfh_alloc(scratch, change->address.len + change->module_address.len);
    struct tfh_str calls = tfh_address_without_keys(room, change->module_address).without_any;
    struct tfh_str block =
        tfh_address_without_keys(room + change->module_address.len, change->address).without_any;
    bool is_removed = !finder->is_another && tfh_table_get(finder->planned, block) == NULL &&
                      (finder->planned->len > 0 || change->is_drift ||
                       change->action == TFH_ACTION_DELETE || change->action == TFH_ACTION_FORGET);
    const struct tfh_site *site = finder->order->sites.items[0];
    while (site != NULL && !finder->is_faulty[site->index] && calls.len > 0) {
        struct tfh_str word = tfh_str_cut(&calls, '.');
        const struct tfh_decl *call =
            tfh_module_find(site->unit->module, word, tfh_str_cut(&calls, '.'));
        if (call == NULL || call->kind != TFH_DECL_CALL)
            return is_removed ? NULL : finder->everything;
        site = site->children[((const struct tfh_module_call *)call)->index];
    }
    if (site == NULL || finder->is_faulty[site->index])
        return finder->everything;
    const struct tfh_resource *resource =
        tfh_module_resource(site->unit->module, change->mode, change->type, change->name);
    if (resource == NULL)
        return is_removed ? NULL : finder->everything;
    size_t task = site->first_task + resource->decl.index;
    if (finder->readers.holdings == NULL || !finder->readers.is_reader[task])
        return NULL;
    return change->mode == TFH_MODE_MANAGED ? &finder->readers.holdings[task]->arguments
                                            : finder->everything;
}

static bool is_unseen_output(const struct block_finder *finder,
                             const struct tfh_output_change *output)
{
    const struct tfh_site *root = finder->order->sites.items[0];
    const struct tfh_decl *decl =
        tfh_module_find(root->unit->module, TFH_STR("output"), output->name);
    if (decl == NULL)
        return output->action != TFH_ACTION_DELETE || finder->is_another ||
               finder->readers.holdings != NULL || finder->is_faulty[0];
    return finder->readers.is_reader[root->first_task + decl->index];
}

static void note_unseen(void *context, size_t batch, struct tfh_worker *worker)
{
    struct block_finder *finder = context;
    const struct tfh_change *last = NULL;
    bool has_any = false;
    for (size_t i = batch * TFH_BATCH_SIZE; i < tfh_batch_end(finder->changes, batch); i++) {
        struct tfh_change *change = tfh_change_at(finder->changes, i);
        if (finder->order == NULL)
            change->unseen = finder->everything;
        else if (last != NULL && last->action == change->action &&
                 last->is_drift == change->is_drift && tfh_changes_share_block(last, change))
            change->unseen = last->unseen;
        else
            change->unseen = unseen_of(finder, worker->scratch, change);
        has_any |= change->unseen != NULL;
        last = change;
    }
    if (has_any)
        finder->has_unseen = true;
}

bool tfh_changes_find_unseen(struct tfh_arena *arena, struct tfh_pool *pool,
                             const struct tfh_order *order, const struct tfh_diags *faults,
                             struct tfh_change_set *changes)
{
    struct block_finder finder = {arena, order, changes->stored->expressions,
                                  .everything = TFH_NEW(arena, struct tfh_table), changes};
    tfh_table_add(arena, finder.everything, TFH_STR("*"), finder.everything);
    bool is_sound = order != NULL;
    if (order != NULL) {
        finder.is_faulty = TFH_ZEROS(arena, bool, order->sites.len);
        finder.readers =
            tfh_readers_find(arena, order, (struct tfh_sources){.tasks = survey(&finder, faults)});
        for (size_t i = 0; i < order->sites.len; i++)
            is_sound &= !finder.is_faulty[i];
    }
    tfh_pool_run(pool, "Finding blocks", tfh_batch_count(changes), note_unseen, &finder);
    changes->has_unseen = finder.has_unseen;
    TFH_EACH (output, changes->outputs) {
        output->is_unseen = order == NULL || is_unseen_output(&finder, output);
        changes->has_unseen |= output->is_unseen;
    }
    return is_sound;
}
