/* conflicts.c - gather the holders of each relation by parent, and look each rival up. */
#include "lint/causes/arguments.h"
#include "lint/causes/inquiry.h"
#include "lint/causes/keys.h"
#include "lint/causes/premise.h"

/* The most holders of one parent that a rival is compared with. */
#define MAX_TRIES 16

struct holder {
    struct tfh_suspect suspect;
    bool is_written, may_be_left_out;
    const struct holder *next;

    /* The identities of the argument's elements, once they are asked for. */
    struct listing {
        struct tfh_table elements;
        bool is_read, is_whole;
    } * listing;
};

struct matching {
    struct tfh_inquiry *inquiry;
    struct tfh_arena *arena;
    bool takes_rivals;
    struct tfh_relation_set wanted, held;
    struct tfh_table holders; /* by parent key */
};

/* Whether this release leaves the argument alone when it is not written. */
static bool is_kept(const struct tfh_sketch_instance *instance, struct tfh_str path)
{
    const struct tfh_shape *shape = tfh_sketch_shape(instance);
    const struct tfh_member *member = NULL;
    for (; path.len > 0; shape = member->shape) {
        member = shape != NULL ? tfh_shape_member(shape, tfh_str_cut(&path, '.')) : NULL;
        if (member == NULL)
            return true;
    }
    return member == NULL || (member->flags & TFH_MEMBER_COMPUTED) != 0 ||
           member->facts->kept.any != NULL;
}

static bool may_ignore_tags(const struct tfh_sketch_instance *instance)
{
    struct tfh_str name;
    const struct tfh_provider_block *provider = tfh_provider_of(instance, &name);
    if (provider == NULL)
        return instance->module->sketch->variables == NULL;
    return tfh_resource_writes(&(struct tfh_resource){.body = provider->body},
                               TFH_STR("ignore_tags"));
}

/* Finds where the relation's argument is set, and on what premises.  False if it is not at stake.
 */
static bool place_holder(const struct tfh_relation *relation, struct holder *holder)
{
    struct tfh_suspect *suspect = &holder->suspect;
    if (relation->argument == NULL || relation->kind == TFH_ONLY_ONE)
        return true;
    if ((relation->flags & TFH_IS_TAG) != 0 && may_ignore_tags(suspect->instance))
        return false;
    struct tfh_str path = tfh_str_of(relation->argument);
    bool is_always = relation->kind == TFH_EXCLUSIVE ||
                     ((relation->flags & TFH_EVEN_UNSET) != 0 && !is_kept(suspect->instance, path));
    holder->may_be_left_out = !is_always;
    struct tfh_written_arguments all = tfh_arguments_at(suspect->instance, path);
    TFH_EACH (written, all) {
        if (!is_always && written->at.in != NULL &&
            !tfh_assume_some(&written->premises, &written->at, TFH_NOT_NULL))
            continue;
        suspect->location = written->location;
        suspect->premises = is_always ? suspect->premises : written->premises;
        holder->is_written = true;
        break;
    }
    return holder->is_written || is_always;
}

static void read_listing(struct tfh_arena *arena, const struct tfh_relation *relation,
                         const struct holder *holder)
{
    struct listing *listing = holder->listing;
    struct tfh_written_arguments elements = tfh_arguments_elements(
        tfh_arguments_at(holder->suspect.instance, tfh_str_of(relation->argument)));
    *listing = (struct listing){.is_read = true, .is_whole = !elements.is_unsure};
    TFH_EACH (element, elements) {
        struct tfh_identity identity;
        bool is_told = tfh_identify(element->at, &identity);
        if (is_told)
            tfh_table_add(arena, &listing->elements, identity.text, listing);
        listing->is_whole &= is_told && !identity.is_open;
    }
}

/* Whether the holder also lists what the rival adds, so that neither undoes the other. */
static bool lists(struct tfh_arena *arena, const struct tfh_relation *relation,
                  const struct holder *holder, const struct tfh_sketch_instance *rival)
{
    if (relation->listed == NULL)
        return false;
    if (!holder->listing->is_read)
        read_listing(arena, relation, holder);
    struct tfh_identity added;
    bool is_told = tfh_identify_attribute(rival, tfh_str_of(relation->listed), &added);
    if (is_told && tfh_table_get(&holder->listing->elements, added.text) != NULL)
        return true;
    return (relation->flags & TFH_MEANT_TO_LIST) != 0 &&
           !(is_told && !added.is_open && holder->listing->is_whole);
}

