/* compact.c - FILE:LINE:COLUMN: SEVERITY: MESSAGE [RULE] */
#include "report/compact.h"

#include "base/ascii.h"
#include "report/diagnostics.h"
#include "report/escape.h"

struct tfh_str tfh_finding_message(struct tfh_lines *lines, const struct tfh_diag *diag)
{
    struct tfh_buf text = {.arena = lines->arena};
    tfh_buf_format(&text, "%.*s.", TFH_ARG(diag->summary));
    for (struct tfh_str rest = diag->detail; rest.len > 0;) {
        struct tfh_str line = tfh_str_trim(tfh_str_cut(&rest, '\n'));
        tfh_buf_format(&text, "%s%.*s", line.len > 0 ? " " : "", TFH_ARG(line));
    }
    const struct tfh_related *related = &diag->related;
    if (related->source != NULL)
        tfh_buf_format(
            &text, " See %s (%s).",
            tfh_source_place(lines->arena, lines, related->source, related->span.start).ptr,
            related->label);
    if (diag->fix.description.len > 0)
        tfh_buf_format(&text, " %.*s.", TFH_ARG(diag->fix.description));
    return tfh_buf_str(&text);
}

void tfh_report_compact(struct tfh_buf *out, struct tfh_masked_diags diags)
{
    struct tfh_lines lines = {.arena = diags.arena};
    TFH_EACH (diag, diags) {
        if (diag->source != NULL) {
            struct tfh_position at = tfh_source_position(&lines, diag->source, diag->span.start);
            char first = *diag->source->path.ptr;
            /* A CI runner must not take the name for a command. */
            tfh_buf_text(out, tfh_is_ascii_word(first) || tfh_is_among(first, "./") ? "" : "./");
            tfh_escape_terminal(out, diag->source->path);
            tfh_buf_format(out, ":%u:%u", at.line, at.column);
        } else {
            tfh_buf_text(out, PACKAGE_NAME);
        }
        tfh_buf_format(out, ": %s: ", tfh_severity_name(diag->severity));
        tfh_escape_terminal(out, tfh_finding_message(&lines, diag));
        if (diag->rule != NULL)
            tfh_buf_format(out, " [%s]", diag->rule);
        tfh_buf_char(out, '\n');
    }
}
