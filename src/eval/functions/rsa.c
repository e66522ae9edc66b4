/* rsa.c - rsadecrypt, with a private key in PKCS #1, PKCS #8 or OpenSSH form. */
#include <nettle/asn1.h>
#include <nettle/bignum.h>
#include <nettle/rsa.h>

#include "eval/functions/encoding.h"
#include "syntax/text.h"

enum {
    MOST_KEY_BITS = 16384
};

struct key_pair {
    struct rsa_public_key public;
    struct rsa_private_key private;
};

static bool read_pkcs1(struct key_pair *keys, size_t len, const uint8_t *der)
{
    return rsa_keypair_from_der(&keys->public, &keys->private, MOST_KEY_BITS, len, der);
}

/* A version, an algorithm, and a PKCS #1 key as a string of bytes. */
static bool read_pkcs8(struct key_pair *keys, size_t len, const uint8_t *der)
{
    struct asn1_der_iterator at;
    return asn1_der_iterator_first(&at, len, der) == ASN1_ITERATOR_CONSTRUCTED &&
           asn1_der_decode_constructed_last(&at) == ASN1_ITERATOR_PRIMITIVE &&
           asn1_der_iterator_next(&at) == ASN1_ITERATOR_CONSTRUCTED &&
           asn1_der_iterator_next(&at) == ASN1_ITERATOR_PRIMITIVE && at.type == ASN1_OCTETSTRING &&
           read_pkcs1(keys, at.length, at.data);
}

/* Past the end, this and the next give nothing. */
static struct tfh_str take_bytes(struct tfh_str *rest, size_t len)
{
    struct tfh_str taken = tfh_str_slice(*rest, 0, len <= rest->len ? len : 0);
    *rest = tfh_str_slice(*rest, len <= rest->len ? len : rest->len, rest->len);
    return taken;
}

static struct tfh_str take_ssh_string(struct tfh_str *rest)
{
    struct tfh_str head = take_bytes(rest, 4);
    size_t len = 0;
    for (size_t i = 0; i < head.len; i++)
        len = len << 8 | (uint8_t)head.ptr[i];
    return take_bytes(rest, len);
}

static bool read_openssh(struct key_pair *keys, struct tfh_str rest)
{
    if (!tfh_str_eq(take_bytes(&rest, 15), TFH_STR("openssh-key-v1\0")) ||
        !tfh_str_is(take_ssh_string(&rest), "none"))
        return false;
    take_ssh_string(&rest); /* the key derivation */
    take_ssh_string(&rest); /* its options */
    take_bytes(&rest, 4);   /* the number of keys */
    take_ssh_string(&rest); /* the public key */
    rest = take_ssh_string(&rest);
    take_bytes(&rest, 8); /* a check of the passphrase */
    if (!tfh_str_is(take_ssh_string(&rest), "ssh-rsa"))
        return false;
    struct rsa_private_key *private = &keys->private;
    mpz_ptr numbers[] = {keys->public.n, keys->public.e, private->d,
                         private->c,     private->p,     private->q};
    for (size_t i = 0; i < TFH_COUNT(numbers); i++) {
        struct tfh_str bytes = take_ssh_string(&rest);
        nettle_mpz_set_str_256_u(numbers[i], bytes.len, (const uint8_t *)bytes.ptr);
        if (mpz_cmp_ui(numbers[i], 1) <= 0 || mpz_sizeinbase(numbers[i], 2) > MOST_KEY_BITS)
            return false;
    }
    mpz_sub_ui(private->a, private->p, 1);
    mpz_mod(private->a, private->d, private->a);
    mpz_sub_ui(private->b, private->q, 1);
    mpz_mod(private->b, private->d, private->b);
    return rsa_public_key_prepare(&keys->public) && rsa_private_key_prepare(private);
}

static bool read_pem(struct tfh_arena *arena, struct key_pair *keys, struct tfh_str text)
{
    size_t start = tfh_str_find(text, TFH_STR("-----BEGIN "));
    if (start == TFH_NOT_FOUND)
        return false;
    text = tfh_str_slice(text, start, text.len);
    struct tfh_str label = tfh_str_trim(tfh_str_cut(&text, '\n')), bytes;
    struct tfh_buf digits = {.arena = arena};
    while (text.len > 0 && !tfh_str_starts(text, TFH_STR("-----END ")))
        tfh_buf_add(&digits, tfh_str_trim(tfh_str_cut(&text, '\n')));
    if (text.len == 0 || !tfh_base64_decode(arena, tfh_buf_str(&digits), &bytes))
        return false;
    if (tfh_str_is(label, "-----BEGIN RSA PRIVATE KEY-----"))
        return read_pkcs1(keys, bytes.len, (const uint8_t *)bytes.ptr);
    if (tfh_str_is(label, "-----BEGIN PRIVATE KEY-----"))
        return read_pkcs8(keys, bytes.len, (const uint8_t *)bytes.ptr);
    return tfh_str_is(label, "-----BEGIN OPENSSH PRIVATE KEY-----") && read_openssh(keys, bytes);
}

/* Nettle aborts on parts that are out of range. */
static bool is_sound(const struct rsa_private_key *key)
{
    return mpz_odd_p(key->p) && mpz_odd_p(key->q) && mpz_sgn(key->a) > 0 && mpz_sgn(key->b) > 0 &&
           mpz_sgn(key->c) > 0 && mpz_cmp(key->a, key->p) < 0 && mpz_cmp(key->b, key->q) < 0 &&
           mpz_cmp(key->c, key->p) < 0;
}

static const struct tfh_value *decrypt(struct tfh_function_call *call, struct key_pair *keys,
                                       const mpz_t cipher)
{
    if (!read_pem(call->arena, keys, tfh_call_text(call, 1)) || !is_sound(&keys->private))
        return tfh_call_fail(call, 1,
                             "This is no RSA private key in PEM form, or it has a passphrase.");
    size_t len = keys->private.size;
    char *plain = tfh_alloc(call->arena, len);
    if (mpz_cmp(cipher, keys->public.n) >= 0 ||
        !rsa_decrypt(&keys->private, &len, (uint8_t *)plain, cipher))
        return tfh_call_fail(call, 0,
                             "This was not encrypted for the key, with PKCS #1 v1.5 padding.");
    struct tfh_str text = {plain, len};
    return tfh_is_utf8(text) ? tfh_call_string(call, text)
                             : tfh_call_unknown(call, &tfh_string_type, TFH_UNSURE_FUNCTION);
}

static const struct tfh_value *rsadecrypt(struct tfh_function_call *call)
{
    struct tfh_str bytes;
    if (!tfh_call_unbase64(call, &bytes))
        return NULL;
    struct key_pair keys;
    mpz_t cipher;
    rsa_public_key_init(&keys.public);
    rsa_private_key_init(&keys.private);
    nettle_mpz_init_set_str_256_u(cipher, bytes.len, (const uint8_t *)bytes.ptr);
    const struct tfh_value *result = decrypt(call, &keys, cipher);
    mpz_clear(cipher);
    rsa_private_key_clear(&keys.private);
    rsa_public_key_clear(&keys.public);
    return result;
}

const struct tfh_function tfh_rsa_functions[] = {
    {TFH_STR_INIT("rsadecrypt"), rsadecrypt, STRING, 2, 2, {STRING}},
    {.run = NULL},
};
