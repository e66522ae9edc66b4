/* diagnostics.c - diagnostics as text and as JSON. */
#include "report/diagnostics.h"

#include "report/escape.h"
#include "report/excerpt.h"
#include "syntax/text.h"

static const struct {
    const char *name;
    enum tfh_colour colour;
} severities[] = {
    [TFH_NOTICE] = {"notice", TFH_CYAN},
    [TFH_WARNING] = {"warning", TFH_YELLOW},
    [TFH_ERROR] = {"error", TFH_RED},
};

static const struct {
    const char *name, *heading;
} safeties[] = {
    [TFH_FIX_MANUAL] = {"manual", "suggestion: "},
    [TFH_FIX_UNSAFE] = {"unsafe", "unsafe fix: "},
    [TFH_FIX_SAFE] = {"safe", "fix: "},
};

struct console {
    struct tfh_buf *out;
    bool colour;
    size_t width;
    struct tfh_excerpts excerpts;
    size_t gutter; /* the width of the line number */
};

const char *tfh_severity_name(enum tfh_severity severity)
{
    return severities[severity].name;
}

/* Every line starts with a mark of ours: CI runners look for commands after leading blanks too. */
static void start_line(struct console *printer, size_t indent, const char *mark)
{
    tfh_buf_repeat(printer->out, ' ', indent);
    tfh_paint(printer->out, printer->colour, TFH_FAINT);
    tfh_buf_text(printer->out, mark);
    tfh_paint(printer->out, printer->colour, TFH_PLAIN);
}

static void print_heading(struct console *printer, const struct tfh_diag *diag)
{
    struct tfh_buf *out = printer->out;
    tfh_paint(out, printer->colour, TFH_BOLD);
    tfh_paint(out, printer->colour, severities[diag->severity].colour);
    tfh_buf_text(out, tfh_severity_name(diag->severity));
    if (diag->rule != NULL)
        tfh_buf_format(out, "[%s]", diag->rule);
    tfh_paint(out, printer->colour, TFH_PLAIN);
    tfh_paint(out, printer->colour, TFH_BOLD);
    tfh_buf_text(out, ": ");
    tfh_escape_terminal(out, diag->summary);
    tfh_paint(out, printer->colour, TFH_PLAIN);
    tfh_buf_char(out, '\n');
}

static size_t digits(uint32_t number)
{
    return number < 10 ? 1 : 1 + digits(number / 10);
}

static void widen_gutter(struct console *printer, const struct tfh_source *source, uint32_t offset)
{
    size_t width = source != NULL
                       ? digits(tfh_source_position(&printer->excerpts.lines, source, offset).line)
                       : 1;
    printer->gutter = width > printer->gutter ? width : printer->gutter;
}

/* The finding's own place has no label. */
static void print_place(struct console *printer, struct tfh_related place, enum tfh_colour colour)
{
    struct tfh_buf *out = printer->out;
    struct tfh_position position =
        tfh_source_position(&printer->excerpts.lines, place.source, place.span.start);
    start_line(printer, printer->gutter, place.label != NULL ? "::: " : "--> ");
    tfh_escape_terminal(out, place.source->path);
    tfh_buf_format(out, ":%u:%u\n", position.line, position.column);

    struct tfh_excerpt excerpt = tfh_excerpt(&printer->excerpts, place.source, place.span);
    if (excerpt.text.len == 0)
        return;
    tfh_buf_repeat(out, ' ', printer->gutter - digits(position.line));
    tfh_buf_integer(out, position.line);
    start_line(printer, 1, "| ");
    tfh_buf_add(out, excerpt.text);
    tfh_buf_char(out, '\n');
    start_line(printer, printer->gutter + 1, "| ");
    tfh_buf_repeat(out, ' ', excerpt.indent);
    tfh_paint(out, printer->colour, colour);
    tfh_buf_repeat(out, place.label != NULL ? '-' : '^', excerpt.width);
    if (place.label != NULL)
        tfh_buf_format(out, " %s", place.label);
    tfh_paint(out, printer->colour, TFH_PLAIN);
    tfh_buf_char(out, '\n');
}

/* Takes as many words off `*text` as fit into `room` columns, and at least one. */
static struct tfh_str take_words(struct tfh_str *text, size_t room)
{
    size_t end = 0, n_columns = 0;
    for (size_t at = 0; at < text->len && (n_columns <= room || end == 0); at++) {
        if (text->ptr[at] == ' ')
            end = at;
        n_columns += !tfh_is_continuation_byte(text->ptr[at]);
    }
    if (n_columns <= room || end == 0)
        end = text->len;
    struct tfh_str words = tfh_str_slice(*text, 0, end);
    *text = tfh_str_trim(tfh_str_slice(*text, end, text->len));
    return words;
}

