/* deferrals.c - a depends_on that puts a data source off, whose result forces a replacement. */
#include "config/blocks.h"
#include "lint/causes/arguments.h"
#include "lint/causes/inquiry.h"
#include "lint/causes/premise.h"
#include "lint/causes/trail.h"
#include "lint/table.h"

/* A data source, and the block whose depends_on holds it up: its own, or a call above. */
struct deferral {
    const struct tfh_sketch_instance *data, *block;
    const struct tfh_attribute *depends_on;
};

struct hunt {
    struct tfh_inquiry *inquiry;
    struct tfh_arena *arena;
    struct tfh_table mentions; /* by module and decl: whether it leads to such a data source */
    struct tfh_table seen;     /* the expressions that one argument has led to */
};

static const struct tfh_attribute *depends_on_of(const struct tfh_decl *decl)
{
    return decl->kind == TFH_DECL_CALL ? ((const struct tfh_module_call *)decl)->depends_on
                                       : ((const struct tfh_resource *)decl)->depends_on;
}

static bool reads(const struct tfh_decl *decl, const struct tfh_decl *target)
{
    TFH_EACH (reference, decl->references)
        if (reference->target == target && !reference->orders_only)
            return true;
    return false;
}

/* Whether the block's depends_on names something that can have a change pending.  A data source
 * that reads that very resource waits for it in any case. */
static bool waits(const struct hunt *hunt, const struct tfh_unit *unit, const struct tfh_decl *decl)
{
    for (size_t i = 0; depends_on_of(decl) != NULL && i < decl->references.len; i++) {
        const struct tfh_decl *target = decl->references.items[i].target;
        if (!decl->references.items[i].orders_only)
            continue;
        if (target->kind == TFH_DECL_CALL) {
            const struct tfh_unit *callee =
                unit->callees[((const struct tfh_module_call *)target)->index];
            if (callee == NULL ||
                (hunt->inquiry->census[callee->index].with_callees.flags & TFH_HAS_RESOURCE) != 0)
                return true;
        } else if (tfh_decl_has_mode(target, TFH_MODE_MANAGED) &&
                   (decl->kind == TFH_DECL_CALL || !reads(decl, target))) {
            return true;
        }
    }
    return false;
}

/* `block` is NULL if nothing holds it up, or if the attribute is known without a read. */
static struct deferral deferral_of(const struct hunt *hunt, const struct tfh_sketch_instance *data,
                                   struct tfh_str attribute)
{
    if (!tfh_decl_has_mode(data->decl, TFH_MODE_DATA) ||
        tfh_body_attribute(&tfh_sketch_resource(data)->body, attribute) != NULL)
        return (struct deferral){0};
    const struct tfh_sketch_instance *block = data;
    while (block != NULL && !waits(hunt, block->module->unit, block->decl))
        block = block->module->caller;
    return (struct deferral){data, block, block != NULL ? depends_on_of(block->decl) : NULL};
}

static bool is_held_up(const struct hunt *hunt, const struct tfh_sketch_module *module)
{
    for (; module->caller != NULL; module = module->caller->module)
        if (waits(hunt, module->caller->module->unit, module->caller->decl))
            return true;
    return false;
}

static bool may_mention(struct hunt *hunt, const struct tfh_sketch_module *module,
                        const struct tfh_decl *decl, const struct tfh_expr *within);

static bool may_lead_on(struct hunt *hunt, const struct tfh_sketch_module *module,
                        const struct tfh_decl *decl)
{
    if (decl->kind == TFH_DECL_RESOURCE)
        return tfh_decl_has_mode(decl, TFH_MODE_DATA) &&
               (waits(hunt, module->unit, decl) || is_held_up(hunt, module));
    if (decl->kind == TFH_DECL_CALL) {
        const struct tfh_unit *callee =
            module->unit->callees[((const struct tfh_module_call *)decl)->index];
        unsigned flags =
            callee != NULL ? hunt->inquiry->census[callee->index].with_callees.flags : 0;
        return (flags & TFH_HAS_DEFERRAL) != 0 ||
               ((flags & TFH_HAS_DATA) != 0 &&
                (waits(hunt, module->unit, decl) || is_held_up(hunt, module)));
    }
    if (decl->kind == TFH_DECL_LOCAL)
        return may_mention(hunt, module, decl, NULL);
    struct tfh_sketch_expr input = tfh_sketch_input(module, decl);
    return input.expr != NULL && may_mention(hunt, input.in->module, input.in->decl, input.expr);
}

