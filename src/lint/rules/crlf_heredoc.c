/* crlf_heredoc.c - a heredoc whose value depends on how the file was checked out. */
#include "lint/rule.h"

struct scan {
    struct tfh_lint *lint;
    const struct tfh_source *source;
    bool is_declaration; /* a variable or output, whose description never reaches a plan */
};

static void scan_expr(void *context, const struct tfh_expr *expr)
{
    const struct scan *scan = context;
    if (!expr->is_heredoc) {
        tfh_expr_children(expr, scan_expr, context);
        return;
    }
    struct tfh_str lines = tfh_source_text(scan->source, expr->span);
    struct tfh_str opening = tfh_str_trim(tfh_str_cut(&lines, '\n'));
    if (tfh_str_find(lines, TFH_STR("\r\n")) == TFH_NOT_FOUND)
        return;
    struct tfh_span span = {expr->span.start, expr->span.start + (uint32_t)opening.len};
    tfh_lint_report(scan->lint, (struct tfh_location){scan->source, span},
                    "Heredoc has CRLF line ends",
                    "They are part of its value, so a checkout with LF plans a change. Save the "
                    "file with LF, and put `*.tf text eol=lf` in .gitattributes.");
}

static void scan_body(struct scan *scan, const struct tfh_body *body)
{
    static const char *const only_shown[] = {"description", "error_message", NULL};
    TFH_EACH (attribute, body->attributes)
        if (!scan->is_declaration || !tfh_str_among(attribute->name, only_shown))
            scan_expr(scan, attribute->expr);
    TFH_EACH (block, body->blocks)
        scan_body(scan, &block->body);
}

static void check_unit(struct tfh_lint *lint)
{
    TFH_EACH (file, lint->unit->module->files) {
        struct scan scan = {lint, file->source};
        if (memchr(file->source->text.ptr, '\r', file->source->text.len) == NULL)
            continue;
        TFH_EACH (block, file->body->blocks) {
            scan.is_declaration =
                tfh_str_is(block->type, "variable") || tfh_str_is(block->type, "output");
            scan_body(&scan, &block->body);
        }
    }
}

const struct tfh_lint_rule tfh_lint_crlf_heredoc = {
    .id = "crlf-heredoc",
    .severity = TFH_NOTICE,
    .title = "A heredoc has CRLF line ends.",
    .why = "They become part of its value. Where Git checks the file out with LF, the value "
           "differs, and plans from the two machines undo each other.",
    .example = "resource \"terraform_data\" \"example\" {\n"
               "  input = <<-EOT\n"
               "    saved with CRLF\n"
               "  EOT\n"
               "}\n",
    .remedy = "Save the file with LF, and put `*.tf text eol=lf` in .gitattributes.",
    .on_unit = check_unit,
};
