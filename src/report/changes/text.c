/* text.c - a change set for people: its sections, and their order on a terminal. */
#include "report/changes/text.h"

#include "base/table.h"
#include "report/changes/formats.h"
#include "report/changes/heading.h"
#include "report/escape.h"
#include "report/value_text.h"
#include "syntax/quote.h"

#define DETAIL_INDENT 6

static enum tfh_diff_style style_of(const struct tfh_report_request *request)
{
    if (request->format == &tfh_changes_as_markdown)
        return TFH_DIFF_FENCED;
    return request->colour ? TFH_DIFF_COLOUR : TFH_DIFF_PLAIN;
}

static void add_line(struct tfh_buf *out, const char *start, struct tfh_str text)
{
    tfh_buf_text(out, start);
    tfh_escape_terminal(out, text);
    tfh_buf_char(out, '\n');
}

static void add_owner(struct tfh_buf *out, const struct tfh_report_entry *entry)
{
    tfh_buf_text(out, "\n  # ");
    tfh_escape_terminal(out, entry->masked.address);
    tfh_buf_text(out, entry->masked.is_drift ? " (changed outside)\n" : "\n");
}

static void add_suppressed(struct tfh_page *page, struct tfh_buf *out,
                           const struct tfh_suppressed *entry)
{
    static const char *const causes[] = {[TFH_BY_IGNORE_CHANGES] = "  by ignore_changes",
                                         [TFH_BY_WRITE_ONLY] = "  is write-only",
                                         [TFH_BY_RULE] = "  by the rule"};
    struct tfh_str place = tfh_suppressed_place(page, entry);
    tfh_buf_text(out, "    = ");
    tfh_buf_add(out, tfh_path_format(page->scratch, entry->path));
    tfh_buf_text(out, causes[entry->by]);
    add_line(out, place.len > 0 ? " at " : "", place);
    if (entry->before != NULL || entry->after != NULL)
        tfh_diff_named(out, page->scratch, style_of(page->request), DETAIL_INDENT, TFH_STR("value"),
                       entry->before, entry->after);
    if (entry->would_replace)
        tfh_buf_text(out, "      It would have forced a replacement.\n");
    if (entry->is_secret && entry->is_configured && entry->by == TFH_BY_IGNORE_CHANGES) {
        bool colour = style_of(page->request) == TFH_DIFF_COLOUR;
        tfh_paint(out, colour, TFH_YELLOW);
        tfh_buf_text(out,
                     "      This secret differs from state, and the new value will not be sent.");
        tfh_paint(out, colour, TFH_PLAIN);
        tfh_buf_char(out, '\n');
    }
}

static void add_paths(struct tfh_buf *out, const char *start, struct tfh_strs paths)
{
    tfh_buf_text(out, start);
    TFH_EACH (path, paths) {
        tfh_buf_text(out, path == paths.items ? "[" : ", ");
        tfh_buf_add(out, *path);
    }
    tfh_buf_text(out, "]\n");
}

static void add_suggestions(struct tfh_buf *out, const struct tfh_report_entry *entry)
{
    const struct tfh_suggestions *found = &entry->suggestions;
    add_owner(out, entry);
    TFH_EACH (cause, found->causes) {
        tfh_buf_format(out, "    # The cause is %s, at ", (*cause)->rule);
        add_line(out, "", (*cause)->place);
        add_line(out, "    # ", (*cause)->text);
    }
    if (found->entries.len > 0)
        add_paths(out, "    # In its lifecycle block:\n    ignore_changes = ", found->entries);
    if (found->rules.len > 0) {
        tfh_buf_format(out, "    # In .tfhush.hcl, since %s:\n    rule ",
                       found->is_foreign ? "the module is not yours to edit"
                                         : "no entry is as narrow");
        tfh_hcl_quote(out, entry->masked.address);
        tfh_buf_text(out, " {\n      address        = ");
        tfh_hcl_quote(out, entry->masked.address);
        add_paths(out, "\n      ignore_changes = ", found->rules);
        tfh_buf_text(out, "    }\n");
    }
    if (found->wider.len > 0)
        add_paths(out, "    # Terraform itself can only ignore more than differs: ", found->wider);
}

