/* sketch.c - expand blocks and evaluate references when they are first asked for. */
#include "lint/causes/sketch.h"

#include "base/ascii.h"
#include "base/limits.h"
#include "config/meta.h"
#include "config/reference.h"
#include "lint/causes/premise.h"
#include "value/convert.h"

/* Private-use characters, which no function escapes or normalises. */
#define OPENING "\xee\x80\x80"
#define CLOSING "\xee\x80\x81"

/* A block with more instances is treated as if their number were not known. */
#define MAX_EXPANSION 2000
#define MAX_EFFORT 2000000
#define MAX_BYTES ((size_t)128 << 20)

/* The value of a resource or call, cut down to one attribute or output. */
struct view {
    struct tfh_str name; /* empty for all of them */
    const struct tfh_value *value;
};

struct tfh_sketch_slot {
    const struct tfh_value *value; /* of a variable, local or output */
    struct tfh_sketch_instances instances;
    struct tfh_table views;
    bool is_expanding, is_expanded;
};

struct sketch_scope {
    struct tfh_scope scope;
    const struct tfh_sketch_instance *in;
};

bool tfh_sketch_afford(struct tfh_sketch *sketch)
{
    return sketch->effort++ < MAX_EFFORT && sketch->depth < TFH_MAX_NESTING &&
           tfh_arena_used(sketch->arena) - sketch->arena_start < MAX_BYTES;
}

struct tfh_str tfh_placeholder_text(const struct tfh_sketch_instance *instance,
                                    struct tfh_str attribute)
{
    return tfh_format(instance->module->sketch->arena, OPENING "%zu.%.*s" CLOSING, instance->number,
                      TFH_ARG(attribute));
}

bool tfh_placeholder_next(const struct tfh_sketch *sketch, struct tfh_str *text,
                          struct tfh_placeholder *found)
{
    size_t start = tfh_str_find(*text, TFH_STR(OPENING));
    if (start == TFH_NOT_FOUND)
        return false;
    struct tfh_str rest = tfh_str_slice(*text, start + strlen(OPENING), text->len);
    size_t end = tfh_str_find(rest, TFH_STR(CLOSING)), number = 0, at = 0;
    if (end == TFH_NOT_FOUND)
        return false;
    for (; at < end && tfh_is_digit(rest.ptr[at]) && number < sketch->instances.len; at++)
        number = number * 10 + (size_t)(rest.ptr[at] - '0');
    /* A function may have cut into it, and users may write these characters too. */
    if (rest.ptr[at] != '.' || number >= sketch->instances.len ||
        sketch->instances.items[number]->decl->kind != TFH_DECL_RESOURCE)
        return false;
    *found =
        (struct tfh_placeholder){tfh_str_slice(*text, 0, start), sketch->instances.items[number],
                                 tfh_str_slice(rest, at + 1, end)};
    *text = tfh_str_slice(rest, end + strlen(CLOSING), rest.len);
    return true;
}

static struct tfh_sketch_module *new_module(struct tfh_sketch *sketch, const struct tfh_unit *unit,
                                            const struct tfh_sketch_instance *caller)
{
    sketch->has_gaps |= unit->module->is_broken;
    struct tfh_sketch_module *module = TFH_NEW(sketch->arena, struct tfh_sketch_module);
    *module = (struct tfh_sketch_module){
        sketch,
        unit,
        caller,
        {module, .premises = caller != NULL ? caller->premises : NULL},
        TFH_ZEROS(sketch->arena, struct tfh_sketch_slot, unit->module->decls.len)};
    return module;
}

struct tfh_sketch_module *tfh_sketch_start(struct tfh_sketch *sketch)
{
    sketch->arena_start = tfh_arena_used(sketch->arena);
    return new_module(sketch, sketch->root, NULL);
}

struct tfh_sketch_module *tfh_sketch_callee(struct tfh_sketch_instance *call)
{
    const struct tfh_unit *caller = call->module->unit;
    const struct tfh_unit *unit =
        caller->callees[((const struct tfh_module_call *)call->decl)->index];
    if (call->callee == NULL && unit != NULL && unit->index < caller->index &&
        tfh_sketch_afford(call->module->sketch))
        call->callee = new_module(call->module->sketch, unit, call);
    return call->callee;
}

