/* plan_json.c - fuzz `review`: the reader of a plan's JSON, the rules, masking and the reports. */
#include "report_sink.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char rules_text[] =
    "rule \"a\" {\n"
    "  ignore_changes = [tags, ingress[{ from_port = 22 }].cidr_blocks, policy.Statement[*].Sid,\n"
    "                    input[*].a, stage[*].action[0]]\n"
    "  except         = [tags[\"Team\"]]\n"
    "  write_only     = [stage[*].action[*].configuration[\"*Token\"]]\n"
    "  hide_output    = [environment[*].variables[\"LOG_*\"], policy.Version, input[\"b*\"]]\n"
    "}\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct tfh_arena *arena = tfh_arena_new();
    struct tfh_diags diags = {.arena = arena};
    const struct tfh_rules *rules = tfh_rules_parse(
        arena, &diags, tfh_source_new(arena, TFH_STR(".tfhush.hcl"), tfh_str_of(rules_text)));
    report_plan(arena, (struct tfh_str){(const char *)data, size}, rules);
    tfh_arena_free(arena);
    return 0;
}
