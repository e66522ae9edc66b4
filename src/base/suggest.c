/* suggest.c - edit distance between names. */
#include "base/suggest.h"

#include "base/ascii.h"

#define LONGEST_NAME 127

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return tfh_ascii_lower(a) == tfh_ascii_lower(b);
}

/* Any result above `limit` only says that the distance is above it. */
static size_t edit_distance(struct tfh_str a, struct tfh_str b, size_t limit)
{
    while (a.len > 0 && b.len > 0 && *a.ptr == *b.ptr) {
        a = tfh_str_slice(a, 1, a.len);
        b = tfh_str_slice(b, 1, b.len);
    }
    unsigned char rows[3][LONGEST_NAME + 2];
    for (size_t j = 0; j <= least(b.len, limit + 1); j++)
        rows[0][j] = (unsigned char)j;
    for (size_t i = 1; i <= a.len; i++) {
        unsigned char *row = rows[i % 3];
        const unsigned char *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        size_t row_least = i;
        row[0] = (unsigned char)i;
        /* Farther from the diagonal, the distance is above the limit. */
        size_t first = i > limit + 1 ? i - limit : 1, last = least(i + limit, b.len);
        if (first > 1)
            row[first - 1] = (unsigned char)(limit + 1);
        row[last + 1] = (unsigned char)(limit + 1);
        for (size_t j = first; j <= last; j++) {
            size_t cost = above[j - 1] + !same_letter(a.ptr[i - 1], b.ptr[j - 1]);
            cost = least(cost, least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a.ptr[i - 1] == b.ptr[j - 2] && a.ptr[i - 2] == b.ptr[j - 1])
                cost = least(cost, two_above[j - 2] + 1U);
            row[j] = (unsigned char)cost;
            row_least = least(row_least, cost);
        }
        if (row_least > limit)
            return row_least;
    }
    return rows[a.len % 3][b.len];
}

void tfh_suggest(struct tfh_suggestion *suggestion, struct tfh_str candidate)
{
    struct tfh_str given = suggestion->given;
    size_t limit = given.len < 2 ? 0 : given.len < 6 ? 1 : 2;
    if (given.len > LONGEST_NAME || candidate.len > LONGEST_NAME ||
        given.len > candidate.len + limit || candidate.len > given.len + limit)
        return;
    size_t distance = edit_distance(given, candidate, limit);
    if (distance <= limit && (suggestion->best.len == 0 || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

const char *tfh_suggestion_text(struct tfh_arena *arena, const struct tfh_suggestion *suggestion)
{
    if (suggestion->best.len == 0)
        return "";
    return tfh_format(arena, " Did you mean \"%.*s\"?", TFH_ARG(suggestion->best)).ptr;
}

const char *tfh_suggest_word(struct tfh_arena *arena, struct tfh_str given,
                             const char *const *words)
{
    struct tfh_suggestion near = {.given = given};
    for (; *words != NULL; words++)
        tfh_suggest(&near, tfh_str_of(*words));
    return tfh_suggestion_text(arena, &near);
}
