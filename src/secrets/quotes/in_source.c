/* in_source.c - sensitive defaults and arguments, found without a tree. */
#include "secrets/quotes/in_source.h"

#include "base/ascii.h"
#include "base/suggest.h"
#include "secrets/signs.h"
#include "syntax/json.h"
#include "syntax/scanner.h"
#include "syntax/text.h"
#include "syntax/tree.h"

struct token_scan {
    struct tfh_arena *arena;
    const struct tfh_source *source;
    struct tfh_str text;
    struct tfh_spans found;

    /* The latest token, in native syntax. */
    enum tfh_hcl_tokentype token, last;
    struct tfh_span span;
    size_t depth;
    struct tfh_scanner *scanner;
};

static const char *const top_level_words[] = {
    "action", "check",    "data",    "ephemeral", "import",    "locals",   "module", "moved",
    "output", "provider", "removed", "resource",  "terraform", "variable", NULL};

/* What a variable block may hold that is no secret. */
static const char *const harmless_words[] = {"const",     "deprecated", "description",
                                             "ephemeral", "nullable",   "sensitive",
                                             "type",      "validation", NULL};

static void hide(struct token_scan *search, size_t start, size_t end)
{
    TFH_PUSH(search->arena, &search->found, (struct tfh_span){(uint32_t)start, (uint32_t)end});
}

static size_t skip(const struct token_scan *search, size_t offset, const char *bytes)
{
    return offset + strspn(search->text.ptr + offset, bytes);
}

static bool is_in_word(char byte)
{
    return tfh_is_ascii_word(byte) || byte == '-';
}

/* The end of the first whole `word` between the offsets, or TFH_NOT_FOUND. */
static size_t find_word(const struct token_scan *search, const char *word, size_t start, size_t end)
{
    while (start < end) {
        size_t at = tfh_str_find(tfh_str_slice(search->text, start, end), tfh_str_of(word));
        if (at == TFH_NOT_FOUND)
            break;
        at += start;
        start = at + strlen(word);
        if ((at == 0 || !is_in_word(search->text.ptr[at - 1])) &&
            !is_in_word(search->text.ptr[start]))
            return start;
    }
    return TFH_NOT_FOUND;
}

/* The byte before the blanks before `offset`; a line break at the start of the text. */
static char byte_before(const struct token_scan *search, size_t offset)
{
    while (offset > 0 && tfh_is_among(search->text.ptr[offset - 1], " \t"))
        offset--;
    return offset > tfh_source_start(search->source) ? search->text.ptr[offset - 1] : '\n';
}

/* Where the value starts of the first `word` that is set, or TFH_NOT_FOUND. */
static size_t find_setting(const struct token_scan *search, const char *word, size_t start,
                           size_t end)
{
    while ((start = find_word(search, word, start, end)) != TFH_NOT_FOUND) {
        size_t sign = skip(search, start, "\"' \t\r\n"), value = skip(search, start, " \t");
        if (tfh_is_among(search->text.ptr[sign], "=:"))
            return skip(search, sign + 1, " \t\r\n");
        if (tfh_is_among(byte_before(search, start - strlen(word)), "\r\n{,"))
            return value; /* its "=" was forgotten */
    }
    return TFH_NOT_FOUND;
}

static bool sets_flag(const struct token_scan *search, const char *word, size_t start, size_t end)
{
    while ((start = find_setting(search, word, start, end)) != TFH_NOT_FOUND)
        if (!tfh_str_starts(tfh_str_slice(search->text, start, search->text.len), TFH_STR("false")))
            return true;
    return false;
}

static bool says_sensitive(const struct token_scan *search, size_t start, size_t end)
{
    return sets_flag(search, "sensitive", start, end) || sets_flag(search, "ephemeral", start, end);
}

/* Native syntax */

static void advance(struct token_scan *search)
{
    search->last = search->token;
    search->token = tfh_scan(search->scanner, &search->span);
    int nesting = tfh_token_nesting(search->token);
    if (nesting > 0)
        search->depth++;
    else if (nesting < 0 && search->depth > 0)
        search->depth--;
}

static void start_at(struct token_scan *search, size_t offset)
{
    tfh_scanner_seek(search->scanner, (uint32_t)offset);
    search->depth = 0;
    search->token = TFH_TOKEN_END;
    advance(search);
}

/* Whether the token starts the next top-level block, or ends the text. */
static bool at_next_block(const struct token_scan *search)
{
    if (search->token != TFH_TOKEN_NAME || search->scanner->depth > 0)
        return search->token == TFH_TOKEN_END;
    char next = search->text.ptr[skip(search, search->span.end, " \t")];
    if (search->last == TFH_TOKEN_NEWLINE && search->text.ptr[search->span.start - 1] == '\n' &&
        tfh_str_among(tfh_source_text(search->source, search->span), top_level_words))
        return tfh_is_among(next, "\"{") || is_in_word(next);
    return search->depth == 0 && tfh_is_among(next, "\"{") &&
           tfh_is_among(search->text.ptr[search->span.end], " \t{");
}

