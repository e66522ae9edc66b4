/* findings.h - what an edit does to one root, as a list that every format prints. */
#ifndef TFH_EDIT_FINDINGS_H
#define TFH_EDIT_FINDINGS_H

#include "report/changes/diff.h"
#include "run/diff/diff.h"

/* The most dangerous first. */
enum tfh_finding_kind {
    TFH_FOUND_PROTECTED,
    TFH_FOUND_UNPROTECTED,
    TFH_FOUND_DESTROY,
    TFH_FOUND_REPLACE,
    TFH_FOUND_MISSING_MOVE,
    TFH_FOUND_IGNORED,
    TFH_FOUND_UNSENT,
    TFH_FOUND_REMOVED_ENTRY,
    TFH_FOUND_UPDATE,
    TFH_FOUND_CREATE,
    TFH_FOUND_OTHER_ACTION,
    TFH_FOUND_UNSURE,
    TFH_FOUND_HIDDEN,
    TFH_FOUND_OUTPUT,
    TFH_N_FINDING_KINDS
};

/* All in it is masked.  Only `diff` is escaped. */
struct tfh_edit_finding {
    enum tfh_finding_kind kind;
    struct tfh_str address, summary; /* together, a sentence without its full stop */
    struct tfh_strs remarks;         /* likewise each */
    struct tfh_str diff;             /* whole lines; may be empty */
    struct tfh_edit_place place, related;
    struct tfh_missing_move move;
    bool only_follows; /* from the changes of others */
    size_t n_alike;    /* other instances of the block with this finding */
};

struct tfh_edit_findings {
    struct tfh_report_format format; /* gathers them */
    const struct tfh_report_format *also;
    struct tfh_arena *arena;
    enum tfh_diff_style style;
    bool with_diffs;
    struct tfh_lines lines;
    struct tfh_table alike, followers;

    const struct tfh_diff_root *root;
    const struct tfh_report *report;
    struct TFH_VEC(struct tfh_edit_finding *) by_kind[TFH_N_FINDING_KINDS];
    size_t counts[TFH_N_FINDING_KINDS]; /* with `n_alike` */
};

/* The report of a whole edit. */
struct tfh_edit_report {
    struct tfh_arena *arena;
    struct TFH_VEC(struct tfh_edit_findings *) roots;
    struct tfh_str base; /* as the user named it */
    size_t counts[TFH_N_FINDING_KINDS], n_failed;
};

enum tfh_edit_output {
    TFH_EDIT_AS_TEXT,
    TFH_EDIT_AS_COLOURED_TEXT,
    TFH_EDIT_AS_MARKDOWN,
    TFH_EDIT_AS_JSON,
    TFH_EDIT_AS_ANNOTATIONS
};

/* Applies the rules to the root's changes, masks them, and adds their findings to `report`. */
void tfh_edit_report_add(struct tfh_edit_report *report, struct tfh_run *run,
                         const struct tfh_diff_root *root, enum tfh_edit_output output);

/* "main.tf:12", or empty. */
struct tfh_str tfh_edit_place_text(struct tfh_edit_findings *findings, struct tfh_edit_place place);

#endif
