/* eval.c - the `eval` command: the value of one expression. */
#include <time.h>

#include "base/limits.h"
#include "cli/planning.h"
#include "eval/eval.h"
#include "report/diagnostics.h"
#include "report/value_text.h"
#include "syntax/parse.h"
#include "value/value_json.h"

static const struct tfh_option eval_options[] = {
    {"dir", "DIR", "Take references from the root module in this folder"},
    {"show-sensitive", NULL, "Print sensitive values"},
    {0},
};

/* Without a module, the references that need none. */
static const struct tfh_value *resolve_alone(const struct tfh_scope *scope, struct tfh_eval *eval,
                                             const struct tfh_expr *expr, size_t *used)
{
    (void)scope;
    struct tfh_str root = expr->traversal.root;
    struct tfh_str name = {0};
    if (expr->traversal.len > 0 && expr->traversal.items[0].kind == TFH_ACCESS_NAME) {
        name = expr->traversal.items[0].name;
        *used = 1;
    }
    if (tfh_str_is(root, "path") && (tfh_str_is(name, "module") || tfh_str_is(name, "root")))
        return tfh_string(eval->arena, TFH_STR("."));
    if (tfh_str_is(root, "path") && tfh_str_is(name, "cwd"))
        return tfh_string_normalised(eval->arena,
                                     tfh_filename_absolute(eval->fs, eval->arena, TFH_STR(".")));
    if (tfh_str_is(root, "terraform") && tfh_str_is(name, "workspace"))
        return tfh_string(eval->arena, TFH_STR("default"));
    /* A reference that leads nowhere is an error even where others are dropped. */
    tfh_error(eval->diags, eval->source, expr->span, "Unknown name",
              "Nothing here is called \"%.*s\". To refer to what a module declares, give --dir.",
              TFH_ARG(root));
    eval->n_errors++;
    return &tfh_unknown_value;
}

static bool enter_module(struct tfh_cli *cli, struct tfh_eval *eval)
{
    struct tfh_str folder = tfh_cli_value(cli, "dir");
    if (folder.ptr == NULL) {
        for (const struct tfh_option *option = tfh_planning_options; option->name != NULL; option++)
            if (tfh_cli_has(cli, option->name))
                tfh_fail(cli->diags, "No module", "--%s needs --dir.", option->name);
        eval->is_opentofu = cli->run->dialect == TFH_DIALECT_OPENTOFU;
        return !tfh_diags_failed(cli->diags, 0);
    }
    struct tfh_plan_options options = tfh_cli_plan_options(cli);
    options.folder = folder;
    options.is_for_values = true;
    return tfh_run_enter_module(cli->run, &options, eval);
}

static void write_json(struct tfh_cli *cli, const struct tfh_value *value, bool show_sensitive)
{
    bool is_hidden = (value->deep & (show_sensitive ? TFH_EPHEMERAL : TFH_SECRET)) != 0;
    struct tfh_json_writer json = {.out = cli->out};
    tfh_write_open(&json, '{');
    tfh_value_write_for_log(tfh_write_raw(tfh_write_key(&json, "value")),
                            is_hidden ? &tfh_null_value : value);
    /* An object's type spells out its keys, which may be the secret. */
    const struct tfh_type *type = tfh_type_of(cli->arena, value);
    tfh_type_write(tfh_write_raw(tfh_write_key(&json, "type")),
                   is_hidden && value->kind >= TFH_LIST ? &tfh_dynamic_type : type);
    tfh_write_bool(tfh_write_key(&json, "unknown"), tfh_holds_unknown(value));
    tfh_write_bool(tfh_write_key(&json, "sensitive"), (value->deep & TFH_SENSITIVE) != 0);
    tfh_write_bool(tfh_write_key(&json, "ephemeral"), (value->deep & TFH_EPHEMERAL) != 0);
    tfh_write_bool(tfh_write_key(&json, "unsure"), (value->deep & TFH_UNSURE) != 0);
    tfh_report_diagnostics_json(&json, tfh_run_diags(cli->run));
    tfh_write_close(&json, '}');
}

static enum tfh_status run(struct tfh_cli *cli)
{
    static const struct tfh_scope no_module = {resolve_alone};
    struct tfh_str operand = cli->operands.items[0];
    const struct tfh_source *source =
        tfh_str_is(operand, "-") ? tfh_source_read_operand(cli->run->fs, cli->arena, cli->diags,
                                                           operand, TFH_MAX_CONFIG_BYTES)
                                 : tfh_source_new(cli->arena, TFH_STR("<expression>"), operand);
    if (source == NULL)
        return tfh_cli_fail(cli);
    const struct tfh_expr *expr = tfh_parse_expression(cli->arena, cli->diags, source);
    struct tfh_eval eval = {
        .arena = cli->arena,
        .diags = cli->diags,
        .source = source,
        .scope = &no_module,
        .phase = TFH_PHASE_PLAN,
        .fs = cli->run->fs,
        .root_folder = TFH_STR("."),
        .plan_time = time(NULL),
    };
    if (tfh_diags_failed(cli->diags, 0) || !enter_module(cli, &eval))
        return tfh_cli_fail(cli);
    eval.cache = tfh_eval_cache_new();
    const struct tfh_value *value = tfh_evaluate(&eval, expr);

    /* The value and the diagnostics may borrow from templates in the cache. */
    enum tfh_status status = TFH_EXIT_OK;
    bool show_sensitive = tfh_cli_has(cli, "show-sensitive");
    if (tfh_diags_failed(cli->diags, 0)) {
        status = tfh_cli_fail(cli);
    } else if (cli->format == TFH_FORMAT_JSON) {
        write_json(cli, value, show_sensitive);
        tfh_buf_char(cli->out, '\n');
    } else {
        tfh_cli_warn(cli);
        tfh_report_value(
            cli->out, value,
            (struct tfh_value_style){.show_sensitive = show_sensitive, .with_types = true});
        tfh_buf_char(cli->out, '\n');
    }
    tfh_eval_cache_free(eval.cache);
    return status;
}

const struct tfh_command tfh_eval_command = {
    .name = "eval",
    .operands = "EXPR|-",
    .summary = "Evaluate an expression as a plan would",
    .example = "tfhush eval --dir . 'merge(var.tags, local.tags)'",
    .min_operands = 1,
    .max_operands = 1,
    .formats = TFH_FORMAT_TEXT | TFH_FORMAT_JSON,
    .groups = {eval_options, tfh_planning_options, tfh_rules_options, tfh_project_options},
    .run = run,
};
