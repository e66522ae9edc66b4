/* advice.c - the words for each fault of a path. */
#include "config/entries/advice.h"

#include "path/keys.h"
#include "syntax/quote.h"

#define NAMES_LISTED 8
#define NAMES_GATHERED (NAMES_LISTED + 2) /* enough to tell that there are others */

const char *tfh_path_text(struct tfh_arena *arena, struct tfh_path path)
{
    return tfh_path_format(arena, path).ptr;
}

const char *tfh_list_names(struct tfh_arena *arena, struct tfh_strs names)
{
    struct tfh_buf out = {.arena = arena};
    size_t shown = names.len <= NAMES_LISTED + 1 ? names.len : NAMES_LISTED;
    for (size_t i = 0; i < shown; i++) {
        tfh_buf_text(&out, i == 0 ? "" : i + 1 == names.len ? " and " : ", ");
        if (tfh_is_identifier(names.items[i]))
            tfh_buf_add(&out, names.items[i]);
        else
            tfh_hcl_quote(&out, names.items[i]);
    }
    tfh_buf_text(&out, shown < names.len ? " and others" : "");
    return tfh_buf_str(&out).ptr;
}

static void gather_names(struct tfh_arena *arena, const struct tfh_place *object,
                         struct tfh_table *seen, struct tfh_strs *names)
{
    if (object->value == NULL || object->value->kind != TFH_OBJECT || object->is_secret)
        return;
    for (size_t i = 0; i < object->value->len && names->len < NAMES_GATHERED; i++) {
        struct tfh_step step;
        struct tfh_place item = tfh_place_item(object, i, &step);
        if (tfh_place_is_written(&item) && tfh_table_add(arena, seen, step.text, object) == NULL)
            TFH_PUSH(arena, names, step.text);
    }
}

struct tfh_strs tfh_place_written_names(struct tfh_arena *arena, const struct tfh_place *place,
                                        struct tfh_str except)
{
    struct tfh_strs names = {0};
    struct tfh_table seen = {0};
    tfh_table_add(arena, &seen, except, place);
    gather_names(arena, place, &seen, &names);
    if (place->value != NULL && tfh_kind_is_sequence(place->value->kind)) {
        for (size_t i = 0; i < place->value->len && i < NAMES_LISTED; i++) {
            struct tfh_step step;
            struct tfh_place element = tfh_place_item(place, i, &step);
            gather_names(arena, &element, &seen, &names);
        }
    }
    return names;
}

const char *tfh_rule_example(struct tfh_arena *arena, struct tfh_str type, struct tfh_str name,
                             struct tfh_str argument, struct tfh_str paths)
{
    return tfh_format(arena, "\n  rule %s {\n    %-*s = %s\n    %.*s = %.*s\n  }",
                      tfh_hcl_quoted(arena, name.len > 0 ? name : type).ptr, (int)argument.len,
                      "type", tfh_hcl_quoted(arena, type).ptr, TFH_ARG(argument), TFH_ARG(paths))
        .ptr;
}

const char *tfh_path_offer_rule(struct tfh_resolver *resolver, struct tfh_path path)
{
    struct tfh_arena *arena = resolver->arena;
    struct tfh_spelling rule = tfh_path_respell(resolver, path, TFH_PATH_RULE);
    if (rule.certainty == TFH_SPELLING_NONE)
        return "";
    struct tfh_str list = tfh_format(arena, "[%s]", tfh_path_text(arena, rule.path));
    return tfh_format(arena,
                      " This rule in .tfhush.hcl ignores just that, in tfhush's own reports:%s",
                      tfh_rule_example(arena, resolver->type, resolver->name,
                                       TFH_STR("ignore_changes"), list))
        .ptr;
}

/* The step at fault, and what it was applied to. */
struct scene {
    struct tfh_resolver *resolver;
    struct tfh_arena *arena;
    const struct tfh_resolution *resolution;
    const struct tfh_place *place;
    const struct tfh_step *step;
    const char *holder; /* the path so far, or the resource's type */
    const char *is;     /* such as "a map of string" */
    const char *upto;   /* the path with the step */
};

#define SAY(scene, ...) (tfh_format((scene)->arena, __VA_ARGS__).ptr)

static const char *unknown_name(const struct scene *scene)
{
    const char *name = tfh_hcl_quoted(scene->arena, scene->step->text).ptr;
    if (scene->resolution->at == 0)
        return SAY(scene, "%s has no argument or block named %s.", scene->holder, name);
    return SAY(scene, "%s has nothing named %s. It has %s.", scene->holder, name,
               tfh_list_names(scene->arena, tfh_place_names(scene->place)));
}

static const char *missing_index(const struct scene *scene)
{
    return SAY(scene, "%s is %s, so a position such as [0] must come before a name%s.",
               scene->holder, scene->is,
               tfh_place_capacity(scene->place) == 1 ? ", even though there is only one" : "");
}

static const char *needless_index(const struct scene *scene)
{
    return SAY(scene, "%s is %s, not a list, so it takes no position.", scene->holder, scene->is);
}

