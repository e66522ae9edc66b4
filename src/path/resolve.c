/* resolve.c - judge each step of a path as Terraform's validation and its walk do. */
#include "path/resolve.h"

#include "path/keys.h"
#include "value/number.h"

struct ruling {
    enum tfh_verdict verdict;
    enum tfh_fault fault;
};

static const struct ruling sound = {TFH_PATH_WORKS, TFH_FAULT_NONE};
static const struct ruling open_ended = {TFH_PATH_OPEN, TFH_FAULT_NONE};

static struct ruling useless(enum tfh_fault fault)
{
    return (struct ruling){TFH_PATH_NO_EFFECT, fault};
}

/* A step that the walk cannot take. */
static struct ruling misfit(enum tfh_fault fault, bool is_rejected, bool is_forgotten)
{
    if (is_rejected)
        return (struct ruling){TFH_PATH_REJECTED, fault};
    return is_forgotten ? (struct ruling){TFH_PATH_TOO_BROAD, TFH_FAULT_FORGOTTEN_KEY}
                        : useless(fault);
}

static struct ruling fit_object(const struct tfh_resolver *resolver, const struct tfh_place *place,
                                const struct tfh_step *step, bool is_forgotten)
{
    bool exists = tfh_step_has_text(step) && tfh_place_has(place, step->text);
    if (step->kind == TFH_STEP_NAME) {
        if (exists)
            return sound;
        if (!place->is_checked && place->shape == NULL)
            return useless(TFH_FAULT_NOT_WRITTEN);
        return misfit(TFH_FAULT_UNKNOWN_NAME, place->is_checked, false);
    }
    bool is_rejected = place->is_checked && (place->is_block || !(exists || resolver->is_opentofu));
    if (step->kind != TFH_STEP_KEY)
        return misfit(TFH_FAULT_NEEDLESS_INDEX, is_rejected, false);
    return misfit(exists || !is_rejected ? TFH_FAULT_ATTRIBUTE_BY_KEY : TFH_FAULT_UNKNOWN_NAME,
                  is_rejected, is_forgotten);
}

static struct ruling fit_list(const struct tfh_resolver *resolver, const struct tfh_place *place,
                              const struct tfh_step *step, bool is_forgotten)
{
    if (step->kind == TFH_STEP_INDEX)
        return step->index < tfh_place_capacity(place) ? sound : useless(TFH_FAULT_PAST_CAPACITY);
    if (step->kind == TFH_STEP_NAME)
        return misfit(TFH_FAULT_MISSING_INDEX, place->is_checked, false);
    /* Validation converts an attribute's index to a number, and never looks at a block's. */
    bool is_numeric = step->kind == TFH_STEP_KEY
                          ? tfh_number_parse(resolver->arena, step->text) != NULL
                          : step->value->kind == TFH_NUMBER;
    return misfit(TFH_FAULT_BAD_INDEX, place->is_checked && !place->is_block && !is_numeric,
                  is_forgotten);
}

/* Judges `step` by the kind of thing that it is applied to. */
static struct ruling fit(const struct tfh_resolver *resolver, const struct tfh_place *place,
                         const struct tfh_step *step, bool is_forgotten)
{
    if (step->kind == TFH_STEP_LITERAL && tfh_is_null(step->value) && !place->is_block)
        return misfit(TFH_FAULT_BAD_INDEX, resolver->root.shape != NULL, false);
    switch (place->kind) {
    case TFH_DYNAMIC:
        return step->kind == TFH_STEP_LITERAL ? useless(TFH_FAULT_BAD_INDEX) : open_ended;
    case TFH_OBJECT:
        return fit_object(resolver, place, step, is_forgotten);
    case TFH_LIST:
    case TFH_TUPLE:
        return fit_list(resolver, place, step, is_forgotten);
    case TFH_MAP:
        if (tfh_step_suits(step, TFH_MAP))
            return sound;
        return useless(step->kind == TFH_STEP_NAME ? TFH_FAULT_KEY_BY_DOT
                                                   : TFH_FAULT_KEY_BY_LITERAL);
    case TFH_SET:
        return misfit(TFH_FAULT_INTO_SET, place->is_checked, is_forgotten);
    default:
        return misfit(TFH_FAULT_INTO_PRIMITIVE, place->is_checked, is_forgotten);
    }
}

