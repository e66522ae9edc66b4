/* equivalence.c - compare values as providers do, and spell them as providers store them. */
#include "plan/object/equivalence.h"

#include <nettle/base16.h>
#include <nettle/base64.h>
#include <nettle/nettle-meta.h>
#include <nettle/sha2.h>

#include "base/ascii.h"
#include "base/vec.h"
#include "changes/parts.h"
#include "value/number.h"

bool tfh_same_exactly(struct tfh_arena *arena, const struct tfh_type *declared,
                      const struct tfh_value *a, const struct tfh_value *b)
{
    if (tfh_holds_unknown(a) || !tfh_value_same(a, b))
        return false;
    return declared->kind != TFH_DYNAMIC || tfh_is_null(a) ||
           tfh_type_equal(tfh_type_of(arena, a), tfh_type_of(arena, b));
}

static struct tfh_str in_upper_case(struct tfh_arena *arena, struct tfh_str text)
{
    char *upper = tfh_copy(arena, text.ptr, text.len);
    for (size_t i = 0; i < text.len; i++)
        upper[i] = tfh_ascii_upper(upper[i]);
    return (struct tfh_str){upper, text.len};
}

static struct tfh_str hex_digest(struct tfh_arena *arena, unsigned spellings, struct tfh_str text)
{
    const struct nettle_hash *hash = spellings & TFH_STORED_SHA1 ? &nettle_sha1 : &nettle_sha256;
    void *context = tfh_alloc(arena, hash->context_size);
    uint8_t digest[SHA256_DIGEST_SIZE];
    hash->init(context);
    hash->update(context, text.len, (const uint8_t *)text.ptr);
    hash->digest(context, hash->digest_size, digest);
    size_t len = BASE16_ENCODE_LENGTH((size_t)hash->digest_size);
    char *hex = tfh_alloc(arena, len);
    base16_encode_update(hex, hash->digest_size, digest);
    return (struct tfh_str){hex, len};
}

/* Providers that keep a hash of user data take it of the decoded bytes, if the text is base64. */
static struct tfh_str decoded_if_base64(struct tfh_arena *arena, struct tfh_str text)
{
    struct base64_decode_ctx context;
    size_t len = BASE64_DECODE_LENGTH(text.len);
    uint8_t *bytes = tfh_alloc(arena, len + 1);
    base64_decode_init(&context);
    bool is_base64 = memchr(text.ptr, ' ', text.len) == NULL &&
                     base64_decode_update(&context, &len, bytes, text.len, text.ptr) &&
                     base64_decode_final(&context);
    return is_base64 ? (struct tfh_str){(const char *)bytes, len} : text;
}

static struct tfh_str protocol_name(struct tfh_str text)
{
    static const char *const names[][2] = {
        {"all", "-1"}, {"1", "icmp"}, {"6", "tcp"}, {"17", "udp"}, {"58", "icmpv6"}};
    for (size_t i = 0; i < TFH_COUNT(names); i++)
        if (tfh_str_eq_nocase(text, tfh_str_of(names[i][0])))
            return tfh_str_of(names[i][1]);
    return text;
}

static struct tfh_str plainest(struct tfh_arena *arena, unsigned spellings, struct tfh_str text)
{
    if (spellings & TFH_SPELL_OUTER_SPACE)
        text = tfh_str_trim(text);
    if ((spellings & TFH_SPELL_TRAILING_DOT) && text.len > 1 && text.ptr[text.len - 1] == '.')
        text.len--;
    if (spellings & TFH_SPELL_PROTOCOL)
        text = protocol_name(text);
    return spellings & TFH_SPELL_SPACES ? tfh_str_without(arena, text, ' ') : text;
}

static struct tfh_str stored_text(struct tfh_arena *arena, unsigned spellings, struct tfh_str text)
{
    if (text.len == 0)
        return text;
    if (spellings & (TFH_STORED_JSON | TFH_SPELL_JSON_NORMAL_STATE | TFH_SPELL_CONTAINERS))
        return tfh_normal_json(arena, spellings, text);
    if (spellings & (TFH_STORED_SHA1 | TFH_STORED_SHA256))
        return hex_digest(arena, spellings, decoded_if_base64(arena, text));
    text = plainest(arena,
                    spellings & TFH_STORED_TRIMMED
                        ? spellings
                        : spellings & (TFH_SPELL_PROTOCOL | TFH_SPELL_SPACES),
                    text);
    if (spellings & TFH_STORED_UPPER)
        return in_upper_case(arena, text);
    return spellings & TFH_STORED_LOWER ? tfh_str_lower(arena, text) : text;
}

