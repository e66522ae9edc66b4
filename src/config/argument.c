/* argument.c - convert and check the value of one argument, nested attributes included. */
#include "config/argument.h"

#include "value/convert.h"
#include "value/symbol.h"

struct argument {
    const struct tfh_fitting *fitting;
    const struct tfh_attribute *attribute;
};

const struct tfh_value *tfh_member_collection(struct tfh_arena *arena,
                                              const struct tfh_member *member,
                                              const struct tfh_str *keys,
                                              const struct tfh_value *const *objects, size_t len)
{
    bool is_open = member->type->kind == TFH_DYNAMIC;
    for (size_t i = 0; i < len && !is_open && member->nesting != TFH_NESTING_SET; i++)
        is_open = objects[i]->type != member->shape->type && tfh_type_has_dynamic(member->type);
    if (!is_open)
        return tfh_container(arena, member->type, keys, objects, len);
    return keys != NULL ? tfh_object(arena, keys, objects, len) : tfh_tuple(arena, objects, len);
}

static struct tfh_misfit misfit_at(const struct argument *argument, enum tfh_objection objection,
                                   struct tfh_route trail, const char *summary)
{
    return (struct tfh_misfit){objection, trail, argument->attribute->source,
                               argument->attribute->expr->span, summary};
}

static const struct tfh_value *refuse_type(const struct argument *argument, struct tfh_route trail,
                                           const struct tfh_type *type, struct tfh_str why)
{
    tfh_misfit_report(
        argument->fitting, misfit_at(argument, TFH_REFUSES_USE, trail, "Value of the wrong type"),
        "This value does not suit \"%.*s\": %.*s.", TFH_ARG(trail.name), TFH_ARG(why));
    struct tfh_arena *arena = argument->fitting->eval->arena;
    return tfh_marked(arena, tfh_unknown(arena, type), TFH_UNSURE_RESOURCE);
}

static const struct tfh_value *fit_member(const struct argument *argument,
                                          const struct tfh_member *member,
                                          const struct tfh_value *value,
                                          const struct tfh_route *outer);

static const struct tfh_value *absent_as(struct tfh_arena *arena, const struct tfh_value *value,
                                         const struct tfh_type *type)
{
    if (tfh_is_null(value))
        return tfh_marked(arena, tfh_null(arena, type), value->marks);
    return tfh_symbol_converted(arena, value, type,
                                tfh_marked(arena, tfh_unknown(arena, type), value->marks));
}

/* As in Terraform, an attribute that the schema does not know is dropped without a word. */
static const struct tfh_value *fit_object(const struct argument *argument,
                                          const struct tfh_shape *shape,
                                          const struct tfh_value *value,
                                          const struct tfh_route *trail)
{
    struct tfh_arena *arena = argument->fitting->eval->arena;
    if (value->kind != TFH_DYNAMIC && !tfh_kind_is_keyed(value->kind))
        return refuse_type(argument, *trail, shape->type, TFH_STR("an object is required"));
    if (!tfh_is_present(value))
        return absent_as(arena, value, shape->type);
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, shape->len);
    for (size_t i = 0; i < shape->len; i++) {
        const struct tfh_value *item = tfh_value_get(value, shape->items[i].name);
        items[i] = fit_member(argument, &shape->items[i],
                              item != NULL ? item : shape->items[i].absent, trail);
    }
    return tfh_marked(arena, tfh_object_filled(arena, shape->blank, items), value->marks);
}

