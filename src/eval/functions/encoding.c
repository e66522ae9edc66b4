/* encoding.c - base64, gzip, URL escapes and character sets. */
#include "eval/functions/encoding.h"

#include <iconv.h>
#include <nettle/base64.h>
#define ZLIB_CONST
#include <zlib.h>

#include "syntax/text.h"

const struct tfh_value *tfh_call_base64(struct tfh_function_call *call, struct tfh_str bytes)
{
    size_t len = BASE64_ENCODE_RAW_LENGTH(bytes.len);
    if (!tfh_call_afford(call, len, 1))
        return NULL;
    char *text = tfh_alloc(call->arena, len);
    if (len > 0)
        base64_encode_raw(text, bytes.len, (const uint8_t *)bytes.ptr);
    return tfh_string(call->arena, (struct tfh_str){text, len});
}

static int sextet_of(char digit)
{
    if (tfh_is_ascii_letter(digit))
        return digit <= 'Z' ? digit - 'A' : digit - 'a' + 26;
    if (tfh_is_digit(digit))
        return digit - '0' + 52;
    if (digit == '+')
        return 62;
    return digit == '/' ? 63 : -1;
}

/* Nettle's decoder differs from Terraform's: it skips blanks, and refuses stray final bits. */
bool tfh_base64_decode(struct tfh_arena *arena, struct tfh_str text, struct tfh_str *bytes)
{
    char *out = tfh_alloc(arena, text.len);
    size_t len = 0, digits = 0, padding = 0;
    uint32_t bits = 0;
    for (size_t i = 0; i < text.len; i++) {
        padding += text.ptr[i] == '=';
        if (text.ptr[i] == '\r' || text.ptr[i] == '\n' || text.ptr[i] == '=')
            continue;
        int sextet = sextet_of(text.ptr[i]);
        if (sextet < 0 || padding > 0)
            return false;
        bits = bits << 6 | (uint32_t)sextet;
        if (digits % 4 != 0)
            out[len++] = (char)(bits >> (6 - 2 * (digits % 4)));
        digits++;
    }
    *bytes = (struct tfh_str){out, len};
    return padding <= 2 && (digits + padding) % 4 == 0;
}

bool tfh_call_unbase64(struct tfh_function_call *call, struct tfh_str *bytes)
{
    if (tfh_base64_decode(call->arena, tfh_call_text(call, 0), bytes))
        return true;
    tfh_call_fail(call, 0, "The text is not padded, standard base64.");
    return false;
}

static const struct tfh_value *decoded_text(struct tfh_function_call *call, struct tfh_str bytes)
{
    if (!tfh_is_utf8(bytes))
        return tfh_call_fail(call, 0, "The decoded bytes are not UTF-8 text.");
    return tfh_call_string(call, bytes);
}

static const struct tfh_value *base64encode(struct tfh_function_call *call)
{
    return tfh_call_base64(call, tfh_call_text(call, 0));
}

static const struct tfh_value *base64decode(struct tfh_function_call *call)
{
    struct tfh_str bytes;
    return tfh_call_unbase64(call, &bytes) ? decoded_text(call, bytes) : NULL;
}

/* Go compresses to different bytes than zlib, and a guess would show as a false change. */
static const struct tfh_value *base64gzip(struct tfh_function_call *call)
{
    return tfh_call_unknown(call, &tfh_string_type, TFH_UNSURE_FUNCTION);
}

static const struct tfh_value *base64gunzip(struct tfh_function_call *call)
{
    enum {
        GZIP_HEADER = 16
    };
    struct tfh_str bytes;
    if (!tfh_call_unbase64(call, &bytes))
        return NULL;
    z_stream stream = {.next_in = (const Bytef *)bytes.ptr, .avail_in = (uInt)bytes.len};
    if (inflateInit2(&stream, GZIP_HEADER + MAX_WBITS) != Z_OK)
        tfh_out_of_memory();
    struct tfh_buf out = {.arena = call->arena};
    int status = Z_OK;
    for (bool fits = true; status == Z_OK && fits;) {
        char piece[4096];
        stream.next_out = (Bytef *)piece;
        stream.avail_out = sizeof piece;
        status = inflate(&stream, Z_NO_FLUSH);
        if (status == Z_STREAM_END && stream.avail_in > 0)
            status = inflateReset(&stream);
        fits = tfh_call_add(call, &out, (struct tfh_str){piece, sizeof piece - stream.avail_out});
    }
    inflateEnd(&stream);
    if (call->eval->is_exhausted)
        return NULL;
    if (status != Z_STREAM_END)
        return tfh_call_fail(call, 0, "The decoded bytes are not whole gzip data.");
    return decoded_text(call, tfh_buf_str(&out));
}

static const struct tfh_value *urlencode(struct tfh_function_call *call)
{
    static const char hex[] = "0123456789ABCDEF";
    struct tfh_str text = tfh_call_text(call, 0);
    if (!tfh_call_afford(call, text.len, 3))
        return NULL;
    struct tfh_buf out = {.arena = call->arena};
    for (size_t i = 0; i < text.len; i++) {
        unsigned char byte = (unsigned char)text.ptr[i];
        if (tfh_is_ascii_word(byte) || byte == '-' || byte == '.' || byte == '~' || byte == ' ')
            tfh_buf_char(&out, (char)(byte == ' ' ? '+' : byte));
        else
            tfh_buf_add(&out, (struct tfh_str){(char[]){'%', hex[byte >> 4], hex[byte & 15]}, 3});
    }
    return tfh_string(call->arena, tfh_buf_str(&out));
}

