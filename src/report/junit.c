/* junit.c - one suite, with a case for each finding. */
#include "report/junit.h"

#include "report/compact.h"
#include "report/diagnostics.h"
#include "syntax/text.h"

static void add_entities(struct tfh_buf *out, struct tfh_str text)
{
    for (size_t at = 0, start = 0; at < text.len; start = at) {
        int32_t code = tfh_next_code_point(text, &at);
        if (code == '<' || code == '>' || code == '&' || code == '"')
            tfh_buf_format(out, "&#%d;", code);
        else if (code == 0xFFFE || code == 0xFFFF) /* XML has no way to write these */
            tfh_buf_format(out, "\\u%X", (unsigned)code);
        else
            tfh_buf_add(out, tfh_str_slice(text, start, at));
    }
}

static void add_attribute(struct tfh_buf *out, const char *name, struct tfh_str value)
{
    tfh_buf_format(out, " %s=\"", name);
    tfh_text_escape(out, value, add_entities);
    tfh_buf_char(out, '"');
}

/* CI systems merge cases of one name, so the name has the place in it. */
static void add_case(struct tfh_buf *out, struct tfh_repository *repository,
                     struct tfh_lines *lines, const struct tfh_diag *diag)
{
    struct tfh_str file = tfh_repository_name(
        repository, diag->source != NULL ? diag->source->path : repository->subject);
    struct tfh_position at = {1, 1};
    if (diag->source != NULL)
        at = tfh_source_position(lines, diag->source, diag->span.start);
    struct tfh_str place =
        tfh_format(lines->arena, "%.*s:%u:%u", TFH_ARG(file), at.line, at.column);

    tfh_buf_text(out, "    <testcase");
    add_attribute(out, "name", tfh_format(lines->arena, "%s at %s", diag->rule, place.ptr));
    add_attribute(out, "classname", file);
    add_attribute(out, "file", file);
    const char *outcome = diag->severity == TFH_NOTICE ? "skipped" : "failure";
    tfh_buf_format(out, " line=\"%u\">\n      <%s", at.line, outcome);
    add_attribute(out, "message", diag->summary);
    if (diag->severity != TFH_NOTICE)
        add_attribute(out, "type", tfh_str_of(tfh_severity_name(diag->severity)));
    tfh_buf_char(out, '>');
    tfh_text_escape(out, tfh_finding_message(lines, diag), add_entities);
    tfh_buf_format(out, "</%s>\n    </testcase>\n", outcome);
}

void tfh_report_junit(struct tfh_buf *out, struct tfh_repository *repository,
                      struct tfh_masked_diags diags)
{
    struct tfh_lines lines = {.arena = diags.arena};
    tfh_buf_format(out,
                   "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite "
                   "name=\"" PACKAGE_NAME "\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
                   "skipped=\"%zu\">\n",
                   diags.len > 0 ? diags.len : 1, diags.len - diags.counts[TFH_NOTICE],
                   diags.counts[TFH_NOTICE]);
    TFH_EACH (diag, diags)
        add_case(out, repository, &lines, diag);
    if (diags.len == 0) /* some systems fail a report that has no case */
        tfh_buf_text(out, "    <testcase name=\"No findings\" classname=\"" PACKAGE_NAME "\"/>\n");
    tfh_buf_text(out, "  </testsuite>\n</testsuites>\n");
}
