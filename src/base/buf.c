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

static inline void add_digits(struct tfh_buf *buf, uint64_t number, unsigned base)
{
    char digits[20];
    size_t start = sizeof digits;
    do {
        digits[--start] = "0123456789abcdef"[number % base];
        number /= base;
    } while (number > 0);
    tfh_buf_add(buf, (struct tfh_str){digits + start, sizeof digits - start});
}

void tfh_buf_integer(struct tfh_buf *buf, int64_t number)
{
    if (number < 0)
        tfh_buf_char(buf, '-');
    add_digits(buf, number < 0 ? -(uint64_t)number : (uint64_t)number, 10);
}

TFH_PRINTF(2, 0) static void print(struct tfh_buf *buf, const char *format, va_list args)
{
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

/* Most formats only join texts and counts, which takes vsnprintf several times as long.  It gets
 * the rest of the format from the first other conversion on. */
void tfh_buf_vformat(struct tfh_buf *buf, const char *format, va_list args)
{
    for (const char *mark; (mark = strchr(format, '%')) != NULL;) {
        tfh_buf_add(buf, (struct tfh_str){format, (size_t)(mark - format)});
        bool has_limit = mark[1] == '.' && mark[2] == '*', is_size = mark[1] == 'z';
        const char *letter = mark + 1 + (has_limit ? 2 : is_size);
        if (*letter == 's') {
            int most = has_limit ? va_arg(args, int) : -1;
            const char *text = va_arg(args, const char *);
            if (text != NULL)
                tfh_buf_add(buf, (struct tfh_str){text, most < 0 ? strlen(text)
                                                                 : strnlen(text, (size_t)most)});
        } else if (*letter == 'u' && !has_limit) {
            add_digits(buf, is_size ? va_arg(args, size_t) : va_arg(args, unsigned), 10);
        } else if (*letter == 'p') {
            add_digits(buf, (uintptr_t)va_arg(args, void *), 16);
        } else {
            format = mark; /* clang checks only a format that is the parameter itself */
            print(buf, format, args);
            return;
        }
        format = letter + 1;
    }
    tfh_buf_text(buf, format);
    tfh_buf_str(buf);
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