static bool at_item_end(const struct token_scan *search)
{
    bool separates = search->token == TFH_TOKEN_NEWLINE || search->token == TFH_TOKEN_COMMA;
    return (separates && search->depth <= 1) ||
           (search->token == TFH_TOKEN_CLOSE_BRACE && search->depth == 0) || at_next_block(search);
}

/* Passes over an item that is no secret, but for the defaults in its type.  One that lacks a
 * closing quote or bracket may also have swallowed the variable's default. */
static void read_harmless_item(struct token_scan *search, bool is_type)
{
    size_t start = search->span.start;
    uint64_t in_parens = 0; /* a bit for each open bracket */
    for (advance(search); !at_item_end(search); advance(search)) {
        int nesting = tfh_token_nesting(search->token);
        if (nesting != 0)
            in_parens = nesting < 0 ? in_parens >> 1
                                    : in_parens << 1 | (search->token == TFH_TOKEN_OPEN_PAREN);
        if (!is_type || search->token != TFH_TOKEN_COMMA || (in_parens & 1) == 0)
            continue;
        size_t value = skip(search, search->span.end, " "), depth = search->depth;
        while (search->depth >= depth && !at_next_block(search))
            advance(search);
        hide(search, value, search->span.start);
        if (search->depth >= depth)
            break;
        in_parens >>= 1;
    }
    size_t swallowed = find_setting(search, "default", start, search->span.start);
    if (swallowed != TFH_NOT_FOUND)
        hide(search, swallowed, search->span.start);
}

/* Whether the word is an argument's name, perhaps misspelt, and not a piece of a broken value. */
static bool is_argument_name(struct tfh_str word)
{
    struct tfh_suggestion near = {.given = word};
    tfh_suggest(&near, TFH_STR("default"));
    for (const char *const *known = harmless_words; *known != NULL; known++)
        tfh_suggest(&near, tfh_str_of(*known));
    return near.best.len > 0 || tfh_str_is(word, "default");
}

static void read_variable_item(struct token_scan *search)
{
    struct tfh_str word = tfh_source_text(search->source, search->span);
    size_t start = search->span.start;
    if (search->token == TFH_TOKEN_NAME) {
        char next = search->text.ptr[skip(search, search->span.end, " \t")];
        if (tfh_is_among(next, "={") && tfh_str_among(word, harmless_words)) {
            read_harmless_item(search, tfh_str_is(word, "type"));
            return;
        }
        if (is_argument_name(word))
            start = skip(search, search->span.end, " \t=:");
    }
    do
        advance(search);
    while (!at_item_end(search));
    size_t end = search->span.start;
    while (end > start && tfh_is_among(search->text.ptr[end - 1], " \t\r"))
        end--;
    hide(search, start, end);
}

/* Reads from after the word "variable" up to the next block, and returns where that starts. */
static size_t read_variable(struct token_scan *search, size_t start)
{
    size_t known = search->found.len;
    start_at(search, start);
    while (search->token != TFH_TOKEN_OPEN_BRACE && search->token != TFH_TOKEN_NEWLINE &&
           search->token != TFH_TOKEN_END)
        advance(search);
    size_t swallowed = find_setting(search, "default", start, search->span.start);
    if (swallowed != TFH_NOT_FOUND)
        hide(search, swallowed, search->span.start);

    search->depth = 1;
    for (advance(search); !at_next_block(search);) {
        if (at_item_end(search))
            advance(search);
        else
            read_variable_item(search);
    }
    if (!says_sensitive(search, start, search->span.start))
        search->found.len = known;
    return search->span.start;
}

static void find_variables(struct token_scan *search)
{
    for (size_t at = 0;
         (at = find_word(search, "variable", at, search->text.len)) != TFH_NOT_FOUND;) {
        size_t next = skip(search, at, " \t");
        next += tfh_identifier_length(tfh_str_slice(search->text, next, search->text.len));
        char opener = search->text.ptr[skip(search, next, " \t")];
        if (tfh_is_among(byte_before(search, at - strlen("variable")), "\r\n}/\xBF") &&
            (tfh_is_among(opener, "\"'{") || (unsigned char)opener >= 0x80))
            at = read_variable(search, at);
    }
}

/* The end of the arguments after the parenthesis at `paren`.  Where they hold a mistake, their
 * closing parenthesis may be part of the secret. */
static size_t native_arguments_end(struct token_scan *search, size_t paren)
{
    bool is_broken = false;
    for (start_at(search, paren); search->depth > 0 && !at_next_block(search); advance(search))
        is_broken |= search->token >= TFH_TOKEN_STRAY ||
                     (search->token == TFH_TOKEN_NAME && search->last == TFH_TOKEN_STRING &&
                      search->text.ptr[search->span.start - 1] == '"');
    size_t end = search->span.start;
    if (search->token != TFH_TOKEN_CLOSE_PAREN || is_broken)
        while (end < search->text.len && search->text.ptr[end] != '\n')
            end++;
    return end;
}

