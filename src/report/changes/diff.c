/* diff.c - print masked values as a diff.
 *
 * Each printer of a value starts in mid-line and stops in mid-line.  `indent` is the column of the
 * sign of the line that the value starts on.
 */
#include "report/changes/diff.h"

#include "changes/symbol_text.h"
#include "report/escape.h"
#include "report/value_text.h"
#include "rules/align.h"
#include "rules/match.h"
#include "secrets/masked.h"
#include "syntax/quote.h"
#include "syntax/text.h"

#define STEP 4
#define WIDEST_ALIGNED_NAME 48
#define ELEMENTS_OF_CONTEXT 1
#define LINES_OF_CONTEXT 3

struct printer {
    struct tfh_buf *out;
    struct tfh_arena *arena;
    enum tfh_diff_style style;
    const char *note; /* for the end of the current line */
    bool is_in_text;
    size_t n_changes; /* printed so far */
};

struct pair {
    const struct tfh_value *before, *after; /* NULL for nothing */
    struct tfh_place place;
    struct tfh_reach forcing; /* the paths that force replacement */
    bool is_unfolded;
};

static void print_value(struct printer *printer, size_t indent, const struct pair *pair);

static void print_in(const struct printer *printer, enum tfh_colour colour, const char *text)
{
    tfh_paint(printer->out, printer->style == TFH_DIFF_COLOUR, colour);
    tfh_buf_text(printer->out, text);
    tfh_paint(printer->out, printer->style == TFH_DIFF_COLOUR, TFH_PLAIN);
}

static void start_line(const struct printer *printer, size_t indent, char sign)
{
    struct tfh_buf *out = printer->out;
    if (printer->style == TFH_DIFF_FENCED) {
        tfh_buf_char(out, (char)(sign == '~' ? '!' : sign));
        tfh_buf_repeat(out, ' ', indent + 1);
    } else if (printer->style == TFH_DIFF_PLAIN || sign == ' ') {
        tfh_buf_repeat(out, ' ', indent + 2);
        out->ptr[out->len - 2] = sign;
    } else {
        tfh_buf_repeat(out, ' ', indent);
        print_in(printer,
                 sign == '+'   ? TFH_GREEN
                 : sign == '-' ? TFH_RED
                               : TFH_YELLOW,
                 (char[]){sign, '\0'});
        tfh_buf_char(out, ' ');
    }
}

static void end_line(struct printer *printer)
{
    if (printer->note != NULL)
        print_in(printer, TFH_RED, printer->note);
    printer->note = NULL;
    tfh_buf_char(printer->out, '\n');
}

static void print_closer(const struct printer *printer, size_t indent, const char *closer)
{
    start_line(printer, indent, ' ');
    tfh_buf_text(printer->out, closer);
}

static void print_folded(struct printer *printer, size_t indent, size_t count, const char *noun)
{
    if (count == 0)
        return;
    start_line(printer, indent, ' ');
    tfh_paint(printer->out, printer->style == TFH_DIFF_COLOUR, TFH_FAINT);
    tfh_buf_text(printer->out, "# (");
    tfh_buf_integer(printer->out, (int64_t)count);
    tfh_buf_text(printer->out, " unchanged ");
    tfh_buf_text(printer->out, noun);
    tfh_buf_text(printer->out, count == 1 ? " hidden)" : "s hidden)");
    tfh_paint(printer->out, printer->style == TFH_DIFF_COLOUR, TFH_PLAIN);
    end_line(printer);
}

static char sign_of(const struct tfh_value *before, const struct tfh_value *after)
{
    if (before == NULL || after == NULL)
        return before == NULL ? '+' : '-';
    return tfh_value_same(before, after) ? ' ' : '~';
}

/* Two values can differ in nothing that a diff shows: in their types, or where one has a null and
 * the other no such argument or block.  Only printing them tells, so that is then taken back. */
static bool take_back_if_blank(struct printer *printer, struct printer before, size_t len,
                               char sign)
{
    if (sign != '~' || printer->n_changes > before.n_changes)
        return false;
    *printer = before;
    printer->out->len = len;
    return true;
}

