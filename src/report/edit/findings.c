/* findings.c - turn each masked change into findings. */
#include "report/edit/findings.h"

#include "changes/symbol_text.h"
#include "report/changes/formats.h"
#include "report/changes/heading.h"
#include "report/value_text.h"
#include "syntax/quote.h"
#include "value/symbol.h"

#define DETAIL_INDENT 6
#define MOST_LINES_NAMED 12
#define MOST_FOLLOWERS_NAMED 10

struct tfh_str tfh_edit_place_text(struct tfh_edit_findings *findings, struct tfh_edit_place place)
{
    if (place.source == NULL)
        return TFH_STR("");
    return tfh_format(findings->arena, "%s:%u%s", place.source->path.ptr,
                      tfh_source_position(&findings->lines, place.source, place.span.start).line,
                      place.is_in_base ? " of the base" : "");
}

static const char *at(struct tfh_edit_findings *findings, struct tfh_edit_place place)
{
    return tfh_edit_place_text(findings, place).ptr;
}

TFH_PRINTF(5, 6)
static struct tfh_edit_finding *add(struct tfh_edit_findings *findings, enum tfh_finding_kind kind,
                                    struct tfh_str address, struct tfh_edit_place place,
                                    const char *summary, ...)
{
    struct tfh_arena *arena = findings->arena;
    struct tfh_edit_finding *finding = TFH_NEW(arena, struct tfh_edit_finding);
    va_list args;
    va_start(args, summary);
    *finding = (struct tfh_edit_finding){kind, tfh_str_copy(arena, address),
                                         tfh_vformat(arena, summary, args), .place = place};
    va_end(args);
    TFH_PUSH(arena, &findings->by_kind[kind], finding);
    findings->counts[kind]++;
    return finding;
}

TFH_PRINTF(3, 4)
static void remark(struct tfh_edit_findings *findings, struct tfh_edit_finding *finding,
                   const char *text, ...)
{
    va_list args;
    va_start(args, text);
    struct tfh_str added = tfh_vformat(findings->arena, text, args);
    va_end(args);
    if (finding->remarks.len == 0 ||
        !tfh_str_eq(finding->remarks.items[finding->remarks.len - 1], added))
        TFH_PUSH(findings->arena, &finding->remarks, added);
}

/* Takes the newest finding back if an earlier one has the same `gist`. */
static bool is_repeat(struct tfh_edit_findings *findings, struct tfh_edit_finding *finding,
                      struct tfh_str gist)
{
    struct tfh_edit_finding *first =
        tfh_table_add(findings->arena, &findings->alike, gist, finding);
    if (first == NULL)
        return false;
    first->n_alike++;
    findings->by_kind[finding->kind].len--;
    return true;
}

static bool is_symbolic_alone(const struct tfh_value *value)
{
    if (tfh_is_container(value))
        return value->len == 1 && is_symbolic_alone(value->items[0]);
    return tfh_mask_reason(value) != TFH_NOT_MASKED ||
           (tfh_is_present(value) && value->kind == TFH_STRING &&
            tfh_is_one_symbol(tfh_text(value)));
}

/* Whether only the provider decides this member, and so nothing is known of it on either side. */
static bool is_left_to_provider(const struct tfh_member *member, const struct tfh_value *before,
                                const struct tfh_value *after)
{
    if (after != NULL && !(tfh_is_unknown(after) && tfh_symbol_of(after) == NULL))
        return false;
    if (before == NULL || tfh_is_null(before) || !tfh_member_is_settable(member) ||
        (tfh_is_container(before) && before->len == 0))
        return true;
    return is_symbolic_alone(before) && (after != NULL || member->form == TFH_FORM_BLOCK ||
                                         (member->flags & TFH_MEMBER_COMPUTED));
}

/* Of an object that is made or destroyed, such members would bury the rest.  Either side may be
 * NULL. `change` is set only at the top. */
