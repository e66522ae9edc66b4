/* plan_json.c - read a plan's JSON document, and refuse what is no finished plan. */
#include "changes/json/plan_json.h"

#include "changes/json/ahead.h"
#include "changes/json/change.h"
#include "changes/json/configuration.h"
#include "value/value_json.h"

#define HOW_TO_MAKE \
    "Run \"terraform plan -out=tfplan\", then \"terraform show -json tfplan > plan.json\"."

struct document {
    struct tfh_change_set *set;
    struct tfh_ahead ahead;
    struct tfh_plan_config config;
    struct tfh_str format_version;
    struct tfh_span variables, prior_state;
    bool has_plan, has_state, is_log, is_errored;
    bool has_verdict, is_applyable, may_be_errored;
};

/* What Terraform will do, or has put off, outside the resource changes. */
static void read_pending(struct tfh_json *json, struct tfh_change_set *set, struct tfh_str why)
{
    for (tfh_json_enter(json, TFH_JSON_ARRAY); tfh_json_next(json);) {
        const struct tfh_value *item = tfh_value_read(json);
        const struct tfh_value *change = tfh_value_get(item, TFH_STR("resource_change"));
        const struct tfh_value *address =
            tfh_value_get(change != NULL ? change : item, TFH_STR("address"));
        struct tfh_unsure_block block = {TFH_STR("(no address)"), why};
        if (address != NULL && address->kind == TFH_STRING)
            block.address = tfh_text(address);
        TFH_PUSH(json->arena, &set->unsure_blocks, block);
    }
}

static bool is_readable_version(struct tfh_str version)
{
    return tfh_str_starts(version, TFH_STR("1.")) || tfh_str_starts(version, TFH_STR("0."));
}

static void read_version(struct tfh_json *json, struct document *document)
{
    struct tfh_str version = document->format_version = tfh_json_string(json);
    if (!is_readable_version(version))
        tfh_json_fail(json, "Unknown plan format",
                      "The plan's format_version is \"%.*s\", and this tfhush reads 1.x. A later "
                      "format needs a newer tfhush.",
                      (int)(version.len < 16 ? version.len : 16),
                      version.len > 0 ? version.ptr : "");
}

static void read_member(struct tfh_json *json, struct document *document, struct tfh_str key)
{
    static const char *const plan_keys[] = {"planned_values", "resource_changes", "resource_drift",
                                            "output_changes", "configuration",    NULL};
    static const char *const state_keys[] = {"values", "lineage", "encrypted_data", NULL};
    struct tfh_change_set *set = document->set;
    struct tfh_str name;
    document->has_plan |= tfh_str_among(key, plan_keys);
    document->has_state |= tfh_str_among(key, state_keys);
    document->is_log |= tfh_str_is(key, "@level");
    if (tfh_json_take_null(json))
        return;

    if (tfh_str_is(key, "format_version")) {
        read_version(json, document);
    } else if (tfh_str_is(key, "resource_changes")) {
        tfh_ahead_take_changes(&document->ahead, json, &set->resources);
    } else if (tfh_str_is(key, "resource_drift")) {
        tfh_ahead_take_changes(&document->ahead, json, &set->drift);
    } else if (tfh_str_is(key, "output_changes")) {
        for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &name);)
            TFH_PUSH(json->arena, &set->outputs, tfh_plan_json_output(json, name));
    } else if (tfh_str_is(key, "deferred_changes")) {
        read_pending(json, set, TFH_STR("Terraform put its change off to a later plan."));
    } else if (tfh_str_is(key, "action_invocations")) {
        read_pending(json, set, TFH_STR("Applying the plan invokes this action."));
    } else if (tfh_str_is(key, "configuration")) {
        tfh_plan_config_read(json, &document->config);
    } else if (tfh_str_is(key, "variables")) {
        document->variables = tfh_json_skip(json);
    } else if (tfh_str_is(key, "prior_state")) {
        document->prior_state.start = (uint32_t)(json->cursor - json->source->text.ptr);
        tfh_ahead_skip(&document->ahead, json);
        document->prior_state.end = (uint32_t)(json->cursor - json->source->text.ptr);
    } else if (tfh_str_is(key, "errored")) {
        document->is_errored = tfh_json_bool(json);
    } else if (tfh_str_is(key, "complete")) {
        document->set->is_partial = !tfh_json_bool(json);
    } else if (tfh_str_is(key, "applyable")) {
        document->has_verdict = true;
        document->is_applyable = tfh_json_bool(json);
    } else {
        tfh_ahead_skip(&document->ahead, json);
    }
}

