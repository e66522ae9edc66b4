/* change_set.h - what a plan comes to, whether we made it or read it from Terraform.
 *
 * Values here are whole and carry their marks.  secrets/ masks them, after all comparing.
 */
#ifndef TFH_CHANGE_SET_H
#define TFH_CHANGE_SET_H

#include "base/table.h"
#include "changes/edit_notes.h"
#include "config/module.h"
#include "path/path.h"
#include "schema/schema.h"

enum tfh_action {
    TFH_ACTION_NONE,
    TFH_ACTION_CREATE,
    TFH_ACTION_READ,
    TFH_ACTION_UPDATE,
    TFH_ACTION_DELETE_CREATE,
    TFH_ACTION_CREATE_DELETE,
    TFH_ACTION_DELETE,
    TFH_ACTION_FORGET,
    TFH_ACTION_CREATE_FORGET, /* replacements that leave the old object standing */
    TFH_ACTION_FORGET_CREATE,
};

/* Terraform's `actions`, joined with a comma: "no-op", "delete,create". */
const char *tfh_action_words(enum tfh_action action);

static inline bool tfh_action_replaces(enum tfh_action action)
{
    return action == TFH_ACTION_DELETE_CREATE || action == TFH_ACTION_CREATE_DELETE ||
           action == TFH_ACTION_CREATE_FORGET || action == TFH_ACTION_FORGET_CREATE;
}

static inline bool tfh_action_edits(enum tfh_action action)
{
    return action == TFH_ACTION_UPDATE || tfh_action_replaces(action);
}

/* The object stays, edited or not. */
static inline bool tfh_action_keeps(enum tfh_action action)
{
    return action == TFH_ACTION_NONE || action == TFH_ACTION_UPDATE;
}

/* Whether a block reads, even indirectly, a value that ignore_changes may keep in another block. */
enum tfh_exposure {
    TFH_MAY_READ_KEPT, /* its block is gone, or not at hand */
    TFH_READS_KEPT,
    TFH_READS_NOTHING_KEPT,
};

/* What says which values of an object are sensitive. */
enum tfh_marking {
    TFH_MARKED_BY_SCHEMA, /* so nothing does, if it has none */
    TFH_MARKED_BY_TERRAFORM,
    TFH_NOT_MARKED, /* as in the plans of Terraform 0.14 */
};

enum tfh_suppressor {
    TFH_BY_IGNORE_CHANGES,
    TFH_BY_WRITE_ONLY,
    TFH_BY_RULE
};

/* A difference that really was hidden. */
struct tfh_suppressed {
    struct tfh_path path;
    enum tfh_suppressor by;
    const struct tfh_source *source; /* the line that hid it */
    struct tfh_span span;
    const struct tfh_value *before,
        *after; /* with inherited marks; NULL for a side that has none */
    bool would_replace;
    bool is_configured; /* else only the state has a value here */
    bool is_secret;     /* set by masking, which may take the values away */
};
struct tfh_suppressions TFH_VEC(struct tfh_suppressed);

/* Something that cannot be decided offline.  It is not shown as a change: `after` holds the prior
 * value at `path`. */
struct tfh_unsure {
    struct tfh_path path; /* no steps for the whole object */
    struct tfh_str why;
    bool outlasts_rules; /* it stays unsure even if a rule ignores the path */
};
struct tfh_unsures TFH_VEC(struct tfh_unsure);

/* A write-only value that no diff can show, and whose fingerprint differs.  It counts as a change.
 */
struct tfh_rotation {
    struct tfh_path path;
    struct tfh_str why;
};

/* What the passes over all changes look at comes first, in as few cache lines as may be. */
struct tfh_change {
    struct tfh_str address, module_address, type, name;
    enum tfh_mode mode;
    enum tfh_action action;
    enum tfh_exposure exposure;
    enum tfh_marking marking;
    const struct tfh_resource_schema *schema;        /* may be NULL */
    const struct tfh_ignore_changes *ignore_changes; /* of its block; may be NULL */
    /* In a plan that we read: the names of the arguments that come from a block which is not at
     * hand, and so may hold what ignore_changes keeps.  "*" is all.  May be NULL. */
    const struct tfh_table *unseen;
    /* In a plan that we read, the values wait here for tfh_change_decode.  Else NULL. */
    struct tfh_stored_change *stored;
    bool is_drift; /* it happened outside Terraform, and is not planned */
    bool is_import;
    bool may_replace; /* an update of a type that we have no facts for */
    struct tfh_str provider_name, previous_address, deposed;
    struct tfh_unsures unsure;
    struct tfh_suppressions suppressed;
    struct TFH_VEC(struct tfh_rotation) rotations;
    const struct tfh_edit_notes *notes; /* from `diff`; else NULL */

