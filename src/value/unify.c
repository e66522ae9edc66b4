/* unify.c - which types convert to which, and the type that several have in common. */
#include "value/convert.h"
#include "value/shared.h"

#define BIT(kind) (1U << (kind))

static bool all_convert(struct tfh_arena *arena, const struct tfh_type *const *types, size_t len,
                        const struct tfh_type *to)
{
    for (size_t i = 0; i < len; i++)
        if (!tfh_type_converts(arena, types[i], to))
            return false;
    return true;
}

const struct tfh_type *tfh_common_element(struct tfh_arena *arena, const struct tfh_type *from)
{
    if (from->len == 0)
        return &tfh_dynamic_type;
    const struct tfh_type *element = tfh_unify(arena, from->members, from->len);
    if (element == NULL || element->kind != TFH_DYNAMIC || from->kind == TFH_OBJECT)
        return element;
    for (size_t i = 0; i < from->len; i++)
        if (from->members[i]->kind != TFH_DYNAMIC)
            return NULL;
    return element;
}

static bool converts_to_object(struct tfh_arena *arena, const struct tfh_type *from,
                               const struct tfh_type *to)
{
    for (size_t i = 0; i < to->len; i++) {
        bool is_map = from->kind == TFH_MAP;
        const struct tfh_type *member =
            is_map ? from->element : tfh_type_attribute(from, to->names[i]);
        if (tfh_is_optional(to, i) && (is_map || member == NULL))
            continue;
        if (member == NULL || !tfh_type_converts(arena, member, to->members[i]))
            return false;
    }
    return true;
}

bool tfh_type_converts(struct tfh_arena *arena, const struct tfh_type *from,
                       const struct tfh_type *to)
{
    if (from == to || from->kind == TFH_DYNAMIC || to->kind == TFH_DYNAMIC)
        return true;
    if (tfh_kind_is_primitive(from->kind) && tfh_kind_is_primitive(to->kind))
        return from->kind == to->kind || from->kind == TFH_STRING || to->kind == TFH_STRING;
    if (tfh_kind_is_primitive(from->kind) || tfh_kind_is_primitive(to->kind) ||
        tfh_kind_is_keyed(from->kind) != tfh_kind_is_keyed(to->kind))
        return false;
    if (to->kind == TFH_OBJECT)
        return converts_to_object(arena, from, to);
    if (to->kind == TFH_TUPLE) {
        bool converts = tfh_same_layout(from, to);
        for (size_t i = 0; converts && i < to->len; i++)
            converts = tfh_type_converts(arena, from->members[i], to->members[i]);
        return converts;
    }
    if (tfh_kind_is_collection(from->kind))
        return tfh_type_converts(arena, from->element, to->element);
    if (to->element->kind == TFH_DYNAMIC)
        return tfh_common_element(arena, from) != NULL;
    return all_convert(arena, from->members, from->len, to->element);
}

/* Whether `a` is the more general of the two, and so the better type for both. */
static bool is_preferred(const struct tfh_type *a, const struct tfh_type *b)
{
    static const int generality[] = {
        [TFH_BOOL] = 1,  [TFH_NUMBER] = 1, [TFH_STRING] = 2, [TFH_SET] = 1,
        [TFH_TUPLE] = 2, [TFH_LIST] = 3,   [TFH_OBJECT] = 1, [TFH_MAP] = 2,
    };
    if (a->kind != b->kind)
        return generality[a->kind] > generality[b->kind];
    if (tfh_kind_is_collection(a->kind))
        return is_preferred(a->element, b->element);
    if (a == b || !tfh_same_layout(a, b))
        return false;
    bool is_better = false;
    for (size_t i = 0; i < a->len; i++) {
        if (is_preferred(a->members[i], b->members[i]))
            is_better = true;
        else if (is_preferred(b->members[i], a->members[i]))
            return false;
    }
    return is_better;
}

/* The best of `types` themselves that all the others convert to. */
static const struct tfh_type *best_of(struct tfh_arena *arena, const struct tfh_type *const *types,
                                      size_t len)
{
    const struct tfh_type *best = NULL;
    size_t obstacle = 0; /* what ruled out one candidate most likely rules out the next */
    for (size_t i = 0; i < len; i++) {
        if (best != NULL && !is_preferred(types[i], best))
            continue;
        size_t passed = 0;
        for (; passed < len && tfh_type_converts(arena, types[obstacle], types[i]); passed++)
            obstacle = (obstacle + 1) % len;
        if (passed == len)
            best = types[i];
    }
    return best;
}

static const struct tfh_type *collection_of(struct tfh_arena *arena, enum tfh_kind kind,
                                            const struct tfh_type *element,
                                            const struct tfh_type *const *types, size_t len)
{
    if (element == NULL)
        return NULL;
    const struct tfh_type *collection = tfh_type_collection(arena, kind, element);
    return all_convert(arena, types, len, collection) ? collection : NULL;
}

