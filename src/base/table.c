/* table.c - open addressing with linear probing. */
#include "base/table.h"

struct tfh_table_entry {
    const char *key;
    uint32_t key_len;
    uint32_t hash; /* 0 marks a free entry */
    void *value;
};

static uint32_t hash_of(struct tfh_str key)
{
    return (uint32_t)tfh_str_hash(key) | 0x80000000U;
}

static struct tfh_table_entry *probe(const struct tfh_table *table, struct tfh_str key,
                                     uint32_t hash)
{
    for (size_t i = hash;; i++) {
        struct tfh_table_entry *entry = &table->entries[i & (table->cap - 1)];
        if (entry->hash == 0 ||
            (entry->hash == hash && tfh_str_eq((struct tfh_str){entry->key, entry->key_len}, key)))
            return entry;
    }
}

void tfh_table_reserve(struct tfh_arena *arena, struct tfh_table *table, size_t len)
{
    if (len * 3 <= table->cap * 2)
        return;
    struct tfh_table old = *table;
    for (table->cap = 8; len * 3 > table->cap * 2;)
        table->cap *= 2;
    table->entries = TFH_ZEROS(arena, struct tfh_table_entry, table->cap);
    for (size_t i = 0; i < old.cap; i++) {
        const struct tfh_table_entry *entry = &old.entries[i];
        if (entry->hash != 0)
            *probe(table, (struct tfh_str){entry->key, entry->key_len}, entry->hash) = *entry;
    }
}

void *tfh_table_get(const struct tfh_table *table, struct tfh_str key)
{
    return table->len > 0 ? probe(table, key, hash_of(key))->value : NULL;
}

void **tfh_table_slot(struct tfh_arena *arena, struct tfh_table *table, struct tfh_str key)
{
    tfh_table_reserve(arena, table, table->len + 1);
    uint32_t hash = hash_of(key);
    struct tfh_table_entry *entry = probe(table, key, hash);
    if (entry->hash == 0) {
        *entry = (struct tfh_table_entry){key.ptr, (uint32_t)key.len, hash, NULL};
        table->len++;
    }
    return &entry->value;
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