static bool is_finished_plan(struct tfh_json *json, const struct document *document)
{
    struct tfh_diags *diags = json->diags;
    const char *name = json->source->path.ptr;
    if (document->is_log && !json->failed)
        tfh_fail(diags, "Not a plan",
                 "\"%s\" is the log that \"terraform plan -json\" prints. " HOW_TO_MAKE, name);
    else if (!tfh_json_close(json))
        return false;
    else if (document->has_state && !document->has_plan)
        tfh_fail(diags, "State instead of a plan",
                 "\"%s\" holds state, which \"tfhush plan --state\" reads. review needs a "
                 "plan. " HOW_TO_MAKE,
                 name);
    else if (document->is_errored && !document->may_be_errored)
        tfh_fail(diags, "The plan failed",
                 "Terraform stopped with an error while it made \"%s\", so its changes are not all "
                 "there. Mend that error and plan again.",
                 name);
    else if (!document->has_plan || document->format_version.len == 0)
        tfh_fail(diags, "Not a plan", "\"%s\" is JSON, but not a plan's. " HOW_TO_MAKE, name);
    else
        return true;
    return false;
}

static bool is_text_plan(struct tfh_diags *diags, const struct tfh_source *source)
{
    const char *name = source->path.ptr;
    if (tfh_str_starts(source->text, TFH_STR("PK\3\4")))
        tfh_fail(
            diags, "Binary plan",
            "\"%s\" is a plan in Terraform's own format. Run \"terraform show -json %s | tfhush "
            "review -\", or the same with tofu.",
            name, name[0] == '<' || strcmp(name, "-") == 0 ? "PLAN" : name);
    else if (tfh_str_trim(source->text).len == 0)
        tfh_fail(diags, "Empty plan", "\"%s\" is empty. " HOW_TO_MAKE, name);
    else
        return true;
    return false;
}

static void add_secret_variables(struct tfh_json *whole, struct document *document)
{
    if (document->config.secret_variables.len == 0 || document->variables.end == 0)
        return;
    struct tfh_json json =
        tfh_json_open_span(whole->arena, whole->diags, whole->source, document->variables);
    struct tfh_str name;
    for (tfh_json_enter(&json, TFH_JSON_OBJECT); tfh_json_next_key(&json, &name);) {
        const unsigned *marks = tfh_table_get(&document->config.secret_variables, name);
        if (marks == NULL)
            tfh_json_skip(&json);
        else
            TFH_PUSH(json.arena, &document->set->secrets,
                     tfh_marked(json.arena, tfh_value_read(&json), *marks));
    }
}

struct linker {
    struct tfh_arena *arena;
    struct tfh_diags *diags;
    struct tfh_catalog *catalog;
    const struct tfh_plan_config *config;
    struct tfh_table choices; /* provider's full name -> struct tfh_provider_choice */
};

static const struct tfh_resource_schema *find_schema(struct linker *linker,
                                                     const struct tfh_change *change)
{
    void **slot = tfh_table_slot(linker->arena, &linker->choices, change->provider_name);
    if (*slot == NULL) {
        struct tfh_buf *joined = tfh_table_get(&linker->config->constraints, change->provider_name);
        struct tfh_provider_need need = {change->provider_name};
        if (joined != NULL)
            need.constraints = tfh_buf_str(joined);
        struct tfh_provider_choice choice =
            tfh_catalog_choose(linker->catalog, linker->arena, linker->diags, need);
        *slot = tfh_copy(linker->arena, &choice, sizeof choice);
    }
    const struct tfh_provider *provider = ((const struct tfh_provider_choice *)*slot)->provider;
    return provider != NULL ? tfh_provider_schema(provider, change->mode, change->type) : NULL;
}

/* The configuration follows the changes in the document, so this waits until all is read. */
static void link_changes(struct linker *linker, struct tfh_changes changes)
{
    const struct tfh_change *last = NULL;
    TFH_EACH (change, changes) {
        bool is_alike = last != NULL && last->mode == change->mode &&
                        tfh_str_eq(last->type, change->type) &&
                        tfh_str_eq(last->provider_name, change->provider_name);
        change->schema = is_alike ? last->schema : find_schema(linker, change);
        change->stored->config = linker->config;
        last = change;
    }
}

