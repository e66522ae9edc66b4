/* rules.c - fuzz the rules file, and what its rules then do to a plan with every kind of value. */
#include "report_sink.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* With ' for ", and ` for a quote inside JSON text. */
static const char plan_text[] =
    "{'format_version':'1.2','resource_changes':["
    "{'address':'module.m[`k`].aws_security_group.g[0]','mode':'managed','name':'g',"
    "'type':'aws_security_group','provider_name':'hashicorp/aws','change':{'actions':['update'],"
    "'before':{'id':'1','tags':null,'tags_all':{'a':'1'},'timeouts':null,'ingress':["
    "{'from_port':22,'cidr_blocks':['a']},{'from_port':80,'description':''}]},"
    "'after':{'tags':{'Team':'x'},'tags_all':{'a':'2','Team':'x'},'timeouts':{'create':'1m'},"
    "'ingress':[{'from_port':22,'cidr_blocks':['b','c']},{'from_port':80},{'from_port':1}]},"
    "'after_unknown':{'id':true},'after_sensitive':{'tags':true}}},"
    "{'address':'t.n','mode':'managed','type':'t','name':'n','change':{'actions':['update'],"
    "'before':{'policy':'{`Statement`:[{`Sid`:`a`},{`Sid`:`long-secret`}]}',"
    "'input':[{'a':1},{'a':2,'b':[]}],'stage':[{'action':[{'configuration':{}}]}]},"
    "'after':{'policy':'{`Statement`:[{`Sid`:`b`}]}','input':[{'a':2}],"
    "'stage':[{'action':[{'configuration':{'OAuthToken':'long-secret'}}]}]}}}]}";

static struct tfh_str plan_json(struct tfh_arena *arena)
{
    struct tfh_buf json = {.arena = arena};
    for (const char *at = plan_text; *at != '\0'; at++)
        tfh_buf_add(&json, *at == '\''  ? TFH_STR("\"")
                           : *at == '`' ? TFH_STR("\\\"")
                                        : (struct tfh_str){at, 1});
    return tfh_buf_str(&json);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct tfh_arena *arena = tfh_arena_new();
    struct tfh_diags diags = {.arena = arena};
    const struct tfh_rules *rules = tfh_rules_parse(
        arena, &diags,
        tfh_source_new(arena, TFH_STR(".tfhush.hcl"), (struct tfh_str){(const char *)data, size}));
    if ((rules == NULL) != tfh_diags_failed(&diags, 0))
        __builtin_trap();
    if (rules != NULL)
        report_plan(arena, plan_json(arena), rules);
    tfh_arena_free(arena);
    return 0;
}
