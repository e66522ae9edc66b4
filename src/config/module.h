/* module.h - one folder's configuration, decoded, with override files merged in.
 *
 * A module is never changed once its project is loaded.  An argument that is not set is NULL.
 */
#ifndef TFH_MODULE_H
#define TFH_MODULE_H

#include "base/table.h"
#include "config/entries/ignore_changes.h"
#include "schema/schema.h"
#include "syntax/diag.h"
#include "syntax/tree.h"

enum tfh_decl_kind {
    TFH_DECL_VARIABLE,
    TFH_DECL_LOCAL,
    TFH_DECL_OUTPUT,
    TFH_DECL_RESOURCE, /* of any mode */
    TFH_DECL_CALL,
    TFH_DECL_PROVIDER, /* a provider block */
    TFH_DECL_IMPORT,
    TFH_DECL_CHECK,
    TFH_DECL_ACTION,
};

/* A mention of one declaration in another. */
struct tfh_reference {
    const struct tfh_decl *target;
    const struct tfh_attribute *within; /* the argument that holds it, at any depth of blocks */
    const struct tfh_expr *expr;        /* the traversal */
    struct tfh_str output;              /* of a module call, when just one is named */
    bool orders_only;                   /* from depends_on or replace_triggered_by */
    bool is_dormant; /* in the content of a dynamic block, so it counts only if a block is made */
};
struct tfh_references TFH_VEC(struct tfh_reference);

/* The first member of each struct below, so a pointer to it can be cast by its kind. */
struct tfh_decl {
    enum tfh_decl_kind kind;
    uint32_t index; /* in the module's decls */
    struct tfh_str name;
    struct tfh_str address; /* such as "var.x", "output.x", "data.t.x" or "provider.aws.x" */
    const struct tfh_source *source;
    struct tfh_span span; /* its header */
    struct tfh_references references;
};

/* A validation, precondition, postcondition or assert block. */
struct tfh_condition {
    const struct tfh_attribute *condition, *error_message;
};
struct tfh_conditions TFH_VEC(struct tfh_condition);

struct tfh_variable {
    struct tfh_decl decl;
    const struct tfh_type *constraint; /* dynamic when it has no type */
    const struct tfh_attribute *type, *default_attribute;
    const struct tfh_value *default_value; /* converted, not marked; NULL when it is required */
    struct tfh_conditions validations;
    unsigned marks; /* TFH_SENSITIVE, TFH_EPHEMERAL */
    bool nullable;
    bool is_const; /* its value must be known before anything is planned */
};

struct tfh_local {
    struct tfh_decl decl;
    const struct tfh_attribute *value;
};

struct tfh_output {
    struct tfh_decl decl;
    const struct tfh_attribute *value, *depends_on;
    const struct tfh_type *constraint;
    struct tfh_conditions preconditions;
    unsigned marks;
};

/* At most one is set.  `enabled` is OpenTofu's. */
struct tfh_repetition {
    const struct tfh_attribute *count, *for_each, *enabled;
};

/* Its count or for_each, or NULL. */
static inline const struct tfh_attribute *tfh_repeats(const struct tfh_repetition *repetition)
{
    return repetition->count != NULL ? repetition->count : repetition->for_each;
}

/* `aws.west`, or OpenTofu's `aws.by_region[each.key]`. */
struct tfh_provider_ref {
    struct tfh_str name, alias;
    const struct tfh_attribute *key; /* the index expression, with its source */
};

struct tfh_lifecycle {
    const struct tfh_block *block;
    struct tfh_ignore_changes ignore_changes;
    /* Each holds one entry of replace_triggered_by, a traversal that starts with a resource. */
    struct tfh_attributes triggers;
    struct tfh_attributes computed_triggers; /* its other entries: valid, but no plan takes them */
    struct tfh_conditions preconditions, postconditions;
    struct tfh_attributes action_conditions; /* of its action_trigger blocks */
    const struct tfh_attribute *protection;  /* a prevent_destroy that OpenTofu works out */
    bool create_before_destroy, prevent_destroy;
    bool forgets; /* OpenTofu's `destroy = false` */
};

