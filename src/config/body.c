/* body.c - turn a body's arguments and blocks into one object, expanding dynamic blocks. */
#include "config/body.h"

#include "base/limits.h"
#include "config/argument.h"
#include "config/entries/ignore_changes.h"
#include "eval/symbolic/symbolic.h"
#include "syntax/parse.h"
#include "value/convert.h"

struct filler {
    struct tfh_fitting fitting;
    /* Below a dynamic block whose for_each is unknown, Terraform checks names and not values. */
    bool names_only;
    const struct tfh_resource *ignoring; /* if set, only what it ignores is evaluated */
    size_t arena_start;                  /* the arena's use when the walk began */
};

/* The blocks of one type in one body. */
struct group {
    struct tfh_str type;
    const struct tfh_member *member; /* NULL without a schema */
    const struct tfh_block *last;
    struct TFH_VEC(const struct tfh_value *) objects;
    struct tfh_strs labels;
    unsigned marks;
    bool is_unknown;
};

struct groups {
    struct TFH_VEC(struct group *) all;
    struct tfh_table by_type;
};

static const struct tfh_value *evaluate_body(struct filler *walk, const struct tfh_shape *shape,
                                             const struct tfh_body *body,
                                             const struct tfh_block *header,
                                             const struct tfh_route *trail);

static bool is_left_out(const struct filler *walk, struct tfh_str name,
                        const struct tfh_route *outer)
{
    return walk->ignoring != NULL && outer == NULL && !tfh_str_is(name, "dynamic") &&
           tfh_ignore_depth(walk->ignoring, name) == TFH_NOT_FOUND;
}

static size_t labels_of(const struct tfh_member *member)
{
    return member != NULL && member->nesting == TFH_NESTING_MAP;
}

/* An attribute that holds a list or set of objects may be written as blocks too. */
static bool takes_blocks(const struct tfh_member *member)
{
    return member->form == TFH_FORM_BLOCK ||
           (member->form == TFH_FORM_ATTRIBUTE &&
            (member->nesting == TFH_NESTING_LIST || member->nesting == TFH_NESTING_SET));
}

static void add_object(struct filler *walk, struct group *group, const struct tfh_block *block,
                       struct tfh_str label, const struct tfh_route *outer)
{
    struct tfh_arena *arena = walk->fitting.eval->arena;
    struct tfh_route trail = {group->type, outer};
    const struct tfh_value *object = evaluate_body(
        walk, group->member != NULL ? group->member->shape : NULL, &block->body, block, &trail);
    TFH_PUSH(arena, &group->objects, object);
    if (labels_of(group->member) > 0)
        TFH_PUSH(arena, &group->labels, label);
}

static struct tfh_str dynamic_label(struct tfh_eval *eval, const struct tfh_dynamic *dynamic,
                                    struct group *group)
{
    if (dynamic->labels == NULL)
        return TFH_STR("");
    const struct tfh_value *labels = tfh_evaluate_attribute(eval, dynamic->labels);
    const struct tfh_value *label =
        tfh_kind_is_sequence(labels->kind) && labels->len > 0
            ? tfh_convert(eval->arena, labels->items[0], &tfh_string_type, NULL)
            : NULL;
    group->is_unknown |= label == NULL || !tfh_is_present(label);
    group->marks |= labels->deep;
    return group->is_unknown ? TFH_STR("") : tfh_text(label);
}

static void add_iteration(struct filler *walk, struct group *group,
                          const struct tfh_dynamic *dynamic, const struct tfh_value *key,
                          const struct tfh_value *value, const struct tfh_route *outer)
{
    static const struct tfh_str names[] = {TFH_STR_INIT("key"), TFH_STR_INIT("value")};
    struct tfh_eval *eval = walk->fitting.eval;
    const struct tfh_value *parts[] = {key, value};
    const struct tfh_value *iterator = tfh_object(
        eval->arena, names, tfh_copy(eval->arena, parts, sizeof parts), TFH_COUNT(parts));
    struct tfh_binding binding = {dynamic->iterator,
                                  tfh_marked(eval->arena, iterator, group->marks), eval->bindings};
    eval->bindings = &binding;
    add_object(walk, group, dynamic->content, dynamic_label(eval, dynamic, group), outer);
    eval->bindings = binding.outer;
}

