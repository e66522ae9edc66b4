/* body.c - plan an object member by member, and the blocks in it element by element. */
#include "plan/object/equivalence.h"
#include "plan/object/planner.h"

#define MAY_KEEP_BLOCK "No such block is written, and the provider may keep the one in state."
#define MAY_DROP_BLOCKS \
    "The provider drops some edits to these blocks, by a rule that is not known here."

static bool is_single(const struct tfh_member *member)
{
    return member->nesting == TFH_NESTING_SINGLE || member->nesting == TFH_NESTING_GROUP;
}

static const struct tfh_value *unwritten_body(struct tfh_arena *arena,
                                              const struct tfh_shape *shape)
{
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, shape->len);
    for (size_t i = 0; i < shape->len; i++)
        items[i] = shape->items[i].absent;
    return tfh_container(arena, shape->type, shape->type->names, items, shape->len);
}

const struct tfh_value *tfh_plan_element(struct tfh_planner *planner, struct tfh_cursor cursor,
                                         const struct tfh_shape *shape,
                                         const struct tfh_value *config,
                                         const struct tfh_value *prior)
{
    if (!tfh_fits_shape(config, shape))
        return prior != NULL && tfh_is_null(config) && tfh_is_null(prior) ? prior : config;
    cursor.shape = shape;
    cursor.config = config;
    if (prior != NULL && tfh_is_null(prior) && planner->is_legacy) {
        /* The older SDK may record an empty block as a null element. */
        cursor.prior = unwritten_body(planner->arena, shape);
        const struct tfh_value *planned = tfh_plan_body(planner, &cursor);
        return planned == cursor.prior ? prior : planned;
    }
    cursor.prior = prior != NULL && tfh_fits_shape(prior, shape) ? prior : NULL;
    return tfh_plan_body(planner, &cursor);
}

static const struct tfh_value *plan_elements(struct tfh_planner *planner,
                                             const struct tfh_cursor *cursor,
                                             const struct tfh_member *member,
                                             const struct tfh_value *config,
                                             const struct tfh_value *prior)
{
    if (prior != NULL && !tfh_is_present(prior))
        prior = NULL;
    if (is_single(member))
        return tfh_plan_element(planner, *cursor, member->shape, config, prior);

    const struct tfh_value **items =
        TFH_ARRAY(planner->arena, const struct tfh_value *, config->len);
    if (member->nesting == TFH_NESTING_SET)
        tfh_plan_set(planner, cursor, member->shape, config, prior, items);
    else
        for (size_t i = 0; i < config->len; i++)
            items[i] = tfh_plan_element(planner, tfh_cursor_item(cursor, config, i), member->shape,
                                        config->items[i], tfh_counterpart(config, i, prior));

    bool is_same = prior != NULL && prior->len == config->len;
    for (size_t i = 0; is_same && i < config->len; i++)
        is_same = items[i] == tfh_counterpart(config, i, prior);
    if (is_same)
        return prior;
    const struct tfh_value *planned = tfh_with_items(planner->arena, config, items);
    /* A set has an order of its own, and elements that were planned alike become one. */
    return member->nesting == TFH_NESTING_SET && prior != NULL && tfh_value_same(planned, prior) &&
                   !tfh_holds_unknown(planned)
               ? prior
               : planned;
}

