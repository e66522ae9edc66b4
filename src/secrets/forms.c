/* forms.c - the texts by which a secret is recognised: itself, its encodings, and what it holds. */
#include <nettle/base64.h>

#include "base/ascii.h"
#include "base/lanes.h"
#include "changes/document.h"
#include "changes/parts.h"
#include "changes/symbol_text.h"
#include "secrets/copies.h"
#include "secrets/signs.h"
#include "value/number.h"
#include "value/value_json.h"

#define LONGEST_NUMBER 200
#define LONGEST_RECODED 256
#define SHORTEST_BASE64 8
#define MOST_NESTED_TEXTS 3

struct adder {
    struct tfh_arena *arena, *scratch;
    struct tfh_secrets *secrets;
    bool is_by_rule;
    unsigned depth; /* of texts within texts */
};

static void add_secret(struct adder adder, struct tfh_str text);

static void add_text(struct adder adder, struct tfh_str text)
{
    static const char *const too_common[] = {"true", "false", "null", NULL};
    if (text.len >= TFH_SHORTEST_WHOLE && !tfh_str_among(text, too_common))
        TFH_PUSH(adder.arena, adder.secrets,
                 (struct tfh_secret){tfh_str_copy(adder.arena, text), adder.is_by_rule});
}

static bool holds_any(struct tfh_str text, const char *bytes)
{
    for (; *bytes != '\0'; bytes++)
        if (memchr(text.ptr, *bytes, text.len) != NULL)
            return true;
    return false;
}

static inline tfh_lanes is_small(tfh_lanes lanes)
{
    return (tfh_lanes)((lanes >= 'a') & (lanes <= 'z'));
}

static inline tfh_lanes is_capital(tfh_lanes lanes)
{
    return (tfh_lanes)((lanes >= 'A') & (lanes <= 'Z'));
}

/* What upper, lower, base64encode and jsonencode make of a copy that has lost its mark. */
static void add_recoded(struct adder adder, struct tfh_str text)
{
    if (holds_any(text, "\"\\<>&\n\r\t")) {
        struct tfh_buf written = {.arena = adder.scratch};
        tfh_value_write(&written, tfh_string(adder.scratch, text));
        add_text(adder, tfh_str_slice(tfh_buf_str(&written), 1, written.len - 1));
    }
    if (text.len < TFH_SHORTEST_WORD_INSIDE || text.len > LONGEST_RECODED)
        return;
    char room[BASE64_ENCODE_RAW_LENGTH(LONGEST_RECODED)];
    base64_encode_raw(room, text.len, (const uint8_t *)text.ptr);
    add_text(adder, (struct tfh_str){room, BASE64_ENCODE_RAW_LENGTH(text.len)});
    for (int is_lower = 0; is_lower <= 1 && !tfh_is_all_letters(text); is_lower++) {
        if (!(is_lower ? tfh_lanes_any(text, is_capital) : tfh_lanes_any(text, is_small)))
            continue;
        for (size_t at = 0; at < text.len; at++)
            room[at] =
                (char)(is_lower ? tfh_ascii_lower(text.ptr[at]) : tfh_ascii_upper(text.ptr[at]));
        add_text(adder, (struct tfh_str){room, text.len});
    }
}

static bool is_text(struct tfh_str bytes)
{
    for (size_t i = 0; i < bytes.len; i++)
        if (((unsigned char)bytes.ptr[i] < ' ' && !tfh_is_among(bytes.ptr[i], "\t\r\n")) ||
            (i < SHORTEST_BASE64 / 2 && (unsigned char)bytes.ptr[i] >= 0x80))
            return false;
    return true;
}

/* The signs that names and addresses usually have. */
static inline tfh_lanes rules_out_base64(tfh_lanes lanes)
{
    return (tfh_lanes)((lanes == '-') | (lanes == '_') | (lanes == '.') | (lanes == ':'));
}

static struct tfh_str from_base64(struct tfh_arena *arena, struct tfh_str text)
{
    struct base64_decode_ctx context;
    uint8_t start[BASE64_DECODE_LENGTH(SHORTEST_BASE64)];
    size_t len;
    if (text.len < SHORTEST_BASE64 || tfh_lanes_any(text, rules_out_base64))
        return (struct tfh_str){0};
    base64_decode_init(&context);
    if (!base64_decode_update(&context, &len, start, SHORTEST_BASE64, text.ptr) ||
        !is_text((struct tfh_str){(char *)start, len}))
        return (struct tfh_str){0};
    char *bytes = tfh_alloc(arena, BASE64_DECODE_LENGTH(text.len));
    base64_decode_init(&context);
    bool is_sound = base64_decode_update(&context, &len, (uint8_t *)bytes, text.len, text.ptr);
    return (struct tfh_str){bytes, is_sound && is_text((struct tfh_str){bytes, len}) ? len : 0};
}

