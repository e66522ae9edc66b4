/* copies.h - the text of every secret in a run, for finding copies that carry no mark.
 *
 * Masking "1" or "true" wherever it stands would garble a report, and show what the secret is.  So
 * a secret counts as a whole value from four bytes up, and inside other text from eight, or from
 * six if it is not all letters.  A search takes time in step with the text, however many there are.
 */
#ifndef TFH_COPIES_H
#define TFH_COPIES_H

#include "base/table.h"
#include "syntax/diag.h"
#include "value/value.h"

struct tfh_secret {
    struct tfh_str text;
    bool is_by_rule; /* only a rule hides it */
    bool is_own_key; /* it stands in the address of the object that holds it */
    size_t number;   /* from 1; tells secrets apart and says nothing of them */
};
struct tfh_secrets TFH_VEC(struct tfh_secret);

/* Appends copies of the strings and numbers in `value`. */
void tfh_secrets_add(struct tfh_arena *arena, struct tfh_secrets *secrets,
                     const struct tfh_value *value, bool is_by_rule);

/* The zero value knows none. */
struct tfh_known_secrets {
    struct tfh_table by_text, lengths_by_start;
    uint64_t *filter;
    unsigned filter_shift;
};

/* Borrows the secrets of the `n_lists` lists. */
struct tfh_known_secrets tfh_known_secrets_new(struct tfh_arena *arena, struct tfh_secrets *lists,
                                               size_t n_lists);

bool tfh_secret_equals(const struct tfh_known_secrets *known, struct tfh_str text);
bool tfh_secret_within(const struct tfh_known_secrets *known, struct tfh_str text);

/* A message or a path, with a mask in place of each secret in it. */
struct tfh_str tfh_scrub_text(struct tfh_arena *arena, const struct tfh_known_secrets *known,
                              struct tfh_str text);
/* The same for the instance keys of an address.  Masks are numbered, so addresses stay distinct.
 * What only a rule hides is left if it came from a key, or hiding `name` would take every key. */
struct tfh_str tfh_scrub_address(struct tfh_arena *arena, const struct tfh_known_secrets *known,
                                 struct tfh_str address);
struct tfh_str tfh_scrub_instance_key(struct tfh_arena *arena,
                                      const struct tfh_known_secrets *known, struct tfh_str key);
/* Appends where the secrets stand in `text`. */
void tfh_secrets_locate(struct tfh_arena *arena, const struct tfh_known_secrets *known,
                        struct tfh_str text, struct tfh_spans *spans);

#endif
