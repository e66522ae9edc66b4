/* reference.c - read the start of a traversal, and explain one that names nothing. */
#include "config/reference.h"

#include "base/suggest.h"

static const char *const count_names[] = {"index", NULL};
static const char *const each_names[] = {"key", "value", NULL};
static const char *const path_names[] = {"module", "root", "cwd", NULL};
static const char *const terraform_names[] = {"workspace", "applying", NULL};

static const struct root {
    struct tfh_str word;
    enum tfh_subject subject;
    enum tfh_mode mode;
    size_t n_names;           /* that must follow */
    const char *const *names; /* all that may follow, if they are fixed */
    const char *usage;
} roots[] = {
    {TFH_STR_INIT("var"), TFH_SUBJECT_VARIABLE, .n_names = 1, .usage = "var.NAME"},
    {TFH_STR_INIT("local"), TFH_SUBJECT_LOCAL, .n_names = 1, .usage = "local.NAME"},
    {TFH_STR_INIT("each"), TFH_SUBJECT_EACH, .n_names = 1, each_names, "each.key or each.value"},
    {TFH_STR_INIT("module"), TFH_SUBJECT_CALL, .n_names = 1, .usage = "module.NAME"},
    {TFH_STR_INIT("data"), TFH_SUBJECT_RESOURCE, TFH_MODE_DATA, 2, .usage = "data.TYPE.NAME"},
    {TFH_STR_INIT("count"), TFH_SUBJECT_COUNT, .n_names = 1, count_names, "count.index"},
    {TFH_STR_INIT("path"), TFH_SUBJECT_PATH, .n_names = 1, path_names,
     "path.module, path.root or path.cwd"},
    {TFH_STR_INIT("self"), TFH_SUBJECT_SELF},
    {TFH_STR_INIT("terraform"), TFH_SUBJECT_TERRAFORM, .n_names = 1, terraform_names,
     "terraform.workspace"},
    {TFH_STR_INIT("tofu"), TFH_SUBJECT_TERRAFORM, .n_names = 1, terraform_names, "tofu.workspace"},
    {TFH_STR_INIT("ephemeral"), TFH_SUBJECT_RESOURCE, TFH_MODE_EPHEMERAL, 2,
     .usage = "ephemeral.TYPE.NAME"},
    {TFH_STR_INIT("resource"), TFH_SUBJECT_RESOURCE, TFH_MODE_MANAGED, 2,
     .usage = "resource.TYPE.NAME"},
};

static const struct root resource_root = {.subject = TFH_SUBJECT_RESOURCE, .n_names = 1};

static const struct root *root_of(const struct tfh_expr *traversal)
{
    for (size_t i = 0; i < TFH_COUNT(roots); i++)
        if (tfh_str_eq(roots[i].word, traversal->traversal.root))
            return &roots[i];
    return &resource_root;
}

bool tfh_access_is_literal(const struct tfh_access *access)
{
    return (access->kind == TFH_ACCESS_INDEX || access->kind == TFH_ACCESS_LEGACY_INDEX) &&
           (access->key->kind == TFH_EXPR_NUMBER || access->key->kind == TFH_EXPR_STRING);
}

const struct tfh_expr *tfh_template_fold(struct tfh_arena *arena, const struct tfh_source *source,
                                         const struct tfh_expr *expr)
{
    if (expr->kind != TFH_EXPR_TEMPLATE)
        return expr;
    struct tfh_diags unheard = {.arena = arena};
    struct tfh_eval eval = {
        .arena = arena, .diags = &unheard, .source = source, .phase = TFH_PHASE_CONSTANT};
    const struct tfh_value *value = tfh_evaluate(&eval, expr);
    if (unheard.len > 0 || !tfh_is_present(value))
        return expr;
    struct tfh_expr string = {.kind = TFH_EXPR_STRING, .span = expr->span, .text = tfh_text(value)};
    return tfh_copy(arena, &string, sizeof string);
}

static struct tfh_str named_output(const struct tfh_expr *traversal)
{
    const struct tfh_access *steps = traversal->traversal.items;
    size_t len = traversal->traversal.len;
    size_t at = len > 1 && tfh_access_is_literal(&steps[1]) ? 2 : 1;
    return at < len && steps[at].kind == TFH_ACCESS_NAME ? steps[at].name : (struct tfh_str){0};
}

