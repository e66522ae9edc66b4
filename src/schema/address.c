/* address.c - providers' source addresses. */
#include "schema/address.h"

#include "base/ascii.h"
#include "base/file.h"

static bool is_part(struct tfh_str part, const char *punctuation)
{
    for (size_t i = 0; i < part.len; i++) {
        unsigned char byte = (unsigned char)part.ptr[i];
        if (byte < 0x80 && !tfh_is_ascii_alphanumeric(byte) && !tfh_is_among(byte, punctuation))
            return false;
    }
    return part.len > 0;
}

struct tfh_str tfh_provider_source(struct tfh_arena *arena, struct tfh_str source)
{
    static const char *const public_hosts[] = {"registry.terraform.io", "registry.opentofu.org",
                                               NULL};
    struct tfh_str name = tfh_str_lower(arena, source);
    size_t n_slashes = 0;
    for (size_t i = 0; i < name.len; i++)
        n_slashes += name.ptr[i] == '/';
    struct tfh_str host = n_slashes > 1 ? tfh_str_cut(&name, '/') : tfh_str_of(public_hosts[0]);
    /* "-" is how states and schemas from before Terraform 0.13 say that none was given. */
    struct tfh_str owner = n_slashes > 0 ? tfh_str_cut(&name, '/') : TFH_STR("-");
    if (!is_part(host, "-.:") || !is_part(owner, "-_") || !is_part(name, "-_"))
        return (struct tfh_str){0};
    if (!tfh_str_among(host, public_hosts))
        return tfh_format(arena, "%.*s/%.*s/%.*s", TFH_ARG(host), TFH_ARG(owner), TFH_ARG(name));
    if (tfh_str_is(owner, "-")) {
        if (tfh_str_is(name, "terraform"))
            return TFH_STR(TFH_BUILTIN_PROVIDER);
        owner = TFH_STR("hashicorp");
    }
    return tfh_format(arena, "%.*s/%.*s", TFH_ARG(owner), TFH_ARG(name));
}

struct tfh_str tfh_provider_name(struct tfh_str source)
{
    return tfh_filename_base(source);
}