static void drop_computed(struct tfh_arena *arena, const struct tfh_shape *shape,
                          const struct tfh_change *change, const struct tfh_value *sides[2])
{
    struct tfh_edited edited[] = {{sides[0]}, {sides[1]}};
    bool is_body = tfh_has_keys(sides[0]) || tfh_has_keys(sides[1]);
    for (struct tfh_zip zip = {sides[0], sides[1]}; tfh_zip_next(&zip);) {
        const struct tfh_member *member =
            is_body ? tfh_shape_member(shape, tfh_zip_key(&zip)) : NULL;
        const struct tfh_value *items[] = {zip.before, zip.after};
        if (member != NULL && is_left_to_provider(member, zip.before, zip.after) &&
            (change == NULL || !tfh_change_is_forced_by(change, member->name)))
            items[0] = items[1] = &tfh_null_value;
        else if (!is_body || (member != NULL && member->form == TFH_FORM_BLOCK &&
                              member->nesting != TFH_NESTING_MAP))
            drop_computed(arena, is_body ? member->shape : shape, NULL, items);
        if (zip.before != NULL)
            tfh_edit_item(arena, &edited[0], zip.next_left - 1, items[0]);
        if (zip.after != NULL)
            tfh_edit_item(arena, &edited[1], zip.next_right - 1, items[1]);
    }
    for (size_t i = 0; i < 2; i++)
        sides[i] = edited[i].items != NULL ? tfh_edited_value(arena, edited[i]) : sides[i];
}

static bool is_blank(const struct tfh_value *object)
{
    for (size_t i = 0; tfh_has_keys(object) && i < object->len; i++)
        if (!tfh_is_null(object->items[i]))
            return false;
    return true;
}

static bool is_changed(const struct tfh_change *change, struct tfh_str name)
{
    const struct tfh_value *before = tfh_value_get(change->before, name);
    const struct tfh_value *after = tfh_value_get(change->after, name);
    return before != after && (before == NULL || after == NULL || !tfh_value_same(before, after));
}

static void note_follower(struct tfh_edit_findings *findings, struct tfh_str cause,
                          const struct tfh_change *change)
{
    struct tfh_arena *arena = findings->arena;
    struct tfh_strs *followers = tfh_table_get(&findings->followers, cause);
    if (followers == NULL) {
        followers = TFH_NEW(arena, struct tfh_strs);
        tfh_table_add(arena, &findings->followers, tfh_str_copy(arena, cause), followers);
    }
    struct tfh_str text =
        tfh_format(arena, "%.*s %s", TFH_ARG(change->address), tfh_change_fate(change));
    if (followers->len == 0 || !tfh_str_eq(followers->items[followers->len - 1], text))
        TFH_PUSH(arena, followers, text);
}

static void remark_lines(struct tfh_edit_findings *findings, struct tfh_edit_finding *finding,
                         const struct tfh_change *change)
{
    size_t n_named = 0;
    TFH_EACH (line, change->notes->lines) {
        if (line->is_ignored || !is_changed(change, line->argument))
            continue;
        const char *effect =
            tfh_change_is_forced_by(change, line->argument) ? ", which forces it," : "";
        if (line->cause.len > 0)
            note_follower(findings, line->cause, change);
        finding->only_follows = line->cause.len > 0 && (n_named == 0 || finding->only_follows);
        if (n_named++ >= MOST_LINES_NAMED)
            continue;
        if (line->cause.len > 0)
            remark(findings, finding, "%.*s%s follows %.*s, at %s", TFH_ARG(line->argument), effect,
                   TFH_ARG(line->cause), at(findings, line->place));
        else
            remark(findings, finding, "%.*s%s is edited at %s", TFH_ARG(line->argument), effect,
                   at(findings, line->place));
    }
    if (n_named == 0)
        remark(findings, finding, "at %s", at(findings, change->notes->place));
}

static enum tfh_finding_kind kind_of(const struct tfh_change *change)
{
    if (change->action == TFH_ACTION_DELETE)
        return TFH_FOUND_DESTROY;
    if (tfh_action_replaces(change->action))
        return TFH_FOUND_REPLACE;
    if (change->action == TFH_ACTION_CREATE)
        return TFH_FOUND_CREATE;
    return change->action == TFH_ACTION_UPDATE ? TFH_FOUND_UPDATE : TFH_FOUND_OTHER_ACTION;
}