static void meet_holders(struct matching *matching, const struct tfh_relation *relation,
                         struct tfh_suspect rival, struct tfh_parent_keys keys)
{
    TFH_EACH (key, keys) {
        const struct holder *holder = tfh_table_get(&matching->holders, key->text);
        const struct tfh_premise *premises = rival.premises;
        if (holder == NULL || (key->needed != NULL &&
                               !tfh_assume_all(matching->arena, &premises, key->needed->premises)))
            continue;
        for (size_t i = 0; holder != NULL && i < MAX_TRIES; holder = holder->next, i++) {
            if (!tfh_premises_meet(&matching->inquiry->sketch, holder->suspect.premises,
                                   premises) ||
                lists(matching->arena, relation, holder, rival.instance))
                continue;
            tfh_conflict_report(matching->inquiry, &(struct tfh_conflict){relation, holder->suspect,
                                                                          rival, holder->is_written,
                                                                          holder->may_be_left_out});
            /* Several node groups can have one autoscaler. */
            if (relation->kind == TFH_ONLY_ONE)
                return;
        }
    }
}

static void take_holder(struct matching *matching, const struct tfh_role *role,
                        struct tfh_suspect suspect)
{
    const struct tfh_relation *relation = role->relation;
    struct holder holder = {suspect};
    struct tfh_suspect setting = {suspect.instance, .premises = suspect.premises};
    if (!place_holder(relation, &holder) ||
        !tfh_arguments_pass(suspect.instance, relation->holder.when, &setting.premises,
                            &setting.location) ||
        !tfh_premises_meet(&matching->inquiry->sketch, holder.suspect.premises, setting.premises))
        return;
    if (relation->kind == TFH_NAMED) {
        tfh_collision_check(matching->inquiry, relation, holder.suspect);
        return;
    }
    if (relation->holder.keys == NULL) {
        tfh_conflict_report(matching->inquiry,
                            &(struct tfh_conflict){relation, holder.suspect, setting, true});
        return;
    }

    tfh_assume_all(matching->arena, &holder.suspect.premises, setting.premises);
    struct tfh_parent_keys keys = tfh_parent_keys(suspect.instance, role);
    if (relation->kind == TFH_ONLY_ONE)
        meet_holders(matching, relation, holder.suspect, keys);
    else
        tfh_relation_set_add(&matching->held, relation);
    holder.listing = TFH_NEW(matching->arena, struct listing);
    TFH_EACH (key, keys) {
        void **slot = tfh_table_slot(matching->arena, &matching->holders, key->text);
        struct holder *entry = tfh_copy(matching->arena, &holder, sizeof holder);
        entry->next = *slot;
        if (key->needed == NULL ||
            tfh_assume_all(matching->arena, &entry->suspect.premises, key->needed->premises))
            *slot = entry;
    }
}

static void take_resource(struct matching *matching, struct tfh_sketch_module *module,
                          const struct tfh_resource *resource, const struct tfh_role *role)
{
    struct tfh_sketch_instances instances = tfh_sketch_expand(module, &resource->decl);
    TFH_EACH (instance, instances) {
        struct tfh_suspect suspect = {instance, tfh_decl_location(&resource->decl),
                                      instance->premises};
        if (!role->is_rival)
            take_holder(matching, role, suspect);
        else if (tfh_arguments_pass(instance, role->relation->rival.when, &suspect.premises,
                                    &(struct tfh_location){0}))
            meet_holders(matching, role->relation, suspect, tfh_parent_keys(instance, role));
    }
}

static bool is_worth_a_visit(const struct matching *matching, const struct tfh_headcount *count)
{
    return !tfh_relation_set_is_empty(tfh_relations_in_both(
        matching->wanted, matching->takes_rivals ? &count->rivals : &count->holders));
}

static void visit(struct matching *matching, struct tfh_sketch_module *module)
{
    const struct tfh_unit *unit = module->unit;
    const struct tfh_census *census = matching->inquiry->census;
    for (size_t i = 0; i < unit->module->resources.len; i++) {
        const struct tfh_resource *resource = unit->module->resources.items[i];
        if (resource->mode != TFH_MODE_MANAGED)
            continue;
        for (const struct tfh_role *role = tfh_roles_of(resource->type); role != NULL;
             role = role->next)
            if (role->is_rival == matching->takes_rivals &&
                tfh_relation_set_has(&matching->wanted, role->relation) &&
                tfh_role_suits(role, resource))
                take_resource(matching, module, resource, role);
    }
    if (module->sketch->variables == NULL)
        return;
    TFH_EACH (call, unit->module->calls) {
        const struct tfh_unit *callee = unit->callees[(*call)->index];
        if (callee == NULL || !is_worth_a_visit(matching, &census[callee->index].with_callees))
            continue;
        struct tfh_sketch_instances instances = tfh_sketch_expand(module, &(*call)->decl);
        TFH_EACH (instance, instances)
            if (tfh_sketch_callee(instance) != NULL)
                visit(matching, instance->callee);
    }
}

void tfh_conflicts_find(struct tfh_inquiry *inquiry, struct tfh_relation_set relations)
{
    struct matching matching = {inquiry, inquiry->sketch.arena, .wanted = relations};
    visit(&matching, inquiry->root);
    matching.takes_rivals = true;
    matching.wanted = matching.held;
    if (!tfh_relation_set_is_empty(matching.wanted))
        visit(&matching, inquiry->root);
}