/* One block stands for all that a symbol makes.  It may make none, so errors are not reported. */
static void add_any_block(struct filler *walk, struct group *group,
                          const struct tfh_dynamic *dynamic, const struct tfh_value *each,
                          const struct tfh_route *outer)
{
    struct tfh_eval *eval = walk->fitting.eval;
    struct tfh_any_member member = tfh_any_member_of(eval, each);
    size_t n_diags = eval->diags->len, n_errors = eval->n_errors;
    add_iteration(walk, group, dynamic, member.key, member.value, outer);
    eval->diags->len = n_diags;
    eval->n_errors = n_errors;
    const struct tfh_value **block = &group->objects.items[group->objects.len - 1];
    *block = tfh_symbolic_collection(eval, &tfh_unknown_value,
                                     (struct tfh_any_member){member.domain, NULL, *block});
}

static bool may_grow(const struct filler *walk, const struct tfh_block *block)
{
    struct tfh_eval *eval = walk->fitting.eval;
    if (tfh_arena_used(eval->arena) - walk->arena_start <= TFH_MAX_VALUE_BYTES)
        return true;
    tfh_error(eval->diags, block->source, block->header, "Value too large",
              "The blocks made here pass the limit of %zu MiB for one object.",
              TFH_MAX_VALUE_BYTES >> 20);
    eval->n_errors++;
    return false;
}

static void add_dynamic(struct filler *walk, struct group *group, const struct tfh_block *block,
                        const struct tfh_route *outer)
{
    struct tfh_eval *eval = walk->fitting.eval;
    struct tfh_diags reported_on_loading = {.arena = eval->arena};
    struct tfh_dynamic dynamic;
    if (!tfh_dynamic_read(eval->arena, &reported_on_loading, block, &dynamic)) {
        group->is_unknown = true;
        return;
    }
    const struct tfh_value *each = tfh_evaluate_attribute(eval, dynamic.for_each);
    if (tfh_is_null(each) || tfh_kind_is_primitive(each->kind)) {
        tfh_error(
            eval->diags, block->source, dynamic.for_each->expr->span, "Invalid for_each",
            "A dynamic block needs a list, set or map, and this is %s%s. Use [] for no blocks.",
            tfh_is_null(each) ? "" : "a ", tfh_is_null(each) ? "null" : tfh_kind_name(each->kind));
        eval->n_errors++;
        each = &tfh_unknown_value;
    }
    group->marks |= each->marks;
    if (!tfh_is_unknown(each)) {

        size_t n_errors = eval->n_errors;

        for (size_t i = 0; i < each->len && eval->n_errors == n_errors && may_grow(walk, block);
             i++)
            add_iteration(walk, group, &dynamic, tfh_value_key_at(eval->arena, each, i),
                          each->items[i], outer);

        return;
    }
    group->is_unknown = true;
    if (eval->is_symbolic) {
        add_any_block(walk, group, &dynamic, each, outer);
        return;
    }
    bool names_only = walk->names_only;
    walk->names_only = true;
    add_iteration(walk, group, &dynamic, &tfh_unknown_value, &tfh_unknown_value, outer);
    walk->names_only = names_only;
}

/* NULL after reporting that the shape takes no such block. */
static const struct tfh_member *block_member(struct filler *walk, const struct tfh_shape *shape,
                                             const struct tfh_block *block,
                                             const struct tfh_route *outer)
{
    struct tfh_str type = tfh_block_made_type(block);
    struct tfh_misfit misfit = {
        TFH_REFUSES_USE, {type, outer}, block->source, block->header, "Unsupported block"};
    const struct tfh_member *member = tfh_shape_member(shape, type);
    if (member == NULL)
        tfh_misfit_unknown_name(&walk->fitting, shape, misfit, true);
    else if (!takes_blocks(member) || !tfh_member_is_settable(member))
        tfh_misfit_report(&walk->fitting, misfit, "\"%.*s\" is not a block in %s. %s",
                          TFH_ARG(type), tfh_fitting_owner(&walk->fitting, outer),
                          tfh_member_is_settable(member)
                              ? "It is an argument: put \"=\" after its name."
                              : "The provider decides it.");
    else
        return member;
    return NULL;
}

