/* objects.c - plan a managed object whose values hold symbols. */
#include "changes/difference.h"
#include "config/body.h"
#include "plan/symbolic/certainty.h"
#include "plan/symbolic/rewording.h"
#include "plan/symbolic/symbolic_walk.h"

const struct tfh_value *tfh_name_symbol(struct tfh_arena *arena, struct tfh_str name,
                                        unsigned flags)
{
    return tfh_symbolic(arena, &tfh_unknown_value,
                        (struct tfh_symbol){TFH_SYMBOL_NAME, name, .flags = flags});
}

const struct tfh_value *tfh_open_object(struct tfh_eval *eval, const struct tfh_value *origin,
                                        const struct tfh_value *written)
{
    if (written->len == 0)
        return origin;
    /* Only a schema says which arguments are secrets. */
    struct tfh_edited suspected = {written};
    for (size_t i = 0; i < written->len; i++)
        tfh_edit_item(eval->arena, &suspected, i,
                      tfh_marked(eval->arena, written->items[i], TFH_MAY_BE_SECRET));
    written = tfh_edited_value(eval->arena, suspected);
    return tfh_symbolic(
        eval->arena, origin,
        (struct tfh_symbol){TFH_SYMBOL_CALL, TFH_STR("merge"), TFH_OPERANDS(origin, written)});
}

/* The sum of the domains of the dynamic blocks in `value`. */
static uint64_t guards_of(struct tfh_eval *eval, const struct tfh_value *value,
                          const struct tfh_type *type)
{
    struct tfh_stand_ins stand_ins = {eval};
    tfh_stand_in(&stand_ins, value, type);
    return stand_ins.guards;
}

/* What an error left unknown is taken to be the same on both sides. */
static const struct tfh_value *despite_errors(struct tfh_arena *arena,
                                              const struct tfh_value *value)
{
    if (value == NULL || !tfh_lacks_symbols(value))
        return value;
    return tfh_symbols_from(arena, value, tfh_name_symbol(arena, TFH_STR("(an error)"), 0));
}

/* All that is written, with what our schema has no place for. */
static const struct tfh_value *without_schema(struct tfh_frame *frame, const struct tfh_decl *decl)
{
    struct tfh_unit unit = *frame->scope.unit;
    size_t n_diags = frame->eval.diags->len;
    unit.schemas =
        TFH_ZEROS(frame->eval.arena, const struct tfh_resource_schema *, unit.module->decls.len);
    const struct tfh_value *written = tfh_body_evaluate(&frame->eval, &unit, decl, NULL);
    frame->eval.diags->len = n_diags;
    return written;
}

/* Leaves the strays that the edit changes, those that it takes away included. */
static void keep_edited_strays(struct tfh_arena *arena, struct tfh_instance *instance,
                               const struct tfh_instance *base)
{
    const struct tfh_value *now = instance->symbolic->shapeless, *old = base->symbolic->shapeless;
    struct tfh_paths edited = {0};
    TFH_EACH (stray, instance->strays)
        if (old == NULL || !tfh_sides_same(tfh_value_get(old, stray->items[0].text),
                                           tfh_value_get(now, stray->items[0].text)))
            TFH_PUSH(arena, &edited, *stray);
    TFH_EACH (stray, base->strays)
        if (now == NULL || tfh_value_get(now, stray->items[0].text) == NULL)
            TFH_PUSH(arena, &edited, *stray);
    instance->strays = edited;
}

const struct tfh_value *tfh_instance_note_written(struct tfh_frame *frame,
                                                  struct tfh_instance *instance,
                                                  const struct tfh_value *configured)
{
    struct tfh_arena *arena = frame->eval.arena;
    struct tfh_symbolic_instance *notes = TFH_NEW(arena, struct tfh_symbolic_instance);
    notes->written = despite_errors(arena, configured);
    notes->provider = despite_errors(arena, tfh_walk_provider(frame, instance->group));
    notes->stand_ins.eval = &frame->eval;
    instance->symbolic = notes;
    if (instance->strays.len > 0)
        notes->shapeless = without_schema(frame, &instance->group->resource->decl);
    if (tfh_base_of(instance) != NULL)
        keep_edited_strays(arena, instance, tfh_base_of(instance));
    return notes->written;
}

static const struct tfh_type *object_type(const struct tfh_instance *instance)
{
    const struct tfh_resource_schema *schema = instance->group->schema;
    return schema != NULL ? schema->shape->type : NULL;
}

