/* markdown.c - a change set as a comment: the verdict, then a fold for each resource. */
#include "report/markdown.h"

#include "report/changes/formats.h"
#include "report/changes/heading.h"
#include "report/changes/text.h"

enum rank {
    DESTROYS,
    SECTIONS,
    UPDATES,
    THE_REST
};

static void add_entry(struct tfh_page *page, const struct tfh_report_entry *entry)
{
    const struct tfh_change *change = &entry->masked;
    tfh_text_add_remarks(page, entry);
    if (!tfh_text_shows(entry))
        return;
    struct tfh_buf diff = {.arena = page->scratch};
    tfh_change_heading(&diff, change, false);
    tfh_diff_resource(&diff, page->scratch, TFH_DIFF_FENCED, change);
    TFH_PUSH(page->arena, &page->diffs,
             (struct tfh_resource_diff){tfh_str_copy(page->arena, change->address),
                                        tfh_str_copy(page->arena, tfh_buf_str(&diff)),
                                        tfh_change_fate(change), change->action, change->is_drift});
}

static enum rank rank_of(const struct tfh_resource_diff *diff)
{
    if (diff->is_drift)
        return THE_REST;
    if (diff->action == TFH_ACTION_DELETE || tfh_action_replaces(diff->action))
        return DESTROYS;
    return diff->action == TFH_ACTION_UPDATE ? UPDATES : THE_REST;
}

static void add_diffs(struct tfh_comment *comment, const struct tfh_report *report,
                      const char *heading, enum rank rank, bool is_drift)
{
    TFH_EACH (diff, report->diffs)
        if (rank_of(diff) == rank && diff->is_drift == is_drift)
            TFH_PUSH(report->arena, &comment->folds,
                     (struct tfh_fold){tfh_str_of(heading), diff->address, tfh_str_of(diff->fate),
                                       "diff", diff->text, rank});
}

static void print_report(struct tfh_buf *out, const struct tfh_report *report,
                         struct tfh_masked_diags diags)
{
    (void)diags; /* they go to standard error */
    struct tfh_comment comment = {tfh_text_verdict(report), tfh_text_notes(report)};
    add_diffs(&comment, report, "Destroyed or replaced", DESTROYS, false);
    add_diffs(&comment, report, "Updated", UPDATES, false);
    add_diffs(&comment, report, "Other changes", THE_REST, false);
    add_diffs(&comment, report, "Changed outside Terraform", THE_REST, true);
    struct tfh_text_sections sections = tfh_text_sections(report);
    TFH_EACH (section, sections) {
        struct tfh_buf body = {.arena = report->arena};
        TFH_EACH (piece, section->pieces)
            tfh_buf_add(&body, *piece);
        TFH_PUSH(report->arena, &comment.folds,
                 (struct tfh_fold){TFH_STR("Also"), .summary = tfh_str_of(section->title),
                                   section->language,
                                   tfh_str_slice(tfh_buf_str(&body), 1, body.len), SECTIONS});
    }
    tfh_report_comment(out, report->arena, &comment, report->request->max_length);
}

const struct tfh_report_format tfh_changes_as_markdown = {false, add_entry, print_report};
