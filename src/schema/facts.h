/* facts.h - what a provider does that its schema does not say, as measured from the provider.
 *
 * Each row gives a fact's name in C and its word in providers/facts/.  There are at most 64.
 * providers/README.md says what each word means, and which come with a detail.
 */
#ifndef TFH_FACTS_H
#define TFH_FACTS_H

#include <stdint.h>

#define TFH_FACTS(X)                                  \
    /* Of a type */                                   \
    X(MEASURED, "measured")                           \
    X(LEGACY, "legacy")                               \
    X(INCOMPLETE, "incomplete")                       \
    /* Of the line */                                 \
    X(UNMEASURED, "unmeasured")                       \
    X(DETAILS, "details")                             \
    /* When it is not written */                      \
    X(DEFAULT, "default")                             \
    X(DEFAULT_FROM, "default-from")                   \
    X(INITIAL, "initial")                             \
    X(FROM_PROVIDER, "from-provider")                 \
    X(INITIAL_FROM_PROVIDER, "initial-from-provider") \
    X(CLEARED, "cleared")                             \
    X(KEPT, "kept")                                   \
    X(KEPT_IF, "kept-if")                             \
    X(UNKNOWN_IF_NEW, "unknown-if-new")               \
    X(EMPTIED, "emptied")                             \
    /* When something else changes */                 \
    X(TAGS_ALL, "tags-all")                           \
    X(MIRRORS, "mirrors")                             \
    X(RECOMPUTED, "recomputed")                       \
    X(RECOMPUTED_BY, "recomputed-by")                 \
    X(RECOMPUTED_ONLY_IF, "recomputed-only-if")       \
    X(RECOMPUTED_AT_ONCE, "recomputed-at-once")       \
    X(RECOMPUTED_IF_SET, "recomputed-if-set")         \
    /* Replacement */                                 \
    X(REPLACES, "replace")                            \
    X(REPLACE_IF_RAISED, "replace-if-raised")         \
    X(REPLACE_IF_LOWERED, "replace-if-lowered")       \
    X(REPLACE_IF_SET, "replace-if-set")               \
    X(REPLACE_IF_UNSET, "replace-if-unset")           \
    X(REPLACE_IF_UNKNOWN, "replace-if-unknown")       \
    X(REPLACE_IF_RECOMPUTED, "replace-if-recomputed") \
    X(REPLACE_BETWEEN, "replace-between")             \
    X(REPLACE_WITH_ELEMENT, "replace-with-element")   \
    X(REPLACE_WITH_FLAG, "replace-with-flag")         \
    X(REPLACE_MAYBE, "replace-maybe")                 \
    X(UPDATE_IF_BLANK, "update-if-blank")             \
    /* Edits that are dropped */                      \
    X(PASSIVE, "passive")                             \
    X(INERT_IF, "inert-if")                           \
    X(INERT_WITH, "inert-with")                       \
    X(INERT_IF_BLANK, "inert-if-blank")               \
    X(BLANK_MEANS, "blank-means")                     \
    X(INERT_BETWEEN, "inert-between")                 \
    X(LOOSE, "loose")                                 \
    /* Spellings that are equal */                    \
    X(CASE, "case")                                   \
    X(SPACES, "spaces")                               \
    X(OUTER_SPACE, "outer-space")                     \
    X(TRAILING_DOT, "trailing-dot")                   \
    X(LAST_SEGMENT, "last-segment")                   \
    X(SHORT_VERSION, "short-version")                 \
    X(QUANTITY, "quantity")                           \
    X(PROTOCOL, "protocol")                           \
    X(JSON, "json")                                   \
    X(JSON_SPARSE, "json-sparse")                     \
    X(JSON_UNORDERED, "json-unordered")               \
    X(JSON_NORMAL_STATE, "json-normal-state")         \
    X(POLICY, "policy")                               \
    X(CONTAINERS, "containers")                       \
    X(UNORDERED, "unordered")                         \
    /* The form in state */                           \
    X(STORED_LOWER, "stored-lower")                   \
    X(STORED_UPPER, "stored-upper")                   \
    X(STORED_TRIMMED, "stored-trimmed")               \
    X(STORED_SHA1, "stored-sha1")                     \
    X(STORED_SHA256, "stored-sha256")                 \
    X(INCLUDES, "includes")                           \
    X(STORED_OTHERWISE, "stored-otherwise")           \
    X(NEVER_READ, "never-read")

#define TFH_FACT_INDEX(name, word) TFH_FACT_INDEX_##name,
enum {
    TFH_FACTS(TFH_FACT_INDEX) TFH_N_FACTS
};

/* Not an enum, which holds only an int. */
#define TFH_FACT_BIT(name, word) \
    static const uint64_t TFH_FACT_##name = UINT64_C(1) << TFH_FACT_INDEX_##name;
TFH_FACTS(TFH_FACT_BIT)

#endif
