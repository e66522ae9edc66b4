/* pattern.h - rewrite an RE2 pattern, which Terraform takes, as one that means the same to PCRE2.
 */
#ifndef TFH_PATTERN_H
#define TFH_PATTERN_H

#include "base/vec.h"

struct tfh_pattern {
    const char *error;      /* why RE2 refuses it, quoting none of it; else NULL */
    struct tfh_str text;    /* for UTF mode, with `$` at the very end only; groups have no names */
    struct tfh_strs groups; /* the name of each capturing group, which may be empty */
};

struct tfh_pattern tfh_pattern_translate(struct tfh_arena *arena, struct tfh_str re2);

#endif
