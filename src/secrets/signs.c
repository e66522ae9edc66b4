/* signs.c - recognise secrets by their names, and by their place in a text. */
#include "secrets/signs.h"

#include "base/ascii.h"

#define LONGEST_NAME 64
#define SHORTEST_LONE_TOKEN 16 /* in https://TOKEN@host, as against ssh://git@host */

/* A bit for each small letter.  Unrolled, that of a literal is a constant. */
__attribute__((always_inline)) static inline uint32_t letters_of(const char *word)
{
    uint32_t letters = 0;
    size_t len = strlen(word);
#pragma GCC unroll 16
    for (size_t i = 0; i < len; i++)
        letters |= 1U << (word[i] - 'a');
    return letters;
}

bool tfh_sounds_secret(struct tfh_str name)
{
    static const char *const parts[] = {
        "password",   "passwd",        "passphrase",       "secret",    "token",
        "credential", "privatekey",    "apikey",           "accesskey", "accountkey",
        "sharedkey",  "licensekey",    "signingkey",       "masterkey", "clientkey",
        "connstr",    "encryptionkey", "connectionstring", "webhook",   "authorization",
        "sshkey"};
    static const char *const endings[] = {"pass", "pwd", "pw", "psk", "dsn", "auth", "sig"};
    char letters[LONGEST_NAME];
    struct tfh_str plain = {letters, 0};
    uint32_t seen = 0;
    for (size_t i = name.len > LONGEST_NAME ? name.len - LONGEST_NAME : 0; i < name.len; i++) {
        bool is_letter = tfh_is_ascii_letter(name.ptr[i]);
        letters[plain.len] = (char)(name.ptr[i] | 0x20);
        seen |= (uint32_t)is_letter << ((name.ptr[i] - 1) & 31);
        plain.len += is_letter;
    }
#pragma GCC unroll 32
    for (size_t i = 0; i < TFH_COUNT(parts); i++)
        if ((letters_of(parts[i]) & ~seen) == 0 &&
            tfh_str_find(plain, tfh_str_of(parts[i])) != TFH_NOT_FOUND)
            return true;
#pragma GCC unroll 8
    for (size_t i = 0; i < TFH_COUNT(endings); i++)
        if (tfh_str_ends(plain, tfh_str_of(endings[i])))
            return true;
    return false;
}

bool tfh_only_refers(struct tfh_str key)
{
    static const char *const endings[] = {"name", "arn", "ref", "from", "path", "file", "type"};
    for (size_t i = 0; i < TFH_COUNT(endings); i++) {
        size_t len = strlen(endings[i]);
        if (key.len >= len &&
            tfh_str_eq_nocase(tfh_str_slice(key, key.len - len, key.len), tfh_str_of(endings[i])))
            return true;
    }
    return false;
}

bool tfh_names_secret(struct tfh_str name)
{
    return tfh_sounds_secret(name) && !tfh_only_refers(name);
}

static inline size_t skip(struct tfh_str text, size_t at, const char *bytes)
{
    while (at < text.len && tfh_is_among(text.ptr[at], bytes))
        at++;
    return at;
}

static inline size_t skip_to(struct tfh_str text, size_t at, const char *bytes)
{
    while (at < text.len && !tfh_is_among(text.ptr[at], bytes))
        at++;
    return at;
}

/* Of scheme://user:password@host, or of MySQL's user:password@tcp(host). */
static struct tfh_str password_in(struct tfh_str word)
{
    size_t end = word.len, start = tfh_str_find(word, TFH_STR("://"));
    while (end > 0 && word.ptr[end - 1] != '@')
        end--;
    if (end-- == 0)
        return (struct tfh_str){0};
    if (start < end)
        start += strlen("://");
    else if (tfh_str_starts(tfh_str_slice(word, end, word.len), TFH_STR("@tcp(")))
        start = 0;
    else
        return (struct tfh_str){0};
    size_t mark = skip_to(word, start, ":/@");
    if (word.ptr[mark] == ':')
        return tfh_str_slice(word, mark + 1, end);
    return tfh_str_slice(word, start,
                         mark == end && end - start >= SHORTEST_LONE_TOKEN ? end : start);
}

size_t tfh_scheme_length(struct tfh_str text)
{
    static const char *const schemes[] = {"Bearer ", "Basic ", "Token ", "token "};
    for (size_t i = 0; i < TFH_COUNT(schemes); i++)
        if (tfh_str_starts(text, tfh_str_of(schemes[i])))
            return strlen(schemes[i]);
    return 0;
}

/* What the name that ends at `at` is set to: name=value, "name": value or <name>value. */
static struct tfh_str value_after(struct tfh_str text, size_t at)
{
    size_t sign = skip(text, at, "\"' \t");
    if (sign + 1 >= text.len || !tfh_is_among(text.ptr[sign], "=:>") ||
        (text.ptr[at] == ':' && text.ptr[at + 1] != ' ')) /* as in an ARN */
        return (struct tfh_str){0};
    size_t start = skip(text, sign + 1, " \t");
    start += tfh_scheme_length(tfh_str_slice(text, start, text.len));
    if (start < text.len && tfh_is_among(text.ptr[start], "\"'{")) {
        char closer[] = {(char)(text.ptr[start] == '{' ? '}' : text.ptr[start]), '\n', '\0'};
        return tfh_str_slice(text, start + 1, skip_to(text, start + 1, closer));
    }
    return tfh_str_slice(text, start,
                         skip_to(text, start, text.ptr[sign] == '>' ? "<\n" : "; &\r\n"));
}

struct tfh_strs tfh_credentials_in(struct tfh_arena *arena, struct tfh_str text)
{
    struct tfh_strs found = {0};
    bool has_address = tfh_str_find(text, TFH_STR("@")) != TFH_NOT_FOUND;
    for (size_t at = 0, end; has_address && at < text.len; at = end + 1) {
        end = skip_to(text, at, " \t\r\n\"'");
        struct tfh_str password = password_in(tfh_str_slice(text, at, end));
        if (password.len > 0)
            TFH_PUSH(arena, &found, password);
    }
    for (size_t at = 0, end; at < text.len; at = end + 1) {
        for (end = at;
             end < text.len && (tfh_is_ascii_word(text.ptr[end]) || text.ptr[end] == '-');)
            end++;
        size_t sign = end > at ? skip(text, end, "\"' \t") : text.len;
        if (sign == text.len || !tfh_is_among(text.ptr[sign], "=:>") ||
            !tfh_sounds_secret(tfh_str_slice(text, at, end)))
            continue;
        struct tfh_str value = value_after(text, end);
        if (value.len > 0) {
            TFH_PUSH(arena, &found, value);
            end = (size_t)(value.ptr - text.ptr) + value.len;
        }
    }
    return found;
}

bool tfh_import_id_may_be_secret(const struct tfh_resource_schema *schema)
{
    if (schema == NULL)
        return true;
    TFH_EACH (member, *schema->shape)
        if (member->flags & TFH_MEMBER_SENSITIVE && !(member->flags & TFH_MEMBER_OPTIONAL))
            return true;
    return false;
}
