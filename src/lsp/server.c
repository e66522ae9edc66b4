/* server.c - JSON-RPC: check each message, hand it to its method, and send the answer. */
#include "lsp/server.h"

#include "base/limits.h"
#include "lsp/completion.h"
#include "lsp/findings.h"
#include "lsp/hover.h"
#include "lsp/message.h"

enum error_code {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    SERVER_NOT_INITIALIZED = -32002,
};

/* One message, and the answer to it. */
struct exchange {
    struct tfh_server *server;
    struct tfh_arena *arena;
    struct tfh_json params;
    struct tfh_str uri, path;      /* of the document that it names, if any */
    struct tfh_document *document; /* NULL unless that is open */
    struct tfh_json_writer result;
};

static struct tfh_json_writer start_message(struct tfh_arena *arena)
{
    struct tfh_json_writer json = {TFH_NEW(arena, struct tfh_buf)};
    json.out->arena = arena;
    tfh_write_open(&json, '{');
    tfh_write_text(tfh_write_key(&json, "jsonrpc"), "2.0");
    return json;
}

static void send_message(struct tfh_server *server, struct tfh_json_writer *json)
{
    tfh_write_close(json, '}');
    tfh_framing_write(server->out, tfh_buf_str(json->out));
}

/* Never quote what the client sent: it may hold a secret. */
static void send_error(struct tfh_server *server, struct tfh_arena *arena, struct tfh_str id,
                       enum error_code code, const char *text)
{
    struct tfh_json_writer json = start_message(arena);
    tfh_buf_add(tfh_write_raw(tfh_write_key(&json, "id")), id.len > 0 ? id : TFH_STR("null"));
    tfh_write_open(tfh_write_key(&json, "error"), '{');
    tfh_write_integer(tfh_write_key(&json, "code"), code);
    tfh_write_text(tfh_write_key(&json, "message"), text);
    tfh_write_close(&json, '}');
    send_message(server, &json);
}

static void send_diagnostics(struct tfh_server *server, struct tfh_arena *arena,
                             const struct tfh_document *document, bool is_open)
{
    struct tfh_json_writer json = start_message(arena);
    tfh_write_text(tfh_write_key(&json, "method"), "textDocument/publishDiagnostics");
    tfh_write_open(tfh_write_key(&json, "params"), '{');
    tfh_write_string(tfh_write_key(&json, "uri"), document->uri);
    if (is_open && document->version >= 0)
        tfh_write_integer(tfh_write_key(&json, "version"), document->version);
    if (is_open)
        tfh_findings_write(tfh_write_key(&json, "diagnostics"), &server->workspace, arena,
                           document);
    else
        tfh_buf_text(tfh_write_raw(tfh_write_key(&json, "diagnostics")), "[]");
    tfh_write_close(&json, '}');
    send_message(server, &json);
}

void tfh_server_publish(struct tfh_server *server)
{
    struct tfh_arena *arena = tfh_arena_new();
    struct TFH_VEC(const struct tfh_document *) due = {0};
    bool is_any_new = false;
    TFH_EACH (document, server->workspace.documents)
        is_any_new |= (*document)->analysis == NULL;
    TFH_EACH (document, server->workspace.documents) {
        /* A rules file's findings may come from any module. */
        if ((*document)->analysis == NULL ||
            (is_any_new && (*document)->kind == TFH_DOCUMENT_RULES))
            TFH_PUSH(arena, &due, *document);
        if ((*document)->analysis == NULL)
            tfh_workspace_analyse(&server->workspace, *document);
    }
    TFH_EACH (document, due)
        send_diagnostics(server, arena, *document, true);
    tfh_arena_free(arena);
}

/* Each method returns false if its parameters are faulty. */

static bool initialize(struct exchange *exchange)
{
    bool counts_bytes =
        tfh_message_lists(exchange->params, "capabilities.general.positionEncodings", "utf-8");
    exchange->server->is_initialized = true;
    exchange->server->workspace.counts_bytes = counts_bytes;
    tfh_buf_format(tfh_write_raw(&exchange->result),
                   "{\"capabilities\":{\"positionEncoding\":\"%s\","
                   "\"textDocumentSync\":{\"openClose\":true,\"change\":2,\"save\":true},"
                   "\"codeActionProvider\":{\"codeActionKinds\":[\"quickfix\"]},"
                   "\"completionProvider\":{\"triggerCharacters\":[\".\",\"[\",\"\\\"\"]},"
                   "\"hoverProvider\":true},"
                   "\"serverInfo\":{\"name\":\"" PACKAGE_NAME "\",\"version\":\"" PACKAGE_VERSION
                   "\"}}",
                   counts_bytes ? "utf-8" : "utf-16");
    return true;
}