static const char *attribute_by_key(const struct scene *scene)
{
    return SAY(scene, "%s is %s, not a map. Only a dot reaches what it holds.", scene->holder,
               scene->is);
}

static const char *bad_index(const struct scene *scene)
{
    if (scene->place->kind != TFH_LIST && scene->place->kind != TFH_TUPLE)
        return "Only a string or a whole number can pick an element.";
    return SAY(scene, "%s is %s, and only a whole number without quotes picks one of its elements.",
               scene->holder, scene->is);
}

static const char *key_by_dot(const struct scene *scene)
{
    return SAY(scene, "%s is %s, and here only a string in brackets matches a map's key.",
               scene->holder, scene->is);
}

static const char *key_by_literal(const struct scene *scene)
{
    return SAY(scene, "%s is %s. Its keys are strings, and here an index is not converted to one.",
               scene->holder, scene->is);
}

static const char *into_set(const struct scene *scene)
{
    return SAY(scene, "%s is %s. A set's elements have no position or key, so no path leads in.",
               scene->holder, scene->is);
}

static const char *into_primitive(const struct scene *scene)
{
    return SAY(scene, "%s is %s, and has no parts%s.", scene->holder, scene->is,
               scene->place->kind == TFH_STRING ? ", even if it holds JSON or YAML" : "");
}

static const char *past_capacity(const struct scene *scene)
{
    return SAY(scene, "%s is %s and positions start at 0, so %s never exists.", scene->holder,
               scene->is, scene->upto);
}

static const char *forgotten_key(const struct scene *scene)
{
    struct tfh_strs others = tfh_place_written_names(scene->arena, scene->place, scene->step->text);
    const char *also = others.len == 0 ? ""
                                       : SAY(scene, ", so it also hides changes to %s",
                                             tfh_list_names(scene->arena, others));
    return SAY(scene, "%s is %s, not a map. Terraform drops the [%s] and ignores all of %s%s.",
               scene->holder, scene->is, tfh_hcl_quoted(scene->arena, scene->step->text).ptr,
               scene->holder, also);
}

static const char *computed(const struct scene *scene)
{
    return SAY(scene,
               "Only the provider sets %s. ignore_changes edits the configured values, and cannot "
               "keep this one from changing or from turning \"known after apply\".",
               scene->upto);
}

static const char *write_only(const struct scene *scene)
{
    return SAY(scene, "%s is write-only: it is never stored, so it is never compared.",
               scene->upto);
}

static const char *not_written(const struct scene *scene)
{
    const char *need = "A path applies only where the configuration has each step but the last.";
    if (scene->place->is_block && scene->place->kind != TFH_MAP)
        return SAY(scene, "No %s block is written. %s", scene->holder, need);
    return SAY(scene, "The configuration does not set %s. %s",
               tfh_is_null(scene->place->value) ? scene->holder : scene->upto, need);
}

static const char *past_written(const struct scene *scene)
{
    size_t len = scene->place->value->len;
    if (scene->place->is_secret)
        return SAY(scene, "The configuration has no %s.", scene->upto);
    return SAY(scene,
               "%s has %zu %s%s in the configuration and positions start at 0, so there is no %s. "
               "An entry does not keep one that is added outside Terraform.",
               scene->holder, len, scene->place->is_block ? "block" : "element", tfh_plural(len),
               scene->upto);
}

static const char *key_wildcard(const struct scene *scene)
{
    return SAY(scene, "Terraform has no wildcards. It looks for a key that is exactly %s.",
               tfh_hcl_quoted(scene->arena, scene->step->text).ptr);
}

static const char *key_case(const struct scene *scene)
{
    struct tfh_str other = tfh_key_in_other_case(scene->resolver, scene->place, scene->step->text);
    return SAY(scene, "Keys are case-sensitive. %s has the key %s, and none that is %s.",
               scene->holder, tfh_hcl_quoted(scene->arena, other).ptr,
               tfh_hcl_quoted(scene->arena, scene->step->text).ptr);
}

static const char *key_in_sibling(const struct scene *scene)
{
    struct tfh_path other = tfh_key_in_siblings(scene->resolver, scene->resolution->path).first;
    return SAY(scene, "%s has no key %s, but %s has. Positions count from 0, in the order written.",
               scene->holder, tfh_hcl_quoted(scene->arena, scene->step->text).ptr,
               tfh_path_text(scene->arena, tfh_path_prefix(other, other.len - 1)));
}

