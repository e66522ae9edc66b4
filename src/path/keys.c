/* keys.c - find a map key in another case, or in a neighbouring block. */
#include "path/keys.h"

bool tfh_key_has_wildcard(struct tfh_str key)
{
    return tfh_str_find(key, TFH_STR("*")) != TFH_NOT_FOUND ||
           tfh_str_find(key, TFH_STR("%")) != TFH_NOT_FOUND;
}

/* The resolver's table of that name, and whether it is yet to be filled. */
static struct tfh_table *open_index(struct tfh_resolver *resolver, struct tfh_str name,
                                    bool *is_new)
{
    void **slot = tfh_table_slot(resolver->arena, &resolver->keys, name);
    *is_new = *slot == NULL;
    if (*is_new)
        *slot = TFH_NEW(resolver->arena, struct tfh_table);
    return *slot;
}

struct tfh_str tfh_key_in_other_case(struct tfh_resolver *resolver, const struct tfh_place *place,
                                     struct tfh_str key)
{
    struct tfh_arena *arena = resolver->arena;
    const struct tfh_value *map = place->value;
    if (map == NULL || place->is_secret || map->len == 0 || tfh_value_get(map, key) != NULL)
        return (struct tfh_str){0};

    bool is_new;
    struct tfh_table *index =
        open_index(resolver, tfh_format(arena, "%p", (const void *)map), &is_new);
    for (size_t i = 0; is_new && i < map->len; i++)
        tfh_table_add(arena, index, tfh_str_lower(arena, map->keys[i]), &map->keys[i]);
    const struct tfh_str *found = tfh_table_get(index, tfh_str_lower(arena, key));
    return found != NULL ? *found : (struct tfh_str){0};
}

struct key_indexer {
    struct tfh_arena *arena;
    struct tfh_table *index;
    struct tfh_path pattern; /* to the maps, with [*] for each position */
    struct tfh_step *steps;  /* to the place in hand */
};

static void index_keys(struct key_indexer *survey, const struct tfh_value *map)
{
    size_t len = survey->pattern.len + 1;
    for (size_t i = 0; i < map->len; i++) {
        void **slot = tfh_table_slot(survey->arena, survey->index, map->keys[i]);
        if (*slot == NULL)
            *slot = TFH_NEW(survey->arena, struct tfh_key_sites);
        struct tfh_key_sites *sites = *slot;
        survey->steps[len - 1] = tfh_key_step(map->keys[i]);
        if (sites->count++ == 0)
            sites->first = tfh_path_copy(survey->arena, (struct tfh_path){survey->steps, len, len});
    }
}

static void visit(struct key_indexer *survey, const struct tfh_place *place, size_t depth)
{
    const struct tfh_value *value = place->value;
    if (value == NULL || !tfh_is_present(value) || place->is_secret)
        return;
    if (depth == survey->pattern.len) {
        if (value->kind == TFH_MAP)
            index_keys(survey, value);
    } else if (survey->pattern.items[depth].kind != TFH_STEP_EVERY) {
        survey->steps[depth] = survey->pattern.items[depth];
        struct tfh_place next = tfh_place_enter(place, &survey->steps[depth]);
        visit(survey, &next, depth + 1);
    } else if (value->kind == TFH_LIST || value->kind == TFH_TUPLE) {
        for (size_t i = 0; i < value->len; i++) {
            struct tfh_place next = tfh_place_item(place, i, &survey->steps[depth]);
            visit(survey, &next, depth + 1);
        }
    }
}

struct tfh_key_sites tfh_key_in_siblings(struct tfh_resolver *resolver, struct tfh_path path)
{
    struct tfh_arena *arena = resolver->arena;
    struct key_indexer survey = {
        .arena = arena, .pattern = tfh_path_copy(arena, tfh_path_prefix(path, path.len - 1))};
    bool has_position = false;
    TFH_EACH (step, survey.pattern) {
        if (step->kind == TFH_STEP_INDEX) {
            step->kind = TFH_STEP_EVERY;
            has_position = true;
        }
    }
    if (!has_position)
        return (struct tfh_key_sites){0};

    bool is_new;
    survey.index = open_index(resolver, tfh_path_format(arena, survey.pattern), &is_new);
    if (is_new) {
        survey.steps = TFH_ARRAY(arena, struct tfh_step, path.len);
        visit(&survey, &resolver->root, 0);
    }
    const struct tfh_key_sites *sites = tfh_table_get(survey.index, path.items[path.len - 1].text);
    return sites != NULL ? *sites : (struct tfh_key_sites){0};
}