static void link_drift(struct tfh_arena *arena, const struct tfh_change_set *set)
{
    struct tfh_table by_address = {0};
    TFH_EACH (drift, set->drift) {
        drift->is_drift = true;
        tfh_table_add(arena, &by_address, drift->address, drift);
    }
    TFH_EACH (change, set->resources) {
        struct tfh_change *drift = tfh_table_get(&by_address, change->address);
        if (drift != NULL && change->deposed.len == 0)
            drift->stored->planned = change;
    }
}

/* No member says so: such a plan has drift, and can be applied though it changes no resource. */
static bool is_refresh_only(const struct document *document)
{
    const struct tfh_change_set *set = document->set;
    if (set->drift.len == 0 || set->resources.len > 0)
        return false;
    return !document->has_verdict || document->is_applyable;
}

static size_t count_managed(struct tfh_json *json)
{
    size_t count = 0;
    struct tfh_str key;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        if (tfh_json_take_null(json))
            continue;
        if (tfh_str_is(key, "root_module"))
            count += count_managed(json);
        else if (tfh_str_is(key, "resources") || tfh_str_is(key, "child_modules"))
            for (tfh_json_enter(json, TFH_JSON_ARRAY); tfh_json_next(json);)
                count += count_managed(json);
        else if (tfh_str_is(key, "mode"))
            count += tfh_str_is(tfh_json_string(json), "managed");
        else
            tfh_json_skip(json);
    }
    return count;
}

/* OpenTofu has no "complete" member.  But a full plan lists every object in state, if only as a
 * no-op, unless it is only a refresh. */
static bool passes_over_objects(const struct tfh_json *whole, const struct document *document)
{
    if (document->has_verdict || document->prior_state.end == 0 ||
        document->set->resources.len == 0)
        return false;
    size_t n_listed = 0;
    TFH_EACH (change, document->set->resources)
        n_listed += change->mode == TFH_MODE_MANAGED && change->action != TFH_ACTION_CREATE;
    struct tfh_json json =
        tfh_json_open_span(whole->arena, whole->diags, whole->source, document->prior_state);
    struct tfh_str key;
    for (tfh_json_enter(&json, TFH_JSON_OBJECT); tfh_json_next_key(&json, &key);) {
        if (tfh_str_is(key, "values"))
            return !tfh_json_take_null(&json) && count_managed(&json) > n_listed;
        tfh_json_skip(&json);
    }
    return false;
}

static struct tfh_change_set *read_plan(struct tfh_arena *arena, struct tfh_diags *diags,
                                        const struct tfh_source *source,
                                        struct tfh_catalog *catalog, struct tfh_pool *pool,
                                        bool may_be_errored)
{
    size_t first = diags->len;
    if (!is_text_plan(diags, source))
        return NULL;
    struct document document = {TFH_NEW(arena, struct tfh_change_set),
                                tfh_read_ahead(arena, source, pool),
                                .may_be_errored = may_be_errored};
    struct tfh_json json = tfh_json_open(arena, diags, source);
    struct tfh_str key;
    for (tfh_json_enter(&json, TFH_JSON_OBJECT); tfh_json_next_key(&json, &key);)
        read_member(&json, &document, key);
    if (!is_finished_plan(&json, &document))
        return NULL;

    document.set->is_partial |= passes_over_objects(&json, &document);
    add_secret_variables(&json, &document);
    struct linker linker = {arena, diags, catalog,
                            tfh_copy(arena, &document.config, sizeof document.config)};
    link_changes(&linker, document.set->resources);
    link_changes(&linker, document.set->drift);
    link_drift(arena, document.set);
    document.set->is_refresh_only = is_refresh_only(&document);
    return tfh_diags_failed(diags, first) ? NULL : document.set;
}

struct tfh_change_set *tfh_plan_json_read(struct tfh_arena *arena, struct tfh_diags *diags,
                                          const struct tfh_source *source,
                                          struct tfh_catalog *catalog, struct tfh_pool *pool)
{
    return read_plan(arena, diags, source, catalog, pool, false);
}

struct tfh_change_set *tfh_plan_json_read_errored(struct tfh_arena *arena, struct tfh_diags *diags,
                                                  const struct tfh_source *source,
                                                  struct tfh_catalog *catalog,
                                                  struct tfh_pool *pool)
{
    return read_plan(arena, diags, source, catalog, pool, true);
}
