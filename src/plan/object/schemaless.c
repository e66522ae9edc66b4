/* schemaless.c - compare what is written with the state, for a provider whose schema we lack.
 *
 * Nothing tells a map from an object, a block from a list of one, or "1" from 1.
 */
#include "plan/object/equivalence.h"
#include "plan/object/planner.h"
#include "value/convert.h"

static const struct tfh_value *overlay(struct tfh_planner *planner, const struct tfh_cursor *cursor,
                                       const struct tfh_value *config,
                                       const struct tfh_value *prior);

/* Paths are looked up as text, in which a name and a key are spelled alike. */
static void spell_step(struct tfh_buf *out, const struct tfh_step *step)
{
    if (tfh_step_has_text(step))
        tfh_buf_format(out, "%zu:%.*s", step->text.len, TFH_ARG(step->text));
    else
        tfh_buf_format(out, "[%zu]", step->kind == TFH_STEP_INDEX ? step->index : TFH_NOT_FOUND);
}

static void spell_site(struct tfh_buf *out, const struct tfh_cursor *cursor)
{
    if (cursor->outer == NULL)
        return;
    spell_site(out, cursor->outer);
    spell_step(out, &cursor->step);
}

static void index_entries(struct tfh_planner *planner)
{
    TFH_EACH (entry, planner->request->resource->lifecycle.ignore_changes) {
        if (!entry->is_valid)
            continue;
        struct tfh_buf text = {.arena = planner->arena};
        TFH_EACH (step, entry->path)
            spell_step(&text, step);
        tfh_table_add(planner->arena, &planner->ignored, tfh_buf_str(&text), entry);
    }
}

static bool is_ignored(const struct tfh_planner *planner, const struct tfh_cursor *cursor)
{
    if (planner->ignored.len == 0)
        return false;
    struct tfh_arena_mark mark = tfh_arena_mark(planner->arena);
    struct tfh_buf text = {.arena = planner->arena};
    spell_site(&text, cursor);
    bool is_listed = tfh_table_get(&planner->ignored, tfh_buf_str(&text)) != NULL;
    tfh_arena_rewind(planner->arena, mark);
    return is_listed;
}

static const struct tfh_value *overlay_entries(struct tfh_planner *planner,
                                               const struct tfh_cursor *cursor,
                                               const struct tfh_value *config,
                                               const struct tfh_value *prior)
{
    struct TFH_VEC(struct tfh_field) fields = {0};
    bool has_unwritten = false;
    bool is_changed = false;
    for (size_t i = 0; i < prior->len; i++) {
        struct tfh_cursor at = tfh_cursor_item(cursor, prior, i);
        TFH_PUSH(planner->arena, &fields, (struct tfh_field){prior->keys[i], prior->items[i]});
        has_unwritten |= tfh_value_get(config, prior->keys[i]) == NULL &&
                         !tfh_is_zero(prior->items[i]) && !tfh_str_is(prior->keys[i], "id") &&
                         !is_ignored(planner, &at);
    }
    for (size_t i = 0; i < config->len; i++) {
        struct tfh_cursor at = tfh_cursor_item(cursor, config, i);
        const struct tfh_value *before = tfh_value_get(prior, config->keys[i]);
        before = before != NULL ? before : &tfh_null_value;
        const struct tfh_value *after = overlay(planner, &at, config->items[i], before);
        if (after != before)
            TFH_PUSH(planner->arena, &fields, (struct tfh_field){config->keys[i], after});
        is_changed |= after != before;
    }
    planner->has_unwritten |= has_unwritten;
    return is_changed ? tfh_marked(planner->arena,
                                   tfh_from_fields(planner->arena, NULL, fields.items, fields.len),
                                   prior->marks)
                      : prior;
}

static const struct tfh_value *overlay_elements(struct tfh_planner *planner,
                                                const struct tfh_cursor *cursor,
                                                const struct tfh_value *config,
                                                const struct tfh_value *prior)
{
    const struct tfh_value **items =
        TFH_ARRAY(planner->arena, const struct tfh_value *, prior->len);
    size_t n_changed = 0;
    for (size_t i = 0; i < prior->len; i++) {
        struct tfh_cursor at = tfh_cursor_item(cursor, config, i);
        items[i] = overlay(planner, &at, config->items[i], prior->items[i]);
        n_changed += items[i] != prior->items[i];
    }
    /* A set in another order differs in two places at least. */
    if (n_changed > 1 && !tfh_holds_unknown(config) &&
        !tfh_kind_is_primitive(config->items[0]->kind)) {
        tfh_planner_doubt(planner, cursor,
                          "Without a schema, these may be the same elements in another order.");
        return prior;
    }
    return n_changed > 0 ? tfh_marked(planner->arena, tfh_tuple(planner->arena, items, prior->len),
                                      prior->marks)
                         : prior;
}

static const struct tfh_value *overlay(struct tfh_planner *planner, const struct tfh_cursor *cursor,
                                       const struct tfh_value *config,
                                       const struct tfh_value *prior)
{
    if (is_ignored(planner, cursor) || (tfh_is_zero(config) && tfh_is_zero(prior)))
        return prior;
    if (tfh_is_unknown(config))
        return config;
    if (tfh_is_present(config) && tfh_is_present(prior)) {
        if (tfh_kind_is_sequence(config->kind) && config->len == 1 &&
            tfh_kind_is_keyed(prior->kind))
            return overlay(planner, cursor, config->items[0], prior);
        if (tfh_kind_is_keyed(config->kind) && tfh_kind_is_keyed(prior->kind))
            return overlay_entries(planner, cursor, config, prior);
        const struct tfh_value *converted =
            tfh_kind_is_primitive(prior->kind)
                ? tfh_convert(planner->arena, config, prior->type, NULL)
                : NULL;
        config = converted != NULL ? converted : config;
    }
    if (tfh_same_but_for_zero(config, prior))
        return prior;
    if (tfh_is_null(config) || tfh_is_null(prior) ||
        tfh_same_but_for_spelling(planner->arena, TFH_COMMON_SPELLINGS, config, prior)) {
        tfh_planner_doubt(
            planner, cursor,
            "Without a schema, this may be a default, a write-only argument or another spelling.");
        return prior;
    }
    if (tfh_kind_is_sequence(config->kind) && tfh_kind_is_sequence(prior->kind) &&
        config->len == prior->len)
        return overlay_elements(planner, cursor, config, prior);
    return tfh_marked(planner->arena, config, prior->deep & TFH_SENSITIVE);
}

const struct tfh_value *tfh_plan_schemaless(struct tfh_planner *planner,
                                            const struct tfh_value *config)
{
    struct tfh_cursor root = {0};
    if (!planner->skips_ignore_changes)
        index_entries(planner);
    const struct tfh_value *planned = overlay(planner, &root, config, planner->request->prior);
    if (planner->has_unwritten)
        tfh_planner_doubt(planner, &root,
                          "Its provider has no schema here, so an argument that was removed looks "
                          "like one that is computed.");
    planner->may_replace = planned != planner->request->prior;
    return planned;
}
