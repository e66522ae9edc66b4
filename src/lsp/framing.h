/* framing.h - cut a stream of bytes into the protocol's messages: headers, an empty line, a body.
 */
#ifndef TFH_LSP_FRAMING_H
#define TFH_LSP_FRAMING_H

#include "base/buf.h"

enum tfh_frame {
    TFH_FRAME_NONE, /* more bytes are needed */
    TFH_FRAME_MESSAGE,
    TFH_FRAME_NO_LENGTH,
    TFH_FRAME_TOO_LONG, /* its body is passed over as it comes, and never held */
};

/* Start with `{.pending.arena = arena}`. */
struct tfh_framing {
    struct tfh_buf pending;
    size_t at;     /* in `pending`: what lies before it is done with */
    size_t length; /* of the body that is due, or that is left to pass over */
    enum {
        TFH_BEFORE_HEADERS,
        TFH_BEFORE_LENGTH,
        TFH_AFTER_LENGTH,
        TFH_IN_BODY,
        TFH_IN_LONG_BODY
    } state;
};

void tfh_framing_feed(struct tfh_framing *framing, struct tfh_str bytes);
/* `*body` is good until the next feed. */
enum tfh_frame tfh_framing_next(struct tfh_framing *framing, struct tfh_str *body);

void tfh_framing_write(struct tfh_buf *out, struct tfh_str body);

#endif