void tfh_diff_scalar(struct tfh_buf *out, const struct tfh_value *masked)
{
    if (tfh_mask_reason(masked) != TFH_NOT_MASKED)
        tfh_buf_text(out, tfh_mask_label(tfh_mask_reason(masked)));
    else if (tfh_is_unknown(masked))
        tfh_buf_text(out,
                     masked->marks & TFH_UNSURE ? "(not known offline)" : "(known after apply)");
    else if (tfh_is_container(masked))
        tfh_buf_text(out, tfh_has_keys(masked) ? "{...}" : "[...]");
    else if (masked->kind == TFH_STRING && tfh_is_present(masked))
        tfh_symbol_text_quote(out, tfh_text(masked));
    else
        tfh_report_value(out, masked, (struct tfh_value_style){.show_sensitive = true});
}

/* `*inner` is zeroed.  Only a container has a use for its place. */
static inline void pair_within(const struct printer *printer, const struct pair *outer,
                               const struct tfh_step *step, const struct tfh_value *before,
                               const struct tfh_value *after, struct pair *inner)
{
    inner->before = before;
    inner->after = after;
    inner->is_unfolded = outer->is_unfolded;
    if (tfh_is_container(before) || tfh_is_container(after))
        inner->place = tfh_place_within(&outer->place, *step);
    if (outer->forcing.len > 0)
        inner->forcing = tfh_reach_step(printer->arena, outer->forcing, *step, NULL, NULL);
}

/* The note goes on the deepest line that a path reaches, and on none below it. */
static void note_forcing(struct printer *printer, struct pair *pair, char sign)
{
    bool goes_deeper = sign == '~' && tfh_is_container(pair->before) &&
                       tfh_is_container(pair->after) && pair->after->kind != TFH_SET;
    if (pair->forcing.len == 0 || (goes_deeper && tfh_reach_whole(pair->forcing) == NULL))
        return;
    if (sign != ' ') {
        printer->note = " # forces replacement";
        printer->n_changes++;
    }
    pair->forcing.len = 0;
}

static struct tfh_rows rows_of(const struct printer *printer, struct pair pair)
{
    const struct tfh_value *either = tfh_has_elements(pair.after) ? pair.after : pair.before;
    if (either->kind == TFH_SET && pair.before != NULL && pair.after != NULL)
        return tfh_align_sets(printer->arena, tfh_place_element(&pair.place), pair.before,
                              pair.after);
    return tfh_align_in_order(printer->arena, pair.before, pair.after, true);
}

/* Which rows to print: those that changed, and `context` on either side of them. */
static const char *signs_of(const struct printer *printer, struct tfh_rows rows, size_t context,
                            bool is_unfolded)
{
    char *signs = TFH_ARRAY(printer->arena, char, rows.len);
    for (size_t i = 0; i < rows.len; i++)
        signs[i] = sign_of(rows.items[i].before, rows.items[i].after);
    for (size_t i = 0; i < rows.len && !is_unfolded; i++) {
        bool is_near = false;
        for (size_t j = i > context ? i - context : 0; j <= i + context && j < rows.len; j++)
            is_near |= signs[j] != ' ' && signs[j] != '\0';
        if (!is_near)
            signs[i] = '\0';
    }
    return signs;
}

static void print_elements(struct printer *printer, size_t indent, struct pair pair)
{
    struct tfh_rows rows = rows_of(printer, pair);
    tfh_buf_text(printer->out, rows.len > 0 ? "[" : "[]");
    if (rows.len == 0)
        return;
    end_line(printer);
    bool is_set = pair.after != NULL && pair.after->kind == TFH_SET;
    const char *signs = signs_of(printer, rows, is_set ? 0 : ELEMENTS_OF_CONTEXT, pair.is_unfolded);
    size_t n_folded = 0;
    for (size_t i = 0; i < rows.len; i++) {
        struct tfh_row row = rows.items[i];
        if (signs[i] == '\0' ||
            (signs[i] == ' ' && !pair.is_unfolded && tfh_is_container(row.after))) {
            n_folded++;
            continue;
        }
        struct printer before = *printer;
        size_t len = printer->out->len;
        if (!is_set)
            print_folded(printer, indent + STEP, n_folded, "element");
        struct pair element = {0};
        pair_within(printer, &pair, &(struct tfh_step){TFH_STEP_INDEX, .index = row.index},
                    row.before, row.after, &element);
        note_forcing(printer, &element, signs[i]);
        start_line(printer, indent + STEP, signs[i]);
        print_value(printer, indent + STEP, &element);
        tfh_buf_char(printer->out, ',');
        end_line(printer);
        if (take_back_if_blank(printer, before, len, signs[i]))
            n_folded++;
        else if (!is_set)
            n_folded = 0;
    }
    print_folded(printer, indent + STEP, n_folded, "element");
    print_closer(printer, indent, "]");
}