static void add_move(struct tfh_edit_findings *findings, struct tfh_str address,
                     struct tfh_edit_place place, struct tfh_missing_move move)
{
    struct tfh_arena *arena = findings->arena;
    if (move.from.len == 0)
        return;
    struct tfh_edit_finding *finding = add(findings, TFH_FOUND_MISSING_MOVE, address, place,
                                           "is destroyed and made again under another address");
    if (is_repeat(findings, finding,
                  tfh_format(arena, "%.*s\n%.*s\n%.*s", TFH_ARG(move.folder), TFH_ARG(move.from),
                             TFH_ARG(move.to))))
        return;
    finding->move = (struct tfh_missing_move){
        tfh_str_copy(arena, move.from), tfh_str_copy(arena, move.to), move.folder, move.needs_keys};
    remark(findings, finding, "at %s", at(findings, place));
    remark(findings, finding, "to keep it, add this block to the module in \"%.*s\"%s",
           TFH_ARG(move.folder),
           move.needs_keys ? ", once for each instance, with its own keys" : "");
}

static void add_protection(struct tfh_edit_findings *findings, const struct tfh_change *change)
{
    const struct tfh_edit_notes *notes = change->notes;
    const char *fate = change->action == TFH_ACTION_DELETE ? "destroyed" : "replaced";
    if (notes->protection.source == NULL || tfh_action_keeps(change->action))
        return;
    struct tfh_edit_finding *finding =
        notes->protection.is_in_base
            ? add(findings, TFH_FOUND_UNPROTECTED, change->address, notes->place,
                  "will be %s, and the same edit removes its prevent_destroy", fate)
            : add(findings, TFH_FOUND_PROTECTED, change->address, notes->place,
                  "would be %s, so prevent_destroy will stop the apply", fate);
    finding->related = notes->protection;
    remark(findings, finding, "edited at %s; prevent_destroy is at %s", at(findings, notes->place),
           at(findings, notes->protection));
}

static void add_action(struct tfh_edit_findings *findings, struct tfh_page *page,
                       const struct tfh_change *change)
{
    const struct tfh_edit_notes *notes = change->notes;
    struct tfh_edit_finding *finding =
        add(findings, kind_of(change), change->address, notes->place, "%s%s",
            tfh_change_fate(change), notes->is_where_it_exists ? ", where it exists" : "");
    struct tfh_buf text = {.arena = page->scratch};
    struct tfh_strs reasons = tfh_change_reasons(page->scratch, change);
    TFH_EACH (reason, reasons)
        remark(findings, finding, "%.*s", TFH_ARG(*reason));
    remark_lines(findings, finding, change);
    if (notes->may_be_same && change->action != TFH_ACTION_NONE)
        remark(findings, finding, "unless the old and new values turn out equal");
    if (findings->with_diffs && change->action != TFH_ACTION_NONE) {
        struct tfh_change shown = *change;
        const struct tfh_value *sides[] = {change->before, change->after};
        if (!tfh_action_keeps(change->action) && change->schema != NULL)
            drop_computed(page->scratch, change->schema->shape, change, sides);
        shown.before = is_blank(sides[0]) && is_blank(sides[1]) ? &tfh_null_value : sides[0];
        shown.after = is_blank(sides[0]) && is_blank(sides[1]) ? &tfh_null_value : sides[1];
        tfh_diff_resource(&text, page->scratch, findings->style, &shown);
        finding->diff = tfh_str_copy(findings->arena, tfh_buf_str(&text));
    }
    add_protection(findings, change);
    add_move(findings, change->address, notes->place, notes->move);
}

/* The lines of one argument are in the order of its paths, so each is used once, and the last for
 * all that remain. */
static const struct tfh_edited_line *line_for(const struct tfh_change *change, struct tfh_path path,
                                              bool is_ignored, size_t n_skipped)
{
    const struct tfh_edited_line *found = NULL;
    TFH_EACH (line, change->notes->lines) {
        if (path.len == 0 || line->is_ignored != is_ignored ||
            !tfh_str_eq(line->argument, path.items[0].text))
            continue;
        found = line;
        if (n_skipped-- == 0)
            break;
    }
    return found;
}

static struct tfh_edit_place place_for(const struct tfh_change *change,
                                       const struct tfh_edited_line *line)
{
    return line != NULL ? line->place : change->notes->place;
}

static void remark_origin(struct tfh_edit_findings *findings, struct tfh_edit_finding *finding,
                          const struct tfh_edited_line *line)
{
    if (line != NULL && line->cause.len > 0)
        remark(findings, finding, "it follows %.*s, at %s", TFH_ARG(line->cause),
               at(findings, finding->place));
    else
        remark(findings, finding, "edited at %s", at(findings, finding->place));
}