static const struct tfh_type *unify_collections(struct tfh_arena *arena,
                                                const struct tfh_type *const *types, size_t len)
{
    const struct tfh_type **elements = TFH_ARRAY(arena, const struct tfh_type *, len);
    for (size_t i = 0; i < len; i++)
        elements[i] = types[i]->element;
    return collection_of(arena, types[0]->kind, tfh_unify(arena, elements, len), types, len);
}

/* The list for some tuples, or the map for some objects. */
static const struct tfh_type *as_collection(struct tfh_arena *arena,
                                            const struct tfh_type *const *types, size_t len)
{
    size_t n_members = 0;
    for (size_t i = 0; i < len; i++)
        n_members += types[i]->len;
    const struct tfh_type **members = TFH_ARRAY(arena, const struct tfh_type *, n_members);
    n_members = 0;
    for (size_t i = 0; i < len; i++)
        for (size_t j = 0; j < types[i]->len; j++)
            if (n_members == 0 || members[n_members - 1] != types[i]->members[j])
                members[n_members++] = types[i]->members[j];
    return collection_of(arena, types[0]->kind == TFH_TUPLE ? TFH_LIST : TFH_MAP,
                         tfh_unify(arena, members, n_members), types, len);
}

static const struct tfh_type *unify_structures(struct tfh_arena *arena,
                                               const struct tfh_type *const *types, size_t len)
{
    const struct tfh_type *first = types[0];
    for (size_t i = 1; i < len; i++)
        if (!tfh_same_layout(first, types[i]))
            return as_collection(arena, types, len);
    const struct tfh_type **members = TFH_ARRAY(arena, const struct tfh_type *, first->len);
    const struct tfh_type **column = TFH_ARRAY(arena, const struct tfh_type *, len);
    for (size_t j = 0; j < first->len; j++) {
        for (size_t i = 0; i < len; i++)
            column[i] = types[i]->members[j];
        members[j] = tfh_unify(arena, column, len);
        if (members[j] == NULL)
            return NULL;
    }
    return first->kind == TFH_TUPLE
               ? tfh_type_tuple(arena, members, first->len)
               : tfh_type_object(arena, first->names, members, NULL, first->len);
}

/* Tuples among lists, or objects among maps, first become one such collection. */
static const struct tfh_type *unify_mixture(struct tfh_arena *arena,
                                            const struct tfh_type *const *types, size_t len)
{
    const struct tfh_type **structures = TFH_ARRAY(arena, const struct tfh_type *, len);
    const struct tfh_type **collections = TFH_ARRAY(arena, const struct tfh_type *, len);
    size_t n_structures = 0;
    for (size_t i = 0; i < len; i++)
        if (!tfh_kind_is_collection(types[i]->kind))
            structures[n_structures++] = types[i];
    const struct tfh_type *merged = as_collection(arena, structures, n_structures);
    if (merged == NULL)
        return NULL;
    for (size_t i = 0; i < len; i++)
        collections[i] = tfh_kind_is_collection(types[i]->kind) ? types[i] : merged;
    return unify_collections(arena, collections, len);
}

const struct tfh_type *tfh_unify(struct tfh_arena *arena, const struct tfh_type *const *types,
                                 size_t len)
{
    if (len == 0)
        return NULL;
    unsigned kinds = 0;
    bool all_equal = true;
    for (size_t i = 0; i < len; i++) {
        kinds |= BIT(types[i]->kind);
        all_equal = all_equal && tfh_type_equal(types[0], types[i]);
    }
    if (all_equal)
        return types[0];
    bool has_dynamic = (kinds & BIT(TFH_DYNAMIC)) != 0;
    kinds &= ~BIT(TFH_DYNAMIC);
    if (kinds >= BIT(TFH_LIST) && (kinds & (kinds - 1)) == 0) {
        if (has_dynamic)
            return &tfh_dynamic_type;
        return tfh_kind_is_collection(types[0]->kind) ? unify_collections(arena, types, len)
                                                      : unify_structures(arena, types, len);
    }
    if ((kinds & BIT(TFH_TUPLE)) != 0 && (kinds & BIT(TFH_OBJECT)) != 0)
        return NULL;
    bool is_mixture =
        kinds == (BIT(TFH_LIST) | BIT(TFH_TUPLE)) || kinds == (BIT(TFH_MAP) | BIT(TFH_OBJECT));
    const struct tfh_type *common =
        is_mixture && !has_dynamic ? unify_mixture(arena, types, len) : NULL;
    return common != NULL ? common : best_of(arena, types, len);
}
