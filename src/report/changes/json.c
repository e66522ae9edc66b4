/* json.c - a change set as JSON, shaped as `terraform show -json` shapes its own. */
#include "syntax/json.h"
#include "changes/parts.h"
#include "changes/symbol_text.h"
#include "report/changes/formats.h"
#include "report/changes/text.h"
#include "report/diagnostics.h"
#include "value/value_json.h"

#define FORMAT_VERSION "1.2" /* of Terraform's format, which tools check */

/* A symbol stands in it as ${expression}. */
static void write_text(struct tfh_buf *out, struct tfh_str text)
{
    if (tfh_symbol_sign_find(text) != TFH_NOT_FOUND) {
        struct tfh_buf plain = {.arena = out->arena};
        tfh_symbol_text_print(&plain, text, tfh_buf_add);
        text = tfh_buf_str(&plain);
    }
    tfh_json_quote(out, text);
}

/* As in Terraform, an unknown attribute is left out, and an unknown element is null. */
static void write_value(struct tfh_buf *out, const struct tfh_value *value)
{
    if (!tfh_is_present(value)) {
        tfh_buf_add(out, TFH_STR("null"));
    } else if (value->kind == TFH_STRING) {
        write_text(out, tfh_text(value));
    } else if (tfh_is_container(value)) {
        bool is_keyed = tfh_has_keys(value), is_first = true;
        tfh_buf_char(out, is_keyed ? '{' : '[');
        for (size_t i = 0; i < value->len; i++) {
            if (is_keyed && tfh_is_unknown(value->items[i]))
                continue;
            if (!is_first)
                tfh_buf_char(out, ',');
            is_first = false;
            if (is_keyed) {
                tfh_json_quote(out, value->keys[i]);
                tfh_buf_char(out, ':');
            }
            write_value(out, value->items[i]);
        }
        tfh_buf_char(out, is_keyed ? '}' : ']');
    } else {
        tfh_value_write(out, value);
    }
}

/* A tree of the value's shape, with `true` at each part that is unknown or, else, sensitive. */
static void write_flags(struct tfh_json_writer *json, const struct tfh_value *value, unsigned flag)
{
    bool is_set = flag == TFH_HOLDS_UNKNOWN ? tfh_is_unknown(value) : (value->marks & flag) != 0;
    if (is_set || !tfh_is_container(value)) {
        tfh_write_bool(json, is_set);
        return;
    }
    bool is_keyed = tfh_has_keys(value);
    tfh_write_open(json, is_keyed ? '{' : '[');
    for (size_t i = 0; i < value->len; i++) {
        if (!is_keyed)
            write_flags(json, value->items[i], flag);
        else if (value->items[i]->deep & flag)
            write_flags(tfh_write_user_key(json, value->keys[i]), value->items[i], flag);
    }
    tfh_write_close(json, is_keyed ? '}' : ']');
}

static void write_sides(struct tfh_json_writer *json, enum tfh_action action,
                        const struct tfh_value *before, const struct tfh_value *after)
{
    tfh_write_open(tfh_write_key(json, "actions"), '[');
    for (struct tfh_str words = tfh_str_of(tfh_action_words(action)); words.len > 0;)
        tfh_write_string(json, tfh_str_cut(&words, ','));
    tfh_write_close(json, ']');
    struct tfh_buf *out = tfh_write_raw(tfh_write_key(json, "before"));
    size_t start = out->len;
    write_value(out, before);
    size_t end = out->len;
    if (after == before && out->drain == NULL && !tfh_is_unknown(after)) {
        tfh_buf_reserve(tfh_write_raw(tfh_write_key(json, "after")), end - start);
        tfh_buf_add(out, (struct tfh_str){out->ptr + start, end - start});
    } else if (!tfh_is_unknown(after))
        write_value(tfh_write_raw(tfh_write_key(json, "after")), after);
    write_flags(tfh_write_key(json, "after_unknown"), after, TFH_HOLDS_UNKNOWN);
    write_flags(tfh_write_key(json, "before_sensitive"), before, TFH_SENSITIVE);
    write_flags(tfh_write_key(json, "after_sensitive"), after, TFH_SENSITIVE);
}

static void write_if_given(struct tfh_json_writer *json, const char *key, struct tfh_str text)
{
    if (text.len > 0)
        tfh_write_string(tfh_write_key(json, key), text);
}

