/* variables.c - gather what is given for each root variable, and evaluate what wins. */
#include "plan/inputs/variables.h"

#include "base/limits.h"
#include "base/suggest.h"
#include "config/meta.h"
#include "plan/inputs/cli_args.h"
#include "syntax/parse.h"
#include "syntax/text.h"

/* A line of a variable file, or else text from the environment or the command line. */
struct given {
    const struct tfh_attribute *attribute;
    const struct tfh_source *text;
};

struct gathering {
    struct tfh_arena *arena;
    struct tfh_diags *diags;
    const struct tfh_module *root;
    struct given *given; /* by decl index */
};

static struct given *given_for(const struct gathering *gathering, struct tfh_str name)
{
    const struct tfh_decl *decl = tfh_module_find(gathering->root, TFH_STR("var"), name);
    return decl != NULL ? &gathering->given[decl->index] : NULL;
}

static const char *nearest_variable(const struct gathering *gathering, struct tfh_str name)
{
    struct tfh_suggestion near = {.given = name};
    TFH_EACH (variable, gathering->root->variables)
        tfh_suggest(&near, (*variable)->decl.name);
    return tfh_suggestion_text(gathering->arena, &near);
}

static struct given given_as_text(struct tfh_arena *arena, struct tfh_str origin,
                                  struct tfh_str text)
{
    struct tfh_source *source = tfh_source_new(arena, origin, text);
    source->is_secret = true;
    return (struct given){.text = source};
}

static void take_environment(struct gathering *gathering)
{
    TFH_EACH (variable, gathering->root->variables) {
        const struct tfh_decl *decl = &(*variable)->decl;
        struct tfh_str name = tfh_format(gathering->arena, "TF_VAR_%.*s", TFH_ARG(decl->name));
        const char *text = gathering->root->fs->variable(name.ptr);
        if (text != NULL)
            gathering->given[decl->index] = given_as_text(gathering->arena, name, tfh_str_of(text));
    }
}

/* One warning for a file, which is often shared with other root modules. */
static void report_undeclared(struct gathering *gathering, const struct tfh_attribute *first,
                              size_t count)
{
    struct tfh_str others =
        count > 1
            ? tfh_format(gathering->arena, " The same goes for %zu more in this file.", count - 1)
            : TFH_STR("");
    tfh_diag(gathering->diags, TFH_WARNING, first->source, first->name_span,
             "Value for an undeclared variable",
             "The root module has no variable \"%.*s\", so its value is not used.%s%s",
             TFH_ARG(first->name), nearest_variable(gathering, first->name), others.ptr);
}

static void take_file(struct gathering *gathering, struct tfh_source *source)
{
    if (source == NULL)
        return;
    source->is_secret = true;
    size_t first = gathering->diags->len, n_undeclared = 0;
    /* As in OpenTofu, JSON needs no ".json", which the name of a pipe cannot have. */
    struct tfh_str text = tfh_str_slice(source->text, tfh_source_start(source), source->text.len);
    bool is_json = !tfh_str_ends(source->path, TFH_STR(".tfvars")) &&
                   tfh_str_starts(tfh_str_trim(text), TFH_STR("{"));
    const struct tfh_body *body = (is_json ? tfh_parse_json_file : tfh_parse_file)(
        gathering->arena, gathering->diags, source);
    if (tfh_diags_failed(gathering->diags, first))
        return;
    TFH_EACH (block, body->blocks)
        tfh_error(gathering->diags, source, block->header, "Block in a variable file",
                  "A variable file holds only lines of the form name = value.");

    const struct tfh_attribute *undeclared = NULL;
    TFH_EACH (attribute, body->attributes) {
        struct given *given = given_for(gathering, attribute->name);
        if (given != NULL)
            *given = (struct given){.attribute = attribute};
        else if (n_undeclared++ == 0)
            undeclared = attribute;
    }
    if (undeclared != NULL)
        report_undeclared(gathering, undeclared, n_undeclared);
}

static bool is_default_file(struct tfh_str name)
{
    return tfh_str_is(name, "terraform.tfvars") || tfh_str_is(name, "terraform.tfvars.json");
}

