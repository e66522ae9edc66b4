/* aws_settings.c - aws data sources that repeat the provider block, or take an ARN apart. */
#include "plan/offline/reading.h"

#include "changes/parts.h"

struct aws_partition {
    const char *name, *dns_suffix, *reverse_dns_prefix;
};

/* NULL for any other, such as the isolated partitions, which only later releases know. */
static const struct aws_partition *partition_of(struct tfh_str region)
{
    static const struct aws_partition standard = {"aws", "amazonaws.com", "com.amazonaws"},
                                      government = {"aws-us-gov", "amazonaws.com", "com.amazonaws"},
                                      china = {"aws-cn", "amazonaws.com.cn", "cn.com.amazonaws"};
    static const char *const areas[] = {"af", "ap", "ca", "eu", "il", "me", "mx", "sa", "us", NULL};
    struct tfh_str area = tfh_str_cut(&region, '-'), part = tfh_str_cut(&region, '-');
    if (region.len == 0 || tfh_str_starts(part, TFH_STR("iso")))
        return NULL;
    if (tfh_str_is(area, "us") && tfh_str_is(part, "gov"))
        return &government;
    if (tfh_str_is(area, "cn"))
        return &china;
    return tfh_str_among(area, areas) ? &standard : NULL;
}

/* Empty if it comes from the environment or a profile. */
static struct tfh_str region_of(const struct tfh_reading *reading)
{
    struct tfh_str region = tfh_attr_text(reading->config, "region");
    if (region.len == 0)
        region = tfh_attr_text(reading->config, "name");
    return region.len > 0 ? region : tfh_attr_text(reading->provider, "region");
}

bool tfh_read_aws_partition(struct tfh_reading *reading)
{
    const struct aws_partition *partition = partition_of(region_of(reading));
    if (partition == NULL)
        return false;
    /* In aws 2, the id is the time of the read. */
    if (reading->major > 2)
        tfh_reading_give(reading, "id", tfh_str_of(partition->name));
    tfh_reading_give(reading, "partition", tfh_str_of(partition->name));
    tfh_reading_give(reading, "dns_suffix", tfh_str_of(partition->dns_suffix));
    tfh_reading_give(reading, "reverse_dns_prefix", tfh_str_of(partition->reverse_dns_prefix));
    return true;
}

bool tfh_read_aws_region(struct tfh_reading *reading)
{
    struct tfh_str region = region_of(reading), name = tfh_attr_text(reading->config, "name");
    const struct aws_partition *partition = partition_of(region);
    if (partition == NULL || !tfh_is_null(tfh_attr(reading->config, "endpoint")) ||
        (name.len > 0 && !tfh_str_eq(name, region)))
        return false;
    tfh_reading_give(reading, "id", region);
    tfh_reading_give(reading, "name", region);
    tfh_reading_give(reading, "region", region);
    tfh_reading_give(
        reading, "endpoint",
        tfh_format(reading->arena, "ec2.%.*s.%s", TFH_ARG(region), partition->dns_suffix));
    return true;
}

bool tfh_read_aws_service_principal(struct tfh_reading *reading)
{
    struct tfh_str region = region_of(reading);
    struct tfh_str service = tfh_attr_text(reading->config, "service_name");
    const struct aws_partition *partition = partition_of(region);
    /* In China the suffix goes by a list of services, which grows from release to release. */
    if (partition == NULL || tfh_str_is(tfh_str_of(partition->name), "aws-cn") || service.len == 0)
        return false;
    const char *suffix = partition->dns_suffix;
    tfh_reading_give(
        reading, "id",
        tfh_format(reading->arena, "%.*s.%.*s.%s", TFH_ARG(service), TFH_ARG(region), suffix));
    tfh_reading_give(reading, "name",
                     tfh_format(reading->arena, "%.*s.%s", TFH_ARG(service), suffix));
    tfh_reading_give(reading, "region", region);
    tfh_reading_give(reading, "suffix", tfh_str_of(suffix));
    return true;
}

bool tfh_read_aws_arn(struct tfh_reading *reading)
{
    static const char *const parts[] = {"partition", "service", "region", "account"};
    struct tfh_str arn = tfh_attr_text(reading->config, "arn"), rest = arn;
    if (!tfh_str_is(tfh_str_cut(&rest, ':'), "arn"))
        return false;
    for (size_t i = 0; i < TFH_COUNT(parts); i++)
        tfh_reading_give(reading, parts[i], tfh_str_cut(&rest, ':'));
    tfh_reading_give(reading, "resource", rest);
    tfh_reading_give(reading, "id", arn);
    return rest.len > 0;
}

/* An argument of a block that stands at most once in the provider block. */
static const struct tfh_value *setting(const struct tfh_reading *reading, const char *block,
                                       const char *name)
{
    const struct tfh_value *blocks = tfh_attr(reading->provider, block);
    return tfh_attr(tfh_has_elements(blocks) && blocks->len > 0 ? blocks->items[0] : blocks, name);
}

static bool is_left_out(struct tfh_str tag, struct tfh_strs keys, struct tfh_strs prefixes)
{
    TFH_EACH (key, keys)
        if (tfh_str_eq(tag, *key))
            return true;
    TFH_EACH (prefix, prefixes)
        if (tfh_str_starts(tag, *prefix))
            return true;
    return tfh_str_starts(tag, TFH_STR("aws:"));
}

bool tfh_read_aws_default_tags(struct tfh_reading *reading)
{
    struct tfh_arena *arena = reading->arena;
    const struct tfh_value *tags = setting(reading, "default_tags", "tags");
    const struct tfh_value *keys = setting(reading, "ignore_tags", "keys");
    const struct tfh_value *prefixes = setting(reading, "ignore_tags", "key_prefixes");
    if (tags->len == 0 || (tags->deep | keys->deep | prefixes->deep) & TFH_HOLDS_UNKNOWN)
        return false;
    struct tfh_strs key_texts = tfh_texts_of(arena, keys),
                    prefix_texts = tfh_texts_of(arena, prefixes);
    struct TFH_VEC(struct tfh_field) kept = {0};
    for (size_t i = 0; i < tags->len; i++) {
        if (tfh_is_null(tags->items[i]))
            return false;
        if (!is_left_out(tags->keys[i], key_texts, prefix_texts))
            TFH_PUSH(arena, &kept, (struct tfh_field){tags->keys[i], tags->items[i]});
    }
    TFH_PUSH(arena, &reading->results,
             (struct tfh_field){TFH_STR("tags"),
                                tfh_from_fields(arena, tags->type, kept.items, kept.len)});
    const struct aws_partition *partition = partition_of(region_of(reading));
    if (partition != NULL)
        tfh_reading_give(reading, "id", tfh_str_of(partition->name));
    return true;
}
