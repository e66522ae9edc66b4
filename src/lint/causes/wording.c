/* wording.c - put a conflict into words, at places that the user can edit. */
#include "lint/causes/inquiry.h"
#include "lint/table.h"

/* A suspect as the message names it. */
struct party {
    struct tfh_location location;
    const char *name;
    bool is_moved; /* to a module block */
};

struct wording {
    const struct tfh_conflict *conflict;
    struct tfh_arena *arena;
    struct party holder, rival;
    struct tfh_path entry; /* that would ignore the argument */
    const char *argument;
    bool is_alone; /* the rival is a setting of the holder */
};

static struct party party_of(const struct tfh_suspect *suspect)
{
    struct tfh_arena *arena = suspect->instance->module->sketch->arena;
    return (struct party){suspect->location, tfh_cstr(arena, suspect->instance->decl->address)};
}

static void move_to_call(struct party *party, const struct tfh_sketch_instance *call)
{
    *party = (struct party){tfh_decl_location(call->decl),
                            tfh_format(call->module->sketch->arena, "%s in %.*s", party->name,
                                       TFH_ARG(call->decl->address))
                                .ptr,
                            true};
}

/* The instance itself, or else the call through which the user's own files reach it. */
static const struct tfh_sketch_instance *nearest_own(const struct tfh_sketch_instance *instance)
{
    while (instance->module->unit->is_installed && instance->module->caller != NULL)
        instance = instance->module->caller;
    return instance;
}

/* Two instances of one block are told apart by the module blocks that lead to them. */
static void place_parties(struct wording *wording)
{
    const struct tfh_sketch_instance *holder = wording->conflict->holder.instance;
    const struct tfh_sketch_instance *rival = wording->conflict->rival.instance;
    const struct tfh_sketch_instance *a = nearest_own(holder), *b = nearest_own(rival);
    while (a->decl == b->decl && a->module != b->module && a->module->caller != NULL &&
           b->module->caller != NULL) {
        a = a->module->caller;
        b = b->module->caller;
    }
    wording->holder = party_of(&wording->conflict->holder);
    wording->rival = party_of(&wording->conflict->rival);
    if (a != holder)
        move_to_call(&wording->holder, a);
    if (b != rival)
        move_to_call(&wording->rival, b);
}

/* As far as Terraform can follow the path: through single blocks, and not into a set. */
static struct tfh_path entry_for(struct tfh_arena *arena, const struct tfh_shape *shape,
                                 struct tfh_str path)
{
    struct tfh_path entry = {0};
    while (path.len > 0) {
        struct tfh_str name = tfh_str_cut(&path, '.');
        const struct tfh_member *member = shape != NULL ? tfh_shape_member(shape, name) : NULL;
        TFH_PUSH(arena, &entry, tfh_name_step(name));
        if (member != NULL && member->type->kind == TFH_MAP && path.len > 0)
            TFH_PUSH(arena, &entry, tfh_key_step(path));
        if (member == NULL || member->nesting != TFH_NESTING_LIST || path.len == 0)
            break;
        TFH_PUSH(arena, &entry, tfh_index_step(0));
        shape = member->shape;
    }
    return entry;
}

static struct tfh_str two_owners(const struct wording *wording, bool *is_cured_by_entry)
{
    const struct tfh_conflict *conflict = wording->conflict;
    const struct tfh_relation *relation = conflict->relation;
    const char *holder = wording->holder.name, *rival = wording->rival.name;
    const char *thing = relation->thing, *argument = wording->argument;
    struct tfh_arena *arena = wording->arena;
    if (relation->kind == TFH_ONLY_ONE && strcmp(holder, rival) == 0)
        return tfh_format(arena,
                          "Several instances of %s set the %s, so each overwrites the others. "
                          "Merge them into one.",
                          holder, thing);
    if (relation->kind == TFH_ONLY_ONE)
        return tfh_format(arena,
                          "%s and %s both set the %s, so each overwrites the other. Merge them "
                          "into one resource.",
                          rival, holder, thing);
    if (relation->kind == TFH_EXCLUSIVE)
        return tfh_format(arena,
                          "%s and %s both manage the %s. The first removes what the second adds, "
                          "and the next apply puts it back. Add it to \"%s\"%s.",
                          holder, rival, thing, argument,
                          (relation->flags & TFH_MEANT_TO_LIST) != 0
                              ? ""
                              : " and drop the second, or use only resources that add");
    if (relation->cure != NULL)
        return tfh_format(
            arena, "%s sets \"%s\", and %s changes the %s, so the diff comes back. %s", holder,
            argument, wording->is_alone ? "another of its settings" : rival, thing, relation->cure);

