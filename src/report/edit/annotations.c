/* annotations.c - the findings of an edit as diagnostics, for GitHub and SARIF. */
#include "report/edit/formats.h"

const struct tfh_lint_rule tfh_finding_rules[TFH_N_FINDING_KINDS] = {
    [TFH_FOUND_PROTECTED] =
        {"prevent-destroy", TFH_ERROR, "prevent_destroy will stop the apply",
         "The edit destroys or replaces an object that prevent_destroy protects.",
         .remedy = "Undo the edit, or lift the protection on purpose."},
    [TFH_FOUND_UNPROTECTED] = {"protection-removed", TFH_ERROR, "A protected object is destroyed",
                               "prevent_destroy is part of its block, and goes with it.",
                               .remedy = "To keep the object, write a removed block with destroy = "
                                         "false, or a moved block."},
    [TFH_FOUND_DESTROY] = {"destroy", TFH_WARNING, "An object is destroyed",
                           "The edit removes it from the configuration.",
                           .remedy = "To keep it, write a moved or a removed block."},
    [TFH_FOUND_REPLACE] = {"replace", TFH_WARNING, "An object is replaced",
                           "Its provider cannot make this change in place.",
                           .remedy = "Check that it may be destroyed, and what depends on it."},
    [TFH_FOUND_MISSING_MOVE] = {"missing-moved-block", TFH_WARNING, "A moved block is missing",
                                "Terraform knows an object only by its address.",
                                .remedy = "Add the moved block that the message gives."},
    [TFH_FOUND_IGNORED] = {"ignored-edit", TFH_WARNING, "Terraform will ignore this edit",
                           "ignore_changes keeps the old value of an object that exists.",
                           .remedy =
                               "Make the change by other means, or lift the entry for one apply."},
    [TFH_FOUND_UNSENT] = {"unsent-write-only", TFH_WARNING,
                          "This write-only value will not be sent",
                          "Terraform sends a write-only value only when its version changes.",
                          .remedy = "Raise the version in the same edit."},
    [TFH_FOUND_REMOVED_ENTRY] = {"removed-entry", TFH_WARNING, "An ignore_changes entry is removed",
                                 "The next apply puts back the configured value.",
                                 .remedy = "Check that the configured value is the one in use."},
    [TFH_FOUND_UPDATE] = {"update", TFH_NOTICE, "An object is updated in place",
                          "The edit changes one of its arguments.", .remedy = "None is needed."},
    [TFH_FOUND_CREATE] = {"create", TFH_NOTICE, "An object is created",
                          "The edit adds it to the configuration.", .remedy = "None is needed."},
    [TFH_FOUND_OTHER_ACTION] = {"other-action", TFH_NOTICE, "An object is moved, read or forgotten",
                                "The object itself stays as it is.", .remedy = "None is needed."},
    [TFH_FOUND_UNSURE] = {"unsure", TFH_NOTICE, "The effect cannot be told offline",
                          "It needs a provider, a state or a module that is not installed.",
                          .remedy = "Read Terraform's own plan for it."},
    [TFH_FOUND_HIDDEN] = {"hidden-by-rule", TFH_NOTICE, "A rule hides this change",
                          "Terraform does not read the rules file.", .remedy = "None is needed."},
    [TFH_FOUND_OUTPUT] = {"output", TFH_NOTICE, "An output changes", "The edit changes its value.",
                          .remedy = "None is needed."},
};

static struct tfh_str detail_of(struct tfh_edit_findings *findings,
                                const struct tfh_edit_finding *finding)
{
    struct tfh_buf text = {.arena = findings->arena};
    const struct tfh_diff_root *root = findings->root;
    if (!tfh_str_is(root->path, ".") || root->var_file.len > 0)
        tfh_buf_format(&text, "In %.*s%s%.*s: ", TFH_ARG(root->path),
                       root->var_file.len > 0 ? " with " : "", TFH_ARG(root->var_file));
    tfh_buf_format(&text, finding->kind == TFH_FOUND_UNSURE ? "%.*s. %.*s" : "%.*s %.*s.",
                   TFH_ARG(finding->address), TFH_ARG(finding->summary));
    TFH_EACH (remark, finding->remarks)
        if (!tfh_str_starts(*remark, TFH_STR("at ")))
            tfh_buf_format(&text, "\n- %.*s", TFH_ARG(*remark));
    if (finding->move.from.len > 0)
        tfh_buf_format(&text, "\nmoved {\n  from = %s\n  to   = %s\n}", finding->move.from.ptr,
                       finding->move.to.ptr);
    return tfh_buf_str(&text);
}

struct annotated_line {
    size_t diag;
    size_t n_more;
};

void tfh_edit_as_diagnostics(struct tfh_diags *diags, const struct tfh_edit_report *report)
{
    struct tfh_arena *arena = report->arena;
    struct tfh_table by_line = {0};
    struct TFH_VEC(struct annotated_line *) lines = {0};
    for (size_t kind = 0; kind < TFH_FOUND_OUTPUT; kind++) {
        const struct tfh_lint_rule *rule = &tfh_finding_rules[kind];
        TFH_EACH (root, report->roots) {
            TFH_EACH (each, (*root)->by_kind[kind]) {
                const struct tfh_edit_finding *finding = *each;
                struct annotated_line *line =
                    tfh_copy(arena, &(struct annotated_line){diags->len}, sizeof *line);
                struct annotated_line *first =
                    tfh_table_add(arena, &by_line,
                                  tfh_format(arena, "%zu %s %.*s", kind,
                                             tfh_edit_place_text(*root, finding->place).ptr,
                                             TFH_ARG(finding->move.from)),
                                  line);
                (first != NULL ? first : line)->n_more += finding->n_alike + (first != NULL);
                if (first != NULL)
                    continue;
                TFH_PUSH(arena, &lines, line);
                struct tfh_diag *diag =
                    tfh_diag(diags, rule->severity, finding->place.source, finding->place.span,
                             rule->title, "%s", detail_of(*root, finding).ptr);
                diag->rule = rule->id;
            }
        }
    }
    TFH_EACH (line, lines) {
        struct tfh_diag *diag = &diags->items[(*line)->diag];
        if ((*line)->n_more > 0)
            diag->detail = tfh_format(arena, "%s\nThis line does the same to %zu more.",
                                      diag->detail.ptr, (*line)->n_more);
    }
}