bool tfh_text_shows(const struct tfh_report_entry *entry)
{
    const struct tfh_change *change = &entry->masked;
    return change->is_drift ? change->action != TFH_ACTION_NONE && !entry->is_noise
                            : tfh_change_acts(change);
}

void tfh_text_add_remarks(struct tfh_page *page, const struct tfh_report_entry *entry)
{
    const struct tfh_change *change = &entry->masked;
    struct tfh_buf *out = &page->sections[TFH_SECTION_SUPPRESSED];
    if (change->suppressed.len > 0)
        add_owner(out, entry);
    TFH_EACH (suppressed, change->suppressed)
        add_suppressed(page, out, suppressed);

    out = &page->sections[TFH_SECTION_ROTATIONS];
    if (change->rotations.len > 0)
        add_owner(out, entry);
    TFH_EACH (rotation, change->rotations) {
        tfh_buf_text(out, "    ! ");
        tfh_buf_add(out, tfh_path_format(page->scratch, rotation->path));
        add_line(out, "\n      ", rotation->why);
    }
    if (tfh_has_suggestions(&entry->suggestions))
        add_suggestions(&page->sections[TFH_SECTION_SUGGESTIONS], entry);
}

static struct tfh_strs one_piece(struct tfh_buf *text)
{
    struct tfh_strs pieces = {0};
    TFH_PUSH(text->arena, &pieces, tfh_buf_str(text));
    return pieces;
}

static struct tfh_strs output_lines(const struct tfh_report *report)
{
    struct tfh_buf text = {.arena = report->arena};
    TFH_EACH (output, report->rest.outputs) {
        if (output->action == TFH_ACTION_NONE)
            continue;
        struct tfh_buf name = {.arena = report->arena};
        tfh_hcl_key(&name, output->name);
        if (text.len == 0)
            tfh_buf_char(&text, '\n');
        tfh_diff_named(&text, report->arena, style_of(report->request), 2, tfh_buf_str(&name),
                       output->before, output->after);
    }
    return one_piece(&text);
}

/* A module that is not installed makes all that it holds unsure, so a reason is given once. */
static struct tfh_strs doubt_lines(const struct tfh_report *report)
{
    struct tfh_arena *arena = report->arena;
    struct tfh_table by_reason = {0};
    struct tfh_strs reasons = {0};
    TFH_EACH (doubt, report->doubts) {
        void **slot = tfh_table_slot(arena, &by_reason, doubt->why);
        if (*slot == NULL) {
            *slot = TFH_NEW(arena, struct tfh_strs);
            TFH_PUSH(arena, &reasons, doubt->why);
        }
        TFH_PUSH(arena, (struct tfh_strs *)*slot, doubt->subject);
    }
    struct tfh_buf text = {.arena = arena};
    TFH_EACH (reason, reasons) {
        const struct tfh_strs *subjects = tfh_table_get(&by_reason, *reason);
        tfh_buf_char(&text, '\n');
        TFH_EACH (subject, *subjects)
            add_line(&text, "  ? ", *subject);
        add_line(&text, "    # ", *reason);
    }
    return one_piece(&text);
}

static struct tfh_strs data_lines(const struct tfh_report *report)
{
    struct tfh_buf text = {.arena = report->arena};
    TFH_EACH (data, report->rest.data_from_state) {
        add_line(&text, text.len == 0 ? "\n  # " : "  # ", data->address);
        if (data->feeds_secret)
            tfh_buf_text(&text,
                         "    It feeds a secret. If that was rotated, this plan cannot see it.\n");
    }
    return one_piece(&text);
}

static const char *audit_remark(const struct tfh_audit_item *item)
{
    if (item->state != TFH_RULE_HOLDS)
        return item->state == TFH_RULE_OFF ? "is off, as its condition is false"
                                           : "hides nothing, as its condition cannot be decided";
    if (item->is_unsure)
        return item->effects.len > 0 ? "may hide more, which cannot be told here"
                                     : "may hide something, which cannot be told here";
    TFH_EACH (effect, item->effects)
        if (strcmp(effect->verb, "hides") == 0)
            return NULL;
    return "hides nothing in this state";
}