static const struct tfh_value *fit_nested(const struct argument *argument,
                                          const struct tfh_member *member,
                                          const struct tfh_value *value,
                                          const struct tfh_route *trail)
{
    struct tfh_arena *arena = argument->fitting->eval->arena;
    if (member->nesting == TFH_NESTING_SINGLE || member->nesting == TFH_NESTING_GROUP)
        return fit_object(argument, member->shape, value, trail);
    bool wants_map = member->nesting == TFH_NESTING_MAP;
    if (value->kind != TFH_DYNAMIC &&
        !(wants_map ? tfh_kind_is_keyed(value->kind) : tfh_kind_is_sequence(value->kind)))
        return refuse_type(argument, *trail, member->type,
                           wants_map ? TFH_STR("a map of objects is required")
                                     : TFH_STR("a list of objects is required"));
    if (!tfh_is_present(value))
        return absent_as(arena, value, member->type);
    const struct tfh_value **objects = TFH_ARRAY(arena, const struct tfh_value *, value->len);
    for (size_t i = 0; i < value->len; i++)
        objects[i] = fit_object(argument, member->shape, value->items[i], trail);
    return tfh_marked(
        arena,
        tfh_member_collection(arena, member, wants_map ? value->keys : NULL, objects, value->len),
        value->marks);
}

static void check_stored(const struct argument *argument, const struct tfh_member *member,
                         unsigned marks)
{
    const struct tfh_fitting *fitting = argument->fitting;
    if (!(marks & TFH_EPHEMERAL) || (member->flags & TFH_MEMBER_WRITE_ONLY) ||
        fitting->mode > TFH_MODE_DATA)
        return;
    tfh_error(fitting->eval->diags, argument->attribute->source, argument->attribute->expr->span,
              "Ephemeral value not allowed",
              "\"%.*s\" is stored in state, so it cannot take an ephemeral value. Only a "
              "write-only argument can.",
              TFH_ARG(member->name));
    fitting->eval->n_errors++;
}

static const struct tfh_value *fit_member(const struct argument *argument,
                                          const struct tfh_member *member,
                                          const struct tfh_value *value,
                                          const struct tfh_route *outer)
{
    const struct tfh_fitting *fitting = argument->fitting;
    struct tfh_arena *arena = fitting->eval->arena;
    struct tfh_route trail = {member->name, outer};
    if (tfh_is_null(value) && (member->flags & TFH_MEMBER_REQUIRED) &&
        fitting->mode != TFH_MODE_PROVIDER)
        tfh_misfit_report(fitting,
                          misfit_at(argument, TFH_NEEDS_NAME, trail, "Missing required argument"),
                          "\"%.*s\" must be set, and not to null, in %s.", TFH_ARG(member->name),
                          tfh_fitting_owner(fitting, outer));
    if (value == member->absent)
        return value;
    if (!tfh_is_null(value) && !tfh_member_is_settable(member)) {
        tfh_misfit_report(fitting,
                          misfit_at(argument, TFH_REFUSES_USE, trail, "Read-only attribute"),
                          "The provider decides \"%.*s\" in %s, so it cannot be set.",
                          TFH_ARG(member->name), tfh_fitting_owner(fitting, outer));
        return member->absent;
    }
    if (member->form == TFH_FORM_NESTED && !(member->flags & TFH_MEMBER_WRITE_ONLY)) {
        check_stored(argument, member, value->marks);
        return fit_nested(argument, member, value, &trail);
    }
    check_stored(argument, member, value->deep);
    if (member->form == TFH_FORM_NESTED)
        return fit_nested(argument, member, value, &trail);

    const struct tfh_value *converted = tfh_convert(arena, value, member->type, NULL);
    if (converted != NULL)
        return converted;
    struct tfh_str why = {0};
    bool is_secret = (member->flags & (TFH_MEMBER_SENSITIVE | TFH_MEMBER_WRITE_ONLY)) != 0;
    tfh_convert(arena, tfh_marked(arena, value, is_secret ? TFH_SENSITIVE : 0), member->type, &why);
    return refuse_type(argument, trail, member->type, why);
}

const struct tfh_value *tfh_argument_evaluate(const struct tfh_fitting *fitting,
                                              const struct tfh_member *member,
                                              const struct tfh_attribute *attribute,
                                              const struct tfh_route *outer)
{
    struct tfh_eval *eval = fitting->eval;
    size_t n_errors = eval->n_errors;
    const struct tfh_value *value = tfh_evaluate_attribute(eval, attribute);
    if (eval->n_errors != n_errors)
        return tfh_unknown(eval->arena, member->type);
    return fit_member(&(struct argument){fitting, attribute}, member, value, outer);
}
