/* sieve.h - out of many patterns, the few that a text could fit. */
#ifndef TFH_RULES_SIEVE_H
#define TFH_RULES_SIEVE_H

#include "base/graph.h"

struct tfh_sieve;

/* In a pattern, `*` is any run of characters. */
const struct tfh_sieve *tfh_sieve_new(struct tfh_arena *arena, struct tfh_strs patterns);
/* The indices, rising, of all patterns that fit one of `texts`, and perhaps of a few others. */
struct tfh_indices tfh_sieve_pass(struct tfh_arena *arena, const struct tfh_sieve *sieve,
                                  const struct tfh_str *texts, size_t n_texts);

#endif
