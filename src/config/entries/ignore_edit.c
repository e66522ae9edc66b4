/* ignore_edit.c - rewrite, remove and add entries without disturbing the text around them. */
#include "config/entries/ignore_edit.h"

#include "config/module.h"
#include "syntax/json.h"

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static uint32_t skip_blanks(const struct tfh_source *source, uint32_t at)
{
    while (is_blank(source->text.ptr[at]))
        at++;
    return at;
}

static uint32_t back_over_blanks(const struct tfh_source *source, uint32_t at)
{
    while (at > 0 && is_blank(source->text.ptr[at - 1]))
        at--;
    return at;
}

static bool opens_line(const struct tfh_source *source, uint32_t at)
{
    at = back_over_blanks(source, at);
    return at == 0 || source->text.ptr[at - 1] == '\n';
}

/* The blanks before `at`, which opens its line. */
static struct tfh_str indent_of(const struct tfh_source *source, uint32_t at)
{
    return tfh_str_slice(source->text, back_over_blanks(source, at), at);
}

/* The length of the line end at `at`, or 0. */
static uint32_t line_end_at(const struct tfh_source *source, uint32_t at)
{
    const char *text = source->text.ptr + at;
    return text[0] == '\n' ? 1 : text[0] == '\r' && text[1] == '\n' ? 2 : 0;
}

/* The line end above the line that `at` opens. */
static const char *line_end_above(const struct tfh_source *source, uint32_t at)
{
    at = back_over_blanks(source, at);
    return at >= 2 && source->text.ptr[at - 2] == '\r' ? "\r\n" : "\n";
}

/* The first byte from `at` on that is neither white space nor in a comment. */
static uint32_t next_token(const struct tfh_source *source, uint32_t at)
{
    for (;;) {
        struct tfh_str rest = tfh_str_slice(source->text, at, source->text.len);
        struct tfh_str closing = TFH_STR("\n");
        if (rest.len > 0 && (is_blank(*rest.ptr) || *rest.ptr == '\r' || *rest.ptr == '\n')) {
            at++;
            continue;
        }
        if (tfh_str_starts(rest, TFH_STR("/*")))
            closing = TFH_STR("*/");
        else if (!tfh_opens_comment(rest))
            return at;
        size_t opening = closing.len;
        size_t len = tfh_str_find(tfh_str_slice(rest, opening, rest.len), closing);
        at += len != TFH_NOT_FOUND ? opening + len + closing.len : rest.len;
    }
}

/* It skips strings but does not parse, so it may say yes wrongly. */
static bool has_comment(const struct tfh_source *source, struct tfh_span span)
{
    const char *text = source->text.ptr;
    bool in_string = false;
    for (uint32_t at = span.start; at < span.end; at++) {
        if (in_string && text[at] == '\\')
            at++;
        else if (text[at] == '"')
            in_string = !in_string;
        else if (!in_string && tfh_opens_comment(tfh_str_slice(source->text, at, span.end)))
            return true;
    }
    return false;
}

static struct tfh_str in_syntax(struct tfh_arena *arena, const struct tfh_source *source,
                                struct tfh_str text)
{
    if (!tfh_source_is_json(source))
        return text;
    struct tfh_buf out = {.arena = arena};
    tfh_json_quote(&out, text);
    return tfh_buf_str(&out);
}

static void edit(struct tfh_diags *diags, struct tfh_diag *diag, enum tfh_safety safety,
                 struct tfh_str description, struct tfh_span span, struct tfh_str text)
{
    if (safety == TFH_FIX_MANUAL || has_comment(diag->source, span))
        tfh_fix_describe(diags, diag, description);
    else
        tfh_diag_edit(diags, diag, safety, description, (struct tfh_edit){span, text});
}

void tfh_fix_describe(struct tfh_diags *diags, struct tfh_diag *diag, struct tfh_str description)
{
    diag->fix = (struct tfh_fix){TFH_FIX_MANUAL, tfh_str_copy(diags->arena, description)};
}

