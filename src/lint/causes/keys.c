/* keys.c - name a parent in two ways: by the resource that it is, and by what is written. */
#include "lint/causes/keys.h"

#include "lint/causes/arguments.h"

struct naming {
    const struct tfh_sketch_instance *instance;
    struct tfh_arena *arena;
    bool is_parent;
    struct tfh_buf text;
    struct tfh_identity parent; /* with `object` set if a reference leads to it */
    bool is_generated;
};

const struct tfh_provider_block *tfh_provider_of(const struct tfh_sketch_instance *instance,
                                                 struct tfh_str *name)
{
    const struct tfh_sketch_module *module = instance->module;
    struct tfh_provider_ref ref = tfh_sketch_resource(instance)->provider;
    const struct tfh_provider_block *block;
    for (;; module = module->caller->module) {
        block = tfh_module_provider(module->unit->module, ref);
        if (ref.key != NULL || module->caller == NULL ||
            (block != NULL && !tfh_provider_is_empty(block)))
            break;
        const struct tfh_passed_provider *passed =
            tfh_call_passes((const struct tfh_module_call *)module->caller->decl, ref);
        ref = passed != NULL ? passed->outer : ref;
    }
    /* One with an instance key is taken to differ from all others. */
    *name = tfh_format(module->sketch->arena, "%p %.*s",
                       ref.key != NULL ? (const void *)instance : (const void *)module,
                       TFH_ARG(ref.alias));
    return block;
}

/* False when it cannot be told.  An argument that is not set has no text. */
static bool identify_argument(const struct tfh_sketch_instance *instance, struct tfh_str path,
                              struct tfh_identity *identity)
{
    struct tfh_written_arguments written = tfh_arguments_at(instance, path);
    *identity = (struct tfh_identity){0};
    return !written.is_unsure &&
           (written.len == 0 || (written.len == 1 && written.items->at.in != NULL &&
                                 tfh_identify(written.items->at, identity)));
}

static void add_identity(struct naming *naming, const struct tfh_identity *identity)
{
    tfh_buf_add(&naming->text, identity->text);
    naming->is_generated |= identity->is_generated && !identity->is_open;
}

static bool add_argument(struct naming *naming, struct tfh_str path, struct tfh_identity *identity)
{
    bool is_optional = tfh_str_ends(path, TFH_STR("?"));
    struct tfh_str end = path;
    path = tfh_str_cut(&end, is_optional ? '?' : '<');
    if (!(naming->is_parent && !is_optional
              ? tfh_identify_attribute(naming->instance, path, identity)
              : identify_argument(naming->instance, path, identity)))
        return false;
    if (end.len > 0) {
        identity->text.len = tfh_str_find(identity->text, end);
        identity->object = NULL;
        if (identity->text.len == TFH_NOT_FOUND)
            return false;
    }
    if (tfh_str_is(path, "metadata.namespace") && identity->text.len == 0)
        identity->text = TFH_STR("default");
    add_identity(naming, identity);
    return is_optional || identity->text.len > 0;
}

static bool add_key(struct naming *naming, struct tfh_str key, struct tfh_identity *identity)
{
    if (tfh_str_find(key, TFH_STR("{")) == TFH_NOT_FOUND)
        return add_argument(naming, key, identity);
    while (key.len > 0) {
        tfh_buf_add(&naming->text, tfh_str_cut(&key, '{'));
        if (key.len > 0 && !add_argument(naming, tfh_str_cut(&key, '}'), identity))
            return false;
    }
    return true;
}

static bool add_iam_key(struct naming *naming, struct tfh_str family, struct tfh_str name)
{
    static const char *const of_the_grant[] = {"id",          "role",      "member", "members",
                                               "policy_data", "condition", NULL};
    struct tfh_str type = tfh_sketch_resource(naming->instance)->type;
    struct tfh_identity identity;
    if (tfh_str_among(name, of_the_grant) ||
        (tfh_str_is(name, "service") && tfh_str_ends(type, TFH_STR("_audit_config"))))
        return true;
    if (!identify_argument(naming->instance, name, &identity))
        return false;
    add_identity(naming, &identity);
    tfh_buf_char(&naming->text, '\n');
    if (identity.object != NULL && tfh_str_eq(tfh_sketch_resource(identity.object)->type, family))
        naming->parent = identity;
    return true;
}

/* Each resource of a family has the same arguments to name the parent.  For a family that only
 * google-beta has, there are just those that are written. */
static bool add_iam_keys(struct naming *naming, struct tfh_str family)
{
    const struct tfh_shape *shape = tfh_sketch_shape(naming->instance);
    const struct tfh_attributes *written = &tfh_sketch_resource(naming->instance)->body.attributes;
    for (size_t i = 0; i < (shape != NULL ? shape->len : written->len); i++) {
        const struct tfh_member *member = shape != NULL ? &shape->items[i] : NULL;
        if (member != NULL && (member->form == TFH_FORM_BLOCK || !tfh_member_is_settable(member)))
            continue;
        if (!add_iam_key(naming, family, member != NULL ? member->name : written->items[i].name))
            return false;
    }
    return true;
}

