/* provisioners.c - provisioner and connection blocks.  They are checked, and never run. */
#include "base/suggest.h"
#include "config/decode/nested.h"

enum {
    WHEN,
    ON_FAILURE,
    FIRST_OWN
};

#define META_ARGUMENTS TFH_STR_INIT("when"), TFH_STR_INIT("on_failure")
#define CONNECTION_SPEC                \
    {                                  \
        {                              \
            TFH_STR_INIT("connection") \
        }                              \
    }

static const struct provisioner {
    const char *type;
    bool needs_first_own;
    struct tfh_body_spec spec;
} known_provisioners[] = {
    {"local-exec",
     true,
     {"a local-exec provisioner",
      {META_ARGUMENTS, TFH_STR_INIT("command"), TFH_STR_INIT("interpreter"),
       TFH_STR_INIT("working_dir"), TFH_STR_INIT("environment"), TFH_STR_INIT("quiet")},
      CONNECTION_SPEC}},
    {"remote-exec",
     false,
     {"a remote-exec provisioner",
      {META_ARGUMENTS, TFH_STR_INIT("inline"), TFH_STR_INIT("script"), TFH_STR_INIT("scripts")},
      CONNECTION_SPEC}},
    {"file",
     true,
     {"a file provisioner",
      {META_ARGUMENTS, TFH_STR_INIT("destination"), TFH_STR_INIT("source"),
       TFH_STR_INIT("content")},
      CONNECTION_SPEC}},
};

static const char *const connection_arguments[] = {
    "agent",
    "agent_identity",
    "bastion_certificate",
    "bastion_host",
    "bastion_host_key",
    "bastion_password",
    "bastion_port",
    "bastion_private_key",
    "bastion_user",
    "cacert",
    "certificate",
    "host",
    "host_key",
    "https",
    "insecure",
    "password",
    "port",
    "private_key",
    "proxy_host",
    "proxy_port",
    "proxy_scheme",
    "proxy_user_name",
    "proxy_user_password",
    "script_path",
    "target_platform",
    "timeout",
    "type",
    "use_ntlm",
    "user",
    NULL,
};

static void add_connections(struct tfh_decoder *decoder, struct tfh_blocks connections,
                            bool on_destroy, struct tfh_resource *resource)
{
    TFH_EACH (block, connections) {
        if (block != connections.items)
            tfh_error(decoder->diags, block->source, block->header, "Second connection block",
                      "There can be only one connection block here.");
        TFH_EACH (attribute, block->body.attributes) {
            if (tfh_str_among(attribute->name, connection_arguments))
                continue;
            tfh_error(
                decoder->diags, attribute->source, attribute->name_span, "Unsupported argument",
                "There is no argument \"%.*s\" in a connection block.%s", TFH_ARG(attribute->name),
                tfh_suggest_word(decoder->scratch, attribute->name, connection_arguments));
        }
        TFH_PUSH(decoder->arena, &resource->provisioners,
                 (struct tfh_provisioner){block->body.attributes, on_destroy});
    }
}

static bool names_host(struct tfh_blocks connections)
{
    return connections.len > 0 &&
           tfh_body_attribute(&connections.items->body, TFH_STR("host")) != NULL;
}

/* Whether the argument is the word `other`, and not `usual`. */
static bool chooses(struct tfh_decoder *decoder, const struct tfh_attribute *attribute,
                    const char *usual, const char *other)
{
    if (attribute == NULL)
        return false;
    struct tfh_str word = tfh_expr_keyword(tfh_unquoted(decoder, attribute, attribute->expr));
    if (!tfh_str_is(word, usual) && !tfh_str_is(word, other))
        tfh_error(decoder->diags, attribute->source, attribute->expr->span, "Invalid keyword",
                  "\"%.*s\" takes the word %s or %s.", TFH_ARG(attribute->name), usual, other);
    return tfh_str_is(word, other);
}

static const struct provisioner *find_provisioner(struct tfh_decoder *decoder,
                                                  const struct tfh_block *block)
{
    for (size_t i = 0; i < TFH_COUNT(known_provisioners); i++)
        if (tfh_str_is(block->labels[0].text, known_provisioners[i].type))
            return &known_provisioners[i];
    tfh_error(decoder->diags, block->source, block->labels[0].span, "Unknown provisioner",
              "The provisioners are file, local-exec and remote-exec.");
    return NULL;
}

static void check_file_origin(struct tfh_decoder *decoder, const struct tfh_block *block)
{
    const struct tfh_attribute *source = tfh_body_attribute(&block->body, TFH_STR("source"));
    const struct tfh_attribute *content = tfh_body_attribute(&block->body, TFH_STR("content"));
    bool has_source = source != NULL && source->expr->kind != TFH_EXPR_NULL;
    bool has_content = content != NULL && content->expr->kind != TFH_EXPR_NULL;
    /* If both are expressions, one may be null. */
    if ((!has_source && !has_content) ||
        (has_source && has_content && source->expr->kind == TFH_EXPR_STRING &&
         content->expr->kind == TFH_EXPR_STRING))
        tfh_error(decoder->diags, block->source, block->header, "Invalid file provisioner",
                  "Set one of \"source\" and \"content\".");
}

void tfh_decode_provisioners(struct tfh_decoder *decoder, struct tfh_blocks provisioners,
                             struct tfh_blocks connections, struct tfh_resource *resource)
{
    bool any_on_destroy = false;
    TFH_EACH (block, provisioners) {
        const struct provisioner *known = find_provisioner(decoder, block);
        if (known == NULL)
            continue;
        struct tfh_fields fields;
        tfh_fields_read(decoder, &known->spec, block, TFH_STR(""), &fields);
        if (known->needs_first_own)
            tfh_field_required(decoder, &known->spec, block, &fields, FIRST_OWN);
        if (strcmp(known->type, "file") == 0)
            check_file_origin(decoder, block);
        chooses(decoder, fields.arguments[ON_FAILURE], "fail", "continue");
        struct tfh_provisioner provisioner = {
            .on_destroy = chooses(decoder, fields.arguments[WHEN], "create", "destroy")};
        for (size_t i = FIRST_OWN; i < TFH_MAX_ARGUMENTS; i++)
            if (fields.arguments[i] != NULL)
                TFH_PUSH(decoder->arena, &provisioner.arguments, *fields.arguments[i]);
        TFH_PUSH(decoder->arena, &resource->provisioners, provisioner);
        add_connections(decoder, fields.blocks[0], provisioner.on_destroy, resource);
        any_on_destroy |= provisioner.on_destroy;
        const struct tfh_block *connection =
            connections.len > 0 ? connections.items : fields.blocks[0].items;
        if (connection != NULL && !names_host(connections) && !names_host(fields.blocks[0]))
            tfh_error(decoder->diags, connection->source, connection->header,
                      "Missing required argument", "\"host\" must be set in a connection block.");
    }
    if (provisioners.len > 0)
        add_connections(decoder, connections, any_on_destroy, resource);
}
