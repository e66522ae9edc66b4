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

#define TFH_SHORTEST_WHOLE 4
#define TFH_SHORTEST_INSIDE 6
#define TFH_SHORTEST_WORD_INSIDE 8

struct tfh_secret {
    struct tfh_str text;
    bool is_by_rule; /* only a rule hides it */
    bool is_own_key; /* it stands in the address of the object that holds it */
    size_t number;   /* from 1; tells secrets apart and says nothing of them */
};
struct tfh_secrets TFH_VEC(struct tfh_secret);

/* The texts are copied into `arena`; the rest of the work is done in `scratch`. */
struct tfh_gathering {
    struct tfh_arena *arena, *scratch;
    struct tfh_secrets secrets;
    size_t first;      /* the secrets before this one are another object's, and are added again */
    size_t recent[32]; /* by hash: the place of a value that was added, from 1 */
};

/* Adds the strings and numbers in `value`, their usual encodings, and the secrets inside one that
 * is a document, since providers repeat those in other forms. */
void tfh_secrets_add(struct tfh_gathering *gathering, const struct tfh_value *value,
                     bool is_by_rule);
/* Of a string or a number; else empty.  `value` may be NULL. */
struct tfh_str tfh_primitive_text(struct tfh_arena *arena, const struct tfh_value *value);
/* What base64, hexadecimal or URL-encoded text stands for; else empty. */
struct tfh_str tfh_text_decode(struct tfh_arena *arena, struct tfh_str text);
bool tfh_is_all_letters(struct tfh_str text);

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
/* Either of those. */
bool tfh_secret_in(const struct tfh_known_secrets *known, struct tfh_str text);

/* A message or a path, with a mask in place of each secret in it. */
struct tfh_str tfh_scrub_text(struct tfh_arena *arena, const struct tfh_known_secrets *known,
                              struct tfh_str text);
/* The same for a map's key.  Masks are numbered, so keys stay distinct. */
struct tfh_str tfh_scrub_key(struct tfh_arena *arena, const struct tfh_known_secrets *known,
                             struct tfh_str key);
/* The same for the instance keys of an address.
 * A value that only a rule hides stays visible if it is its object's own key.  Otherwise
 * hide_output = [name] with name = each.key would mask every address. */
struct tfh_str tfh_scrub_address(struct tfh_arena *arena, const struct tfh_known_secrets *known,
                                 struct tfh_str address);
struct tfh_str tfh_scrub_instance_key(struct tfh_arena *arena,
                                      const struct tfh_known_secrets *known, struct tfh_str key);
/* Appends where the secrets stand in `text`. */
void tfh_secrets_locate(struct tfh_arena *arena, const struct tfh_known_secrets *known,
                        struct tfh_str text, struct tfh_spans *spans);

#endif
