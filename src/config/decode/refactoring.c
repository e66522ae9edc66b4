/* refactoring.c - moved, removed and import blocks. */
#include "config/address.h"
#include "config/decode/top_level.h"

enum keys {
    NO_KEYS,
    LITERAL_KEYS,
    ANY_KEYS
};

static const char *address_fault(const struct tfh_written_address *address, enum keys keys)
{
    static const char *const other_roots[] = {"var",  "local", "count",     "each",
                                              "path", "self",  "terraform", NULL};
    TFH_EACH (step, *address) {
        if (tfh_str_among(step->type, other_roots))
            return "Only a resource or a module can be named here.";
        if (step->key == NULL || keys == ANY_KEYS)
            continue;
        if (keys == NO_KEYS)
            return "A removed block names a whole resource or module, with no instance key.";
        if (step->key->kind != TFH_EXPR_NUMBER && step->key->kind != TFH_EXPR_STRING)
            return "An instance key here is a number or a string, written out.";
    }
    return NULL;
}

static bool read_address(struct tfh_decoder *decoder, const struct tfh_attribute *attribute,
                         enum keys keys, struct tfh_written_address *address)
{
    if (attribute == NULL || !tfh_address_read(decoder->arena, decoder->diags, attribute->source,
                                               attribute->expr, address))
        return false;
    const char *fault = address_fault(address, keys);
    if (fault != NULL)
        tfh_error(decoder->diags, address->source, address->span, "Invalid address", "%s", fault);
    return fault == NULL;
}

static const struct tfh_address_step *last_step(const struct tfh_written_address *address)
{
    return &address->items[address->len - 1];
}

void tfh_decode_moved(struct tfh_decoder *decoder, const struct tfh_block *block)
{
    enum {
        FROM,
        TO
    };
    static const struct tfh_body_spec spec = {
        .what = "a moved block", .arguments = {TFH_STR_INIT("from"), TFH_STR_INIT("to")}};
    struct tfh_fields fields;
    tfh_fields_read(decoder, &spec, block, TFH_STR(""), &fields);
    struct tfh_moved moved;
    bool has_from = read_address(decoder, tfh_field_required(decoder, &spec, block, &fields, FROM),
                                 LITERAL_KEYS, &moved.from);
    if (!read_address(decoder, tfh_field_required(decoder, &spec, block, &fields, TO), LITERAL_KEYS,
                      &moved.to) ||
        !has_from)
        return;
    if (last_step(&moved.from)->is_module == last_step(&moved.to)->is_module)
        TFH_PUSH(decoder->arena, &decoder->module->moved, moved);
    else
        tfh_error(decoder->diags, block->source, block->header,
                  "Move between a module and a resource",
                  "\"from\" and \"to\" must both be resources, or both be modules.");
}

void tfh_decode_removed(struct tfh_decoder *decoder, const struct tfh_block *block)
{
    static const struct tfh_body_spec spec = {
        .what = "a removed block",
        .arguments = {TFH_STR_INIT("from")},
        .blocks = {{TFH_STR_INIT("lifecycle")},
                   {TFH_STR_INIT("provisioner"), 1, "one label, its type"},
                   {TFH_STR_INIT("connection")}},
    };
    static const struct tfh_body_spec lifecycle_spec = {.what = "a removed block's lifecycle block",
                                                        .arguments = {TFH_STR_INIT("destroy")}};
    struct tfh_fields fields, lifecycle = {0};
    tfh_fields_read(decoder, &spec, block, TFH_STR(""), &fields);
    TFH_EACH (provisioner, fields.blocks[1])
        if (tfh_body_attribute(&provisioner->body, TFH_STR("when")) == NULL)
            tfh_error(decoder->diags, provisioner->source, provisioner->header,
                      "Missing required argument",
                      "A provisioner in a removed block needs when = destroy.");
    TFH_EACH (inner, fields.blocks[0])
        tfh_fields_add(decoder, &lifecycle_spec, &inner->body, &lifecycle);
    struct tfh_removed removed = {.destroy =
                                      tfh_constant_bool(decoder, lifecycle.arguments[0], true),
                                  .says_destroy = lifecycle.arguments[0] != NULL};
    if (!read_address(decoder, tfh_field_required(decoder, &spec, block, &fields, 0), NO_KEYS,
                      &removed.from))
        return;
    if (last_step(&removed.from)->mode == TFH_MODE_MANAGED)
        TFH_PUSH(decoder->arena, &decoder->module->removed, removed);
    else
        tfh_error(decoder->diags, block->source, removed.from.span, "Invalid address",
                  "Only a managed resource or a module needs a removed block. Delete the block of "
                  "a data source, and it is gone.");
}

