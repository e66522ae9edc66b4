/* yaml.h - YAML text outside of an expression: in state, or in a plan. */
#ifndef TFH_YAML_H
#define TFH_YAML_H

#include "base/table.h"
#include "value/value.h"

/* Counted from 0, and without `end`.  The lines of a mapping's value start at its key. */
struct tfh_yaml_lines {
    size_t start, end;
};

struct tfh_yaml_reading {
    /* Keeps as text a scalar that would not be written back the same, such as 1.10, 0755 or no. */
    bool keeps_spelling;
    /* If not NULL, gets the tfh_yaml_lines of each part, keyed by the part's address. */
    struct tfh_table *lines;
};

/* The value of one document, or NULL.  Unlike yamldecode it refuses a repeated key, and lets a
 * mapping's own keys win over merged ones, so no value in the text goes unseen. */
const struct tfh_value *tfh_yaml_read(struct tfh_arena *arena, struct tfh_str text,
                                      struct tfh_yaml_reading how);
/* As yamlencode, for a value that is wholly known. */
struct tfh_str tfh_yaml_write(struct tfh_arena *arena, const struct tfh_value *value);

#endif
