/* resources.c - resource, data and ephemeral blocks, and check blocks with their data source. */
#include "config/decode/nested.h"
#include "config/decode/top_level.h"

enum {
    COUNT,
    FOR_EACH,
    PROVIDER,
    DEPENDS_ON
};
enum {
    LIFECYCLE,
    LOCALS,
    PROVISIONER,
    CONNECTION
};

#define META_ARGUMENTS                                                             \
    {                                                                              \
        TFH_STR_INIT("count"), TFH_STR_INIT("for_each"), TFH_STR_INIT("provider"), \
            TFH_STR_INIT("depends_on")                                             \
    }
#define LIFECYCLE_SPEC                                 \
    {                                                  \
        TFH_STR_INIT("lifecycle"), .accumulates = true \
    }

static const struct tfh_body_spec managed_spec = {
    .what = "a resource block",
    .arguments = META_ARGUMENTS,
    .blocks = {LIFECYCLE_SPEC,
               {TFH_STR_INIT("locals")},
               {TFH_STR_INIT("provisioner"), 1, "one label, its type"},
               {TFH_STR_INIT("connection")}},
    .keeps_rest = true,
};

static const struct tfh_body_spec unmanaged_spec = {
    .what = "a data or ephemeral block",
    .arguments = META_ARGUMENTS,
    .blocks = {LIFECYCLE_SPEC, {TFH_STR_INIT("locals")}},
    .keeps_rest = true,
};

static enum tfh_mode mode_of(const struct tfh_block *block)
{
    if (tfh_str_is(block->type, "resource"))
        return TFH_MODE_MANAGED;
    return tfh_str_is(block->type, "data") ? TFH_MODE_DATA : TFH_MODE_EPHEMERAL;
}

/* Terraform refuses these before it looks at any schema. */
static void drop_dynamic_meta_blocks(struct tfh_decoder *decoder, struct tfh_blocks *blocks)
{
    static const char *const meta_blocks[] = {"lifecycle", "provisioner", NULL};
    struct tfh_blocks kept = {0};
    TFH_EACH (block, *blocks) {
        if (block->n_labels == 1 && tfh_str_is(block->type, "dynamic") &&
            tfh_str_among(block->labels[0].text, meta_blocks))
            tfh_error(decoder->diags, block->source, block->labels[0].span,
                      "Block cannot be dynamic",
                      "Terraform reads a %.*s block before it evaluates anything, so it must be "
                      "written out.",
                      TFH_ARG(block->labels[0].text));
        else
            TFH_ADD_TO_RUN(decoder->arena, &kept, block);
    }
    *blocks = kept;
}

static struct tfh_resource *decode_resource(struct tfh_decoder *decoder,
                                            const struct tfh_block *block)
{
    struct tfh_resource *resource = TFH_NEW(decoder->arena, struct tfh_resource);
    resource->decl = tfh_decl_of(decoder, TFH_DECL_RESOURCE, block);
    resource->mode = mode_of(block);
    resource->type = block->labels[0].text;
    resource->block = tfh_copy(decoder->arena, block, sizeof *block);

    struct tfh_fields fields;
    const struct tfh_body_spec *spec =
        resource->mode == TFH_MODE_MANAGED ? &managed_spec : &unmanaged_spec;
    tfh_fields_read(decoder, spec, block, resource->decl.address, &fields);
    resource->body = fields.rest;
    drop_dynamic_meta_blocks(decoder, &resource->body.blocks);
    resource->repetition =
        (struct tfh_repetition){fields.arguments[COUNT], fields.arguments[FOR_EACH]};
    resource->depends_on = tfh_decode_depends_on(decoder, fields.arguments[DEPENDS_ON]);
    resource->names_provider = fields.arguments[PROVIDER] != NULL;
    resource->provider =
        tfh_decode_own_provider(decoder, fields.arguments[PROVIDER], resource->type);
    resource->requirement = tfh_require_provider(decoder, resource->provider.name,
                                                 resource->decl.source, resource->decl.span);
    tfh_refuse_reserved(decoder, spec, fields.blocks[LOCALS]);
    tfh_decode_lifecycle(decoder, fields.blocks[LIFECYCLE], resource);
    tfh_decode_provisioners(decoder, fields.blocks[PROVISIONER], fields.blocks[CONNECTION],
                            resource);
    tfh_check_repetition(decoder, &resource->repetition);
    if (tfh_declare(decoder, &resource->decl))
        TFH_PUSH(decoder->arena, &decoder->module->resources, resource);
    return resource;
}

void tfh_decode_resource(struct tfh_decoder *decoder, const struct tfh_block *block)
{
    decode_resource(decoder, block);
}

void tfh_decode_check(struct tfh_decoder *decoder, const struct tfh_block *block)
{
    enum {
        ASSERT,
        DATA
    };
    static const struct tfh_body_spec spec = {
        .what = "a check block",
        .blocks = {{TFH_STR_INIT("assert")},
                   {TFH_STR_INIT("data"), 2, "two labels, a type and a name"}},
    };
    struct tfh_check *check = TFH_NEW(decoder->arena, struct tfh_check);
    check->decl = tfh_decl_of(decoder, TFH_DECL_CHECK, block);
    struct tfh_fields fields;
    tfh_fields_read(decoder, &spec, block, TFH_STR(""), &fields);
    if (fields.blocks[ASSERT].len == 0)
        tfh_error(decoder->diags, block->source, block->header, "Check with no assertion",
                  "A check block needs at least one assert block.");
    check->assertions = tfh_decode_conditions(decoder, fields.blocks[ASSERT]);

    TFH_EACH (data, fields.blocks[DATA]) {
        struct tfh_resource *resource = decode_resource(decoder, data);
        resource->check = check;
        if (data != fields.blocks[DATA].items || tfh_repeats(&resource->repetition) != NULL)
            tfh_error(decoder->diags, data->source, data->header,
                      "Too many data sources in a check",
                      "A check block can hold one data block, without count or for_each.");
    }
    tfh_declare(decoder, &check->decl);
}
