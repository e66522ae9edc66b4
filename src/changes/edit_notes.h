/* edit_notes.h - what `tfhush diff` knows of a change beyond its values: where it was written. */
#ifndef TFH_EDIT_NOTES_H
#define TFH_EDIT_NOTES_H

#include "base/vec.h"
#include "syntax/source.h"

struct tfh_edit_place {
    const struct tfh_source *source; /* NULL when there is none to name */
    struct tfh_span span;
    bool is_in_base; /* the edit deletes it */
};

/* Where an edit to one argument was made. */
struct tfh_edited_line {
    struct tfh_str argument; /* of the resource itself */
    struct tfh_edit_place place;
    struct tfh_str cause; /* the address of a resource whose change it only follows, or empty */
    bool is_ignored;
};

/* An entry of ignore_changes that the edit takes out. */
struct tfh_removed_entry {
    struct tfh_str text;
    struct tfh_edit_place place;
};

/* A moved block that would keep an object.  Its addresses start at the module in `folder`. */
struct tfh_missing_move {
    struct tfh_str from, to, folder;
    bool needs_keys; /* its keys are only examples, since the real ones are not known */
};

struct tfh_edit_notes {
    struct tfh_edit_place place; /* of the change as a whole */
    struct TFH_VEC(struct tfh_edited_line) lines;
    struct TFH_VEC(struct tfh_removed_entry) removed_entries;
    struct tfh_missing_move move;     /* of an object that is destroyed; `from` may be empty */
    struct tfh_edit_place protection; /* its prevent_destroy: in the base, if the edit removes it */
    bool is_where_it_exists;          /* it happens only if a symbolic count or for_each makes it */
    bool may_be_same;                 /* the old and new values may turn out equal */
};

#endif