static void add_block(struct filler *walk, const struct tfh_shape *shape,
                      const struct tfh_block *block, struct groups *groups,
                      const struct tfh_route *outer)
{
    struct tfh_eval *eval = walk->fitting.eval;
    bool is_dynamic = tfh_str_is(block->type, "dynamic");
    if (is_dynamic && block->n_labels != 1)
        return; /* reported on loading */
    struct tfh_str type = tfh_block_made_type(block);
    if (is_left_out(walk, type, outer))
        return;
    struct group *group = tfh_table_get(&groups->by_type, type);
    if (group == NULL) {
        const struct tfh_member *member =
            shape != NULL ? block_member(walk, shape, block, outer) : NULL;
        if (shape != NULL && member == NULL)
            return;
        group = TFH_NEW(eval->arena, struct group);
        group->type = type;
        group->member = member;
        TFH_PUSH(eval->arena, &groups->all, group);
        tfh_table_add(eval->arena, &groups->by_type, type, group);
    }
    group->last = block;
    if (is_dynamic) {
        add_dynamic(walk, group, block, outer);
        return;
    }
    if (shape != NULL && block->n_labels != labels_of(group->member)) {
        tfh_error(eval->diags, block->source, block->header,
                  block->n_labels > 0 ? "Extra block label" : "Missing block label",
                  "A %.*s block takes %s.", TFH_ARG(type),
                  labels_of(group->member) > 0 ? "one label" : "no labels");
        eval->n_errors++;
    }
    add_object(walk, group, block, block->n_labels > 0 ? block->labels[0].text : TFH_STR(""),
               outer);
}

static void add_json_blocks(struct filler *walk, const struct tfh_shape *shape,
                            const struct tfh_attribute *property, size_t n_labels,
                            struct groups *groups, const struct tfh_route *outer)
{
    struct tfh_blocks blocks = {0};
    tfh_json_blocks(walk->fitting.eval->arena, walk->fitting.eval->diags, property, n_labels,
                    &blocks);
    TFH_EACH (block, blocks)
        add_block(walk, shape, block, groups, outer);
}

static const struct tfh_value *labelled_objects(struct tfh_arena *arena, const struct group *group)
{
    struct tfh_field *fields = TFH_ARRAY(arena, struct tfh_field, group->objects.len);
    for (size_t i = 0; i < group->objects.len; i++)
        fields[i] = (struct tfh_field){group->labels.items[i], group->objects.items[i]};
    const struct tfh_value *sorted = tfh_from_fields(arena, NULL, fields, group->objects.len);
    return tfh_member_collection(arena, group->member, sorted->keys, sorted->items, sorted->len);
}

static const struct tfh_value *group_value(struct tfh_arena *arena, const struct group *group)
{
    const struct tfh_member *member = group->member;
    const struct tfh_value *value;
    if (group->is_unknown)
        value = tfh_unknown(arena, member != NULL ? member->type : &tfh_dynamic_type);
    else if (member == NULL)
        value = tfh_tuple(arena, group->objects.items, group->objects.len);
    else if (group->objects.len == 0)
        value = member->absent;
    else if (member->nesting == TFH_NESTING_SINGLE || member->nesting == TFH_NESTING_GROUP)
        value = group->objects.items[0];
    else if (member->nesting == TFH_NESTING_MAP)
        value = labelled_objects(arena, group);
    else
        value =
            tfh_member_collection(arena, member, NULL, group->objects.items, group->objects.len);
    return tfh_marked(arena, value, group->marks);
}

static const struct tfh_value *blocks_of(struct tfh_eval *eval, const struct group *group)
{
    const struct tfh_value *value = group_value(eval->arena, group);
    if (!eval->is_symbolic || !group->is_unknown)
        return value;
    struct tfh_values runs = {0};
    TFH_EACH (object, group->objects)
        TFH_PUSH(eval->arena, &runs,
                 tfh_is_unknown(*object) ? *object : tfh_tuple(eval->arena, object, 1));
    return tfh_symbolic_call(eval, value, TFH_STR("concat"), runs);
}

static void check_most_blocks(struct filler *walk, const struct group *group,
                              const struct tfh_value *value, const struct tfh_route *outer)
{
    const struct tfh_member *member = group->member;
    bool is_single = member->nesting == TFH_NESTING_SINGLE || member->nesting == TFH_NESTING_GROUP;
    size_t most = is_single ? 1 : member->max_items;
    size_t written = is_single || member->nesting == TFH_NESTING_LIST ? group->objects.len
                     : tfh_holds_unknown(value)                       ? 0
                                                                      : value->len;
    if (most > 0 && written > most && !group->is_unknown && !walk->names_only)
        tfh_misfit_report(&walk->fitting,
                          (struct tfh_misfit){TFH_REFUSES_USE,
                                              {group->type, outer},
                                              group->last->source,
                                              group->last->header,
                                              "Too many blocks"},
                          "At most %zu \"%.*s\" block%s allowed in %s.", most, TFH_ARG(group->type),
                          most == 1 ? " is" : "s are", tfh_fitting_owner(&walk->fitting, outer));
}

