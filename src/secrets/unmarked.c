/* unmarked.c - find the sources of secrets that have no mark, and what may read them. */
#include "secrets/unmarked.h"

#include "changes/json/plan_json.h"
#include "changes/suspected.h"
#include "config/address.h"
#include "secrets/signs.h"

/* As terraform_data does, with a secret that it was given. */
static bool may_echo(const struct tfh_resource_schema *schema)
{
    if (schema != NULL)
        TFH_EACH (member, *schema->shape)
            if (member->flags & TFH_MEMBER_COMPUTED && member->type->kind == TFH_DYNAMIC)
                return true;
    return false;
}

static bool has_echoed_secret(const struct tfh_change_set *changes)
{
    const struct tfh_resource_schema *schema = NULL;
    bool echoes = false;
    TFH_EACH_CHANGE (change, changes->resources) {
        if (change->schema != schema)
            echoes = may_echo(schema = change->schema);
        if (echoes && (change->stored != NULL
                           ? change->stored->has_marks
                           : change->before != NULL && change->before->deep & TFH_SENSITIVE))
            return true;
    }
    return false;
}

/* Appends the attributes that a rule may hide.  Returns whether that may be any of them. */
static bool find_hidden(struct tfh_arena *arena, const struct tfh_rules *rules,
                        const struct tfh_resource *resource, struct tfh_strs *names)
{
    TFH_EACH (rule, rules->rules)
        TFH_EACH (path, rule->paths) {
            if ((path->effect != TFH_EFFECT_HIDE && path->effect != TFH_EFFECT_WRITE_ONLY) ||
                (rule->type.len > 0 && !tfh_pattern_matches(rule->type, resource->type)))
                continue;
            const struct tfh_step *first = path->path.items;
            if (path->path.len == 0 || !tfh_step_has_text(first) || tfh_str_is(first->text, "id") ||
                tfh_str_find(first->text, TFH_STR("*")) != TFH_NOT_FOUND)
                return true;
            TFH_PUSH(arena, names, first->text);
        }
    return false;
}

/* Marks each terraform_remote_state of which `task` names an output that sounds secret. */
static bool find_remote_secrets(const struct tfh_task *task, bool *is_source)
{
    bool has_any = false;
    TFH_EACH (reference, task->decl->references) {
        const struct tfh_decl *target = reference->target;
        if (target->kind != TFH_DECL_RESOURCE ||
            !tfh_str_is(((const struct tfh_resource *)target)->type, "terraform_remote_state"))
            continue;
        TFH_EACH (access, reference->expr->traversal)
            if (access->kind == TFH_ACCESS_NAME && tfh_names_secret(access->name))
                has_any = is_source[task->site->first_task + target->index] = true;
    }
    return has_any;
}

struct tfh_sources tfh_unmarked_sources(struct tfh_arena *arena, const struct tfh_order *order,
                                        const struct tfh_rules *rules,
                                        const struct tfh_change_set *changes)
{
    struct tfh_sources sources = {0};
    struct tfh_table searched = {0};
    TFH_EACH (site, order->sites) {
        const struct tfh_module *module = (*site)->unit->module;
        if (tfh_table_add(arena, &searched, module->folder, module) == NULL)
            TFH_EACH (file, module->files)
                sources.has_nonsensitive |=
                    tfh_str_find(file->source->text, TFH_STR("nonsensitive")) != TFH_NOT_FOUND;
    }
    bool *is_source = TFH_ZEROS(arena, bool, order->tasks.len), echoes = has_echoed_secret(changes);
    struct tfh_strs *hidden =
        rules->rules.len > 0 ? TFH_ZEROS(arena, struct tfh_strs, order->tasks.len) : NULL;
    for (size_t i = 0; i < order->tasks.len; i++) {
        const struct tfh_task *task = &order->tasks.items[i];
        if (task->decl != NULL && find_remote_secrets(task, is_source))
            sources.tasks = is_source;
        if (task->decl == NULL || task->decl->kind != TFH_DECL_RESOURCE)
            continue;
        const struct tfh_resource_schema *schema = task->site->unit->schemas[task->decl->index];
        is_source[i] |=
            (hidden != NULL &&
             find_hidden(arena, rules, (const struct tfh_resource *)task->decl, &hidden[i])) ||
            (echoes && may_echo(schema)) || (schema == NULL && changes->is_offline);
        if (is_source[i])
            sources.tasks = is_source;
        if (hidden != NULL && hidden[i].len > 0)
            sources.attributes = hidden;
    }
    return sources;
}

struct suspicion {
    struct tfh_readers readers;
    unsigned mark;
};

