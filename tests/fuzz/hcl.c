/* hcl.c - libFuzzer target: parse a text in every way, evaluate what parses, and print it all. */
#include <stdlib.h>

#include "base/disk.h"
#include "eval/eval.h"
#include "report/diagnostics.h"
#include "report/tree.h"
#include "syntax/parse.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define MOST_LABELS 2

/* A call that names a file could read anything on the machine. */
static bool may_read_files(struct tfh_str text)
{
    return tfh_str_find(text, TFH_STR("file")) != TFH_NOT_FOUND;
}

static void check_span(void *source, const struct tfh_expr *expr)
{
    if (expr->span.start > expr->span.end ||
        expr->span.end > ((const struct tfh_source *)source)->text.len)
        abort();
    tfh_expr_children(expr, check_span, source);
}

static void try_expr(struct tfh_diags *diags, const struct tfh_source *source,
                     const struct tfh_expr *expr, bool is_sound)
{
    check_span((void *)source, expr);
    if (!is_sound || may_read_files(source->text))
        return;
    struct tfh_eval eval = {.arena = diags->arena,
                            .diags = diags,
                            .source = source,
                            .phase = TFH_PHASE_PLAN,
                            .fs = &tfh_disk};
    tfh_evaluate(&eval, expr);
    tfh_evaluate_type(&eval, expr);
}

static void try_body(struct tfh_diags *diags, const struct tfh_body *body, bool is_sound)
{
    TFH_EACH (attribute, body->attributes) {
        try_expr(diags, attribute->source, attribute->expr, is_sound);
        struct tfh_blocks blocks = {0};
        for (size_t n_labels = 0; body->is_json && n_labels <= MOST_LABELS; n_labels++)
            tfh_json_blocks(diags->arena, diags, attribute, n_labels, &blocks);
    }
    TFH_EACH (block, body->blocks)
        try_body(diags, &block->body, is_sound);
}

static void try_file(struct tfh_diags *diags, struct tfh_buf *out, struct tfh_str name,
                     struct tfh_str text)
{
    size_t known = diags->len;
    struct tfh_parsed_file file = {tfh_source_new(diags->arena, name, text)};
    file.body = tfh_parse_file(diags->arena, diags, file.source);
    try_body(diags, file.body, diags->len == known);
    tfh_report_tree(out, diags->arena, file, false);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct tfh_str text = {(const char *)data, size};
    struct tfh_arena *arena = tfh_arena_new();
    struct tfh_diags diags = {.arena = arena};
    struct tfh_buf out = {.arena = tfh_arena_child(arena)};
    try_file(&diags, &out, TFH_STR("fuzz.tf"), text);
    try_file(&diags, &out, TFH_STR("fuzz.tf.json"), text);

    const struct tfh_source *source = tfh_source_new(arena, TFH_STR("fuzz"), text);
    const struct tfh_expr *expr = tfh_parse_expression(arena, &diags, source);
    try_expr(&diags, source, expr, expr->kind != TFH_EXPR_INVALID);
    expr = tfh_parse_template(arena, &diags, source);
    try_expr(&diags, source, expr, expr->kind != TFH_EXPR_INVALID);

    struct tfh_masked_diags masked = tfh_diags_mask(
        &diags, tfh_pool_new(diags.arena, 1, (struct tfh_progress){0}), (struct tfh_secrecy){0});
    tfh_report_diagnostics(&out, masked, (struct tfh_text_style){true, 40});
    tfh_report_verdict_json(&out, masked);
    tfh_arena_free(arena);
    return 0;
}
