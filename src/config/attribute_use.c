/* attribute_use.c - walk a traversal along a schema. */
#include "config/attribute_use.h"

#include "config/reference.h"

static bool take_name(struct tfh_attribute_use *use, const struct tfh_shape **inner,
                      struct tfh_str name)
{
    if (use->shape != NULL) {
        const struct tfh_member *member = tfh_shape_member(use->shape, name);
        if (member == NULL)
            return false;
        if (use->n_names < TFH_USE_DEPTH - 1)
            use->names[use->n_names++] = member->name;
        use->type = member->type;
        use->is_block = member->form == TFH_FORM_BLOCK;
        *inner = member->shape;
        return true;
    }
    const struct tfh_type *type = use->type;
    const struct tfh_type *next = type->kind == TFH_MAP      ? type->element
                                  : type->kind == TFH_OBJECT ? tfh_type_attribute(type, name)
                                                             : NULL;
    if (next != NULL)
        use->type = next;
    return next != NULL;
}

static bool take_step(struct tfh_attribute_use *use, const struct tfh_shape **inner,
                      const struct tfh_access *step)
{
    if (step->kind == TFH_ACCESS_NAME)
        return take_name(use, inner, step->name);
    if (use->type->kind == TFH_OBJECT)
        return !use->is_block && step->key->kind == TFH_EXPR_STRING &&
               take_name(use, inner, step->key->text);
    if (use->type->kind != TFH_LIST && use->type->kind != TFH_MAP)
        return false;
    use->type = use->type->element;
    return true;
}

struct tfh_attribute_use tfh_attribute_use(const struct tfh_resource *resource,
                                           const struct tfh_resource_schema *schema,
                                           const struct tfh_expr *traversal, size_t used)
{
    const struct tfh_access *steps = traversal->traversal.items;
    size_t len = traversal->traversal.len;
    /* Not an initialiser, which would clear all of `names` for every reference. */
    struct tfh_attribute_use use;
    use.type = NULL;
    use.shape = NULL;
    use.is_refused = false;
    use.is_block = true;
    use.n_names = 0;
    use.used = used;
    bool repeats = used > 0 && tfh_repeats(&resource->repetition) != NULL;
    if (used > 0 && repeats != (used < len && tfh_access_is_literal(&steps[used])))
        return use;

    use.used += repeats;
    use.type = schema->shape->type;
    use.shape = schema->shape;
    const struct tfh_shape *inner = NULL; /* the shape of the objects that the last member holds */
    for (; use.used < len && use.type->kind != TFH_DYNAMIC && use.type->kind != TFH_TUPLE;
         use.used++) {
        const struct tfh_access *step = &steps[use.used];
        if (step->kind != TFH_ACCESS_NAME && !tfh_access_is_literal(step))
            break;
        if (!take_step(&use, &inner, step)) {
            use.is_refused = true;
            break;
        }
        use.shape = use.type->kind == TFH_OBJECT ? inner : NULL;
    }
    return use;
}

static const char *refusal(const struct tfh_type *type, const struct tfh_access *step)
{
    if (type->kind == TFH_SET)
        return "Its elements have no order and no names: use one(), or a for expression.";
    if (type->kind == TFH_LIST)
        return "Pick an element first, as with [0], or take all with [*].";
    if (type->kind == TFH_OBJECT)
        return step->kind == TFH_ACCESS_NAME ? "It has no attribute of that name."
                                             : "Name an attribute after a dot.";
    return "It has no parts.";
}

void tfh_attribute_use_check(struct tfh_arena *arena, struct tfh_diags *diags,
                             const struct tfh_unit *unit, const struct tfh_resource *resource,
                             const struct tfh_source *source, const struct tfh_expr *traversal,
                             size_t used)
{
    const struct tfh_resource_schema *schema = unit->schemas[resource->decl.index];
    if (schema == NULL)
        return;
    struct tfh_attribute_use use = tfh_attribute_use(resource, schema, traversal, used);
    if (!use.is_refused)
        return;

    const struct tfh_access *step = &traversal->traversal.items[use.used];
    struct tfh_doubt doubt = {&unit->providers[resource->requirement],
                              TFH_REFUSES_USE,
                              resource->mode,
                              resource->type,
                              use.names,
                              use.n_names};
    struct tfh_str owner =
        use.n_names > 0 ? tfh_format(arena, "\"%.*s\" of %.*s", TFH_ARG(use.names[use.n_names - 1]),
                                     TFH_ARG(resource->type))
                        : resource->type;
    if (use.shape == NULL || step->kind != TFH_ACCESS_NAME) {
        struct tfh_judgement judgement = tfh_doubt_judge(unit->catalog, arena, &doubt);
        tfh_diag(diags, judgement.severity, source, step->span, "Step does not fit the attribute",
                 "At this point %.*s is of type %s. %s%s", TFH_ARG(owner),
                 tfh_type_name(arena, use.type), refusal(use.type, step), judgement.caveat);
        return;
    }
    struct tfh_suggestion near = {.given = step->name};
    TFH_EACH (member, *use.shape)
        tfh_suggest(&near, member->name);
    use.names[doubt.n_names++] = step->name;
    doubt.objection = TFH_LACKS_NAME;
    doubt.is_near_miss = near.best.len > 0;
    doubt.is_slip = use.n_names == 0 && tfh_str_is(step->name, "count");
    struct tfh_judgement judgement = tfh_doubt_judge(unit->catalog, arena, &doubt);
    tfh_diag(diags, judgement.severity, source, step->span, "Unsupported attribute",
             "%.*s has no attribute \"%.*s\".%s%s", TFH_ARG(owner), TFH_ARG(step->name),
             tfh_suggestion_text(arena, &near), judgement.caveat);
}
