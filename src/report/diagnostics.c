/* diagnostics.c - diagnostics as text and as JSON. */
#include "report/diagnostics.h"

#include "report/escape.h"
#include "report/excerpt.h"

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

struct printer {
    struct tfh_buf *out;
    bool colour;
    struct tfh_excerpts excerpts;
    size_t gutter; /* the width of the line number */
};

const char *tfh_severity_name(enum tfh_severity severity)
{
    return severities[severity].name;
}

/* Every line starts with a mark of ours: CI runners look for commands after leading blanks too. */
static void start_line(struct printer *printer, size_t indent, const char *mark)
{
    tfh_buf_repeat(printer->out, ' ', indent);
    tfh_paint(printer->out, printer->colour, TFH_FAINT);
    tfh_buf_text(printer->out, mark);
    tfh_paint(printer->out, printer->colour, TFH_PLAIN);
}

static void print_heading(struct printer *printer, const struct tfh_diag *diag)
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

static void widen_gutter(struct printer *printer, const struct tfh_source *source, uint32_t offset)
{
    size_t width = source != NULL
                       ? digits(tfh_source_position(&printer->excerpts.lines, source, offset).line)
                       : 1;
    printer->gutter = width > printer->gutter ? width : printer->gutter;
}

/* The finding's own place has no label. */
static void print_place(struct printer *printer, struct tfh_related place, enum tfh_colour colour)
{
    struct tfh_buf *out = printer->out;
    struct tfh_position position =
        tfh_source_position(&printer->excerpts.lines, place.source, place.span.start);
    start_line(printer, printer->gutter, place.label != NULL ? "::: " : "--> ");
    tfh_escape_terminal(out, place.source->path);
    tfh_buf_format(out, ":%u:%u\n", position.line, position.column);

    struct tfh_excerpt excerpt = tfh_excerpt(&printer->excerpts, place.source, place.span);
    if (excerpt.text.len == 0 || place.label != NULL)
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

static void print_note(struct printer *printer, const char *heading, struct tfh_str text)
{
    while (text.len > 0) {
        struct tfh_str line = tfh_str_cut(&text, '\n');
        if (tfh_str_ends(line, TFH_STR("\r")))
            line.len--;
        if (line.len == 0)
            continue;
        start_line(printer, printer->gutter + 1, "= ");
        if (*heading != '\0') {
            tfh_paint(printer->out, printer->colour, TFH_GREEN);
            tfh_buf_text(printer->out, heading);
            tfh_paint(printer->out, printer->colour, TFH_PLAIN);
            heading = "";
        }
        tfh_escape_terminal(printer->out, line);
        tfh_buf_char(printer->out, '\n');
    }
}

void tfh_report_diagnostics(struct tfh_buf *out, struct tfh_masked_diags diags, bool colour)
{
    struct printer printer = {.out = out, .colour = colour, .excerpts.lines.arena = diags.arena};
    TFH_EACH (diag, diags) {
        if (diag != diags.items)
            tfh_buf_char(out, '\n');
        printer.gutter = 1;
        widen_gutter(&printer, diag->source, diag->span.start);
        widen_gutter(&printer, diag->related.source, diag->related.span.start);
        print_heading(&printer, diag);
        if (diag->source != NULL)
            print_place(&printer, (struct tfh_related){diag->source, diag->span},
                        severities[diag->severity].colour);
        if (diag->related.source != NULL)
            print_place(&printer, diag->related, TFH_CYAN);
        print_note(&printer, "", diag->detail);
        print_note(&printer, safeties[diag->fix.safety].heading, diag->fix.description);
    }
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