static const struct tfh_value *plan_absent_block(struct tfh_planner *planner,
                                                 const struct tfh_cursor *scope,
                                                 const struct tfh_member *member,
                                                 const struct tfh_value *config,
                                                 const struct tfh_value *prior)
{
    struct tfh_arena *arena = planner->arena;
    struct tfh_cursor cursor = tfh_cursor_member(scope, member->name);
    if (prior == NULL)
        return member->facts->is_unknown_if_new ? tfh_unknown(arena, member->type) : config;
    bool is_none = tfh_is_null(prior) || (!is_single(member) && prior->len == 0);
    if (!is_none && (member->facts->doubts.drop ||
                     (TFH_DOUBTS(planner, member, unset) && !member->facts->is_unknown_if_new))) {
        tfh_planner_doubt(planner, &cursor, MAY_KEEP_BLOCK);
        return prior;
    }
    struct tfh_edit_of removal = {scope, member, prior, config};
    if (tfh_holds(planner, member->facts->kept, removal)) {
        /* A provider keeps a lone block on purpose.  More are kept by accidents of the SDK. */
        bool is_lone = !scope->is_in_set && member->nesting != TFH_NESTING_SET &&
                       (is_single(member) || prior->len == 1);
        if (!is_none && !is_lone && !member->facts->is_unknown_if_new && planner->is_legacy)
            tfh_planner_doubt(planner, &cursor, MAY_KEEP_BLOCK);
        return tfh_is_recomputed(planner, scope, member, prior) ? tfh_unknown(arena, member->type)
                                                                : prior;
    }
    if (is_none)
        return prior;
    if (member->facts->is_emptied && prior->len == 1 && prior->kind == member->type->kind) {
        const struct tfh_value **only = TFH_ARRAY(arena, const struct tfh_value *, 1);
        *only = unwritten_body(arena, member->shape);
        return plan_elements(planner, &cursor, member,
                             tfh_container(arena, member->type, NULL, only, 1), prior);
    }
    if (tfh_planner_knows(planner, member) &&
        !tfh_holds(planner, member->facts->maybe_dropped, removal))
        return config;
    tfh_planner_doubt(planner, &cursor, MAY_KEEP_BLOCK);
    return prior;
}

/* The older SDK reads an unknown as zero, and usually skips a list of blocks that then looks
 * unchanged.  It never skips a set, or an element that was blank. */
static bool reads_the_same(const struct tfh_member *member, const struct tfh_value *config,
                           const struct tfh_value *prior)
{
    if (member->type->kind == TFH_SET)
        return false;
    if (tfh_is_unknown(config))
        return tfh_is_zero(prior) && (config->marks & TFH_UNSURE) == 0 &&
               member->facts->dropped.any == NULL;
    if (tfh_is_null(config) && (member->flags & TFH_MEMBER_COMPUTED))
        return true;
    if (tfh_is_null(config) && member->facts->fallback != NULL)
        config = member->facts->fallback;
    if (member->nesting != TFH_NESTING_LIST || tfh_is_zero(config))
        return tfh_same_but_for_zero(config, prior) ||
               (member->shape == NULL && tfh_holds_unknown(config) && tfh_is_zero(prior));
    const struct tfh_shape *shape = member->shape;
    for (size_t i = 0; config->len == prior->len && i < config->len; i++) {
        if (!tfh_fits_shape(config->items[i], shape) || !tfh_fits_shape(prior->items[i], shape))
            return false;
        bool is_blank = true;
        for (size_t j = 0; j < shape->len; j++) {
            const struct tfh_value *before = prior->items[i]->items[j];
            is_blank &= before->kind == TFH_BOOL || before->kind == TFH_NUMBER
                            ? tfh_is_null(before)
                            : tfh_is_zero(before);
            if (!reads_the_same(&shape->items[j], config->items[i]->items[j], before))
                return false;
        }
        if (is_blank)
            return false;
    }
    return config->len == prior->len;
}

/* What is no part of an element's identity may still count when it goes, or if it is a block,
 * comes. */
static const struct tfh_value *pair_unhashed(struct tfh_planner *planner,
                                             const struct tfh_cursor *scope,
                                             const struct tfh_member *member,
                                             const struct tfh_value *config,
                                             const struct tfh_value *prior)
{
    const struct tfh_facts *facts = member->facts;
    bool is_filled_in = (member->flags & TFH_MEMBER_COMPUTED) || facts->is_unknown_if_new ||
                        (facts->fallback != NULL && tfh_same_but_for_zero(facts->fallback, prior));
    bool is_block = member->form == TFH_FORM_BLOCK;
    bool is_taken_out = (is_block ? tfh_is_zero(config) : tfh_is_null(config)) &&
                        !tfh_is_zero(prior) && (!is_filled_in || facts->doubts.unset);
    if (is_taken_out || (is_block && tfh_is_zero(prior) && !tfh_is_zero(config))) {
        struct tfh_cursor cursor = tfh_cursor_member(scope, member->name);
        tfh_planner_doubt(planner, &cursor, TFH_MAY_DROP);
    }
    return prior;
}

