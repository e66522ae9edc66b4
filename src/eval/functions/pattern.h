/* pattern.h - rewrite an RE2 pattern, which Terraform takes, as one that means the same to PCRE2.
 */
#ifndef TFH_PATTERN_H
#define TFH_PATTERN_H

#include "base/vec.h"

struct tfh_pattern {
    const char *error;   /* why RE2 refuses it, quoting none of it; else NULL */
    struct tfh_str text; /* for UTF mode, with `$` at the very end only; groups have no names */
    bool has_calls;
    struct tfh_strs groups; /* the name of each capturing group, which may be empty */
};

/* PCRE2 copies a group for each repeat, and has room for 64 KiB.  With `shares_parts`, classes
 * and the insides of groups are written once and called, which is slower but much smaller. */
struct tfh_pattern tfh_pattern_translate(struct tfh_arena *arena, struct tfh_str re2,
                                         bool shares_parts);

#endif
