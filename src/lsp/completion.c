/* completion.c - offer the steps that the schema and the configuration have, and that do something.
 */
#include "lsp/completion.h"

#include "base/ascii.h"

/* The protocol's CompletionItemKind. */
#define FIELD_ITEM 5
#define MOST_INDEXES 64

struct completer {
    struct tfh_json_writer *json;
    struct tfh_question *question;
    struct tfh_span replaced; /* the step that is being typed, with its dot or bracket */
    struct tfh_str typed;
    struct tfh_table offered;
    struct tfh_resolver *resolver;
    size_t n_whole; /* the steps before that one */
};

static void write_item(struct completer *completer, struct tfh_str label, struct tfh_str filter,
                       struct tfh_str text, const char *detail)
{
    struct tfh_json_writer *json = completer->json;
    if (tfh_table_add(completer->question->arena, &completer->offered, text, json) != NULL)
        return;
    tfh_write_open(json, '{');
    tfh_write_string(tfh_write_key(json, "label"), label);
    tfh_write_integer(tfh_write_key(json, "kind"), FIELD_ITEM);
    tfh_write_text(tfh_write_key(json, "detail"), detail);
    tfh_write_string(tfh_write_key(json, "filterText"), filter);
    tfh_write_open(tfh_write_key(json, "textEdit"), '{');
    tfh_edit_write(json, &completer->question->document->counted,
                   (struct tfh_edit){completer->replaced, text});
    tfh_write_close(json, '}');
    tfh_write_close(json, '}');
}

/* The steps from `first` on.  `is_bare` leaves out the dot before the first. */
static struct tfh_str steps_text(struct tfh_arena *arena, struct tfh_path path, size_t first,
                                 bool is_bare)
{
    struct tfh_buf text = {.arena = arena};
    for (size_t i = first; i < path.len; i++)
        tfh_step_print(&text, &path.items[i], is_bare && i == first);
    return tfh_buf_str(&text);
}

/* The editor filters by this text.  The user may have typed a dot where brackets belong. */
static struct tfh_str filter_text(const struct completer *completer, struct tfh_path path,
                                  struct tfh_str text)
{
    struct tfh_arena *arena = completer->question->arena;
    if (!tfh_str_starts(completer->typed, TFH_STR(".")) || text.ptr[0] == '.')
        return text;
    const struct tfh_step *last = &path.items[path.len - 1];
    return tfh_format(arena, ".%.*s", TFH_ARG(tfh_step_has_text(last) ? last->text : text));
}

static void offer(struct completer *completer, struct tfh_path path, const struct tfh_place *place)
{
    const struct tfh_question *question = completer->question;
    struct tfh_arena *arena = question->arena;
    if (question->list != TFH_RULE_LIST &&
        tfh_path_resolve(completer->resolver, path).verdict > TFH_PATH_OPEN)
        return;
    size_t named = completer->n_whole;
    while (named > 0 && path.items[named].kind != TFH_STEP_NAME)
        named--;
    struct tfh_str text = steps_text(arena, path, completer->n_whole,
                                     completer->n_whole == 0 && question->list != TFH_TRIGGER_LIST);
    write_item(completer, steps_text(arena, path, named, true), filter_text(completer, path, text),
               text, tfh_place_describe(arena, place));
}

static void offer_within(struct completer *completer, struct tfh_path path,
                         const struct tfh_place *place);

/* It goes one step further to a map's keys, and from a list to the names that a dot asks for. */
static void offer_step(struct completer *completer, struct tfh_path path,
                       const struct tfh_place *from, struct tfh_step step)
{
    struct tfh_place place = tfh_question_step(completer->question, from, step);
    bool is_first = path.len == completer->n_whole;
    path = tfh_path_prefix(path, path.len);
    TFH_PUSH(completer->question->arena, &path, step);
    offer(completer, path, &place);
    if (is_first && (tfh_step_has_text(&step) ? place.kind == TFH_MAP
                                              : place.kind == TFH_OBJECT &&
                                                    tfh_str_starts(completer->typed, TFH_STR("."))))
        offer_within(completer, path, &place);
}

