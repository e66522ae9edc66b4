/* settings.c - terraform blocks, provider requirements and provider blocks. */
#include "config/decode/top_level.h"

static void read_source(struct tfh_decoder *decoder, const struct tfh_attribute *attribute,
                        struct tfh_requirement *requirement)
{
    struct tfh_str text = tfh_constant_string(decoder, attribute);
    requirement->provider_source = tfh_provider_source(decoder->arena, text);
    if (requirement->provider_source.len == 0 && text.ptr != NULL)
        tfh_error(decoder->diags, attribute->source, attribute->expr->span,
                  "Invalid provider source",
                  "Write NAMESPACE/NAME or HOST/NAMESPACE/NAME, as in \"hashicorp/aws\".");
    else if (text.ptr != NULL &&
             tfh_str_starts(tfh_provider_name(requirement->provider_source), TFH_STR("terraform-")))
        tfh_error(decoder->diags, attribute->source, attribute->expr->span,
                  "Invalid provider source",
                  "A provider's name does not start with \"terraform-\", though that of its "
                  "repository does.");
}

static void read_aliases(struct tfh_decoder *decoder, const struct tfh_attribute *attribute,
                         struct tfh_requirement *requirement)
{
    if (!tfh_is_static_list(decoder, attribute))
        return;
    TFH_EACH (entry, attribute->expr->list) {
        struct tfh_provider_ref ref;
        if (!tfh_decode_provider_ref(decoder, attribute, *entry, &ref))
            continue;
        if (!tfh_str_eq(ref.name, requirement->name))
            tfh_error(decoder->diags, attribute->source, (*entry)->span,
                      "Alias of another provider", "Each alias here starts with \"%.*s.\".",
                      TFH_ARG(requirement->name));
        else
            TFH_PUSH(decoder->arena, &requirement->aliases, ref.alias);
    }
}

static void decode_requirement(struct tfh_decoder *decoder, const struct tfh_attribute *attribute)
{
    enum {
        SOURCE,
        CONSTRAINTS,
        ALIASES
    };
    static const struct tfh_body_spec spec = {
        .what = "a provider requirement",
        .arguments = {TFH_STR_INIT("source"), TFH_STR_INIT("version"),
                      TFH_STR_INIT("configuration_aliases")},
    };
    uint32_t index =
        tfh_require_provider(decoder, attribute->name, attribute->source, attribute->name_span);
    struct tfh_requirement *requirement = &decoder->module->requirements.items[index];
    requirement->is_declared = true;
    tfh_check_provider_name(decoder, attribute->name, attribute->source, attribute->name_span);
    if (attribute->expr->kind != TFH_EXPR_OBJECT) {
        requirement->constraints = tfh_constant_constraints(decoder, attribute);
        return;
    }
    struct tfh_block as_block = {0};
    TFH_EACH (item, attribute->expr->object) {
        struct tfh_attribute key = tfh_part_of(attribute, item->key);
        struct tfh_attribute argument = {tfh_constant_string(decoder, &key), item->value,
                                         attribute->source, item->key->span};
        TFH_PUSH(decoder->scratch, &as_block.body.attributes, argument);
    }
    struct tfh_fields fields;
    tfh_fields_read(decoder, &spec, &as_block, TFH_STR(""), &fields);
    if (fields.arguments[SOURCE] != NULL)
        read_source(decoder, fields.arguments[SOURCE], requirement);
    requirement->constraints = tfh_constant_constraints(decoder, fields.arguments[CONSTRAINTS]);
    read_aliases(decoder, fields.arguments[ALIASES], requirement);
}

static void decode_required_providers(struct tfh_decoder *decoder, const struct tfh_block *block,
                                      bool is_override)
{
    if (decoder->has_required_providers && !is_override)
        tfh_error(decoder->diags, block->source, block->header, "Second required_providers block",
                  "A module lists its providers in one block. Move these into the first.");
    decoder->has_required_providers = true;
    TFH_EACH (attribute, block->body.attributes)
        decode_requirement(decoder, attribute);
    TFH_EACH (inner, block->body.blocks)
        tfh_error(decoder->diags, inner->source, inner->header, "Unsupported block",
                  "A requirement is an argument: write %.*s = { ... }.", TFH_ARG(inner->type));
}

static void decode_backend(struct tfh_decoder *decoder, const struct tfh_block *block,
                           bool is_override)
{
    const struct tfh_block *earlier = decoder->module->backend;
    if (earlier != NULL && (!is_override || earlier->source == block->source)) {
        const struct tfh_block *extra =
            tfh_str_is(block->type, "cloud") && tfh_str_is(earlier->type, "backend") ? earlier
                                                                                     : block;
        tfh_error(decoder->diags, extra->source, extra->header, "Second backend",
                  "A module can have one backend or cloud block.");
    }
    decoder->module->backend = tfh_copy(decoder->arena, block, sizeof *block);
}

static void check_provider_meta(struct tfh_decoder *decoder, const struct tfh_block *block,
                                bool is_override)
{
    tfh_check_provider_name(decoder, block->labels[0].text, block->source, block->labels[0].span);
    if (!is_override && tfh_table_add(decoder->scratch, &decoder->provider_metas,
                                      block->labels[0].text, block) != NULL)
        tfh_error(decoder->diags, block->source, block->header, "Second provider_meta block",
                  "A module has one for each provider.");
    TFH_EACH (attribute, block->body.attributes)
        tfh_constant(decoder, attribute, &tfh_dynamic_type);
}