const struct tfh_value *tfh_stored_form(struct tfh_arena *arena, unsigned spellings,
                                        const struct tfh_value *config)
{
    if ((spellings & TFH_STORED_FORMS) == 0 || !tfh_is_present(config))
        return config;
    if (config->kind == TFH_STRING)
        return tfh_string(arena, stored_text(arena, spellings, tfh_text(config)));
    struct tfh_edited stored = {config};
    for (size_t i = 0; tfh_kind_is_sequence(config->kind) && i < config->len; i++)
        tfh_edit_item(arena, &stored, i, tfh_stored_form(arena, spellings, config->items[i]));
    return tfh_edited_value(arena, stored);
}

/* A name stands for the ARN or link that ends in it. */
static bool abbreviates(struct tfh_str brief, struct tfh_str full)
{
    if (brief.len == 0 || brief.len >= full.len || !tfh_str_ends(full, brief))
        return false;
    char separator = full.ptr[full.len - brief.len - 1];
    return separator == '/' || separator == ':';
}

/* A number with one of Kubernetes' suffixes, or NULL. */
static const struct tfh_value *quantity(struct tfh_arena *arena, struct tfh_str text)
{
    static const char multiples[] = "kMGTPE";
    bool is_binary = tfh_str_ends(text, TFH_STR("i"));
    text.len -= is_binary;
    if (text.len == 0)
        return NULL;
    char suffix = text.ptr[text.len - 1];
    const char *multiple = memchr(multiples, suffix == 'K' ? 'k' : suffix, sizeof multiples - 1);
    text.len -= multiple != NULL || suffix == 'm';
    int64_t thousandths = suffix == 'm' ? 1 : 1000;
    const struct tfh_value *size = tfh_number_parse(arena, text);
    for (const char *step = multiples; size != NULL && multiple != NULL && step <= multiple; step++)
        size = tfh_number_operate(arena, TFH_OP_MULTIPLY, size,
                                  tfh_integer(arena, is_binary ? 1024 : 1000));
    return size != NULL
               ? tfh_number_operate(arena, TFH_OP_MULTIPLY, size, tfh_integer(arena, thousandths))
               : NULL;
}

static bool same_quantity(struct tfh_arena *arena, struct tfh_str config, struct tfh_str prior)
{
    const struct tfh_value *a = quantity(arena, config);
    const struct tfh_value *b = quantity(arena, prior);
    return a != NULL && b != NULL && tfh_same_but_for_zero(a, b);
}

static bool same_text(struct tfh_arena *arena, unsigned spellings, struct tfh_str config,
                      struct tfh_str prior)
{
    if ((spellings & (TFH_STORED_SHA1 | TFH_STORED_SHA256)) &&
        (tfh_str_eq(stored_text(arena, spellings, config), prior) ||
         tfh_str_eq(hex_digest(arena, spellings, config), prior)))
        return true;
    if ((spellings & TFH_JSON_SPELLINGS) && tfh_same_json(arena, spellings, config, prior))
        return true;
    if ((spellings & TFH_SPELL_QUANTITY) && same_quantity(arena, config, prior))
        return true;
    config = plainest(arena, spellings, config);
    prior = plainest(arena, spellings, prior);
    if ((spellings & TFH_SPELL_LAST_SEGMENT) &&
        (abbreviates(config, prior) ||
         (abbreviates(prior, config) &&
          (!(spellings & TFH_SPELL_ONE_WAY) || memchr(prior.ptr, '/', prior.len)))))
        return true;
    if ((spellings & TFH_SPELL_SHORT_VERSION) && prior.len > config.len &&
        tfh_str_starts(prior, config) && prior.ptr[config.len] == '.')
        return true;
    return spellings & (TFH_SPELL_CASE | TFH_STORED_LOWER | TFH_STORED_UPPER)
               ? tfh_str_eq_nocase(config, prior)
               : tfh_str_eq(config, prior);
}

