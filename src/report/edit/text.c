/* text.c - the report of an edit for people: on a terminal, or as a comment.
 *
 * No line starts with users' text, so none can close a fence or be a CI command.
 */
#include "report/diagnostics.h"
#include "report/edit/formats.h"
#include "report/escape.h"
#include "report/markdown.h"

static const struct {
    const char *title;
    unsigned rank; /* of its folds in a comment */
} sections[TFH_N_FINDING_KINDS] = {
    [TFH_FOUND_PROTECTED] = {"prevent_destroy", 0},
    [TFH_FOUND_UNPROTECTED] = {"prevent_destroy", 0},
    [TFH_FOUND_DESTROY] = {"Destroyed or replaced", 0},
    [TFH_FOUND_REPLACE] = {"Destroyed or replaced", 0},
    [TFH_FOUND_MISSING_MOVE] = {"Missing moved blocks", 0},
    [TFH_FOUND_IGNORED] = {"Edits that Terraform will ignore", 0},
    [TFH_FOUND_UNSENT] = {"Edits that Terraform will ignore", 0},
    [TFH_FOUND_REMOVED_ENTRY] = {"No longer ignored", 0},
    [TFH_FOUND_UPDATE] = {"Updated", 2},
    [TFH_FOUND_CREATE] = {"Created", 3},
    [TFH_FOUND_OTHER_ACTION] = {"Other actions", 3},
    [TFH_FOUND_UNSURE] = {"Unsure", 1},
    [TFH_FOUND_HIDDEN] = {"Hidden by rules", 1},
    [TFH_FOUND_OUTPUT] = {"Outputs", 3},
};

static void add_line(struct tfh_buf *out, const char *start, struct tfh_str text, const char *end)
{
    tfh_buf_text(out, start);
    tfh_escape_terminal(out, text);
    tfh_buf_text(out, end);
}

static void print_finding(struct tfh_buf *out, const struct tfh_edit_finding *finding, bool colour)
{
    tfh_paint(out, colour, TFH_BOLD);
    add_line(out, "  # ", finding->address, "");
    tfh_paint(out, colour, TFH_PLAIN);
    add_line(out, " ", finding->summary, "\n");
    if (finding->n_alike > 0)
        tfh_buf_format(out, "  # (and likewise %zu more)\n", finding->n_alike);
    TFH_EACH (remark, finding->remarks)
        add_line(out, "  # (", *remark, ")\n");
    tfh_buf_add(out, finding->diff);
    if (finding->move.from.len > 0) {
        add_line(out, "  moved {\n    from = ", finding->move.from, "\n");
        add_line(out, "    to   = ", finding->move.to, "\n  }\n");
    }
}

struct doubted_subjects TFH_VEC(const struct tfh_edit_finding *);

/* One module that may change makes all that reads it unsure, so a reason is given once. */
static void print_doubts(struct tfh_buf *out, struct tfh_edit_findings *findings)
{
    struct tfh_arena *arena = findings->arena;
    struct tfh_table by_reason = {0};
    struct tfh_strs reasons[2] = {{0}}; /* those of the edit itself, and those that follow */
    TFH_EACH (finding, findings->by_kind[TFH_FOUND_UNSURE]) {
        struct tfh_str why = (*finding)->summary;
        void **slot = tfh_table_slot(arena, &by_reason, why);
        if (*slot == NULL) {
            *slot = TFH_NEW(arena, struct doubted_subjects);
            TFH_PUSH(arena, &reasons[tfh_str_ends(why, TFH_STR("which may change."))], why);
        }
        TFH_PUSH(arena, (struct doubted_subjects *)*slot, *finding);
    }
    for (size_t i = 0, n_printed = 0; i < TFH_COUNT(reasons); i++) {
        TFH_EACH (reason, reasons[i]) {
            const struct doubted_subjects *subjects = tfh_table_get(&by_reason, *reason);
            tfh_buf_text(out, n_printed++ > 0 ? "\n" : "");
            TFH_EACH (finding, *subjects) {
                add_line(out, "  ? ", (*finding)->address, "");
                add_line(out, "  (", tfh_edit_place_text(findings, (*finding)->place), ")\n");
            }
            add_line(out, "    # ", *reason, "\n");
        }
    }
}

static void print_kind(struct tfh_buf *out, struct tfh_edit_findings *findings,
                       enum tfh_finding_kind kind)
{
    if (kind == TFH_FOUND_UNSURE) {
        print_doubts(out, findings);
        return;
    }
    TFH_EACH (finding, findings->by_kind[kind]) {
        if (kind == TFH_FOUND_OUTPUT) {
            tfh_buf_add(out, (*finding)->diff);
            continue;
        }
        tfh_buf_text(out, finding == findings->by_kind[kind].items ? "" : "\n");
        print_finding(out, *finding, findings->style == TFH_DIFF_COLOUR);
    }
}