/* `provider` serves to generate a resource block, so it must agree with one that exists. */
static void check_import_provider(struct tfh_decoder *decoder,
                                  const struct tfh_attribute *attribute,
                                  const struct tfh_written_address *to)
{
    struct tfh_provider_ref ref;
    if (attribute == NULL || !tfh_decode_provider_ref(decoder, attribute, attribute->expr, &ref))
        return;
    const struct tfh_resource *target =
        tfh_module_resource(decoder->module, TFH_MODE_MANAGED, to->items->type, to->items->name);
    if (to->len > 1)
        tfh_error(
            decoder->diags, attribute->source, attribute->name_span, "Invalid import block",
            "A resource in a module takes its provider from the module block, not from here.");
    else if (target != NULL &&
             (!target->names_provider || !tfh_str_eq(ref.name, target->provider.name) ||
              !tfh_str_eq(ref.alias, target->provider.alias)))
        tfh_error(decoder->diags, attribute->source, attribute->name_span, "Invalid import block",
                  "If \"provider\" is set here, %.*s must set the same.",
                  TFH_ARG(target->decl.address));
}

void tfh_decode_import(struct tfh_decoder *decoder, const struct tfh_block *block)
{
    enum {
        TO,
        ID,
        IDENTITY,
        FOR_EACH,
        PROVIDER
    };
    static const struct tfh_body_spec spec = {
        .what = "an import block",
        .arguments = {TFH_STR_INIT("to"), TFH_STR_INIT("id"), TFH_STR_INIT("identity"),
                      TFH_STR_INIT("for_each"), TFH_STR_INIT("provider")},
    };
    struct tfh_import *import = TFH_NEW(decoder->arena, struct tfh_import);
    import->decl = tfh_decl_of(decoder, TFH_DECL_IMPORT, block);
    struct tfh_fields fields;
    tfh_fields_read(decoder, &spec, block, TFH_STR(""), &fields);
    import->id = fields.arguments[ID];
    import->identity = fields.arguments[IDENTITY];
    import->for_each = fields.arguments[FOR_EACH];
    if ((import->id == NULL) == (import->identity == NULL))
        tfh_error(decoder->diags, block->source, block->header, "Invalid import block",
                  "Set one of \"id\" and \"identity\".");
    if (!read_address(decoder, tfh_field_required(decoder, &spec, block, &fields, TO), ANY_KEYS,
                      &import->to))
        return;
    check_import_provider(decoder, fields.arguments[PROVIDER], &import->to);
    if (last_step(&import->to)->is_module || last_step(&import->to)->mode != TFH_MODE_MANAGED)
        tfh_error(decoder->diags, block->source, import->to.span, "Invalid address",
                  "Only a managed resource can be imported.");
    else if (import->for_each == NULL &&
             tfh_table_add(decoder->scratch, &decoder->imported,
                           tfh_source_text(import->to.source, import->to.span), import) != NULL)
        tfh_error(decoder->diags, block->source, import->to.span, "Imported twice",
                  "Another import block has this address.");
    else
        tfh_declare(decoder, &import->decl);
}