/* A provider block may get its arguments from the environment. */
static void check_needed(struct filler *walk, const struct tfh_shape *shape,
                         const struct tfh_value *const *items, const struct tfh_block *header,
                         const struct tfh_route *outer)
{
    const struct tfh_fitting *fitting = &walk->fitting;
    TFH_EACH (index, shape->needed) {
        const struct tfh_member *member = &shape->items[*index];
        const struct tfh_value *written = items[*index],
                               *value = written != NULL ? written : member->absent;
        if (fitting->mode == TFH_MODE_PROVIDER || is_left_out(walk, member->name, outer))
            continue;
        struct tfh_misfit misfit = {TFH_NEEDS_NAME,
                                    {member->name, outer},
                                    header->source,
                                    header->header,
                                    "Missing required argument"};
        size_t n_blocks = member->nesting == TFH_NESTING_SINGLE ? !tfh_is_null(value) : value->len;
        if (member->form != TFH_FORM_BLOCK && written == NULL) {
            tfh_misfit_report(fitting, misfit, "\"%.*s\" must be set in %s.", TFH_ARG(member->name),
                              tfh_fitting_owner(fitting, outer));
        } else if (member->form == TFH_FORM_BLOCK && n_blocks < member->min_items &&
                   !tfh_is_unknown(value)) {
            misfit.summary = "Too few blocks";
            tfh_misfit_report(fitting, misfit, "At least %u \"%.*s\" block%s needed in %s.",
                              member->min_items, TFH_ARG(member->name),
                              member->min_items == 1 ? " is" : "s are",
                              tfh_fitting_owner(fitting, outer));
        }
    }
}

static void add_argument(struct filler *walk, const struct tfh_shape *shape,
                         const struct tfh_body *body, const struct tfh_attribute *attribute,
                         const struct tfh_value **items, struct groups *groups,
                         const struct tfh_route *outer)
{
    const struct tfh_fitting *fitting = &walk->fitting;
    const struct tfh_member *member = tfh_shape_member(shape, attribute->name);
    if (member != NULL && member->form != TFH_FORM_BLOCK) {
        if (items[member - shape->items] != NULL) /* the parser refuses this in native syntax */
            tfh_error(fitting->eval->diags, attribute->source, attribute->name_span,
                      "Argument set twice", "\"%.*s\" is already set in this block.",
                      TFH_ARG(member->name));
        items[member - shape->items] =
            walk->names_only ? &tfh_unknown_value
                             : tfh_argument_evaluate(fitting, member, attribute, outer);
        return;
    }
    struct tfh_misfit misfit = {TFH_REFUSES_USE,
                                {attribute->name, outer},
                                attribute->source,
                                attribute->name_span,
                                "Unsupported argument"};
    if (tfh_is_json_property(body, attribute) &&
        (member != NULL || tfh_str_is(attribute->name, "dynamic"))) {
        add_json_blocks(walk, shape, attribute, member != NULL ? labels_of(member) : 1, groups,
                        outer);
    } else if (member == NULL) {
        tfh_misfit_unknown_name(fitting, shape, misfit, false);
    } else {
        tfh_misfit_report(fitting, misfit, "\"%.*s\" is a block in %s: leave out the \"=\".",
                          TFH_ARG(member->name), tfh_fitting_owner(fitting, outer));
        items[member - shape->items] =
            tfh_marked(fitting->eval->arena, tfh_unknown(fitting->eval->arena, member->type),
                       TFH_UNSURE_RESOURCE);
    }
}