    const struct tfh_value *index;          /* its instance key, or NULL */
    const struct tfh_value *import_id;      /* may be NULL */
    const struct tfh_value *before, *after; /* a null value where there is no object */
    const struct tfh_value *configured;     /* before any ignoring; may be NULL */
    struct tfh_paths replace_paths;
    struct tfh_str reason; /* Terraform's action_reason, such as "replace_because_tainted" */
    struct tfh_str cause;  /* of a replacement, in words that follow "because"; may be empty */
};
/* Each stays where the thread that made it put it. */
struct tfh_changes TFH_VEC(struct tfh_change *);

/* Visits each change of a struct tfh_changes. */
#define TFH_EACH_CHANGE(change, changes) /* NOLINTNEXTLINE(bugprone-macro-parentheses) */       \
    for (struct tfh_change **at_ = (changes).items, *change;                                    \
         (changes).len > 0 && at_ < (changes).items + (changes).len && ((change) = *at_, true); \
         at_++)

/* Whether it is known which of its values are sensitive. */
static inline bool tfh_change_is_vetted(const struct tfh_change *change)
{
    return change->marking == TFH_MARKED_BY_SCHEMA ? change->schema != NULL
                                                   : change->marking == TFH_MARKED_BY_TERRAFORM;
}

/* Whether they are of one block, in one instance of its module. */
static inline bool tfh_changes_share_block(const struct tfh_change *a, const struct tfh_change *b)
{
    return a->mode == b->mode && a->name.len > 0 && tfh_str_eq(a->name, b->name) &&
           tfh_str_eq(a->type, b->type) && tfh_str_eq(a->module_address, b->module_address);
}

static inline bool tfh_change_is_move(const struct tfh_change *change)
{
    return change->previous_address.len > 0 &&
           !tfh_str_eq(change->previous_address, change->address);
}

/* Whether `apply` would do anything to the object, or to its entry in state. */
static inline bool tfh_change_acts(const struct tfh_change *change)
{
    return change->action != TFH_ACTION_NONE || change->is_import || tfh_change_is_move(change);
}

/* Whether it is a no-op only as far as can be told offline. */
static inline bool tfh_change_is_doubted(const struct tfh_change *change)
{
    return change->action == TFH_ACTION_NONE && change->unsure.len > 0;
}

/* Whether one of its replace_paths starts at the argument `name`. */
bool tfh_change_is_forced_by(const struct tfh_change *change, struct tfh_str name);

struct tfh_output_change {
    struct tfh_str name;
    enum tfh_action action;
    const struct tfh_value *before, *after;
    struct tfh_str unsure; /* why, or empty */
    enum tfh_exposure exposure;
    bool is_unseen; /* as for a change */
};

/* A data source that was taken from state, and feeds a managed argument. */
struct tfh_state_data {
    struct tfh_str address;
    bool feeds_secret;
};

/* A module or resource whose instances cannot even be listed offline. */
struct tfh_unsure_block {
    struct tfh_str address, why;
    /* Only from `diff`. */
    struct tfh_edit_place place;
    bool is_destroyed; /* a module that is not installed, with all that it manages */
    struct tfh_missing_move move;
};
struct tfh_unsure_blocks TFH_VEC(struct tfh_unsure_block);

struct tfh_change_set {
    struct tfh_changes resources; /* in Terraform's order, no-ops included */
    struct tfh_changes drift;
    struct TFH_VEC(struct tfh_output_change) outputs;
    struct TFH_VEC(struct tfh_state_data) data_from_state;
    struct tfh_unsure_blocks unsure_blocks;
    /* Values that hold secrets but may stand in no change, such as variables.  Masking looks for
     * copies of their sensitive and ephemeral parts. */
    struct tfh_values secrets;
    const struct tfh_change_set *earlier; /* the base of a `diff`, whose secrets count too */

    /* Only in a plan that we read. */
    const struct tfh_stored_plan *stored;
    const struct tfh_value *variables; /* an object of the root module's, not converted or marked */
    struct tfh_str configuration; /* its folder; empty if none was found, NULL if none was sought */
    bool has_unseen;

    bool is_offline;      /* made by `plan` from recorded state */
    bool is_partial;      /* it was targeted, or puts changes off */
    bool is_refresh_only; /* so its drift is what applying it would record */
};

/* The drift and then the resource changes, as one sequence that threads take in batches. */
#define TFH_BATCH_SIZE 128

static inline size_t tfh_change_count(const struct tfh_change_set *set)
{
    return set->drift.len + set->resources.len;
}

static inline struct tfh_change *tfh_change_at(const struct tfh_change_set *set, size_t index)
{
    return index < set->drift.len ? set->drift.items[index]
                                  : set->resources.items[index - set->drift.len];
}

static inline size_t tfh_batch_count(const struct tfh_change_set *set)
{
    return (tfh_change_count(set) + TFH_BATCH_SIZE - 1) / TFH_BATCH_SIZE;
}

static inline size_t tfh_batch_end(const struct tfh_change_set *set, size_t batch)
{
    return batch + 1 < tfh_batch_count(set) ? (batch + 1) * TFH_BATCH_SIZE : tfh_change_count(set);
}

/* What an unknown with these marks comes from, to follow "depends on". */
const char *tfh_unsure_cause(unsigned marks);

#endif