static void write_replace_paths(struct tfh_json_writer *json, struct tfh_paths paths)
{
    tfh_write_open(json, '[');
    TFH_EACH (path, paths) {
        tfh_write_open(json, '[');
        for (size_t i = 0; i < path->len; i++) {
            const struct tfh_step *step = &path->items[i];
            if (step->kind == TFH_STEP_INDEX)
                tfh_write_integer(json, (int64_t)step->index);
            else if (tfh_step_has_text(step))
                tfh_write_string(json, step->text);
            else
                break;
        }
        tfh_write_close(json, ']');
    }
    tfh_write_close(json, ']');
}

static void write_change(struct tfh_json_writer *json, const struct tfh_change *change)
{
    tfh_write_open(json, '{');
    write_sides(json, change->action, change->before, change->after);
    if (change->replace_paths.len > 0)
        write_replace_paths(tfh_write_key(json, "replace_paths"), change->replace_paths);
    if (change->is_import) {
        tfh_write_open(tfh_write_key(json, "importing"), '{');
        if (change->import_id != NULL)
            write_value(tfh_write_raw(tfh_write_key(json, "id")), change->import_id);
        tfh_write_close(json, '}');
    }
    tfh_write_close(json, '}');
}

static void write_suppressed(struct tfh_json_writer *json, struct tfh_page *page,
                             const struct tfh_suppressed *entry)
{
    static const char *const causes[] = {[TFH_BY_IGNORE_CHANGES] = "ignore_changes",
                                         [TFH_BY_WRITE_ONLY] = "write_only",
                                         [TFH_BY_RULE] = "rule"};
    tfh_write_open(json, '{');
    tfh_write_string(tfh_write_key(json, "path"), tfh_path_format(page->scratch, entry->path));
    tfh_write_text(tfh_write_key(json, "by"), causes[entry->by]);
    tfh_write_string(tfh_write_key(json, "source"), tfh_suppressed_place(page, entry));
    if (entry->by != TFH_BY_WRITE_ONLY) {
        write_value(tfh_write_raw(tfh_write_key(json, "before")),
                    entry->before != NULL ? entry->before : &tfh_null_value);
        write_value(tfh_write_raw(tfh_write_key(json, "after")),
                    entry->after != NULL ? entry->after : &tfh_null_value);
        tfh_write_bool(tfh_write_key(json, "would_replace"), entry->would_replace);
    }
    tfh_write_bool(tfh_write_key(json, "sensitive"), entry->is_secret);
    tfh_write_close(json, '}');
}

static void write_reason(struct tfh_json_writer *json, struct tfh_arena *arena,
                         struct tfh_path path, struct tfh_str why)
{
    tfh_write_open(json, '{');
    tfh_write_string(tfh_write_key(json, "path"),
                     path.len > 0 ? tfh_path_format(arena, path) : TFH_STR(""));
    tfh_write_string(tfh_write_key(json, "why"), why);
    tfh_write_close(json, '}');
}

static void write_causes(struct tfh_json_writer *json, const struct tfh_suggestions *suggestions)
{
    tfh_write_open(json, '[');
    TFH_EACH (cause, suggestions->causes) {
        tfh_write_open(json, '{');
        tfh_write_text(tfh_write_key(json, "rule"), (*cause)->rule);
        tfh_write_string(tfh_write_key(json, "place"), (*cause)->place);
        tfh_write_string(tfh_write_key(json, "detail"), (*cause)->text);
        tfh_write_close(json, '}');
    }
    tfh_write_close(json, ']');
}

static void write_strings(struct tfh_json_writer *json, struct tfh_strs texts)
{
    tfh_write_open(json, '[');
    TFH_EACH (text, texts)
        tfh_write_string(json, *text);
    tfh_write_close(json, ']');
}

