/* set.c - pair the configured elements of a set with the prior ones that they leave unchanged.
 *
 * An element has no identity but its content, so a pair is found by planning it.  A hash of what
 * every provider compares strictly narrows the candidates.
 */
#include "plan/object/equivalence.h"
#include "plan/object/planner.h"

/* Bounds the work where many elements differ only in what the hash must leave out. */
#define MOST_TRIALS 1024

struct prior_element {
    uint64_t hash;
    size_t index;
    size_t taken; /* in the first of a run of equal hashes: how many of the run are paired */
};

static uint64_t mix(uint64_t hash)
{
    hash *= UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 29);
}

/* Sums, so that the order of elements does not count and zero values vanish. */
static uint64_t hash_value(const struct tfh_value *value)
{
    if (tfh_is_zero(value) || tfh_is_unknown(value) ||
        (value->kind == TFH_NUMBER && value->big != NULL))
        return 0;
    if (tfh_kind_is_primitive(value->kind))
        return tfh_value_hash(value);
    uint64_t hash = 0;
    for (size_t i = 0; i < value->len; i++)
        hash += mix(hash_value(value->items[i]));
    return hash;
}

static bool is_lenient(const struct tfh_facts *facts)
{
    return facts->fallback != NULL || facts->kept.any != NULL || facts->dropped.any != NULL ||
           facts->spellings != 0 || facts->is_unhashed || facts->aliases != NULL ||
           facts->maybe_dropped.any != NULL || facts->is_emptied || facts->doubts.edit ||
           facts->doubts.unset || facts->doubts.stored_form || facts->doubts.spelling;
}

static uint64_t hash_element(const struct tfh_planner *planner, const struct tfh_shape *shape,
                             const struct tfh_value *element)
{
    uint64_t hash = 0;
    for (size_t i = 0; tfh_fits_shape(element, shape) && i < shape->len; i++) {
        const struct tfh_member *member = &shape->items[i];
        const struct tfh_value *value = element->items[i];
        uint64_t part = 0;
        if ((member->flags & TFH_MEMBER_COMPUTED) || is_lenient(member->facts) ||
            (!tfh_planner_knows(planner, member) && (member->flags & TFH_MEMBER_REQUIRED) == 0))
            continue;
        if (member->shape == NULL)
            part = hash_value(value);
        else if (value->kind == TFH_OBJECT)
            part = hash_element(planner, member->shape, value);
        else
            for (size_t j = 0; !tfh_kind_is_primitive(value->kind) && j < value->len; j++)
                part += hash_element(planner, member->shape, value->items[j]);
        hash += mix(part * (2 * i + 1));
    }
    return hash;
}