static void offer_within(struct completer *completer, struct tfh_path path,
                         const struct tfh_place *place)
{
    const struct tfh_value *value = place->value;
    size_t n_items = value != NULL && tfh_is_present(value) && !place->is_secret ? value->len : 0;
    if (place->kind == TFH_OBJECT && (place->shape != NULL || !place->is_secret)) {
        struct tfh_strs names = tfh_place_names(place);
        TFH_EACH (name, names)
            offer_step(completer, path, place, tfh_name_step(*name));
    } else if (place->kind == TFH_MAP && n_items > 0 && tfh_kind_is_keyed(value->kind)) {
        for (size_t i = 0; i < n_items; i++)
            offer_step(completer, path, place, tfh_key_step(value->keys[i]));
    } else if (tfh_kind_is_sequence(place->kind)) {
        if (completer->question->list == TFH_RULE_LIST)
            offer_step(completer, path, place, (struct tfh_step){.kind = TFH_STEP_EVERY});
        for (size_t i = 0; place->kind != TFH_SET && (i == 0 || i < n_items) && i < MOST_INDEXES;
             i++)
            offer_step(completer, path, place, tfh_index_step(i));
    }
}

static void offer_resources(struct completer *completer)
{
    const struct tfh_question *question = completer->question;
    const struct tfh_open_block *own = &question->cursor.blocks.items[1];
    completer->replaced.start = question->cursor.entry.start;
    TFH_EACH (resource, question->module->resources) {
        const struct tfh_decl *decl = &(*resource)->decl;
        if ((*resource)->mode == TFH_MODE_MANAGED &&
            !(tfh_str_eq((*resource)->type, own->labels[0]) &&
              tfh_str_eq(decl->name, own->labels[1])))
            write_item(completer, decl->address, decl->address, decl->address, "a resource");
    }
}

/* Takes in the rest of the word, and the quote and bracket that an editor has closed already. */
static uint32_t end_of_step(struct tfh_str text, uint32_t offset, struct tfh_str typed)
{
    struct tfh_str rest = tfh_str_slice(text, offset, text.len);
    size_t len = tfh_identifier_length(rest);
    if (tfh_str_starts(typed, TFH_STR("["))) {
        len += rest.ptr[len] == '"';
        /* A lone bracket after an open one may be the list's own. */
        len += rest.ptr[len] == ']' && (len > 0 || tfh_is_among(rest.ptr[1], "],.["));
    }
    return offset + (uint32_t)len;
}

static void offer_all(struct tfh_json_writer *json, struct tfh_question *question)
{
    struct tfh_str text = question->document->counted.text;
    uint32_t start = question->cursor.step_start, offset = question->offset;
    struct completer completer = {json, question, {start, offset}};
    struct tfh_path path;
    if (start > offset ||
        tfh_str_find(tfh_span_text(text, completer.replaced), TFH_STR("\n")) != TFH_NOT_FOUND)
        return;
    completer.typed = tfh_span_text(text, completer.replaced);
    completer.replaced.end = end_of_step(text, offset, completer.typed);
    bool is_in_address = question->subjects.len == 0 || start + 1 < question->path_start;
    if (question->list == TFH_TRIGGER_LIST && is_in_address && question->module != NULL)
        offer_resources(&completer);
    else if (tfh_question_path(question, start, &path))
        TFH_EACH (subject, question->subjects) {
            struct tfh_place place = subject->resolver.root;
            TFH_EACH (step, path)
                place = tfh_question_step(question, &place, *step);
            completer.resolver = &subject->resolver;
            completer.n_whole = path.len;
            offer_within(&completer, path, &place);
        }
}

void tfh_completion_write(struct tfh_json_writer *json, struct tfh_question *question)
{
    tfh_write_open(json, '[');
    if (question->list != TFH_NO_LIST)
        offer_all(json, question);
    tfh_write_close(json, ']');
}