static void print_counts(struct tfh_buf *out, const size_t *counts)
{
    const struct {
        size_t count;
        const char *one, *many;
    } parts[] = {
        {counts[TFH_FOUND_DESTROY], "to destroy"},
        {counts[TFH_FOUND_REPLACE], "to replace"},
        {counts[TFH_FOUND_PROTECTED], "stopped by prevent_destroy"},
        {counts[TFH_FOUND_IGNORED] + counts[TFH_FOUND_UNSENT], "edit ignored", "edits ignored"},
        {counts[TFH_FOUND_REMOVED_ENTRY], "no longer ignored"},
        {counts[TFH_FOUND_UPDATE], "to update"},
        {counts[TFH_FOUND_CREATE], "to create"},
        {counts[TFH_FOUND_OTHER_ACTION], "other action", "other actions"},
        {counts[TFH_FOUND_OUTPUT], "output", "outputs"},
        {counts[TFH_FOUND_HIDDEN], "hidden by a rule", "hidden by rules"},
        {counts[TFH_FOUND_UNSURE], "unsure"},
    };
    size_t n_printed = 0;
    for (size_t i = 0; i < TFH_COUNT(parts); i++)
        if (parts[i].count > 0)
            tfh_buf_format(out, "%s%zu %s", n_printed++ > 0 ? ", " : "", parts[i].count,
                           parts[i].count > 1 && parts[i].many ? parts[i].many : parts[i].one);
    tfh_buf_text(out, n_printed > 0 ? "" : "no changes");
}

static struct tfh_str verdict_of(const struct tfh_edit_report *report)
{
    struct tfh_buf out = {.arena = report->arena};
    size_t n_planned = report->roots.len - report->n_failed;
    tfh_buf_format(&out, "Against %.*s: ", TFH_ARG(report->base));
    if (report->roots.len == 0)
        tfh_buf_text(&out, "the edit reaches no root module");
    if (n_planned > 0)
        print_counts(&out, report->counts);
    if (n_planned > 0 && report->roots.len > 1)
        tfh_buf_format(&out, " in %zu root%s", n_planned, tfh_plural(n_planned));
    if (report->n_failed > 0)
        tfh_buf_format(&out, "%s%zu root%s could not be compared", n_planned > 0 ? "; " : "",
                       report->n_failed, tfh_plural(report->n_failed));
    tfh_buf_char(&out, '.');
    return tfh_buf_str(&out);
}

static struct tfh_str name_of(const struct tfh_edit_findings *findings)
{
    const struct tfh_diff_root *root = findings->root;
    return tfh_format(findings->arena, "%.*s%s%.*s%s", TFH_ARG(root->path),
                      root->var_file.len > 0 ? " with " : "", TFH_ARG(root->var_file),
                      root->is_new ? " (new)" : "");
}

/* The working folder, as the only root, needs no heading. */
static bool is_unnamed(const struct tfh_edit_report *report)
{
    return report->roots.len == 1 && tfh_str_is(name_of(report->roots.items[0]), ".");
}

static struct tfh_str outcome_of(const struct tfh_edit_findings *findings)
{
    struct tfh_buf out = {.arena = findings->arena};
    if (findings->root->failure != NULL)
        return tfh_str_of(findings->root->failure);
    print_counts(&out, findings->counts);
    tfh_buf_char(&out, '.');
    return tfh_buf_str(&out);
}

struct ranked_roots TFH_VEC(struct tfh_edit_findings *);

/* By their most dangerous findings, and then by path. */
static struct ranked_roots ranked(const struct tfh_edit_report *report)
{
    struct ranked_roots roots = {0};
    for (size_t rank = 0; rank <= TFH_N_FINDING_KINDS; rank++) {
        TFH_EACH (root, report->roots) {
            size_t worst = 0;
            while (worst < TFH_N_FINDING_KINDS && (*root)->counts[worst] == 0)
                worst++;
            if (worst == rank)
                TFH_PUSH(report->arena, &roots, *root);
        }
    }
    return roots;
}

static void print_bold(struct tfh_buf *out, bool colour, const char *start, struct tfh_str text,
                       const char *end)
{
    tfh_paint(out, colour, TFH_BOLD);
    add_line(out, start, text, end);
    tfh_paint(out, colour, TFH_PLAIN);
}