static void write_findings(struct tfh_json_writer *json, struct tfh_page *page,
                           const struct tfh_report_entry *entry)
{
    const struct tfh_change *change = &entry->masked;
    if (change->may_replace && change->action == TFH_ACTION_UPDATE)
        tfh_write_bool(tfh_write_key(json, "may_replace"), true);
    if (change->suppressed.len > 0) {
        tfh_write_open(tfh_write_key(json, "suppressed"), '[');
        TFH_EACH (suppressed, change->suppressed)
            write_suppressed(json, page, suppressed);
        tfh_write_close(json, ']');
    }
    if (change->unsure.len > 0) {
        tfh_write_open(tfh_write_key(json, "unsure"), '[');
        TFH_EACH (doubt, change->unsure)
            write_reason(json, page->scratch, doubt->path, doubt->why);
        tfh_write_close(json, ']');
    }
    if (change->rotations.len > 0) {
        tfh_write_open(tfh_write_key(json, "rotations"), '[');
        TFH_EACH (rotation, change->rotations)
            write_reason(json, page->scratch, rotation->path, rotation->why);
        tfh_write_close(json, ']');
    }
    if (change->cause.len > 0)
        tfh_write_string(tfh_write_key(json, "cause"), change->cause);
    if (tfh_has_suggestions(&entry->suggestions)) {
        tfh_write_open(tfh_write_key(json, "suggestions"), '{');
        write_strings(tfh_write_key(json, "ignore_changes"), entry->suggestions.entries);
        write_strings(tfh_write_key(json, "rule"), entry->suggestions.rules);
        write_strings(tfh_write_key(json, "wider_ignore_changes"), entry->suggestions.wider);
        if (entry->suggestions.causes.len > 0)
            write_causes(tfh_write_key(json, "causes"), &entry->suggestions);
        tfh_write_close(json, '}');
    }
}

static void add_entry(struct tfh_page *page, const struct tfh_report_entry *entry)
{
    const struct tfh_change *change = &entry->masked;
    struct tfh_buf *out =
        &page->sections[change->is_drift ? TFH_SECTION_DRIFT : TFH_SECTION_CHANGES];
    struct tfh_json_writer json = {out, .comma_due = out->len > 0};
    tfh_write_open(&json, '{');
    tfh_write_string(tfh_write_key(&json, "address"), change->address);
    if (tfh_change_is_move(change))
        tfh_write_string(tfh_write_key(&json, "previous_address"), change->previous_address);
    write_if_given(&json, "module_address", change->module_address);
    tfh_write_text(tfh_write_key(&json, "mode"),
                   change->mode == TFH_MODE_DATA ? "data" : "managed");
    tfh_write_string(tfh_write_key(&json, "type"), change->type);
    tfh_write_string(tfh_write_key(&json, "name"), change->name);
    if (change->index != NULL)
        write_value(tfh_write_raw(tfh_write_key(&json, "index")), change->index);
    write_if_given(&json, "provider_name", change->provider_name);
    write_if_given(&json, "deposed", change->deposed);
    write_change(tfh_write_key(&json, "change"), change);
    write_if_given(&json, "action_reason", change->reason);
    write_findings(&json, page, entry);
    tfh_write_close(&json, '}');
}

static void write_section(struct tfh_json_writer *json, struct tfh_strs pieces)
{
    tfh_write_open(json, '[');
    TFH_EACH (piece, pieces)
        tfh_buf_add(tfh_write_raw(json), *piece);
    tfh_write_close(json, ']');
}

static void write_summary(struct tfh_json_writer *json, const struct tfh_tally *tally)
{
    const struct {
        const char *name;
        size_t count;
    } counts[] = {
        {"add", tally->add},
        {"change", tally->change},
        {"destroy", tally->destroy},
        {"read", tally->read},
        {"import", tally->import},
        {"move", tally->move},
        {"forget", tally->forget},
        {"outputs", tally->outputs},
        {"rotations", tally->rotations},
        {"drifted", tally->drifted},
        {"suppressed", tally->suppressed},
        {"suppressed_by_rule", tally->suppressed_by_rule},
        {"unsure", tally->unsure},
    };
    tfh_write_open(json, '{');
    for (size_t i = 0; i < TFH_COUNT(counts); i++)
        tfh_write_integer(tfh_write_key(json, counts[i].name), (int64_t)counts[i].count);
    tfh_write_close(json, '}');
}