void tfh_fix_rewrite(struct tfh_diags *diags, struct tfh_diag *diag, enum tfh_safety safety,
                     struct tfh_span span, struct tfh_str text)
{
    text = in_syntax(diags->arena, diag->source, tfh_str_copy(diags->arena, text));
    edit(diags, diag, safety, tfh_format(diags->arena, "Write %s", text.ptr), span, text);
}

void tfh_fix_respell(struct tfh_diags *diags, struct tfh_diag *diag, enum tfh_safety safety,
                     const struct tfh_expr *expr, struct tfh_spelling spelling)
{
    struct tfh_arena *arena = diags->arena;
    struct tfh_str text = tfh_path_format(arena, spelling.path);
    const char *shown = in_syntax(arena, diag->source, text).ptr;
    if (spelling.certainty == TFH_SPELLING_CLEAR)
        tfh_fix_rewrite(diags, diag, safety, expr->span, text);
    else if (spelling.certainty == TFH_SPELLING_GUESS)
        tfh_fix_describe(diags, diag, tfh_format(arena, "Write %s, if that is meant", shown));
    else if (spelling.certainty == TFH_SPELLING_WIDER)
        tfh_fix_describe(diags, diag, tfh_format(arena, "Write %s, to ignore all of it", shown));
}

void tfh_fix_bracket(struct tfh_diags *diags, struct tfh_diag *diag, const struct tfh_expr *expr)
{
    struct tfh_str written = tfh_source_text(diag->source, expr->span);
    struct tfh_str list = tfh_format(diags->arena, "[%.*s]", TFH_ARG(written));
    tfh_diag_edit(diags, diag, TFH_FIX_SAFE, TFH_STR("Put it in brackets"),
                  (struct tfh_edit){expr->span, list});
}

void tfh_fix_make_all(struct tfh_diags *diags, struct tfh_diag *diag,
                      const struct tfh_ignore_list *list)
{
    const char *description = tfh_source_is_json(diag->source) ? "Write \"ignore_changes\": \"all\""
                                                               : "Write ignore_changes = all";
    edit(diags, diag, TFH_FIX_SAFE, tfh_str_of(description), list->attribute->expr->span,
         in_syntax(diags->arena, diag->source, TFH_STR("all")));
}

/* `span`, with its line if it has one to itself, and else with the blanks on one side. */
static struct tfh_span with_its_space(const struct tfh_source *source, struct tfh_span span)
{
    uint32_t before = back_over_blanks(source, span.start), after = skip_blanks(source, span.end);
    uint32_t line_end = line_end_at(source, after);
    if (opens_line(source, span.start) && line_end > 0)
        return (struct tfh_span){before, after + line_end};
    if (!opens_line(source, span.start) && (line_end > 0 || source->text.ptr[after] == ']'))
        return (struct tfh_span){before, span.end};
    return (struct tfh_span){span.start, after};
}

/* Where the comma after `expr` is, or 0. */
static uint32_t comma_after(const struct tfh_source *source, const struct tfh_expr *expr)
{
    uint32_t at = next_token(source, expr->span.end);
    return source->text.ptr[at] == ',' ? at : 0;
}

void tfh_fix_remove_entry(struct tfh_diags *diags, struct tfh_diag *diag, enum tfh_safety safety,
                          const struct tfh_ignore_list *list, const struct tfh_ignore_entry *entry)
{
    const struct tfh_source *source = entry->source;
    struct tfh_str description = TFH_STR("Remove the entry"), nothing = TFH_STR("");
    struct tfh_span span = entry->expr->span;
    uint32_t comma = comma_after(source, entry->expr);
    if (has_comment(source, span))
        safety = TFH_FIX_MANUAL;

    if (comma != 0 && comma == skip_blanks(source, span.end)) {
        span.end = comma + 1;
        comma = 0;
    } else if (comma == 0 && entry > list->items) {
        /* The entry before becomes the last, and JSON allows no comma after that. */
        comma = comma_after(source, entry[-1].expr);
    }
    if (comma != 0)
        edit(diags, diag, safety, description, (struct tfh_span){comma, comma + 1}, nothing);
    edit(diags, diag, safety, description, with_its_space(source, span), nothing);
}

