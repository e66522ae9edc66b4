/* buf.c - growing, draining and formatting into a text buffer. */
#include "base/buf.h"

#include <stdio.h>

#define FIRST_SIZE 64
#define USUAL_TEXT 512
#define STREAM_SIZE ((size_t)64 << 10)

void tfh_buf_flush(struct tfh_buf *buf)
{
    if (buf->drain == NULL || buf->len == 0)
        return;
    buf->drain(buf->sink, (struct tfh_str){buf->ptr, buf->len});
    buf->len = 0;
}

void tfh_buf_make_room(struct tfh_buf *buf, size_t size)
{
    tfh_buf_flush(buf);
    if (size < buf->cap - buf->len)
        return;
    size_t cap = buf->cap > 0 ? buf->cap * 2 : buf->drain != NULL ? STREAM_SIZE : FIRST_SIZE;
    if (cap <= buf->len + size)
        cap = buf->len + size + 1;
    buf->ptr = tfh_grow(buf->arena, buf->ptr, buf->cap, cap);
    buf->cap = cap;
}

void tfh_buf_repeat(struct tfh_buf *buf, char byte, size_t count)
{
    memset(tfh_buf_reserve(buf, count), byte, count);
    buf->len += count;
}

void tfh_buf_integer(struct tfh_buf *buf, int64_t number)
{
    char digits[20];
    size_t start = sizeof digits;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0)
        digits[--start] = '-';
    tfh_buf_add(buf, (struct tfh_str){digits + start, sizeof digits - start});
}

/* Most formats only join texts, which takes vsnprintf several times as long. */
static bool only_joins(const char *format)
{
    for (const char *at = format; (at = strchr(at, '%')) != NULL; at++)
        if (at[1] != 's' && (at[1] != '.' || at[2] != '*' || at[3] != 's'))
            return false;
    return true;
}

static void join(struct tfh_buf *buf, const char *format, va_list args)
{
    for (const char *mark; (mark = strchr(format, '%')) != NULL;
         format = mark + (mark[1] == 's' ? 2 : 4)) {
        int most = mark[1] == 's' ? -1 : va_arg(args, int);
        const char *text = va_arg(args, const char *);
        tfh_buf_add(buf, (struct tfh_str){format, (size_t)(mark - format)});
        if (text != NULL)
            tfh_buf_add(
                buf, (struct tfh_str){text, most < 0 ? strlen(text) : strnlen(text, (size_t)most)});
    }
    tfh_buf_text(buf, format);
    tfh_buf_str(buf);
}

void tfh_buf_vformat(struct tfh_buf *buf, const char *format, va_list args)
{
    if (only_joins(format)) {
        join(buf, format, args);
        return;
    }
    va_list again;
    va_copy(again, args);
    char usual[USUAL_TEXT]; /* vsnprintf is slow when it runs out of room */
    int written = vsnprintf(usual, sizeof usual, format, args);
    if (written < 0)
        tfh_out_of_memory();
    size_t size = (size_t)written;
    char *room = tfh_buf_reserve(buf, size);
    if (size < sizeof usual)
        memcpy(room, usual, size + 1);
    else
        vsnprintf(room, size + 1, format, again);
    buf->len += size;
    va_end(again);
}

void tfh_buf_format(struct tfh_buf *buf, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    tfh_buf_vformat(buf, format, args);
    va_end(args);
}

struct tfh_str tfh_buf_str(struct tfh_buf *buf)
{
    *tfh_buf_reserve(buf, 0) = '\0';
    return (struct tfh_str){buf->ptr, buf->len};
}
