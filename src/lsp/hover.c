/* hover.c - explain an entry, a trigger or a rule's path, or say what an edit to an argument does.
 */
#include "lsp/hover.h"

#include "report/escape.h"
#include "report/explain.h"

static void explain_entry(struct tfh_buf *out, const struct tfh_question *question,
                          struct tfh_subject *subject)
{
    struct tfh_explanation explanation =
        tfh_explain(&subject->resolver, subject->resource->decl.address, subject->schema->provider,
                    tfh_span_text(question->document->counted.text, question->cursor.entry));
    tfh_report_explanation(out, question->arena, &explanation, false);
}

/* A trigger and a rule walk their paths in other ways than an entry does. */
static void explain_path(struct tfh_buf *out, const struct tfh_question *question,
                         struct tfh_subject *subject)
{
    struct tfh_arena *arena = question->arena;
    struct tfh_path path;
    if (!tfh_question_path(question, question->cursor.entry.end, &path))
        return;
    tfh_buf_format(out, "In %.*s:\n\n",
                   TFH_ARG(subject->resource != NULL ? subject->resource->decl.address
                                                     : subject->schema->name));
    struct tfh_resolution resolution = {0};
    if (question->list == TFH_TRIGGER_LIST && path.len > 0)
        resolution = tfh_path_resolve(&subject->resolver, path);
    bool is_misfit = tfh_fault_is_misfit(resolution.fault);
    struct tfh_place place = subject->resolver.root;
    for (size_t i = 0; i < path.len; i++) {
        const struct tfh_step *step = &path.items[i];
        tfh_buf_text(out, tfh_path_text(arena, tfh_path_prefix(path, i + 1)));
        if ((is_misfit && i == resolution.at) ||
            (tfh_place_object(&place) != NULL && tfh_step_has_text(step) &&
             !tfh_place_has(&place, step->text))) {
            tfh_buf_text(out, " matches nothing.\n");
            break;
        }
        place = tfh_question_step(question, &place, *step);
        tfh_buf_format(out, " is %s.\n", tfh_place_describe(arena, &place));
    }
    if (is_misfit)
        tfh_buf_format(out, "\n%s\n", tfh_path_advise(&subject->resolver, &resolution).cause);
    else if (question->list == TFH_TRIGGER_LIST)
        tfh_buf_text(out, path.len > 0
                              ? "\nA change to it replaces this resource.\n"
                              : "Any update or replacement of it replaces this resource.\n");
}

/* An argument, and the way to it. */
struct hovered {
    struct tfh_path path;
    struct tfh_place holder, place;
    bool remakes_element; /* an edit makes a new element of a set around it, which may replace */
};

static bool enter_member(struct tfh_arena *arena, struct hovered *hovered, struct tfh_str name)
{
    if (tfh_place_object(&hovered->place) == NULL || !tfh_place_has(&hovered->place, name))
        return false;
    struct tfh_step step = tfh_name_step(name);
    hovered->holder = hovered->place;
    hovered->place = tfh_place_enter(&hovered->holder, &step);
    TFH_PUSH(arena, &hovered->path, step);
    return true;
}

static bool find_hovered(const struct tfh_question *question, struct hovered *hovered)
{
    const struct tfh_caret *cursor = &question->cursor;
    for (size_t i = 2; i < cursor->blocks.len; i++) {
        const struct tfh_open_block *block = &cursor->blocks.items[i];
        bool is_dynamic = tfh_str_is(block->type, "dynamic");
        i += is_dynamic; /* its content */
        if (i == cursor->blocks.len ||
            !enter_member(question->arena, hovered, is_dynamic ? block->labels[0] : block->type))
            return false;
        if (hovered->place.kind == TFH_OBJECT)
            continue;
        struct tfh_step step = {.kind = TFH_STEP_EVERY};
        if (!is_dynamic && hovered->place.kind == TFH_LIST && block->index != TFH_NOT_FOUND)
            step = tfh_index_step(block->index);
        hovered->remakes_element |=
            hovered->place.kind == TFH_SET && tfh_may_replace(hovered->place.member->facts);
        hovered->place = tfh_place_enter(&hovered->place, &step);
        TFH_PUSH(question->arena, &hovered->path, step);
    }
    return enter_member(question->arena, hovered,
                        tfh_span_text(question->document->counted.text, cursor->name));
}

