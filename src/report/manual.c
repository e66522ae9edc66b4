/* manual.c - print what the rules' descriptors say of them. */
#include "report/manual.h"

#include "lint/table.h"
#include "report/diagnostics.h"

#define WIDTH 100

static void print_paragraph(struct tfh_buf *out, const char *heading, const char *text)
{
    size_t column = strlen(heading);
    tfh_buf_format(out, "\n%s", heading);
    for (struct tfh_str rest = tfh_str_of(text); rest.len > 0;) {
        struct tfh_str word = tfh_str_cut(&rest, ' ');
        bool fits = column + 1 + word.len <= WIDTH;
        if (column > 0)
            tfh_buf_char(out, fits ? ' ' : '\n');
        column = (column > 0 && fits ? column + 1 : 0) + word.len;
        tfh_buf_add(out, word);
    }
    tfh_buf_char(out, '\n');
}

void tfh_report_manual(struct tfh_buf *out, const struct tfh_lint_rule *rule)
{
    tfh_buf_format(out, "### %s\n", rule->id);
    print_paragraph(out, "", rule->title);
    tfh_buf_format(out, "\n```hcl\n%s```\n", rule->example);
    print_paragraph(out, "Why:", rule->why);
    print_paragraph(out, "Remedy:", rule->remedy);
}

void tfh_report_whole_manual(struct tfh_buf *out)
{
    tfh_buf_text(out, "| Rule | Level | Finds |\n| --- | --- | --- |\n");
    TFH_EACH (rule, tfh_lint_rules)
        tfh_buf_format(out, "| %s | %s | %s |\n", (*rule)->id, tfh_severity_name((*rule)->severity),
                       (*rule)->title);
    TFH_EACH (rule, tfh_lint_rules) {
        tfh_buf_char(out, '\n');
        tfh_report_manual(out, *rule);
    }
}