/* Terraform also updates an object for a new mark, or a new type where any will do. */
static bool are_identical(const struct tfh_value *a, const struct tfh_value *b)
{
    if (a == b || a == NULL || b == NULL)
        return a == b;
    if ((a->marks ^ b->marks) & TFH_SENSITIVE)
        return false;
    if (!tfh_is_container(a) || !tfh_is_container(b))
        return tfh_value_same(a, b);
    if (a->kind != b->kind || a->len != b->len)
        return false;
    for (size_t i = 0; i < a->len; i++)
        if ((tfh_has_keys(a) && !tfh_str_eq(a->keys[i], b->keys[i])) ||
            !are_identical(a->items[i], b->items[i]))
            return false;
    return true;
}

static const struct tfh_value *provider_stand_in(struct tfh_stand_ins *stand_ins,
                                                 const struct tfh_value *provider)
{
    return tfh_stand_in(stand_ins, provider, provider != NULL ? provider->type : NULL);
}

/* The base's object after one more run, which fills in what a provider derives only from a state.
 * What that run would change is no effect of the edit. */
static const struct tfh_value *settled_prior(struct tfh_stand_ins *stand_ins,
                                             const struct tfh_instance *base)
{
    struct tfh_arena *arena = stand_ins->eval->arena;
    const struct tfh_symbolic_instance *notes = base->symbolic;
    const struct tfh_value *prior = tfh_stand_in(stand_ins, notes->recorded, object_type(base));
    struct tfh_object_request request = {base->group->resource, base->group->schema,
                                         tfh_stand_in(stand_ins, notes->written, object_type(base)),
                                         provider_stand_in(stand_ins, notes->provider), prior};
    struct tfh_change again = {0};
    if (request.schema != NULL)
        tfh_plan_object(arena, &request, &again);
    if (again.action != TFH_ACTION_UPDATE || again.after->len != prior->len)
        return prior;
    struct tfh_edited edited = {prior};
    for (size_t i = 0; i < prior->len; i++)
        if (!tfh_holds_unknown(again.after->items[i]))
            tfh_edit_item(arena, &edited, i, again.after->items[i]);
    return tfh_edited_value(arena, edited);
}

bool tfh_stand_ins_enter(struct tfh_instance *instance, struct tfh_object_request *request,
                         bool may_fire)
{
    struct tfh_symbolic_instance *notes = instance->symbolic;
    struct tfh_stand_ins *stand_ins = &notes->stand_ins;
    const struct tfh_instance *base = tfh_base_of(instance);
    if (base != NULL && !may_fire && instance->strays.len == 0 &&
        are_identical(notes->written, base->symbolic->written) &&
        are_identical(notes->provider, base->symbolic->provider)) {
        struct tfh_change *change = &instance->change;
        instance->value = base->value;
        notes->origin = base->symbolic->origin;
        change->before = change->after = tfh_change_is_move(change)
                                             ? tfh_baseline_object(stand_ins->eval, instance)
                                             : base->change.after;
        change->configured = base->change.configured;
        return false;
    }
    if (base != NULL && request->prior == base->symbolic->recorded)
        request->prior = settled_prior(stand_ins, base);
    notes->prior = request->prior;
    const struct tfh_value *written = notes->written;
    if (base != NULL)
        written = tfh_doubt_reworded(stand_ins->eval->arena, base->symbolic->written, written,
                                     instance->change.address);
    notes->compared = written;
    request->configured = tfh_stand_in(stand_ins, written, object_type(instance));
    request->provider = provider_stand_in(stand_ins, notes->provider);
    return true;
}

const struct tfh_value *tfh_baseline_object(const struct tfh_eval *base,
                                            const struct tfh_instance *instance)
{
    struct tfh_eval eval = *base;
    struct tfh_stand_ins stand_ins = {&eval};
    const struct tfh_instance *made = tfh_base_of(instance);
    return tfh_stand_ins_as_text(
        &stand_ins, tfh_stand_in(&stand_ins, made->symbolic->recorded, object_type(made)));
}

/* One block stands for all that a dynamic block makes, so their number is compared apart. */
static bool has_other_guards(const struct tfh_instance *instance, struct tfh_str name)
{
    struct tfh_eval *eval = instance->symbolic->stand_ins.eval;
    const struct tfh_value *before = tfh_value_get(tfh_base_of(instance)->symbolic->written, name);
    const struct tfh_value *after = tfh_value_get(instance->symbolic->written, name);
    const struct tfh_type *type =
        object_type(instance) != NULL ? tfh_type_attribute(object_type(instance), name) : NULL;
    return !tfh_sides_same(before, after) &&
           tfh_ignore_depth(instance->group->resource, name) > 1 &&
           guards_of(eval, before, type) != guards_of(eval, after, type);
}

static struct tfh_path path_to(struct tfh_arena *arena, struct tfh_str name)
{
    struct tfh_path path = {0};
    TFH_PUSH(arena, &path, tfh_name_step(name));
    return path;
}

