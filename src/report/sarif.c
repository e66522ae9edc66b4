/* sarif.c - one run, with the rules that it found something for. */
#include "report/sarif.h"

#include "lint/table.h"
#include "report/edit/formats.h"
#include "report/excerpt.h"
#include "syntax/json_writer.h"

static const char *const levels[] = {
    [TFH_NOTICE] = "note", [TFH_WARNING] = "warning", [TFH_ERROR] = "error"};

struct log {
    struct tfh_json_writer json;
    struct tfh_excerpts excerpts;
    struct tfh_buf text;
    struct tfh_repository *repository;
};

/* Those of lint, and then those of diff. */
#define N_RULES (tfh_lint_rules.len + TFH_N_FINDING_KINDS)

static const struct tfh_lint_rule *rule_at(size_t index)
{
    return index < tfh_lint_rules.len ? tfh_lint_rules.items[index]
                                      : &tfh_finding_rules[index - tfh_lint_rules.len];
}

static size_t rule_of(const struct tfh_diag *diag)
{
    for (size_t i = 0; diag->rule != NULL && i < N_RULES; i++)
        if (strcmp(rule_at(i)->id, diag->rule) == 0)
            return i;
    return tfh_lint_rule_find(tfh_str_of(tfh_lint_validate.id));
}

/* In a message, brackets would make a link and braces a placeholder. */
static void add_plain(struct tfh_buf *out, struct tfh_str text)
{
    for (size_t i = 0; i < text.len; i++) {
        char byte = text.ptr[i];
        if (byte == '{' || byte == '}')
            tfh_buf_char(out, byte);
        if (byte == ']' && i + 1 < text.len && text.ptr[i + 1] == '(')
            tfh_buf_char(out, '\\');
        tfh_buf_char(out, byte);
    }
}

static void write_message(struct log *log, const char *key, struct tfh_str text)
{
    log->text.len = 0;
    add_plain(&log->text, text);
    tfh_write_open(tfh_write_key(&log->json, key), '{');
    tfh_write_string(tfh_write_key(&log->json, "text"), tfh_buf_str(&log->text));
    tfh_write_close(&log->json, '}');
}

static void write_rule(struct log *log, const struct tfh_lint_rule *rule)
{
    struct tfh_json_writer *json = &log->json;
    tfh_write_open(json, '{');
    tfh_write_text(tfh_write_key(json, "id"), rule->id);
    write_message(log, "shortDescription", tfh_str_of(rule->title));
    write_message(log, "fullDescription", tfh_str_of(rule->why));
    write_message(log, "help", tfh_str_of(rule->remedy));
    tfh_write_open(tfh_write_key(json, "defaultConfiguration"), '{');
    tfh_write_text(tfh_write_key(json, "level"), levels[rule->severity]);
    tfh_write_close(json, '}');
    tfh_write_close(json, '}');
}

static void write_tool(struct log *log, struct tfh_masked_diags diags)
{
    struct tfh_json_writer *json = &log->json;
    bool *is_used = TFH_ZEROS(diags.arena, bool, N_RULES);
    TFH_EACH (diag, diags)
        is_used[rule_of(diag)] = true;
    tfh_write_open(tfh_write_key(json, "tool"), '{');
    tfh_write_open(tfh_write_key(json, "driver"), '{');
    tfh_write_text(tfh_write_key(json, "name"), PACKAGE_NAME);
    tfh_write_text(tfh_write_key(json, "version"), PACKAGE_VERSION);
    tfh_write_open(tfh_write_key(json, "rules"), '[');
    for (size_t i = 0; i < N_RULES; i++)
        if (is_used[i])
            write_rule(log, rule_at(i));
    tfh_write_close(json, ']');
    tfh_write_close(json, '}');
    tfh_write_close(json, '}');
}

static void write_artifact(struct log *log, struct tfh_str path)
{
    struct tfh_str uri =
        tfh_uri_of(log->repository->arena, tfh_repository_name(log->repository, path));
    tfh_write_open(tfh_write_key(&log->json, "artifactLocation"), '{');
    tfh_write_string(tfh_write_key(&log->json, "uri"), uri);
    tfh_write_close(&log->json, '}');
}

