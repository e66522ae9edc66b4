/* ignore_check.c - the errors that Terraform gives for ignore_changes, with their repairs. */
#include "config/entries/ignore_check.h"

#include "base/limits.h"
#include "config/entries/ignore_edit.h"
#include "config/entries/loose.h"
#include "config/project.h"
#include "config/reference.h"
#include "path/keys.h"

static const char *const reference_roots[] = {"var",  "local", "data",      "module",    "each",
                                              "path", "self",  "terraform", "ephemeral", NULL};
static const char *const meta_arguments[] = {"count",     "for_each",    "provider",   "depends_on",
                                             "lifecycle", "provisioner", "connection", NULL};

#define STATIC_ONLY "Terraform reads ignore_changes before it evaluates anything"
#define PER_CASE                                                                                  \
    "To ignore different things in different cases, write the resource twice with count, or use " \
    "a rule in .tfhush.hcl with `tfhush expand`."

struct check {
    struct tfh_arena *arena;
    struct tfh_diags *diags;
    const struct tfh_unit *unit;         /* NULL for an entry on its own */
    const struct tfh_resource *resource; /* likewise */
    struct tfh_resolver resolver;
    const struct tfh_ignore_list *list;
    struct tfh_table holders; /* the collections that the list names a part of; filled on demand */
};

TFH_PRINTF(5, 6)
static struct tfh_diag *reject(struct check *check, const struct tfh_expr *expr, const char *rule,
                               const char *summary, const char *detail, ...)
{
    va_list args;
    va_start(args, detail);
    struct tfh_diag *diag = tfh_vdiag(check->diags, TFH_ERROR, check->list->attribute->source,
                                      expr->span, summary, detail, args);
    va_end(args);
    diag->rule = rule;
    return diag;
}

static bool is_only(struct tfh_path path, const char *name)
{
    return path.len == 1 && tfh_str_eq_nocase(path.items[0].text, tfh_str_of(name));
}

static bool is_declared(const struct check *check, struct tfh_path path)
{
    return check->unit != NULL && path.items[1].kind == TFH_STEP_NAME &&
           tfh_module_find(check->unit->module, path.items[0].text, path.items[1].text) != NULL;
}

/* Whether the path starts as a reference does, and not with a name of the resource. */
static bool is_reference(const struct check *check, struct tfh_path path)
{
    struct tfh_str root = path.items[0].text;
    if (path.len < 2 || tfh_place_has(&check->resolver.root, root))
        return false;
    return tfh_str_among(root, reference_roots) || is_declared(check, path);
}

static struct tfh_spelling respell(struct check *check, struct tfh_path path)
{
    if (path.len == 0 ||
        (is_reference(check, path) && tfh_path_own_prefix(&check->resolver, path) == 0))
        return (struct tfh_spelling){0};
    return tfh_path_respell(&check->resolver, path, TFH_PATH_TERRAFORM);
}

static void reject_as_all(struct check *check, const struct tfh_expr *expr, const char *cause)
{
    struct tfh_diag *diag =
        reject(check, expr, "all-spelling", "Wrong spelling of all",
               "%s To ignore every argument, the keyword all stands in place of the list.", cause);
    tfh_fix_make_all(check->diags, diag, check->list);
}

static void reject_non_list(struct check *check)
{
    const struct tfh_expr *expr = check->list->attribute->expr;
    struct tfh_path loose = tfh_path_from_expr(check->arena, check->list->attribute->source, expr);
    if (is_only(loose, "all") || tfh_str_is(tfh_expr_string(expr), "*")) {
        reject_as_all(check, expr, "Only the bare word, in lower case, is the keyword.");
        return;
    }
    struct tfh_spelling spelling = respell(check, loose);
    if (spelling.certainty != TFH_SPELLING_CLEAR) {
        reject(check, expr, "not-static", "ignore_changes is not written out",
               STATIC_ONLY ", so it is the keyword all, or a list of paths in brackets. " PER_CASE);
        return;
    }
    struct tfh_diag *diag = reject(check, expr, "not-static", "ignore_changes is not a list",
                                   "Even a single path stands in brackets.");
    tfh_fix_bracket(check->diags, diag, expr);
}