static int compare_candidates(const void *left, const void *right)
{
    const struct prior_element *a = left;
    const struct prior_element *b = right;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static size_t first_with_hash(const struct prior_element *candidates, size_t len, uint64_t hash)
{
    size_t low = 0;
    while (low < len) {
        size_t middle = low + (len - low) / 2;
        if (candidates[middle].hash < hash)
            low = middle + 1;
        else
            len = middle;
    }
    return low;
}

struct omissions {
    bool of_identity; /* a computed part of the element's identity is not written */
    bool of_others;   /* something that is not computed differs, if only as null from zero */
};

static void find_omissions(const struct tfh_shape *shape, const struct tfh_value *config,
                           const struct tfh_value *prior, bool is_hashed, struct omissions *found)
{
    for (size_t i = 0;
         tfh_fits_shape(config, shape) && tfh_fits_shape(prior, shape) && i < shape->len; i++) {
        const struct tfh_member *member = &shape->items[i];
        const struct tfh_value *written = config->items[i], *before = prior->items[i];
        bool counts = is_hashed && !member->facts->is_unhashed && tfh_member_is_settable(member);
        if (tfh_is_null(written) && (member->flags & TFH_MEMBER_COMPUTED))
            found->of_identity |= counts && !tfh_is_zero(before) &&
                                  !tfh_lists(member->facts->unhashed_values, before);
        else if (member->facts->is_unknown_if_new && tfh_is_zero(written) && !tfh_is_zero(before))
            *found = (struct omissions){found->of_identity || counts, true};
        else if (member->form != TFH_FORM_BLOCK || written->len != before->len)
            found->of_others |= !tfh_value_same(written, before);
        else
            for (size_t j = 0; member->nesting == TFH_NESTING_LIST && j < written->len; j++)
                find_omissions(member->shape, written->items[j], before->items[j], counts, found);
    }
}

/* Terraform gives an element the computed values of a prior one only if all else is equal.  Without
 * them, the older SDK takes it for a new element. */
static bool may_lose_identity(const struct tfh_planner *planner, const struct tfh_shape *shape,
                              const struct tfh_value *config, const struct tfh_value *prior)
{
    struct omissions found = {0};
    if (planner->is_legacy && planner->of_type->is_confirmed)
        find_omissions(shape, config, prior, true, &found);
    return found.of_identity && found.of_others;
}

/* The prior element that `config` leaves as it is, or NULL.  A sure pair beats a doubtful one. */
static const struct tfh_value *find_pair(struct tfh_planner *planner, struct tfh_cursor cursor,
                                         const struct tfh_shape *shape,
                                         const struct tfh_value *config,
                                         const struct tfh_value *prior,
                                         struct prior_element *candidates)
{
    uint64_t hash = prior->len > 1 ? hash_element(planner, shape, config) : 0;
    size_t first = first_with_hash(candidates, prior->len, hash);
    if (first == prior->len)
        return NULL;
    size_t start = first + candidates[first].taken;
    size_t found = TFH_NOT_FOUND;
    struct tfh_planner doubtful = *planner;
    for (size_t at = start;
         at < prior->len && candidates[at].hash == hash && at - start < MOST_TRIALS; at++) {
        const struct tfh_value *element = prior->items[candidates[at].index];
        struct tfh_planner trial = *planner;
        trial.unsure = (struct tfh_unsures){0};
        trial.edited = NULL;
        trial.is_pairing = true;
        if (tfh_plan_element(&trial, cursor, shape, config, element) != element ||
            (trial.unsure.len > 0 && found != TFH_NOT_FOUND))
            continue;
        found = at;
        doubtful = trial;
        if (trial.unsure.len == 0)
            break;
    }
    if (found == TFH_NOT_FOUND)
        return NULL;
    if (doubtful.unsure.len > 0)
        tfh_planner_doubt(planner, &cursor, doubtful.unsure.items[0].why.ptr);
    size_t index = candidates[found].index;
    if (!cursor.outer->is_in_set && may_lose_identity(planner, shape, config, prior->items[index]))
        tfh_planner_doubt(planner, &cursor,
                          "An element leaves out a value that it has in state, so the provider may "
                          "take it for a new one.");
    candidates[found].index = candidates[start].index;
    candidates[first].taken++;
    return prior->items[index];
}

void tfh_plan_set(struct tfh_planner *planner, const struct tfh_cursor *cursor,
                  const struct tfh_shape *shape, const struct tfh_value *config,
                  const struct tfh_value *prior, const struct tfh_value **items)
{
    size_t n_prior = prior != NULL ? prior->len : 0;
    struct prior_element *candidates = TFH_ARRAY(planner->arena, struct prior_element, n_prior);
    for (size_t i = 0; i < n_prior; i++)
        candidates[i] = (struct prior_element){
            n_prior > 1 ? hash_element(planner, shape, prior->items[i]) : 0, i};
    tfh_sort(candidates, n_prior, sizeof *candidates, compare_candidates);

    bool is_same = n_prior == config->len;
    for (size_t i = 0; i < config->len; i++) {
        items[i] = n_prior > 0 ? find_pair(planner, tfh_cursor_item(cursor, config, i), shape,
                                           config->items[i], prior, candidates)
                               : NULL;
        is_same &= items[i] != NULL;
    }
    /* The older SDK looks into the pairs only if some element comes or goes. */
    if (is_same && (planner->edited == NULL || planner->is_legacy))
        return;
    for (size_t i = 0; i < config->len; i++)
        items[i] = tfh_plan_element(planner, tfh_cursor_item(cursor, config, i), shape,
                                    config->items[i], items[i]);
}
