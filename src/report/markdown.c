/* markdown.c - share a comment's length out among its folds, and print them. */
#include "report/markdown.h"

#include "report/escape.h"

/* Room for the paragraph that says what is left out, and for such a line in one fold or heading. */
#define EXCUSE_BYTES 256
#define SHORT_EXCUSE_BYTES 48
#define FOLD_MARKUP_BYTES 72
/* So that one long diff does not crowd out all others. */
#define BODIES_THAT_FIT 4

struct share {
    struct tfh_str line; /* as HTML; empty while the fold is left out */
    size_t body_len;
};

struct budget {
    struct tfh_arena *arena;
    const struct tfh_comment *comment;
    struct share *shares; /* by fold */
    size_t used;
};

static struct tfh_str line_of(struct tfh_arena *arena, const struct tfh_fold *fold)
{
    struct tfh_buf line = {.arena = arena};
    if (fold->subject.len > 0) {
        tfh_buf_text(&line, "<code>");
        tfh_escape_html(&line, fold->subject);
        tfh_buf_text(&line, fold->summary.len > 0 ? "</code> " : "</code>");
    }
    tfh_escape_html(&line, fold->summary);
    return tfh_buf_str(&line);
}

static bool starts_heading(const struct tfh_comment *comment, size_t index)
{
    const struct tfh_fold *fold = &comment->folds.items[index];
    return index == 0 || !tfh_str_eq(fold[-1].heading, fold->heading);
}

static bool spend(struct budget *budget, size_t cost, size_t limit)
{
    bool fits = budget->used <= limit && cost <= limit - budget->used;
    budget->used += fits ? cost : 0;
    return fits;
}

static void print_heading(struct tfh_buf *out, struct tfh_str heading)
{
    if (heading.len == 0)
        return;
    tfh_buf_text(out, "\n<h3>");
    tfh_escape_html(out, heading);
    tfh_buf_text(out, "</h3>\n");
}

/* A fold pays for its heading, unless the one before it is shown and shares that. */
static size_t heading_cost(const struct budget *budget, size_t index)
{
    if (!starts_heading(budget->comment, index) && budget->shares[index - 1].line.len > 0)
        return 0;
    struct tfh_buf heading = {.arena = budget->arena};
    print_heading(&heading, budget->comment->folds.items[index].heading);
    return heading.len + SHORT_EXCUSE_BYTES;
}

static void grant_lines(struct budget *budget, unsigned rank, size_t limit)
{
    for (size_t i = 0; i < budget->comment->folds.len; i++) {
        const struct tfh_fold *fold = &budget->comment->folds.items[i];
        if (fold->rank != rank || budget->shares[i].line.len > 0)
            continue;
        struct tfh_str line = line_of(budget->arena, fold);
        if (!spend(budget, sizeof "<div></div>" + line.len + heading_cost(budget, i), limit))
            return;
        budget->shares[i].line = line;
    }
}

static void grant_bodies(struct budget *budget, unsigned rank, size_t longest, size_t limit)
{
    for (size_t i = 0; i < budget->comment->folds.len; i++) {
        const struct tfh_fold *fold = &budget->comment->folds.items[i];
        struct share *share = &budget->shares[i];
        if (fold->rank != rank || share->line.len == 0)
            continue;
        size_t len = fold->body.len < longest ? fold->body.len : longest;
        while (len > 0 && fold->body.ptr[len - 1] != '\n')
            len--;
        size_t markup = share->body_len > 0    ? 0
                        : len < fold->body.len ? FOLD_MARKUP_BYTES + SHORT_EXCUSE_BYTES
                                               : FOLD_MARKUP_BYTES;
        if (len > share->body_len && spend(budget, len - share->body_len + markup, limit))
            share->body_len = len;
    }
}

/* A reader first needs to know what is touched, and then how.  So lines come before bodies, but
 * beyond the first rank they take only half the room until the bodies have had their turn. */