/* A last key need not be configured, but some keys are plainly not the one that was meant. */
static struct ruling check_last_key(struct tfh_resolver *resolver, const struct tfh_place *map,
                                    struct tfh_path path)
{
    struct tfh_str key = path.items[path.len - 1].text;
    if (map->value != NULL && tfh_value_get(map->value, key) != NULL)
        return sound;
    if (tfh_key_has_wildcard(key))
        return useless(TFH_FAULT_KEY_WILDCARD);
    if (map->value == NULL || tfh_is_unknown(map->value))
        return sound;
    if (tfh_key_in_other_case(resolver, map, key).len > 0)
        return useless(TFH_FAULT_KEY_CASE);
    if (tfh_key_in_siblings(resolver, path).count > 0)
        return useless(TFH_FAULT_KEY_IN_SIBLING);
    return sound;
}

/* Terraform skips an entry if the configuration lacks a step of it, other than a last key. */
static struct ruling check_written(const struct tfh_place *place, const struct tfh_step *step)
{
    const struct tfh_value *value = place->value;
    if (value == NULL)
        return sound;
    if (tfh_is_unknown(value))
        return open_ended;
    if (tfh_step_find(step, value) != TFH_NOT_FOUND)
        return sound;
    return useless(step->kind == TFH_STEP_INDEX && value->len > 0 ? TFH_FAULT_PAST_WRITTEN
                                                                  : TFH_FAULT_NOT_WRITTEN);
}

static struct ruling check_member(const struct tfh_resolver *resolver,
                                  const struct tfh_member *member)
{
    if (member->flags & TFH_MEMBER_WRITE_ONLY)
        return useless(TFH_FAULT_WRITE_ONLY);
    if (!resolver->is_trigger && !tfh_member_is_settable(member))
        return useless(TFH_FAULT_COMPUTED);
    return sound;
}

/* Which of several faults to report: a misspelt step outranks a part that is not configured. */
static int weight(struct ruling finding)
{
    if (finding.verdict != TFH_PATH_NO_EFFECT)
        return finding.verdict == TFH_PATH_REJECTED ? 6 : (int)finding.verdict;
    if (finding.fault == TFH_FAULT_COMPUTED || finding.fault == TFH_FAULT_WRITE_ONLY)
        return 5;
    return tfh_fault_is_misfit(finding.fault) ? 4 : 3;
}

static void note(struct tfh_resolution *resolution, size_t at, struct ruling finding)
{
    if (weight(finding) <= weight((struct ruling){resolution->verdict, resolution->fault}))
        return;
    resolution->verdict = finding.verdict;
    resolution->fault = finding.fault;
    resolution->at = at;
}

/* Validation goes on past a step that the walk fails at, so we do too. */
static struct tfh_place follow(const struct tfh_resolver *resolver, const struct tfh_place *place,
                               const struct tfh_step *step)
{
    if (place->kind != TFH_OBJECT || step->kind == TFH_STEP_NAME)
        return tfh_place_enter(place, step);
    if (step->kind != TFH_STEP_KEY)
        return (struct tfh_place){0};
    struct tfh_step by_name = tfh_name_step(step->text);
    struct tfh_place next = tfh_place_enter(place, &by_name);
    next.is_checked &= !resolver->is_opentofu;
    return next;
}

struct tfh_resolution tfh_path_resolve(struct tfh_resolver *resolver, struct tfh_path path)
{
    struct tfh_place *places = TFH_ARRAY(resolver->arena, struct tfh_place, path.len + 1);
    struct tfh_resolution resolution = {.path = path, .places = places};
    places[0] = resolver->root;
    for (size_t i = 0; i < path.len; i++) {
        const struct tfh_place *place = &places[i];
        const struct tfh_step *step = &path.items[i];
        enum tfh_entry_move move =
            resolver->is_trigger ? TFH_ENTRY_GOES_ON : tfh_entry_move(path, i, place->kind);
        struct ruling finding = fit(resolver, place, step, move == TFH_ENTRY_KEEPS_WHOLE);
        note(&resolution, i, finding);
        places[i + 1] = follow(resolver, place, step);
        if (finding.fault != TFH_FAULT_NONE)
            continue;
        if (places[i + 1].member != NULL && places[i + 1].member != place->member)
            note(&resolution, i, check_member(resolver, places[i + 1].member));
        if (resolver->is_trigger)
            continue;
        if (move == TFH_ENTRY_GOES_ON)
            note(&resolution, i, check_written(place, step));
        else
            note(&resolution, i, check_last_key(resolver, place, path));
    }
    return resolution;
}