struct field {
    struct tfh_str name; /* as printed */
    struct pair pair;
    char sign;
    size_t width; /* of the name */
    bool is_blocks;
};

static size_t width_of(struct tfh_str name)
{
    if (!tfh_lanes_any(name, tfh_is_beyond_ascii))
        return name.len;
    size_t width = 0;
    for (size_t i = 0; i < name.len; i++)
        width += ((unsigned char)name.ptr[i] & 0xC0) != 0x80;
    return width;
}

static void print_field(struct printer *printer, size_t indent, struct field *field, size_t width,
                        bool says_null)
{
    note_forcing(printer, &field->pair, field->sign);
    start_line(printer, indent, field->sign);
    tfh_buf_add(printer->out, field->name);
    tfh_buf_repeat(printer->out, ' ', width > field->width ? width - field->width : 0);
    tfh_buf_add(printer->out, TFH_STR(" = "));
    print_value(printer, indent, &field->pair);
    if (field->sign == '-' && says_null)
        print_in(printer, TFH_FAINT, " -> null");
    end_line(printer);
}

static bool is_blocks(const struct pair *pair)
{
    const struct tfh_member *member = tfh_place_member(&pair->place);
    return member != NULL && member->form == TFH_FORM_BLOCK && member->nesting != TFH_NESTING_MAP &&
           (pair->before == NULL || tfh_is_container(pair->before)) &&
           (pair->after == NULL || tfh_is_container(pair->after)) &&
           (pair->before == NULL || pair->after == NULL ||
            tfh_has_keys(pair->before) == tfh_has_keys(pair->after));
}

/* Returns how many it folded. */
static size_t print_blocks(struct printer *printer, size_t indent, struct field field)
{
    struct pair all = field.pair;
    struct tfh_row only = {all.before, all.after};
    bool is_single = tfh_has_keys(all.before) || tfh_has_keys(all.after);
    if (field.sign == ' ' && !all.is_unfolded)
        return is_single ? 1 : all.after->len;
    struct tfh_rows rows = is_single ? (struct tfh_rows){&only, 1} : rows_of(printer, all);
    bool all_force =
        all.forcing.len > 0 && !is_single && (all.after == NULL || all.after->kind == TFH_SET);
    size_t n_folded = 0;
    TFH_EACH (row, rows) {
        char sign = sign_of(row->before, row->after);
        if (sign == ' ' && !all.is_unfolded) {
            n_folded++;
            continue;
        }
        struct tfh_step step = {TFH_STEP_INDEX, .index = row->index};
        struct pair block = is_single ? all : (struct pair){0};
        if (!is_single)
            pair_within(printer, &all, &step, row->before, row->after, &block);
        struct printer before = *printer;
        size_t len = printer->out->len;
        end_line(printer);
        note_forcing(printer, &block, sign);
        if (all_force && sign != ' ')
            printer->note = " # forces replacement";
        start_line(printer, indent, sign);
        tfh_buf_add(printer->out, field.name);
        tfh_buf_char(printer->out, ' ');
        print_value(printer, indent, &block);
        end_line(printer);
        n_folded += take_back_if_blank(printer, before, len, sign);
    }
    return n_folded;
}

static struct tfh_str name_of(const struct printer *printer, struct tfh_str key, bool is_map)
{
    return !is_map && tfh_is_identifier(key) ? key : tfh_hcl_quoted(printer->arena, key);
}