static bool add_keys(struct naming *naming, struct tfh_str keys)
{
    for (bool is_first = true; keys.len > 0; is_first = false) {
        struct tfh_identity identity;
        bool is_told = add_key(naming, tfh_str_cut(&keys, ' '), &identity);
        if (is_told && is_first && !naming->is_parent)
            naming->parent = identity;
        if (!is_told)
            return false;
        tfh_buf_char(&naming->text, '\n');
    }
    return true;
}

/* A name that is written means another thing in another account or region. */
static bool add_provider(struct naming *naming)
{
    struct tfh_str name;
    struct tfh_identity region = {0};
    tfh_provider_of(naming->instance, &name);
    if (tfh_str_starts(tfh_sketch_resource(naming->instance)->type, TFH_STR("aws_")) &&
        !identify_argument(naming->instance, TFH_STR("region"), &region))
        return false;
    tfh_buf_format(&naming->text, "%.*s %.*s", TFH_ARG(name), TFH_ARG(region.text));
    return true;
}

static void push_keys(struct naming *naming, const struct tfh_relation *relation,
                      struct tfh_str prefix, bool is_told, struct tfh_parent_keys *keys)
{
    const struct tfh_identity *parent = &naming->parent;
    const struct tfh_sketch_instance *needed = parent->needs_object ? parent->object : NULL;
    /* A holder that stands for all its instances is the parent under any instance key. */
    bool is_any_instance = relation->kind == TFH_INLINE || relation->kind == TFH_SCALED;
    if (parent->object != NULL) {
        struct tfh_str instance_keys = is_any_instance ? TFH_STR("") : parent->keys;
        struct tfh_parent_key key = {tfh_format(naming->arena, "%.*s#%zu%.*s", TFH_ARG(prefix),
                                                parent->object->number, TFH_ARG(instance_keys)),
                                     needed};
        TFH_PUSH(naming->arena, keys, key);
    }
    if (is_told && (naming->is_generated || add_provider(naming))) {
        struct tfh_parent_key key = {
            tfh_format(naming->arena, "%.*s=%s", TFH_ARG(prefix), tfh_buf_str(&naming->text).ptr),
            needed};
        TFH_PUSH(naming->arena, keys, key);
    }
}

/* What both kinds of key start with.  Empty if it cannot be told. */
static struct tfh_str common_part(const struct tfh_sketch_instance *instance,
                                  const struct tfh_relation *relation, struct tfh_str family)
{
    struct tfh_buf text = {.arena = instance->module->sketch->arena};
    tfh_buf_format(&text, "%p %.*s\n", (const void *)relation, TFH_ARG(family));
    for (struct tfh_str rest = tfh_str_of(relation->same != NULL ? relation->same : "");
         rest.len > 0;) {
        struct tfh_identity identity;
        if (!identify_argument(instance, tfh_str_cut(&rest, ' '), &identity))
            return (struct tfh_str){0};
        tfh_buf_format(&text, "%.*s\n", TFH_ARG(identity.text));
    }
    return tfh_buf_str(&text);
}

struct tfh_parent_keys tfh_parent_keys(const struct tfh_sketch_instance *instance,
                                       const struct tfh_role *role)
{
    const struct tfh_relation *relation = role->relation;
    struct tfh_arena *arena = instance->module->sketch->arena;
    struct tfh_str written =
        tfh_str_of(role->is_rival ? relation->rival.keys : relation->holder.keys);
    struct tfh_str family = tfh_str_is(written, "*")
                                ? tfh_iam_family(tfh_sketch_resource(instance)->type)
                                : TFH_STR("");
    struct tfh_str prefix = common_part(instance, relation, family);
    struct tfh_parent_keys keys = {0};
    if (prefix.len == 0)
        return keys;

    struct naming naming = {instance, arena, .text.arena = arena};
    if (tfh_str_ends(written, TFH_STR("[]"))) {
        struct tfh_written_arguments elements =
            tfh_arguments_elements(tfh_arguments_at(instance, tfh_str_cut(&written, '[')));
        TFH_EACH (element, elements) {
            struct naming one = naming;
            if (!tfh_identify(element->at, &one.parent))
                continue;
            add_identity(&one, &one.parent);
            tfh_buf_char(&one.text, '\n');
            push_keys(&one, relation, prefix, true, &keys);
        }
        return keys;
    }
    naming.is_parent =
        !role->is_rival && (relation->kind == TFH_INLINE || relation->kind == TFH_SCALED);
    if (naming.is_parent)
        naming.parent.object = instance;
    bool is_told = family.len > 0 ? add_iam_keys(&naming, family) : add_keys(&naming, written);
    push_keys(&naming, relation, prefix, is_told, &keys);
    return keys;
}
