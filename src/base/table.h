/* table.h - a hash table from text to pointers.  The zero value is empty; keys are borrowed. */
#ifndef TFH_TABLE_H
#define TFH_TABLE_H

#include "base/str.h"

struct tfh_table {
    struct tfh_table_bucket *buckets;
    struct tfh_table_entry *entries;
    size_t len, cap;
};

/* A key that borrows the bytes of `object`: a pointer, a number, or a struct without padding. */
#define TFH_KEY(object) ((struct tfh_str){(const char *)&(object), sizeof(object)})

/* NULL when `key` is absent. */
void *tfh_table_get(const struct tfh_table *table, struct tfh_str key);
/* Where the value of `key` is kept, NULL in there if the key is new.  Good until the next call. */
void **tfh_table_slot(struct tfh_arena *arena, struct tfh_table *table, struct tfh_str key);
/* Adds `value` if `key` is new and returns NULL; else returns the value that stays. */
void *tfh_table_add(struct tfh_arena *arena, struct tfh_table *table, struct tfh_str key,
                    const void *value);
/* Makes room for `len` keys at once. */
void tfh_table_reserve(struct tfh_arena *arena, struct tfh_table *table, size_t len);

#endif