/* A provisioner or connection block. */
struct tfh_provisioner {
    struct tfh_attributes arguments;
    bool on_destroy;
};

struct tfh_resource {
    struct tfh_decl decl;
    enum tfh_mode mode;
    struct tfh_str type;
    const struct tfh_block *block; /* as first written, before any override */
    struct tfh_body body;          /* what the provider gets: no meta-arguments */
    struct tfh_repetition repetition;
    struct tfh_provider_ref provider; /* implied by the type when it is not written */
    bool names_provider;
    uint32_t requirement; /* its provider's index in the module's requirements */
    const struct tfh_attribute *depends_on;
    struct tfh_lifecycle lifecycle;
    struct TFH_VEC(struct tfh_provisioner) provisioners;
    const struct tfh_check *check; /* that holds this data source, if any */
};

/* NULL when `decl` is NULL or no resource. */
static inline const struct tfh_resource *tfh_as_resource(const struct tfh_decl *decl)
{
    return decl != NULL && decl->kind == TFH_DECL_RESOURCE ? (const struct tfh_resource *)decl
                                                           : NULL;
}

static inline bool tfh_decl_has_mode(const struct tfh_decl *decl, enum tfh_mode mode)
{
    return tfh_as_resource(decl) != NULL && tfh_as_resource(decl)->mode == mode;
}

struct tfh_passed_provider {
    struct tfh_provider_ref inner, outer;
};

/* A meta-argument in Terraform.  It is kept among the inputs, as it is one in OpenTofu. */
#define TFH_IGNORE_DEPRECATIONS "ignore_nested_deprecations"

/* The values of a call's `source` and `version`. */
struct tfh_call_source {
    struct tfh_str text, constraints;
    bool is_local; /* it is a relative path */
};

struct tfh_module_call {
    struct tfh_decl decl;
    struct tfh_call_source written; /* empty if it `is_computed` */
    bool is_computed; /* its source or version has references, so callers may differ */
    const struct tfh_attribute *source_attribute, *version, *depends_on;
    struct tfh_attributes inputs;
    struct tfh_repetition repetition;
    struct TFH_VEC(struct tfh_passed_provider) providers;
    uint32_t index; /* in the module's calls */
};

struct tfh_provider_block {
    struct tfh_decl decl; /* named as the provider's local name */
    struct tfh_body body;
    const struct tfh_attribute *for_each;
    uint32_t requirement;
    struct tfh_str alias;
    bool has_version;
    struct tfh_diags faults; /* of the references in its body, which count only if it is used */
};

static inline struct tfh_provider_ref tfh_provider_ref_of(const struct tfh_provider_block *block)
{
    return (struct tfh_provider_ref){block->decl.name, block->alias};
}

struct tfh_action_block {
    struct tfh_decl decl;
    struct tfh_repetition repetition;
    struct tfh_provider_ref provider;
    struct tfh_body config;
};

struct tfh_check {
    struct tfh_decl decl;
    struct tfh_conditions assertions;
};

/* A step of an address as moved, removed and import blocks write it: `module.name[key]`, or last
 * `type.name[key]`. */
struct tfh_address_step {
    bool is_module;
    enum tfh_mode mode;
    struct tfh_str type, name;
    const struct tfh_expr *key; /* may be NULL; a literal, except in an import block */
};

struct tfh_written_address {
    const struct tfh_address_step *items;
    size_t len;
    const struct tfh_source *source;
    struct tfh_span span;
};

struct tfh_moved {
    struct tfh_written_address from, to;
};

struct tfh_removed {
    struct tfh_written_address from;
    bool destroy;
    bool says_destroy; /* if not, Terraform destroys and OpenTofu forgets */
};

struct tfh_import {
    struct tfh_decl decl;
    struct tfh_written_address to;
    const struct tfh_attribute *id, *identity, *for_each;
};

