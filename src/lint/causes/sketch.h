/* sketch.h - a module and those that it calls, evaluated on demand and without state.
 *
 * A plan makes every id unknown, and so cannot tell whether two ids are the same.  Here a string
 * attribute of a resource is a placeholder: known text that says which attribute of which instance
 * it stands for.  It therefore survives try(), for expressions and templates.
 */
#ifndef TFH_SKETCH_H
#define TFH_SKETCH_H

#include "config/scope.h"

struct tfh_sketch {
    struct tfh_arena *arena;
    const struct tfh_unit *root;
    /* The root's, by decl index.  NULL for a module that is looked at without its caller. */
    const struct tfh_value *const *variables;
    struct tfh_eval_cache *cache;

    struct TFH_VEC(struct tfh_sketch_instance *) instances; /* by number */
    struct tfh_table calls; /* their values, by instance and expression */
    size_t depth, effort, arena_start;
    bool has_gaps; /* a syntax error may hide declarations */
};

/* A test whose outcome is not known, and that must come out this way. */
struct tfh_premise {
    struct tfh_str test;
    bool outcome;
    const struct tfh_premise *next;
};

/* An expression, with what its names mean.  Either `expr` or `value` may be NULL. */
struct tfh_sketch_expr {
    const struct tfh_sketch_instance *in;
    const struct tfh_binding *bindings;
    const struct tfh_source *source;
    const struct tfh_expr *expr;
    const struct tfh_value *value;
};

/* An instance of a resource or of a module call. */
struct tfh_sketch_instance {
    struct tfh_sketch_module *module; /* that declares it */
    const struct tfh_decl *decl;
    size_t number;
    const struct tfh_value *count_index, *each_key, *each_value;
    struct tfh_sketch_expr collection;  /* its for_each */
    bool stands_for_all;                /* count or for_each is not known */
    const struct tfh_premise *premises; /* of its existence, with those of the calls above */
    struct tfh_sketch_module *callee;
};

struct tfh_sketch_instances {
    struct tfh_sketch_instance *items;
    size_t len;
};

/* An instance of a module. */
struct tfh_sketch_module {
    struct tfh_sketch *sketch;
    const struct tfh_unit *unit;
    const struct tfh_sketch_instance *caller; /* NULL for the root */
    struct tfh_sketch_instance top;           /* with no decl: where locals and outputs are */
    struct tfh_sketch_slot *slots;            /* by decl index */
};

/* Fill in the first four members of `sketch`.  Returns the root's instance. */
struct tfh_sketch_module *tfh_sketch_start(struct tfh_sketch *sketch);
/* Of a resource or a call. */
struct tfh_sketch_instances tfh_sketch_expand(struct tfh_sketch_module *module,
                                              const struct tfh_decl *decl);
/* NULL when the module is not installed. */
struct tfh_sketch_module *tfh_sketch_callee(struct tfh_sketch_instance *call);

/* Never NULL: what fails to evaluate is unknown. */
const struct tfh_value *tfh_sketch_value(struct tfh_sketch_expr at);
/* What the caller passes for a variable; `expr` is NULL if nothing. */
struct tfh_sketch_expr tfh_sketch_input(const struct tfh_sketch_module *module,
                                        const struct tfh_decl *variable);

/* Counts a step of work.  False once the sketch has had its share, and then all is unknown. */
bool tfh_sketch_afford(struct tfh_sketch *sketch);

struct tfh_placeholder {
    struct tfh_str before; /* the text in front of it */
    const struct tfh_sketch_instance *instance;
    struct tfh_str attribute;
};

struct tfh_str tfh_placeholder_text(const struct tfh_sketch_instance *instance,
                                    struct tfh_str attribute);
/* Takes the first placeholder off `*text`.  False if there is none. */
bool tfh_placeholder_next(const struct tfh_sketch *sketch, struct tfh_str *text,
                          struct tfh_placeholder *found);

static inline struct tfh_sketch_expr tfh_sketch_attribute(const struct tfh_sketch_instance *in,
                                                          const struct tfh_attribute *attribute)
{
    return (struct tfh_sketch_expr){in, NULL, attribute->source, attribute->expr};
}

/* Another expression in the same setting. */
static inline struct tfh_sketch_expr tfh_sketch_beside(struct tfh_sketch_expr at,
                                                       const struct tfh_expr *expr)
{
    return (struct tfh_sketch_expr){at.in, at.bindings, at.source, expr};
}

static inline const struct tfh_resource *tfh_sketch_resource(const struct tfh_sketch_instance *of)
{
    return (const struct tfh_resource *)of->decl;
}

/* NULL without a schema. */
static inline const struct tfh_shape *tfh_sketch_shape(const struct tfh_sketch_instance *of)
{
    const struct tfh_resource_schema *schema = of->module->unit->schemas[of->decl->index];
    return schema != NULL ? schema->shape : NULL;
}

#endif
