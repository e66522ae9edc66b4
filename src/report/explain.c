/* explain.c - an explanation as text and as JSON. */
#include "report/explain.h"

#include "report/diagnostics.h"
#include "report/escape.h"

#define WIDEST_COLUMN 40

static const struct {
    const char *word, *heading;
    enum tfh_colour colour;
} verdicts[] = {
    [TFH_PATH_WORKS] = {"works", "It works.", TFH_GREEN},
    [TFH_PATH_OPEN] = {"open", "It may work.", TFH_CYAN},
    [TFH_PATH_TOO_BROAD] = {"too-broad", "It hides too much.", TFH_YELLOW},
    [TFH_PATH_NO_EFFECT] = {"no-effect", "It does nothing.", TFH_YELLOW},
    [TFH_PATH_REJECTED] = {"rejected", "Terraform rejects it.", TFH_RED},
};

static const struct {
    const char *word, *heading;
} certainties[] = {
    [TFH_SPELLING_WIDER] = {"wider", "To ignore all of it, write: "},
    [TFH_SPELLING_GUESS] = {"guess", "Perhaps you mean: "},
    [TFH_SPELLING_CLEAR] = {"clear", "Write: "},
};

/* The steps worth showing: up to the one at fault. */
static size_t count_steps(const struct tfh_resolution *resolution)
{
    if (resolution->places == NULL)
        return 0;
    return resolution->fault != TFH_FAULT_NONE ? resolution->at + 1 : resolution->path.len;
}

static bool is_at_fault(const struct tfh_resolution *resolution, size_t step)
{
    return resolution->fault != TFH_FAULT_NONE && step == resolution->at;
}

static struct tfh_str step_text(struct tfh_arena *arena, struct tfh_path path, size_t step)
{
    struct tfh_buf text = {.arena = arena};
    tfh_step_print(&text, &path.items[step], step == 0);
    return tfh_buf_str(&text);
}

static void add_flags(struct tfh_buf *out, const struct tfh_member *member)
{
    if (!tfh_member_is_settable(member))
        tfh_buf_text(out, ", set by the provider");
    if (member->flags & TFH_MEMBER_SENSITIVE)
        tfh_buf_text(out, ", sensitive");
    if (member->flags & TFH_MEMBER_WRITE_ONLY)
        tfh_buf_text(out, ", write-only");
}

static void add_configuration(struct tfh_buf *out, const struct tfh_place *from,
                              const struct tfh_place *place)
{
    const struct tfh_value *value = place->value;
    if (value != NULL && tfh_is_unknown(value) && !tfh_kind_is_primitive(place->kind))
        tfh_buf_text(out, "; not known before a plan");
    else if (from->value != NULL && !tfh_is_unknown(from->value) && !tfh_place_is_written(place))
        tfh_buf_text(out, "; not written");
    else if (value != NULL && tfh_kind_is_sequence(place->kind) && !place->is_secret)
        tfh_buf_format(out, "; %u written", value->len);
}

/* What the step leads to. */
static struct tfh_str describe_step(struct tfh_arena *arena,
                                    const struct tfh_resolution *resolution, size_t step)
{
    const struct tfh_place *from = &resolution->places[step], *place = from + 1;
    if (is_at_fault(resolution, step) && tfh_fault_is_misfit(resolution->fault))
        return resolution->verdict == TFH_PATH_TOO_BROAD  ? TFH_STR("is dropped")
               : resolution->verdict == TFH_PATH_REJECTED ? TFH_STR("is not allowed here")
                                                          : TFH_STR("matches nothing");
    if (is_at_fault(resolution, step) &&
        (resolution->fault == TFH_FAULT_NOT_WRITTEN || resolution->fault == TFH_FAULT_PAST_WRITTEN))
        return TFH_STR("is not written");
    struct tfh_buf out = {.arena = arena};
    tfh_buf_text(&out, tfh_place_describe(arena, place));
    if (place->member != from->member)
        add_flags(&out, place->member);
    add_configuration(&out, from, place);
    return tfh_buf_str(&out);
}

/* The path whose value Terraform keeps; no text if there is none. */
static struct tfh_str ignored_path(struct tfh_arena *arena, const struct tfh_resolution *resolution)
{
    struct tfh_path path = resolution->path;
    if (resolution->verdict == TFH_PATH_TOO_BROAD)
        return tfh_path_format(arena, tfh_path_prefix(path, resolution->at));
    return resolution->verdict == TFH_PATH_WORKS ? tfh_path_format(arena, path)
                                                 : (struct tfh_str){0};
}

static struct tfh_str open_reason(struct tfh_arena *arena, const struct tfh_resolution *resolution)
{
    const char *holder = tfh_path_text(arena, tfh_path_prefix(resolution->path, resolution->at));
    if (resolution->places[resolution->at].kind != TFH_DYNAMIC)
        return tfh_format(arena, "It is spelt right, and works if %s turns out to have that part.",
                          holder);
    return tfh_format(arena,
                      "The value of %s decides. A dot works on an object, as { ... } makes; a "
                      "string in brackets on a map, as tomap(...) makes; a number on a list.",
                      holder);
}

static struct tfh_str reason(struct tfh_arena *arena, const struct tfh_explanation *explanation)
{
    const struct tfh_resolution *resolution = &explanation->resolution;
    struct tfh_path path = resolution->path;
    if (resolution->verdict == TFH_PATH_OPEN)
        return open_reason(arena, resolution);
    if (resolution->verdict != TFH_PATH_WORKS)
        return explanation->cause;
    if (path.len == 0)
        return TFH_STR("Every argument keeps its value from the state, until the object is "
                       "replaced.");

