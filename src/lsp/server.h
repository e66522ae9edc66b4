/* server.h - a language server, from bytes in to bytes out.  It neither reads nor waits. */
#ifndef TFH_LSP_SERVER_H
#define TFH_LSP_SERVER_H

#include "lsp/framing.h"
#include "lsp/workspace.h"

/* Start with `out`, `workspace` and `framing`. */
struct tfh_server {
    struct tfh_buf *out;
    struct tfh_workspace workspace;
    struct tfh_framing framing;
    bool is_initialized, is_shut_down, has_exited;
};

/* Answers each message that `bytes` completes. */
void tfh_server_receive(struct tfh_server *server, struct tfh_str bytes);
/* Publishes the diagnostics that edits have outdated.  Call it when no more input waits, so that a
 * burst of edits is linted once. */
void tfh_server_publish(struct tfh_server *server);
void tfh_server_close(struct tfh_server *server);

#endif