static void add_suppressed(struct tfh_edit_findings *findings, struct tfh_page *page,
                           const struct tfh_change *change, const struct tfh_suppressed *entry)
{
    bool is_by_rule = entry->by == TFH_BY_RULE;
    size_t n_before = 0;
    for (const struct tfh_suppressed *other = entry;
         other > change->suppressed.items && n_before < MOST_LINES_NAMED && entry->path.len > 0 &&
         other[-1].path.len > 0 &&
         tfh_str_eq(other[-1].path.items[0].text, entry->path.items[0].text);
         other--)
        n_before++;
    const struct tfh_edited_line *line = line_for(change, entry->path, !is_by_rule, n_before);
    struct tfh_edit_finding *finding =
        add(findings, is_by_rule ? TFH_FOUND_HIDDEN : TFH_FOUND_IGNORED, change->address,
            place_for(change, line),
            is_by_rule ? "has a change to %s that a rule hides%s" : "keeps its old %s%s",
            tfh_path_format(page->scratch, entry->path).ptr,
            change->notes->is_where_it_exists ? ", where it exists" : "");
    finding->related = (struct tfh_edit_place){entry->source, entry->span};
    remark_origin(findings, finding, line);
    remark(findings, finding,
           is_by_rule ? "Terraform does not read the rule at %s, and will apply it"
                      : "the ignore_changes entry at %s swallows it",
           at(findings, finding->related));
    if (entry->would_replace)
        remark(findings, finding,
               is_by_rule ? "it forces a replacement" : "it would have forced a replacement");
    if (entry->is_secret && !is_by_rule)
        remark(findings, finding, "it is a secret, and the new value will not be sent");
    if (findings->with_diffs && (entry->before != NULL || entry->after != NULL)) {
        struct tfh_buf text = {.arena = findings->arena};
        tfh_diff_named(&text, page->scratch, findings->style, DETAIL_INDENT, TFH_STR("value"),
                       entry->before, entry->after);
        finding->diff = tfh_buf_str(&text);
    }
}

static void add_doubt(struct tfh_edit_findings *findings, struct tfh_str subject,
                      struct tfh_edit_place place, struct tfh_str why)
{
    add(findings, TFH_FOUND_UNSURE, subject, place, "%.*s", TFH_ARG(why));
}

static void add_entry(struct tfh_page *page, const struct tfh_report_entry *entry)
{
    struct tfh_edit_findings *findings = (struct tfh_edit_findings *)page->request->format;
    const struct tfh_change *change = &entry->masked;
    if (findings->also != NULL) {
        struct tfh_report_entry whole = *entry; /* a no-op comes without its values */
        if (change->before == NULL)
            whole.masked.before = whole.masked.after = &tfh_null_value;
        findings->also->add(page, &whole);
    }
    if (tfh_change_acts(change))
        add_action(findings, page, change);
    TFH_EACH (suppressed, change->suppressed)
        add_suppressed(findings, page, change, suppressed);
    TFH_EACH (rotation, change->rotations) {
        const struct tfh_edited_line *line = line_for(change, rotation->path, true, 0);
        struct tfh_edit_finding *finding =
            add(findings, TFH_FOUND_UNSENT, change->address, place_for(change, line),
                "keeps its old write-only %s", tfh_path_format(page->scratch, rotation->path).ptr);
        remark_origin(findings, finding, line);
        struct tfh_str why = rotation->why; /* a sentence that starts with "It" */
        remark(findings, finding, "i%.*s", TFH_ARG(tfh_str_slice(why, 1, why.len - 1)));
    }
    TFH_EACH (removed, change->notes->removed_entries) {
        struct tfh_edit_finding *finding =
            add(findings, TFH_FOUND_REMOVED_ENTRY, change->address, removed->place,
                "no longer ignores %.*s", TFH_ARG(removed->text));
        if (is_repeat(findings, finding,
                      tfh_format(findings->arena, "%s %.*s", at(findings, removed->place),
                                 TFH_ARG(removed->text))))
            continue;
        remark(findings, finding, "the entry was at %s", at(findings, removed->place));
        remark(findings, finding, "the next apply undoes whatever it hid");
    }
    TFH_EACH (doubt, change->unsure)
        add_doubt(findings,
                  doubt->path.len > 0
                      ? tfh_format(page->scratch, "%.*s: %s", TFH_ARG(change->address),
                                   tfh_path_format(page->scratch, doubt->path).ptr)
                      : change->address,
                  place_for(change, line_for(change, doubt->path, false, 0)), doubt->why);
}

