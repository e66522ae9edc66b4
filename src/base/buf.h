/* buf.h - text under construction.
 *
 * `(struct tfh_buf){.arena = arena}` grows in the arena.  With a `drain`, the buffer hands its
 * bytes over when it is full and starts again, so the same writers build a string or feed a stream.
 */
#ifndef TFH_BUF_H
#define TFH_BUF_H

#include "base/str.h"

struct tfh_buf {
    struct tfh_arena *arena;
    char *ptr;
    size_t len, cap;
    void (*drain)(void *sink, struct tfh_str bytes);
    void *sink;
};

void tfh_buf_make_room(struct tfh_buf *buf, size_t size);

/* Returns room for `size` more bytes and a NUL.  The caller adds what it wrote to `len`. */
static inline char *tfh_buf_reserve(struct tfh_buf *buf, size_t size)
{
    if (size >= buf->cap - buf->len)
        tfh_buf_make_room(buf, size);
    return buf->ptr + buf->len;
}

static inline void tfh_buf_add(struct tfh_buf *buf, struct tfh_str text)
{
    if (text.len == 0)
        return;
    memcpy(tfh_buf_reserve(buf, text.len), text.ptr, text.len);
    buf->len += text.len;
}

static inline void tfh_buf_text(struct tfh_buf *buf, const char *text)
{
    tfh_buf_add(buf, tfh_str_of(text));
}

static inline void tfh_buf_char(struct tfh_buf *buf, char byte)
{
    *tfh_buf_reserve(buf, 1) = byte;
    buf->len++;
}

/* Between double quotes, as it is. */
static inline void tfh_buf_add_in_quotes(struct tfh_buf *buf, struct tfh_str text)
{
    char *room = tfh_buf_reserve(buf, text.len + 2);
    buf->len += text.len + 2;
    room[0] = room[text.len + 1] = '"';
    if (text.len > 0)
        memcpy(room + 1, text.ptr, text.len);
}

void tfh_buf_repeat(struct tfh_buf *buf, char byte, size_t count);
void tfh_buf_integer(struct tfh_buf *buf, int64_t number);
TFH_PRINTF(2, 3) void tfh_buf_format(struct tfh_buf *buf, const char *format, ...);
TFH_PRINTF(2, 0) void tfh_buf_vformat(struct tfh_buf *buf, const char *format, va_list args);

/* The text so far, followed by a NUL. */
struct tfh_str tfh_buf_str(struct tfh_buf *buf);
/* Hands what is left to the drain. */
void tfh_buf_flush(struct tfh_buf *buf);

#endif
