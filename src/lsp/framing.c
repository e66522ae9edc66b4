/* framing.c - read headers line by line, and find the next message after a faulty one. */
#include "lsp/framing.h"

#include "base/ascii.h"
#include "base/limits.h"

#define LENGTH_HEADER "Content-Length:"
#define LONGEST_HEADER 1024

void tfh_framing_feed(struct tfh_framing *framing, struct tfh_str bytes)
{
    struct tfh_buf *pending = &framing->pending;
    if (framing->at > 0) {
        pending->len -= framing->at;
        memmove(pending->ptr, pending->ptr + framing->at, pending->len);
        framing->at = 0;
    }
    tfh_buf_add(pending, bytes);
}

/* The header may stand anywhere in its line: after a wrong length, the end of a body precedes it.
 */
static bool read_length(struct tfh_str line, size_t *length)
{
    size_t digits = line.len;
    while (digits > 0 && tfh_is_digit(line.ptr[digits - 1]))
        digits--;
    struct tfh_str name = tfh_str_trim(tfh_str_slice(line, 0, digits));
    size_t name_len = sizeof LENGTH_HEADER - 1;
    if (digits == line.len || name.len < name_len ||
        !tfh_str_eq_nocase(tfh_str_slice(name, name.len - name_len, name.len),
                           TFH_STR(LENGTH_HEADER)))
        return false;
    for (*length = 0; digits < line.len; digits++) {
        if (*length > UINT32_MAX / 10)
            return false; /* no body that long will come, so waiting for its end would be for ever
                           */
        *length = *length * 10 + (size_t)(line.ptr[digits] - '0');
    }
    return true;
}

static enum tfh_frame read_header(struct tfh_framing *framing, struct tfh_str line)
{
    if (line.len > 0) {
        if (read_length(line, &framing->length))
            framing->state = TFH_AFTER_LENGTH;
        else if (framing->state == TFH_BEFORE_HEADERS)
            framing->state = TFH_BEFORE_LENGTH;
    } else if (framing->state == TFH_BEFORE_LENGTH) {
        framing->state = TFH_BEFORE_HEADERS;
        return TFH_FRAME_NO_LENGTH;
    } else if (framing->state == TFH_AFTER_LENGTH) {
        bool fits = framing->length <= TFH_MAX_CONFIG_BYTES;
        framing->state = fits ? TFH_IN_BODY : TFH_IN_LONG_BODY;
        return fits ? TFH_FRAME_NONE : TFH_FRAME_TOO_LONG;
    }
    return TFH_FRAME_NONE;
}

enum tfh_frame tfh_framing_next(struct tfh_framing *framing, struct tfh_str *body)
{
    for (enum tfh_frame frame;;) {
        struct tfh_str rest =
            tfh_str_slice(tfh_buf_str(&framing->pending), framing->at, framing->pending.len);
        if (framing->state >= TFH_IN_BODY) {
            bool is_kept = framing->state == TFH_IN_BODY;
            if (rest.len < framing->length) {
                framing->length -= is_kept ? 0 : rest.len;
                framing->at += is_kept ? 0 : rest.len;
                return TFH_FRAME_NONE;
            }
            *body = tfh_str_slice(rest, 0, framing->length);
            framing->at += framing->length;
            framing->state = TFH_BEFORE_HEADERS;
            frame = is_kept ? TFH_FRAME_MESSAGE : TFH_FRAME_NONE;
        } else {
            size_t end = tfh_str_find(rest, TFH_STR("\n"));
            if (end == TFH_NOT_FOUND) {
                framing->at += rest.len > LONGEST_HEADER ? rest.len - LONGEST_HEADER : 0;
                return TFH_FRAME_NONE;
            }
            framing->at += end + 1;
            size_t start = end > LONGEST_HEADER ? end - LONGEST_HEADER : 0;
            frame = read_header(framing, tfh_str_trim(tfh_str_slice(rest, start, end)));
        }
        if (frame != TFH_FRAME_NONE)
            return frame;
    }
}

void tfh_framing_write(struct tfh_buf *out, struct tfh_str body)
{
    tfh_buf_format(out, LENGTH_HEADER " %zu\r\n\r\n", body.len);
    tfh_buf_add(out, body);
}
