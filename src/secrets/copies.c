/* copies.c - search text for many secrets at once.
 *
 * A bit filter over the secrets' first bytes passes over most places.  Where it does not, each
 * length that starts so is tried: first by its last bytes in the same filter, then in full.  Longer
 * secrets are filed under longer starts, so many lengths are tried only where much text agrees.
 */
#include "secrets/copies.h"

#include "base/ascii.h"
#include "secrets/quotes/in_source.h"

#define FILTER_BITS_PER_SECRET 64
#define MOST_WASTE_PER_BYTE 64
#define START_GROWTH 4

/* Of the secrets that are filed under one start. */
struct lengths {
    size_t *items; /* falling */
    size_t len, cap;
    size_t shortest; /* also of those under longer starts */
};

bool tfh_is_all_letters(struct tfh_str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!tfh_is_ascii_letter(text.ptr[i]))
            return false;
    return true;
}

static bool counts_inside(struct tfh_str text)
{
    return text.len >= TFH_SHORTEST_WORD_INSIDE ||
           (text.len >= TFH_SHORTEST_INSIDE && !tfh_is_all_letters(text));
}

static uint64_t hash_start(const char *bytes)
{
    uint32_t first;
    uint16_t rest;
    memcpy(&first, bytes, sizeof first);
    memcpy(&rest, bytes + sizeof first, sizeof rest);
    return ((uint64_t)rest << 32 | first) * 0x9E3779B97F4A7C15U;
}

static uint64_t hash_ends(struct tfh_str text)
{
    uint64_t end = hash_start(text.ptr + text.len - TFH_SHORTEST_INSIDE);
    return (hash_start(text.ptr) + (end >> 7) + text.len) * 0xD6E8FEB86659FD93U;
}

static bool filter_has(const struct tfh_known_secrets *known, uint64_t hash)
{
    hash >>= known->filter_shift;
    return known->filter[hash / 64] >> hash % 64 & 1;
}

static void filter_add(struct tfh_known_secrets *known, uint64_t hash)
{
    hash >>= known->filter_shift;
    known->filter[hash / 64] |= (uint64_t)1 << hash % 64;
}

static struct lengths *lengths_for(struct tfh_arena *arena, struct tfh_known_secrets *known,
                                   struct tfh_str text)
{
    for (size_t size = TFH_SHORTEST_INSIDE;; size *= START_GROWTH) {
        void **slot = tfh_table_slot(arena, &known->lengths_by_start, tfh_str_slice(text, 0, size));
        if (*slot == NULL)
            *slot = TFH_NEW(arena, struct lengths);
        struct lengths *lengths = *slot;
        if (lengths->shortest == 0 || text.len < lengths->shortest)
            lengths->shortest = text.len;
        if (text.len < size * START_GROWTH)
            return lengths;
    }
}

static void add_length(struct tfh_arena *arena, struct lengths *lengths, size_t len)
{
    size_t at = 0;
    while (at < lengths->len && lengths->items[at] > len)
        at++;
    if (at < lengths->len && lengths->items[at] == len)
        return;
    TFH_PUSH(arena, lengths, len);
    memmove(&lengths->items[at + 1], &lengths->items[at], (lengths->len - 1 - at) * sizeof len);
    lengths->items[at] = len;
}

static void index_secret(struct tfh_arena *arena, struct tfh_known_secrets *known,
                         struct tfh_secret *secret)
{
    struct tfh_secret *earlier = tfh_table_add(arena, &known->by_text, secret->text, secret);
    if (earlier != NULL) {
        earlier->is_by_rule &= secret->is_by_rule;
        earlier->is_own_key |= secret->is_own_key;
        return;
    }
    secret->number = known->by_text.len;
    if (!counts_inside(secret->text))
        return;
    filter_add(known, hash_start(secret->text.ptr));
    filter_add(known, hash_ends(secret->text));
    add_length(arena, lengths_for(arena, known, secret->text), secret->text.len);
}

struct tfh_known_secrets tfh_known_secrets_new(struct tfh_arena *arena, struct tfh_secrets *lists,
                                               size_t n_lists)
{
    size_t count = 0;
    for (size_t i = 0; i < n_lists; i++)
        count += lists[i].len;
    unsigned bits = 12;
    while (((size_t)1 << bits) < count * FILTER_BITS_PER_SECRET)
        bits++;
    struct tfh_known_secrets known = {
        .filter = TFH_ZEROS(arena, uint64_t, ((size_t)1 << bits) / 64), .filter_shift = 64 - bits};
    tfh_table_reserve(arena, &known.by_text, count);
    for (size_t i = 0; i < n_lists; i++)
        TFH_EACH (secret, lists[i])
            index_secret(arena, &known, secret);
    return known;
}

bool tfh_secret_equals(const struct tfh_known_secrets *known, struct tfh_str text)
{
    return text.len >= TFH_SHORTEST_WHOLE &&
           tfh_table_get(&known->by_text, tfh_str_trim(text)) != NULL;
}

struct hit {
    size_t start, len; /* `len` is 0 when there is none */
    size_t number;
};

/* The longest secret at the start of `text`, of those with at least `size` bytes.  Adds the bytes
 * that it compared in vain to `*wasted`. */