/* Those of what an argument of the block at `task` may read; with no name, any argument. */
static unsigned marks_of(const struct suspicion suspicions[2], size_t task, struct tfh_str argument)
{
    unsigned marks = 0;
    for (size_t i = 0; i < 2; i++) {
        const struct tfh_readers *readers = &suspicions[i].readers;
        if (argument.len > 0 ? tfh_readers_reach(readers, task, argument)
                             : readers->is_reader[task])
            marks |= suspicions[i].mark;
    }
    return marks;
}

static unsigned marks_within(const struct suspicion suspicions[2], size_t task,
                             const struct tfh_member *member)
{
    unsigned marks = marks_of(suspicions, task, member->name);
    if (member->shape != NULL)
        TFH_EACH (inner, *member->shape)
            marks |= marks_within(suspicions, task, inner);
    return marks;
}

/* A stand-in for the arguments of the block at `task`, which has only their marks. */
static const struct tfh_value *marked_arguments(struct tfh_arena *arena,
                                                const struct suspicion suspicions[2], size_t task,
                                                const struct tfh_resource_schema *schema)
{
    const struct tfh_value *unsure = tfh_marked(arena, &tfh_unknown_value, TFH_UNSURE_DATA);
    if (schema == NULL)
        return tfh_marked(arena, unsure, marks_of(suspicions, task, TFH_STR("")));
    struct TFH_VEC(struct tfh_field) fields = {0};
    TFH_EACH (member, *schema->shape)
        if (tfh_member_is_settable(member) && !tfh_str_is(member->name, "id"))
            TFH_PUSH(arena, &fields,
                     (struct tfh_field){
                         member->name,
                         tfh_marked(arena, unsure, marks_within(suspicions, task, member))});
    return tfh_from_fields(arena, NULL, fields.items, fields.len);
}

static bool leaves(enum tfh_action action)
{
    return action == TFH_ACTION_DELETE || action == TFH_ACTION_FORGET;
}

/* The stand-ins of the blocks that read anything suspect, by address. */
static struct tfh_table find_stand_ins(struct tfh_arena *arena, const struct tfh_order *order,
                                       const struct suspicion suspicions[2])
{
    struct tfh_table found = {0};
    for (size_t i = 0; i < order->tasks.len; i++) {
        const struct tfh_task *task = &order->tasks.items[i];
        if (tfh_decl_has_mode(task->decl, TFH_MODE_MANAGED) &&
            marks_of(suspicions, i, TFH_STR("")) != 0)
            tfh_table_add(arena, &found,
                          tfh_join_address(arena, task->site->address, task->decl->address),
                          marked_arguments(arena, suspicions, i,
                                           task->site->unit->schemas[task->decl->index]));
    }
    return found;
}

static bool is_unevaluated(const struct tfh_change *change)
{
    return change->stored != NULL ? change->stored->evaluated == NULL : leaves(change->action);
}

void tfh_changes_suspect_unevaluated(struct tfh_arena *arena, const struct tfh_order *order,
                                     const struct tfh_rules *rules, bool has_evaluated_outputs,
                                     struct tfh_change_set *changes)
{
    bool has_any = !changes->is_offline;
    TFH_EACH_CHANGE (change, changes->resources)
        has_any |= is_unevaluated(change);
    if (!has_any)
        return;
    const struct suspicion suspicions[] = {
        {*order->kept_readers, TFH_KEPT},
        {tfh_readers_find(arena, order, tfh_unmarked_sources(arena, order, rules, changes)),
         TFH_MAY_BE_SECRET}};
    struct tfh_table stand_ins = find_stand_ins(arena, order, suspicions);
    const struct tfh_change *last = NULL;
    const struct tfh_value *arguments = NULL;
    for (size_t i = 0; stand_ins.len > 0 && i < tfh_change_count(changes); i++) {
        struct tfh_change *change = tfh_change_at(changes, i);
        if (!is_unevaluated(change))
            continue;
        if (last == NULL || !tfh_changes_share_block(last, change)) {
            char *room = tfh_alloc(arena, change->address.len);
            arguments = tfh_table_get(&stand_ins,
                                      tfh_address_without_keys(room, change->address).without_any);
        }
        last = change;
        if (change->stored != NULL)
            change->stored->evaluated = arguments;
        else if (arguments != NULL && change->schema != NULL)
            change->before =
                tfh_object_suspected_like(arena, change->schema, change->before, arguments);
    }
    const struct tfh_site *root = order->sites.items[0];
    TFH_EACH (output, changes->outputs) {
        const struct tfh_decl *decl =
            tfh_module_find(root->unit->module, TFH_STR("output"), output->name);
        if (decl == NULL || (has_evaluated_outputs && !leaves(output->action)))
            continue;
        /* A mark on either side masks both. */
        output->before =
            tfh_marked(arena, output->before != NULL ? output->before : &tfh_null_value,
                       marks_of(suspicions, root->first_task + decl->index, TFH_STR("")));
    }
}
