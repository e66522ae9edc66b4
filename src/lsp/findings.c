/* findings.c - write diagnostics, their fixes, and the comment that suppresses one. */
#include "lsp/findings.h"

#include "lint/suppression.h"
#include "lint/table.h"
#include "lsp/cursor.h"
#include "report/repository.h"

/* An editor shows no more, and each fix costs a scan of the file. */
#define MOST_FINDINGS_TO_FIX 50

struct findings_writer {
    struct tfh_json_writer *json;
    struct tfh_arena *arena;
    const struct tfh_document *document;
    struct tfh_table counted; /* of the other files, by source */
};

static bool is_in(const struct tfh_diag *diag, const struct tfh_document *document)
{
    return diag->source != NULL && tfh_str_eq(diag->source->path, document->path);
}

/* A rules file often has no module beside it.  Then the open modules below it judge its paths. */
static struct tfh_masked_diags diags_for(const struct tfh_workspace *workspace,
                                         const struct tfh_document *document)
{
    if (document->kind == TFH_DOCUMENT_RULES && document->analysis->run.project == NULL)
        TFH_EACH (other, workspace->documents)
            TFH_EACH (diag, (*other)->analysis->diags)
                if (is_in(diag, document))
                    return (*other)->analysis->diags;
    return document->analysis->diags;
}

static void write_related(struct findings_writer *writer, struct tfh_related related)
{
    struct tfh_json_writer *json = writer->json;
    struct tfh_arena *arena = writer->arena;
    void **counted = tfh_table_slot(arena, &writer->counted, related.source->path);
    if (*counted == NULL) {
        struct tfh_counted_text text =
            tfh_counted_text(arena, related.source->text, writer->document->counted.counts_bytes);
        *counted = tfh_copy(arena, &text, sizeof text);
    }
    tfh_write_open(tfh_write_key(json, "relatedInformation"), '[');
    tfh_write_open(json, '{');
    tfh_write_open(tfh_write_key(json, "location"), '{');
    tfh_write_string(tfh_write_key(json, "uri"), tfh_uri_of(arena, related.source->path));
    tfh_range_write(json, *counted, related.span);
    tfh_write_close(json, '}');
    tfh_write_text(tfh_write_key(json, "message"), related.label);
    tfh_write_close(json, '}');
    tfh_write_close(json, ']');
}

static void write_diagnostic(struct findings_writer *writer, const struct tfh_diag *diag)
{
    static const int severities[] = {[TFH_ERROR] = 1, [TFH_WARNING] = 2, [TFH_NOTICE] = 3};
    struct tfh_json_writer *json = writer->json;
    tfh_write_open(json, '{');
    tfh_range_write(json, &writer->document->counted, diag->span);
    tfh_write_integer(tfh_write_key(json, "severity"), severities[diag->severity]);
    if (diag->rule != NULL)
        tfh_write_text(tfh_write_key(json, "code"), diag->rule);
    tfh_write_text(tfh_write_key(json, "source"), PACKAGE_NAME);
    tfh_write_string(tfh_write_key(json, "message"),
                     tfh_str_trim(tfh_format(writer->arena, "%.*s. %.*s", TFH_ARG(diag->summary),
                                             TFH_ARG(diag->detail))));
    if (diag->related.source != NULL)
        write_related(writer, diag->related);
    tfh_write_close(json, '}');
}

/* An error that has no place, or that is in the rules file, spoils the findings of every file. */
static bool spoils_findings(const struct tfh_diag *diag, const struct tfh_document *document)
{
    return diag->severity == TFH_ERROR && document->kind != TFH_DOCUMENT_RULES &&
           document->analysis->run.project != NULL &&
           (diag->source == NULL ||
            tfh_str_is(tfh_filename_base(diag->source->path), TFH_RULES_FILE_NAME));
}

void tfh_findings_write(struct tfh_json_writer *json, const struct tfh_workspace *workspace,
                        struct tfh_arena *arena, const struct tfh_document *document)
{
    struct findings_writer writer = {json, arena, document};
    struct tfh_masked_diags diags = diags_for(workspace, document);
    tfh_write_open(json, '[');
    TFH_EACH (diag, diags) {
        if (is_in(diag, document)) {
            write_diagnostic(&writer, diag);
        } else if (spoils_findings(diag, document)) {
            struct tfh_diag at_top = *diag;
            at_top.related = (struct tfh_related){diag->source, diag->span, "in the rules file"};
            at_top.span = (struct tfh_span){0, 0};
            write_diagnostic(&writer, &at_top);
        }
    }
    tfh_write_close(json, ']');
}

