/* equivalence.h - the ways in which some providers take two different values to be the same.
 *
 * None holds everywhere: each is switched on by a fact.  An unknown value is equal to nothing.
 */
#ifndef TFH_EQUIVALENCE_H
#define TFH_EQUIVALENCE_H

#include "schema/facts.h"
#include "value/value.h"

#define TFH_JSON_SPELLINGS                                                                  \
    (TFH_SPELL_JSON | TFH_SPELL_JSON_SPARSE | TFH_SPELL_JSON_UNORDERED | TFH_SPELL_POLICY | \
     TFH_SPELL_CONTAINERS)
#define TFH_STORED_FORMS                                                          \
    (TFH_STORED_LOWER | TFH_STORED_UPPER | TFH_STORED_TRIMMED | TFH_STORED_SHA1 | \
     TFH_STORED_SHA256 | TFH_STORED_JSON | TFH_SPELL_JSON_NORMAL_STATE | TFH_SPELL_CONTAINERS)
#define TFH_COMPARED_LOOSELY (TFH_SPELL_CASE | TFH_SPELL_LAST_SEGMENT | TFH_SPELL_JSON)
/* What a provider that we have not measured might take to be equal. */
#define TFH_COMMON_SPELLINGS                                                                    \
    (TFH_SPELL_CASE | TFH_SPELL_OUTER_SPACE | TFH_SPELL_TRAILING_DOT | TFH_SPELL_LAST_SEGMENT | \
     TFH_SPELL_POLICY | TFH_SPELL_UNORDERED | TFH_SPELL_SPACES)

/* Null, "", 0, false, or a collection without elements. */
static inline bool tfh_is_zero(const struct tfh_value *value)
{
    if (!tfh_is_present(value))
        return tfh_is_null(value);
    if (value->kind == TFH_BOOL)
        return !value->boolean;
    return value->kind == TFH_NUMBER ? value->big == NULL && value->small == 0 : value->len == 0;
}

/* The same data, and where the schema leaves the type open, of the same type. */
bool tfh_same_exactly(struct tfh_arena *arena, const struct tfh_type *declared,
                      const struct tfh_value *a, const struct tfh_value *b);
/* As the older plugin SDK compares: null is zero, a null in a map is no entry, and a number has
 * the precision of a double. */
bool tfh_same_but_for_zero(const struct tfh_value *a, const struct tfh_value *b);
/* As that, and with the spellings that `spellings` allow for each string. */
bool tfh_same_but_for_spelling(struct tfh_arena *arena, unsigned spellings,
                               const struct tfh_value *config, const struct tfh_value *prior);
/* `config` as the provider records it. */
const struct tfh_value *tfh_stored_form(struct tfh_arena *arena, unsigned spellings,
                                        const struct tfh_value *config);

/* json_meaning.c: whether both are JSON, and equal under those of TFH_JSON_SPELLINGS in
 * `spellings`. */
bool tfh_same_json(struct tfh_arena *arena, unsigned spellings, struct tfh_str config,
                   struct tfh_str prior);
/* `text` as a provider stores it after reading it as JSON; itself if it is not JSON. */
struct tfh_str tfh_normal_json(struct tfh_arena *arena, unsigned spellings, struct tfh_str text);
/* A provider that decodes `text` into a struct reads its names in any case, and drops those that it
 * does not know.  This spells them as `names` does, whose keys are "outer.name" in lower case.  It
 * returns NULL if one is not among them. */
const struct tfh_value *tfh_with_json_names(struct tfh_arena *arena, const struct tfh_value *names,
                                            const struct tfh_value *text);
/* Whether both are JSON containers, and `config` has a value that `prior` lacks.  No provider could
 * treat those as equal by sorting them or by filling in defaults. */
bool tfh_json_departs(struct tfh_arena *arena, struct tfh_str config, struct tfh_str prior);

#endif
