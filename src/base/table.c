/* table.c - open addressing with linear probing, over entries that are kept in a row.
 *
 * Only the small buckets are visited at random, so a large table mostly stays in the cache.
 */
#include "base/table.h"

struct tfh_table_bucket {
    uint32_t hash;
    uint32_t number; /* of its entry, from 1; 0 marks a free bucket */
};

struct tfh_table_entry {
    struct tfh_str key;
    void *value;
};

static size_t most_entries(size_t cap)
{
    return cap - cap / 4;
}

static inline struct tfh_table_bucket *probe(const struct tfh_table *table, struct tfh_str key,
                                             uint32_t hash)
{
    for (size_t i = hash;; i++) {
        struct tfh_table_bucket *bucket = &table->buckets[i & (table->cap - 1)];
        if (bucket->number == 0 ||
            (bucket->hash == hash && tfh_str_eq(table->entries[bucket->number - 1].key, key)))
            return bucket;
    }
}

void tfh_table_reserve(struct tfh_arena *arena, struct tfh_table *table, size_t len)
{
    if (len <= most_entries(table->cap))
        return;
    struct tfh_table old = *table;
    for (table->cap = 8; len > most_entries(table->cap);)
        table->cap *= 2;
    table->buckets = TFH_ZEROS(arena, struct tfh_table_bucket, table->cap);
    table->entries = TFH_ARRAY(arena, struct tfh_table_entry, most_entries(table->cap));
    if (old.len > 0)
        memcpy(table->entries, old.entries, old.len * sizeof *old.entries);
    for (size_t i = 0; i < old.cap; i++) {
        size_t at = old.buckets[i].hash & (table->cap - 1);
        if (old.buckets[i].number == 0)
            continue;
        while (table->buckets[at].number != 0)
            at = (at + 1) & (table->cap - 1);
        table->buckets[at] = old.buckets[i];
    }
}

void *tfh_table_get(const struct tfh_table *table, struct tfh_str key)
{
    uint32_t number = table->len > 0 ? probe(table, key, (uint32_t)tfh_str_hash(key))->number : 0;
    return number > 0 ? table->entries[number - 1].value : NULL;
}

void **tfh_table_slot(struct tfh_arena *arena, struct tfh_table *table, struct tfh_str key)
{
    if (table->len == most_entries(table->cap))
        tfh_table_reserve(arena, table, table->len + 1);
    uint32_t hash = (uint32_t)tfh_str_hash(key);
    struct tfh_table_bucket *bucket = probe(table, key, hash);
    if (bucket->number == 0) {
        table->entries[table->len++] = (struct tfh_table_entry){key, NULL};
        *bucket = (struct tfh_table_bucket){hash, (uint32_t)table->len};
    }
    return &table->entries[bucket->number - 1].value;
}

void *tfh_table_add(struct tfh_arena *arena, struct tfh_table *table, struct tfh_str key,
                    const void *value)
{
    void **slot = tfh_table_slot(arena, table, key);
    void *earlier = *slot;
    if (earlier == NULL)
        *slot = (void *)value;
    return earlier;
}
