/* respell.h - the path that a faulty one was meant to be. */
#ifndef TFH_RESPELL_H
#define TFH_RESPELL_H

#include "path/resolve.h"

enum tfh_certainty {
    TFH_SPELLING_NONE,
    TFH_SPELLING_WIDER, /* no path does what was meant; this one ignores that and more */
    TFH_SPELLING_GUESS, /* one of several readings */
    TFH_SPELLING_CLEAR,
};

struct tfh_spelling {
    enum tfh_certainty certainty;
    struct tfh_path path;
    bool is_near_miss; /* a name was changed for a similar one */
};

/* Reads `path` loosely: a dot and a key are alike, a name may be a number, [0] may be missing or
 * needless, and a name may be misspelt, misplaced, or follow the resource's own address. */
struct tfh_spelling tfh_path_respell(struct tfh_resolver *resolver, struct tfh_path path,
                                     enum tfh_path_grammar grammar);

/* The number of steps at the start of `path` that are `self` or the resource's own address. */
size_t tfh_path_own_prefix(const struct tfh_resolver *resolver, struct tfh_path path);

#endif