void tfh_report_wrapped(struct tfh_buf *out, struct tfh_str text, size_t width)
{
    while (text.len > 0) {
        tfh_buf_add(out, take_words(&text, width > 0 ? width : SIZE_MAX));
        tfh_buf_char(out, '\n');
    }
}

static void print_line(struct console *printer, const char *heading, struct tfh_str line,
                       bool wraps)
{
    for (; line.len > 0; heading = "") {
        size_t used = printer->gutter + strlen(" = ") + strlen(heading);
        start_line(printer, printer->gutter + 1, "= ");
        if (*heading != '\0') {
            tfh_paint(printer->out, printer->colour, TFH_GREEN);
            tfh_buf_text(printer->out, heading);
            tfh_paint(printer->out, printer->colour, TFH_PLAIN);
        }
        bool has_room = wraps && printer->width > used;
        tfh_escape_terminal(printer->out,
                            take_words(&line, has_room ? printer->width - used : SIZE_MAX));
        tfh_buf_char(printer->out, '\n');
    }
}

/* A later line that is no sentence is code or a command, to be copied whole. */
static void print_note(struct console *printer, const char *heading, struct tfh_str text)
{
    for (bool is_first = true; text.len > 0; is_first = false) {
        struct tfh_str line = tfh_str_cut(&text, '\n');
        if (tfh_str_ends(line, TFH_STR("\r")))
            line.len--;
        print_line(printer, is_first ? heading : "", line,
                   is_first || tfh_str_ends(line, TFH_STR(".")));
    }
}

static void print_diagnostic(struct console *printer, const struct tfh_diag *diag)
{
    printer->gutter = 1;
    widen_gutter(printer, diag->source, diag->span.start);
    widen_gutter(printer, diag->related.source, diag->related.span.start);
    print_heading(printer, diag);
    if (diag->source != NULL)
        print_place(printer, (struct tfh_related){diag->source, diag->span},
                    severities[diag->severity].colour);
    if (diag->related.source != NULL)
        print_place(printer, diag->related, TFH_CYAN);
    print_note(printer, "", diag->detail);
    print_note(printer, safeties[diag->fix.safety].heading, diag->fix.description);
}

/* The notices of one rule. */
struct notice_sum {
    struct tfh_str rule;
    const struct tfh_diag *first, *last;
    size_t count, n_files;
};

static void print_sum(struct console *printer, const struct notice_sum *sum)
{
    struct tfh_arena *arena = printer->excerpts.lines.arena;
    struct tfh_diag line = *sum->first;
    if (sum->count > 1)
        line.summary = tfh_format(arena, "%.*s (%zu in %zu file%s)", TFH_ARG(line.summary),
                                  sum->count, sum->n_files, tfh_plural(sum->n_files));
    else if (line.source != NULL)
        line.summary = tfh_format(
            arena, "%.*s (%s)", TFH_ARG(line.summary),
            tfh_source_place(arena, &printer->excerpts.lines, line.source, line.span.start).ptr);
    print_heading(printer, &line);
}

void tfh_report_diagnostics(struct tfh_buf *out, struct tfh_masked_diags diags,
                            struct tfh_text_style style)
{
    struct console printer = {out, style.colour, style.width, {.lines.arena = diags.arena}};
    struct TFH_VEC(struct notice_sum) sums = {0};
    const char *gap = "";
    TFH_EACH (diag, diags) {
        if (!style.sums_notices || diag->severity != TFH_NOTICE || diag->rule == NULL) {
            tfh_buf_text(out, gap);
            print_diagnostic(&printer, diag);
            gap = "\n";
            continue;
        }
        size_t at = 0;
        while (at < sums.len && !tfh_str_is(sums.items[at].rule, diag->rule))
            at++;
        if (at == sums.len)
            TFH_PUSH(diags.arena, &sums, (struct notice_sum){tfh_str_of(diag->rule), diag});
        struct notice_sum *sum = &sums.items[at];
        sum->n_files += sum->count++ == 0 || sum->last->source != diag->source;
        sum->last = diag;
    }
    TFH_SORT(sums, tfh_str_compare);
    tfh_buf_text(out, sums.len > 0 ? gap : "");
    TFH_EACH (sum, sums)
        print_sum(&printer, sum);
}

static void write_position(struct tfh_json_writer *json, struct tfh_lines *lines,
                           const struct tfh_source *source, uint32_t offset)
{
    struct tfh_position position = tfh_source_position(lines, source, offset);
    tfh_write_open(json, '{');
    tfh_write_integer(tfh_write_key(json, "line"), position.line);
    tfh_write_integer(tfh_write_key(json, "column"), position.column);
    tfh_write_integer(tfh_write_key(json, "byte"), offset);
    tfh_write_close(json, '}');
}

