/* trail.c - take one reference, object or conditional at a time. */
#include "lint/causes/trail.h"

#include <stdlib.h>

#include "config/reference.h"
#include "lint/causes/identity.h"
#include "value/convert.h"

#define MAX_MOVES 200

static struct tfh_arena *arena_of(const struct tfh_trail *trail)
{
    return trail->at.in->module->sketch->arena;
}

const struct tfh_value *tfh_sketch_truth(struct tfh_sketch_expr at)
{
    const struct tfh_value *value =
        tfh_convert(at.in->module->sketch->arena, tfh_sketch_value(at), &tfh_bool_type, NULL);
    return value != NULL && tfh_is_present(value) ? value : NULL;
}

static void push(struct tfh_trail *trail, struct tfh_str text, bool is_known)
{
    struct tfh_trail_step step = {text, is_known, trail->steps};
    trail->steps = tfh_copy(arena_of(trail), &step, sizeof step);
}

static void push_key(struct tfh_trail *trail, struct tfh_sketch_expr key)
{
    struct tfh_arena *arena = arena_of(trail);
    const struct tfh_value *text =
        tfh_convert(arena, tfh_sketch_value(key), &tfh_string_type, NULL);
    struct tfh_identity identity;
    if (text != NULL && tfh_is_present(text))
        push(trail, tfh_text(text), true);
    else if (tfh_identify(key, &identity))
        push(trail, identity.text, false);
    else
        trail->is_lost = true;
}

/* Puts the traversal's steps from `first` on before those that wait.  False for a splat. */
static bool push_steps(struct tfh_trail *trail, size_t first)
{
    const struct tfh_expr *traversal = trail->at.expr;
    for (size_t i = first; i < traversal->traversal.len; i++)
        if (tfh_access_is_splat(&traversal->traversal.items[i]))
            return false;
    for (size_t i = traversal->traversal.len; i-- > first && !trail->is_lost;) {
        const struct tfh_access *access = &traversal->traversal.items[i];
        if (access->kind == TFH_ACCESS_NAME)
            push(trail, access->name, true);
        else
            push_key(trail, tfh_sketch_beside(trail->at, access->key));
    }
    return true;
}

/* TFH_NOT_FOUND unless the step is a number below `len`. */
static size_t index_of(const struct tfh_trail_step *step, size_t len)
{
    size_t index = 0;
    for (size_t i = 0; i < step->text.len && index < len; i++) {
        size_t digit = (size_t)(step->text.ptr[i] - '0');
        if (digit > 9)
            return TFH_NOT_FOUND;
        index = index * 10 + digit;
    }
    return step->is_known && index < len ? index : TFH_NOT_FOUND;
}

static int compare_keys(const void *key, const void *instance)
{
    return tfh_str_cmp(*(const struct tfh_str *)key,
                       tfh_text(((const struct tfh_sketch_instance *)instance)->each_key));
}

/* Takes the instance key off the steps, if the block has one.  NULL when it picks none. */
static struct tfh_sketch_instance *pick_instance(struct tfh_trail *trail)
{
    struct tfh_sketch_instances all = tfh_sketch_expand(trail->at.in->module, trail->decl);
    const struct tfh_trail_step *step = trail->steps;
    struct tfh_sketch_instance *picked = all.items;
    if (all.len == 0 || picked->collection.in == NULL)
        return all.len > 0 ? picked : NULL;
    if (step == NULL)
        return NULL;
    if (picked->count_index != NULL && index_of(step, all.len) != TFH_NOT_FOUND)
        picked += index_of(step, all.len);
    else if (picked->stands_for_all)
        trail->keys =
            tfh_format(arena_of(trail), "%.*s[%.*s]", TFH_ARG(trail->keys), TFH_ARG(step->text));
    else if (picked->each_key != NULL && step->is_known)
        picked = bsearch(&step->text, all.items, all.len, sizeof *all.items, compare_keys);
    else
        picked = NULL;
    if (picked != NULL)
        trail->steps = step->next;
    return picked;
}

static bool enter_call(struct tfh_trail *trail)
{
    struct tfh_trail inside = *trail;
    struct tfh_sketch_instance *call = pick_instance(&inside);
    struct tfh_sketch_module *callee = call != NULL ? tfh_sketch_callee(call) : NULL;
    if (callee == NULL || inside.steps == NULL)
        return false;
    const struct tfh_output *output = (const struct tfh_output *)tfh_module_find(
        callee->unit->module, TFH_STR("output"), inside.steps->text);
    if (output == NULL || output->value == NULL)
        return false;
    *trail = (struct tfh_trail){.at = tfh_sketch_attribute(&callee->top, output->value),
                                .steps = inside.steps->next,
                                .keys = inside.keys};
    return true;
}

