/* batches.c - load each batch part by part, hand the parts out, and check that the guess held. */
#include "config/batches.h"

#include "config/load/loader.h"

/* What a batch leaves behind. */
struct outcome {
    void *result;
    struct TFH_VEC(struct tfh_folder_id) folders; /* those that it read */
    struct tfh_notices notices;
};

struct batch_round {
    const struct tfh_loader *found;
    struct tfh_part_visitor visitor;
    struct tfh_batch_list batches;
    struct outcome *outcomes; /* by batch */
};

const struct tfh_found *tfh_modules_find(struct tfh_arena *arena, struct tfh_diags *diags,
                                         const struct tfh_project_request *request)
{
    struct tfh_loader *loader = TFH_NEW(arena, struct tfh_loader);
    *loader = (struct tfh_loader){arena, diags, tfh_copy(arena, request, sizeof *request)};
    if (!tfh_find_operands(loader))
        return NULL;
    struct tfh_found found = {loader->searched, {0}, loader};
    TFH_EACH (folder, loader->queue)
        TFH_PUSH(arena, &found.folders, (*folder)->module.folder);
    return tfh_copy(arena, &found, sizeof found);
}

static void queue_part(struct tfh_loader *loader, const struct tfh_batch *batch, uint32_t part)
{
    TFH_EACH (operand, batch->operands)
        if (batch->n_parts == 1 || (*operand)->part == part)
            tfh_module_folder_queue(
                loader, tfh_module_folder_at(loader, (*operand)->module.folder, (*operand)->id));
}

/* Its units stay among the others, with nothing in them. */
static void forget_part(struct tfh_loader *loader, size_t first)
{
    for (size_t i = first; i < loader->queue.len; i++) {
        struct tfh_module *module = &loader->queue.items[i]->module;
        if (loader->queue.items[i]->part != TFH_SHARED)
            *module = (struct tfh_module){.fs = module->fs, .folder = module->folder};
    }
}

static bool has_read_all(const struct tfh_loader *loader, const struct tfh_batch *batch)
{
    TFH_EACH (operand, batch->operands)
        if (tfh_table_get(&loader->by_id, TFH_KEY((*operand)->id)) == NULL)
            return false;
    return true;
}

static void keep_outcome(struct tfh_arena *arena, const struct tfh_loader *loader,
                         struct outcome *outcome)
{
    TFH_EACH (folder, loader->queue)
        TFH_PUSH(arena, &outcome->folders, (*folder)->id);
    TFH_EACH (notice, loader->notices) {
        notice->about = tfh_str_copy(arena, notice->about);
        TFH_PUSH(arena, &outcome->notices, *notice);
    }
}

/* False when the parts were guessed wrong. */
static bool visit_batch(const struct batch_round *round, struct tfh_worker *worker,
                        struct tfh_batch batch, struct outcome *outcome)
{
    struct tfh_arena *arena = tfh_arena_new();
    struct tfh_project_request request = *round->found->request;
    request.pool = tfh_pool_within(request.pool, worker, arena);
    struct tfh_loader loader = {
        arena, NULL, &request, round->found->here, .finder = round->found, .batch = batch.number};
    *outcome = (struct outcome){0};
    bool is_right = true;
    for (uint32_t part = 1; is_right && part <= batch.n_parts; part++) {
        struct tfh_arena *own = batch.n_parts > 1 ? tfh_arena_new() : NULL;
        struct tfh_diags diags = {.arena = own != NULL ? own : arena};
        size_t first = loader.queue.len;
        loader.diags = &diags;
        loader.part_pool = own != NULL ? tfh_pool_within(request.pool, worker, own) : NULL;
        queue_part(&loader, &batch, part);
        const struct tfh_project *project = tfh_load_queued(&loader);
        is_right = project != NULL;
        if (is_right)
            outcome->result = round->visitor.visit(round->visitor.context, outcome->result,
                                                   worker->arena, &diags, project);
        if (own != NULL) {
            forget_part(&loader, first);
            tfh_arena_free(own);
        }
    }
    is_right = is_right && has_read_all(&loader, &batch);
    keep_outcome(worker->arena, &loader, outcome);
    tfh_arena_free(arena);
    return is_right;
}

static void batch_job(void *context, size_t index, struct tfh_worker *worker)
{
    const struct batch_round *round = context;
    struct tfh_batch batch = round->batches.items[index];
    while (!visit_batch(round, worker, batch, &round->outcomes[index]))
        batch.n_parts = 1;
}

static bool are_apart(struct tfh_arena *arena, const struct batch_round *round)
{
    struct tfh_table read = {0};
    for (size_t i = 0; i < round->batches.len; i++)
        TFH_EACH (id, round->outcomes[i].folders)
            if (tfh_table_add(arena, &read, TFH_KEY(*id), id) != NULL)
                return false;
    return true;
}

static struct tfh_str place_of(struct tfh_arena *arena, const struct tfh_source *source,
                               struct tfh_span span)
{
    uintptr_t words[] = {(uintptr_t)source, span.start};
    return tfh_str_copy(arena, TFH_KEY(words));
}

/* Each batch has a notice for a source or provider.  That of the first root is the one to give. */
static struct tfh_table find_repeated_notices(struct tfh_arena *arena,
                                              const struct batch_round *round)
{
    struct tfh_table first = {0}, repeated = {0};
    for (size_t i = 0; i < round->batches.len; i++) {
        TFH_EACH (notice, round->outcomes[i].notices) {
            void **slot = tfh_table_slot(arena, &first, notice->about);
            if (*slot == NULL || notice->rank < ((const struct tfh_notice *)*slot)->rank)
                *slot = notice;
            tfh_table_add(arena, &repeated, place_of(arena, notice->source, notice->span), notice);
        }
    }
    for (size_t i = 0; i < round->batches.len; i++)
        TFH_EACH (notice, round->outcomes[i].notices)
            if (tfh_table_get(&first, notice->about) == notice)
                *tfh_table_slot(arena, &repeated, place_of(arena, notice->source, notice->span)) =
                    NULL;
    return repeated;
}

struct tfh_batch_results tfh_batches_visit(const struct tfh_found *found,
                                           struct tfh_part_visitor visitor)
{
    struct tfh_loader *loader = found->loader;
    struct tfh_arena *arena = loader->arena;
    struct batch_round round = {loader, visitor, tfh_batches_guess(loader)};
    struct tfh_batch everything = {loader->queue, 1};
    for (;; round.batches = (struct tfh_batch_list){&everything, 1}) {
        round.outcomes = TFH_ZEROS(arena, struct outcome, round.batches.len);
        tfh_pool_run(loader->request->pool, "Checking modules", round.batches.len, batch_job,
                     &round);
        if (are_apart(arena, &round))
            break;
    }
    struct tfh_batch_results results = {.repeated = find_repeated_notices(arena, &round)};
    for (size_t i = 0; i < round.batches.len; i++)
        TFH_PUSH(arena, &results, round.outcomes[i].result);
    return results;
}

void tfh_batches_drop_repeats(const struct tfh_batch_results *results, struct tfh_diags *diags)
{
    TFH_KEEP(diag, *diags,
             diag->severity != TFH_NOTICE || diag->rule == NULL ||
                 (strcmp(diag->rule, TFH_RULE_NOT_INSTALLED) != 0 &&
                  strcmp(diag->rule, TFH_RULE_NO_SCHEMA) != 0) ||
                 tfh_table_get(&results->repeated,
                               place_of(diags->arena, diag->source, diag->span)) == NULL);
}
