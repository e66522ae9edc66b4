/* matcher.h - compile RE2 patterns once, and find their matches with bounded work. */
#ifndef TFH_MATCHER_H
#define TFH_MATCHER_H

#include "eval/eval.h"
#include "eval/functions/pattern.h"

enum tfh_match_outcome {
    TFH_MATCH_FOUND,
    TFH_MATCH_NONE,
    TFH_MATCH_TOO_HARD, /* the pattern is too big for PCRE2, or backtracks past the limit */
};

struct tfh_regex_search {
    const struct tfh_pattern *pattern; /* look at its error first */
    struct tfh_compiled_pattern *compiled;
    struct tfh_str subject;
    size_t from, previous_end;
    size_t steps_left;
    const size_t *offsets;
};

struct tfh_regex_search tfh_regex_search_open(struct tfh_eval *eval, struct tfh_str re2,
                                              struct tfh_str subject);
/* Finds the next match.  As in RE2, an empty one right after another does not count. */
enum tfh_match_outcome tfh_regex_search_next(struct tfh_regex_search *matcher);
/* Group 0 is the whole of the last match.  False if the group took no part in it. */
bool tfh_regex_search_group(const struct tfh_regex_search *matcher, size_t group,
                            struct tfh_span *span);

#endif