static const struct phrasing {
    const char *rule, *summary;
    const char *(*cause)(const struct scene *scene);
} wordings[] = {
    [TFH_FAULT_UNKNOWN_NAME] = {"unknown-name", "No such argument or block", unknown_name},
    [TFH_FAULT_MISSING_INDEX] = {"missing-index", "List needs a position", missing_index},
    [TFH_FAULT_NEEDLESS_INDEX] = {"invalid-index", "Position on a single block or object",
                                  needless_index},
    [TFH_FAULT_ATTRIBUTE_BY_KEY] = {"attribute-by-key", "Attribute written as a map key",
                                    attribute_by_key},
    [TFH_FAULT_BAD_INDEX] = {"invalid-index", "Index picks no element", bad_index},
    [TFH_FAULT_KEY_BY_DOT] = {"map-key-by-dot", "Map key written after a dot", key_by_dot},
    [TFH_FAULT_KEY_BY_LITERAL] = {"invalid-index", "Map key is not a string", key_by_literal},
    [TFH_FAULT_INTO_SET] = {"path-into-set", "Path leads into a set", into_set},
    [TFH_FAULT_INTO_PRIMITIVE] = {"path-into-text", "Path leads into a plain value",
                                  into_primitive},
    [TFH_FAULT_PAST_CAPACITY] = {"index-out-of-range", "Position can never exist", past_capacity},
    [TFH_FAULT_FORGOTTEN_KEY] = {"hides-too-much", "Entry hides more than it names", forgotten_key},
    [TFH_FAULT_COMPUTED] = {"computed-only", "Attribute cannot be configured", computed},
    [TFH_FAULT_WRITE_ONLY] = {"write-only-entry", "Argument is write-only", write_only},
    [TFH_FAULT_NOT_WRITTEN] = {"not-written", "Path is not in the configuration", not_written},
    [TFH_FAULT_PAST_WRITTEN] = {"index-out-of-range", "Position is past what is written",
                                past_written},
    [TFH_FAULT_KEY_WILDCARD] = {"key-wildcard", "Wildcard in a key", key_wildcard},
    [TFH_FAULT_KEY_CASE] = {"key-case", "Key differs in case from the configured one", key_case},
    [TFH_FAULT_KEY_IN_SIBLING] = {"key-in-sibling", "Key is configured in another block",
                                  key_in_sibling},
};

static struct tfh_spelling find_spelling(const struct scene *scene)
{
    const struct tfh_resolution *resolution = scene->resolution;
    struct tfh_path path = resolution->path;
    switch (resolution->fault) {
    case TFH_FAULT_COMPUTED:
    case TFH_FAULT_WRITE_ONLY:
        return (struct tfh_spelling){0};
    case TFH_FAULT_NOT_WRITTEN:
    case TFH_FAULT_PAST_WRITTEN: {
        struct tfh_spelling other = tfh_path_respell(scene->resolver, path, TFH_PATH_TERRAFORM);
        if (other.is_near_miss && other.certainty > TFH_SPELLING_WIDER)
            return other;
        /* Where only one block is allowed, the path can only mean that one. */
        const struct tfh_place *place = scene->place;
        bool is_single = resolution->fault == TFH_FAULT_NOT_WRITTEN && place->is_block &&
                         (place->kind == TFH_OBJECT || tfh_place_capacity(place) == 1);
        return (struct tfh_spelling){is_single ? TFH_SPELLING_CLEAR : TFH_SPELLING_WIDER,
                                     tfh_path_prefix(path, resolution->at)};
    }
    case TFH_FAULT_KEY_IN_SIBLING: {
        struct tfh_key_sites sites = tfh_key_in_siblings(scene->resolver, path);
        return (struct tfh_spelling){sites.count == 1 ? TFH_SPELLING_CLEAR : TFH_SPELLING_GUESS,
                                     sites.first};
    }
    default:
        return tfh_path_respell(scene->resolver, path, TFH_PATH_TERRAFORM);
    }
}

static const char *outcome(const struct scene *scene, struct tfh_spelling spelling)
{
    enum tfh_fault fault = scene->resolution->fault;
    const char *effect = "";
    if (fault == TFH_FAULT_KEY_CASE || fault == TFH_FAULT_KEY_IN_SIBLING)
        effect = " Changes to the configured key still show.";
    else if (scene->resolution->verdict == TFH_PATH_NO_EFFECT)
        effect = " Terraform accepts the entry, and it ignores nothing.";
    bool needs_rule = spelling.certainty == TFH_SPELLING_WIDER &&
                      (tfh_fault_is_misfit(fault) || fault == TFH_FAULT_KEY_WILDCARD);
    return SAY(scene, "%s%s", effect,
               needs_rule ? tfh_path_offer_rule(scene->resolver, scene->resolution->path) : "");
}

struct tfh_advice tfh_path_advise(struct tfh_resolver *resolver,
                                  const struct tfh_resolution *resolution)
{
    struct tfh_arena *arena = resolver->arena;
    size_t at = resolution->at;
    struct scene scene = {
        .resolver = resolver,
        .arena = arena,
        .resolution = resolution,
        .place = &resolution->places[at],
        .step = &resolution->path.items[at],
        .holder = at > 0 ? tfh_path_text(arena, tfh_path_prefix(resolution->path, at))
                         : tfh_cstr(arena, resolver->type),
        .is = tfh_place_describe(arena, &resolution->places[at]),
        .upto = tfh_path_text(arena, tfh_path_prefix(resolution->path, at + 1)),
    };
    const struct phrasing *wording = &wordings[resolution->fault];
    struct tfh_spelling spelling = find_spelling(&scene);
    return (struct tfh_advice){wording->rule, wording->summary, wording->cause(&scene),
                               outcome(&scene, spelling), spelling};
}
