/* scope.h - what references mean inside a module.  Validation and planning supply the values. */
#ifndef TFH_SCOPE_H
#define TFH_SCOPE_H

#include "config/project.h"
#include "eval/eval.h"

/* Copy it to set what belongs to one instance. */
struct tfh_module_scope {
    struct tfh_scope scope;
    const struct tfh_unit *unit, *root;
    /* The value of a variable, local, resource or module call; never NULL.  When `output` is not
     * empty, only that output of the call will be read, and the others may not be ready. */
    const struct tfh_value *(*value_of)(const struct tfh_module_scope *scope, struct tfh_eval *eval,
                                        const struct tfh_decl *decl, struct tfh_str output);
    void *context; /* for value_of */
    struct tfh_str root_folder, workspace;

    /* NULL where they do not exist. */
    const struct tfh_value *count_index, *each_key, *each_value, *self;
};

/* Set `value_of` and `context` on the result.  `root` is the module that Terraform would run in. */
struct tfh_module_scope tfh_module_scope(const struct tfh_unit *unit, const struct tfh_unit *root);
/* path.`name` in `module`. */
const struct tfh_value *tfh_path_value(struct tfh_arena *arena, const struct tfh_module *root,
                                       const struct tfh_module *module, struct tfh_str name);

#endif
