/* diagnostics.c - mask the texts of diagnostics, and find the secrets in the sources they quote. */
#include "secrets/diagnostics.h"

#include "base/ascii.h"
#include "secrets/quotes/in_broken.h"
#include "secrets/quotes/in_source.h"

#define SHORTEST_PIECE 3
#define NEARBY 256 /* bytes around a diagnostic's place */

static void mask_texts(struct tfh_arena *arena, const struct tfh_known_secrets *known,
                       struct tfh_diag *diag)
{
    diag->summary = tfh_scrub_text(arena, known, diag->summary);
    diag->detail = tfh_scrub_text(arena, known, diag->detail);
    diag->fix.description = tfh_scrub_text(arena, known, diag->fix.description);
    diag->fix.edits.items =
        tfh_copy(arena, diag->fix.edits.items, diag->fix.edits.len * sizeof(struct tfh_edit));
    TFH_EACH (edit, diag->fix.edits)
        edit->text = tfh_scrub_text(arena, known, edit->text);
}

static bool is_plain_word(struct tfh_str word)
{
    for (size_t i = 0; i < word.len; i++)
        if ((word.ptr[i] < 'a' || word.ptr[i] > 'z') &&
            (i > 0 || !tfh_is_ascii_letter(word.ptr[i])))
            return false;
    return true;
}

/* A message about a secret may name a piece of it: in quotes, or as a word that is not English. */
static struct tfh_str without_pieces(struct tfh_arena *arena, struct tfh_str message,
                                     struct tfh_str secret)
{
    struct tfh_buf out = {.arena = arena};
    bool is_quoted = false, was_masked = false;
    for (size_t at = 0, end; at < message.len; at = end) {
        for (end = at; end < message.len && (tfh_is_ascii_word(message.ptr[end]) ||
                                             (unsigned char)message.ptr[end] >= 0x80);)
            end++;
        struct tfh_str word = tfh_str_slice(message, at, end += end == at);
        is_quoted ^= word.ptr[0] == '"';
        bool is_piece = word.len >= SHORTEST_PIECE && (is_quoted || !is_plain_word(word)) &&
                        tfh_str_find(secret, word) != TFH_NOT_FOUND;
        if (!is_piece || !was_masked)
            tfh_buf_add(&out, is_piece ? TFH_STR(TFH_SECRET_MASK) : word);
        was_masked = is_piece;
    }
    return tfh_buf_str(&out);
}

bool tfh_summary_is_plain(struct tfh_arena *arena, const struct tfh_diag *diag)
{
    return tfh_str_eq(without_pieces(arena, diag->summary, diag->summary), diag->summary);
}

static void mask_pieces(struct tfh_arena *arena, struct tfh_diag *diag)
{
    const struct tfh_spans *secrets = &diag->source->secrets;
    size_t index = tfh_secrets_after(secrets, diag->span.start);
    if (index == secrets->len || secrets->items[index].start >= diag->span.end ||
        diag->source->is_secret)
        return;
    struct tfh_span span = secrets->items[index];
    if (diag->span.start > span.start + NEARBY)
        span.start = diag->span.start - NEARBY;
    if (span.end > span.start + 2 * NEARBY)
        span.end = span.start + 2 * NEARBY;
    struct tfh_str secret = tfh_source_text(diag->source, span);
    diag->summary = without_pieces(arena, diag->summary, secret);
    diag->detail = without_pieces(arena, diag->detail, secret);
    struct tfh_str description = without_pieces(arena, diag->fix.description, secret);
    if (!tfh_str_eq(description, diag->fix.description))
        diag->fix = (struct tfh_fix){0};
}

struct source_copies TFH_VEC(struct tfh_source *);

/* The one copy of `*source`, or NULL. */
static const struct tfh_source *copy_of(struct tfh_arena *arena,
                                        const struct tfh_source *const *source,
                                        struct tfh_table *copies, struct source_copies *quoted)
{
    if (*source == NULL)
        return NULL;
    void **slot = tfh_table_slot(arena, copies, TFH_KEY(*source));
    if (*slot == NULL) {
        struct tfh_source *copy = *slot = tfh_copy(arena, *source, sizeof **source);
        struct tfh_spans *spans = &copy->secrets;
        spans->items = tfh_copy(arena, spans->items, spans->len * sizeof *spans->items);
        spans->cap = spans->len;
        TFH_PUSH(arena, quoted, copy);
    }
    return *slot;
}

static bool is_later_notice(struct tfh_arena *arena, struct tfh_table *rules,
                            const struct tfh_diag *diag)
{
    return diag->severity == TFH_NOTICE && diag->rule != NULL &&
           tfh_table_add(arena, rules, tfh_str_of(diag->rule), diag) != NULL;
}

static void search_source(void *sources, size_t index, struct tfh_worker *worker)
{
    struct tfh_source *source = ((struct tfh_source **)sources)[index];
    source->secrets = tfh_source_secrets(worker->arena, source);
}

struct tfh_masked_diags tfh_diags_mask(const struct tfh_diags *diags, struct tfh_pool *pool,
                                       struct tfh_secrecy secrecy)
{
    struct tfh_arena *arena = diags->arena;
    struct tfh_diags sorted = {
        arena, tfh_copy(arena, diags->items, diags->len * sizeof *diags->items), diags->len};
    struct tfh_table copies = {0}, unsearched_copies = {0}, notice_rules = {0};
    struct source_copies quoted = {0}, unsearched = {0};
    tfh_diags_sort(&sorted);
    TFH_EACH (diag, sorted) {
        if (secrecy.sums_notices && is_later_notice(arena, &notice_rules, diag))
            continue;
        copy_of(arena, &diag->source, &copies, &quoted);
        copy_of(arena, &diag->related.source, &copies, &quoted);
    }
    struct tfh_diags masked = {
        arena, tfh_copy(arena, sorted.items, sorted.len * sizeof *sorted.items), sorted.len};
    for (size_t i = 0; i < masked.len; i++) {
        struct tfh_diag *diag = &masked.items[i];
        TFH_EACH (known, secrecy.values)
            mask_texts(arena, known, diag);
        diag->related.source = tfh_table_get(&copies, TFH_KEY(diag->related.source));
        diag->source = tfh_table_get(&copies, TFH_KEY(diag->source));
        if (diag->source == NULL)
            diag->source = copy_of(arena, &sorted.items[i].source, &unsearched_copies, &unsearched);
    }
    TFH_EACH (source, unsearched) {
        (*source)->is_secret = true;
        (*source)->secrets = tfh_source_secrets(arena, *source);
    }
    TFH_EACH (configuration, secrecy.configurations)
        tfh_configuration_find_secrets(arena, *configuration, &copies);
    TFH_EACH (source, quoted) {
        TFH_EACH (known, secrecy.values)
            if (!(*source)->is_secret)
                tfh_secrets_locate(arena, known, (*source)->text, &(*source)->secrets);
        if (!(*source)->is_secret && !tfh_is_configuration_name((*source)->path))
            tfh_broken_find_secrets(arena, NULL, NULL, *source); /* a template, say */
    }
    tfh_pool_run(pool, "Masking", quoted.len, search_source, quoted.items);
    TFH_EACH (diag, masked)
        if (diag->source != NULL)
            mask_pieces(arena, diag);
    tfh_diags_sort(&masked);
    struct tfh_masked_diags result = {arena, masked.items, masked.len};
    TFH_EACH (diag, masked)
        result.counts[diag->severity]++;
    return result;
}