void tfh_edit_as_text(struct tfh_buf *out, const struct tfh_edit_report *report, bool colour)
{
    struct ranked_roots roots = ranked(report);
    TFH_EACH (root, roots) {
        struct tfh_edit_findings *findings = *root;
        const char *title = "";
        if (!is_unnamed(report) || findings->root->failure != NULL) {
            print_bold(out, colour, "Root ", name_of(findings), ":");
            add_line(out, " ", outcome_of(findings), "\n\n");
        }
        for (size_t kind = 0; kind < TFH_N_FINDING_KINDS; kind++) {
            if (findings->by_kind[kind].len == 0)
                continue;
            if (strcmp(title, sections[kind].title) != 0) {
                title = sections[kind].title;
                print_bold(out, colour, "", tfh_str_of(title), ":");
                tfh_buf_text(out, "\n\n");
            }
            print_kind(out, findings, kind);
            tfh_buf_char(out, '\n');
        }
    }
    print_bold(out, colour, "", verdict_of(report), "");
    tfh_buf_char(out, '\n');
}

static void add_folds(struct tfh_comment *comment, struct tfh_edit_findings *findings,
                      enum tfh_finding_kind kind, struct tfh_str heading)
{
    struct tfh_arena *arena = findings->arena;
    struct tfh_fold fold = {heading, .language = kind == TFH_FOUND_MISSING_MOVE ? "hcl" : "diff",
                            .rank = sections[kind].rank};
    if (kind == TFH_FOUND_UNSURE || kind == TFH_FOUND_OUTPUT) {
        struct tfh_buf body = {.arena = arena};
        print_kind(&body, findings, kind);
        fold.summary = tfh_format(arena, "%s (%zu)", sections[kind].title, findings->counts[kind]);
        fold.body = tfh_buf_str(&body);
        if (fold.body.len > 0)
            TFH_PUSH(arena, &comment->folds, fold);
        return;
    }
    TFH_EACH (finding, findings->by_kind[kind]) {
        struct tfh_buf body = {.arena = arena};
        print_finding(&body, *finding, false);
        fold.subject = (*finding)->address;
        fold.summary = (*finding)->summary;
        fold.body = tfh_buf_str(&body);
        TFH_PUSH(arena, &comment->folds, fold);
    }
}

/* Those who read the comment do not read the log. */
static void add_diagnostics(struct tfh_comment *comment, struct tfh_masked_diags diags)
{
    struct tfh_buf text = {.arena = diags.arena}, body = text, counts = text;
    tfh_report_diagnostics(&text, diags, (struct tfh_text_style){0});
    for (struct tfh_str rest = tfh_buf_str(&text); rest.len > 0;)
        tfh_buf_format(&body, "# %s\n", tfh_cstr(diags.arena, tfh_str_cut(&rest, '\n')));
    tfh_report_counts(&counts, diags);
    if (diags.len > 0)
        TFH_PUSH(diags.arena, &comment->folds,
                 (struct tfh_fold){.summary = tfh_buf_str(&counts), "text", tfh_buf_str(&body)});
}

void tfh_edit_as_markdown(struct tfh_buf *out, const struct tfh_edit_report *report,
                          struct tfh_masked_diags diags, size_t max_length)
{
    struct tfh_arena *arena = report->arena;
    struct tfh_comment comment = {verdict_of(report)};
    struct ranked_roots roots = ranked(report);
    struct tfh_buf quiet = {.arena = arena};
    size_t n_quiet = 0;
    add_diagnostics(&comment, diags);
    TFH_EACH (root, roots) {
        struct tfh_str heading =
            tfh_format(arena, "%s: %s", name_of(*root).ptr, outcome_of(*root).ptr);
        size_t n_folds = comment.folds.len;
        for (size_t kind = 0; kind < TFH_N_FINDING_KINDS; kind++)
            add_folds(&comment, *root, kind,
                      is_unnamed(report) ? tfh_str_of(sections[kind].title)
                                         : tfh_str_slice(heading, 0, heading.len - 1));
        if ((*root)->root->failure != NULL) {
            TFH_PUSH(arena, &comment.notes, heading);
        } else if (comment.folds.len == n_folds) {
            add_line(&quiet, "  ", name_of(*root), "\n");
            n_quiet++;
        }
    }
    if (n_quiet > 0 && roots.len > 1)
        TFH_PUSH(arena, &comment.folds,
                 (struct tfh_fold){
                     TFH_STR("Reached, and not changed"),
                     .summary = tfh_format(arena, "%zu root%s", n_quiet, tfh_plural(n_quiet)),
                     "text", tfh_buf_str(&quiet), TFH_N_FOLD_RANKS - 1});
    tfh_report_comment(out, arena, &comment, max_length);
}