/* The lines between the braces. */
static void print_body(struct printer *printer, size_t indent, struct pair pair, bool is_resource)
{
    bool is_map = (pair.before != NULL && pair.before->kind == TFH_MAP) ||
                  (pair.after != NULL && pair.after->kind == TFH_MAP);
    bool drops_nulls = is_resource || tfh_place_object(&pair.place) != NULL;
    size_t most =
        (pair.before != NULL ? pair.before->len : 0) + (pair.after != NULL ? pair.after->len : 0);
    struct TFH_VEC(struct field) fields = {TFH_ARRAY(printer->arena, struct field, most)};
    size_t n_folded = 0, width = 0;
    for (struct tfh_zip zip = {pair.before, pair.after}; tfh_zip_next(&zip);) {
        const struct tfh_value *before =
            drops_nulls && tfh_is_absent(zip.before) ? NULL : zip.before;
        const struct tfh_value *after = drops_nulls && tfh_is_absent(zip.after) ? NULL : zip.after;
        if (before == NULL && after == NULL)
            continue;
        struct tfh_step step = {TFH_STEP_KEY, .text = tfh_zip_key(&zip)};
        char sign = sign_of(before, after);
        bool identifies = (tfh_str_is(step.text, "id") || tfh_str_is(step.text, "name")) &&
                          !is_map && !tfh_is_container(after);
        bool folds = sign == ' ' && !pair.is_unfolded && !identifies;
        if (folds && !tfh_is_container(after)) {
            n_folded++;
            continue;
        }
        /* Built in place: copying a struct that was just written stalls the processor. */
        static const struct field blank;
        struct field *field = &fields.items[fields.len];
        *field = blank;
        field->sign = sign;
        pair_within(printer, &pair, &step, before, after, &field->pair);
        field->is_blocks = is_blocks(&field->pair);
        if (folds && !field->is_blocks) {
            n_folded++;
            continue;
        }
        fields.len++;
        field->name = field->is_blocks ? step.text : name_of(printer, step.text, is_map);
        field->width = width_of(field->name);
        if (!field->is_blocks && field->width > width && field->width <= WIDEST_ALIGNED_NAME)
            width = field->width;
    }
    TFH_EACH (field, fields) {
        if (field->is_blocks)
            continue;
        struct printer before = *printer;
        size_t len = printer->out->len;
        print_field(printer, indent, field, width, is_resource || pair.after != NULL);
        n_folded += take_back_if_blank(printer, before, len, field->sign);
    }
    print_folded(printer, indent, n_folded, is_map ? "element" : "attribute");

    n_folded = 0;
    TFH_EACH (field, fields)
        if (field->is_blocks)
            n_folded += print_blocks(printer, indent, *field);
    if (n_folded > 0)
        end_line(printer);
    print_folded(printer, indent, n_folded, "block");
}

static void print_keyed(struct printer *printer, size_t indent, struct pair pair)
{
    if ((pair.before == NULL || pair.before->len == 0) &&
        (pair.after == NULL || pair.after->len == 0)) {
        tfh_buf_text(printer->out, "{}");
        return;
    }
    tfh_buf_char(printer->out, '{');
    end_line(printer);
    print_body(printer, indent + STEP, pair, false);
    print_closer(printer, indent, "}");
}

static const struct tfh_value *json_in(const struct printer *printer, const struct tfh_value *value)
{
    return printer->is_in_text && !tfh_mask_reason(value) ? NULL
                                                          : tfh_masked_json(printer->arena, value);
}

static void print_json(struct printer *printer, size_t indent, struct pair opened, bool is_edit,
                       bool is_yaml)
{
    char sign = sign_of(opened.before, opened.after);
    bool was_in_text = printer->is_in_text;
    tfh_buf_text(printer->out, is_yaml ? "yamlencode(" : "jsonencode(");
    printer->n_changes += is_edit;
    if (is_edit && sign == ' ')
        tfh_buf_text(printer->out, " # only the layout of the text changes");
    end_line(printer);
    start_line(printer, indent + STEP, sign);
    printer->is_in_text = true;
    print_value(printer, indent + STEP, &opened);
    printer->is_in_text = was_in_text;
    end_line(printer);
    print_closer(printer, indent, ")");
}

static bool is_yaml(const struct tfh_value *value)
{
    return value != NULL && tfh_mask_reason(value) && value->masking->is_yaml;
}

static bool is_text(const struct tfh_value *value)
{
    return value != NULL && tfh_is_present(value) && value->kind == TFH_STRING;
}

static bool has_lines(const struct tfh_value *value)
{
    return value != NULL && value->len > 1 && memchr(value->text, '\n', value->len - 1) != NULL;
}