static void write_range(struct tfh_json_writer *json, struct tfh_lines *lines,
                        const struct tfh_source *source, struct tfh_span span)
{
    tfh_write_open(tfh_write_key(json, "range"), '{');
    tfh_write_string(tfh_write_key(json, "filename"), source->path);
    write_position(tfh_write_key(json, "start"), lines, source, span.start);
    write_position(tfh_write_key(json, "end"), lines, source, span.end);
    tfh_write_close(json, '}');
}

static void write_fix(struct tfh_json_writer *json, struct tfh_lines *lines,
                      const struct tfh_diag *diag)
{
    tfh_write_open(json, '{');
    tfh_write_string(tfh_write_key(json, "description"), diag->fix.description);
    tfh_write_text(tfh_write_key(json, "safety"), safeties[diag->fix.safety].name);
    tfh_write_open(tfh_write_key(json, "edits"), '[');
    TFH_EACH (edit, diag->fix.edits) {
        tfh_write_open(json, '{');
        write_range(json, lines, diag->source, edit->span);
        tfh_write_string(tfh_write_key(json, "text"), edit->text);
        tfh_write_close(json, '}');
    }
    tfh_write_close(json, ']');
    tfh_write_close(json, '}');
}

static void write_related(struct tfh_json_writer *json, struct tfh_lines *lines,
                          const struct tfh_related *related)
{
    tfh_write_open(json, '{');
    tfh_write_text(tfh_write_key(json, "label"), related->label);
    write_range(json, lines, related->source, tfh_public_span(related->source, related->span));
    tfh_write_close(json, '}');
}

void tfh_report_diagnostics_json(struct tfh_json_writer *json, struct tfh_masked_diags diags)
{
    struct tfh_excerpts excerpts = {.lines.arena = diags.arena};
    tfh_write_open(tfh_write_key(json, "diagnostics"), '[');
    TFH_EACH (diag, diags) {
        tfh_write_open(json, '{');
        tfh_write_text(tfh_write_key(json, "severity"), tfh_severity_name(diag->severity));
        tfh_write_string(tfh_write_key(json, "summary"), diag->summary);
        tfh_write_string(tfh_write_key(json, "detail"), diag->detail);
        if (diag->source != NULL)
            write_range(json, &excerpts.lines, diag->source,
                        tfh_public_span(diag->source, diag->span));
        if (diag->rule != NULL)
            tfh_write_text(tfh_write_key(json, "rule"), diag->rule);
        if (diag->related.source != NULL)
            write_related(tfh_write_key(json, "related"), &excerpts.lines, &diag->related);
        if (diag->source != NULL && diag->fix.description.len > 0)
            write_fix(tfh_write_key(json, "fix"), &excerpts.lines, diag);
        tfh_write_close(json, '}');
    }
    tfh_write_close(json, ']');
}

void tfh_report_verdict_members(struct tfh_json_writer *json, struct tfh_masked_diags diags)
{
    size_t errors = diags.counts[TFH_ERROR];
    tfh_write_text(tfh_write_key(json, "format_version"), "1.0");
    tfh_write_bool(tfh_write_key(json, "valid"), errors == 0);
    tfh_write_integer(tfh_write_key(json, "error_count"), (int64_t)errors);
    tfh_write_integer(tfh_write_key(json, "warning_count"), (int64_t)diags.counts[TFH_WARNING]);
    tfh_write_integer(tfh_write_key(json, "notice_count"), (int64_t)diags.counts[TFH_NOTICE]);
    tfh_report_diagnostics_json(json, diags);
}

void tfh_report_verdict_json(struct tfh_buf *out, struct tfh_masked_diags diags)
{
    struct tfh_json_writer json = {.out = out};
    tfh_write_open(&json, '{');
    tfh_report_verdict_members(&json, diags);
    tfh_write_close(&json, '}');
    tfh_buf_char(out, '\n');
}

void tfh_report_counts(struct tfh_buf *out, struct tfh_masked_diags diags)
{
    static const enum tfh_severity worst_first[] = {TFH_ERROR, TFH_WARNING, TFH_NOTICE};
    const char *separator = "";
    for (size_t i = 0; i < TFH_COUNT(worst_first); i++) {
        size_t count = diags.counts[worst_first[i]];
        if (count == 0)
            continue;
        tfh_buf_format(out, "%s%zu %s%s", separator, count, tfh_severity_name(worst_first[i]),
                       tfh_plural(count));
        separator = ", ";
    }
}