    struct tfh_buf out = {.arena = arena};
    tfh_buf_format(&out, "%s keeps its value from the state, until the object is replaced.",
                   tfh_path_text(arena, path));
    size_t needed = path.len - (path.items[path.len - 1].kind == TFH_STEP_KEY);
    needed -= path.items[needed - 1].kind == TFH_STEP_NAME;
    if (needed > 0 && resolution->places[0].value == NULL)
        tfh_buf_format(&out, " That needs %s to be written in the configuration.",
                       tfh_path_text(arena, tfh_path_prefix(path, needed)));
    return tfh_buf_str(&out);
}

static void print_steps(struct tfh_buf *out, struct tfh_arena *arena,
                        const struct tfh_resolution *resolution, bool colour)
{
    size_t n_steps = count_steps(resolution), width = 0;
    for (size_t i = 0; i < n_steps; i++) {
        size_t len = step_text(arena, resolution->path, i).len;
        width = len > width && len <= WIDEST_COLUMN ? len : width;
    }
    for (size_t i = 0; i < n_steps; i++) {
        struct tfh_str step = step_text(arena, resolution->path, i);
        bool is_marked = is_at_fault(resolution, i);
        tfh_paint(out, colour && is_marked, verdicts[resolution->verdict].colour);
        tfh_buf_text(out, is_marked ? "! " : "| ");
        tfh_escape_terminal(out, step);
        tfh_buf_repeat(out, ' ', 2 + (width > step.len ? width - step.len : 0));
        tfh_escape_terminal(out, describe_step(arena, resolution, i));
        tfh_paint(out, colour && is_marked, TFH_PLAIN);
        tfh_buf_text(out, i + 1 < n_steps ? "\n" : "\n\n");
    }
}

void tfh_report_explanation(struct tfh_buf *out, struct tfh_arena *arena,
                            const struct tfh_explanation *explanation, bool colour)
{
    const struct tfh_provider *provider = explanation->provider;
    enum tfh_verdict verdict = explanation->resolution.verdict;
    tfh_escape_terminal(out,
                        tfh_format(arena, "In %.*s (%.*s%s%.*s):", TFH_ARG(explanation->subject),
                                   TFH_ARG(provider->source), provider->version.len > 0 ? " " : "",
                                   TFH_ARG(provider->version)));
    tfh_buf_text(out, "\n\n");
    print_steps(out, arena, &explanation->resolution, colour);

    tfh_paint(out, colour, TFH_BOLD);
    tfh_paint(out, colour, verdicts[verdict].colour);
    tfh_buf_text(out, verdicts[verdict].heading);
    tfh_paint(out, colour, TFH_PLAIN);
    tfh_buf_char(out, ' ');
    for (struct tfh_str rest = reason(arena, explanation); rest.len > 0;) {
        tfh_escape_terminal(out, tfh_str_cut(&rest, '\n'));
        tfh_buf_char(out, '\n');
    }
    if (explanation->spelling.certainty == TFH_SPELLING_NONE)
        return;
    tfh_buf_text(out, certainties[explanation->spelling.certainty].heading);
    tfh_paint(out, colour, TFH_GREEN);
    tfh_escape_terminal(out, tfh_path_format(arena, explanation->spelling.path));
    tfh_paint(out, colour, TFH_PLAIN);
    tfh_buf_char(out, '\n');
}

void tfh_report_explanation_json(struct tfh_buf *out, struct tfh_masked_diags diags,
                                 const struct tfh_explanation *explanation)
{
    struct tfh_arena *arena = diags.arena;
    const struct tfh_resolution *resolution = &explanation->resolution;
    struct tfh_spelling spelling = explanation->spelling;
    struct tfh_json_writer writer = {.out = out}, *json = &writer;
    tfh_write_open(json, '{');
    tfh_write_text(tfh_write_key(json, "format_version"), "1.0");
    tfh_write_string(tfh_write_key(json, "subject"), explanation->subject);
    tfh_write_string(tfh_write_key(json, "provider"), explanation->provider->source);
    tfh_write_string_or_null(tfh_write_key(json, "provider_version"),
                             explanation->provider->version);
    tfh_write_string(tfh_write_key(json, "path"), explanation->given);
    tfh_write_open(tfh_write_key(json, "steps"), '[');
    for (size_t i = 0; i < count_steps(resolution); i++) {
        tfh_write_open(json, '{');
        tfh_write_string(tfh_write_key(json, "step"), step_text(arena, resolution->path, i));
        tfh_write_string(tfh_write_key(json, "description"), describe_step(arena, resolution, i));
        tfh_write_bool(tfh_write_key(json, "at_fault"), is_at_fault(resolution, i));
        tfh_write_close(json, '}');
    }
    tfh_write_close(json, ']');
    tfh_write_text(tfh_write_key(json, "verdict"), verdicts[resolution->verdict].word);
    tfh_write_string(tfh_write_key(json, "reason"), reason(arena, explanation));
    tfh_write_string_or_null(tfh_write_key(json, "rule"),
                             tfh_str_of(explanation->rule != NULL ? explanation->rule : ""));
    tfh_write_string_or_null(tfh_write_key(json, "ignores"), ignored_path(arena, resolution));
    if (spelling.certainty != TFH_SPELLING_NONE) {
        tfh_write_string(tfh_write_key(json, "spelling"), tfh_path_format(arena, spelling.path));
        tfh_write_text(tfh_write_key(json, "certainty"), certainties[spelling.certainty].word);
    }
    tfh_report_diagnostics_json(json, diags);
    tfh_write_close(json, '}');
    tfh_buf_char(out, '\n');
}