static bool names_a_part_of(struct check *check, struct tfh_path collection)
{
    struct tfh_arena *arena = check->arena;
    if (check->holders.len == 0) {
        tfh_table_add(arena, &check->holders, TFH_STR(""), check);
        TFH_EACH (entry, *check->list) {
            struct tfh_path loose = tfh_path_from_expr(arena, entry->source, entry->expr);
            struct tfh_spelling part = respell(check, loose);
            if (tfh_path_is_count(loose) || part.certainty < TFH_SPELLING_GUESS)
                continue;
            for (size_t len = 1; len <= part.path.len && len <= TFH_MAX_NESTING; len++)
                tfh_table_add(arena, &check->holders,
                              tfh_path_format(arena, tfh_path_prefix(part.path, len)), check);
        }
    }
    return tfh_table_get(&check->holders, tfh_path_format(arena, collection)) != NULL;
}

static void reject_count(struct check *check, const struct tfh_ignore_entry *entry,
                         struct tfh_path loose)
{
    struct tfh_spelling whole = respell(check, tfh_path_prefix(loose, loose.len - 1));
    bool has_partner = whole.certainty >= TFH_SPELLING_GUESS && names_a_part_of(check, whole.path);
    struct tfh_diag *diag = reject(
        check, entry->expr, "legacy-path", "Path is in the form of Terraform 0.11",
        "Terraform 0.11 stored the size of a collection under \"%.*s\". There is no such attribute "
        "now%s.",
        TFH_ARG(loose.items[loose.len - 1].text),
        has_partner ? ", and the other entry for this collection needs none"
                    : ": name each element that may come and go, or the whole collection");
    if (has_partner) {
        tfh_fix_remove_entry(check->diags, diag, TFH_FIX_SAFE, check->list, entry);
    } else if (whole.certainty != TFH_SPELLING_NONE) {
        whole.certainty = TFH_SPELLING_WIDER;
        tfh_fix_respell(check->diags, diag, TFH_FIX_SAFE, entry->expr, whole);
    }
}

static bool has_splat(struct tfh_path path)
{
    TFH_EACH (step, path)
        if (step->kind == TFH_STEP_EVERY ||
            (step->kind == TFH_STEP_NAME && tfh_key_has_wildcard(step->text)))
            return true;
    return false;
}

static void reject_malformed(struct check *check, const struct tfh_ignore_entry *entry)
{
    const struct tfh_expr *expr = entry->expr;
    struct tfh_path loose = tfh_path_from_expr(check->arena, check->list->attribute->source, expr);
    if (tfh_str_is(tfh_expr_string(expr), "*")) {
        reject_as_all(check, expr, "\"*\" meant everything only up to Terraform 0.11.");
        return;
    }
    if (tfh_path_is_count(loose)) {
        reject_count(check, entry, loose);
        return;
    }

    struct tfh_spelling spelling = respell(check, loose);
    bool needs_rule = spelling.certainty == TFH_SPELLING_WIDER ||
                      (has_splat(loose) && spelling.certainty != TFH_SPELLING_CLEAR);
    const char *offer = needs_rule ? tfh_path_offer_rule(&check->resolver, loose) : "";
    struct tfh_diag *diag;
    if (has_splat(loose)) {
        diag = reject(check, expr, "wildcard-path", "Path has a wildcard",
                      "Terraform takes no splat or pattern here: each name, position and key needs "
                      "an entry of its own.%s",
                      offer);
    } else if (loose.len > 0 && tfh_expr_string(expr).len > 0 && !is_reference(check, loose)) {
        diag = reject(check, expr, "legacy-path", "Path is in the form of Terraform 0.11",
                      "Since Terraform 0.12, a position and a map key each stand in brackets, as "
                      "in stage[0].name and tags[\"Name\"].%s",
                      offer);
    } else if (tfh_expr_is_reference(expr)) {
        diag = reject(check, expr, "not-static", "Index is not written out",
                      STATIC_ONLY ", so an index is a string in quotes, or a number from 0 up, "
                                  "with nothing to compute.");
    } else {
        diag = reject(check, expr, "not-static", "Entry is not a path",
                      STATIC_ONLY ", so each entry is the bare name of an argument, followed by "
                                  "dots and indices. " PER_CASE);
    }
    tfh_fix_respell(check->diags, diag, TFH_FIX_SAFE, expr, spelling);
}