/* Undoes %41, or with no `prefix`, 41. */
static struct tfh_str from_hex(struct tfh_arena *arena, struct tfh_str text, const char *prefix)
{
    struct tfh_buf out = {.arena = arena};
    while (text.len > 0) {
        struct tfh_str rest = text;
        uint32_t byte = text.ptr[0] == '+' ? ' ' : (unsigned char)text.ptr[0];
        if (tfh_take(&rest, prefix) && tfh_take_hex(&rest, 2, &byte))
            text = rest;
        else if (*prefix != '\0')
            text = tfh_str_slice(text, 1, text.len);
        else
            return (struct tfh_str){0};
        tfh_buf_char(&out, (char)byte);
    }
    return tfh_buf_str(&out);
}

struct tfh_str tfh_text_decode(struct tfh_arena *arena, struct tfh_str text)
{
    if (text.len < SHORTEST_BASE64)
        return (struct tfh_str){0};
    if (holds_any(text, "%+") && holds_any(text, "%:=?")) {
        struct tfh_str plain = from_base64(arena, text);
        return plain.len > 0 ? plain : from_hex(arena, text, "%");
    }
    struct tfh_str plain = from_hex(arena, text, "");
    if (plain.len > 0)
        return is_text(plain) ? plain : (struct tfh_str){0};
    tfh_take(&text, "Basic ");
    return from_base64(arena, text);
}

/* The usual addresses of cloud objects, which look random and are not secret. */
static bool is_object_id(struct tfh_str text)
{
    struct tfh_str digits = text, prefix = tfh_str_cut(&digits, '-');
    uint32_t number;
    return tfh_take(&text, "arn:") || tfh_take(&text, "projects/") ||
           tfh_take(&text, "/subscriptions/") ||
           (tfh_is_all_letters(prefix) && (digits.len == 8 || digits.len == 17) &&
            tfh_take_hex(&digits, 8, &number));
}

/* Unlike us-east-1, postgres15, s3:GetObject and LOG_LEVEL: it has a symbol, a letter right after a
 * digit, or four capitals in a row outside a name like the last. */
static bool looks_random(struct tfh_str text)
{
    bool has_capitals = false;
    for (size_t i = 0, n_capitals = 0; i < text.len; i++) {
        char byte = text.ptr[i];
        if (tfh_is_among(byte, "!#$%&+=?^~") ||
            (i > 0 && tfh_is_digit(text.ptr[i - 1]) && tfh_is_ascii_letter(byte)))
            return true;
        n_capitals = byte >= 'A' && byte <= 'Z' ? n_capitals + 1 : 0;
        has_capitals |= n_capitals >= 4;
    }
    return has_capitals && (tfh_lanes_any(text, is_small) || !holds_any(text, "_"));
}

static void add_parts(struct adder adder, struct tfh_str text);

/* Most of a secret document is settings, such as a port or a region, which also stand in harmless
 * places.  So a part counts only by its name, or by its looks. */
static void add_document(struct adder adder, const struct tfh_value *value, bool is_named_secret)
{
    if (tfh_has_keys(value))
        is_named_secret |= tfh_sounds_secret(
            tfh_primitive_text(adder.scratch, tfh_value_get(value, TFH_STR("name"))));
    for (size_t i = 0; tfh_is_container(value) && i < value->len; i++)
        add_document(adder, value->items[i],
                     !tfh_has_keys(value)
                         ? is_named_secret
                         : !tfh_only_refers(value->keys[i]) &&
                               (is_named_secret || tfh_sounds_secret(value->keys[i])));
    struct tfh_str text = tfh_str_trim(tfh_primitive_text(adder.scratch, value));
    if (text.len == 0 || is_object_id(text))
        return;
    if (is_named_secret || (text.len >= TFH_SHORTEST_INSIDE && looks_random(text)))
        add_secret(adder, text);
    else
        add_parts(adder, text);
}

