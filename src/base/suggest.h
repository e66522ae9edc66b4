/* suggest.h - the nearest known name, for "did you mean". */
#ifndef TFH_SUGGEST_H
#define TFH_SUGGEST_H

#include "base/str.h"

/* Start with `{.given = name}`, offer every candidate, and read `best`. */
struct tfh_suggestion {
    struct tfh_str given;
    struct tfh_str best; /* empty while nothing is near */
    size_t distance;     /* letters added, dropped, changed or swapped; case is free */
};

void tfh_suggest(struct tfh_suggestion *suggestion, struct tfh_str candidate);
/* ` Did you mean "name"?`, to end a message with, or "" when nothing is near. */
const char *tfh_suggestion_text(struct tfh_arena *arena, const struct tfh_suggestion *suggestion);

/* That text, for the nearest of `words`, which ends in NULL. */
const char *tfh_suggest_word(struct tfh_arena *arena, struct tfh_str given,
                             const char *const *words);

#endif