/* Reports a first name that no provider has.  Returns whether it was one. */
static bool reject_slip(struct check *check, const struct tfh_ignore_entry *entry)
{
    struct tfh_path path = entry->path;
    struct tfh_str root = path.items[0].text;
    /* A provider that we do not know may well have an argument named `path` or `data`. */
    bool is_sure =
        check->resolver.root.shape != NULL ||
        (check->resource != NULL && tfh_body_attribute(&check->resource->body, root) == NULL);
    if (!is_sure || tfh_place_has(&check->resolver.root, root))
        return false;

    if (is_only(path, "all")) {
        reject_as_all(check, entry->expr, "In a list, all is taken for the name of an argument.");
    } else if (tfh_path_own_prefix(&check->resolver, path) > 0) {
        struct tfh_diag *diag =
            reject(check, entry->expr, "address-prefix", "Path starts with the resource itself",
                   "A path starts inside the resource, at the name of an argument or block.");
        tfh_fix_respell(check->diags, diag, TFH_FIX_SAFE, entry->expr, respell(check, path));
    } else if (is_reference(check, path) &&
               (check->resolver.root.shape != NULL || is_declared(check, path))) {
        reject(check, entry->expr, "address-prefix", "Entry is a reference",
               STATIC_ONLY ", so it looks for an argument of this resource named \"%.*s\". An "
                           "entry can name nothing outside the resource. " PER_CASE,
               TFH_ARG(root));
    } else if (tfh_str_among(root, meta_arguments)) {
        reject(check, entry->expr, "unknown-name", "Meta-argument cannot be ignored",
               "%.*s is an instruction to Terraform, and not a value of the object. Only the "
               "provider's own arguments can be ignored.",
               TFH_ARG(root));
    } else {
        return false;
    }
    return true;
}

static bool body_sets(const struct tfh_body *body, struct tfh_str name)
{
    TFH_EACH (block, body->blocks)
        if (tfh_str_eq(block->type, name) ||
            (block->n_labels == 1 && tfh_str_eq(block->labels[0].text, name)))
            return true;
    return tfh_body_attribute(body, name) != NULL;
}

const struct tfh_provider *tfh_release_that_suits(struct tfh_arena *arena,
                                                  const struct tfh_unit *unit,
                                                  const struct tfh_resource *resource,
                                                  struct tfh_path path)
{
    TFH_EACH (release, unit->providers[resource->requirement].alternatives) {
        const struct tfh_resource_schema *schema =
            tfh_provider_schema(*release, resource->mode, resource->type);
        if (schema == NULL)
            continue;
        struct tfh_resolver resolver = tfh_resource_resolver(arena, unit, resource, NULL);
        resolver.root = tfh_place_root(schema->shape, NULL);
        if (tfh_path_resolve(&resolver, path).fault == TFH_FAULT_NONE)
            return *release;
    }
    return NULL;
}