/* A quick test on references alone, of one argument of `decl` or of all. */
static bool may_mention(struct hunt *hunt, const struct tfh_sketch_module *module,
                        const struct tfh_decl *decl, const struct tfh_expr *within)
{
    static const bool answers[] = {false, true};
    TFH_EACH (reference, decl->references) {
        if (reference->orders_only || (within != NULL && reference->within->expr != within))
            continue;
        const void *pair[] = {module, reference->target};
        const bool *answer = tfh_table_get(&hunt->mentions, TFH_KEY(pair));
        if (answer == NULL && tfh_sketch_afford(module->sketch)) {
            struct tfh_str key = {tfh_copy(hunt->arena, pair, sizeof pair), sizeof pair};
            tfh_table_add(hunt->arena, &hunt->mentions, key, &answers[false]);
            module->sketch->depth++;
            answer = &answers[may_lead_on(hunt, module, reference->target)];
            module->sketch->depth--;
            *tfh_table_slot(hunt->arena, &hunt->mentions, key) = (void *)answer;
        }
        if (answer != NULL && *answer)
            return true;
    }
    return false;
}

static struct deferral in_value(const struct hunt *hunt, const struct tfh_value *value)
{
    struct deferral found = {0};
    struct tfh_placeholder next;
    if (value->kind == TFH_STRING && tfh_is_present(value))
        for (struct tfh_str rest = tfh_text(value);
             found.block == NULL && tfh_placeholder_next(&hunt->inquiry->sketch, &rest, &next);)
            found = deferral_of(hunt, next.instance, next.attribute);
    for (size_t i = 0; found.block == NULL && !tfh_kind_is_primitive(value->kind) && i < value->len;
         i++)
        found = in_value(hunt, value->items[i]);
    return found;
}

static struct deferral in_expression(struct hunt *hunt, struct tfh_sketch_expr at);

struct child_hunt {
    struct hunt *hunt;
    struct tfh_sketch_expr at;
    struct deferral found;
};

static void descend(void *context, const struct tfh_expr *part)
{
    struct child_hunt *descent = context;
    if (descent->found.block == NULL)
        descent->found = in_expression(descent->hunt, tfh_sketch_beside(descent->at, part));
}

/* Looks only into the parts that are sure to make the whole unknown. */
static void descend_into(struct child_hunt *descent, const struct tfh_trail *trail)
{
    static const char *const choosers[] = {"try", "coalesce", "coalescelist", NULL};
    static const char *const pickers[] = {"lookup", "element", "merge", "keys", "length", NULL};
    const struct tfh_expr *expr = trail->at.expr;
    bool is_call = expr->kind == TFH_EXPR_CALL && expr->call.len > 0;
    if (expr->kind == TFH_EXPR_CONDITIONAL) {
        descend(descent, expr->conditional.condition);
    } else if (expr->kind == TFH_EXPR_FOR || expr->kind == TFH_EXPR_TEMPLATE_FOR) {
        if (tfh_trail_follow(tfh_sketch_beside(trail->at, expr->loop->collection)).resource != NULL)
            descend(descent, expr->loop->collection);
    } else if (is_call && tfh_str_among(expr->call.name, choosers) && trail->steps == NULL) {
        descend(descent, expr->call.items[0]);
    } else if (is_call && (trail->steps != NULL || tfh_str_among(expr->call.name, pickers))) {
        struct tfh_sketch_expr first = tfh_sketch_beside(trail->at, expr->call.items[0]);
        if (tfh_trail_follow(first).resource != NULL)
            descend(descent, first.expr);
    } else if (trail->steps == NULL && expr->kind != TFH_EXPR_TRAVERSAL) {
        tfh_expr_children(expr, descend, descent);
    }
}