static const struct tfh_value *lines_of(struct tfh_arena *arena, const struct tfh_value *text,
                                        bool keeps_last_empty)
{
    if (text == NULL)
        return NULL;
    struct tfh_values lines = {0};
    for (struct tfh_str rest = tfh_text(text); rest.len > 0;)
        TFH_PUSH(arena, &lines, tfh_string(arena, tfh_str_cut(&rest, '\n')));
    if (keeps_last_empty && tfh_str_ends(tfh_text(text), TFH_STR("\n")))
        TFH_PUSH(arena, &lines, tfh_string(arena, TFH_STR("")));
    return tfh_tuple(arena, lines.items, lines.len);
}

/* A CI runner obeys a line that starts with "::", even after blanks, and Markdown one of "```". */
static void print_text_line(struct tfh_buf *out, struct tfh_str line)
{
    size_t at = 0, symbol = tfh_symbol_sign_find(line);
    while (at < line.len && at < symbol &&
           (line.ptr[at] == ' ' || (unsigned char)line.ptr[at] >= 0x80))
        at++;
    struct tfh_str rest = tfh_str_slice(line, at, line.len);
    tfh_escape_terminal(out, tfh_str_slice(line, 0, at));
    if (tfh_str_starts(rest, TFH_STR("::")) || tfh_str_starts(rest, TFH_STR("```"))) {
        tfh_buf_format(out, "\\u%04x", (unsigned)rest.ptr[0]);
        rest = tfh_str_slice(rest, 1, rest.len);
    }
    tfh_symbol_text_print(out, rest, tfh_escape_terminal);
}

static void print_lines(struct printer *printer, size_t indent, struct pair pair)
{
    struct tfh_arena *arena = printer->arena;
    bool is_edit = pair.before != NULL && pair.after != NULL;
    bool ends_differ = is_edit && tfh_str_ends(tfh_text(pair.before), TFH_STR("\n")) !=
                                      tfh_str_ends(tfh_text(pair.after), TFH_STR("\n"));
    struct tfh_rows rows = tfh_align_in_order(arena, lines_of(arena, pair.before, ends_differ),
                                              lines_of(arena, pair.after, ends_differ), false);
    const char *signs = signs_of(printer, rows, LINES_OF_CONTEXT, pair.is_unfolded);
    tfh_buf_text(printer->out, "<<-EOT");
    end_line(printer);
    size_t n_folded = 0;
    for (size_t i = 0; i < rows.len; i++) {
        if (signs[i] == '\0') {
            n_folded++;
            continue;
        }
        print_folded(printer, indent + STEP, n_folded, "line");
        n_folded = 0;
        struct tfh_str line =
            tfh_text(signs[i] == '-' ? rows.items[i].before : rows.items[i].after);
        if (line.len > 0 || signs[i] != ' ')
            start_line(printer, indent + STEP, (char)(is_edit ? signs[i] : ' '));
        print_text_line(printer->out, line);
        end_line(printer);
    }
    print_folded(printer, indent + STEP, n_folded, "line");
    print_closer(printer, indent, "EOT");
}

/* Whether each side that is there passes `test`. */
static bool are_all(bool (*test)(const struct tfh_value *), struct pair pair)
{
    return (pair.before == NULL || test(pair.before)) && (pair.after == NULL || test(pair.after));
}

static void print_any(struct printer *printer, size_t indent, struct pair pair)
{
    char sign = sign_of(pair.before, pair.after);
    pair.is_unfolded |= sign == ' ';
    printer->n_changes +=
        sign != ' ' && !(tfh_is_container(pair.before) && tfh_is_container(pair.after));
    struct pair opened = {json_in(printer, pair.before), json_in(printer, pair.after),
                          .is_unfolded = pair.is_unfolded};
    if ((opened.before == NULL) == (pair.before == NULL) &&
        (opened.after == NULL) == (pair.after == NULL)) {
        print_json(printer, indent, opened, sign == '~',
                   is_yaml(pair.before) || is_yaml(pair.after));
    } else if (are_all(tfh_has_keys, pair)) {
        print_keyed(printer, indent, pair);
    } else if (are_all(tfh_has_elements, pair)) {
        print_elements(printer, indent, pair);
    } else if (are_all(is_text, pair) && (has_lines(pair.before) || has_lines(pair.after))) {
        print_lines(printer, indent, pair);
    } else if (sign != '~' || (tfh_mask_reason(pair.before) &&
                               tfh_mask_reason(pair.before) == tfh_mask_reason(pair.after))) {
        tfh_diff_scalar(printer->out, pair.after != NULL ? pair.after : pair.before);
    } else {
        print_value(printer, indent, &(struct pair){pair.before, NULL, pair.place});
        print_in(printer, TFH_YELLOW, " -> ");
        print_value(printer, indent, &(struct pair){NULL, pair.after, pair.place});
    }
}