static void write_region(struct log *log, const char *key, const struct tfh_source *source,
                         struct tfh_span span)
{
    struct tfh_json_writer *json = &log->json;
    struct tfh_position start = tfh_source_position(&log->excerpts.lines, source, span.start);
    struct tfh_position end = tfh_source_position(&log->excerpts.lines, source, span.end);
    tfh_write_open(tfh_write_key(json, key), '{');
    tfh_write_integer(tfh_write_key(json, "startLine"), start.line);
    tfh_write_integer(tfh_write_key(json, "startColumn"), start.column);
    tfh_write_integer(tfh_write_key(json, "endLine"), end.line);
    tfh_write_integer(tfh_write_key(json, "endColumn"), end.column);
    tfh_write_close(json, '}');
}

/* Code scanning refuses the whole log if one result has no location. */
static void write_location(struct log *log, const char *key, struct tfh_related place)
{
    struct tfh_json_writer *json = &log->json;
    tfh_write_open(tfh_write_key(json, key), '[');
    tfh_write_open(json, '{');
    tfh_write_open(tfh_write_key(json, "physicalLocation"), '{');
    write_artifact(log, place.source != NULL ? place.source->path : log->repository->subject);
    if (place.source != NULL)
        write_region(log, "region", place.source, tfh_public_span(place.source, place.span));
    tfh_write_close(json, '}');
    if (place.label != NULL)
        write_message(log, "message", tfh_str_of(place.label));
    tfh_write_close(json, '}');
    tfh_write_close(json, ']');
}

static void write_fix(struct log *log, const struct tfh_diag *diag)
{
    struct tfh_json_writer *json = &log->json;
    tfh_write_open(tfh_write_key(json, "fixes"), '[');
    tfh_write_open(json, '{');
    write_message(log, "description", diag->fix.description);
    tfh_write_open(tfh_write_key(json, "artifactChanges"), '[');
    tfh_write_open(json, '{');
    write_artifact(log, diag->source->path);
    tfh_write_open(tfh_write_key(json, "replacements"), '[');
    TFH_EACH (edit, diag->fix.edits) {
        tfh_write_open(json, '{');
        write_region(log, "deletedRegion", diag->source, edit->span);
        tfh_write_open(tfh_write_key(json, "insertedContent"), '{');
        tfh_write_string(tfh_write_key(json, "text"), edit->text);
        tfh_write_close(json, '}');
        tfh_write_close(json, '}');
    }
    tfh_write_close(json, ']');
    tfh_write_close(json, '}');
    tfh_write_close(json, ']');
    tfh_write_close(json, '}');
    tfh_write_close(json, ']');
}

static void write_result(struct log *log, const struct tfh_diag *diag)
{
    struct tfh_json_writer *json = &log->json;
    struct tfh_arena *arena = log->excerpts.lines.arena;
    tfh_write_open(json, '{');
    tfh_write_text(tfh_write_key(json, "ruleId"), rule_at(rule_of(diag))->id);
    tfh_write_text(tfh_write_key(json, "level"), levels[diag->severity]);
    write_message(log, "message",
                  tfh_format(arena, "%.*s. %.*s%s%.*s", TFH_ARG(diag->summary),
                             TFH_ARG(diag->detail), diag->fix.description.len > 0 ? "\n" : "",
                             TFH_ARG(diag->fix.description)));
    write_location(log, "locations", (struct tfh_related){diag->source, diag->span});
    if (diag->related.source != NULL)
        write_location(log, "relatedLocations", diag->related);
    if (diag->source != NULL && diag->fix.edits.len > 0)
        write_fix(log, diag);
    tfh_write_close(json, '}');
}

void tfh_report_sarif(struct tfh_buf *out, struct tfh_repository *repository,
                      struct tfh_masked_diags diags)
{
    struct log log = {
        {.out = out}, {.lines.arena = diags.arena}, {.arena = diags.arena}, repository};
    struct tfh_json_writer *json = &log.json;
    tfh_write_open(json, '{');
    tfh_write_text(tfh_write_key(json, "$schema"),
                   "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                   "sarif-schema-2.1.0.json");
    tfh_write_text(tfh_write_key(json, "version"), "2.1.0");
    tfh_write_open(tfh_write_key(json, "runs"), '[');
    tfh_write_open(json, '{');
    write_tool(&log, diags);
    tfh_write_text(tfh_write_key(json, "columnKind"), "unicodeCodePoints");
    tfh_write_open(tfh_write_key(json, "results"), '[');
    TFH_EACH (diag, diags)
        write_result(&log, diag);
    tfh_write_close(json, ']');
    tfh_write_close(json, '}');
    tfh_write_close(json, ']');
    tfh_write_close(json, '}');
    tfh_buf_char(out, '\n');
}
