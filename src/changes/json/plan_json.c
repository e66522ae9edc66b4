/* plan_json.c - read a plan's JSON document, and refuse what is no finished plan. */
#include "changes/json/plan_json.h"

#include "changes/json/change.h"
#include "changes/json/configuration.h"
#include "changes/json/prior_state.h"
#include "value/value_json.h"

#define HOW_TO_MAKE \
    "Run \"terraform plan -out=tfplan\", then \"terraform show -json tfplan > plan.json\"."

struct document {
    struct tfh_change_set *set;
    struct tfh_ahead ahead;
    struct tfh_plan_config config;
    struct tfh_str format_version;
    struct tfh_span variables, prior_state, planned_values, configuration;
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

static bool read_resource(struct tfh_json *json, void *item, const void *previous)
{
    struct tfh_change **change = item, *const *earlier = previous;
    *change = tfh_plan_json_resource(json, earlier != NULL ? *earlier : NULL);
    return *change != NULL;
}

static const struct tfh_element_reader resource_reader = {sizeof(struct tfh_change *),
                                                          read_resource};

struct tfh_reading_ahead *
tfh_plan_json_start(struct tfh_arena *arena, const struct tfh_source *source, struct tfh_pool *pool)
{
    static const struct tfh_element_kinds kinds = {
        TFH_STR_INIT("{\"address\":\""),
        {&tfh_managed_object_reader, &resource_reader, &tfh_plan_block_reader},
        tfh_is_bare_module};
    return tfh_ahead_start(arena, source, pool, &kinds);
}

static void read_changes(struct tfh_json *json, struct tfh_ahead *ahead,
                         struct tfh_changes *changes)
{
    for (tfh_json_enter(json, TFH_JSON_ARRAY); tfh_json_next(json);) {
        struct tfh_run_ahead run = tfh_ahead_take(ahead, json, &resource_reader);
        for (size_t i = 0; i < run.len; i++)
            TFH_PUSH(json->arena, changes, ((struct tfh_change *const *)run.items)[i]);
        struct tfh_change *change = run.len == 0 ? tfh_plan_json_resource(json, NULL) : NULL;
        if (change != NULL)
            TFH_PUSH(json->arena, changes, change);
    }
}

static struct tfh_span leap_over(struct tfh_json *json, struct document *document)
{
    uint32_t start = tfh_json_offset(json);
    tfh_ahead_skip(&document->ahead, json);
    return (struct tfh_span){start, tfh_json_offset(json)};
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
        read_changes(json, &document->ahead, &set->resources);
    } else if (tfh_str_is(key, "resource_drift")) {
        read_changes(json, &document->ahead, &set->drift);
    } else if (tfh_str_is(key, "output_changes")) {
        for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &name);)
            TFH_PUSH(json->arena, &set->outputs, tfh_plan_json_output(json, name));
    } else if (tfh_str_is(key, "deferred_changes")) {
        read_pending(json, set, TFH_STR("Terraform put its change off to a later plan."));
    } else if (tfh_str_is(key, "action_invocations")) {
        read_pending(json, set, TFH_STR("Applying the plan invokes this action."));
    } else if (tfh_str_is(key, "configuration")) {
        document->configuration.start = tfh_json_offset(json);
        tfh_plan_config_read(json, &document->ahead, &document->config);
        document->configuration.end = tfh_json_offset(json);
    } else if (tfh_str_is(key, "variables")) {
        document->variables = tfh_json_skip(json);
    } else if (tfh_str_is(key, "prior_state")) {
        document->prior_state = leap_over(json, document);
    } else if (tfh_str_is(key, "planned_values")) {
        document->planned_values = leap_over(json, document);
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

static void read_variables(struct tfh_json *whole, struct document *document)
{
    struct tfh_arena *arena = whole->arena;
    struct tfh_json json =
        tfh_json_open_span(arena, whole->diags, whole->source, document->variables);
    struct TFH_VEC(struct tfh_field) fields = {0};
    struct tfh_str name;
    if (document->variables.end > 0)
        for (tfh_json_enter(&json, TFH_JSON_OBJECT); tfh_json_next_key(&json, &name);) {
            const struct tfh_value *value = tfh_value_get(tfh_value_read(&json), TFH_STR("value"));
            const unsigned *marks = tfh_table_get(&document->config.secret_variables, name);
            if (value != NULL)
                TFH_PUSH(arena, &fields, (struct tfh_field){name, value});
            if (value != NULL && marks != NULL)
                TFH_PUSH(arena, &document->set->secrets, tfh_marked(arena, value, *marks));
        }
    document->set->variables = tfh_from_fields(arena, NULL, fields.items, fields.len);
}

struct linker {
    struct tfh_arena *arena;
    struct tfh_diags *diags;
    struct tfh_catalog *catalog;
    const struct tfh_plan_config *config;
    bool is_old; /* of format 0.x, whose marks may be missing, or leave out the schema's */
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
    TFH_EACH_CHANGE (change, changes) {
        bool is_alike = last != NULL && last->mode == change->mode &&
                        tfh_str_eq(last->type, change->type) &&
                        tfh_str_eq(last->provider_name, change->provider_name);
        change->schema = is_alike ? last->schema : find_schema(linker, change);
        change->stored->config = linker->config;
        if (!linker->is_old)
            change->marking = TFH_MARKED_BY_TERRAFORM;
        else if (change->stored->before_sensitive.end == 0 &&
                 change->stored->after_sensitive.end == 0)
            change->marking = TFH_NOT_MARKED;
        last = change;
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

/* OpenTofu has no "complete" member.  But a full plan lists every object in state, if only as a
 * no-op, unless it is only a refresh. */
static bool passes_over_objects(const struct tfh_json *whole, const struct document *document)
{
    if (document->has_verdict || document->prior_state.end == 0 ||
        document->set->resources.len == 0)
        return false;
    size_t n_listed = 0;
    TFH_EACH_CHANGE (change, document->set->resources)
        n_listed += change->mode == TFH_MODE_MANAGED && change->action != TFH_ACTION_CREATE;
    return tfh_prior_state_count_managed(whole->arena, document->set->stored) > n_listed;
}

/* Before Terraform 0.15, a change does not say what is sensitive.  Other members say it of outputs.
 */
static void mark_old_outputs(const struct tfh_json *whole, const struct document *document)
{
    const struct tfh_span places[] = {document->planned_values, document->prior_state,
                                      document->configuration};
    struct tfh_table flags = {0};
    for (size_t i = 0; i < TFH_COUNT(places); i++)
        tfh_output_flags_read(whole->arena, whole->source, places[i], &flags);
    TFH_EACH (output, document->set->outputs) {
        if (tfh_table_get(&flags, output->name) == &tfh_false)
            continue;
        output->before = tfh_marked(whole->arena, output->before, TFH_SENSITIVE);
        output->after = tfh_marked(whole->arena, output->after, TFH_SENSITIVE);
    }
}

struct tfh_change_set *tfh_plan_json_read(struct tfh_arena *arena, struct tfh_diags *diags,
                                          struct tfh_reading_ahead *started,
                                          struct tfh_catalog *catalog, bool may_be_errored)
{
    const struct tfh_source *source = started->source;
    struct document document = {TFH_NEW(arena, struct tfh_change_set),
                                tfh_ahead_finish(arena, started), .may_be_errored = may_be_errored};
    size_t first = diags->len;
    if (!is_text_plan(diags, source))
        return NULL;
    struct tfh_json json = tfh_json_open(arena, diags, source);
    struct tfh_str key;
    for (tfh_json_enter(&json, TFH_JSON_OBJECT); tfh_json_next_key(&json, &key);)
        read_member(&json, &document, key);
    if (!is_finished_plan(&json, &document))
        return NULL;

    read_variables(&json, &document);
    struct linker linker = {arena, diags, catalog,
                            tfh_copy(arena, &document.config, sizeof document.config),
                            tfh_str_starts(document.format_version, TFH_STR("0."))};
    link_changes(&linker, document.set->resources);
    link_changes(&linker, document.set->drift);
    TFH_EACH_CHANGE (drift, document.set->drift)
        drift->is_drift = true;
    struct tfh_stored_plan stored = {source, document.prior_state, document.ahead.runs,
                                     &linker.config->expressions};
    document.set->stored = tfh_copy(arena, &stored, sizeof stored);
    document.set->is_partial |= passes_over_objects(&json, &document);
    if (linker.is_old)
        mark_old_outputs(&json, &document);
    document.set->is_refresh_only = is_refresh_only(&document);
    return tfh_diags_failed(diags, first) ? NULL : document.set;
}
