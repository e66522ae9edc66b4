/* facts.h - what a provider does that its schema does not say, as measured from the provider.
 *
 * Each row gives a fact's name in C and its word in providers/facts/.  There are at most 32.
 */
#ifndef TFH_FACTS_H
#define TFH_FACTS_H

#define TFH_FACTS(X)                                                                      \
    X(MEASURED, "measured")     /* type: set for every type that has a line of its own */ \
    X(LEGACY, "legacy")         /* type: null and a zero value are the same */            \
    X(REPLACES, "replaces")     /* a change forces replacement */                         \
    X(NEVER_READ, "never-read") /* a secret that the provider does not read back */

#define TFH_FACT_INDEX(name, word) TFH_FACT_INDEX_##name,
#define TFH_FACT_BIT(name, word) TFH_FACT_##name = 1 << TFH_FACT_INDEX_##name,
enum {
    TFH_FACTS(TFH_FACT_INDEX) TFH_N_FACTS
};
enum tfh_fact {
    TFH_FACTS(TFH_FACT_BIT)
};

#endif