struct tfh_judgement tfh_rejection_judge(struct tfh_arena *arena, const struct tfh_unit *unit,
                                         const struct tfh_resource *resource,
                                         const struct tfh_resolution *resolution, bool is_near_miss)
{
    const struct tfh_provider_choice *choice = &unit->providers[resource->requirement];
    if (resolution->fault != TFH_FAULT_UNKNOWN_NAME) {
        const struct tfh_provider *other =
            tfh_release_that_suits(arena, unit, resource, resolution->path);
        if (other == NULL)
            return (struct tfh_judgement){TFH_ERROR, ""};
        struct tfh_str caveat = tfh_format(
            arena, " That is so in %.*s %.*s, but in %.*s, which may be in use, it is right.",
            TFH_ARG(other->source), TFH_ARG(choice->provider->version), TFH_ARG(other->version));
        return (struct tfh_judgement){TFH_NOTICE, caveat.ptr};
    }

    struct tfh_strs names = {0};
    for (size_t i = 0; i <= resolution->at; i++)
        if (resolution->places[i].kind == TFH_OBJECT)
            TFH_PUSH(arena, &names, resolution->path.items[i].text);
    bool is_set = resolution->at == 0 && body_sets(&resource->body, resolution->path.items[0].text);
    struct tfh_doubt doubt = {.choice = choice,
                              .objection = is_set ? TFH_LACKS_NAME : TFH_LACKS_IGNORED,
                              .mode = resource->mode,
                              .type = resource->type,
                              .names = names.items,
                              .n_names = names.len,
                              .is_near_miss = is_near_miss};
    return tfh_doubt_judge(unit->catalog, arena, &doubt);
}

static void check_against_schema(struct check *check, const struct tfh_ignore_entry *entry)
{
    if (reject_slip(check, entry))
        return;
    struct tfh_resolution resolution = tfh_path_resolve(&check->resolver, entry->path);
    if (resolution.verdict != TFH_PATH_REJECTED)
        return;
    struct tfh_advice advice = tfh_path_advise(&check->resolver, &resolution);
    struct tfh_judgement judgement = {TFH_ERROR, ""};
    if (check->unit != NULL)
        judgement = tfh_rejection_judge(check->arena, check->unit, check->resource, &resolution,
                                        advice.spelling.is_near_miss);
    struct tfh_diag *diag = reject(check, entry->expr, advice.rule, advice.summary, "%s%s%s",
                                   advice.cause, judgement.caveat, advice.outcome);
    diag->severity = judgement.severity;
    if (judgement.severity != TFH_ERROR && advice.spelling.certainty == TFH_SPELLING_CLEAR)
        advice.spelling.certainty = TFH_SPELLING_GUESS;
    tfh_fix_respell(check->diags, diag, TFH_FIX_SAFE, entry->expr, advice.spelling);
}

void tfh_ignore_changes_check(struct tfh_arena *arena, struct tfh_diags *diags,
                              const struct tfh_unit *unit, const struct tfh_resource *resource,
                              const struct tfh_value *configured)
{
    const struct tfh_ignore_changes *ignored = &resource->lifecycle.ignore_changes;
    /* Terraform holds only the last list of paths against the schema, even beside an `all`. */
    const struct tfh_ignore_list *last = NULL;
    TFH_EACH (list, ignored->lists)
        if (list->len > 0 && !tfh_ignore_list_is_all(list))
            last = list;

    TFH_EACH (list, ignored->lists) {
        struct check check = {
            arena, diags, unit, resource, tfh_resource_resolver(arena, unit, resource, configured),
            list};
        if (list->len == 0 && list->attribute->expr->kind != TFH_EXPR_TUPLE)
            reject_non_list(&check);
        TFH_EACH (entry, *list) {
            if (!entry->is_valid)
                reject_malformed(&check, entry);
            else if (list == last)
                check_against_schema(&check, entry);
        }
    }
}

void tfh_ignore_entry_check(struct tfh_diags *diags, const struct tfh_resolver *resolver,
                            struct tfh_ignore_entry entry)
{
    struct tfh_attribute attribute = {.expr = entry.expr, .source = entry.source};
    struct tfh_ignore_list list = {&entry, 1, &attribute};
    struct check check = {resolver->arena, diags, .resolver = *resolver, .list = &list};
    if (entry.is_valid)
        check_against_schema(&check, &entry);
    else
        reject_malformed(&check, &entry);
}