    const char *cure =
        tfh_format(arena, "Keep one owner: only \"%s\", or only separate resources.", argument).ptr;
    if ((relation->flags & TFH_IS_TAG) != 0) {
        cure =
            tfh_format(arena, "Move the tag into \"%s\", or list it in the provider's ignore_tags.",
                       argument)
                .ptr;
    } else if (!conflict->may_be_left_out) {
        cure = tfh_format(arena, "Ignore \"%s\", or use only that.", argument).ptr;
        *is_cured_by_entry = true;
    }
    return tfh_format(arena,
                      "%s manages its %s in \"%s\"%s, and %s changes that from outside, so each "
                      "apply undoes the last. %s",
                      holder, thing, argument,
                      conflict->is_written ? "" : ", even when that is not written", rival, cure);
}

static struct tfh_str autoscaled(const struct wording *wording)
{
    return tfh_format(
        wording->arena,
        "%s scales the %s of %s, and every apply sets \"%s\" back to what is written. "
        "Ignore it, so that it is only the value to start with.",
        wording->is_alone ? "An autoscaler" : wording->rival.name,
        wording->conflict->relation->thing, wording->holder.name, wording->argument);
}

static struct tfh_str stored(const struct wording *wording)
{
    const struct tfh_relation *relation = wording->conflict->relation;
    return tfh_format(wording->arena,
                      "The provider reads back %s, so \"%s\" of %s never matches. %s",
                      relation->thing, wording->argument, wording->holder.name, relation->cure);
}

static bool is_same_place(struct tfh_location a, struct tfh_location b)
{
    return a.source == b.source && a.span.start == b.span.start;
}

void tfh_conflict_report(struct tfh_inquiry *inquiry, const struct tfh_conflict *conflict)
{
    const struct tfh_relation *relation = conflict->relation;
    const struct tfh_sketch_instance *holder = conflict->holder.instance;
    struct tfh_str path = tfh_str_of(relation->argument != NULL ? relation->argument : "");
    struct wording wording = {conflict, inquiry->sketch.arena,
                              .is_alone = conflict->rival.instance == holder};
    place_parties(&wording);
    wording.entry = entry_for(wording.arena, tfh_sketch_shape(holder), path);
    wording.argument = tfh_path_text(wording.arena, wording.entry);

    bool is_rival_first = relation->kind == TFH_ONLY_ONE || wording.holder.is_moved ||
                          (wording.is_alone && relation->kind == TFH_STORED &&
                           tfh_str_starts(tfh_str_of(relation->holder.when), path));
    const struct party *first = is_rival_first ? &wording.rival : &wording.holder;
    const struct party *second = is_rival_first ? &wording.holder : &wording.rival;
    const struct tfh_lint_rule *rule = relation->kind == TFH_SCALED   ? &tfh_lint_autoscaled_count
                                       : relation->kind == TFH_STORED ? &tfh_lint_stored_differently
                                                                      : &tfh_lint_two_owners;
    if (!tfh_inquiry_is_new(inquiry, rule, first->location))
        return;

    bool is_cured_by_entry = relation->kind == TFH_SCALED;
    struct tfh_str detail = relation->kind == TFH_SCALED ? autoscaled(&wording)
                            : relation->kind == TFH_STORED
                                ? stored(&wording)
                                : two_owners(&wording, &is_cured_by_entry);
    const char *summary = relation->kind == TFH_SCALED   ? "An autoscaler owns this count"
                          : relation->kind == TFH_STORED ? "Value is stored in another form"
                                                         : "One thing has two owners";
    struct tfh_diag *diag =
        tfh_lint_report(&(struct tfh_lint){.diags = inquiry->diags, .rule = rule}, first->location,
                        summary, "%s", detail.ptr);
    if (second->location.source != NULL && !is_same_place(first->location, second->location))
        diag->related = (struct tfh_related){second->location.source, second->location.span,
                                             rule == &tfh_lint_two_owners ? "the other owner"
                                             : rule == &tfh_lint_autoscaled_count ? "the autoscaler"
                                                                                  : "the reason"};
    if (is_rival_first && relation->kind == TFH_SCALED)
        diag->related.label = "the module that sets it";
    if (is_cured_by_entry && !wording.holder.is_moved)
        tfh_fix_add_entry(inquiry->diags, diag, tfh_sketch_resource(holder), wording.entry);

    tfh_inquiry_note(inquiry, diag, holder, relation->kind == TFH_ONLY_ONE ? TFH_STR("") : path,
                     NULL);
    if (!wording.is_alone && rule == &tfh_lint_two_owners)
        tfh_inquiry_note(inquiry, diag, conflict->rival.instance, TFH_STR(""), NULL);
}