/* Most values that are printed are new, and fit on their line. */
static void print_value(struct printer *printer, size_t indent, const struct pair *pair)
{
    const struct tfh_value *only = pair->before == NULL  ? pair->after
                                   : pair->after == NULL ? pair->before
                                                         : NULL;
    if (only == NULL || tfh_is_container(only) || json_in(printer, only) != NULL ||
        (is_text(only) && has_lines(only))) {
        print_any(printer, indent, *pair);
        return;
    }
    printer->n_changes++;
    tfh_diff_scalar(printer->out, only);
}

static void print_resource_sign(const struct printer *printer, enum tfh_action action)
{
    static const char *const signs[] = {
        [TFH_ACTION_NONE] = "    ",          [TFH_ACTION_CREATE] = "  + ",
        [TFH_ACTION_READ] = " <= ",          [TFH_ACTION_UPDATE] = "  ~ ",
        [TFH_ACTION_DELETE_CREATE] = "-/+ ", [TFH_ACTION_CREATE_DELETE] = "+/- ",
        [TFH_ACTION_DELETE] = "  - ",        [TFH_ACTION_FORGET] = "  . ",
        [TFH_ACTION_CREATE_FORGET] = "+/. ", [TFH_ACTION_FORGET_CREATE] = "./+ ",
    };
    if (action == TFH_ACTION_CREATE || action == TFH_ACTION_UPDATE || action == TFH_ACTION_DELETE)
        start_line(printer, 2, signs[action][2]);
    else
        print_in(printer, tfh_action_replaces(action) ? TFH_RED : TFH_CYAN, signs[action]);
}

void tfh_diff_resource(struct tfh_buf *out, struct tfh_arena *arena, enum tfh_diff_style style,
                       const struct tfh_change *masked)
{
    struct printer printer = {out, arena, style};
    struct pair pair = {tfh_has_keys(masked->before) ? masked->before : NULL,
                        tfh_has_keys(masked->after) ? masked->after : NULL,
                        tfh_change_place(masked),
                        .is_unfolded = masked->is_import && masked->action == TFH_ACTION_NONE};
    if (masked->action == TFH_ACTION_FORGET)
        pair.after = pair.before;
    if (masked->replace_paths.len > 0)
        pair.forcing = tfh_reach_start(arena, tfh_matcher_of_paths(arena, masked->replace_paths),
                                       TFH_IGNORES, masked);
    print_resource_sign(&printer, masked->action);
    tfh_buf_text(out, masked->mode == TFH_MODE_DATA ? "data " : "resource ");
    tfh_hcl_quote(out, masked->type);
    tfh_buf_char(out, ' ');
    tfh_hcl_quote(out, masked->name);
    if (pair.before == NULL && pair.after == NULL) {
        tfh_buf_text(out, " {}\n");
        return;
    }
    tfh_buf_text(out, " {\n");
    print_body(&printer, 2 + STEP, pair, true);
    if (printer.n_changes == 0 && !tfh_sides_same(pair.before, pair.after)) {
        print_closer(&printer, 2 + STEP, "# (only a type changes, or null against empty)\n");
    }
    print_closer(&printer, 2, "}\n");
}

void tfh_diff_named(struct tfh_buf *out, struct tfh_arena *arena, enum tfh_diff_style style,
                    size_t indent, struct tfh_str name, const struct tfh_value *before,
                    const struct tfh_value *after)
{
    struct printer printer = {out, arena, style};
    struct pair pair = {tfh_is_absent(before) ? NULL : before, tfh_is_absent(after) ? NULL : after};
    if (pair.before == NULL && pair.after == NULL)
        pair.before = pair.after = &tfh_null_value;
    char sign = sign_of(pair.before, pair.after);
    print_field(&printer, indent, &(struct field){name, pair, (char)(sign == ' ' ? '~' : sign)}, 0,
                true);
    if (printer.n_changes == 0) {
        out->len--; /* the end of its last line */
        tfh_buf_text(out, " # only its type or sensitivity changes\n");
    }
}
