/* network.c - functions on IPv4 and IPv6 prefixes. */
#include <arpa/inet.h>
#include <gmp.h>

#include "base/ascii.h"
#include "eval/functions/function.h"
#include "value/number.h"

struct network {
    mpz_t first; /* its lowest address */
    int bits;    /* of an address: 32 or 128 */
    int prefix;
};

/* Unlike inet_pton, Terraform takes leading zeros, and as decimal. */
static bool parse_ipv4(struct tfh_str text, uint8_t *bytes)
{
    for (size_t i = 0; i < 4; i++) {
        int64_t number;
        if ((i > 0 && !tfh_take(&text, ".")) || tfh_take_digits(&text, &number) == 0 ||
            number > 255)
            return false;
        bytes[i] = (uint8_t)number;
    }
    return text.len == 0;
}

/* An address alone is a network of one, if `may_be_address`. */
static bool network_argument(struct tfh_function_call *call, size_t index, bool may_be_address,
                             struct network *network)
{
    struct tfh_str text = tfh_call_text(call, index), rest = text,
                   address = tfh_str_cut(&rest, '/');
    uint8_t bytes[16];
    network->bits = parse_ipv4(address, bytes) ? 32 : 128;
    int64_t prefix = network->bits;
    bool has_prefix = !may_be_address || address.len < text.len;
    if ((network->bits == 128 && inet_pton(AF_INET6, tfh_cstr(call->arena, address), bytes) != 1) ||
        (has_prefix && tfh_take_digits(&rest, &prefix) == 0) || rest.len > 0 ||
        prefix > network->bits) {
        tfh_call_fail(call, index, "%s is no CIDR prefix, such as \"10.0.0.0/16\".",
                      tfh_call_quote(call, text));
        return false;
    }
    network->prefix = (int)prefix;
    mpz_import(network->first, (size_t)network->bits / 8, 1, 1, 0, 0, bytes);
    mpz_fdiv_q_2exp(network->first, network->first, network->bits - network->prefix);
    mpz_mul_2exp(network->first, network->first, network->bits - network->prefix);
    return true;
}

static bool integer_argument(struct tfh_function_call *call, size_t index, mpz_t result)
{
    if (!tfh_number_is_whole(call->args[index]) || tfh_number_is_infinite(call->args[index])) {
        tfh_call_fail(call, index, "Argument %zu must be a whole number.", index + 1);
        return false;
    }
    struct tfh_buf digits = {.arena = call->arena};
    tfh_number_print_integer(&digits, call->args[index], 16);
    mpz_set_str(result, tfh_buf_str(&digits).ptr, 16);
    return true;
}

/* inet_ntop would end some of these in dotted decimal. */
static void print_ipv6(struct tfh_buf *out, const uint8_t *bytes)
{
    size_t gap_start = 8, gap_len = 1;
    for (size_t i = 0, run = 0; i < 8; i++) {
        run = (bytes[2 * i] | bytes[2 * i + 1]) == 0 ? run + 1 : 0;
        if (run > gap_len) {
            gap_len = run;
            gap_start = i + 1 - run;
        }
    }
    for (size_t i = 0; i < 8; i++) {
        if (i == gap_start)
            tfh_buf_text(out, "::");
        else if (i < gap_start || i >= gap_start + gap_len)
            tfh_buf_format(out, i == 0 || i == gap_start + gap_len ? "%x" : ":%x",
                           (unsigned)(bytes[2 * i] << 8 | bytes[2 * i + 1]));
    }
}

/* `address` fits the network's kind.  A negative `prefix` is left out. */
static const struct tfh_value *address_value(const struct tfh_function_call *call,
                                             const struct network *network, const mpz_t address,
                                             int prefix)
{
    static const uint8_t mapped_ipv4[12] = {[10] = 0xff, 0xff};
    uint8_t bytes[16] = {0};
    mpz_export(bytes + 16 - (mpz_sizeinbase(address, 2) + 7) / 8, NULL, 1, 1, 0, 0, address);
    bool is_mapped = memcmp(bytes, mapped_ipv4, sizeof mapped_ipv4) == 0;
    struct tfh_buf out = {.arena = call->arena};
    if (network->bits == 32 || is_mapped)
        tfh_buf_format(&out, "%d.%d.%d.%d", bytes[12], bytes[13], bytes[14], bytes[15]);
    else
        print_ipv6(&out, bytes);
    if (prefix >= 0)
        tfh_buf_format(&out, "/%d", is_mapped ? prefix - 96 : prefix);
    return tfh_string(call->arena, tfh_buf_str(&out));
}

static bool fits_bits(const mpz_t number, int64_t bits)
{
    return mpz_sgn(number) == 0 || (int64_t)mpz_sizeinbase(number, 2) <= bits;
}

static const struct tfh_value *host(struct tfh_function_call *call, const struct network *network,
                                    mpz_t number)
{
    int host_bits = network->bits - network->prefix;
    if (!integer_argument(call, 1, number))
        return NULL;
    /* A negative number counts back from the end. */
    bool is_negative = mpz_sgn(number) < 0;
    if (is_negative)
        mpz_com(number, number);
    if (!fits_bits(number, host_bits))
        return tfh_call_fail(call, 1, "The network has no host with this number.");
    if (is_negative)
        mpz_com(number, number);
    mpz_fdiv_r_2exp(number, number, host_bits);
    mpz_ior(number, number, network->first);
    return address_value(call, network, number, -1);
}

