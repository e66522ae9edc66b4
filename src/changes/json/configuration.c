/* configuration.c - read the "configuration" member of a plan's JSON. */
#include "changes/json/configuration.h"

#include "config/module.h"
#include "schema/catalog.h"

static void read_provider(struct tfh_json *json, struct tfh_plan_config *config)
{
    struct tfh_str key, name = {0}, constraint = {0};
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        if (tfh_str_is(key, "full_name"))
            name = tfh_json_string(json);
        else if (tfh_str_is(key, "version_constraint"))
            constraint = tfh_json_string(json);
        else
            tfh_json_skip(json);
    }
    if (constraint.len == 0 || !tfh_constraints_valid(constraint))
        return;
    void **slot = tfh_table_slot(json->arena, &config->constraints, name);
    struct tfh_buf *joined = *slot;
    if (joined == NULL) {
        joined = *slot = TFH_NEW(json->arena, struct tfh_buf);
        joined->arena = json->arena;
    } else {
        tfh_buf_char(joined, ',');
    }
    tfh_buf_add(joined, constraint);
}

/* Returns whether it has the member that no other object of a plan has. */
static bool read_block(struct tfh_json *json, void *item, const void *previous)
{
    (void)previous;
    struct tfh_plan_block *block = memset(item, 0, sizeof *block);
    struct tfh_str key;
    bool is_block = false;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        is_block |= tfh_str_is(key, "provider_config_key");
        if (tfh_str_is(key, "address"))
            block->address = tfh_json_string(json);
        else if (tfh_str_is(key, "expressions"))
            block->expressions = tfh_json_skip(json);
        else
            tfh_json_skip(json);
    }
    return is_block;
}

const struct tfh_element_reader tfh_plan_block_reader = {sizeof(struct tfh_plan_block), read_block};

static void read_blocks(struct tfh_json *json, struct tfh_ahead *ahead,
                        struct tfh_plan_config *config, struct tfh_str module)
{
    for (tfh_json_enter(json, TFH_JSON_ARRAY); tfh_json_next(json);) {
        struct tfh_run_ahead run = tfh_ahead_take(ahead, json, &tfh_plan_block_reader);
        if (run.len == 0) {
            run = (struct tfh_run_ahead){.items = TFH_NEW(json->arena, struct tfh_plan_block),
                                         .len = 1};
            read_block(json, run.items, NULL);
        }
        struct tfh_plan_block *blocks = run.items;
        for (size_t i = 0; i < run.len; i++)
            tfh_table_add(json->arena, &config->expressions,
                          tfh_join_address(json->arena, module, blocks[i].address), &blocks[i]);
    }
}

static void read_variable(struct tfh_json *json, struct tfh_plan_config *config,
                          struct tfh_str name)
{
    unsigned marks = 0;
    struct tfh_str key;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        if (tfh_str_is(key, "sensitive"))
            marks |= tfh_json_bool(json) ? TFH_SENSITIVE : 0;
        else if (tfh_str_is(key, "ephemeral"))
            marks |= tfh_json_bool(json) ? TFH_EPHEMERAL : 0;
        else
            tfh_json_skip(json);
    }
    if (marks != 0)
        tfh_table_add(json->arena, &config->secret_variables, name,
                      tfh_copy(json->arena, &marks, sizeof marks));
}

static void read_module(struct tfh_json *json, struct tfh_ahead *ahead,
                        struct tfh_plan_config *config, struct tfh_str module);

static void read_source(struct tfh_json *json, struct tfh_plan_config *config,
                        struct tfh_str module)
{
    struct tfh_str source = tfh_json_take_null(json) ? TFH_STR(".") : tfh_json_string(json);
    if (!tfh_str_starts(source, TFH_STR(".")))
        tfh_table_add(json->arena, &config->foreign_calls, module, config);
}

static void read_call(struct tfh_json *json, struct tfh_ahead *ahead,
                      struct tfh_plan_config *config, struct tfh_str module)
{
    struct tfh_str key;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        if (tfh_str_is(key, "module"))
            read_module(json, ahead, config, module);
        else if (tfh_str_is(key, "source"))
            read_source(json, config, module);
        else
            tfh_json_skip(json);
    }
}

static void read_module(struct tfh_json *json, struct tfh_ahead *ahead,
                        struct tfh_plan_config *config, struct tfh_str module)
{
    struct tfh_str key, name;
    if (tfh_json_take_null(json))
        return;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        if (tfh_json_take_null(json))
            continue;
        if (tfh_str_is(key, "resources"))
            read_blocks(json, ahead, config, module);
        else if (tfh_str_is(key, "module_calls"))
            for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &name);)
                read_call(json, ahead, config,
                          tfh_join_address(json->arena, module,
                                           tfh_join_address(json->arena, TFH_STR("module"), name)));
        else if (tfh_str_is(key, "variables") && module.len == 0)
            for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &name);)
                read_variable(json, config, name);
        else
            tfh_json_skip(json);
    }
}

void tfh_plan_config_read(struct tfh_json *json, struct tfh_ahead *ahead,
                          struct tfh_plan_config *config)
{
    struct tfh_str key, name;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        if (tfh_json_take_null(json))
            continue;
        if (tfh_str_is(key, "provider_config"))
            for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &name);)
                read_provider(json, config);
        else if (tfh_str_is(key, "root_module"))
            read_module(json, ahead, config, TFH_STR(""));
        else
            tfh_json_skip(json);
    }
}