static void share_out(struct budget *budget, size_t limit)
{
    for (unsigned rank = 0; rank < TFH_N_FOLD_RANKS; rank++)
        grant_lines(budget, rank, rank == 0 ? limit : limit / 2);
    for (unsigned rank = 0; rank < TFH_N_FOLD_RANKS; rank++) {
        grant_lines(budget, rank, limit);
        grant_bodies(budget, rank, limit / BODIES_THAT_FIT, limit);
    }
    for (unsigned rank = 0; rank < TFH_N_FOLD_RANKS; rank++)
        grant_bodies(budget, rank, SIZE_MAX, limit);
}

static void print_excuse(struct tfh_buf *out, const struct budget *budget, size_t limit)
{
    size_t n_missing = 0, n_cut = 0;
    for (size_t i = 0; i < budget->comment->folds.len; i++) {
        const struct share *share = &budget->shares[i];
        n_missing += share->line.len == 0;
        n_cut += share->line.len > 0 && share->body_len < budget->comment->folds.items[i].body.len;
    }
    if (n_missing + n_cut > 0)
        tfh_buf_format(out,
                       "\nLeft out to fit %zu characters: %zu of %zu items, and details of %zu "
                       "more. `--max-length 0` prints everything.\n",
                       limit, n_missing, budget->comment->folds.len, n_cut);
}

static void print_fold(struct tfh_buf *out, const struct tfh_fold *fold, struct share share)
{
    if (share.body_len == 0) {
        tfh_buf_format(out, "<div>%.*s</div>\n", TFH_ARG(share.line));
        return;
    }
    tfh_buf_text(out, fold->rank == 0 ? "<details open><summary>" : "<details><summary>");
    tfh_buf_add(out, share.line);
    tfh_buf_text(out, "</summary>\n\n```");
    tfh_buf_text(out, fold->language);
    tfh_buf_char(out, '\n');
    tfh_buf_add(out, tfh_str_slice(fold->body, 0, share.body_len));
    if (share.body_len < fold->body.len)
        tfh_buf_text(out, "  # (the rest is left out)\n");
    tfh_buf_text(out, "```\n\n</details>\n");
}

/* Prints the folds that share the heading of the one at `first`.  Returns the index after them. */
static size_t print_run(struct tfh_buf *out, const struct budget *budget, size_t first)
{
    const struct tfh_fold *folds = budget->comment->folds.items;
    size_t i = first, n_shown = 0;
    do {
        if (budget->shares[i].line.len == 0)
            continue;
        if (n_shown++ == 0)
            print_heading(out, folds[i].heading);
        print_fold(out, &folds[i], budget->shares[i]);
    } while (++i < budget->comment->folds.len && !starts_heading(budget->comment, i));
    if (n_shown > 0 && n_shown < i - first)
        tfh_buf_format(out, "<div>and %zu more</div>\n", i - first - n_shown);
    return i;
}

void tfh_report_comment(struct tfh_buf *out, struct tfh_arena *arena,
                        const struct tfh_comment *comment, size_t limit)
{
    struct tfh_buf lead = {.arena = arena};
    tfh_buf_text(&lead, "<p><b>");
    tfh_escape_html(&lead, comment->verdict);
    tfh_buf_text(&lead, "</b></p>\n");
    TFH_EACH (note, comment->notes) {
        tfh_buf_text(&lead, "<p>");
        tfh_escape_html(&lead, *note);
        tfh_buf_text(&lead, "</p>\n");
    }
    struct budget budget = {arena, comment, TFH_ZEROS(arena, struct share, comment->folds.len),
                            lead.len + EXCUSE_BYTES};
    share_out(&budget, limit > 0 ? limit : SIZE_MAX);
    tfh_buf_add(out, tfh_buf_str(&lead));
    print_excuse(out, &budget, limit);
    for (size_t i = 0; i < comment->folds.len;)
        i = print_run(out, &budget, i);
}