static bool shut_down(struct exchange *exchange)
{
    exchange->server->is_shut_down = true;
    return true;
}

static void put_text(const struct exchange *exchange, struct tfh_str text)
{
    tfh_workspace_put(&exchange->server->workspace, exchange->uri, exchange->path, text,
                      tfh_message_count(exchange->params, "textDocument.version"));
}

static bool did_open(struct exchange *exchange)
{
    struct tfh_str text = tfh_message_string(exchange->params, "textDocument.text");
    if (text.ptr != NULL && exchange->path.len > 0)
        put_text(exchange, text);
    return text.ptr != NULL && exchange->uri.ptr != NULL;
}

static bool apply_change(struct exchange *exchange, struct tfh_json change)
{
    struct tfh_str old = exchange->document->counted.text;
    struct tfh_str text = tfh_message_string(change, "text");
    struct tfh_json range = tfh_message_at(change, "range");
    struct tfh_span span = {0, (uint32_t)old.len};
    if (text.ptr == NULL ||
        (!range.failed && !tfh_range_read(&exchange->document->counted, range, &span)) ||
        old.len - (span.end - span.start) + text.len > TFH_MAX_CONFIG_BYTES)
        return false;
    struct tfh_buf edited = {.arena = exchange->arena};
    tfh_buf_add(&edited, tfh_str_slice(old, 0, span.start));
    tfh_buf_add(&edited, text);
    tfh_buf_add(&edited, tfh_str_slice(old, span.end, old.len));
    put_text(exchange, tfh_buf_str(&edited));
    exchange->document = tfh_workspace_find(&exchange->server->workspace, exchange->path);
    return true;
}

static bool did_change(struct exchange *exchange)
{
    struct tfh_json changes = tfh_message_at(exchange->params, "contentChanges");
    bool is_right = true;
    for (tfh_json_enter(&changes, TFH_JSON_ARRAY);
         is_right && exchange->document != NULL && tfh_json_next(&changes);
         tfh_json_skip(&changes)) {
        struct tfh_arena_mark mark = tfh_arena_mark(exchange->arena);
        is_right = apply_change(exchange, changes);
        tfh_arena_rewind(exchange->arena, mark);
    }
    return is_right && !changes.failed;
}

static bool did_close(struct exchange *exchange)
{
    if (exchange->document != NULL) {
        send_diagnostics(exchange->server, exchange->arena, exchange->document, false);
        tfh_workspace_close(&exchange->server->workspace, exchange->document);
    }
    return exchange->uri.ptr != NULL;
}

static bool disk_changed(struct exchange *exchange)
{
    tfh_workspace_outdate(&exchange->server->workspace);
    return true;
}

static bool code_action(struct exchange *exchange)
{
    struct tfh_span range;
    if (exchange->document == NULL)
        return exchange->uri.ptr != NULL;
    if (!tfh_range_read(&exchange->document->counted, tfh_message_at(exchange->params, "range"),
                        &range))
        return false;
    if (tfh_message_at(exchange->params, "context.only").failed ||
        tfh_message_lists(exchange->params, "context.only", "quickfix"))
        tfh_fixes_write(&exchange->result, &exchange->server->workspace, exchange->arena,
                        exchange->document, range);
    return true;
}

static bool answer_at_position(struct exchange *exchange,
                               void (*write)(struct tfh_json_writer *, struct tfh_question *))
{
    uint32_t offset;
    if (exchange->document == NULL)
        return exchange->uri.ptr != NULL;
    if (!tfh_position_read(&exchange->document->counted,
                           tfh_message_at(exchange->params, "position"), &offset))
        return false;
    struct tfh_question question =
        tfh_question_at(&exchange->server->workspace, exchange->arena, exchange->document, offset);
    write(&exchange->result, &question);
    return true;
}

static bool complete(struct exchange *exchange)
{
    return answer_at_position(exchange, tfh_completion_write);
}

static bool hover(struct exchange *exchange)
{
    return answer_at_position(exchange, tfh_hover_write);
}

static const struct method {
    const char *name;
    bool (*run)(struct exchange *exchange);
    bool is_request;
} methods[] = {
    {"initialize", initialize, true},
    {"shutdown", shut_down, true},
    {"textDocument/codeAction", code_action, true},
    {"textDocument/completion", complete, true},
    {"textDocument/hover", hover, true},
    {"textDocument/didOpen", did_open},
    {"textDocument/didChange", did_change},
    {"textDocument/didClose", did_close},
    {"textDocument/didSave", disk_changed},
    {"workspace/didChangeWatchedFiles", disk_changed},
};