void tfh_fix_remove_list(struct tfh_diags *diags, struct tfh_diag *diag,
                         const struct tfh_ignore_list *list)
{
    const struct tfh_source *source = diag->source;
    struct tfh_span span = {list->attribute->name_span.start, list->attribute->expr->span.end};
    edit(diags, diag, tfh_source_is_json(source) ? TFH_FIX_MANUAL : TFH_FIX_SAFE,
         TFH_STR("Remove ignore_changes"), with_its_space(source, span), TFH_STR(""));
}

/* Insertions into a list are empty spans, so that any number of them can be applied at once. */
static struct tfh_edit extend_list(struct tfh_arena *arena, const struct tfh_source *source,
                                   const struct tfh_expr *list, const char *entry)
{
    uint32_t bracket = list->span.end - 1;
    if (list->list.len == 0)
        return (struct tfh_edit){{bracket, bracket + 1}, tfh_format(arena, "%s]", entry)};
    const struct tfh_expr *last = list->list.items[list->list.len - 1];
    if (comma_after(source, last) == 0 || !opens_line(source, bracket) ||
        !opens_line(source, last->span.start))
        return (struct tfh_edit){{last->span.end, last->span.end},
                                 tfh_format(arena, ", %s", entry)};
    uint32_t line = back_over_blanks(source, bracket);
    struct tfh_str indent = indent_of(source, last->span.start);
    return (struct tfh_edit){
        {line, line},
        tfh_format(arena, "%.*s%s,%s", TFH_ARG(indent), entry, line_end_above(source, bracket))};
}

/* Replaces the closing brace of `block`, which opens its line, with new lines and the brace. */
static struct tfh_edit extend_block(struct tfh_arena *arena, const struct tfh_block *block,
                                    bool has_lifecycle, const char *entry)
{
    const struct tfh_source *source = block->source;
    uint32_t brace = block->span.end - 1;
    const char *end = line_end_above(source, brace);
    const char *outer = tfh_cstr(arena, indent_of(source, brace));
    const char *unit = "  ";
    if (has_lifecycle && *outer != '\0')
        unit = outer;
    else if (block->body.attributes.len > 0 &&
             opens_line(source, block->body.attributes.items[0].name_span.start))
        unit = tfh_cstr(arena, indent_of(source, block->body.attributes.items[0].name_span.start));

    struct tfh_buf out = {.arena = arena};
    if (!has_lifecycle)
        tfh_buf_format(&out, "%s%slifecycle {%s", end, unit, end);
    tfh_buf_format(&out, "%s%signore_changes = [%s]%s", unit, unit, entry, end);
    if (!has_lifecycle)
        tfh_buf_format(&out, "%s}%s", unit, end);
    tfh_buf_format(&out, "%s}", outer);
    return (struct tfh_edit){{back_over_blanks(source, brace), brace + 1}, tfh_buf_str(&out)};
}

void tfh_fix_add_entry(struct tfh_diags *diags, struct tfh_diag *diag,
                       const struct tfh_resource *resource, struct tfh_path path)
{
    struct tfh_arena *arena = diags->arena;
    const struct tfh_source *source = diag->source;
    const struct tfh_lifecycle *lifecycle = &resource->lifecycle;
    const struct tfh_attribute *list = lifecycle->ignore_changes.attribute;
    const struct tfh_block *block = lifecycle->block != NULL ? lifecycle->block : resource->block;
    const char *entry = in_syntax(arena, source, tfh_path_format(arena, path)).ptr;
    struct tfh_str description = tfh_format(arena, "Add %s to ignore_changes", entry);

    if (list != NULL && list->source == source && list->expr->kind == TFH_EXPR_TUPLE)
        tfh_diag_edit(diags, diag, TFH_FIX_UNSAFE, description,
                      extend_list(arena, source, list->expr, entry));
    else if (list == NULL && block->source == source && !tfh_source_is_json(source) &&
             opens_line(source, block->span.end - 1))
        tfh_diag_edit(diags, diag, TFH_FIX_UNSAFE, description,
                      extend_block(arena, block, lifecycle->block != NULL, entry));
    else
        tfh_fix_describe(diags, diag, description);
}
