/* rules_file.c - find and read .tfhush.hcl. */
#include "rules/rules_file.h"

#include "base/limits.h"
#include "base/suggest.h"
#include "eval/eval.h"
#include "rules/when.h"
#include "syntax/parse.h"

#define RULES_VERSION "2" /* which only added to version 1 */

/* The first four are in the order of enum tfh_effect. */
static const char *const rule_arguments[] = {
    "ignore_changes", "write_only", "hide_output", "except",          "type",
    "address",        "reason",     "when",        "prevent_destroy", NULL};

struct rule_reader {
    struct tfh_arena *arena;
    struct tfh_diags *diags;
    struct tfh_rules *rules;
    struct tfh_table rule_names, lint_names;
};

/* A path that ends in a name has a folder above it, wherever the working folder is. */
static bool ends_in_name(struct tfh_str folder)
{
    struct tfh_str name = tfh_filename_base(folder);
    return name.len > 0 && *name.ptr != '.';
}

struct tfh_str tfh_rules_find(const struct tfh_fs *fs, struct tfh_arena *arena,
                              struct tfh_table *found, struct tfh_str folder)
{
    const struct tfh_str *known = tfh_table_get(found, folder);
    if (known != NULL)
        return *known;
    struct tfh_str path = {0};
    if (tfh_folder_holds(fs, arena, folder, TFH_RULES_FILE_NAME)) {
        path = tfh_filename_join(arena, folder, TFH_STR(TFH_RULES_FILE_NAME));
    } else if (ends_in_name(folder) || tfh_filename_absolute(fs, arena, folder).len > 1) {
        path = tfh_rules_find(fs, arena, found, tfh_filename_join(arena, folder, TFH_STR("..")));
        if (path.len > 0 && tfh_folder_holds(fs, arena, folder, ".git"))
            path = (struct tfh_str){0};
    }
    tfh_table_add(arena, found, folder, tfh_copy(arena, &path, sizeof path));
    return path;
}

void tfh_rules_note_listing(const struct tfh_fs *fs, struct tfh_arena *arena,
                            struct tfh_table *found, struct tfh_str folder,
                            const struct tfh_folder *listing)
{
    if (!ends_in_name(folder) || listing->len == 0 || tfh_table_get(found, folder) != NULL)
        return;
    TFH_EACH (entry, *listing)
        if (tfh_str_eq_nocase(entry->name, TFH_STR(TFH_RULES_FILE_NAME)) ||
            tfh_str_is(entry->name, ".git"))
            return;
    struct tfh_str path = tfh_rules_find(fs, arena, found, tfh_filename_folder(arena, folder));
    tfh_table_add(arena, found, folder, tfh_copy(arena, &path, sizeof path));
}

static struct tfh_str read_string(struct rule_reader *reader, const struct tfh_attribute *attribute)
{
    size_t first = reader->diags->len;
    struct tfh_eval eval = {.arena = reader->arena, .diags = reader->diags};
    const struct tfh_value *value = tfh_evaluate_attribute(&eval, attribute);
    if (tfh_is_present(value) && value->kind == TFH_STRING && value->len > 0)
        return tfh_text(value);
    reader->diags->len = first;
    tfh_error(reader->diags, attribute->source, attribute->expr->span, "Invalid value",
              "\"%.*s\" takes text in quotes, which may not be empty.", TFH_ARG(attribute->name));
    return (struct tfh_str){0};
}

static void read_paths(struct rule_reader *reader, const struct tfh_attribute *attribute,
                       enum tfh_effect effect, struct tfh_rule *rule)
{
    const struct tfh_expr *list = attribute->expr;
    if (effect != TFH_EFFECT_EXCEPT && tfh_str_is(tfh_expr_keyword(list), "all")) {
        TFH_PUSH(reader->arena, &rule->paths, (struct tfh_rule_path){effect, .span = list->span});
        return;
    }
    if (list->kind != TFH_EXPR_TUPLE) {
        tfh_error(reader->diags, attribute->source, list->span, "Invalid list of paths",
                  "\"%.*s\" takes a list of paths, such as [tags[\"Owner\"]]%s.",
                  TFH_ARG(attribute->name), effect != TFH_EFFECT_EXCEPT ? ", or the word all" : "");
        return;
    }
    TFH_EACH (entry, list->list) {
        struct tfh_rule_path path = {effect, .span = (*entry)->span};
        if ((*entry)->kind == TFH_EXPR_STRING)
            tfh_error(reader->diags, attribute->source, path.span, "Path is written as a string",
                      "Write the path without the quotes around it.");
        else if (tfh_str_is(tfh_expr_keyword(*entry), "all"))
            tfh_error(reader->diags, attribute->source, path.span, "Invalid path",
                      "The word all stands alone, without brackets, and not after \"except\".");
        else if (tfh_path_read(reader->arena, reader->diags, attribute->source, *entry,
                               TFH_PATH_RULE, &path.path))
            TFH_PUSH(reader->arena, &rule->paths, path);
    }
}