/* An old password is often kept in a comment. */
static void find_in_comments(struct token_scan *search)
{
    for (size_t at = 0; (at += strcspn(search->text.ptr + at, "#/")) < search->text.len; at++) {
        struct tfh_str rest =
            tfh_str_slice(search->text, tfh_text_line_start(search->text, at), search->text.len);
        struct tfh_str line = tfh_str_cut(&rest, '\n');
        at = search->text.len - rest.len - 1;
        size_t hash = tfh_str_find(line, TFH_STR("#")), start = tfh_str_find(line, TFH_STR("//"));
        if (start > hash || (start != TFH_NOT_FOUND && start > 0 && line.ptr[start - 1] == ':'))
            start = hash;
        if (start == TFH_NOT_FOUND)
            continue;
        struct tfh_strs found =
            tfh_credentials_in(search->arena, tfh_str_slice(line, start, line.len));
        TFH_EACH (secret, found) {
            size_t offset = (size_t)(secret->ptr - search->text.ptr);
            hide(search, offset, offset + secret->len);
        }
    }
}

/* JSON syntax */

/* The end of the string that holds `offset`. */
static size_t json_string_end(const struct token_scan *search, size_t offset)
{
    while (offset < search->text.len && search->text.ptr[offset] != '"')
        offset += search->text.ptr[offset] == '\\' ? 2 : 1;
    return offset;
}

static void find_json_defaults(struct token_scan *search, struct tfh_json *json)
{
    enum tfh_json_kind kind = tfh_json_peek(json);
    if (kind == TFH_JSON_ARRAY) {
        for (tfh_json_enter(json, kind); tfh_json_next(json);)
            find_json_defaults(search, json);
        return;
    }
    if (kind != TFH_JSON_OBJECT) {
        tfh_json_skip(json);
        return;
    }
    struct tfh_span value = {0};
    bool is_sensitive = false;
    struct tfh_str key;
    for (tfh_json_enter(json, kind); tfh_json_next_key(json, &key);) {
        uint32_t start = tfh_json_offset(json);
        find_json_defaults(search, json);
        if (tfh_str_is(key, "default"))
            value = (struct tfh_span){value.end > 0 ? value.start : start, tfh_json_offset(json)};
        else if (tfh_str_is(key, "sensitive") || tfh_str_is(key, "ephemeral"))
            is_sensitive |= !tfh_is_among(search->text.ptr[start], "f{[");
    }
    if (is_sensitive)
        hide(search, value.start, value.end);
}

/* Returns whether the text is sound JSON.  If not, nothing tells where a default ends. */
static bool find_json_variables(struct token_scan *search)
{
    struct tfh_json json = tfh_json_open(search->arena, NULL, search->source);
    find_json_defaults(search, &json);
    if (tfh_json_close(&json))
        return true;
    size_t end = search->text.len, value = find_word(search, "default", 0, end);
    if (value != TFH_NOT_FOUND && (find_word(search, "sensitive", 0, end) != TFH_NOT_FOUND ||
                                   find_word(search, "ephemeral", 0, end) != TFH_NOT_FOUND))
        hide(search, skip(search, value + (search->text.ptr[value] == '"'), ": "), end);
    return false;
}

/* Both */

static void find_all(struct token_scan *search)
{
    bool is_json = tfh_source_is_json(search->source), is_sound = true;
    if (is_json) {
        is_sound = find_json_variables(search);
    } else {
        find_variables(search);
        find_in_comments(search);
    }

    for (size_t at = 0;
         (at = find_word(search, "sensitive", at, search->text.len)) != TFH_NOT_FOUND;) {
        size_t paren = skip(search, at, " \t\r\n");
        bool is_prose = paren > at && is_in_word(byte_before(search, at - strlen("sensitive")));
        if (search->text.ptr[paren] != '(' || is_prose)
            continue;
        at = !is_json   ? native_arguments_end(search, paren)
             : is_sound ? json_string_end(search, paren)
                        : search->text.len;
        hide(search, paren + 1, at);
    }
}

static int compare_starts(const void *left, const void *right)
{
    const struct tfh_span *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

static void merge(struct tfh_spans *spans)
{
    TFH_SORT(*spans, compare_starts);
    size_t kept = 0;
    TFH_EACH (span, *spans) {
        if (span->end <= span->start)
            continue;
        if (kept == 0 || span->start > spans->items[kept - 1].end)
            spans->items[kept++] = *span;
        else if (span->end > spans->items[kept - 1].end)
            spans->items[kept - 1].end = span->end;
    }
    spans->len = kept;
}

struct tfh_spans tfh_source_secrets(struct tfh_arena *arena, const struct tfh_source *source)
{
    struct tfh_scanner scanner; /* too big to clear */
    struct token_scan search = {arena, source, source->text, .scanner = &scanner};
    tfh_scanner_start(&scanner, source->text, TFH_SCAN_CODE);
    TFH_EACH (span, source->secrets)
        hide(&search, span->start, span->end);
    if (source->is_secret)
        hide(&search, 0, source->text.len);
    else
        find_all(&search);
    merge(&search.found);
    return search.found;
}

size_t tfh_secrets_after(const struct tfh_spans *secrets, uint32_t offset)
{
    size_t low = 0, high = secrets->len;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (secrets->items[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