/* A provider that the module declares or implies. */
struct tfh_requirement {
    struct tfh_str name;            /* local */
    struct tfh_str provider_source; /* as tfh_provider_source gives it */
    struct tfh_str constraints;
    struct tfh_strs aliases; /* configuration_aliases */
    bool is_declared;
    const struct tfh_source *source; /* where it is first named */
    struct tfh_span span;
};

struct tfh_file {
    struct tfh_source *source;
    const struct tfh_body *body;
    bool is_override, is_broken;
    struct tfh_str lost; /* the text of the damaged blocks, if the rest was salvaged */
};

/* A use of something that only one of Terraform and OpenTofu has. */
struct tfh_extension {
    const char *what;
    const struct tfh_source *source;
    struct tfh_span span;
    bool is_terraform_only;
};

struct tfh_module {
    const struct tfh_fs *fs; /* that it was read from */
    struct tfh_str folder;   /* as shown to the user */
    struct TFH_VEC(struct tfh_file) files;
    struct tfh_str absolute_folder;
    struct TFH_VEC(struct tfh_extension) extensions;
    bool is_broken; /* a file could not be read or parsed, so declarations may be missing */

    struct TFH_VEC(const struct tfh_decl *) decls;
    struct tfh_table by_address;
    struct TFH_VEC(const struct tfh_variable *) variables;
    struct TFH_VEC(const struct tfh_output *) outputs;
    struct TFH_VEC(const struct tfh_resource *) resources;
    struct TFH_VEC(const struct tfh_module_call *) calls;
    struct TFH_VEC(const struct tfh_provider_block *) providers;
    struct TFH_VEC(const struct tfh_action_block *) actions;
    struct TFH_VEC(struct tfh_provider_ref) function_providers; /* whose functions it calls */
    const struct tfh_type *outputs_type; /* an object with a dynamic attribute for each output */
    struct TFH_VEC(struct tfh_moved) moved;
    struct TFH_VEC(struct tfh_removed) removed;
    struct TFH_VEC(struct tfh_requirement) requirements;
    struct tfh_table requirement_indices;                 /* by local name */
    struct TFH_VEC(const struct tfh_expr *) first_faulty; /* up to TFH_MAX_ADVISED references */
    const struct tfh_block *backend;                      /* a backend or cloud block */
};

/* The declaration at `prefix`.`name`, as in ("var", "x") or ("aws_vpc", "main"); else NULL. */
const struct tfh_decl *tfh_module_find(const struct tfh_module *module, struct tfh_str prefix,
                                       struct tfh_str name);
const struct tfh_resource *tfh_module_resource(const struct tfh_module *module, enum tfh_mode mode,
                                               struct tfh_str type, struct tfh_str name);

/* Such as "var.x"; an empty part is left out. */
struct tfh_str tfh_join_address(struct tfh_arena *arena, struct tfh_str prefix,
                                struct tfh_str name);
/* The provider block of that local name and alias, or NULL. */
const struct tfh_provider_block *tfh_module_provider(const struct tfh_module *module,
                                                     struct tfh_provider_ref ref);
/* In a called module, an empty provider block is a proxy for the caller's. */
bool tfh_provider_is_empty(const struct tfh_provider_block *provider);
/* The entry of the call's `providers` that gives the module `inner`, or NULL. */
const struct tfh_passed_provider *tfh_call_passes(const struct tfh_module_call *call,
                                                  struct tfh_provider_ref inner);
/* The index of the requirement with that local name, or TFH_NOT_FOUND. */
size_t tfh_module_requirement(const struct tfh_module *module, struct tfh_str name);
/* The provider that a local name stands for, even if the module does not name it. */
struct tfh_str tfh_module_provider_source(struct tfh_arena *arena, const struct tfh_module *module,
                                          struct tfh_str name);
/* Reports `text`, the value of `attribute`, unless it is a list of version constraints. */
bool tfh_constraints_check(struct tfh_diags *diags, const struct tfh_attribute *attribute,
                           struct tfh_str text);

#endif