/* Without count or for_each, module.m["a"].b names the output a. */
static bool is_single(const struct tfh_decl *call)
{
    const struct tfh_repetition *repetition = &((const struct tfh_module_call *)call)->repetition;
    return tfh_repeats(repetition) == NULL;
}

struct tfh_meaning tfh_reference_meaning(const struct tfh_module *module,
                                         const struct tfh_expr *traversal)
{
    const struct tfh_decl *decl = traversal->traversal.named;
    if (decl != NULL && decl->kind <= TFH_DECL_LOCAL) /* as most are */
        return (struct tfh_meaning){decl->kind == TFH_DECL_LOCAL ? TFH_SUBJECT_LOCAL
                                                                 : TFH_SUBJECT_VARIABLE,
                                    1, decl->name, decl, .is_valid = true};
    const struct root *root = root_of(traversal);
    const struct tfh_access *steps = traversal->traversal.items;
    for (size_t i = 0; i < root->n_names; i++)
        if (i >= traversal->traversal.len || steps[i].kind != TFH_ACCESS_NAME)
            return (struct tfh_meaning){TFH_SUBJECT_NONE};

    struct tfh_str name = root->n_names > 0 ? steps[root->n_names - 1].name : (struct tfh_str){0};
    if (decl == NULL && root->subject == TFH_SUBJECT_RESOURCE) {
        struct tfh_str type = root->n_names == 2 ? steps[0].name : traversal->traversal.root;
        decl = (const struct tfh_decl *)tfh_module_resource(module, root->mode, type, name);
    } else if (decl == NULL && root->subject < TFH_SUBJECT_RESOURCE) {
        decl = tfh_module_find(module, root->word, name);
    }
    struct tfh_str output = {0};
    if (root->subject == TFH_SUBJECT_CALL && decl != NULL && decl->kind == TFH_DECL_CALL &&
        traversal->traversal.len > 1 && (steps[1].kind == TFH_ACCESS_NAME) == is_single(decl))
        output = named_output(traversal);
    bool is_valid = decl != NULL || root->subject == TFH_SUBJECT_SELF ||
                    (root->names != NULL && tfh_str_among(name, root->names));
    return (struct tfh_meaning){root->subject, root->n_names, name, decl, output, is_valid};
}

static void visit_mentions(void *context, const struct tfh_expr *expr);

static void visit_loop(struct tfh_mention_visitor *visitor, const struct tfh_loop *loop)
{
    visit_mentions(visitor, loop->collection);
    const struct tfh_binding *outer = visitor->bound;
    struct tfh_binding key = {loop->key_name, NULL, outer}, value = {loop->value_name, NULL, &key};
    visitor->bound = &value;
    if (loop->key != NULL)
        visit_mentions(visitor, loop->key);
    visit_mentions(visitor, loop->value);
    if (loop->condition != NULL)
        visit_mentions(visitor, loop->condition);
    visitor->bound = outer;
}

static void visit_mentions(void *context, const struct tfh_expr *expr)
{
    struct tfh_mention_visitor *visitor = context;
    if (expr->kind <= TFH_EXPR_STRING)
        return;
    if (expr->kind == TFH_EXPR_FOR || expr->kind == TFH_EXPR_TEMPLATE_FOR) {
        visit_loop(visitor, expr->loop);
    } else if (expr->kind == TFH_EXPR_CALL && expr->call.len == 2 &&
               (tfh_str_is(expr->call.name, "convert") ||
                tfh_str_is(expr->call.name, "core::convert"))) {
        visit_mentions(visitor, expr->call.items[0]); /* the second argument is a type */
    } else {
        if (expr->kind == TFH_EXPR_CALL ||
            (tfh_expr_is_reference(expr) &&
             !tfh_binding_find(visitor->bound, expr->traversal.root)))
            visitor->visit(visitor->context, expr);
        tfh_expr_children(expr, visit_mentions, visitor);
    }
}

void tfh_mentions_visit(struct tfh_mention_visitor visitor, const struct tfh_expr *expr)
{
    visit_mentions(&visitor, expr);
}

