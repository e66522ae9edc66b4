/* when.c - evaluate a rule's `when` over the root module's variables and the workspace. */
#include "rules/when.h"

#include "base/file.h"
#include "eval/eval.h"
#include "value/convert.h"

struct when_scope {
    struct tfh_scope scope;
    struct tfh_when_inputs inputs;
    const char **lacking; /* gets the last input that was not known */
};

static const struct tfh_value *lack(const struct when_scope *scope, const char *what)
{
    *scope->lacking = what;
    return &tfh_unknown_value;
}

static const struct tfh_value *variable(const struct when_scope *scope, struct tfh_eval *eval,
                                        struct tfh_span span, struct tfh_str name)
{
    const struct tfh_when_inputs *inputs = &scope->inputs;
    if (inputs->root != NULL && tfh_module_find(inputs->root, TFH_STR("var"), name) == NULL)
        return tfh_eval_error(eval, span, "Undeclared variable",
                              "The root module has no variable \"%.*s\".", TFH_ARG(name));
    const struct tfh_value *value =
        inputs->variables != NULL ? tfh_value_get(inputs->variables, name) : NULL;
    if (value == NULL || tfh_holds_unknown(value))
        lack(scope, tfh_format(eval->arena, "var.%.*s", TFH_ARG(name)).ptr);
    return value != NULL ? value : &tfh_unknown_value;
}

static const struct tfh_value *resolve(const struct tfh_scope *base, struct tfh_eval *eval,
                                       const struct tfh_expr *expr, size_t *used)
{
    const struct when_scope *scope = (const struct when_scope *)base;
    struct tfh_str root = expr->traversal.root, name = {0};
    if (expr->traversal.len > 0 && expr->traversal.items[0].kind == TFH_ACCESS_NAME)
        name = expr->traversal.items[0].name;
    *used = name.len > 0;
    if (tfh_str_is(root, "var") && name.len > 0)
        return variable(scope, eval, expr->span, name);
    if (!(tfh_str_is(root, "terraform") || tfh_str_is(root, "tofu")) ||
        !tfh_str_is(name, "workspace"))
        return tfh_eval_error(eval, expr->span, "Invalid reference",
                              "\"when\" may read only var.NAME and terraform.workspace.");
    return scope->inputs.workspace.len > 0 ? tfh_string(eval->arena, scope->inputs.workspace)
                                           : lack(scope, "terraform.workspace");
}

/* Stands in for the files of a root module that is not at hand, and notes that they were needed. */
struct absent_files {
    struct tfh_fs fs;
    bool *were_needed;
};

static int need_files(const struct tfh_fs *fs)
{
    *((const struct absent_files *)fs)->were_needed = true;
    return ENOENT;
}

static int read_none(const struct tfh_fs *fs, const char *path, size_t limit, struct tfh_buf *into)
{
    (void)path, (void)limit, (void)into;
    return need_files(fs);
}

static int list_none(const struct tfh_fs *fs, struct tfh_arena *arena, const char *path,
                     struct tfh_folder *folder)
{
    (void)arena, (void)path, (void)folder;
    return need_files(fs);
}

static struct tfh_file_info info_of_none(const struct tfh_fs *fs, struct tfh_arena *arena,
                                         const char *path)
{
    (void)arena, (void)path;
    return (struct tfh_file_info){.error = need_files(fs)};
}

static struct tfh_str name_of_none(const struct tfh_fs *fs, struct tfh_arena *arena,
                                   const char *path)
{
    need_files(fs);
    return tfh_str_copy(arena, tfh_str_of(path));
}

static char *any_home(const char *name)
{
    static char root[] = "/";
    (void)name;
    return root;
}

/* True, false or unknown. */
static const struct tfh_value *evaluate(struct tfh_arena *arena, struct tfh_diags *diags,
                                        const struct tfh_attribute *when,
                                        struct tfh_when_inputs inputs, const char **lacking)
{
    struct when_scope scope = {{resolve}, inputs, lacking};
    bool needs_files = false;
    struct absent_files absent = {
        {read_none, list_none, info_of_none, name_of_none, .variable = any_home}, &needs_files};
    size_t first = diags->len;
    struct tfh_eval eval = {.arena = arena,
                            .fs = &absent.fs,
                            .diags = diags,
                            .scope = &scope.scope,
                            .phase = TFH_PHASE_VALIDATE,
                            .is_opentofu = inputs.is_opentofu};
    if (inputs.root != NULL) {
        eval.fs = inputs.root->fs;
        eval.root_folder = inputs.root->folder;
    }
    const struct tfh_value *truth =
        tfh_convert(arena, tfh_evaluate_attribute(&eval, when), &tfh_bool_type, NULL);
    if (needs_files) {
        diags->len = first;
        return lack(&scope, "a file");
    }
    if (truth != NULL && !tfh_is_null(truth))
        return truth;
    tfh_error(diags, when->source, when->expr->span, "Invalid condition",
              "\"when\" must come to true or false.");
    return &tfh_unknown_value;
}

void tfh_when_check(struct tfh_arena *arena, struct tfh_diags *diags,
                    const struct tfh_attribute *when)
{
    const char *lacking;
    evaluate(arena, diags, when, (struct tfh_when_inputs){0}, &lacking);
}

static enum tfh_rule_state decide(struct tfh_arena *arena, struct tfh_diags *diags,
                                  const struct tfh_rule *rule, struct tfh_when_inputs inputs)
{
    struct tfh_diags faults = {.arena = arena};
    const char *lacking = "a value";
    const struct tfh_value *truth = evaluate(arena, &faults, rule->when, inputs, &lacking);
    if (tfh_is_present(truth) && !tfh_diags_failed(&faults, 0))
        return truth->boolean ? TFH_RULE_HOLDS : TFH_RULE_OFF;
    struct tfh_str cause =
        faults.len > 0 ? faults.items[0].detail
                       : tfh_format(arena, "It needs %s, which is not known here.", lacking);
    tfh_diag(diags, TFH_WARNING, rule->when->source, rule->when->expr->span,
             "Condition cannot be decided",
             "%.*s So rule \"%.*s\" ignores nothing, but still masks and protects.", TFH_ARG(cause),
             TFH_ARG(rule->name))
        ->rule = "undecided-rule";
    return TFH_RULE_UNDECIDED;
}

const struct tfh_rules *tfh_rules_decide(struct tfh_arena *arena, struct tfh_diags *diags,
                                         const struct tfh_rules *rules,
                                         struct tfh_when_inputs inputs)
{
    struct tfh_rules decided = {rules->source, .lint = rules->lint};
    TFH_EACH (rule, rules->rules) {
        TFH_PUSH(arena, &decided.rules, *rule);
        if (rule->when != NULL)
            decided.rules.items[decided.rules.len - 1].state = decide(arena, diags, rule, inputs);
    }
    return tfh_copy(arena, &decided, sizeof decided);
}

const struct tfh_value *tfh_when_variables(struct tfh_arena *arena, const struct tfh_module *root,
                                           const struct tfh_value *const *values)
{
    struct TFH_VEC(struct tfh_field) fields = {0};
    TFH_EACH (entry, root->variables) {
        const struct tfh_decl *decl = &(*entry)->decl;
        if (values[decl->index] != NULL)
            TFH_PUSH(arena, &fields,
                     (struct tfh_field){decl->name,
                                        tfh_marked(arena, values[decl->index], (*entry)->marks)});
    }
    return tfh_from_fields(arena, NULL, fields.items, fields.len);
}