static void run_method(struct tfh_server *server, struct tfh_json message,
                       const struct method *method, struct tfh_str id)
{
    struct tfh_arena *arena = message.arena;
    if (method->run != did_change)
        tfh_server_publish(server);
    struct exchange exchange = {server, arena, tfh_message_at(message, "params")};
    exchange.uri = tfh_message_string(exchange.params, "textDocument.uri");
    exchange.path = tfh_uri_path(arena, exchange.uri);
    exchange.document = tfh_workspace_find(&server->workspace, exchange.path);
    struct tfh_buf result = {.arena = arena};
    exchange.result.out = &result;
    if (!method->run(&exchange)) {
        send_error(server, arena, id, INVALID_PARAMS, "A parameter is missing or faulty.");
    } else if (method->is_request) {
        struct tfh_json_writer json = start_message(arena);
        tfh_buf_add(tfh_write_raw(tfh_write_key(&json, "id")), id);
        tfh_buf_add(tfh_write_raw(tfh_write_key(&json, "result")),
                    result.len > 0 ? tfh_buf_str(&result) : TFH_STR("null"));
        send_message(server, &json);
    }
}

/* As JSON text; empty for a notification. */
static struct tfh_str id_of(struct tfh_json message)
{
    struct tfh_json id = tfh_message_at(message, "id");
    struct tfh_buf text = {.arena = message.arena};
    if (tfh_json_peek(&id) == TFH_JSON_NUMBER)
        tfh_buf_add(&text, tfh_json_number(&id));
    else if (tfh_json_peek(&id) == TFH_JSON_STRING)
        tfh_json_quote(&text, tfh_json_string(&id));
    return tfh_buf_str(&text);
}

static void dispatch(struct tfh_server *server, struct tfh_json message)
{
    struct tfh_arena *arena = message.arena;
    struct tfh_str name = tfh_message_string(message, "method"), id = id_of(message);
    const struct method *method = NULL;
    for (size_t i = 0; i < TFH_COUNT(methods); i++)
        if (tfh_str_is(name, methods[i].name) && methods[i].is_request == (id.len > 0))
            method = &methods[i];
    bool is_start = method != NULL && method->run == initialize;
    if (tfh_str_is(name, "exit"))
        server->has_exited = true;
    else if (name.ptr == NULL)
        send_error(server, arena, id, INVALID_REQUEST, "A message needs a method.");
    else if (method != NULL && is_start != server->is_initialized && !server->is_shut_down)
        run_method(server, message, method, id);
    else if (id.len == 0)
        return; /* a notification gets no answer */
    else if (!server->is_initialized)
        send_error(server, arena, id, SERVER_NOT_INITIALIZED, "initialize comes first.");
    else if (server->is_shut_down || is_start)
        send_error(server, arena, id, INVALID_REQUEST,
                   server->is_shut_down ? "The server is shut down." : "initialize comes once.");
    else
        send_error(server, arena, id, METHOD_NOT_FOUND, "tfhush has no such method.");
}

static void take_frame(struct tfh_server *server, struct tfh_arena *arena, enum tfh_frame frame,
                       struct tfh_str body)
{
    if (frame == TFH_FRAME_NO_LENGTH) {
        send_error(server, arena, TFH_STR(""), PARSE_ERROR, "The headers have no Content-Length.");
    } else if (frame == TFH_FRAME_TOO_LONG) {
        send_error(
            server, arena, TFH_STR(""), INVALID_REQUEST,
            tfh_format(arena, "A message may have at most %zu MiB.", TFH_MAX_CONFIG_BYTES >> 20)
                .ptr);
    } else {
        struct tfh_json message =
            tfh_json_open(arena, NULL, tfh_source_new(arena, TFH_STR("<message>"), body));
        struct tfh_json whole = message;
        tfh_json_skip(&whole);
        if (tfh_json_close(&whole))
            dispatch(server, message);
        else
            send_error(server, arena, TFH_STR(""), PARSE_ERROR, "The message is not JSON.");
    }
}

void tfh_server_receive(struct tfh_server *server, struct tfh_str bytes)
{
    tfh_framing_feed(&server->framing, bytes);
    struct tfh_str body = {0};
    for (enum tfh_frame frame;
         !server->has_exited &&
         (frame = tfh_framing_next(&server->framing, &body)) != TFH_FRAME_NONE;) {
        struct tfh_arena *arena = tfh_arena_new();
        take_frame(server, arena, frame, body);
        tfh_arena_free(arena);
    }
}

void tfh_server_close(struct tfh_server *server)
{
    while (server->workspace.documents.len > 0)
        tfh_workspace_close(&server->workspace, server->workspace.documents.items[0]);
}