static void write_action(struct findings_writer *writer, const struct tfh_diag *diag,
                         struct tfh_fix fix, bool is_preferred)
{
    struct tfh_json_writer *json = writer->json;
    tfh_write_open(json, '{');
    tfh_write_string(tfh_write_key(json, "title"), fix.description);
    tfh_write_text(tfh_write_key(json, "kind"), "quickfix");
    tfh_write_bool(tfh_write_key(json, "isPreferred"), is_preferred);
    tfh_write_open(tfh_write_key(json, "diagnostics"), '[');
    write_diagnostic(writer, diag);
    tfh_write_close(json, ']');
    tfh_write_open(tfh_write_key(json, "edit"), '{');
    tfh_write_open(tfh_write_key(json, "changes"), '{');
    tfh_write_open(tfh_write_user_key(json, writer->document->uri), '[');
    TFH_EACH (edit, fix.edits) {
        tfh_write_open(json, '{');
        tfh_edit_write(json, &writer->document->counted, *edit);
        tfh_write_close(json, '}');
    }
    tfh_write_close(json, ']');
    tfh_write_close(json, '}');
    tfh_write_close(json, '}');
    tfh_write_close(json, '}');
}

/* The comment goes above the list entry, or else above the whole argument: within a heredoc it
 * would be part of the text. */
static struct tfh_fix suppression_of(const struct findings_writer *writer,
                                     const struct tfh_diag *diag)
{
    const struct tfh_counted_text *counted = &writer->document->counted;
    struct tfh_caret cursor = tfh_cursor_at(writer->arena, counted->text, diag->span.start);
    bool is_entry = cursor.is_in_list && cursor.entry.start == diag->span.start;
    struct tfh_span line = tfh_counted_line(
        counted, cursor.name.end > 0 && !is_entry ? cursor.name.start : diag->span.start);
    if (line.start == 0)
        line.start = tfh_source_start(diag->source);
    const char *start = counted->text.ptr + line.start;
    bool is_crlf = tfh_str_find(counted->text, TFH_STR("\r\n")) != TFH_NOT_FOUND;
    struct tfh_fix fix = {.description = tfh_format(writer->arena, "Suppress %s here", diag->rule)};
    TFH_PUSH(writer->arena, &fix.edits,
             (struct tfh_edit){{line.start, line.start},
                               tfh_format(writer->arena, "%.*s# " TFH_IGNORE_MARKER " %s%s",
                                          (int)strspn(start, " \t"), start, diag->rule,
                                          is_crlf ? "\r\n" : "\n")});
    return fix;
}

void tfh_fixes_write(struct tfh_json_writer *json, const struct tfh_workspace *workspace,
                     struct tfh_arena *arena, const struct tfh_document *document,
                     struct tfh_span range)
{
    struct findings_writer writer = {json, arena, document};
    struct tfh_masked_diags diags = diags_for(workspace, document);
    size_t n_findings = 0;
    tfh_write_open(json, '[');
    TFH_EACH (diag, diags) {
        if (!is_in(diag, document) || diag->span.end < range.start ||
            diag->span.start > range.end || n_findings++ >= MOST_FINDINGS_TO_FIX)
            continue;
        struct tfh_fix fix = diag->fix;
        if (fix.safety == TFH_FIX_UNSAFE)
            fix.description = tfh_format(arena, "%.*s (unsafe: it may change the plan)",
                                         TFH_ARG(fix.description));
        if (fix.safety != TFH_FIX_MANUAL && fix.edits.len > 0)
            write_action(&writer, diag, fix, fix.safety == TFH_FIX_SAFE);
        if (document->kind == TFH_DOCUMENT_NATIVE && diag->rule != NULL &&
            strcmp(diag->rule, tfh_lint_syntax.id) != 0)
            write_action(&writer, diag, suppression_of(&writer, diag), false);
    }
    tfh_write_close(json, ']');
}
