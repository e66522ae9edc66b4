/* json.c - the report of an edit as JSON: for each root, that of a plan, and the findings. */
#include "report/changes/formats.h"
#include "report/diagnostics.h"
#include "report/edit/formats.h"

static void write_place(struct tfh_json_writer *json, struct tfh_edit_findings *findings,
                        const char *key, struct tfh_edit_place place)
{
    if (place.source == NULL)
        return;
    tfh_write_open(tfh_write_key(json, key), '{');
    tfh_write_string(tfh_write_key(json, "filename"), place.source->path);
    tfh_write_integer(tfh_write_key(json, "line"),
                      tfh_source_position(&findings->lines, place.source, place.span.start).line);
    tfh_write_bool(tfh_write_key(json, "in_base"), place.is_in_base);
    tfh_write_close(json, '}');
}

static void write_finding(struct tfh_json_writer *json, struct tfh_edit_findings *findings,
                          const struct tfh_edit_finding *finding)
{
    tfh_write_open(json, '{');
    tfh_write_text(tfh_write_key(json, "kind"), tfh_finding_rules[finding->kind].id);
    tfh_write_string(tfh_write_key(json, "address"), finding->address);
    tfh_write_string(tfh_write_key(json, "summary"), finding->summary);
    tfh_write_open(tfh_write_key(json, "remarks"), '[');
    TFH_EACH (remark, finding->remarks)
        tfh_write_string(json, *remark);
    tfh_write_close(json, ']');
    write_place(json, findings, "edited", finding->place);
    write_place(json, findings, "related", finding->related);
    if (finding->move.from.len > 0) {
        tfh_write_open(tfh_write_key(json, "moved"), '{');
        tfh_write_string(tfh_write_key(json, "from"), finding->move.from);
        tfh_write_string(tfh_write_key(json, "to"), finding->move.to);
        tfh_write_string(tfh_write_key(json, "module"), finding->move.folder);
        tfh_write_close(json, '}');
    }
    tfh_write_close(json, '}');
}

static void write_root(struct tfh_json_writer *json, struct tfh_edit_findings *findings)
{
    const struct tfh_diff_root *root = findings->root;
    tfh_write_open(json, '{');
    tfh_write_string(tfh_write_key(json, "path"), root->path);
    if (root->var_file.len > 0)
        tfh_write_string(tfh_write_key(json, "var_file"), root->var_file);
    if (root->failure != NULL)
        tfh_write_text(tfh_write_key(json, "error"), root->failure);
    if (root->is_new)
        tfh_write_bool(tfh_write_key(json, "new"), true);
    tfh_changes_write_members(json, findings->report);
    tfh_write_open(tfh_write_key(json, "findings"), '[');
    for (size_t kind = 0; kind < TFH_FOUND_OUTPUT; kind++)
        TFH_EACH (finding, findings->by_kind[kind])
            write_finding(json, findings, *finding);
    tfh_write_close(json, ']');
    tfh_write_close(json, '}');
}

void tfh_edit_as_json(struct tfh_buf *out, const struct tfh_edit_report *report,
                      struct tfh_masked_diags diags)
{
    struct tfh_json_writer json = {out};
    tfh_write_open(&json, '{');
    tfh_report_diagnostics_json(&json, diags);
    tfh_write_open(tfh_write_key(&json, "roots"), '[');
    TFH_EACH (root, report->roots)
        write_root(&json, *root);
    tfh_write_close(&json, ']');
    tfh_write_close(&json, '}');
    tfh_buf_char(out, '\n');
}
