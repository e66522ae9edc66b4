/* rule_paths.c - find the step of a rule's path that matches nothing. */
#include "lint/rule_paths.h"

#include "lint/table.h"
#include "path/keys.h"
#include "rules/filter.h"

struct schemas TFH_VEC(const struct tfh_resource_schema *);

static const char *lacks(struct tfh_arena *arena, const char *holder, struct tfh_str name)
{
    return tfh_format(arena, "%s has nothing named \"%.*s\".", holder, TFH_ARG(name)).ptr;
}

/* Why `step` matches nothing at `place`, or NULL.  In a rule, a dot and a key are alike. */
static const char *misfit(struct tfh_arena *arena, const struct tfh_place *place,
                          const struct tfh_step *step, const char *holder)
{
    const char *need = NULL;
    bool has_text = tfh_step_has_text(step);
    if (tfh_kind_is_primitive(place->kind))
        need = "and has no parts";
    else if (place->kind == TFH_OBJECT && has_text)
        return tfh_place_has(place, step->text) ? NULL : lacks(arena, holder, step->text);
    else if (place->kind == TFH_OBJECT)
        need = "so a name comes next";
    else if (place->kind == TFH_MAP && step->kind == TFH_STEP_INDEX)
        need = "whose keys are strings";
    else if (place->kind == TFH_SET && (has_text || step->kind == TFH_STEP_INDEX))
        need = "so [*] or [{ name = value }] comes next";
    else if (place->kind != TFH_MAP && has_text)
        need = "so [*] or a position comes next";
    else if (step->kind == TFH_STEP_INDEX && step->index >= tfh_place_capacity(place))
        need = "and positions start at 0";
    if (need != NULL)
        return tfh_format(arena, "%s is %s, %s.", holder, tfh_place_describe(arena, place), need)
            .ptr;

    struct tfh_place element = tfh_place_enter(place, step);
    for (size_t i = 0; step->kind == TFH_STEP_PICK && i < step->value->len; i++)
        if (element.kind == TFH_OBJECT && !tfh_place_has(&element, step->value->keys[i]))
            return lacks(arena, tfh_format(arena, "An element of %s", holder).ptr,
                         step->value->keys[i]);
    return NULL;
}

static const char *find_fault(struct tfh_arena *arena, const struct tfh_resource_schema *schema,
                              struct tfh_path path)
{
    struct tfh_place place = tfh_place_root(schema->shape, NULL);
    /* A string may hold JSON or YAML, so any path into it may be right. */
    for (size_t i = 0; i < path.len && place.kind != TFH_DYNAMIC && place.kind != TFH_STRING; i++) {
        const struct tfh_step *step = &path.items[i];
        bool is_any_name = step->kind == TFH_STEP_EVERY
                               ? i + 1 == path.len
                               : tfh_step_has_text(step) && tfh_key_has_wildcard(step->text);
        if (place.kind == TFH_OBJECT && is_any_name)
            return NULL;
        const char *holder =
            i > 0 ? tfh_path_text(arena, tfh_path_prefix(path, i)) : tfh_cstr(arena, schema->name);
        const char *fault = misfit(arena, &place, step, holder);
        if (fault != NULL)
            return fault;
        place = tfh_place_enter(&place, step);
    }
    return NULL;
}

static struct tfh_diag *report(struct tfh_diags *diags, const struct tfh_rules *rules,
                               struct tfh_span span, const char *summary, const char *detail)
{
    struct tfh_diag *diag =
        tfh_diag(diags, tfh_lint_rule_path.severity, rules->source, span, summary, "%s", detail);
    diag->rule = tfh_lint_rule_path.id;
    return diag;
}

static void check_path(struct tfh_arena *arena, struct tfh_diags *diags,
                       const struct tfh_rules *rules, const struct tfh_rule_path *path,
                       struct schemas schemas)
{
    TFH_EACH (schema, schemas)
        if (find_fault(arena, *schema, path->path) == NULL)
            return;
    /* If the rule is for several types, report on one that has the path's first name. */
    const struct tfh_resource_schema *nearest = schemas.items[0];
    for (size_t i = schemas.len; i-- > 0;)
        if (tfh_shape_member(schemas.items[i]->shape, path->path.items[0].text) != NULL)
            nearest = schemas.items[i];