static const struct tfh_value *urldecode(struct tfh_function_call *call)
{
    struct tfh_str text = tfh_call_text(call, 0);
    struct tfh_buf out = {.arena = call->arena};
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] != '%') {
            tfh_buf_char(&out, (char)(text.ptr[i] == '+' ? ' ' : text.ptr[i]));
            continue;
        }
        struct tfh_str digits = tfh_str_slice(text, i + 1, text.len);
        uint32_t byte;
        if (!tfh_take_hex(&digits, 2, &byte))
            return tfh_call_fail(call, 0, "Two hexadecimal digits must follow each %%.");
        tfh_buf_char(&out, (char)byte);
        i += 2;
    }
    return decoded_text(call, tfh_buf_str(&out));
}

/* Appends `bytes`, turned from one character set into another. */
static bool recode(struct tfh_function_call *call, struct tfh_buf *out, struct tfh_str bytes,
                   struct tfh_str from, struct tfh_str to)
{
    struct tfh_str name = tfh_call_text(call, 1);
    if (!tfh_call_afford(call, bytes.len + 4, 4))
        return false;
    /* iconv would take "" for the locale's set, and "//" for options. */
    bool is_name = name.len > 0 && tfh_str_find(name, TFH_STR("/")) == TFH_NOT_FOUND;
    iconv_t converter =
        is_name ? iconv_open(tfh_cstr(call->arena, to), tfh_cstr(call->arena, from)) : NULL;
    if (!is_name || (intptr_t)converter == -1) {
        tfh_call_fail(call, 1, "%s is not the IANA name of a character set that this system has.",
                      tfh_call_quote(call, name));
        return false;
    }
    size_t room = 8 * bytes.len + 16, left = room;
    char *in = (char *)bytes.ptr, *next = tfh_buf_reserve(out, room);
    bool is_done = (bytes.len == 0 || iconv(converter, &in, &bytes.len, &next, &left) == 0) &&
                   iconv(converter, NULL, NULL, &next, &left) == 0;
    iconv_close(converter);
    out->len += room - left;
    if (!is_done)
        tfh_call_fail(call, 0, "The text holds characters that %s does not have.",
                      tfh_call_quote(call, name));
    return is_done;
}

/* Terraform's plain UTF-16 is big-endian, and iconv's is the machine's. */
static const struct tfh_value *textencodebase64(struct tfh_function_call *call)
{
    struct tfh_str name = tfh_call_text(call, 1), text = tfh_call_text(call, 0);
    struct tfh_buf out = {.arena = call->arena};
    if (tfh_str_eq_nocase(name, TFH_STR("UTF-16"))) {
        name = TFH_STR("UTF-16BE");
        tfh_buf_text(&out, "\xfe\xff");
    }
    if (!recode(call, &out, text, TFH_STR("UTF-8"), name))
        return NULL;
    return tfh_call_base64(call, tfh_buf_str(&out));
}

static const struct tfh_value *textdecodebase64(struct tfh_function_call *call)
{
    struct tfh_str name = tfh_call_text(call, 1), bytes;
    if (!tfh_call_unbase64(call, &bytes))
        return NULL;
    if (tfh_str_eq_nocase(name, TFH_STR("UTF-16")))
        name = !tfh_take(&bytes, "\xfe\xff") && tfh_take(&bytes, "\xff\xfe") ? TFH_STR("UTF-16LE")
                                                                             : TFH_STR("UTF-16BE");
    struct tfh_buf out = {.arena = call->arena};
    if (!recode(call, &out, bytes, name, TFH_STR("UTF-8")))
        return NULL;
    if (tfh_str_find(tfh_buf_str(&out), TFH_STR("\xef\xbf\xbd")) != TFH_NOT_FOUND)
        return tfh_call_fail(call, 0,
                             "The text holds U+FFFD, the sign of a character that was lost.");
    return decoded_text(call, tfh_buf_str(&out));
}

const struct tfh_function tfh_encoding_functions[] = {
    {TFH_STR_INIT("base64decode"), base64decode, STRING, 1, 1, {STRING}},
    {TFH_STR_INIT("base64encode"), base64encode, STRING, 1, 1, {STRING}},
    {TFH_STR_INIT("urlencode"), urlencode, STRING, 1, 1, {STRING}},
    {TFH_STR_INIT("base64gzip"), base64gzip, STRING, 1, 1, {STRING}},
    {TFH_STR_INIT("textencodebase64"), textencodebase64, STRING, 2, 2, {STRING}},
    {TFH_STR_INIT("textdecodebase64"), textdecodebase64, STRING, 2, 2, {STRING}},
    {TFH_STR_INIT("urldecode"), urldecode, STRING, 1, 1, {STRING}, 0, OPENTOFU_ONLY},
    {TFH_STR_INIT("base64gunzip"), base64gunzip, STRING, 1, 1, {STRING}, 0, OPENTOFU_ONLY},
    {.run = NULL},
};