static const struct tfh_value *evaluate_shaped(struct filler *walk, const struct tfh_shape *shape,
                                               const struct tfh_body *body,
                                               const struct tfh_block *header,
                                               const struct tfh_route *trail)
{
    struct tfh_eval *eval = walk->fitting.eval;
    const struct tfh_value **items = TFH_ZEROS(eval->arena, const struct tfh_value *, shape->len);
    struct groups groups = {0};
    TFH_EACH (attribute, body->attributes)
        if (!is_left_out(walk, attribute->name, trail))
            add_argument(walk, shape, body, attribute, items, &groups, trail);
    TFH_EACH (block, body->blocks)
        add_block(walk, shape, block, &groups, trail);
    TFH_EACH (entry, groups.all) {
        const struct group *group = *entry;
        const struct tfh_value **item = &items[group->member - shape->items];
        if (*item != NULL && group->member->form != TFH_FORM_BLOCK) {
            tfh_error(eval->diags, group->last->source, group->last->header, "Argument set twice",
                      "\"%.*s\" can be written as an argument or as blocks, but not both.",
                      TFH_ARG(group->type));
            eval->n_errors++;
        }
        *item = blocks_of(eval, group);
        check_most_blocks(walk, group, *item, trail);
    }
    check_needed(walk, shape, items, header, trail);
    return walk->names_only ? &tfh_unknown_value
                            : tfh_object_filled(eval->arena, shape->blank, items);
}

static const struct tfh_value *evaluate_shapeless(struct filler *walk, const struct tfh_body *body,
                                                  const struct tfh_route *trail)
{
    struct tfh_eval *eval = walk->fitting.eval;
    struct TFH_VEC(struct tfh_field) fields = {0};
    struct groups groups = {0};
    TFH_EACH (attribute, body->attributes) {
        bool is_json = tfh_is_json_property(body, attribute);
        if (is_json && tfh_str_is(attribute->name, "dynamic"))
            add_json_blocks(walk, NULL, attribute, 1, &groups, trail);
        else if (is_json && tfh_json_holds_dynamic(attribute->expr))
            add_json_blocks(walk, NULL, attribute, 0, &groups, trail);
        else if (!walk->names_only)
            TFH_PUSH(eval->arena, &fields,
                     (struct tfh_field){attribute->name, tfh_evaluate_attribute(eval, attribute)});
    }
    TFH_EACH (block, body->blocks)
        add_block(walk, NULL, block, &groups, trail);
    TFH_EACH (group, groups.all)
        TFH_PUSH(eval->arena, &fields, (struct tfh_field){(*group)->type, blocks_of(eval, *group)});
    return tfh_from_fields(eval->arena, NULL, fields.items, fields.len);
}

static const struct tfh_value *evaluate_body(struct filler *walk, const struct tfh_shape *shape,
                                             const struct tfh_body *body,
                                             const struct tfh_block *header,
                                             const struct tfh_route *trail)
{
    return shape != NULL ? evaluate_shaped(walk, shape, body, header, trail)
                         : evaluate_shapeless(walk, body, trail);
}

static const struct tfh_value *evaluate_block(struct tfh_eval *eval, const struct tfh_unit *unit,
                                              const struct tfh_decl *decl, struct tfh_paths *strays,
                                              const struct tfh_resource *ignoring)
{
    struct filler walk = {{.eval = eval, .unit = unit, .strays = strays},
                          .ignoring = ignoring,
                          .arena_start = tfh_arena_used(eval->arena)};
    const struct tfh_body *body;
    if (decl->kind == TFH_DECL_RESOURCE) {
        const struct tfh_resource *resource = (const struct tfh_resource *)decl;
        body = &resource->body;
        walk.fitting.choice = &unit->providers[resource->requirement];
        walk.fitting.mode = resource->mode;
        walk.fitting.type = resource->type;
    } else {
        const struct tfh_provider_block *provider = (const struct tfh_provider_block *)decl;
        body = &provider->body;
        walk.fitting.choice = &unit->providers[provider->requirement];
        walk.fitting.mode = TFH_MODE_PROVIDER;
        walk.fitting.type = decl->name;
    }
    const struct tfh_resource_schema *schema = unit->schemas[decl->index];
    struct tfh_block header = {.source = decl->source, .header = decl->span};
    return evaluate_body(&walk, schema != NULL ? schema->shape : NULL, body, &header, NULL);
}

const struct tfh_value *tfh_body_evaluate(struct tfh_eval *eval, const struct tfh_unit *unit,
                                          const struct tfh_decl *decl, struct tfh_paths *strays)
{
    return evaluate_block(eval, unit, decl, strays, NULL);
}

const struct tfh_value *tfh_body_evaluate_ignored(struct tfh_eval *eval,
                                                  const struct tfh_unit *unit,
                                                  const struct tfh_resource *resource)
{
    return evaluate_block(eval, unit, &resource->decl, NULL, resource);
}