static const struct tfh_repetition *repetition_of(const struct tfh_decl *decl)
{
    return decl->kind == TFH_DECL_CALL ? &((const struct tfh_module_call *)decl)->repetition
                                       : &((const struct tfh_resource *)decl)->repetition;
}

/* TFH_NOT_FOUND when the instances cannot be listed. */
static size_t count_instances(struct tfh_arena *arena, const struct tfh_value *value, bool is_count)
{
    if (is_count) {
        value = tfh_convert(arena, value, &tfh_number_type, NULL);
        return value != NULL && tfh_is_present(value) && value->big == NULL && value->small >= 0 &&
                       value->small <= MAX_EXPANSION
                   ? (size_t)value->small
                   : TFH_NOT_FOUND;
    }
    bool has_keys = tfh_kind_is_keyed(value->kind) ||
                    (value->kind == TFH_SET && !tfh_holds_unknown(value) &&
                     (value->len == 0 || value->items[0]->kind == TFH_STRING));
    return tfh_is_present(value) && has_keys && value->len <= MAX_EXPANSION ? value->len
                                                                            : TFH_NOT_FOUND;
}

static struct tfh_sketch_instances expand(struct tfh_sketch_module *module,
                                          const struct tfh_decl *decl)
{
    struct tfh_sketch *sketch = module->sketch;
    struct tfh_arena *arena = sketch->arena;
    const struct tfh_repetition *repetition = repetition_of(decl);
    struct tfh_sketch_instance model = {module, decl, .premises = module->top.premises};
    size_t len = 1;
    if (repetition->enabled != NULL &&
        !tfh_assume(&model.premises, tfh_sketch_attribute(&module->top, repetition->enabled), true))
        return (struct tfh_sketch_instances){0};
    if (tfh_repeats(repetition) != NULL) {
        model.collection = tfh_sketch_attribute(&module->top, tfh_repeats(repetition));
        if (!tfh_assume_some(&model.premises, &model.collection, TFH_NOT_EMPTY))
            return (struct tfh_sketch_instances){0};
        len = count_instances(arena, model.collection.value, repetition->count != NULL);
        model.stands_for_all = len == TFH_NOT_FOUND;
        len = model.stands_for_all ? 1 : len;
    }

    struct tfh_sketch_instance *items = TFH_ARRAY(arena, struct tfh_sketch_instance, len);
    for (size_t i = 0; i < len; i++) {
        items[i] = model;
        items[i].number = sketch->instances.len;
        TFH_PUSH(arena, &sketch->instances, &items[i]);
        if (repetition->count != NULL) {
            items[i].count_index = tfh_integer(arena, (int64_t)i);
        } else if (model.stands_for_all) {
            items[i].each_key = tfh_unknown_not_null(arena, &tfh_string_type);
            items[i].each_value = &tfh_unknown_value;
        } else if (model.collection.value != NULL) {
            items[i].each_key = tfh_value_key_at(arena, model.collection.value, i);
            items[i].each_value = model.collection.value->items[i];
        }
    }
    return (struct tfh_sketch_instances){items, len};
}

struct tfh_sketch_instances tfh_sketch_expand(struct tfh_sketch_module *module,
                                              const struct tfh_decl *decl)
{
    struct tfh_sketch_slot *slot = &module->slots[decl->index];
    if (!slot->is_expanding && tfh_sketch_afford(module->sketch)) {
        slot->is_expanding = true;
        slot->instances = expand(module, decl);
        slot->is_expanded = true;
    }
    return slot->instances;
}

struct tfh_sketch_expr tfh_sketch_input(const struct tfh_sketch_module *module,
                                        const struct tfh_decl *variable)
{
    if (module->caller != NULL)
        TFH_EACH (input, ((const struct tfh_module_call *)module->caller->decl)->inputs)
            if (tfh_str_eq(input->name, variable->name))
                return tfh_sketch_attribute(module->caller, input);
    return (struct tfh_sketch_expr){0};
}

static const struct tfh_value *variable_value(struct tfh_sketch_module *module,
                                              const struct tfh_variable *variable)
{
    struct tfh_sketch *sketch = module->sketch;
    if (module->caller == NULL && sketch->variables == NULL)
        return tfh_variable_unknown(sketch->arena, variable);
    if (module->caller == NULL) {
        const struct tfh_value *value = sketch->variables[variable->decl.index];
        return tfh_is_unknown(value) ? tfh_unknown_not_null(sketch->arena, value->type) : value;
    }
    struct tfh_sketch_expr input = tfh_sketch_input(module, &variable->decl);
    if (input.expr == NULL && variable->default_value == NULL)
        return &tfh_unknown_value;
    struct tfh_diags unheard = {.arena = sketch->arena};
    struct tfh_eval eval = {.arena = sketch->arena, .diags = &unheard, .quiet = 1};
    return tfh_variable_accept(&eval, variable, input.expr != NULL ? tfh_sketch_value(input) : NULL,
                               variable->decl.source, variable->decl.span);
}

