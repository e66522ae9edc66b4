/* gather.c - go through a change set for its secrets and kept values, on all threads.
 *
 * No decoded value is kept.  Decoding a change again for the report costs less than the memory.
 */
#include "changes/ignored.h"
#include "changes/json/plan_json.h"
#include "secrets/values/walk.h"

struct gatherer {
    const struct tfh_change_set *changes;
    const struct tfh_mask *mask;
    bool lists_no_ops, shows_a_reader;
    struct tfh_secrets *secrets; /* by batch, and then one list for all else */
    struct tfh_secrets *kept;    /* by batch */
};

/* Whether a change or output that text shows could hold a copy of another object's kept value. */
static bool shows_a_reader(const struct gatherer *gatherer)
{
    for (size_t i = 0; i < tfh_change_count(gatherer->changes); i++) {
        const struct tfh_change *change = tfh_change_at(gatherer->changes, i);
        if (tfh_change_acts(change) && change->exposure != TFH_READS_NOTHING_KEPT)
            return true;
    }
    TFH_EACH (output, gatherer->changes->outputs)
        if (output->action != TFH_ACTION_NONE && output->exposure != TFH_READS_NOTHING_KEPT)
            return true;
    return false;
}

/* A stored change must be decoded to tell, so that is done only where a copy could be printed. */
static bool may_keep_values(const struct gatherer *gatherer, const struct tfh_change *change)
{
    if (gatherer->mask->shows_suppressed)
        return false;
    if (change->stored == NULL)
        return change->suppressed.len > 0;
    return change->ignore_changes != NULL && (gatherer->lists_no_ops || gatherer->shows_a_reader);
}

/* It need not be decoded. */
static bool may_hold_secrets(struct tfh_matcher matcher, const struct tfh_change *change)
{
    if (tfh_matcher_has(matcher, TFH_HIDES | TFH_WRITES_ONLY) ||
        tfh_shape_has_secrets(tfh_change_place(change).shape))
        return true;
    if (change->stored != NULL)
        return change->stored->has_marks;
    return tfh_holds_secret(change->before) || tfh_holds_secret(change->after) ||
           tfh_holds_secret(change->configured) || tfh_holds_secret(change->import_id);
}

static void gather_change(const struct gatherer *gatherer, struct tfh_gathering *gathering,
                          const struct tfh_change *listed, struct tfh_gathering *kept,
                          struct tfh_change *outlined)
{
    struct tfh_arena *scratch = gathering->scratch;
    struct tfh_matcher matcher = tfh_matcher_for(scratch, gatherer->mask->matcher, listed);
    bool has_secrets = may_hold_secrets(matcher, listed);
    bool has_kept = may_keep_values(gatherer, listed);
    if (!has_secrets && !has_kept)
        return;
    struct tfh_change change = *listed;
    if (!has_secrets && change.stored != NULL && change.stored->ignored != NULL)
        change.before = change.stored->ignored;
    else
        tfh_change_decode_ignored(scratch, &change, has_secrets ? NULL : change.ignore_changes);
    if (has_secrets)
        tfh_gather_change(gatherer->mask, gathering, matcher, &change);
    if (!has_kept)
        return;
    if (change.stored != NULL && !tfh_changes_share_block(outlined, &change)) {
        *outlined = change;
        tfh_change_share_configured(gathering->arena, outlined);
    }
    change.configured = change.stored != NULL ? outlined->configured : change.configured;
    struct tfh_values values = tfh_kept_values(scratch, &change);
    TFH_EACH (value, values)
        tfh_secrets_add(kept, *value, false);
}

static void gather_batch(void *context, size_t batch, struct tfh_worker *worker)
{
    struct gatherer *gatherer = context;
    struct tfh_gathering gathering = {worker->arena, worker->scratch}, kept = gathering;
    struct tfh_change outlined = {0}; /* the last whose block was looked up */
    struct tfh_arena_mark mark = tfh_arena_mark(worker->scratch);
    for (size_t i = batch * TFH_BATCH_SIZE; i < tfh_batch_end(gatherer->changes, batch); i++) {
        gather_change(gatherer, &gathering, tfh_change_at(gatherer->changes, i), &kept, &outlined);
        tfh_arena_rewind(worker->scratch, mark);
    }
    gatherer->secrets[batch] = gathering.secrets;
    gatherer->kept[batch] = kept.secrets;
}

void tfh_mask_gather(struct tfh_arena *arena, struct tfh_pool *pool,
                     const struct tfh_change_set *changes, bool lists_no_ops, struct tfh_mask *mask)
{
    size_t n_batches = tfh_batch_count(changes);
    size_t n_earlier = changes->earlier != NULL ? tfh_batch_count(changes->earlier) : 0;
    struct gatherer gatherer = {changes, mask, lists_no_ops};
    gatherer.shows_a_reader = shows_a_reader(&gatherer);
    gatherer.secrets = TFH_ZEROS(arena, struct tfh_secrets, n_batches + 1 + n_earlier);
    gatherer.kept = TFH_ZEROS(arena, struct tfh_secrets, n_batches);
    tfh_pool_run(pool, "Finding secrets", n_batches, gather_batch, &gatherer);

    struct tfh_gathering gathering = {arena, arena};
    TFH_EACH (value, changes->secrets)
        tfh_gather_values(mask, &gathering, *value, NULL);
    TFH_EACH (output, changes->outputs)
        tfh_gather_values(mask, &gathering, output->before, output->after);
    if (changes->earlier != NULL) {
        struct gatherer earlier = gatherer;
        earlier.changes = changes->earlier;
        earlier.secrets += n_batches + 1;
        earlier.kept = TFH_ZEROS(arena, struct tfh_secrets, n_earlier);
        tfh_pool_run(pool, "Finding secrets", n_earlier, gather_batch, &earlier);
        TFH_EACH (value, changes->earlier->secrets)
            tfh_gather_values(mask, &gathering, *value, NULL);
    }
    gatherer.secrets[n_batches] = gathering.secrets;
    mask->known = tfh_known_secrets_new(arena, gatherer.secrets, n_batches + 1 + n_earlier);
    mask->kept = tfh_known_secrets_new(arena, gatherer.kept, n_batches);
}