/* Whether the action stands whatever the symbols turn out to be.  Adds doubts of dynamic blocks. */
static bool is_certain(struct tfh_instance *instance)
{
    struct tfh_stand_ins *stand_ins = &instance->symbolic->stand_ins;
    struct tfh_arena *arena = stand_ins->eval->arena;
    struct tfh_change *change = &instance->change;
    bool is_replaced = tfh_action_replaces(change->action), is_edited = false, is_sure = false;
    for (struct tfh_zip zip = {change->before, change->after}; tfh_zip_next(&zip);) {
        struct tfh_str name = tfh_zip_key(&zip);
        bool is_guarded = has_other_guards(instance, name);
        if (tfh_sides_same(zip.before, zip.after)) {
            if (is_guarded && !is_replaced)
                TFH_PUSH(arena, &change->unsure,
                         (struct tfh_unsure){path_to(arena, name),
                                             TFH_STR("How many of these there are changes, and is "
                                                     "not known offline.")});
            continue;
        }
        is_edited = true;
        if (!is_replaced)
            is_sure |= !is_guarded && tfh_surely_differ(stand_ins, zip.before, zip.after);
        else if (!is_guarded && tfh_change_is_forced_by(change, name))
            TFH_EACH (path, change->replace_paths)
                is_sure |= tfh_str_eq(path->items[0].text, name) &&
                           tfh_surely_differ(stand_ins, tfh_value_at(arena, change->before, *path),
                                             tfh_value_at(arena, change->after, *path));
    }
    return is_sure || !is_edited || (is_replaced && change->replace_paths.len == 0);
}

/* Whether the object would be replaced if the argument, as it is written, had a new value. */
static bool forces_replacement(struct tfh_instance *instance, struct tfh_str name)
{
    struct tfh_symbolic_instance *notes = instance->symbolic;
    struct tfh_stand_ins *stand_ins = &notes->stand_ins;
    struct tfh_object_request request = {
        instance->group->resource, instance->group->schema,
        tfh_stand_in(stand_ins, notes->written, object_type(instance)),
        provider_stand_in(stand_ins, notes->provider), notes->prior};
    struct tfh_change change = {0};
    tfh_plan_object(stand_ins->eval->arena, &request, &change);
    return tfh_change_is_forced_by(&change, name);
}

static void name_doubts(struct tfh_arena *arena, struct tfh_instance *instance)
{
    const struct tfh_symbolic_instance *notes = instance->symbolic;
    /* An object that is made anew gets its arguments, whatever they turn out to be. */
    if (!tfh_action_keeps(instance->change.action))
        instance->change.unsure.len = 0;
    TFH_EACH (doubt, instance->change.unsure) {
        struct tfh_str name = doubt->path.len > 0 ? doubt->path.items[0].text : TFH_STR("");
        const struct tfh_value *argument = tfh_value_get(notes->written, name);
        if (argument == NULL || notes->compared == NULL)
            continue;
        const struct tfh_symbol *doubted = tfh_symbol_within(argument, TFH_SYMBOL_DOUBTED);
        if (doubted != NULL)
            doubt->why =
                tfh_format(arena, "It depends on %.*s, which may change.", TFH_ARG(doubted->cause));
        else if (argument != tfh_value_get(notes->compared, name))
            doubt->why = forces_replacement(instance, name)
                             ? TFH_STR("It is worked out another way, and may come to the same. If "
                                       "not, the object is replaced.")
                             : TFH_STR("It is worked out another way, and may come to the same.");
    }
}

/* Each unknown that the planner made is a part of `doubted` if it is unsure, and else of `origin`.
 */
static const struct tfh_value *with_origins(struct tfh_arena *arena, const struct tfh_value *object,
                                            const struct tfh_value *origin,
                                            const struct tfh_value *doubted)
{
    const struct tfh_value *sure = tfh_symbols_from(arena, object, origin);
    if (sure == object || doubted == NULL || !tfh_is_present(object))
        return sure;
    const struct tfh_value *unsure = tfh_symbols_from(arena, object, doubted);
    struct tfh_edited edited = {sure};
    for (size_t i = 0; i < object->len; i++) {
        const struct tfh_value *item = object->items[i];
        if (tfh_is_unknown(item) ? item->marks & TFH_UNSURE : item->deep & TFH_UNSURE_RESOURCE)
            tfh_edit_item(arena, &edited, i, unsure->items[i]);
    }
    return tfh_edited_value(arena, edited);
}

/* terraform_data gives its input back once it is applied.  Terraform forgets its marks there, but a
 * report must not. */
