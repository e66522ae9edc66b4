/* report.c - apply the rules to each change, mask it, and hand it to a format, on all threads. */
#include "run/report.h"

#include "changes/json/plan_json.h"
#include "rules/apply.h"
#include "rules/protect.h"
#include "rules/use.h"
#include "schema/address.h"

struct batch {
    struct tfh_tally tally;
    struct tfh_str sections[TFH_N_SECTIONS];
    struct tfh_resource_diffs diffs;
    struct tfh_doubt_lines doubts;
};

struct page_writer {
    struct tfh_page page;
    enum tfh_rule_use *uses; /* by rule; NULL until its thread first works */
};

struct reporter {
    const struct tfh_report_request *request;
    const struct tfh_change_set *changes;
    struct tfh_mask mask;
    size_t n_batches;
    const struct tfh_project *project; /* may be NULL */
    struct tfh_table causes;
    struct batch *batches;
    struct page_writer *page_writers; /* by worker */
};

static void count_change(struct tfh_tally *tally, const struct tfh_change *change, bool is_noise)
{
    enum tfh_action action = change->action;
    tally->suppressed += change->suppressed.len;
    if (change->is_drift) {
        tally->drifted += action != TFH_ACTION_NONE && !is_noise;
        return;
    }
    TFH_EACH (entry, change->suppressed)
        tally->suppressed_by_rule += entry->by == TFH_BY_RULE;
    tally->add += action == TFH_ACTION_CREATE || tfh_action_replaces(action);
    tally->change += action == TFH_ACTION_UPDATE;
    tally->destroy += action == TFH_ACTION_DELETE || action == TFH_ACTION_DELETE_CREATE ||
                      action == TFH_ACTION_CREATE_DELETE;
    tally->forget += action == TFH_ACTION_FORGET || action == TFH_ACTION_CREATE_FORGET ||
                     action == TFH_ACTION_FORGET_CREATE;
    tally->read += action == TFH_ACTION_READ;
    tally->import += change->is_import;
    tally->move += tfh_change_is_move(change);
    tally->rotations += change->rotations.len;
    tally->acting += tfh_change_acts(change);
}

static void add_tally(struct tfh_tally *sum, const struct tfh_tally *part)
{
    sum->add += part->add;
    sum->change += part->change;
    sum->destroy += part->destroy;
    sum->read += part->read;
    sum->import += part->import;
    sum->move += part->move;
    sum->forget += part->forget;
    sum->rotations += part->rotations;
    sum->drifted += part->drifted;
    sum->suppressed += part->suppressed;
    sum->suppressed_by_rule += part->suppressed_by_rule;
    sum->acting += part->acting;
}

static void list_doubts(struct tfh_worker *worker, const struct tfh_change *masked,
                        struct tfh_doubt_lines *doubts)
{
    TFH_EACH (doubt, masked->unsure) {
        struct tfh_str path = {0};
        if (doubt->path.len > 0)
            path = tfh_path_format(worker->scratch, doubt->path);
        struct tfh_doubt_line line = {tfh_format(worker->arena, "%.*s%s%.*s",
                                                 TFH_ARG(masked->address), path.len > 0 ? ": " : "",
                                                 TFH_ARG(path)),
                                      tfh_str_copy(worker->arena, doubt->why)};
        TFH_PUSH(worker->arena, doubts, line);
    }
}

static void lay_out_change(const struct reporter *reporter, struct tfh_worker *worker, size_t index,
                           struct batch *batch)
{
    const struct tfh_report_request *request = reporter->request;
    struct tfh_arena *scratch = worker->scratch;
    struct page_writer *page_writer = &reporter->page_writers[worker->index];
    const struct tfh_change *stored = tfh_change_at(reporter->changes, index);
    struct tfh_matcher matcher = tfh_matcher_for(scratch, reporter->mask.matcher, stored);
    bool is_listed =
        request->format->lists_no_ops || tfh_change_acts(stored) || tfh_change_has_remarks(stored);
    if (!is_listed && !tfh_rule_uses_are_open(page_writer->uses, matcher))
        return;

    struct tfh_change change = *stored;
    tfh_change_decode(scratch, &change);
    if (tfh_action_keeps(change.action))
        tfh_change_share_configured(worker->arena, &change);
    tfh_rule_uses_note(scratch, page_writer->uses, matcher, &change);
    if (!is_listed)
        return;