void tfh_decode_settings(struct tfh_decoder *decoder, const struct tfh_block *block,
                         bool is_override)
{
    enum {
        REQUIRED_VERSION
    };
    enum {
        REQUIRED_PROVIDERS,
        ENCRYPTION,
        BACKEND,
        CLOUD,
        STATE_STORE,
        PROVIDER_META
    };
    static const struct tfh_body_spec spec = {
        .what = "a terraform block",
        .arguments = {TFH_STR_INIT("required_version"), TFH_STR_INIT("experiments"),
                      TFH_STR_INIT("language")},
        .blocks = {{TFH_STR_INIT("required_providers")},
                   {TFH_STR_INIT("encryption")},
                   {TFH_STR_INIT("backend"), 1, "one label, its type"},
                   {TFH_STR_INIT("cloud")},
                   {TFH_STR_INIT("state_store"), 1, "one label, its type"},
                   {TFH_STR_INIT("provider_meta"), 1, "one label, the provider"}},
    };
    struct tfh_fields fields;
    tfh_fields_read(decoder, &spec, block, TFH_STR(""), &fields);
    /* Which Terraform the user runs cannot be known here, so only the syntax is checked. */
    tfh_constant_constraints(decoder, fields.arguments[REQUIRED_VERSION]);
    TFH_EACH (inner, fields.blocks[REQUIRED_PROVIDERS])
        decode_required_providers(decoder, inner, is_override);
    TFH_EACH (inner, fields.blocks[ENCRYPTION])
        tfh_note_extension(decoder, "An encryption block", inner->source, inner->header);
    TFH_EACH (inner, fields.blocks[PROVIDER_META])
        check_provider_meta(decoder, inner, is_override);
    for (size_t kind = BACKEND; kind < PROVIDER_META; kind++)
        TFH_EACH (inner, fields.blocks[kind])
            decode_backend(decoder, inner, is_override);
}

void tfh_decode_provider(struct tfh_decoder *decoder, const struct tfh_block *block)
{
    enum {
        ALIAS,
        CONSTRAINTS,
        FOR_EACH,
        COUNT,
        DEPENDS_ON,
        SOURCE,
        N_ARGUMENTS
    };
    static const struct tfh_body_spec spec = {
        .what = "a provider block",
        .arguments = {TFH_STR_INIT("alias"), TFH_STR_INIT("version"), TFH_STR_INIT("for_each"),
                      TFH_STR_INIT("count"), TFH_STR_INIT("depends_on"), TFH_STR_INIT("source")},
        .blocks = {{TFH_STR_INIT("lifecycle")}, {TFH_STR_INIT("locals")}},
        .keeps_rest = true,
    };
    struct tfh_provider_block *provider = TFH_NEW(decoder->arena, struct tfh_provider_block);
    provider->decl = tfh_decl_of(decoder, TFH_DECL_PROVIDER, block);
    tfh_check_provider_name(decoder, provider->decl.name, block->source, block->labels[0].span);
    provider->requirement =
        tfh_require_provider(decoder, provider->decl.name, block->source, block->header);

    struct tfh_fields fields;
    tfh_fields_read(decoder, &spec, block, provider->decl.address, &fields);
    struct tfh_str alias = tfh_constant_string(decoder, fields.arguments[ALIAS]);
    if (alias.ptr != NULL && !tfh_is_identifier(alias))
        tfh_error(decoder->diags, fields.arguments[ALIAS]->source,
                  fields.arguments[ALIAS]->expr->span, "Invalid name",
                  "An alias starts with a letter or an underscore, and holds only letters, digits, "
                  "underscores and dashes.");
    tfh_refuse_reserved(decoder, &spec, fields.blocks[0]);
    tfh_refuse_reserved(decoder, &spec, fields.blocks[1]);
    provider->alias = alias;
    provider->has_version = fields.arguments[CONSTRAINTS] != NULL;
    provider->body = fields.rest;
    provider->for_each = fields.arguments[FOR_EACH];
    if (provider->for_each != NULL)
        tfh_note_extension(decoder, "for_each on a provider", provider->for_each->source,
                           provider->for_each->name_span);
    for (size_t i = COUNT; i < N_ARGUMENTS; i++)
        if (fields.arguments[i] != NULL)
            tfh_error(decoder->diags, fields.arguments[i]->source, fields.arguments[i]->name_span,
                      "Reserved argument", "\"%.*s\" cannot be set in a provider block.",
                      TFH_ARG(fields.arguments[i]->name));

    struct tfh_str constraints = tfh_constant_constraints(decoder, fields.arguments[CONSTRAINTS]);
    struct tfh_str *required =
        &decoder->module->requirements.items[provider->requirement].constraints;
    if (constraints.len > 0)
        *required = required->len == 0 ? constraints
                                       : tfh_format(decoder->arena, "%.*s, %.*s",
                                                    TFH_ARG(*required), TFH_ARG(constraints));
    if (tfh_declare(decoder, &provider->decl))
        TFH_PUSH(decoder->arena, &decoder->module->providers, provider);
}