static void write_the_rest(struct tfh_json_writer *json, const struct tfh_change_set *rest)
{
    tfh_write_open(tfh_write_key(json, "output_changes"), '{');
    TFH_EACH (output, rest->outputs) {
        tfh_write_open(tfh_write_user_key(json, output->name), '{');
        write_sides(json, output->action, output->before, output->after);
        write_if_given(json, "unsure", output->unsure);
        tfh_write_close(json, '}');
    }
    tfh_write_close(json, '}');

    tfh_write_open(tfh_write_key(json, "unsure_blocks"), '[');
    TFH_EACH (block, rest->unsure_blocks) {
        tfh_write_open(json, '{');
        tfh_write_string(tfh_write_key(json, "address"), block->address);
        tfh_write_string(tfh_write_key(json, "why"), block->why);
        tfh_write_close(json, '}');
    }
    tfh_write_close(json, ']');

    tfh_write_open(tfh_write_key(json, "data_from_state"), '[');
    TFH_EACH (data, rest->data_from_state) {
        tfh_write_open(json, '{');
        tfh_write_string(tfh_write_key(json, "address"), data->address);
        tfh_write_bool(tfh_write_key(json, "feeds_secret"), data->feeds_secret);
        tfh_write_close(json, '}');
    }
    tfh_write_close(json, ']');
}

static void write_audit(struct tfh_json_writer *json, struct tfh_audit audit)
{
    static const char *const states[] = {
        [TFH_RULE_HOLDS] = "on", [TFH_RULE_UNDECIDED] = "undecided", [TFH_RULE_OFF] = "off"};
    static const char *const verbs[] = {"hides", "masks", "protects"};
    tfh_write_open(json, '[');
    TFH_EACH (item, audit) {
        bool is_rule = item->block.len == 0;
        tfh_write_open(json, '{');
        tfh_write_string(tfh_write_key(json, is_rule ? "rule" : "entry"), item->name);
        write_if_given(json, "resource", item->block);
        tfh_write_string(tfh_write_key(json, "source"), item->place);
        if (is_rule)
            tfh_write_text(tfh_write_key(json, "state"), states[item->state]);
        tfh_write_bool(tfh_write_key(json, "unsure"), item->is_unsure);
        for (size_t i = 0; i < (is_rule ? TFH_COUNT(verbs) : 1); i++) {
            tfh_write_open(tfh_write_key(json, verbs[i]), '[');
            TFH_EACH (effect, item->effects) {
                if (strcmp(effect->verb, verbs[i]) != 0)
                    continue;
                tfh_write_open(json, '{');
                tfh_write_string(tfh_write_key(json, "address"), effect->address);
                write_if_given(json, "path", effect->path);
                tfh_write_close(json, '}');
            }
            tfh_write_close(json, ']');
        }
        tfh_write_close(json, '}');
    }
    tfh_write_close(json, ']');
}

void tfh_changes_write_members(struct tfh_json_writer *json, const struct tfh_report *report)
{
    tfh_write_text(tfh_write_key(json, "format_version"), FORMAT_VERSION);
    tfh_write_bool(tfh_write_key(json, "offline"), report->rest.is_offline);
    if (report->rest.is_partial)
        tfh_write_bool(tfh_write_key(json, "complete"), false);
    if (report->is_review) {
        tfh_write_string_or_null(tfh_write_key(json, "configuration_dir"),
                                 report->rest.configuration);
        tfh_write_string_or_null(tfh_write_key(json, "rules_file"), report->rules_file);
    }
    write_strings(tfh_write_key(json, "notes"), tfh_text_notes(report));
    write_summary(tfh_write_key(json, "summary"), &report->tally);
    if (report->sections[TFH_SECTION_DRIFT].len > 0)
        write_section(tfh_write_key(json, "resource_drift"), report->sections[TFH_SECTION_DRIFT]);
    write_section(tfh_write_key(json, "resource_changes"), report->sections[TFH_SECTION_CHANGES]);
    write_the_rest(json, &report->rest);
    if (report->request->audits)
        write_audit(tfh_write_key(json, "audit"), report->audit);
}

static void print_report(struct tfh_buf *out, const struct tfh_report *report,
                         struct tfh_masked_diags diags)
{
    struct tfh_json_writer json = {out};
    tfh_write_open(&json, '{');
    tfh_changes_write_members(&json, report);
    tfh_report_diagnostics_json(&json, diags);
    tfh_write_close(&json, '}');
    tfh_buf_char(out, '\n');
}

const struct tfh_report_format tfh_changes_as_json = {true, add_entry, print_report};