static const struct tfh_value *named_value(struct tfh_sketch_module *module,
                                           const struct tfh_decl *decl)
{
    const struct tfh_value **value = &module->slots[decl->index].value;
    if (*value != NULL)
        return *value;
    *value = &tfh_unknown_value; /* for a cycle */
    if (decl->kind == TFH_DECL_VARIABLE)
        return *value = variable_value(module, (const struct tfh_variable *)decl);
    const struct tfh_attribute *written = decl->kind == TFH_DECL_LOCAL
                                              ? ((const struct tfh_local *)decl)->value
                                              : ((const struct tfh_output *)decl)->value;
    if (written != NULL)
        *value = tfh_sketch_value(tfh_sketch_attribute(&module->top, written));
    return *value;
}

static const struct tfh_value *outputs_of(struct tfh_sketch_instance *call, struct tfh_str name)
{
    struct tfh_arena *arena = call->module->sketch->arena;
    struct tfh_sketch_module *callee = tfh_sketch_callee(call);
    if (callee == NULL)
        return &tfh_unknown_value;
    struct TFH_VEC(struct tfh_field) fields = {0};
    TFH_EACH (output, callee->unit->module->outputs) {
        const struct tfh_decl *decl = &(*output)->decl;
        if (name.len > 0 && !tfh_str_eq(name, decl->name))
            continue;
        struct tfh_field field = {decl->name, named_value(callee, decl)};
        TFH_PUSH(arena, &fields, field);
    }
    return tfh_from_fields(arena, NULL, fields.items, fields.len);
}

static struct tfh_field attribute_of(const struct tfh_sketch_instance *instance,
                                     const struct tfh_member *member)
{
    bool has_text =
        member->type->kind == TFH_STRING &&
        ((member->flags & TFH_MEMBER_COMPUTED) != 0 ||
         tfh_body_attribute(&tfh_sketch_resource(instance)->body, member->name) != NULL);
    return (struct tfh_field){member->name,
                              has_text ? tfh_string(instance->module->sketch->arena,
                                                    tfh_placeholder_text(instance, member->name))
                                       : &tfh_unknown_value};
}

static const struct tfh_value *attributes_of(const struct tfh_sketch_instance *instance,
                                             struct tfh_str name)
{
    struct tfh_arena *arena = instance->module->sketch->arena;
    const struct tfh_shape *shape = tfh_sketch_shape(instance);
    const struct tfh_member *named = shape != NULL ? tfh_shape_member(shape, name) : NULL;
    if (shape == NULL || (name.len > 0 && named == NULL))
        return &tfh_unknown_value;
    size_t len = named != NULL ? 1 : shape->len;
    struct tfh_field *fields = TFH_ARRAY(arena, struct tfh_field, len);
    for (size_t i = 0; i < len; i++)
        fields[i] = attribute_of(instance, named != NULL ? named : &shape->items[i]);
    return tfh_from_fields(arena, NULL, fields, len);
}

static const struct tfh_value *view_of(struct tfh_sketch_module *module,
                                       const struct tfh_decl *decl, struct tfh_str name)
{
    struct tfh_arena *arena = module->sketch->arena;
    const struct tfh_repetition *repetition = repetition_of(decl);
    struct tfh_sketch_instances instances = tfh_sketch_expand(module, decl);
    if (!module->slots[decl->index].is_expanded ||
        (repetition->for_each != NULL && instances.len > 0 && instances.items->stands_for_all))
        return &tfh_unknown_value;

    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, instances.len);
    struct tfh_field *fields = TFH_ARRAY(arena, struct tfh_field, instances.len);
    for (size_t i = 0; i < instances.len; i++) {
        struct tfh_sketch_instance *instance = &instances.items[i];
        items[i] = decl->kind == TFH_DECL_CALL ? outputs_of(instance, name)
                                               : attributes_of(instance, name);
        if (instance->each_key != NULL)
            fields[i] = (struct tfh_field){tfh_text(instance->each_key), items[i]};
    }
    if (repetition->count != NULL)
        return tfh_tuple(arena, items, instances.len);
    if (repetition->for_each != NULL)
        return tfh_from_fields(arena, NULL, fields, instances.len);
    return instances.len > 0 ? items[0] : &tfh_null_value;
}