static void add_the_rest(struct tfh_edit_findings *findings, const struct tfh_change_set *rest)
{
    TFH_EACH (block, rest->unsure_blocks) {
        if (!block->is_destroyed) {
            add_doubt(findings, block->address, block->place, block->why);
            continue;
        }
        struct tfh_edit_finding *finding =
            add(findings, TFH_FOUND_DESTROY, block->address, block->place,
                "will be destroyed, with all that it manages");
        remark(findings, finding, "at %s", at(findings, block->place));
        remark(findings, finding, "it is not installed, so its objects cannot be listed");
        add_move(findings, block->address, block->place, block->move);
    }
    TFH_EACH (output, rest->outputs) {
        struct tfh_buf name = {.arena = findings->arena}, text = {.arena = findings->arena};
        tfh_hcl_key(&name, output->name);
        tfh_diff_named(&text, findings->arena, findings->style, 2, tfh_buf_str(&name),
                       output->before, output->after);
        add(findings, TFH_FOUND_OUTPUT, output->name, (struct tfh_edit_place){0}, "changes")->diff =
            tfh_buf_str(&text);
    }
}

/* An address without its last key. */
static struct tfh_str block_of(struct tfh_edit_findings *findings, struct tfh_str address)
{
    for (size_t len = address.len; tfh_str_ends(address, TFH_STR("]")) && len-- > 0;)
        if (address.ptr[len] == '[' &&
            tfh_table_get(&findings->followers, tfh_str_slice(address, 0, len)))
            return tfh_str_slice(address, 0, len);
    return address;
}

static void name_followers(struct tfh_edit_findings *findings, struct tfh_edit_finding *finding)
{
    struct tfh_strs *followers =
        tfh_table_get(&findings->followers, block_of(findings, finding->address));
    if (followers == NULL)
        return;
    for (size_t i = 0; i < followers->len && i < MOST_FOLLOWERS_NAMED; i++)
        remark(findings, finding, "and so %s", followers->items[i].ptr);
    if (followers->len > MOST_FOLLOWERS_NAMED)
        remark(findings, finding, "and so do %zu more", followers->len - MOST_FOLLOWERS_NAMED);
    followers->len = 0; /* said once for a block */
}

static void put_causes_first(struct tfh_edit_findings *findings, enum tfh_finding_kind kind)
{
    size_t len = findings->by_kind[kind].len, n_placed = 0;
    struct tfh_edit_finding **all =
        tfh_copy(findings->arena, findings->by_kind[kind].items, len * sizeof *all);
    for (int follows = 0; follows < 2; follows++)
        for (size_t i = 0; i < len; i++)
            if (all[i]->only_follows == follows)
                findings->by_kind[kind].items[n_placed++] = all[i];
}

void tfh_edit_report_add(struct tfh_edit_report *report, struct tfh_run *run,
                         const struct tfh_diff_root *root, enum tfh_edit_output output)
{
    struct tfh_edit_findings *findings = TFH_NEW(report->arena, struct tfh_edit_findings);
    *findings = (struct tfh_edit_findings){{.add = add_entry},
                                           output == TFH_EDIT_AS_JSON ? &tfh_changes_as_json : NULL,
                                           report->arena,
                                           output == TFH_EDIT_AS_MARKDOWN        ? TFH_DIFF_FENCED
                                           : output == TFH_EDIT_AS_COLOURED_TEXT ? TFH_DIFF_COLOUR
                                                                                 : TFH_DIFF_PLAIN,
                                           output < TFH_EDIT_AS_JSON,
                                           {report->arena},
                                           .root = root};
    findings->report =
        tfh_run_diff_report(run, root, (struct tfh_report_request){&findings->format});
    add_the_rest(findings, &findings->report->rest);
    put_causes_first(findings, TFH_FOUND_REPLACE);
    put_causes_first(findings, TFH_FOUND_UPDATE);
    for (size_t kind = TFH_FOUND_DESTROY; kind <= TFH_FOUND_REPLACE; kind++)
        TFH_EACH (finding, findings->by_kind[kind])
            name_followers(findings, *finding);
    for (size_t kind = 0; kind < TFH_N_FINDING_KINDS; kind++)
        report->counts[kind] += findings->counts[kind];
    report->n_failed += root->failure != NULL;
    TFH_PUSH(report->arena, &report->roots, findings);
}