static const struct tfh_secret *secret_starting(const struct tfh_known_secrets *known,
                                                struct tfh_str text, size_t size, bool spares_own,
                                                size_t *wasted)
{
    if (size > text.len)
        return NULL;
    const struct lengths *lengths =
        tfh_table_get(&known->lengths_by_start, tfh_str_slice(text, 0, size));
    if (lengths == NULL || lengths->shortest > text.len)
        return NULL;
    const struct tfh_secret *secret =
        secret_starting(known, text, size * START_GROWTH, spares_own, wasted);
    if (secret != NULL)
        return secret;
    TFH_EACH (length, *lengths) {
        struct tfh_str piece = {text.ptr, *length};
        if (piece.len > text.len || !filter_has(known, hash_ends(piece)))
            continue;
        secret = tfh_table_get(&known->by_text, piece);
        if (secret != NULL && counts_inside(piece) &&
            !(spares_own && secret->is_by_rule && secret->is_own_key))
            return secret;
        *wasted += piece.len;
    }
    *wasted += size > TFH_SHORTEST_INSIDE * START_GROWTH ? size : 0;
    return NULL;
}

/* Text that all but matches a long secret at every offset would take quadratic time.  It is so like
 * the secret that the rest of it is taken for one. */
static struct hit find_from(const struct tfh_known_secrets *known, struct tfh_str text, size_t from,
                            bool spares_own)
{
    size_t wasted = 0;
    for (size_t i = from; known->lengths_by_start.len > 0 && i + TFH_SHORTEST_INSIDE <= text.len;
         i++) {
        if (!filter_has(known, hash_start(text.ptr + i)))
            continue;
        const struct tfh_secret *secret = secret_starting(known, tfh_str_slice(text, i, text.len),
                                                          TFH_SHORTEST_INSIDE, spares_own, &wasted);
        if (secret != NULL)
            return (struct hit){i, secret->text.len, secret->number};
        if (wasted > MOST_WASTE_PER_BYTE * text.len)
            return (struct hit){i, text.len - i};
    }
    return (struct hit){0};
}

/* The next secret may overlap this one. */
static struct hit find_after(const struct tfh_known_secrets *known, struct tfh_str text,
                             struct hit hit, bool spares_own)
{
    return find_from(known, text, hit.start + (hit.len + 1) / 2, spares_own);
}

bool tfh_secret_within(const struct tfh_known_secrets *known, struct tfh_str text)
{
    return find_from(known, text, 0, false).len > 0;
}

bool tfh_secret_in(const struct tfh_known_secrets *known, struct tfh_str text)
{
    /* A longer secret is found within the text that it equals. */
    return tfh_secret_within(known, text) ||
           (tfh_str_trim(text).len < TFH_SHORTEST_WORD_INSIDE && tfh_secret_equals(known, text));
}

static struct tfh_str scrub(struct tfh_arena *arena, const struct tfh_known_secrets *known,
                            struct tfh_str text, bool is_key, bool spares_own)
{
    const struct tfh_secret *whole =
        is_key && text.len >= TFH_SHORTEST_WHOLE ? tfh_table_get(&known->by_text, text) : NULL;
    if (whole != NULL && !(spares_own && whole->is_by_rule && whole->is_own_key))
        return tfh_format(arena, "(sensitive %zu)", whole->number);
    struct tfh_buf out = {.arena = arena};
    size_t done = 0;
    for (struct hit hit = {0}; (hit = find_after(known, text, hit, spares_own)).len > 0;) {
        if (hit.start >= done) {
            tfh_buf_add(&out, tfh_str_slice(text, done, hit.start));
            if (is_key)
                tfh_buf_format(&out, "(sensitive %zu)", hit.number);
            else
                tfh_buf_text(&out, TFH_SECRET_MASK);
        }
        done = done > hit.start + hit.len ? done : hit.start + hit.len;
    }
    if (done == 0)
        return text;
    tfh_buf_add(&out, tfh_str_slice(text, done, text.len));
    return tfh_buf_str(&out);
}

struct tfh_str tfh_scrub_instance_key(struct tfh_arena *arena,
                                      const struct tfh_known_secrets *known, struct tfh_str key)
{
    return scrub(arena, known, key, true, true);
}

struct tfh_str tfh_scrub_key(struct tfh_arena *arena, const struct tfh_known_secrets *known,
                             struct tfh_str key)
{
    return scrub(arena, known, key, true, false);
}

struct tfh_str tfh_scrub_address(struct tfh_arena *arena, const struct tfh_known_secrets *known,
                                 struct tfh_str address)
{
    if (known->by_text.len == 0 || tfh_str_find(address, TFH_STR("\"")) == TFH_NOT_FOUND)
        return address;
    struct tfh_buf out = {.arena = arena};
    for (size_t at = 0; at < address.len;) {
        tfh_buf_char(&out, address.ptr[at]);
        if (address.ptr[at++] != '"')
            continue;
        size_t start = at;
        while (at < address.len && address.ptr[at] != '"')
            at += address.ptr[at] == '\\' && at + 1 < address.len ? 2 : 1;
        tfh_buf_add(&out, scrub(arena, known, tfh_str_slice(address, start, at), true, true));
        if (at < address.len)
            tfh_buf_char(&out, address.ptr[at++]);
    }
    return tfh_buf_str(&out);
}

struct tfh_str tfh_scrub_text(struct tfh_arena *arena, const struct tfh_known_secrets *known,
                              struct tfh_str text)
{
    return scrub(arena, known, text, false, false);
}

void tfh_secrets_locate(struct tfh_arena *arena, const struct tfh_known_secrets *known,
                        struct tfh_str text, struct tfh_spans *spans)
{
    for (struct hit hit = {0}; (hit = find_after(known, text, hit, false)).len > 0;)
        TFH_PUSH(arena, spans,
                 (struct tfh_span){(uint32_t)hit.start, (uint32_t)(hit.start + hit.len)});
}
