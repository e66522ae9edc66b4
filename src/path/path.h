/* path.h - the one path type: for ignore_changes entries, for rules, and for places in a diff. */
#ifndef TFH_PATH_H
#define TFH_PATH_H

#include "base/vec.h"
#include "syntax/diag.h"
#include "syntax/tree.h"
#include "value/value.h"

enum tfh_step_kind {
    TFH_STEP_NAME,    /* .text */
    TFH_STEP_KEY,     /* ["text"]; in a rule, `*` in it matches any run of characters */
    TFH_STEP_INDEX,   /* [index] */
    TFH_STEP_LITERAL, /* [value]: a fraction, a bool or null, which picks nothing */
    TFH_STEP_EVERY,   /* [*], in a rule */
    TFH_STEP_PICK,    /* [{ port = 22 }], in a rule: the elements that match `value` */
};

struct tfh_step {
    enum tfh_step_kind kind;
    struct tfh_span span; /* where it was written, if it was */
    union {
        struct tfh_str text;
        size_t index;
        const struct tfh_value *value;
    };
};

static inline struct tfh_step tfh_name_step(struct tfh_str name)
{
    return (struct tfh_step){.kind = TFH_STEP_NAME, .text = name};
}

static inline struct tfh_step tfh_key_step(struct tfh_str key)
{
    return (struct tfh_step){.kind = TFH_STEP_KEY, .text = key};
}

static inline struct tfh_step tfh_index_step(size_t index)
{
    return (struct tfh_step){.kind = TFH_STEP_INDEX, .index = index};
}

static inline bool tfh_step_has_text(const struct tfh_step *step)
{
    return step->kind == TFH_STEP_NAME || step->kind == TFH_STEP_KEY;
}

/* The first step is a name.  No steps at all is the whole object: `all`. */
struct tfh_path TFH_VEC(struct tfh_step);
struct tfh_paths TFH_VEC(struct tfh_path);

enum tfh_path_grammar {
    TFH_PATH_TERRAFORM,
    TFH_PATH_RULE
};

/* Reads a traversal as a path.  Reports why it is none, and returns false. */
bool tfh_path_read(struct tfh_arena *arena, struct tfh_diags *diags,
                   const struct tfh_source *source, const struct tfh_expr *expr,
                   enum tfh_path_grammar grammar, struct tfh_path *path);
/* HCL that reads back as the same path. */
struct tfh_str tfh_path_format(struct tfh_arena *arena, struct tfh_path path);
/* Appends one step as HCL.  A name that is no identifier can only be shown as a key. */
void tfh_step_print(struct tfh_buf *out, const struct tfh_step *step, bool is_first);
/* Copies the steps and their texts.  The values of steps stay borrowed. */
struct tfh_path tfh_path_copy(struct tfh_arena *arena, struct tfh_path path);

/* A name and a key with one text count as the same step. */
bool tfh_path_starts(struct tfh_path path, struct tfh_path start);

/* The first `len` steps, borrowed.  A push onto the result copies them first. */
static inline struct tfh_path tfh_path_prefix(struct tfh_path path, size_t len)
{
    return (struct tfh_path){path.items, len, len};
}

/* Terraform's walk for ignore_changes, which converts nothing: a name matches only an object, a
 * key only a map, an index only a list or tuple. */
bool tfh_step_suits(const struct tfh_step *step, enum tfh_kind kind);
/* The position of the item that `step` picks in that walk, or TFH_NOT_FOUND. */
size_t tfh_step_find(const struct tfh_step *step, const struct tfh_value *container);
/* A name is the same as a key with its text.  Literals and selectors are told only by kind. */
bool tfh_step_same(const struct tfh_step *a, const struct tfh_step *b);

/* What Terraform does with an entry once it has come `depth` steps, to a configured `kind`.  It
 * applies a last key only to a map; on anything else it forgets the key and keeps the whole. */
enum tfh_entry_move {
    TFH_ENTRY_GOES_ON,
    TFH_ENTRY_KEEPS_KEY,
    TFH_ENTRY_KEEPS_WHOLE
};
enum tfh_entry_move tfh_entry_move(struct tfh_path entry, size_t depth, enum tfh_kind kind);
/* Shortens `*entry` to the path that Terraform really ignores.  False if either value lacks it.
 * With `is_untyped`, an object or a null may be a map, as in a plan's JSON. */
bool tfh_entry_walk(struct tfh_path *entry, const struct tfh_value *configured,
                    const struct tfh_value *prior, bool is_untyped);

#endif
