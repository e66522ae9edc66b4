/* markdown.h - a comment for a pull request: a lead, then folds, within a length.
 *
 * Users' text stands only in an HTML block or a fence, where nothing is Markdown.
 */
#ifndef TFH_REPORT_MARKDOWN_H
#define TFH_REPORT_MARKDOWN_H

#include "base/buf.h"
#include "base/vec.h"

/* The most that GitHub takes in a comment. */
#define TFH_COMMENT_LENGTH 65536
#define TFH_N_FOLD_RANKS 4

/* A line that opens to show its body. */
struct tfh_fold {
    struct tfh_str heading;          /* over a run of folds that share it; may be empty */
    struct tfh_str subject, summary; /* the line: code, then words.  Either may be empty */
    const char *language;            /* of the body's fence */
    struct tfh_str body;             /* whole lines, of which none starts with "```" */
    unsigned rank;                   /* where room is short, 0 is kept first; it starts open */
};

struct tfh_comment {
    struct tfh_str verdict;
    struct tfh_strs notes; /* a paragraph each */
    struct TFH_VEC(struct tfh_fold) folds;
};

/* Prints at most `limit` bytes, or all if that is 0, and says what it left out.  The verdict and
 * the notes are always printed. */
void tfh_report_comment(struct tfh_buf *out, struct tfh_arena *arena,
                        const struct tfh_comment *comment, size_t limit);

#endif