static size_t next_entry(const struct tfh_value *keyed, size_t at)
{
    while (at < keyed->len && keyed->kind == TFH_MAP && tfh_is_null(keyed->items[at]))
        at++;
    return at;
}

static bool same_entries(struct tfh_arena *arena, unsigned spellings, const struct tfh_value *a,
                         const struct tfh_value *b)
{
    size_t i = next_entry(a, 0);
    size_t j = next_entry(b, 0);
    for (; i < a->len && j < b->len; i = next_entry(a, i + 1), j = next_entry(b, j + 1))
        if (!tfh_str_eq(a->keys[i], b->keys[j]) ||
            !tfh_same_but_for_spelling(arena, spellings, a->items[i], b->items[j]))
            return false;
    return i == a->len && j == b->len;
}

/* Another spelling may sort elsewhere, so strings are ordered by what all spellings share. */
static const struct tfh_value *const *sorted_items(struct tfh_arena *arena, unsigned spellings,
                                                   const struct tfh_value *sequence)
{
    struct tfh_field *keyed = TFH_ARRAY(arena, struct tfh_field, sequence->len);
    for (size_t i = 0; i < sequence->len; i++) {
        const struct tfh_value *item = sequence->items[i];
        if (item->kind != TFH_STRING || !tfh_is_present(item))
            return sequence->items;
        struct tfh_str key = tfh_str_lower(arena, plainest(arena, spellings, tfh_text(item)));
        for (struct tfh_str rest = key; (spellings & TFH_SPELL_LAST_SEGMENT) && rest.len > 0;)
            key = tfh_str_cut(&rest, '/');
        keyed[i] = (struct tfh_field){key, item};
    }
    tfh_sort(keyed, sequence->len, sizeof *keyed, tfh_str_compare);
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, sequence->len);
    for (size_t i = 0; i < sequence->len; i++)
        items[i] = keyed[i].value;
    return items;
}

static bool same_elements(struct tfh_arena *arena, unsigned spellings, const struct tfh_value *a,
                          const struct tfh_value *b)
{
    if (a->len != b->len)
        return false;
    bool is_unordered = (spellings & TFH_SPELL_UNORDERED) || (spellings != 0 && a->kind == TFH_SET);
    const struct tfh_value *const *ours =
        is_unordered ? sorted_items(arena, spellings, a) : a->items;
    const struct tfh_value *const *theirs =
        is_unordered ? sorted_items(arena, spellings, b) : b->items;
    for (size_t i = 0; i < a->len; i++)
        if (!tfh_same_but_for_spelling(arena, spellings, ours[i], theirs[i]))
            return false;
    return true;
}

static bool is_blank(const struct tfh_value *value)
{
    return tfh_is_zero(value) ||
           (tfh_is_present(value) && value->kind == TFH_MAP && next_entry(value, 0) == value->len);
}

bool tfh_same_but_for_spelling(struct tfh_arena *arena, unsigned spellings,
                               const struct tfh_value *config, const struct tfh_value *prior)
{
    if (!tfh_is_present(config) || !tfh_is_present(prior))
        return (is_blank(config) && is_blank(prior)) ||
               (!tfh_holds_unknown(config) && tfh_value_same(config, prior)); /* a settled symbol */
    if (tfh_kind_is_keyed(config->kind) && tfh_kind_is_keyed(prior->kind))
        return same_entries(arena, spellings, config, prior);
    if (tfh_kind_is_sequence(config->kind) && tfh_kind_is_sequence(prior->kind))
        return same_elements(arena, spellings, config, prior);
    if (config->kind != prior->kind)
        return false;
    if (config->kind == TFH_STRING)
        return tfh_str_eq(tfh_text(config), tfh_text(prior)) ||
               (spellings != 0 && same_text(arena, spellings, tfh_text(config), tfh_text(prior)));
    if (config->kind == TFH_NUMBER && (config->big != NULL || prior->big != NULL))
        return tfh_number_to_double(config) == tfh_number_to_double(prior);
    return tfh_value_same(config, prior);
}

bool tfh_same_but_for_zero(const struct tfh_value *a, const struct tfh_value *b)
{
    return tfh_same_but_for_spelling(NULL, 0, a, b);
}