static bool is_automatic_file(struct tfh_str name)
{
    return tfh_str_ends(name, TFH_STR(".auto.tfvars")) ||
           tfh_str_ends(name, TFH_STR(".auto.tfvars.json"));
}

static void take_files(struct gathering *gathering, struct tfh_folder folder,
                       bool (*is_wanted)(struct tfh_str name))
{
    struct tfh_arena *arena = gathering->arena;
    TFH_EACH (entry, folder) {
        if (!is_wanted(entry->name))
            continue;
        struct tfh_str path = tfh_filename_join(arena, gathering->root->folder, entry->name);
        take_file(gathering, tfh_source_read(gathering->root->fs, arena, gathering->diags, path,
                                             TFH_MAX_CONFIG_BYTES));
    }
}

static void take_assignment(struct gathering *gathering, const char *option, struct tfh_str text)
{
    bool has_value = tfh_str_find(text, TFH_STR("=")) != TFH_NOT_FOUND;
    struct tfh_str name = tfh_str_cut(&text, '=');
    struct given *given = given_for(gathering, name);
    if (!has_value || !tfh_is_identifier(name))
        tfh_fail(gathering->diags, "Invalid option",
                 "%s takes NAME=VALUE, with no blank before the equals sign.", option);
    else if (given == NULL)
        tfh_fail(gathering->diags, "Value for an undeclared variable",
                 "%s sets \"%.*s\", but the root module has no such variable.%s", option,
                 TFH_ARG(name), nearest_variable(gathering, name));
    else
        *given = given_as_text(
            gathering->arena, tfh_format(gathering->arena, "%s %.*s", option, TFH_ARG(name)), text);
}

/* Terraform runs in the root module's folder, so a file is named from there. */
static void take_cli_args(struct gathering *gathering)
{
    struct tfh_arena *arena = gathering->arena;
    const struct tfh_module *root = gathering->root;
    struct tfh_cli_args args = tfh_cli_args_read(root->fs, arena, gathering->diags);
    TFH_EACH (arg, args) {
        size_t first = gathering->diags->len;
        if (tfh_str_is(arg->name, "var"))
            take_assignment(gathering, tfh_format(arena, "-var in %s", arg->variable).ptr,
                            arg->value);
        if (!tfh_str_is(arg->name, "var-file"))
            continue;
        struct tfh_source *source = tfh_source_read(
            root->fs, arena, gathering->diags, tfh_filename_join(arena, root->folder, arg->value),
            TFH_MAX_CONFIG_BYTES);
        if (source == NULL) {
            struct tfh_str *detail = &gathering->diags->items[first].detail;
            *detail = tfh_format(gathering->diags->arena, "%.*s %s names it.", TFH_ARG(*detail),
                                 arg->variable);
        }
        take_file(gathering, source);
    }
}

static struct tfh_source *read_named_file(struct gathering *gathering,
                                          struct tfh_variable_option *option)
{
    const struct tfh_fs *fs = gathering->root->fs;
    struct tfh_arena *arena = gathering->arena;
    if (option->piped != NULL)
        return option->piped;
    struct tfh_source *source =
        tfh_source_read_operand(fs, arena, gathering->diags, option->text, TFH_MAX_CONFIG_BYTES);
    if (tfh_file_kind(fs, arena, tfh_cstr(arena, option->text)) != TFH_FILE_REGULAR)
        option->piped = source;
    return source;
}

/* Text is an expression only for a variable whose type is written and is not primitive. */
static const struct tfh_value *evaluate_given(struct tfh_eval *eval,
                                              const struct tfh_variable *variable,
                                              const struct given *given)
{
    if (given->attribute != NULL)
        return tfh_evaluate_attribute(eval, given->attribute);
    if (variable->type == NULL || tfh_kind_is_primitive(variable->constraint->kind))
        return tfh_string_normalised(eval->arena, given->text->text);
    eval->source = given->text;
    return tfh_evaluate(eval, tfh_parse_expression(eval->arena, eval->diags, given->text));
}

