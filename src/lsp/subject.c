/* subject.c - load the module around the cursor, and find the resource that it speaks of. */
#include "lsp/subject.h"

#include "config/validate.h"
#include "rules/filter.h"
#include "syntax/parse.h"

/* Enough for the keys of similar resources, and it bounds the work for a rule on every type. */
#define MOST_SUBJECTS 16

static enum tfh_list_kind list_kind(const struct tfh_question *question)
{
    static const char *const rule_lists[] = {"ignore_changes", "write_only", "hide_output",
                                             "except", NULL};
    const struct tfh_caret *cursor = &question->cursor;
    const struct tfh_open_block *blocks = cursor->blocks.items;
    struct tfh_str name = tfh_span_text(question->document->counted.text, cursor->name);
    if (!cursor->is_in_list)
        return TFH_NO_LIST;
    if (question->document->kind == TFH_DOCUMENT_RULES)
        return cursor->blocks.len == 2 && tfh_str_is(blocks[1].type, "rule") &&
                       tfh_str_among(name, rule_lists)
                   ? TFH_RULE_LIST
                   : TFH_NO_LIST;
    if (cursor->blocks.len != 3 || !tfh_str_is(blocks[2].type, "lifecycle"))
        return TFH_NO_LIST;
    return tfh_str_is(name, "ignore_changes")         ? TFH_IGNORE_LIST
           : tfh_str_is(name, "replace_triggered_by") ? TFH_TRIGGER_LIST
                                                      : TFH_NO_LIST;
}

static void add_subjects(struct tfh_question *question, const struct tfh_unit *unit,
                         struct tfh_str type, struct tfh_str name)
{
    const struct tfh_value *const *values = NULL;
    TFH_EACH (resource, unit->module->resources) {
        const struct tfh_decl *decl = &(*resource)->decl;
        if ((*resource)->mode != TFH_MODE_MANAGED || unit->schemas[decl->index] == NULL ||
            !tfh_pattern_matches(type, (*resource)->type) ||
            !tfh_pattern_matches(name, decl->name) || question->subjects.len == MOST_SUBJECTS)
            continue;
        if (values == NULL)
            values = tfh_evaluate_unit(question->arena, unit, &(struct tfh_assumptions){0});
        struct tfh_subject subject = {
            *resource, unit->schemas[decl->index],
            tfh_resource_resolver(question->arena, unit, *resource, values[decl->index])};
        subject.resolver.is_trigger = question->list == TFH_TRIGGER_LIST;
        TFH_PUSH(question->arena, &question->subjects, subject);
    }
}

/* Reads "type.name", any instance key, and the dot after them. */
static void read_trigger(struct tfh_question *question, struct tfh_str *type, struct tfh_str *name)
{
    struct tfh_str rest = tfh_span_text(question->document->counted.text, question->cursor.entry);
    *type = tfh_take_identifier(&rest);
    tfh_str_cut(&rest, '.');
    *name = tfh_take_identifier(&rest);
    if (tfh_str_starts(rest, TFH_STR("[")))
        tfh_str_cut(&rest, ']');
    question->path_start =
        question->cursor.entry.end - (uint32_t)rest.len + tfh_str_starts(rest, TFH_STR("."));
}

static void find_in_module(struct tfh_question *question, struct tfh_run *run)
{
    const struct tfh_open_block *block = &question->cursor.blocks.items[1];
    struct tfh_str folder = question->document->folder;
    struct tfh_str type = block->labels[0], name = block->labels[1];
    if (!tfh_str_is(block->type, "resource") ||
        tfh_run_load(run, (struct tfh_strs){&folder, 1, 1}, false) == NULL ||
        run->project->roots.len == 0)
        return;
    question->module = run->project->roots.items[0]->module;
    if (question->list == TFH_TRIGGER_LIST)
        read_trigger(question, &type, &name);
    add_subjects(question, run->project->roots.items[0], type, name);
}

static struct tfh_str literal_in(const struct tfh_block *rule, const char *name)
{
    const struct tfh_attribute *attribute = tfh_body_attribute(&rule->body, tfh_str_of(name));
    return attribute != NULL && attribute->expr->kind == TFH_EXPR_STRING ? attribute->expr->text
                                                                         : TFH_STR("*");
}

