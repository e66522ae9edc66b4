/* address.h - the addresses of module and resource instances, such as module.a["k"].type.name[0].
 */
#ifndef TFH_ADDRESS_H
#define TFH_ADDRESS_H

#include "base/buf.h"
#include "config/module.h"
#include "eval/eval.h"

struct tfh_address_part {
    bool is_module;
    enum tfh_mode mode;
    struct tfh_str type, name;
    const struct tfh_value *key; /* NULL, a string, or an integer that is not negative */
};

/* Module calls, and then at most one resource.  No parts is the root module. */
struct tfh_address {
    const struct tfh_address_part *items;
    size_t len;
};

enum tfh_keys {
    TFH_WITH_KEYS,
    TFH_WITHOUT_LAST_KEY,
    TFH_WITHOUT_KEYS
};

/* As Terraform writes it. */
struct tfh_str tfh_address_format(struct tfh_arena *arena, struct tfh_address address,
                                  enum tfh_keys keys);
/* `prefix`, which is an address as text, with `key` after it. */
struct tfh_str tfh_address_keyed(struct tfh_arena *arena, struct tfh_str prefix,
                                 const struct tfh_value *key);

/* Evaluates the keys of `written`.  Returns false after an error, or when a key is unknown for a
 * reason in TFH_UNSURE. */
bool tfh_address_evaluate(struct tfh_eval *eval, const struct tfh_written_address *written,
                          struct tfh_address *address);
/* Returns false, and reports nothing, when `text` is no address. */
bool tfh_address_parse(struct tfh_arena *arena, struct tfh_str text, struct tfh_address *address);

struct tfh_address tfh_address_join(struct tfh_arena *arena, struct tfh_address head,
                                    struct tfh_address tail);
struct tfh_address tfh_address_with_key(struct tfh_arena *arena, struct tfh_address address,
                                        const struct tfh_value *key);

/* The declaration that `part` names in `module`, or NULL. */
const struct tfh_decl *tfh_address_declaration(const struct tfh_module *module,
                                               const struct tfh_address_part *part);

/* Whether `value` can stand as an instance key. */
bool tfh_is_instance_key(const struct tfh_value *value);
/* Both follow the order in which Terraform lists instances. */
int tfh_key_compare(const struct tfh_value *a, const struct tfh_value *b);
int tfh_address_compare(struct tfh_address a, struct tfh_address b);

static inline struct tfh_address tfh_address_slice(struct tfh_address address, size_t start,
                                                   size_t end)
{
    return (struct tfh_address){start > 0 ? address.items + start : address.items, end - start};
}

static inline const struct tfh_address_part *tfh_address_last(struct tfh_address address)
{
    return &address.items[address.len - 1];
}

#endif
