/* identifier.c - which characters make a name. */
#include "syntax/tree.h"

#include <utf8proc.h>

#include "syntax/text.h"

/* Unicode's ID_Start and ID_Continue. */
static bool is_name_character(int32_t code, bool is_first)
{
    if (code == 0x2E2F)
        return false;
    if (code == 0x1885 || code == 0x1886 || code == 0x2118 || code == 0x212E || code == 0x309B ||
        code == 0x309C)
        return true;
    switch (utf8proc_category(code)) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LT:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
    case UTF8PROC_CATEGORY_NL:
        return true;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_ND:
    case UTF8PROC_CATEGORY_PC:
        return !is_first;
    default:
        return !is_first && (code == 0xB7 || code == 0x387 || code == 0x19DA ||
                             (code >= 0x1369 && code <= 0x1371));
    }
}

size_t tfh_identifier_length(struct tfh_str text)
{
    size_t at = 0;
    while (at < text.len) {
        unsigned char byte = (unsigned char)text.ptr[at];
        if (tfh_is_ascii_letter(byte) || byte == '_' ||
            (at > 0 && (tfh_is_digit(byte) || byte == '-'))) {
            at++;
            continue;
        }
        if (byte < 0x80)
            break;
        struct tfh_character character = tfh_character_at(text, at);
        if (character.code < 0 || !is_name_character(character.code, at == 0))
            break;
        at += character.size;
    }
    return at;
}

static inline tfh_lanes is_unusual_in_name(tfh_lanes lanes)
{
    return (tfh_lanes)(((lanes < 'a') | (lanes > 'z')) & (lanes != '_'));
}

bool tfh_is_identifier(struct tfh_str text)
{
    return text.len > 0 &&
           (!tfh_lanes_any(text, is_unusual_in_name) || tfh_identifier_length(text) == text.len);
}

struct tfh_str tfh_take_identifier(struct tfh_str *rest)
{
    struct tfh_str name = tfh_str_slice(*rest, 0, tfh_identifier_length(*rest));
    *rest = tfh_str_slice(*rest, name.len, rest->len);
    return name;
}