/* Only the output or attribute that the traversal goes on to is worked out. */
static const struct tfh_value *block_value(struct tfh_sketch_module *module,
                                           const struct tfh_meaning *meaning,
                                           const struct tfh_expr *traversal)
{
    size_t at = meaning->used + (tfh_repeats(repetition_of(meaning->decl)) != NULL);
    const struct tfh_access *steps = traversal->traversal.items;
    struct tfh_str name = at < traversal->traversal.len && steps[at].kind == TFH_ACCESS_NAME
                              ? steps[at].name
                              : TFH_STR("");
    struct tfh_arena *arena = module->sketch->arena;
    struct tfh_table *views = &module->slots[meaning->decl->index].views;
    struct view *view = tfh_table_get(views, name);
    if (view == NULL) {
        view = tfh_copy(arena, &(struct view){name, &tfh_unknown_value}, sizeof *view);
        tfh_table_add(arena, views, name, view);
        view->value = view_of(module, meaning->decl, name);
    }
    return view->value;
}

static const struct tfh_value *resolve(const struct tfh_scope *base, struct tfh_eval *eval,
                                       const struct tfh_expr *traversal, size_t *used)
{
    const struct tfh_sketch_instance *in = ((const struct sketch_scope *)base)->in;
    struct tfh_sketch *sketch = in->module->sketch;
    struct tfh_meaning meaning = tfh_reference_meaning(in->module->unit->module, traversal);
    if (meaning.decl == NULL) {
        struct tfh_module_scope rest = tfh_module_scope(in->module->unit, sketch->root);
        rest.count_index = in->count_index;
        rest.each_key = in->each_key;
        rest.each_value = in->each_value;
        return rest.scope.resolve(&rest.scope, eval, traversal, used);
    }
    *used = meaning.used;
    sketch->depth += eval->depth;
    const struct tfh_value *value =
        meaning.subject == TFH_SUBJECT_RESOURCE || meaning.subject == TFH_SUBJECT_CALL
            ? block_value(in->module, &meaning, traversal)
            : named_value(in->module, meaning.decl);
    sketch->depth -= eval->depth;
    return value;
}

static const struct tfh_value *evaluate(struct tfh_sketch_expr at)
{
    struct tfh_sketch *sketch = at.in->module->sketch;
    struct sketch_scope scope = {{resolve}, at.in};
    struct tfh_diags unheard = {.arena = sketch->arena};
    struct tfh_eval eval = {.arena = sketch->arena,
                            .diags = &unheard,
                            .source = at.source,
                            .fs = sketch->root->module->fs,
                            .scope = &scope.scope,
                            .bindings = at.bindings,
                            .phase = TFH_PHASE_VALIDATE,
                            .root_folder = sketch->root->module->folder,
                            .cache = sketch->cache,
                            .is_opentofu = sketch->root->is_opentofu,
                            .quiet = 1};
    sketch->depth += 4;
    const struct tfh_value *value = tfh_evaluate(&eval, at.expr);
    sketch->depth -= 4;
    return eval.n_errors == 0 ? value : &tfh_unknown_value;
}

/* Many trails end in the same call, which may well read and decode a file. */
static const struct tfh_value *value_of_call(struct tfh_sketch_expr at)
{
    struct tfh_sketch *sketch = at.in->module->sketch;
    const void *pair[] = {at.in, at.expr};
    const struct tfh_value *value = tfh_table_get(&sketch->calls, TFH_KEY(pair));
    if (value == NULL) {
        value = evaluate(at);
        tfh_table_add(sketch->arena, &sketch->calls, tfh_str_copy(sketch->arena, TFH_KEY(pair)),
                      value);
    }
    return value;
}

const struct tfh_value *tfh_sketch_value(struct tfh_sketch_expr at)
{
    if (at.value != NULL)
        return at.value;
    if (!tfh_sketch_afford(at.in->module->sketch))
        return &tfh_unknown_value;
    return at.expr->kind == TFH_EXPR_CALL && at.bindings == NULL ? value_of_call(at) : evaluate(at);
}