static struct tfh_strs audit_lines(const struct tfh_report *report)
{
    struct tfh_arena *arena = report->arena;
    struct tfh_buf text = {.arena = arena};
    TFH_EACH (item, report->audit) {
        add_line(&text, "\n  # ",
                 item->block.len > 0 ? tfh_format(arena, "%.*s of %.*s, at %s", TFH_ARG(item->name),
                                                  TFH_ARG(item->block), item->place.ptr)
                                     : tfh_format(arena, "rule \"%.*s\", at %s",
                                                  TFH_ARG(item->name), item->place.ptr));
        TFH_EACH (effect, item->effects)
            add_line(&text, "    ",
                     tfh_format(arena, "%s %.*s%s%.*s", effect->verb, TFH_ARG(effect->address),
                                effect->path.len > 0 ? ": " : "", TFH_ARG(effect->path)));
        if (audit_remark(item) != NULL)
            add_line(&text, "    ", tfh_str_of(audit_remark(item)));
    }
    if (report->request->audits && report->audit.len == 0)
        tfh_buf_text(&text, "\n  There is no ignore_changes entry and no rule.\n");
    return one_piece(&text);
}

static void print_if_any(struct tfh_buf *out, size_t count, const char *one, const char *many)
{
    if (count > 0)
        tfh_buf_format(out, ", %zu %s", count, count == 1 ? one : many);
}

struct tfh_str tfh_text_verdict(const struct tfh_report *report)
{
    struct tfh_buf text = {.arena = report->arena}, *out = &text;
    const struct tfh_tally *tally = &report->tally;
    size_t n_data = report->rest.data_from_state.len;
    bool is_offline = report->rest.is_offline;
    tfh_buf_text(out, is_offline ? "Against the recorded state" : "Plan");
    tfh_buf_text(out, report->rest.is_partial ? " (partial): " : ": ");
    if (tfh_report_has_changes(report)) {
        tfh_buf_format(out, "%zu to add, %zu to change, %zu to destroy", tally->add, tally->change,
                       tally->destroy);
        print_if_any(out, tally->import, "to import", "to import");
        print_if_any(out, tally->move, "to move", "to move");
        print_if_any(out, tally->forget, "to forget", "to forget");
        print_if_any(out, tally->read, "to read", "to read");
        print_if_any(out, tally->outputs, "output", "outputs");
        print_if_any(out, tally->rotations, "secret changed", "secrets changed");
    } else {
        tfh_buf_text(out, tally->unsure > 0 ? "no sure changes" : "no changes");
    }
    tfh_buf_format(out, "; %zu suppressed, %zu unsure", tally->suppressed, tally->unsure);
    if (is_offline)
        tfh_buf_format(out, ", %zu data source%s from state", n_data, n_data == 1 ? "" : "s");
    print_if_any(out, tally->drifted, "changed outside", "changed outside");
    tfh_buf_char(out, '.');
    return tfh_buf_str(out);
}

struct tfh_text_sections tfh_text_sections(const struct tfh_report *report)
{
    const struct tfh_text_section all[] = {
        {"Changed outside Terraform", "diff", report->sections[TFH_SECTION_DRIFT]},
        {"Changes", "diff", report->sections[TFH_SECTION_CHANGES]},
        {"Outputs", "diff", output_lines(report)},
        {"Suppressed", "diff", report->sections[TFH_SECTION_SUPPRESSED]},
        {"Secrets that changed", "text", report->sections[TFH_SECTION_ROTATIONS]},
        {"Unsure", "text", doubt_lines(report)},
        {"Data sources taken from state", "text", data_lines(report)},
        {"Audit", "text", audit_lines(report)},
        {"To stop seeing these changes", "hcl", report->sections[TFH_SECTION_SUGGESTIONS]},
    };
    struct tfh_text_sections sections = {0};
    for (size_t i = 0; i < TFH_COUNT(all); i++)
        if (all[i].pieces.len > 0 && all[i].pieces.items[0].len > 0)
            TFH_PUSH(report->arena, &sections, all[i]);
    return sections;
}