    struct tfh_diag *diag = report(diags, rules, path->span, "Path in a rule matches nothing",
                                   find_fault(arena, nearest, path->path));
    struct tfh_resolver resolver = {arena, nearest->name,
                                    .root = tfh_place_root(nearest->shape, NULL)};
    struct tfh_spelling spelling = tfh_path_respell(&resolver, path->path, TFH_PATH_RULE);
    if (spelling.certainty >= TFH_SPELLING_GUESS &&
        find_fault(arena, nearest, spelling.path) == NULL)
        tfh_fix_describe(diags, diag,
                         tfh_format(arena, "Write %s", tfh_path_text(arena, spelling.path)));
}

static int compare_uses(const void *a, const void *b)
{
    const struct tfh_schema_use *left = a, *right = b;
    return (left->order > right->order) - (left->order < right->order);
}

static struct schemas schemas_in_use(struct tfh_arena *arena, const struct tfh_digest *digest)
{
    size_t len = digest->schemas.len;
    struct tfh_schema_use *uses = tfh_copy(arena, digest->schemas.items, len * sizeof *uses);
    tfh_sort(uses, len, sizeof *uses, compare_uses);
    struct schemas schemas = {0};
    struct tfh_table seen = {0};
    for (size_t i = 0; i < len; i++)
        if (tfh_table_add(arena, &seen, TFH_KEY(uses[i].schema), uses) == NULL)
            TFH_PUSH(arena, &schemas, uses[i].schema);
    return schemas;
}

/* For a type that the configuration lacks: it may lie in a module that is not installed. */
static struct schemas schemas_in_catalog(struct tfh_arena *arena, struct tfh_diags *diags,
                                         struct tfh_catalog *catalog, const struct tfh_rules *rules,
                                         const struct tfh_rule *rule)
{
    struct schemas schemas = {0};
    struct tfh_suggestion near = {.given = rule->type};
    struct tfh_providers releases =
        tfh_catalog_releases(catalog, arena, tfh_type_provider(catalog, arena, rule->type));
    TFH_EACH (release, releases) {
        for (enum tfh_mode mode = TFH_MODE_MANAGED; mode <= TFH_MODE_DATA; mode++) {
            const struct tfh_resource_schema *schema =
                tfh_provider_schema(*release, mode, rule->type);
            if (schema != NULL)
                TFH_PUSH(arena, &schemas, schema);
        }
    }
    if (schemas.len == 0 && releases.len > 0)
        tfh_provider_suggest(releases.items[0], TFH_MODE_MANAGED, &near);
    if (near.best.len > 0)
        report(diags, rules, rule->span, "Rule is for no known type",
               tfh_format(arena, "There is no resource type \"%.*s\".%s", TFH_ARG(rule->type),
                          tfh_suggestion_text(arena, &near))
                   .ptr);
    return schemas;
}

void tfh_lint_rule_paths(struct tfh_arena *arena, struct tfh_diags *diags,
                         const struct tfh_digest *digest, const struct tfh_rules *rules)
{
    if (rules->rules.len == 0 || digest->catalog == NULL)
        return;
    struct schemas in_use = schemas_in_use(arena, digest);
    TFH_EACH (rule, rules->rules) {
        struct schemas schemas = {0};
        for (size_t i = 0; rule->type.len > 0 && i < in_use.len; i++)
            if (tfh_pattern_matches(rule->type, in_use.items[i]->name))
                TFH_PUSH(arena, &schemas, in_use.items[i]);
        if (schemas.len == 0 && rule->type.len > 0 && !tfh_key_has_wildcard(rule->type))
            schemas = schemas_in_catalog(arena, diags, digest->catalog, rules, rule);
        for (size_t i = 0; schemas.len > 0 && i < rule->paths.len; i++)
            check_path(arena, diags, rules, &rule->paths.items[i], schemas);
    }
}