static bool enter_decl(struct tfh_trail *trail, const struct tfh_decl *decl)
{
    struct tfh_sketch_module *module = trail->at.in->module;
    struct tfh_sketch_expr next = {0};
    if (decl->kind == TFH_DECL_LOCAL)
        next = tfh_sketch_attribute(&module->top, ((const struct tfh_local *)decl)->value);
    else if (decl->kind == TFH_DECL_VARIABLE)
        next = tfh_sketch_input(module, decl);
    if (next.expr != NULL) {
        trail->at = next;
        return true;
    }
    trail->decl = decl;
    if (decl->kind == TFH_DECL_RESOURCE)
        trail->resource = pick_instance(trail);
    return decl->kind == TFH_DECL_CALL && enter_call(trail);
}

/* each.value is an element of the collection.  A key that is not known is a step of its own, so
 * that two blocks with one for_each agree on it. */
static bool enter_each(struct tfh_trail *trail, bool is_key)
{
    const struct tfh_sketch_instance *in = trail->at.in;
    struct tfh_identity all;
    if (in->stands_for_all && !tfh_identify(in->collection, &all))
        trail->is_lost = true;
    else if (!in->stands_for_all)
        push(trail, tfh_text(in->each_key), true);
    else if (is_key || in->collection.value->kind == TFH_SET)
        push(trail, TFH_STR("(key)"), false);
    else
        push(trail, tfh_format(arena_of(trail), "%.*s[(key)]", TFH_ARG(all.text)), false);
    trail->at = in->collection;
    return true;
}

static bool follow_traversal(struct tfh_trail *trail)
{
    const struct tfh_expr *expr = trail->at.expr;
    const struct tfh_sketch_instance *in = trail->at.in;
    if (expr->traversal.base != NULL) {
        if (!push_steps(trail, 0))
            return false;
        trail->at = tfh_sketch_beside(trail->at, expr->traversal.base);
        return true;
    }
    if (tfh_binding_find(trail->at.bindings, expr->traversal.root) != NULL)
        return false;
    struct tfh_meaning meaning = tfh_reference_meaning(in->module->unit->module, expr);
    if (meaning.subject == TFH_SUBJECT_EACH && in->each_key != NULL) {
        bool is_key = tfh_str_is(meaning.name, "key");
        return (in->stands_for_all || !is_key) && push_steps(trail, meaning.used) &&
               enter_each(trail, is_key);
    }
    return meaning.decl != NULL && push_steps(trail, meaning.used) && !trail->is_lost &&
           enter_decl(trail, meaning.decl);
}

/* The part of a written object or tuple that the next step names, or NULL. */
static const struct tfh_expr *pick_part(const struct tfh_expr *expr,
                                        const struct tfh_trail_step *step)
{
    if (expr->kind == TFH_EXPR_TUPLE) {
        size_t index = index_of(step, expr->list.len);
        return index != TFH_NOT_FOUND ? expr->list.items[index] : NULL;
    }
    for (size_t i = expr->object.len; step->is_known && i-- > 0;) {
        const struct tfh_expr *key = expr->object.items[i].key;
        if (key->kind != TFH_EXPR_STRING && key->kind != TFH_EXPR_JSON_STRING)
            return NULL;
        if (tfh_str_eq(tfh_expr_string(key), step->text))
            return expr->object.items[i].value;
    }
    return NULL;
}

static bool move_on(struct tfh_trail *trail)
{
    const struct tfh_expr *expr = trail->at.expr, *next = NULL;
    const struct tfh_value *truth;
    switch (expr->kind) {
    case TFH_EXPR_TRAVERSAL:
        return follow_traversal(trail);
    case TFH_EXPR_PARENS:
    case TFH_EXPR_WRAP:
        next = expr->inner;
        break;
    case TFH_EXPR_JSON_STRING:
        next = expr->json_string.as_template;
        break;
    case TFH_EXPR_CONDITIONAL:
        truth = tfh_sketch_truth(tfh_sketch_beside(trail->at, expr->conditional.condition));
        if (truth != NULL)
            next = truth->boolean ? expr->conditional.if_true : expr->conditional.if_false;
        break;
    case TFH_EXPR_TUPLE:
    case TFH_EXPR_OBJECT:
        next = trail->steps != NULL ? pick_part(expr, trail->steps) : NULL;
        trail->steps = next != NULL ? trail->steps->next : trail->steps;
        break;
    default:
        break;
    }
    if (next != NULL)
        trail->at = tfh_sketch_beside(trail->at, next);
    return next != NULL;
}

struct tfh_trail tfh_trail_follow(struct tfh_sketch_expr from)
{
    struct tfh_trail trail = {.at = from};
    struct tfh_sketch *sketch = from.in->module->sketch;
    sketch->depth += 4;
    for (size_t moves = 0; from.expr != NULL && !trail.is_lost; moves++) {
        trail.is_lost = moves == MAX_MOVES || !tfh_sketch_afford(sketch);
        if (trail.is_lost || !move_on(&trail))
            break;
    }
    sketch->depth -= 4;
    return trail;
}
