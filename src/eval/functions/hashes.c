/* hashes.c - digests of strings and files, and UUIDs. */
#include <nettle/base16.h>
#include <nettle/nettle-meta.h>
#include <nettle/sha1.h>

#include "base/ascii.h"
#include "eval/functions/encoding.h"
#include "eval/functions/files.h"

enum digest_variant {
    MD5,
    SHA1,
    SHA256,
    SHA512,
    ALGORITHM_BITS = 3,
    OF_FILE = 1 << 2,
    AS_BASE64 = 1 << 3,
};

struct hashing {
    const struct nettle_hash *hash;
    void *context;
};

static void hash_piece(void *sink, struct tfh_str bytes)
{
    const struct hashing *hashing = sink;
    hashing->hash->update(hashing->context, bytes.len, (const uint8_t *)bytes.ptr);
}

/* Piece by piece, since archives of any size are hashed. */
static bool hash_file(struct tfh_function_call *call, struct hashing hashing)
{
    struct tfh_str name;
    if (!tfh_call_file_name(call, &name))
        return false;
    struct tfh_arena_mark mark = tfh_arena_mark(call->arena);
    struct tfh_buf pieces = {.arena = call->arena, .drain = hash_piece, .sink = &hashing};
    int error = call->eval->fs->read(call->eval->fs, name.ptr, SIZE_MAX, &pieces);
    tfh_buf_flush(&pieces);
    tfh_arena_rewind(call->arena, mark);
    return error == 0 || tfh_call_file_failed(call, error);
}

static const struct tfh_value *digest(struct tfh_function_call *call)
{
    static const struct nettle_hash *const algorithms[] = {&nettle_md5, &nettle_sha1,
                                                           &nettle_sha256, &nettle_sha512};
    unsigned variant = call->function->variant;
    const struct nettle_hash *hash = algorithms[variant & ALGORITHM_BITS];
    void *context = tfh_alloc(call->arena, hash->context_size);
    uint8_t *sum = tfh_alloc(call->arena, hash->digest_size);
    struct tfh_str bytes = tfh_call_text(call, 0);
    hash->init(context);
    if ((variant & OF_FILE) && !hash_file(call, (struct hashing){hash, context}))
        return NULL;
    if (!(variant & OF_FILE) && bytes.len > 0)
        hash->update(context, bytes.len, (const uint8_t *)bytes.ptr);
    hash->digest(context, hash->digest_size, sum);
    if (variant & AS_BASE64)
        return tfh_call_base64(call, (struct tfh_str){(const char *)sum, hash->digest_size});
    size_t len = BASE16_ENCODE_LENGTH(hash->digest_size);
    char *hex = tfh_alloc(call->arena, len);
    base16_encode_update(hex, hash->digest_size, sum);
    return tfh_string(call->arena, (struct tfh_str){hex, len});
}

static const struct tfh_value *random_text(struct tfh_function_call *call)
{
    return tfh_call_unknown(call, &tfh_string_type, TFH_VOLATILE);
}

enum {
    UUID_BYTES = 16
};

static bool has_dash_before(size_t byte)
{
    return byte == 4 || byte == 6 || byte == 8 || byte == 10;
}

static bool parse_namespace(struct tfh_str text, uint8_t *bytes)
{
    /* From RFC 9562. */
    static const char *const known[][2] = {{"dns", "6ba7b810-9dad-11d1-80b4-00c04fd430c8"},
                                           {"url", "6ba7b811-9dad-11d1-80b4-00c04fd430c8"},
                                           {"oid", "6ba7b812-9dad-11d1-80b4-00c04fd430c8"},
                                           {"x500", "6ba7b814-9dad-11d1-80b4-00c04fd430c8"}};
    for (size_t i = 0; i < TFH_COUNT(known); i++)
        if (tfh_str_is(text, known[i][0]))
            text = tfh_str_of(known[i][1]);
    bool has_dashes = text.len != 2 * UUID_BYTES;
    if (text.len == 45 && tfh_str_eq_nocase(tfh_str_slice(text, 0, 9), TFH_STR("urn:uuid:")))
        text = tfh_str_slice(text, 9, text.len);
    else if (text.len == 38)
        text = tfh_str_slice(text, 1, text.len - 1);
    for (size_t i = 0; i < UUID_BYTES; i++) {
        uint32_t byte;
        if ((has_dashes && has_dash_before(i) && !tfh_take(&text, "-")) ||
            !tfh_take_hex(&text, 2, &byte))
            return false;
        bytes[i] = (uint8_t)byte;
    }
    return text.len == 0;
}

static const struct tfh_value *uuidv5(struct tfh_function_call *call)
{
    uint8_t bytes[UUID_BYTES];
    if (!parse_namespace(tfh_call_text(call, 0), bytes))
        return tfh_call_fail(call, 0, "The namespace must be dns, url, oid, x500 or a UUID.");
    struct tfh_str name = tfh_call_text(call, 1);
    struct sha1_ctx context;
    sha1_init(&context);
    sha1_update(&context, sizeof bytes, bytes);
    if (name.len > 0)
        sha1_update(&context, name.len, (const uint8_t *)name.ptr);
    sha1_digest(&context, sizeof bytes, bytes);
    bytes[6] = (bytes[6] & 0x0f) | 0x50; /* the version */
    bytes[8] = (bytes[8] & 0x3f) | 0x80; /* the variant */
    struct tfh_buf out = {.arena = call->arena};
    for (size_t i = 0; i < sizeof bytes; i++)
        tfh_buf_format(&out, has_dash_before(i) ? "-%02x" : "%02x", bytes[i]);
    return tfh_string(call->arena, tfh_buf_str(&out));
}

#define DIGEST(name, variant)                                       \
    {                                                               \
        TFH_STR_INIT(name), digest, STRING, 1, 1, {STRING}, variant \
    }

const struct tfh_function tfh_hash_functions[] = {
    DIGEST("md5", MD5),
    DIGEST("sha1", SHA1),
    DIGEST("sha256", SHA256),
    DIGEST("sha512", SHA512),
    DIGEST("base64sha256", SHA256 | AS_BASE64),
    DIGEST("base64sha512", SHA512 | AS_BASE64),
    DIGEST("filemd5", MD5 | OF_FILE),
    DIGEST("filesha1", SHA1 | OF_FILE),
    DIGEST("filesha256", SHA256 | OF_FILE),
    DIGEST("filesha512", SHA512 | OF_FILE),
    DIGEST("filebase64sha256", SHA256 | OF_FILE | AS_BASE64),
    DIGEST("filebase64sha512", SHA512 | OF_FILE | AS_BASE64),
    {TFH_STR_INIT("uuid"), random_text, STRING, 0, 0, {ANY}},
    {TFH_STR_INIT("bcrypt"),
     random_text,
     STRING,
     1,
     MANY,
     {STRING | OR_UNKNOWN, NUMBER | OR_UNKNOWN}},
    {TFH_STR_INIT("uuidv5"), uuidv5, STRING, 2, 2, {STRING}},
    {.run = NULL},
};
