/* report.h - turn a change set into a report: apply the rules, mask, and lay out.
 *
 * Changes are laid out in parallel, a batch at a time, into the sections below, and the batches are
 * printed in order.  So the report is the same for any number of threads.
 */
#ifndef TFH_RUN_REPORT_H
#define TFH_RUN_REPORT_H

#include "run/audit.h"
#include "run/suggestions.h"

struct tfh_report_request {
    const struct tfh_report_format *format;
    bool colour, suggests, audits;
    bool is_obeyed; /* Terraform has applied the rules, and what it still plans is not hidden */
    bool outlasts_errors; /* it is made even if the run has failed */
    size_t max_length;    /* of Markdown; 0 for any */
};

struct tfh_tally {
    size_t add, change, destroy, read, import, move, forget, outputs, rotations;
    size_t drifted, suppressed, suppressed_by_rule, unsure;
    size_t acting; /* the resources and outputs that `apply` would touch */
};

enum tfh_section {
    TFH_SECTION_DRIFT,
    TFH_SECTION_CHANGES,
    TFH_SECTION_SUPPRESSED,
    TFH_SECTION_ROTATIONS,
    TFH_SECTION_SUGGESTIONS,
    TFH_N_SECTIONS,
};

/* Something unsure, as text. */
struct tfh_doubt_line {
    struct tfh_str subject, why;
};
struct tfh_doubt_lines TFH_VEC(struct tfh_doubt_line);

/* For a format that orders the resources itself, and so adds no diff to a section. */
struct tfh_resource_diff {
    struct tfh_str address, text;
    const char *fate;
    enum tfh_action action;
    bool is_drift;
};
struct tfh_resource_diffs TFH_VEC(struct tfh_resource_diff);

/* All in it is masked. */
struct tfh_report {
    const struct tfh_report_request *request;
    struct tfh_arena *arena;
    struct tfh_tally tally;
    struct tfh_strs sections[TFH_N_SECTIONS]; /* the pieces that are not empty */
    struct tfh_resource_diffs diffs;
    struct tfh_doubt_lines doubts;
    struct tfh_audit audit;
    bool is_review;
    struct tfh_str rules_file; /* empty when there is none */
    struct tfh_strs unvetted;  /* the providers of values that are masked for want of a schema */
    bool withholds_unseen, withholds_unmarked; /* the other reasons to mask all of an object */
    struct tfh_change_set rest; /* its flags, outputs, data_from_state and unsure_blocks */
};

/* One thread's place to write. */
struct tfh_page {
    const struct tfh_report_request *request;
    struct tfh_arena *scratch; /* rewound after each change */
    struct tfh_arena *arena;
    struct tfh_lines lines;
    struct tfh_buf sections[TFH_N_SECTIONS];
    struct tfh_resource_diffs diffs;
};

struct tfh_report_entry {
    struct tfh_change masked;
    struct tfh_suggestions suggestions;
    bool is_noise; /* drift that is only null against empty, as most first refreshes bring */
};

struct tfh_report_format {
    bool lists_no_ops; /* with their values; else it gets only changes with something to say */
    void (*add)(struct tfh_page *page, const struct tfh_report_entry *entry);
    void (*print)(struct tfh_buf *out, const struct tfh_report *report,
                  struct tfh_masked_diags diags);
};

/* Under `run->rules`.  It warns of each rule that matched nothing.  NULL if the run has failed. */
const struct tfh_report *tfh_run_report(struct tfh_run *run, const struct tfh_change_set *changes,
                                        struct tfh_report_request request);

/* Whether there is something to say of the change besides its action. */
static inline bool tfh_change_has_remarks(const struct tfh_change *change)
{
    return change->suppressed.len + change->unsure.len + change->rotations.len > 0 ||
           (change->notes != NULL && change->notes->removed_entries.len > 0);
}

/* Whether there is surely something for `apply` to do, or a secret to rotate. */
bool tfh_report_has_changes(const struct tfh_report *report);

/* For formats: "main.tf:12", or empty for an entry that no line hid. */
struct tfh_str tfh_suppressed_place(struct tfh_page *page, const struct tfh_suppressed *entry);

#endif