static void add_masking_notes(const struct tfh_report *report, struct tfh_strs *notes)
{
    struct tfh_arena *arena = report->arena;
    struct tfh_buf providers = {.arena = arena};
    TFH_EACH (provider, report->unvetted)
        tfh_buf_format(&providers, "%s%.*s", providers.len > 0 ? ", " : "", TFH_ARG(*provider));
    if (providers.len > 0)
        TFH_PUSH(
            arena, notes,
            tfh_format(
                arena,
                "No schema says what is secret in some types of %s, so only their ids are shown. "
                "Run: terraform providers schema -json | tfhush schema import -",
                tfh_buf_str(&providers).ptr));
    if (report->withholds_unmarked)
        TFH_PUSH(arena, notes,
                 TFH_STR("This plan is too old to say what is sensitive, so only ids are shown. "
                         "--show-sensitive shows all values."));
    if (report->withholds_unseen)
        TFH_PUSH(arena, notes,
                 TFH_STR("Values are not shown where a block was not found, since ignore_changes "
                         "may keep a secret there. "
                         "Name the root module with --dir, with its modules installed, or give "
                         "--show-suppressed."));
    struct tfh_str folder =
        report->rest.configuration.len > 0 ? report->rest.configuration : TFH_STR("none");
    struct tfh_str rules = report->rules_file.len > 0 ? report->rules_file : TFH_STR("none");
    if (tfh_str_is(folder, "."))
        folder = TFH_STR("the working folder");
    if (report->is_review)
        TFH_PUSH(arena, notes,
                 tfh_format(arena, "Configuration: %.*s. Rules file: %.*s.", TFH_ARG(folder),
                            TFH_ARG(rules)));
}

struct tfh_strs tfh_text_notes(const struct tfh_report *report)
{
    struct tfh_strs notes = {0};
    if (report->rest.is_partial)
        TFH_PUSH(report->arena, &notes,
                 TFH_STR("This plan is partial: it was targeted, or it puts changes off. A "
                         "complete plan may show more."));
    if (report->tally.suppressed_by_rule > 0 && !report->request->is_obeyed)
        TFH_PUSH(report->arena, &notes,
                 TFH_STR("Terraform does not read the rules file: apply would still make the "
                         "changes that a rule hid."));
    add_masking_notes(report, &notes);
    return notes;
}

static void add_entry(struct tfh_page *page, const struct tfh_report_entry *entry)
{
    const struct tfh_change *change = &entry->masked;
    if (tfh_text_shows(entry)) {
        struct tfh_buf *out =
            &page->sections[change->is_drift ? TFH_SECTION_DRIFT : TFH_SECTION_CHANGES];
        tfh_buf_char(out, '\n');
        tfh_change_heading(out, change, page->request->colour);
        tfh_diff_resource(out, page->scratch, style_of(page->request), change);
    }
    tfh_text_add_remarks(page, entry);
}

static void print_bold(struct tfh_buf *out, bool colour, struct tfh_str text, const char *end)
{
    tfh_paint(out, colour, TFH_BOLD);
    tfh_buf_add(out, text);
    tfh_buf_text(out, end);
    tfh_paint(out, colour, TFH_PLAIN);
    tfh_buf_char(out, '\n');
}

static void print_report(struct tfh_buf *out, const struct tfh_report *report,
                         struct tfh_masked_diags diags)
{
    (void)diags; /* they go to standard error */
    struct tfh_text_sections sections = tfh_text_sections(report);
    TFH_EACH (section, sections) {
        print_bold(out, report->request->colour, tfh_str_of(section->title), ":");
        TFH_EACH (piece, section->pieces)
            tfh_buf_add(out, *piece);
        tfh_buf_char(out, '\n');
    }
    struct tfh_strs notes = tfh_text_notes(report);
    TFH_EACH (note, notes) {
        add_line(out, "", *note);
        tfh_buf_char(out, '\n');
    }
    print_bold(out, report->request->colour, tfh_text_verdict(report), "");
}

const struct tfh_report_format tfh_changes_as_text = {false, add_entry, print_report};