static struct deferral in_expression(struct hunt *hunt, struct tfh_sketch_expr at)
{
    struct tfh_sketch *sketch = &hunt->inquiry->sketch;
    at.value = tfh_sketch_value(at);
    struct deferral found = in_value(hunt, at.value);
    bool is_call = at.expr->kind == TFH_EXPR_CALL; /* md5() keeps nothing of a placeholder */
    if (found.block != NULL || (!tfh_holds_unknown(at.value) && !is_call))
        return found;
    struct tfh_trail trail = tfh_trail_follow(at);
    if (trail.resource != NULL && trail.steps != NULL)
        return deferral_of(hunt, trail.resource, trail.steps->text);
    const void *pair[] = {trail.at.in, trail.at.expr};
    if (trail.is_lost || trail.decl != NULL ||
        tfh_table_add(hunt->arena, &hunt->seen,
                      (struct tfh_str){tfh_copy(hunt->arena, pair, sizeof pair), sizeof pair},
                      hunt) != NULL)
        return found;
    struct child_hunt descent = {hunt, trail.at};
    sketch->depth += 4;
    descend_into(&descent, &trail);
    sketch->depth -= 4;
    return descent.found;
}

static void report(struct hunt *hunt, struct deferral deferral,
                   const struct tfh_sketch_instance *resource, struct tfh_str path,
                   struct tfh_location argument)
{
    struct tfh_inquiry *inquiry = hunt->inquiry;
    struct tfh_location location = {deferral.depends_on->source, deferral.depends_on->name_span};
    if (deferral.block->module->unit->is_installed ||
        !tfh_inquiry_is_new(inquiry, &tfh_lint_deferred_read, location))
        return;
    bool is_own = deferral.block == deferral.data;
    struct tfh_diag *diag = tfh_lint_report(
        &(struct tfh_lint){.diags = inquiry->diags, .rule = &tfh_lint_deferred_read}, location,
        "depends_on leads to a replacement",
        "Whenever what it names has a change pending, %.*s%s%.*s is not read until the apply. Then "
        "%.*s of %.*s is unknown, which forces its replacement. %s",
        TFH_ARG(deferral.data->decl->address), is_own ? "" : " in ",
        TFH_ARG(is_own ? TFH_STR("") : deferral.block->decl->address), TFH_ARG(path),
        TFH_ARG(resource->decl->address),
        is_own ? "Refer to an attribute of what it names, in place of the data source or of "
                 "depends_on."
               : "Pass an attribute of what it names as an input in place of depends_on, or read "
                 "the data source outside the module.");
    diag->related = (struct tfh_related){argument.source, argument.span, "forces replacement"};
    tfh_inquiry_note(inquiry, diag, resource, path, deferral.data);
}

static bool replaces_if_unknown(const struct tfh_resource *resource,
                                const struct tfh_member *member)
{
    for (const struct tfh_clause *clause = member->facts->replaces.any; clause != NULL;
         clause = clause->next)
        if (clause->test == TFH_IF_ALWAYS || clause->test == TFH_IF_UNKNOWN ||
            clause->test == TFH_IF_NOT_BLANK)
            return member->facts->replaces.all == NULL || tfh_always(member->facts->replaces);
    return tfh_str_is(resource->type, "terraform_data") &&
           tfh_str_is(member->name, "triggers_replace");
}

static void check_argument(struct hunt *hunt, const struct tfh_sketch_instance *instance,
                           struct tfh_str path)
{
    if (tfh_resource_ignores(tfh_sketch_resource(instance), path))
        return;
    struct tfh_written_arguments all = tfh_arguments_at(instance, path);
    TFH_EACH (written, all) {
        if (written->at.expr == NULL ||
            !may_mention(hunt, instance->module, instance->decl, written->at.expr))
            continue;
        hunt->seen = (struct tfh_table){0};
        struct deferral deferral = in_expression(hunt, written->at);
        if (deferral.block != NULL && (hunt->inquiry->sketch.variables != NULL ||
                                       tfh_premises_meet(&hunt->inquiry->sketch, written->premises,
                                                         deferral.block->premises)))
            report(hunt, deferral, instance, path, written->location);
    }
}