static bool may_replace_within(const struct tfh_member *member)
{
    bool may = tfh_may_replace(member->facts);
    for (size_t i = 0; !may && member->shape != NULL && i < member->shape->len; i++)
        may = may_replace_within(&member->shape->items[i]);
    return may;
}

static const char *effect_of_edit(const struct tfh_resource_schema *schema,
                                  const struct hovered *hovered)
{
    const struct tfh_member *member = hovered->place.member;
    const struct tfh_facts *facts = member->facts;
    if (!tfh_member_is_settable(member))
        return "The provider sets it.";
    if (member->flags & TFH_MEMBER_WRITE_ONLY)
        return "It is write-only, so an edit to it alone changes nothing.";
    if (!schema->facts->is_measured || member->flags & TFH_MEMBER_UNMEASURED)
        return "It is not known whether an edit forces replacement.";
    if (facts->doubts.replace || facts->doubts.all || schema->facts->doubts.replace ||
        schema->facts->doubts.all)
        return "An edit may force replacement.";
    if (tfh_always(facts->replaces))
        return member->form == TFH_FORM_BLOCK ? "Adding or removing one forces replacement."
                                              : "An edit forces replacement.";
    bool may = hovered->remakes_element || may_replace_within(member);
    TFH_EACH (sibling, *hovered->holder.shape)
        may |= tfh_str_eq(tfh_shape_mirrored(hovered->holder.shape, sibling->name), member->name) &&
               tfh_may_replace(sibling->facts);
    return may ? "Some edits force replacement." : "An edit updates the object in place.";
}

/* NULL if the entry keeps no part of the argument at `path`. */
static const char *how_ignored(struct tfh_resolver *resolver, struct tfh_path entry,
                               struct tfh_path path)
{
    struct tfh_resolution resolution = tfh_path_resolve(resolver, entry);
    if (resolution.verdict > TFH_PATH_TOO_BROAD)
        return NULL;
    size_t len = resolution.verdict == TFH_PATH_TOO_BROAD ? resolution.at : entry.len;
    bool is_whole = len <= path.len;
    for (size_t i = 0; i < len && i < path.len; i++) {
        if (path.items[i].kind == TFH_STEP_EVERY)
            is_whole = false;
        else if (!tfh_step_same(&path.items[i], &entry.items[i]))
            return NULL;
    }
    return is_whole ? "On an existing object, edits are ignored" : "Part of it is ignored";
}

static void explain_argument(struct tfh_buf *out, const struct tfh_question *question,
                             struct tfh_subject *subject)
{
    struct tfh_arena *arena = question->arena;
    struct hovered hovered = {.place = subject->resolver.root};
    if (!find_hovered(question, &hovered))
        return;
    tfh_buf_format(out, "%s: %s\n", tfh_path_text(arena, hovered.path),
                   effect_of_edit(subject->schema, &hovered));
    struct tfh_lines lines = {.arena = arena};
    TFH_EACH (entry, subject->resource->lifecycle.ignore_changes) {
        const char *how =
            entry->is_valid ? how_ignored(&subject->resolver, entry->path, hovered.path) : NULL;
        if (how == NULL)
            continue;
        tfh_buf_format(out, "%s by the entry %s, at ", how, tfh_path_text(arena, entry->path));
        tfh_escape_terminal(out, tfh_filename_base(entry->source->path));
        tfh_buf_format(out, ":%u.\n",
                       tfh_source_position(&lines, entry->source, entry->expr->span.start).line);
    }
}

void tfh_hover_write(struct tfh_json_writer *json, struct tfh_question *question)
{
    struct tfh_buf text = {.arena = question->arena};
    struct tfh_span span =
        question->list != TFH_NO_LIST ? question->cursor.entry : question->cursor.name;
    if (question->subjects.len > 0 && span.start < span.end)
        (question->list == TFH_NO_LIST ? explain_argument
         : question->list == TFH_IGNORE_LIST
             ? explain_entry
             : explain_path)(&text, question, question->subjects.items);
    if (text.len == 0) {
        tfh_write_null(json);
        return;
    }
    tfh_write_open(json, '{');
    tfh_write_open(tfh_write_key(json, "contents"), '{');
    tfh_write_text(tfh_write_key(json, "kind"), "plaintext");
    tfh_write_string(tfh_write_key(json, "value"), tfh_str_trim(tfh_buf_str(&text)));
    tfh_write_close(json, '}');
    tfh_range_write(json, &question->document->counted, span);
    tfh_write_close(json, '}');
}
