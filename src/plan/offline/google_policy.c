/* google_policy.c - google_iam_policy: bindings, joined by role and condition, and audit settings.
 */
#include "plan/offline/reading.h"

/* By the order in which bindings are sorted. */
static const char *const condition_parts[] = {"expression", "title", "description"};

static const struct tfh_value *condition_of(const struct tfh_value *binding)
{
    const struct tfh_value *conditions = tfh_attr(binding, "condition");
    return conditions->len > 0 ? conditions->items[0] : &tfh_null_value;
}

static int compare_bindings(const void *a, const void *b)
{
    const struct tfh_value *left = *(const struct tfh_value *const *)a;
    const struct tfh_value *right = *(const struct tfh_value *const *)b;
    int order = tfh_str_cmp(tfh_attr_text(left, "role"), tfh_attr_text(right, "role"));
    for (size_t i = 0; order == 0 && i < TFH_COUNT(condition_parts); i++)
        order = tfh_str_cmp(tfh_attr_text(condition_of(left), condition_parts[i]),
                            tfh_attr_text(condition_of(right), condition_parts[i]));
    return order;
}

static void write_binding(struct tfh_buf *out, const struct tfh_value *binding,
                          struct tfh_strs members)
{
    const struct tfh_value *condition = condition_of(binding);
    tfh_go_json_open(out, '{');
    if (!tfh_is_null(condition)) {
        tfh_go_json_key(out, TFH_STR("condition"));
        tfh_go_json_open(out, '{');
        for (size_t i = 0; i < condition->len; i++)
            tfh_go_json_member(out, tfh_cstr(out->arena, condition->keys[i]),
                               tfh_text(condition->items[i]));
        tfh_buf_char(out, '}');
    }
    if (members.len > 0) {
        TFH_SORT(members, tfh_str_compare);
        tfh_go_json_key(out, TFH_STR("members"));
        tfh_go_json_texts(out, members);
    }
    tfh_go_json_member(out, "role", tfh_attr_text(binding, "role"));
    tfh_buf_char(out, '}');
}

static bool write_bindings(struct tfh_buf *out, const struct tfh_value *set)
{
    struct tfh_values bindings;
    if (!tfh_sdk_order(out->arena, set, &bindings))
        return false;
    TFH_SORT(bindings, compare_bindings);
    tfh_go_json_key(out, TFH_STR("bindings"));
    tfh_go_json_open(out, '[');
    struct tfh_strs members = {0};
    TFH_EACH (binding, bindings) {
        const struct tfh_value *condition = condition_of(*binding);
        if (!tfh_is_null(condition) && tfh_attr_text(condition, "expression").len == 0)
            return false;
        struct tfh_strs own = tfh_texts_of(out->arena, tfh_attr(*binding, "members"));
        TFH_EACH (member, own)
            TFH_PUSH(out->arena, &members, *member);
        if (binding + 1 < bindings.items + bindings.len &&
            compare_bindings(binding, binding + 1) == 0)
            continue;
        write_binding(out, *binding, members);
        members.len = 0;
    }
    tfh_buf_char(out, ']');
    return true;
}

/* A member that holds the set's elements in the SDK's order.  An empty set has none. */
static bool write_set(struct tfh_buf *out, const char *key, const struct tfh_value *set,
                      bool (*write)(struct tfh_buf *out, const struct tfh_value *element))
{
    struct tfh_values elements;
    if (set->len == 0 || !tfh_sdk_order(out->arena, set, &elements))
        return set->len == 0;
    tfh_go_json_key(out, tfh_str_of(key));
    tfh_go_json_open(out, '[');
    TFH_EACH (element, elements)
        if (!write(out, *element))
            return false;
    tfh_buf_char(out, ']');
    return true;
}

static bool write_member(struct tfh_buf *out, const struct tfh_value *member)
{
    tfh_go_json_text(out, tfh_text(member));
    return true;
}

static bool write_log_config(struct tfh_buf *out, const struct tfh_value *config)
{
    tfh_go_json_open(out, '{');
    bool is_sure =
        write_set(out, "exemptedMembers", tfh_attr(config, "exempted_members"), write_member);
    tfh_go_json_member(out, "logType", tfh_attr_text(config, "log_type"));
    tfh_buf_char(out, '}');
    return is_sure;
}

static bool write_audit_config(struct tfh_buf *out, const struct tfh_value *config)
{
    tfh_go_json_open(out, '{');
    bool is_sure =
        write_set(out, "auditLogConfigs", tfh_attr(config, "audit_log_configs"), write_log_config);
    tfh_go_json_member(out, "service", tfh_attr_text(config, "service"));
    tfh_buf_char(out, '}');
    return is_sure;
}

bool tfh_read_google_policy(struct tfh_reading *reading)
{
    const struct tfh_value *bindings = tfh_attr(reading->config, "binding");
    struct tfh_buf out = {.arena = reading->arena};
    tfh_go_json_open(&out, '{');
    if (!write_set(&out, "auditConfigs", tfh_attr(reading->config, "audit_config"),
                   write_audit_config) ||
        (bindings->len > 0 && !write_bindings(&out, bindings)))
        return false;
    tfh_buf_char(&out, '}');
    struct tfh_str json = tfh_buf_str(&out);
    tfh_reading_give(reading, "policy_data", json);
    tfh_reading_give_checksum(reading, json);
    return tfh_go_json_is_settled(json);
}