static const struct tfh_attribute *read_flag(struct rule_reader *reader,
                                             const struct tfh_attribute *attribute)
{
    if (attribute->expr->kind == TFH_EXPR_BOOL)
        return attribute->expr->boolean ? attribute : NULL;
    tfh_error(reader->diags, attribute->source, attribute->expr->span, "Invalid value",
              "\"%.*s\" takes true or false. A condition goes in \"when\".",
              TFH_ARG(attribute->name));
    return NULL;
}

static void read_rule_argument(struct rule_reader *reader, const struct tfh_attribute *attribute,
                               struct tfh_rule *rule)
{
    for (unsigned effect = 0; effect <= TFH_EFFECT_EXCEPT; effect++) {
        if (tfh_str_is(attribute->name, rule_arguments[effect])) {
            read_paths(reader, attribute, effect, rule);
            return;
        }
    }
    if (tfh_str_is(attribute->name, "type"))
        rule->type = read_string(reader, attribute);
    else if (tfh_str_is(attribute->name, "address"))
        rule->address = read_string(reader, attribute);
    else if (tfh_str_is(attribute->name, "reason"))
        rule->reason = read_string(reader, attribute);
    else if (tfh_str_is(attribute->name, "prevent_destroy"))
        rule->prevent_destroy = read_flag(reader, attribute);
    else if (tfh_str_is(attribute->name, "when"))
        rule->when = attribute;
    else
        tfh_error(reader->diags, attribute->source, attribute->name_span, "Unknown argument",
                  "A rule has no argument \"%.*s\".%s", TFH_ARG(attribute->name),
                  tfh_suggest_word(reader->arena, attribute->name, rule_arguments));
}

static bool has_plain_form(struct rule_reader *reader, const struct tfh_block *block,
                           size_t n_labels, const char *form)
{
    TFH_EACH (inner, block->body.blocks)
        tfh_error(reader->diags, inner->source, inner->header, "Unexpected block",
                  "A %.*s block holds only arguments, written as name = value.",
                  TFH_ARG(block->type));
    if (block->n_labels != n_labels)
        tfh_error(reader->diags, block->source, block->header, "Wrong number of labels",
                  "Write this block as %s.", form);
    return block->n_labels == n_labels;
}

bool tfh_rule_has(const struct tfh_rule *rule, enum tfh_effect effect)
{
    TFH_EACH (path, rule->paths)
        if (path->effect == effect)
            return true;
    return false;
}

static void read_rule(struct rule_reader *reader, const struct tfh_block *block)
{
    size_t first = reader->diags->len;
    if (!has_plain_form(reader, block, 1, "rule \"NAME\" { ... }"))
        return;
    struct tfh_rule rule = {.name = block->labels[0].text, .span = block->header};
    if (tfh_table_add(reader->arena, &reader->rule_names, rule.name, block) != NULL)
        tfh_error(reader->diags, block->source, block->header, "Duplicate rule",
                  "An earlier rule is named \"%.*s\" too.", TFH_ARG(rule.name));
    TFH_EACH (attribute, block->body.attributes)
        read_rule_argument(reader, attribute, &rule);
    if (rule.when != NULL) {
        tfh_when_check(reader->arena, reader->diags, rule.when);
        rule.state = TFH_RULE_UNDECIDED;
    }

    bool has_effect = tfh_body_attribute(&block->body, TFH_STR("prevent_destroy")) != NULL;
    TFH_EACH (path, rule.paths)
        has_effect |= path->effect != TFH_EFFECT_EXCEPT;
    if (!has_effect && !tfh_diags_failed(reader->diags, first))
        tfh_error(reader->diags, block->source, block->header, "Rule has no effect",
                  "Give it a path under ignore_changes, write_only or hide_output, or "
                  "prevent_destroy = true.");
    TFH_PUSH(reader->arena, &reader->rules->rules, rule);
}

static void read_excluded(struct rule_reader *reader, const struct tfh_attribute *attribute)
{
    if (attribute->expr->kind != TFH_EXPR_TUPLE) {
        tfh_error(reader->diags, attribute->source, attribute->expr->span, "Invalid value",
                  "\"exclude\" takes a list of patterns, such as [\"examples/\"].");
        return;
    }
    TFH_EACH (item, attribute->expr->list) {
        struct tfh_attribute one = {attribute->name, *item, attribute->source};
        TFH_PUSH(reader->arena, &reader->rules->excluded, read_string(reader, &one));
    }
}