/* The patterns of the rule at the cursor.  An address ends in a type and a name. */
static void read_rule(const struct tfh_question *question, struct tfh_run *run, struct tfh_str text,
                      struct tfh_str *type, struct tfh_str *name)
{
    const struct tfh_source *source = tfh_source_new(run->arena, question->document->path, text);
    const struct tfh_body *body = tfh_parse_file(run->arena, run->diags, source);
    TFH_EACH (rule, body->blocks) {
        if (rule->span.start != question->cursor.blocks.items[1].start)
            continue;
        struct tfh_str address = literal_in(rule, "address");
        address = tfh_address_without_keys(tfh_alloc(run->arena, address.len), address).without_any;
        while (address.len > 0) {
            *type = *name;
            *name = tfh_str_cut(&address, '.');
        }
        if (!tfh_str_is(literal_in(rule, "type"), "*"))
            *type = literal_in(rule, "type");
    }
}

/* The resources of the open modules, which have keys to offer; else the type alone. */
static void find_for_rule(struct tfh_question *question, const struct tfh_workspace *workspace,
                          struct tfh_run *run, struct tfh_str text)
{
    struct tfh_str type = TFH_STR("*"), name = type;
    read_rule(question, run, text, &type, &name);
    TFH_EACH (document, workspace->documents) {
        const struct tfh_project *project = (*document)->analysis->run.project;
        for (size_t i = 0; project != NULL && i < project->units.len; i++)
            add_subjects(question, project->units.items[i], type, name);
    }
    struct tfh_catalog *catalog = question->subjects.len == 0 ? tfh_run_catalog(run) : NULL;
    if (catalog == NULL)
        return;
    struct tfh_provider_need need = {.source = tfh_type_provider(catalog, run->arena, type)};
    const struct tfh_provider *provider =
        tfh_catalog_choose(catalog, run->arena, run->diags, need).provider;
    const struct tfh_resource_schema *schema =
        provider != NULL ? tfh_provider_schema(provider, TFH_MODE_MANAGED, type) : NULL;
    if (schema != NULL)
        TFH_PUSH(
            run->arena, &question->subjects,
            (struct tfh_subject){
                NULL, schema, {run->arena, type, .root = tfh_place_root(schema->shape, NULL)}});
}

struct tfh_question tfh_question_at(const struct tfh_workspace *workspace, struct tfh_arena *arena,
                                    const struct tfh_document *document, uint32_t offset)
{
    struct tfh_question question = {arena, document, offset};
    struct tfh_str text = document->counted.text;
    if (document->kind != TFH_DOCUMENT_NATIVE && document->kind != TFH_DOCUMENT_RULES)
        return question;
    question.cursor = tfh_cursor_at(arena, text, offset);
    question.list = list_kind(&question);
    question.path_start = question.cursor.entry.start;
    bool is_on_name = question.cursor.blocks.len > 1 && offset <= question.cursor.name.end;
    if (question.list != TFH_NO_LIST)
        text = tfh_cursor_without_argument(arena, text, &question.cursor, offset);
    else if (!is_on_name || document->kind == TFH_DOCUMENT_RULES)
        return question;

    struct tfh_run run = tfh_workspace_run(workspace, arena, document, text);
    run.leniency.salvages = true;
    if (question.list == TFH_RULE_LIST)
        find_for_rule(&question, workspace, &run, text);
    else
        find_in_module(&question, &run);
    tfh_pool_close(run.pool);
    return question;
}

bool tfh_question_path(const struct tfh_question *question, uint32_t end, struct tfh_path *path)
{
    *path = (struct tfh_path){0};
    if (end <= question->path_start)
        return true;
    struct tfh_arena *arena = question->arena;
    struct tfh_diags unheard = {.arena = arena};
    const struct tfh_source *source =
        tfh_source_new(arena, TFH_STR("<path>"),
                       tfh_str_slice(question->document->counted.text, question->path_start, end));
    const struct tfh_expr *expr = tfh_parse_expression(arena, &unheard, source);
    return unheard.len == 0 &&
           tfh_path_read(arena, &unheard, source, expr,
                         question->list == TFH_RULE_LIST ? TFH_PATH_RULE : TFH_PATH_TERRAFORM,
                         path);
}

struct tfh_place tfh_question_step(const struct tfh_question *question,
                                   const struct tfh_place *place, struct tfh_step step)
{
    bool is_many = step.kind == TFH_STEP_EVERY || step.kind == TFH_STEP_PICK;
    if (is_many && place->value != NULL && tfh_is_present(place->value) &&
        !tfh_kind_is_primitive(place->value->kind) && place->value->len > 0)
        return tfh_place_item(place, 0, &step);
    return question->list == TFH_RULE_LIST && tfh_step_has_text(&step)
               ? tfh_place_within(place, step)
               : tfh_place_enter(place, &step);
}