    if (!request->is_obeyed || change.is_drift)
        tfh_rules_apply(scratch, matcher, &change);
    if (request->is_obeyed && change.is_drift)
        change.suppressed.len = 0; /* the apply may yet undo it */
    bool with_values = request->format->lists_no_ops || tfh_change_acts(&change);
    struct tfh_report_entry entry = {
        tfh_mask_change(scratch, &reporter->mask, matcher, &change, with_values),
        .is_noise = change.is_drift && change.action == TFH_ACTION_UPDATE &&
                    tfh_is_noise(scratch, tfh_change_place(&change), change.before, change.after)};
    const struct tfh_known_cause *causes =
        change.is_drift ? NULL : tfh_causes_of(scratch, &reporter->causes, &change);
    entry.masked.cause = tfh_replacement_cause(scratch, causes, &change);
    if (request->suggests && with_values && !change.is_drift)
        entry.suggestions =
            tfh_suggestions_for(scratch, reporter->project, causes, &change, &entry.masked);
    count_change(&batch->tally, &change, entry.is_noise);
    list_doubts(worker, &entry.masked, &batch->doubts);
    request->format->add(&page_writer->page, &entry);
}

static void lay_out_batch(void *context, size_t index, struct tfh_worker *worker)
{
    const struct reporter *reporter = context;
    struct page_writer *page_writer = &reporter->page_writers[worker->index];
    struct tfh_buf *sections = page_writer->page.sections;
    if (page_writer->uses == NULL) {
        page_writer->uses =
            TFH_ZEROS(worker->arena, enum tfh_rule_use, reporter->mask.matcher.len + 1);
        page_writer->page =
            (struct tfh_page){reporter->request, worker->scratch, worker->arena, {worker->arena}};
        for (size_t i = 0; i < TFH_N_SECTIONS; i++)
            sections[i].arena = worker->arena;
    }
    struct batch batch = {0};
    struct tfh_arena_mark mark = tfh_arena_mark(worker->scratch);
    for (size_t i = index * TFH_BATCH_SIZE; i < tfh_batch_end(reporter->changes, index); i++) {
        lay_out_change(reporter, worker, i, &batch);
        tfh_arena_rewind(worker->scratch, mark);
    }
    for (size_t i = 0; i < TFH_N_SECTIONS; i++) {
        batch.sections[i] = tfh_str_copy(worker->arena, tfh_buf_str(&sections[i]));
        sections[i].len = 0;
    }
    batch.diffs = page_writer->page.diffs;
    page_writer->page.diffs = (struct tfh_resource_diffs){0};
    reporter->batches[index] = batch;
}

static void join_batches(const struct reporter *reporter, struct tfh_report *report)
{
    for (size_t i = 0; i < reporter->n_batches; i++) {
        const struct batch *batch = &reporter->batches[i];
        add_tally(&report->tally, &batch->tally);
        for (size_t section = 0; section < TFH_N_SECTIONS; section++)
            if (batch->sections[section].len > 0)
                TFH_PUSH(report->arena, &report->sections[section], batch->sections[section]);
        TFH_EACH (diff, batch->diffs)
            TFH_PUSH(report->arena, &report->diffs, *diff);
        TFH_EACH (doubt, batch->doubts)
            TFH_PUSH(report->arena, &report->doubts, *doubt);
    }
}

static void mask_the_rest(const struct reporter *reporter, struct tfh_report *report)
{
    struct tfh_arena *arena = report->arena;
    const struct tfh_change_set *set = reporter->changes;
    const struct tfh_known_secrets *known = &reporter->mask.known;
    TFH_EACH (block, set->unsure_blocks) {
        struct tfh_unsure_block masked = tfh_mask_block(arena, &reporter->mask, *block);
        TFH_PUSH(arena, &report->rest.unsure_blocks, masked);
        TFH_PUSH(arena, &report->doubts, (struct tfh_doubt_line){masked.address, masked.why});
    }
    TFH_EACH (output, set->outputs) {
        struct tfh_output_change masked = tfh_mask_output(arena, &reporter->mask, *output);
        TFH_PUSH(arena, &report->rest.outputs, masked);
        report->tally.outputs += masked.action != TFH_ACTION_NONE;
        if (masked.unsure.len > 0)
            TFH_PUSH(arena, &report->doubts,
                     (struct tfh_doubt_line){tfh_format(arena, "output.%.*s", TFH_ARG(masked.name)),
                                             masked.unsure});
    }
    TFH_EACH (data, set->data_from_state)
        TFH_PUSH(arena, &report->rest.data_from_state,
                 (struct tfh_state_data){tfh_scrub_address(arena, known, data->address),
                                         data->feeds_secret});
    report->rest.is_offline = set->is_offline;
    report->rest.is_partial = set->is_partial;
    report->rest.is_refresh_only = set->is_refresh_only;
    report->tally.acting += report->tally.outputs;
    report->tally.unsure = report->doubts.len;
}