static void read_lint_setting(struct rule_reader *reader, const struct tfh_attribute *attribute)
{
    /* The first three are in the order of enum tfh_severity. */
    static const char *const levels[] = {"notice", "warning", "error", "off", NULL};
    if (tfh_str_is(attribute->name, "exclude")) {
        read_excluded(reader, attribute);
        return;
    }
    struct tfh_str level = read_string(reader, attribute);
    struct tfh_lint_setting setting = {attribute->name, tfh_str_is(level, "off"),
                                       .span = attribute->name_span};
    for (unsigned severity = TFH_NOTICE; severity <= TFH_ERROR; severity++)
        if (tfh_str_is(level, levels[severity]))
            setting.severity = severity;
    if (level.len > 0 && !tfh_str_among(level, levels))
        tfh_error(reader->diags, attribute->source, attribute->expr->span, "Unknown level",
                  "A lint rule is set to \"off\", \"notice\", \"warning\" or \"error\".%s",
                  tfh_suggest_word(reader->arena, level, levels));
    if (tfh_table_add(reader->arena, &reader->lint_names, attribute->name, attribute) != NULL)
        tfh_error(reader->diags, attribute->source, attribute->name_span, "Duplicate setting",
                  "\"%.*s\" is set earlier too.", TFH_ARG(attribute->name));
    TFH_PUSH(reader->arena, &reader->rules->lint, setting);
}

/* Checked before all else, since what a later version adds would draw misleading errors. */
static bool check_version(const struct rule_reader *reader, const struct tfh_body *body)
{
    const struct tfh_attribute *version = tfh_body_attribute(body, TFH_STR("version"));
    if (version == NULL)
        return true;
    const struct tfh_expr *number = version->expr;
    if (number->kind != TFH_EXPR_NUMBER)
        tfh_error(reader->diags, version->source, number->span, "Invalid version",
                  "Write version = " RULES_VERSION ", or leave the line out.");
    else if (!tfh_str_is(number->text, "1") && !tfh_str_is(number->text, RULES_VERSION))
        tfh_error(reader->diags, version->source, number->span, "Unsupported rules version",
                  "This file is of version %.*s, and this tfhush reads up to version " RULES_VERSION
                  ". A later version needs a newer tfhush.",
                  TFH_ARG(number->text));
    else
        return true;
    return false;
}

const struct tfh_rules *tfh_rules_parse(struct tfh_arena *arena, struct tfh_diags *diags,
                                        const struct tfh_source *source)
{
    static const char *const top_level[] = {"rule", "lint", "version", NULL};
    size_t first = diags->len;
    struct rule_reader reader = {arena, diags, TFH_NEW(arena, struct tfh_rules)};
    reader.rules->source = source;
    const struct tfh_body *body = tfh_parse_file(arena, diags, source);
    if (body->is_json)
        tfh_fail(diags, "Rules in JSON", "\"%s\": a rules file is written in HCL's native syntax.",
                 source->path.ptr);
    if (tfh_diags_failed(diags, first) || !check_version(&reader, body))
        return NULL;

    TFH_EACH (attribute, body->attributes)
        if (!tfh_str_is(attribute->name, "version"))
            tfh_error(diags, source, attribute->name_span, "Unknown argument",
                      "Only \"version\" stands outside a rule or lint block.%s",
                      tfh_suggest_word(arena, attribute->name, top_level + 2));
    TFH_EACH (block, body->blocks) {
        if (tfh_str_is(block->type, "rule"))
            read_rule(&reader, block);
        else if (!tfh_str_is(block->type, "lint"))
            tfh_error(diags, source, block->header, "Unknown block",
                      "A rules file holds rule and lint blocks.%s",
                      tfh_suggest_word(arena, block->type, top_level));
        else if (has_plain_form(&reader, block, 0, "lint { ... }"))
            TFH_EACH (attribute, block->body.attributes)
                read_lint_setting(&reader, attribute);
    }
    return tfh_diags_failed(diags, first) ? NULL : reader.rules;
}

const struct tfh_rules *tfh_rules_read(const struct tfh_fs *fs, struct tfh_arena *arena,
                                       struct tfh_diags *diags, struct tfh_str path)
{
    if (path.len == 0)
        return TFH_NEW(arena, struct tfh_rules);
    const struct tfh_source *source = tfh_source_read(fs, arena, diags, path, TFH_MAX_CONFIG_BYTES);
    return source != NULL ? tfh_rules_parse(arena, diags, source) : NULL;
}

const struct tfh_rules *tfh_rules_read_quietly(const struct tfh_fs *fs, struct tfh_arena *arena,
                                               struct tfh_table *by_file, struct tfh_str path)
{
    static const struct tfh_rules none;
    void **slot = tfh_table_slot(arena, by_file, path);
    if (*slot == NULL) {
        const struct tfh_rules *rules =
            tfh_rules_read(fs, arena, &(struct tfh_diags){.arena = arena}, path);
        *slot = (void *)(rules != NULL ? rules : &none);
    }
    return *slot;
}