static const struct tfh_value *netmask(struct tfh_function_call *call,
                                       const struct network *network, mpz_t mask)
{
    if (network->bits != 32)
        return tfh_call_fail(call, 0, "Only an IPv4 prefix has a netmask.");
    mpz_set_ui(mask, (uint32_t)(UINT64_MAX << (32 - network->prefix)));
    return address_value(call, network, mask, -1);
}

static const struct tfh_value *subnet(struct tfh_function_call *call, const struct network *network,
                                      mpz_t number)
{
    int64_t more;
    if (!tfh_call_integer(call, 1, &more) || !integer_argument(call, 2, number))
        return NULL;
    if (more > network->bits - network->prefix || more < -network->prefix)
        return tfh_call_fail(call, 1, "The new prefix would not fit an address of %d bits.",
                             network->bits);
    int prefix = network->prefix + (int)more;
    bool has_room = more < 0 || fits_bits(number, more);
    mpz_mul_2exp(number, number, network->bits - prefix);
    mpz_ior(number, number, network->first);
    if (!has_room || !fits_bits(number, network->bits))
        return tfh_call_fail(call, 2, "The new bits are too few for a subnet with this number.");
    return address_value(call, network, number, prefix);
}

static const struct tfh_value *subnets(struct tfh_function_call *call,
                                       const struct network *network, mpz_t offset)
{
    const struct tfh_value **items = tfh_call_items(call, call->n_args - 1);
    for (size_t i = 1; i < call->n_args; i++) {
        int64_t more;
        if (!tfh_call_integer(call, i, &more))
            return NULL;
        if (more < 1 || more > 32 || more > network->bits - network->prefix)
            return tfh_call_fail(call, i,
                                 "A subnet adds from 1 to 32 bits, and must fit an address of %d.",
                                 network->bits);
        int prefix = network->prefix + (int)more, host_bits = network->bits - prefix;
        mpz_cdiv_q_2exp(offset, offset, host_bits);
        if (!fits_bits(offset, more))
            return tfh_call_fail(call, i, "The earlier subnets leave no room for this one.");
        mpz_t address;
        mpz_init(address);
        mpz_mul_2exp(address, offset, host_bits);
        mpz_ior(address, address, network->first);
        items[i - 1] = address_value(call, network, address, prefix);
        mpz_clear(address);
        mpz_add_ui(offset, offset, 1);
        mpz_mul_2exp(offset, offset, host_bits);
    }
    return tfh_container(call->arena, &tfh_string_list_type, NULL, items, call->n_args - 1);
}

static const struct tfh_value *holds(struct tfh_function_call *call, const struct network *network,
                                     mpz_t difference)
{
    struct network inner;
    mpz_init(inner.first);
    bool is_read = network_argument(call, 1, true, &inner);
    mpz_xor(difference, inner.first, network->first);
    mpz_clear(inner.first);
    if (!is_read)
        return NULL;
    if (inner.bits != network->bits)
        return tfh_call_fail(call, 1, "One argument is IPv4, and the other IPv6.");
    return tfh_bool(inner.prefix >= network->prefix &&
                    fits_bits(difference, network->bits - network->prefix));
}

enum network_operation {
    HOST,
    NETMASK,
    SUBNET,
    SUBNETS,
    CONTAINS
};

/* Gives each operation its network and a spare number, and frees both. */
static const struct tfh_value *on_network(struct tfh_function_call *call)
{
    static const struct tfh_value *(*const operations[])(
        struct tfh_function_call *, const struct network *, mpz_t) = {[HOST] = host,
                                                                      [NETMASK] = netmask,
                                                                      [SUBNET] = subnet,
                                                                      [SUBNETS] = subnets,
                                                                      [CONTAINS] = holds};
    struct network network;
    mpz_t spare;
    mpz_inits(network.first, spare, NULL);
    const struct tfh_value *result = NULL;
    if (network_argument(call, 0, false, &network))
        result = operations[call->function->variant](call, &network, spare);
    mpz_clears(network.first, spare, NULL);
    return result;
}

const struct tfh_function tfh_network_functions[] = {
    {TFH_STR_INIT("cidrsubnet"), on_network, STRING, 3, 3, {STRING, NUMBER}, SUBNET},
    {TFH_STR_INIT("cidrhost"), on_network, STRING, 2, 2, {STRING, NUMBER}, HOST},
    {TFH_STR_INIT("cidrsubnets"), on_network, STRING_LIST, 1, MANY, {STRING, NUMBER}, SUBNETS},
    {TFH_STR_INIT("cidrnetmask"), on_network, STRING, 1, 1, {STRING}, NETMASK},
    {TFH_STR_INIT("cidrcontains"),
     on_network,
     BOOL | OR_NULL,
     2,
     2,
     {STRING},
     CONTAINS,
     OPENTOFU_ONLY},
    {.run = NULL},
};