static const struct tfh_value *plan_member(struct tfh_planner *planner,
                                           const struct tfh_cursor *scope,
                                           const struct tfh_member *member,
                                           const struct tfh_value *config,
                                           const struct tfh_value *prior)
{
    if (planner->is_pairing && member->facts->is_unhashed && prior != NULL &&
        !tfh_holds_unknown(config))
        return pair_unhashed(planner, scope, member, config, prior);
    if (member->nesting == TFH_NESTING_NONE || (member->flags & TFH_MEMBER_WRITE_ONLY))
        return tfh_plan_attribute(planner, scope, member, config, prior);
    bool is_empty =
        tfh_is_null(config) || (tfh_is_present(config) && !is_single(member) && config->len == 0);
    if (is_empty && member->form == TFH_FORM_BLOCK)
        return plan_absent_block(planner, scope, member, config, prior);
    bool is_alien = prior != NULL && tfh_is_present(prior) && prior->kind != config->kind;
    if (is_empty || tfh_is_unknown(config) || is_alien)
        return tfh_plan_attribute(planner, scope, member, config, prior);

    struct tfh_cursor cursor = tfh_cursor_member(scope, member->name);
    if (planner->is_legacy && prior != NULL && tfh_holds_unknown(config) && !scope->is_in_set &&
        reads_the_same(member, config, prior)) {
        tfh_planner_doubt(planner, &cursor, TFH_MAY_SKIP_UNKNOWN);
        return prior;
    }
    struct tfh_edit_of edit = {scope, member, prior != NULL ? prior : member->absent, config};
    if ((!planner->is_create || member->facts->is_dropped_if_new) &&
        tfh_holds(planner, member->facts->dropped, edit)) {
        if (!planner->is_create && (tfh_holds_unknown(config) || member->facts->doubts.drop))
            tfh_planner_doubt(planner, &cursor, MAY_DROP_BLOCKS);
        return edit.before;
    }
    if (prior != NULL && prior->len != config->len &&
        (TFH_DOUBTS(planner, member, edit) ||
         tfh_holds(planner, member->facts->maybe_dropped, edit))) {
        tfh_planner_doubt(planner, &cursor, MAY_DROP_BLOCKS);
        return prior;
    }
    if (!member->facts->doubts.all || !planner->is_measured)
        return plan_elements(planner, &cursor, member, config, prior);
    /* The lines of a facts file stop here, so what lies below has none. */
    planner->is_measured = false;
    const struct tfh_value *planned = plan_elements(planner, &cursor, member, config, prior);
    planner->is_measured = true;
    return planned;
}

/* Most members are not written and hold nothing, or what the provider computed. */
static bool plainly_stays(const struct tfh_planner *planner, const struct tfh_member *member,
                          const struct tfh_value *config, const struct tfh_value *prior)
{
    const struct tfh_facts *facts = member->facts;
    if (!tfh_is_null(config) || planner->edited != NULL || facts->fallback != NULL ||
        facts->follows_provider || facts->is_cleared || facts->doubts.unset)
        return false;
    return (member->flags & TFH_MEMBER_COMPUTED) || tfh_is_null(prior) ||
           (planner->is_legacy && member->nesting == TFH_NESTING_NONE && tfh_is_zero(prior));
}

const struct tfh_value *tfh_plan_body(struct tfh_planner *planner, const struct tfh_cursor *cursor)
{
    const struct tfh_shape *shape = cursor->shape;
    const struct tfh_value *prior = cursor->prior;
    struct tfh_edited planned = {prior != NULL ? prior : cursor->config};
    for (size_t i = 0; i < shape->len; i++) {
        const struct tfh_member *member = &shape->items[i];
        const struct tfh_value *config = cursor->config->items[i];
        const struct tfh_value *before = prior != NULL ? prior->items[i] : NULL;
        if (before == NULL || !plainly_stays(planner, member, config, before))
            tfh_edit_item(planner->arena, &planned, i,
                          plan_member(planner, cursor, member, config, before));
    }
    return tfh_edited_value(planner->arena, planned);
}