/* Such as the lines of a key, or the fields of a connection string.  Names are left out. */
static void add_odd_words(struct adder adder, struct tfh_str text)
{
    for (size_t at = 0, end; at < text.len; at = end + 1) {
        for (end = at; end < text.len && !tfh_is_among(text.ptr[end], " \t\r\n\"';,&<>=:@?()[]{}");)
            end++;
        struct tfh_str word = tfh_str_slice(text, at, end);
        bool is_name = end + 1 < text.len && tfh_is_among(text.ptr[end], "=>:") &&
                       (text.ptr[end] != '=' || !tfh_is_among(text.ptr[end + 1], "=\r\n")) &&
                       (text.ptr[end] != ':' || text.ptr[end + 1] == ' ');
        if (word.len >= TFH_SHORTEST_WORD_INSIDE && word.len < text.len && !is_name &&
            !is_object_id(word) && looks_random(word) && !holds_any(word, "$") &&
            tfh_str_find(word, TFH_STR("-----")) == TFH_NOT_FOUND)
            add_text(adder, word);
    }
}

/* In `diff`, a secret may be an expression, whose literals also stand in others. */
static void add_literals(struct adder adder, struct tfh_str text)
{
    for (bool is_code = false; text.len > 0;) {
        size_t sign = tfh_symbol_sign_find(text), end = sign < text.len ? sign : text.len;
        struct tfh_str piece = tfh_str_slice(text, 0, end);
        if (!is_code && !holds_any(piece, " "))
            add_document(adder, tfh_string(adder.scratch, piece), false);
        text = tfh_str_slice(text, end, text.len);
        is_code = tfh_take(&text, TFH_SYMBOL_OPEN) || tfh_take(&text, TFH_SYMBOL_INNER_OPEN);
        if (!is_code && text.len > 0)
            text = tfh_str_slice(text, TFH_SYMBOL_SIGN_SIZE, text.len);
    }
}

static void add_parts(struct adder adder, struct tfh_str text)
{
    if (adder.depth++ == MOST_NESTED_TEXTS)
        return;
    if (tfh_symbol_sign_find(text) != TFH_NOT_FOUND)
        add_literals(adder, text);
    if (tfh_scheme_length(text) > 0)
        add_secret(adder, tfh_str_slice(text, tfh_scheme_length(text), text.len));
    struct tfh_str decoded = from_base64(adder.scratch, text);
    if (decoded.len > 0)
        add_secret(adder, decoded);
    if (decoded.len > 0 || !holds_any(text, ":=[<\n"))
        return;
    const struct tfh_value *document =
        tfh_document_open(adder.scratch, tfh_string(adder.scratch, text));
    if (document != NULL)
        add_document(adder, document, false);
    if (document != NULL && tfh_is_among(text.ptr[0], "{["))
        return;
    struct tfh_strs credentials = tfh_credentials_in(adder.scratch, text);
    TFH_EACH (credential, credentials) {
        add_secret(adder, *credential);
        if (holds_any(*credential, "%"))
            add_secret(adder, from_hex(adder.scratch, *credential, "%"));
    }
    if (document == NULL)
        add_odd_words(adder, text);
}

static void add_secret(struct adder adder, struct tfh_str text)
{
    if (text.len < TFH_SHORTEST_WHOLE)
        return;
    add_text(adder, tfh_str_trim(text));
    add_recoded(adder, text);
    add_parts(adder, text);
}

struct tfh_str tfh_primitive_text(struct tfh_arena *arena, const struct tfh_value *value)
{
    if (value == NULL || !tfh_is_present(value) || value->kind != TFH_NUMBER)
        return value != NULL && tfh_is_present(value) && value->kind == TFH_STRING
                   ? tfh_text(value)
                   : (struct tfh_str){0};
    struct tfh_buf digits = {.arena = arena};
    tfh_number_print(&digits, value);
    return digits.len <= LONGEST_NUMBER ? tfh_buf_str(&digits) : (struct tfh_str){0};
}

/* One secret mostly stands on both sides of a change, and a kept value in many changes. */
static void add_unless_recent(struct tfh_gathering *gathering, struct tfh_str text, bool is_by_rule)
{
    size_t *recent = &gathering->recent[tfh_str_hash(text) % TFH_COUNT(gathering->recent)];
    struct tfh_secrets *secrets = &gathering->secrets;
    if (*recent > gathering->first && secrets->items[*recent - 1].is_by_rule == is_by_rule &&
        tfh_str_eq(secrets->items[*recent - 1].text, text))
        return;
    size_t next = secrets->len;
    add_secret((struct adder){gathering->arena, gathering->scratch, secrets, is_by_rule}, text);
    if (secrets->len > next && tfh_str_eq(secrets->items[next].text, text))
        *recent = next + 1;
}

void tfh_secrets_add(struct tfh_gathering *gathering, const struct tfh_value *value,
                     bool is_by_rule)
{
    if (!tfh_is_container(value))
        add_unless_recent(gathering, tfh_primitive_text(gathering->scratch, value), is_by_rule);
    else
        TFH_EACH (item, *value)
            tfh_secrets_add(gathering, *item, is_by_rule);
}