static const enum tfh_rule_use *best_uses(struct tfh_arena *arena, const struct reporter *reporter,
                                          size_t n_writers)
{
    enum tfh_rule_use *best = TFH_ZEROS(arena, enum tfh_rule_use, reporter->mask.matcher.len);
    for (size_t i = 0; i < n_writers; i++)
        for (size_t rule = 0;
             reporter->page_writers[i].uses != NULL && rule < reporter->mask.matcher.len; rule++)
            if (reporter->page_writers[i].uses[rule] > best[rule])
                best[rule] = reporter->page_writers[i].uses[rule];
    return best;
}

static void add_unvetted(struct tfh_report *report, struct tfh_table *listed,
                         struct tfh_str provider)
{
    if (tfh_table_get(listed, provider) != NULL)
        return;
    struct tfh_str source = tfh_provider_source(report->arena, provider);
    if (tfh_table_add(report->arena, listed, source, report) == NULL)
        TFH_PUSH(report->arena, &report->unvetted, source);
    tfh_table_add(report->arena, listed, provider, report);
}

/* A data source that is read from state stands in no change. */
static void note_sources(const struct tfh_run *run, const struct tfh_change_set *changes,
                         struct tfh_report *report)
{
    struct tfh_table listed = {0};
    report->is_review = changes->configuration.ptr != NULL;
    report->rest.configuration = changes->configuration;
    if (run->rules->source != NULL)
        report->rules_file = run->rules->source->path;
    if (run->shows_sensitive)
        return;
    report->withholds_unseen = changes->has_unseen && !run->shows_suppressed;
    for (size_t i = 0; i < tfh_change_count(changes); i++) {
        const struct tfh_change *change = tfh_change_at(changes, i);
        if (change->marking == TFH_NOT_MARKED)
            report->withholds_unmarked = true;
        else if (!tfh_change_is_vetted(change))
            add_unvetted(report, &listed, change->provider_name);
    }
    if (changes->stored == NULL && run->project != NULL)
        TFH_EACH (unit, run->project->units)
            TFH_EACH (resource, (*unit)->module->resources)
                if ((*resource)->mode == TFH_MODE_DATA &&
                    (*unit)->schemas[(*resource)->decl.index] == NULL)
                    add_unvetted(report, &listed,
                                 (*unit)
                                     ->module->requirements.items[(*resource)->requirement]
                                     .provider_source);
}

const struct tfh_report *tfh_run_report(struct tfh_run *run, const struct tfh_change_set *changes,
                                        struct tfh_report_request request)
{
    struct tfh_arena *arena = run->arena;
    struct reporter reporter = {tfh_copy(arena, &request, sizeof request), changes,
                                tfh_run_mask(run, changes, request.format->lists_no_ops),
                                tfh_batch_count(changes), run->project};
    tfh_rules_protect(arena, run->diags, reporter.mask.matcher, changes);
    if (tfh_diags_failed(run->diags, 0) && !request.outlasts_errors)
        return NULL;
    reporter.causes = tfh_run_causes(run, NULL, changes, request.suggests);
    size_t n_writers = tfh_pool_size(run->pool);
    reporter.page_writers = TFH_ZEROS(arena, struct page_writer, n_writers);
    reporter.batches = TFH_ARRAY(arena, struct batch, reporter.n_batches);
    tfh_pool_run(run->pool, "Writing the report", reporter.n_batches, lay_out_batch, &reporter);

    struct tfh_report *report = TFH_NEW(arena, struct tfh_report);
    *report = (struct tfh_report){reporter.request, arena};
    join_batches(&reporter, report);
    mask_the_rest(&reporter, report);
    note_sources(run, changes, report);
    if (request.audits)
        report->audit = tfh_audit(run, &reporter.mask, changes, request.is_obeyed);
    if (!changes->is_partial) /* a rule may be for what is left out */
        tfh_rule_uses_report(run->diags, best_uses(arena, &reporter, n_writers),
                             reporter.mask.matcher);
    return report;
}

bool tfh_report_has_changes(const struct tfh_report *report)
{
    return report->tally.acting + report->tally.rotations > 0 ||
           (report->rest.is_refresh_only && report->tally.drifted > 0);
}

struct tfh_str tfh_suppressed_place(struct tfh_page *page, const struct tfh_suppressed *entry)
{
    if (entry->source == NULL)
        return TFH_STR("");
    return tfh_source_place(page->scratch, &page->lines, entry->source, entry->span.start);
}
