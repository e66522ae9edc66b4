/* noise.c - tell the differences that matter from those that an update brings along. */
#include "rules/noise.h"

#include "base/table.h"
#include "changes/document.h"
#include "changes/pairing.h"

bool tfh_is_left_to_provider(const struct tfh_place *place)
{
    const struct tfh_member *member = tfh_place_member(place);
    if (member == NULL)
        return place->is_unset;
    bool may_be_dynamic_blocks = place->is_outline && member->shape != NULL;
    return member->flags & TFH_MEMBER_COMPUTED &&
           (!tfh_member_is_settable(member) || (place->is_unset && !may_be_dynamic_blocks));
}

/* We cannot tell which block an element came from, so an argument that any sets counts as set. */
struct tfh_place tfh_elements_place(struct tfh_arena *arena, struct tfh_place place)
{
    const struct tfh_value *all = place.value;
    struct tfh_place inner = tfh_place_element(&place);
    if (all == NULL || !tfh_has_elements(all) || all->len == 0)
        return inner;
    if (all->len == 1) {
        inner.value = all->items[0];
        return inner;
    }
    struct tfh_table seen = {0};
    struct TFH_VEC(struct tfh_field) fields = {0};
    TFH_EACH (element, *all) {
        const struct tfh_value *object = *element;
        if (!tfh_has_keys(object))
            return inner;
        for (size_t i = 0; i < object->len; i++)
            if (!tfh_is_null(object->items[i]) &&
                tfh_table_add(arena, &seen, object->keys[i], object) == NULL)
                TFH_PUSH(arena, &fields, (struct tfh_field){object->keys[i], &tfh_unknown_value});
    }
    inner.value = tfh_from_fields(arena, NULL, fields.items, fields.len);
    return inner;
}

uint64_t tfh_pairing_hash(struct tfh_arena *arena, struct tfh_place place, struct tfh_reach reach,
                          const struct tfh_value *value, unsigned skipped_flags)
{
    if (tfh_is_null(value) || tfh_is_unknown(value) || tfh_reach_whole(reach) != NULL ||
        tfh_place_is_read_only(&place) || tfh_place_is_flagged(&place, skipped_flags))
        return 0;
    if (!tfh_is_container(value)) {
        const struct tfh_value *opened = reach.len > 0 ? tfh_document_open(arena, value) : NULL;
        if (opened != NULL)
            return tfh_pairing_hash(arena, (struct tfh_place){0}, reach, opened, 0);
        bool is_empty = value->kind == TFH_STRING && value->len == 0;
        return is_empty ? 0 : tfh_value_hash(value);
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < value->len; i++) {
        struct tfh_step step = tfh_step_to(value, i);
        uint64_t part = tfh_pairing_hash(arena, tfh_place_within(&place, step),
                                         tfh_reach_step(arena, reach, step, value->items[i], NULL),
                                         value->items[i], skipped_flags);
        uint64_t mixed[] = {part, tfh_step_has_text(&step) ? tfh_str_hash(step.text) : 0};
        if (part != 0)
            sum += tfh_str_hash(TFH_KEY(mixed));
    }
    return sum;
}

struct set_sides {
    struct tfh_arena *arena;
    struct tfh_place place;
    const struct tfh_value *before, *after;
};

static uint64_t element_hash(void *context, const struct tfh_value *container, size_t index)
{
    const struct set_sides *sides = context;
    return tfh_pairing_hash(sides->arena, sides->place, (struct tfh_reach){0},
                            container->items[index], tfh_flags_in_doubt(sides->after));
}

static bool differ_in_noise(void *context, size_t in_before, size_t in_after)
{
    const struct set_sides *sides = context;
    return tfh_is_noise(sides->arena, sides->place, sides->before->items[in_before],
                        sides->after->items[in_after]);
}

static bool is_noise_in_elements(struct set_sides sides)
{
    if (sides.before->kind == TFH_SET) {
        struct tfh_pairing pairing = tfh_pairing_new(sides.arena, sides.before, sides.after);
        tfh_pairing_extend(sides.arena, &pairing,
                           (struct tfh_pairing_test){element_hash, differ_in_noise, &sides});
        return pairing.n_pairs == sides.before->len;
    }
    for (size_t i = 0; i < sides.before->len; i++)
        if (!differ_in_noise(&sides, i, i))
            return false;
    return true;
}

bool tfh_is_noise(struct tfh_arena *arena, struct tfh_place place, const struct tfh_value *before,
                  const struct tfh_value *after)
{
    if (tfh_sides_same(before, after) || tfh_null_against_empty(before, after))
        return true;
    if (after == NULL)
        return false;
    if (tfh_is_unknown(after)) {
        bool may_be_blocks = tfh_place_member(&place) == NULL && place.is_outline &&
                             before != NULL && tfh_has_elements(before) && before->len > 0 &&
                             tfh_has_keys(before->items[0]);
        return tfh_is_left_to_provider(&place) && !may_be_blocks;
    }
    if (before != NULL && tfh_has_elements(before) && tfh_has_elements(after))
        return before->len == after->len &&
               is_noise_in_elements(
                   (struct set_sides){arena, tfh_elements_place(arena, place), before, after});
    if (!tfh_has_keys(before) || !tfh_has_keys(after))
        return false;
    for (struct tfh_zip zip = {before, after}; tfh_zip_next(&zip);)
        if (zip.before != zip.after &&
            !tfh_is_noise(arena, tfh_place_within(&place, tfh_zip_step(&zip)), zip.before,
                          zip.after))
            return false;
    return true;
}
