/* facts.h - what a provider does that its schema does not say, as measured from the provider.
 *
 * facts.c compiles the words of providers/facts/ into these structs.  providers/README.md says what
 * each word means.
 */
#ifndef TFH_FACTS_H
#define TFH_FACTS_H

#include "value/value.h"

/* What a clause asks of an edit, which takes an argument from `before` to `after`. */
enum tfh_test {
    TFH_IF_ALWAYS,
    TFH_IF_SET,
    TFH_IF_UNSET,
    TFH_IF_RAISED,
    TFH_IF_LOWERED,
    TFH_IF_UNKNOWN,
    TFH_IF_KNOWN,
    TFH_IF_NOT_BLANK,     /* it is more than a move between null and empty */
    TFH_IF_ALL_ZERO,      /* a block comes or goes, and holds only zeros and defaults */
    TFH_IF_MOVES,         /* the operand lists the pair */
    TFH_IF_WAS,           /* the operand lists `before` */
    TFH_IF_BECOMES,       /* the operand lists `after` */
    TFH_IF_RESPELT,       /* some providers would take the two for the same */
    TFH_IF_WAS_SET,       /* `before` has a value */
    TFH_IF_FILLS,         /* `before` has none; the operand, if any, lists `after` */
    TFH_IF_OTHER_SET,     /* the operand is the path of an argument that is not zero */
    TFH_IF_OTHER_WRITTEN, /* the same, where a value that only the state has does not count */
    TFH_IF_OTHER_IS,      /* the operand lists values by path, and one argument has such a value */
    TFH_IF_OTHER_EDITED,  /* the operand lists a top-level argument that changes */
};

struct tfh_clause {
    enum tfh_test test;
    const struct tfh_value *operand;
    const struct tfh_clause *next;
};

/* Holds if one of `any` does, and each of `all`.  The zero value is never. */
struct tfh_when {
    const struct tfh_clause *any, *all;
};

static inline bool tfh_always(struct tfh_when when)
{
    while (when.any != NULL && when.any->test != TFH_IF_ALWAYS)
        when.any = when.any->next;
    return when.any != NULL;
}

/* Spellings that a provider takes to be equal, and forms in which it stores them. */
#define TFH_SPELLINGS(X)                                \
    X(SPELL_CASE, 0, "case")                            \
    X(SPELL_SPACES, 1, "spaces")                        \
    X(SPELL_OUTER_SPACE, 2, "outer-space")              \
    X(SPELL_TRAILING_DOT, 3, "trailing-dot")            \
    X(SPELL_LAST_SEGMENT, 4, "last-segment")            \
    X(SPELL_SHORT_VERSION, 5, "short-version")          \
    X(SPELL_QUANTITY, 6, "quantity")                    \
    X(SPELL_PROTOCOL, 7, "protocol")                    \
    X(SPELL_JSON, 8, "json")                            \
    X(SPELL_JSON_SPARSE, 9, "json-sparse")              \
    X(SPELL_JSON_UNORDERED, 10, "json-unordered")       \
    X(SPELL_JSON_NORMAL_STATE, 11, "json-normal-state") \
    X(SPELL_POLICY, 12, "policy")                       \
    X(SPELL_CONTAINERS, 13, "containers")               \
    X(SPELL_UNORDERED, 14, "unordered")                 \
    X(STORED_LOWER, 15, "stored-lower")                 \
    X(STORED_UPPER, 16, "stored-upper")                 \
    X(STORED_TRIMMED, 17, "stored-trimmed")             \
    X(STORED_SHA1, 18, "stored-sha1")                   \
    X(STORED_SHA256, 19, "stored-sha256")               \
    X(SPELL_ONE_WAY, 20, "one-way")                     \
    X(STORED_JSON, 21, "stored-json")
#define TFH_SPELLING_BIT(name, bit, word) TFH_##name = 1 << (bit),
enum {
    TFH_SPELLINGS(TFH_SPELLING_BIT)
};

/* Of a type, or of one of its members.  A value that is not known is NULL. */
struct tfh_facts {
    bool is_measured, is_legacy, is_confirmed; /* of a type */

    /* What it becomes when it is not written. */
    const struct tfh_value *fallback, *fallback_from, *initial;
    bool follows_provider, starts_from_provider, is_cleared, is_emptied;
    bool is_unknown_if_new, is_null_if_new, is_known_if_new;
    struct tfh_when kept, lacks_default;
    struct tfh_when known_only; /* if given: when a new object has its initial or derived value */

    struct tfh_when replaces;
    bool replaces_with_element, replaces_if_recomputed;
    struct tfh_when dropped;
    bool is_dropped_if_new, is_unhashed, is_passive;
    const struct tfh_value *unhashed_values; /* those that hash as if none were written */
    struct tfh_when recomputed;
    bool is_recomputed_at_once;
    unsigned spellings;
    const struct tfh_value *aliases;    /* the stored form of each text that has one of its own */
    const struct tfh_value *json_names; /* those that the provider was seen to keep in its JSON */

    /* What it derives from.  A map `mirrors` one beside it, laid over the provider block's and over
     * a `stamp`.  With a `ledger`, it also keeps the entries in state that that map did not list.
     */
    const struct tfh_value *mirrors, *provider_entries, *stamp, *ledger;
    bool is_unknown_if_blank;
    const struct tfh_value *includes, *template, *one_for_each;

    bool is_never_read;
    const struct tfh_value *never_read_keys;

    /* Where the facts above fall short, or a second object did not confirm them. */
    struct {
        bool all, replace, edit, drop, unset, unknown, value, stored_form, spelling;
    } doubts;
    struct tfh_when maybe_dropped;

    struct tfh_str words, detail; /* as written: one byte for each word, and JSON */
};

extern const struct tfh_facts tfh_no_facts;

/* Whether some edit to the member itself forces replacement, or may. */
static inline bool tfh_may_replace(const struct tfh_facts *facts)
{
    return facts->replaces.any != NULL || facts->replaces_with_element ||
           facts->replaces_if_recomputed || facts->doubts.replace || facts->doubts.all;
}

/* The byte that stands for a word, or -1; and the reverse. */
int tfh_fact_number(struct tfh_str word);
const char *tfh_fact_word(char number);

/* `type` is the member's, or NULL for the facts of a resource type. */
const struct tfh_facts *tfh_facts_compile(struct tfh_arena *arena, struct tfh_str words,
                                          struct tfh_str detail, const struct tfh_type *type);

#endif
