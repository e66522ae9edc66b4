/* create_first.c - create_before_destroy that is overruled, or that collides with a fixed name. */
#include "config/order.h"
#include "config/reference.h"
#include "lint/causes/arguments.h"
#include "lint/causes/identity.h"
#include "lint/causes/inquiry.h"
#include "lint/table.h"

/* Where create_before_destroy is written; the header, if an override file has it. */
static struct tfh_location order_location(const struct tfh_resource *resource)
{
    const struct tfh_attribute *written = tfh_written_order(resource);
    return written != NULL ? (struct tfh_location){written->source, written->name_span}
                           : tfh_decl_location(&resource->decl);
}

static void report_overruled(struct tfh_diags *diags, const struct tfh_resource *resource,
                             const struct tfh_resource *dependant)
{
    struct tfh_diag *diag = tfh_lint_report(
        &(struct tfh_lint){.diags = diags, .rule = &tfh_lint_order_overruled},
        order_location(resource), "create_before_destroy = false is overruled",
        "%.*s depends on %.*s and has create_before_destroy, which Terraform passes on to all that "
        "it depends on. So the new object is made first here too, and the old one is destroyed "
        "after it. Take create_before_destroy off the dependant, or make sure that the two objects "
        "can exist side by side.",
        TFH_ARG(dependant->decl.address), TFH_ARG(resource->decl.address));
    struct tfh_location other = order_location(dependant);
    diag->related = (struct tfh_related){other.source, other.span, "the dependant"};
}

void tfh_overruled_find(struct tfh_arena *arena, struct tfh_diags *diags,
                        const struct tfh_unit *root)
{
    struct tfh_diags unheard = {.arena = arena};
    const struct tfh_order *order = tfh_order_try(arena, &unheard, root);
    if (order == NULL)
        return;
    const struct tfh_resource **dependants =
        TFH_ZEROS(arena, const struct tfh_resource *, order->tasks.len);
    for (size_t i = order->tasks.len; i-- > 0;) {
        uint32_t index = order->sequence[i];
        const struct tfh_task *task = &order->tasks.items[index];
        const struct tfh_resource *resource =
            tfh_decl_has_mode(task->decl, TFH_MODE_MANAGED) ? tfh_as_resource(task->decl) : NULL;
        if (resource != NULL && resource->lifecycle.create_before_destroy)
            dependants[index] = resource;
        else if (resource != NULL && dependants[index] != NULL &&
                 tfh_written_order(resource) != NULL && !task->site->unit->is_installed)
            report_overruled(diags, resource, dependants[index]);
        TFH_EACH (needed, order->needs[index])
            if (dependants[*needed] == NULL)
                dependants[*needed] = dependants[index];
    }
}

static void note_hash(void *context, const struct tfh_expr *mention)
{
    if (mention->kind == TFH_EXPR_CALL)
        *(bool *)context |= tfh_str_find(mention->call.name, TFH_STR("md5")) != TFH_NOT_FOUND ||
                            tfh_str_find(mention->call.name, TFH_STR("sha")) != TFH_NOT_FOUND;
}

/* Marks what an argument of `decl` mentions, through locals too.  Returns whether a hash function
 * is called on the way. */
static bool mark_mentions(struct tfh_arena *arena, const struct tfh_decl *decl,
                          const struct tfh_attribute *argument, struct tfh_table *marked)
{
    bool has_hash = false;
    struct TFH_VEC(const struct tfh_decl *) open = {0};
    for (TFH_PUSH(arena, &open, decl); open.len > 0;) {
        const struct tfh_decl *next = open.items[--open.len];
        const struct tfh_expr *expr =
            next == decl ? argument->expr : ((const struct tfh_local *)next)->value->expr;
        tfh_mentions_visit((struct tfh_mention_visitor){note_hash, &has_hash}, expr);
        TFH_EACH (reference, next->references)
            if (reference->within->expr == expr &&
                tfh_table_add(arena, marked, reference->target->address, decl) == NULL &&
                reference->target->kind == TFH_DECL_LOCAL)
                TFH_PUSH(arena, &open, reference->target);
    }
    return has_hash;
}

/* Whether the name is made from a hash, or from what an argument that forces replacement uses too,
 * as in "web-${var.ami}".  Then each replacement may well get a new name. */
static bool follows_replacement(const struct tfh_sketch_instance *instance,
                                const struct tfh_attribute *name)
{
    const struct tfh_resource *resource = tfh_sketch_resource(instance);
    struct tfh_table in_name = {0};
    if (mark_mentions(instance->module->sketch->arena, instance->decl, name, &in_name))
        return true;
    TFH_EACH (reference, resource->decl.references) {
        const struct tfh_attribute *within = reference->within;
        const struct tfh_member *member =
            tfh_shape_member(tfh_sketch_shape(instance), within->name);
        if (tfh_table_get(&in_name, reference->target->address) != NULL &&
            within->expr != name->expr && within != tfh_repeats(&resource->repetition) &&
            (member == NULL || tfh_may_replace(member->facts)))
            return true;
    }
    return false;
}

/* Whether an edit can replace the object and leave its name as it is. */
static bool is_replaceable(const struct tfh_sketch_instance *instance, struct tfh_str name)
{
    const struct tfh_resource *resource = tfh_sketch_resource(instance);
    TFH_EACH (member, *tfh_sketch_shape(instance))
        if (tfh_always(member->facts->replaces) && !tfh_str_starts(member->name, name) &&
            !tfh_str_is(member->name, "region") && tfh_resource_writes(resource, member->name) &&
            !tfh_resource_ignores(resource, member->name))
            return true;
    return resource->lifecycle.triggers.len > 0;
}

void tfh_collision_check(struct tfh_inquiry *inquiry, const struct tfh_relation *relation,
                         struct tfh_suspect holder)
{
    const struct tfh_sketch_instance *instance = holder.instance;
    const struct tfh_shape *shape = tfh_sketch_shape(instance);
    struct tfh_str argument = tfh_str_of(relation->argument);
    struct tfh_written_arguments written = tfh_arguments_at(instance, argument);
    struct tfh_identity name;
    /* A caller may pass a name that changes. */
    if (shape == NULL || instance->module->unit->is_installed || written.len != 1 ||
        written.items->at.in == NULL || !tfh_identify(written.items->at, &name) ||
        name.is_generated || name.text.len == 0 ||
        (name.is_open && inquiry->sketch.variables == NULL) ||
        !is_replaceable(instance, argument) ||
        follows_replacement(instance, holder.location.attribute) ||
        !tfh_inquiry_is_new(inquiry, &tfh_lint_name_collision, holder.location))
        return;

    struct tfh_str prefix = tfh_format(inquiry->sketch.arena, "%s_prefix", relation->argument);
    struct tfh_diag *diag = tfh_lint_report(
        &(struct tfh_lint){.diags = inquiry->diags, .rule = &tfh_lint_name_collision},
        holder.location, "Fixed name collides with create_before_destroy",
        "When %.*s is replaced, the new object is made while the old one still has this %s, so "
        "%s. %s%s, or take create_before_destroy off.",
        TFH_ARG(instance->decl->address), relation->argument,
        relation->cure != NULL ? relation->cure : "the apply fails",
        tfh_shape_member(shape, prefix) != NULL ? "Write " : "Give each replacement a new ",
        tfh_shape_member(shape, prefix) != NULL ? prefix.ptr : relation->argument);
    struct tfh_location other = order_location(tfh_sketch_resource(instance));
    diag->related = (struct tfh_related){other.source, other.span, "the new object comes first"};
}