static void check_member(struct hunt *hunt, const struct tfh_sketch_instance *instance,
                         const struct tfh_member *member, struct tfh_str above)
{
    const struct tfh_resource *resource = tfh_sketch_resource(instance);
    bool is_block = member->form == TFH_FORM_BLOCK;
    if (!is_block && !replaces_if_unknown(resource, member))
        return;
    struct tfh_str path = tfh_join_address(hunt->arena, above, member->name);
    if (!tfh_resource_writes(resource, path))
        return;
    if (!is_block)
        check_argument(hunt, instance, path);
    else if (tfh_arguments_at(instance, path).len > 0)
        TFH_EACH (inner, *member->shape)
            check_member(hunt, instance, inner, path);
}

/* Whether `body` sets `member`, or something in it, that forces a replacement and may mention such
 * a data source.  This evaluates nothing. */
static bool is_at_risk(struct hunt *hunt, const struct tfh_sketch_module *module,
                       const struct tfh_resource *resource, const struct tfh_body *body,
                       const struct tfh_member *member)
{
    if (member->form != TFH_FORM_BLOCK) {
        const struct tfh_attribute *attribute =
            replaces_if_unknown(resource, member) ? tfh_body_attribute(body, member->name) : NULL;
        return attribute != NULL && may_mention(hunt, module, &resource->decl, attribute->expr);
    }
    struct tfh_diags unheard = {.arena = hunt->arena};
    struct tfh_blocks blocks = tfh_body_blocks(hunt->arena, &unheard, body, member->name, 0);
    TFH_EACH (block, blocks) {
        struct tfh_dynamic dynamic = {.content = block};
        if (tfh_str_is(block->type, "dynamic") &&
            !tfh_dynamic_read(hunt->arena, &unheard, block, &dynamic))
            continue;
        TFH_EACH (inner, *member->shape)
            if (is_at_risk(hunt, module, resource, &dynamic.content->body, inner))
                return true;
    }
    return false;
}

static void check_resource(struct hunt *hunt, struct tfh_sketch_module *module,
                           const struct tfh_resource *resource)
{
    TFH_EACH (member, *module->unit->schemas[resource->decl.index]->shape) {
        if (!is_at_risk(hunt, module, resource, &resource->body, member))
            continue;
        struct tfh_sketch_instances instances = tfh_sketch_expand(module, &resource->decl);
        if (instances.len > 0)
            check_member(hunt, instances.items, member, TFH_STR(""));
    }
}

/* The first instance of each block stands for the rest. */
static void visit(struct hunt *hunt, struct tfh_sketch_module *module)
{
    const struct tfh_unit *unit = module->unit;
    TFH_EACH (decl, unit->module->decls) {
        const struct tfh_resource *resource = (const struct tfh_resource *)*decl;
        bool is_call = (*decl)->kind == TFH_DECL_CALL;
        if (!is_call && ((*decl)->kind != TFH_DECL_RESOURCE || resource->mode != TFH_MODE_MANAGED ||
                         unit->schemas[(*decl)->index] == NULL))
            continue;
        if (!(is_call && may_lead_on(hunt, module, *decl)) &&
            !may_mention(hunt, module, *decl, NULL))
            continue;
        if (!is_call) {
            check_resource(hunt, module, resource);
            continue;
        }
        struct tfh_sketch_instances instances = tfh_sketch_expand(module, *decl);
        if (instances.len > 0 && tfh_sketch_callee(instances.items) != NULL)
            visit(hunt, instances.items->callee);
    }
}

void tfh_deferrals_find(struct tfh_inquiry *inquiry)
{
    visit(&(struct hunt){inquiry, inquiry->sketch.arena}, inquiry->root);
}