static const struct tfh_value *
accept_given(struct tfh_eval *eval, const struct tfh_variable *variable, const struct given *given)
{
    const struct tfh_attribute *attribute = given->attribute;
    const struct tfh_source *source = attribute != NULL ? attribute->source : given->text;
    struct tfh_span span = attribute != NULL ? attribute->expr->span : (struct tfh_span){0, 0};

    if (attribute == NULL && !tfh_is_utf8(source->text)) {
        tfh_error(eval->diags, source, span, "Invalid value for a variable",
                  "What is given for var.%.*s is not UTF-8.", TFH_ARG(variable->decl.name));
        return &tfh_unknown_value;
    }
    /* Their own messages could name a word of a secret that lacks its quotes. */
    struct tfh_diags dropped = {.arena = eval->arena};
    struct tfh_eval quiet = *eval;
    quiet.diags = &dropped;
    const struct tfh_value *value = evaluate_given(&quiet, variable, given);
    if (dropped.len == 0)
        return tfh_variable_accept(eval, variable, value, source, span);
    tfh_error(eval->diags, source, dropped.items[0].span, "Invalid value for a variable",
              "What is given for var.%.*s is not a constant such as \"text\", [1, 2] or { a = 1 }. "
              "Text needs its quotes, and references and functions cannot be used here.",
              TFH_ARG(variable->decl.name));
    return &tfh_unknown_value;
}

static const struct tfh_value *settle(const struct gathering *gathering,
                                      const struct tfh_variable *variable, bool may_lack)
{
    const struct tfh_decl *decl = &variable->decl;
    const struct given *given = &gathering->given[decl->index];
    struct tfh_eval eval = {
        .arena = gathering->arena, .diags = gathering->diags, .phase = TFH_PHASE_CONSTANT};
    if (given->attribute != NULL || given->text != NULL)
        return accept_given(&eval, variable, given);
    if (variable->default_value != NULL)
        return tfh_variable_accept(&eval, variable, NULL, decl->source, decl->span);
    if (!may_lack)
        tfh_error(eval.diags, decl->source, decl->span, "No value for a required variable",
                  "var.%.*s has no default. Set it with --var, --var-file, a terraform.tfvars file "
                  "or TF_VAR_%.*s.",
                  TFH_ARG(decl->name), TFH_ARG(decl->name));
    return tfh_variable_accept(&eval, variable,
                               tfh_marked(eval.arena, &tfh_unknown_value, TFH_UNSURE_DATA),
                               decl->source, decl->span);
}

const struct tfh_value *const *tfh_variables_read(struct tfh_arena *arena, struct tfh_diags *diags,
                                                  const struct tfh_module *root,
                                                  struct tfh_variable_options options,
                                                  bool may_lack,
                                                  struct tfh_variable_origin *origins)
{
    size_t first = diags->len;
    struct gathering gathering = {arena, diags, root,
                                  TFH_ZEROS(arena, struct given, root->decls.len)};
    struct tfh_folder folder = {0};
    int error = root->fs->list(root->fs, arena, tfh_cstr(arena, root->folder), &folder);
    if (error != 0)
        tfh_fail(diags, "Cannot look for variable files", "%.*s: %s.", TFH_ARG(root->folder),
                 tfh_file_error(error));

    take_environment(&gathering);
    take_files(&gathering, folder, is_default_file);
    take_files(&gathering, folder, is_automatic_file);
    take_cli_args(&gathering);
    TFH_EACH (option, options) {
        if (option->is_file)
            take_file(&gathering, read_named_file(&gathering, option));
        else
            take_assignment(&gathering, "--var", option->text);
    }
    if (tfh_diags_failed(diags, first))
        return NULL;

    const struct tfh_value **values = TFH_ZEROS(arena, const struct tfh_value *, root->decls.len);
    TFH_EACH (variable, root->variables)
        values[(*variable)->decl.index] = settle(&gathering, *variable, may_lack);
    for (size_t i = 0; origins != NULL && i < root->decls.len; i++) {
        const struct given *given = &gathering.given[i];
        origins[i] = (struct tfh_variable_origin){given->attribute != NULL || given->text != NULL,
                                                  given->attribute};
    }
    return tfh_diags_failed(diags, first) ? NULL : values;
}