static struct tfh_str written_address(struct tfh_arena *arena, const struct tfh_expr *traversal,
                                      size_t n_names)
{
    struct tfh_buf address = {.arena = arena};
    tfh_buf_add(&address, traversal->traversal.root);
    for (size_t i = 0; i < n_names; i++)
        tfh_buf_format(&address, ".%.*s", TFH_ARG(traversal->traversal.items[i].name));
    return tfh_buf_str(&address);
}

/* A near name behind the same prefix, else the same name behind another: local.x for var.x. */
static const char *suggest_address(struct tfh_arena *arena, const struct tfh_module *module,
                                   struct tfh_str address, struct tfh_str name)
{
    struct tfh_str prefix = tfh_str_slice(address, 0, address.len - name.len);
    struct tfh_suggestion by_name = {.given = name}, by_address = {.given = address};
    for (size_t i = 0; i < module->decls.len && i < TFH_MAX_CANDIDATES; i++) {
        const struct tfh_decl *decl = module->decls.items[i];
        if (decl->kind == TFH_DECL_OUTPUT || decl->kind > TFH_DECL_CALL)
            continue;
        if (tfh_str_starts(decl->address, prefix))
            tfh_suggest(&by_name, decl->name);
        else if (tfh_str_eq(decl->name, name) &&
                 (decl->kind != TFH_DECL_RESOURCE || tfh_str_ends(decl->address, address) ||
                  tfh_str_ends(address, decl->address)))
            by_address.best = decl->address;
        else if (tfh_str_eq(decl->name, name))
            tfh_suggest(&by_address, decl->address);
    }
    if (by_name.best.len > 0)
        by_address.best = tfh_format(arena, "%.*s%.*s", TFH_ARG(prefix), TFH_ARG(by_name.best));
    return tfh_suggestion_text(arena, &by_address);
}

static bool is_advised(const struct tfh_module *module, const struct tfh_expr *traversal)
{
    TFH_EACH (faulty, module->first_faulty)
        if (*faulty == traversal)
            return true;
    return module->first_faulty.len < TFH_MAX_ADVISED;
}

static const char *misplacement(enum tfh_subject subject)
{
    if (subject == TFH_SUBJECT_COUNT)
        return "count.index exists only inside a block that sets \"count\".";
    if (subject == TFH_SUBJECT_EACH)
        return "each.key and each.value exist only inside a block that sets \"for_each\". A "
               "dynamic block's iterator is named after the block.";
    return "self exists only in a resource's provisioner, connection and postcondition blocks.";
}

void tfh_reference_report(struct tfh_diags *diags, const struct tfh_module *module,
                          const struct tfh_source *source, const struct tfh_expr *traversal,
                          const struct tfh_meaning *meaning)
{
    static const char *const undeclared[] = {
        [TFH_SUBJECT_VARIABLE] = "Undeclared variable",
        [TFH_SUBJECT_LOCAL] = "Undeclared local value",
        [TFH_SUBJECT_CALL] = "Undeclared module",
        [TFH_SUBJECT_RESOURCE] = "Undeclared resource",
    };
    const struct root *root = root_of(traversal);
    struct tfh_span span = traversal->span;
    if (meaning->used > 0)
        span.end = traversal->traversal.items[meaning->used - 1].span.end;

    if (meaning->is_valid) {
        tfh_error(diags, source, span, "Reference out of place", "%s",
                  misplacement(meaning->subject));
    } else if (meaning->subject == TFH_SUBJECT_NONE && root == &resource_root) {
        tfh_error(diags, source, span, "Invalid reference",
                  "This word names nothing here. Text needs double quotes, and a reference has a "
                  "prefix, as in var.NAME or TYPE.NAME.");
    } else if (meaning->subject == TFH_SUBJECT_NONE || root->names != NULL) {
        tfh_error(diags, source, span, "Invalid reference", "Write %s.", root->usage);
    } else {
        struct tfh_str address = written_address(diags->arena, traversal, meaning->used);
        const char *advice = is_advised(module, traversal)
                                 ? suggest_address(diags->arena, module, address, meaning->name)
                                 : "";
        if (*advice == '\0' && root == &resource_root && tfh_str_among(meaning->name, each_names))
            advice = " If it is meant for an iterator, no dynamic block around it has that name.";
        tfh_error(diags, source, span, undeclared[meaning->subject],
                  "This module does not declare %s.%s", address.ptr, advice);
    }
}
