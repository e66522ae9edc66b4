/* github.c - one workflow command for each diagnostic. */
#include "report/github.h"

#include "report/diagnostics.h"
#include "report/excerpt.h"
#include "syntax/text.h"

static void add_encoded(struct tfh_buf *out, struct tfh_str text, const char *special)
{
    for (size_t i = 0; i < text.len; i++) {
        if (strchr(special, text.ptr[i]) != NULL)
            tfh_buf_format(out, "%%%02X", (unsigned char)text.ptr[i]);
        else
            tfh_buf_char(out, text.ptr[i]);
    }
}

static void add_property(struct tfh_buf *out, struct tfh_str text)
{
    add_encoded(out, text, "%:,");
}

static void add_prose(struct tfh_buf *out, struct tfh_str text)
{
    add_encoded(out, text, "%");
}

static void add_place(struct tfh_buf *out, struct tfh_excerpts *excerpts, struct tfh_str file,
                      const struct tfh_diag *diag)
{
    struct tfh_span span = tfh_public_span(diag->source, diag->span);
    struct tfh_position start = tfh_source_position(&excerpts->lines, diag->source, span.start);
    struct tfh_position end = tfh_source_position(&excerpts->lines, diag->source, span.end);
    tfh_buf_text(out, "file=");
    tfh_text_escape(out, file, add_property);
    tfh_buf_format(out, ",line=%u,endLine=%u,", start.line, end.line);
    if (start.line == end.line) /* GitHub takes columns only then */
        tfh_buf_format(out, "col=%u,endColumn=%u,", start.column, end.column);
}

void tfh_report_github(struct tfh_buf *out, struct tfh_repository *repository,
                       struct tfh_masked_diags diags)
{
    struct tfh_excerpts excerpts = {.lines.arena = diags.arena};
    TFH_EACH (diag, diags) {
        tfh_buf_format(out, "::%s ", tfh_severity_name(diag->severity));
        if (diag->source != NULL)
            add_place(out, &excerpts, tfh_repository_name(repository, diag->source->path), diag);
        tfh_buf_text(out, "title=");
        tfh_text_escape(out, diag->summary, add_property);
        if (diag->rule != NULL)
            tfh_buf_format(out, " (%s)", diag->rule);
        tfh_buf_text(out, "::");
        for (struct tfh_str rest = diag->detail.len > 0 ? diag->detail : diag->summary;
             rest.len > 0;) {
            tfh_text_escape(out, tfh_str_cut(&rest, '\n'), add_prose);
            tfh_buf_text(out, rest.len > 0 ? "%0A" : "");
        }
        const struct tfh_related *related = &diag->related;
        if (related->source != NULL) {
            tfh_buf_text(out, "%0ASee ");
            tfh_text_escape(out, tfh_repository_name(repository, related->source->path), add_prose);
            tfh_buf_format(
                out, ":%u (%s).",
                tfh_source_position(&excerpts.lines, related->source, related->span.start).line,
                related->label);
        }
        tfh_buf_text(out, diag->fix.description.len > 0 ? "%0A" : "");
        tfh_text_escape(out, diag->fix.description, add_prose);
        tfh_buf_char(out, '\n');
    }
}