static const struct tfh_value *with_output(const struct tfh_walk *walk, struct tfh_arena *arena,
                                           const struct tfh_instance *instance)
{
    const struct tfh_plan_request *request = walk->request;
    const struct tfh_value *object = instance->value;
    size_t output = tfh_str_search(object->keys, object->len, TFH_STR("output"));
    if (!tfh_str_is(instance->group->provider_name, TFH_BUILTIN_PROVIDER) ||
        output == TFH_NOT_FOUND)
        return object;
    const struct tfh_value *input =
        tfh_value_get(request->mark != NULL
                          ? request->mark(request->mark_context, arena, &instance->change, object)
                          : object,
                      TFH_STR("input"));
    struct tfh_edited edited = {object};
    tfh_edit_item(
        arena, &edited, output,
        tfh_marked(arena, tfh_unmarked_deep(arena, input, TFH_SECRET),
                   input->deep & TFH_SECRET && tfh_holds_unknown(input) ? TFH_MAY_BE_SECRET : 0));
    return tfh_edited_value(arena, edited);
}

/* An attribute that stays as it was is the base's very symbol, and one that is taken as it is
 * written is the written one. */
static const struct tfh_value *symbols_of(struct tfh_instance *instance)
{
    struct tfh_symbolic_instance *notes = instance->symbolic;
    struct tfh_arena *arena = notes->stand_ins.eval->arena;
    const struct tfh_value *planned = instance->value;
    const struct tfh_instance *base = tfh_base_of(instance);
    if (!tfh_has_keys(planned))
        return planned;
    struct tfh_edited edited = {planned};
    for (size_t i = 0; i < planned->len; i++) {
        const struct tfh_value *item = planned->items[i], *known = NULL;
        if (tfh_is_null(item))
            continue;
        struct tfh_str name = planned->keys[i];
        if (base != NULL && notes->prior != NULL && !tfh_holds_unknown(item) &&
            are_identical(item, tfh_value_get(notes->prior, name)))
            known = tfh_value_get(base->symbolic->recorded, name);
        else if (!tfh_lacks_symbols(item) &&
                 are_identical(item, tfh_value_get(instance->change.configured, name)))
            known = tfh_value_get(notes->written, name);
        tfh_edit_item(arena, &edited, i,
                      known != NULL ? known : tfh_stood_for(&notes->stand_ins, item));
    }
    return tfh_edited_value(arena, edited);
}

static void give_symbols(const struct tfh_walk *walk, struct tfh_instance *instance)
{
    struct tfh_symbolic_instance *notes = instance->symbolic;
    struct tfh_eval *eval = notes->stand_ins.eval;
    struct tfh_arena *arena = eval->arena;
    const struct tfh_change *change = &instance->change;
    const struct tfh_instance *base = tfh_base_of(instance);
    bool is_base = walk->request->baseline == NULL;
    const struct tfh_value *doubted =
        is_base ? NULL : tfh_name_symbol(arena, change->address, TFH_SYMBOL_DOUBTED);
    notes->origin = tfh_name_symbol(arena, change->address, is_base ? 0 : TFH_SYMBOL_PENDING);
    if (instance->group->schema != NULL && tfh_has_keys(instance->value)) {
        instance->value = with_origins(arena, symbols_of(instance), notes->origin, doubted);
        if (is_base)
            notes->recorded = instance->value = with_output(walk, arena, instance);
        return;
    }
    notes->recorded = notes->written;
    if (tfh_action_keeps(change->action))
        notes->origin = base != NULL && change->action == TFH_ACTION_NONE && change->unsure.len == 0
                            ? base->symbolic->origin
                            : doubted;
    bool is_ignoring = base != NULL && change->suppressed.len > 0;
    instance->value = tfh_open_object(eval, notes->origin,
                                      is_ignoring ? tfh_stood_for(&notes->stand_ins, change->after)
                                                  : notes->written);
}

void tfh_stand_ins_leave(const struct tfh_walk *walk, struct tfh_instance *instance)
{
    struct tfh_symbolic_instance *notes = instance->symbolic;
    struct tfh_stand_ins *stand_ins = &notes->stand_ins;
    struct tfh_change *change = &instance->change;
    if (notes->origin != NULL)
        return;
    if (tfh_base_of(instance) != NULL && notes->prior != NULL)
        notes->may_be_same = !is_certain(instance);
    name_doubts(stand_ins->eval->arena, instance);
    give_symbols(walk, instance);
    if (walk->request->baseline == NULL)
        return;
    change->before = tfh_stand_ins_as_text(stand_ins, change->before);
    change->after = tfh_stand_ins_as_text(stand_ins, change->after);
    change->configured = tfh_stand_ins_as_text(stand_ins, change->configured);
    TFH_EACH (entry, change->suppressed) {
        entry->before = tfh_stand_ins_as_text(stand_ins, entry->before);
        entry->after = tfh_stand_ins_as_text(stand_ins, entry->after);
    }
}
