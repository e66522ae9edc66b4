/* respell.c - rewrite a path, step by step, to suit what each step is applied to. */
#include "config/entries/respell.h"

#include "base/ascii.h"
#include "base/suggest.h"
#include "path/keys.h"
#include "value/number.h"

/* The most places or names that one search for a repair may try, so that many faulty entries take
 * linear time. */
#define SEARCH_BUDGET 4096

struct repair {
    struct tfh_resolver *resolver;
    struct tfh_arena *arena;
    bool in_rule;
    struct tfh_path given;
    size_t next; /* the first step of `given` that is not used yet */
    struct tfh_place place;
    struct tfh_spelling result;
};

static void doubt(struct repair *speller, enum tfh_certainty at_most)
{
    if (speller->result.certainty > at_most)
        speller->result.certainty = at_most;
}

static void emit(struct repair *speller, struct tfh_step step)
{
    TFH_PUSH(speller->arena, &speller->result.path, step);
    speller->place = tfh_place_enter(&speller->place, &step);
}

static void stop(struct repair *speller, enum tfh_certainty at_most)
{
    doubt(speller, at_most);
    speller->next = speller->given.len;
}

static bool is_last(const struct repair *speller)
{
    return speller->next + 1 == speller->given.len;
}

/* The position that `step` spells as a number or as digits, or TFH_NOT_FOUND. */
static size_t position_of(const struct tfh_step *step)
{
    if (step->kind == TFH_STEP_INDEX)
        return step->index;
    struct tfh_str rest = tfh_step_has_text(step) ? step->text : (struct tfh_str){0};
    int64_t position;
    size_t n_digits = tfh_take_digits(&rest, &position);
    return n_digits > 0 && n_digits <= 18 && rest.len == 0 ? (size_t)position : TFH_NOT_FOUND;
}

struct lookup {
    struct tfh_arena *arena;
    struct tfh_str name;
    bool only_written;
    struct tfh_path trail, found;
    size_t n_found, budget;
};

static void search_below(struct lookup *search, const struct tfh_place *place);

static void search_step(struct lookup *search, const struct tfh_place *next, struct tfh_step step)
{
    if (search->budget == 0)
        return;
    search->budget--;
    if (search->only_written && !tfh_place_is_written(next))
        return;
    TFH_PUSH(search->arena, &search->trail, step);
    if (tfh_step_has_text(&step) && tfh_str_eq(step.text, search->name) && search->n_found++ == 0)
        search->found = tfh_path_copy(search->arena, search->trail);
    search_below(search, next);
    search->trail.len--;
}

static void search_below(struct lookup *search, const struct tfh_place *place)
{
    if (place->is_secret || place->kind == TFH_SET || tfh_kind_is_primitive(place->kind))
        return;
    struct tfh_step step = tfh_index_step(0);
    if (search->only_written && place->kind == TFH_MAP && place->shape == NULL) {
        step = tfh_key_step(search->name);
        struct tfh_place next = tfh_place_enter(place, &step);
        search_step(search, &next, step);
    } else if (search->only_written) {
        for (size_t i = 0; i < place->value->len && search->budget > 0; i++) {
            struct tfh_place next = tfh_place_item(place, i, &step);
            search_step(search, &next, step);
        }
    } else if (place->kind == TFH_LIST) {
        struct tfh_place next = tfh_place_enter(place, &step);
        search_step(search, &next, step);
    } else if (place->kind == TFH_OBJECT && place->shape != NULL) {
        TFH_EACH (member, *place->shape) {
            step = tfh_name_step(member->name);
            struct tfh_place next = tfh_place_enter(place, &step);
            search_step(search, &next, step);
        }
    }
}

/* Starts again from wherever else the resource has `name`.  That is clear only if the
 * configuration writes it in exactly one place. */
static bool relocate(struct repair *speller, struct tfh_str name)
{
    const struct tfh_place *root = &speller->resolver->root;
    struct lookup search = {speller->arena, name, .only_written = true, .budget = SEARCH_BUDGET};
    if (root->value != NULL)
        search_below(&search, root);
    if (search.n_found != 1 || search.budget == 0)
        doubt(speller, TFH_SPELLING_GUESS);
    if (search.n_found == 0) {
        search = (struct lookup){speller->arena, name, .budget = SEARCH_BUDGET};
        search_below(&search, root);
    }
    if (search.n_found == 0)
        return false;
    speller->place = *root;
    speller->result.path.len = 0;
    TFH_EACH (step, search.found)
        emit(speller, *step);
    return true;
}

static bool same_digits(struct tfh_str a, struct tfh_str b)
{
    for (size_t i = 0, j = 0;; i++, j++) {
        while (i < a.len && !tfh_is_digit(a.ptr[i]))
            i++;
        while (j < b.len && !tfh_is_digit(b.ptr[j]))
            j++;
        if (i == a.len || j == b.len || a.ptr[i] != b.ptr[j])
            return i == a.len && j == b.len;
    }
}

static struct tfh_str near_name(struct repair *speller, struct tfh_str name)
{
    struct tfh_strs names = tfh_place_names(&speller->place);
    if (speller->place.is_secret || names.len > SEARCH_BUDGET / 8)
        return (struct tfh_str){0};
    struct tfh_suggestion first = {.given = name}, second = {.given = name};
    TFH_EACH (known, names)
        tfh_suggest(&first, *known);
    TFH_EACH (known, names)
        if (known->ptr != first.best.ptr || known->len != first.best.len)
            tfh_suggest(&second, *known);
    /* In an object that no schema describes, node2 may be meant as it is beside node1. */
    if (first.best.len > 0 && ((second.best.len > 0 && second.distance == first.distance) ||
                               (speller->place.shape == NULL && !same_digits(name, first.best))))
        doubt(speller, TFH_SPELLING_GUESS);
    return first.best;
}

static void spell_in_object(struct repair *speller, const struct tfh_step *step)
{
    const struct tfh_place *place = &speller->place;
    struct tfh_str name = tfh_step_has_text(step) ? step->text : (struct tfh_str){0};
    speller->next++;
    if (tfh_place_has(place, name) || (speller->in_rule && tfh_key_has_wildcard(name))) {
        if (tfh_is_identifier(name) || speller->in_rule)
            emit(speller, tfh_name_step(name));
        else
            stop(speller, TFH_SPELLING_WIDER);
        return;
    }
    if (step->kind == TFH_STEP_EVERY || position_of(step) == 0)
        return;
    struct tfh_str near = name.len > 0 ? near_name(speller, name) : name;
    if (near.len > 0 && tfh_is_identifier(near)) {
        speller->result.is_near_miss = true;
        emit(speller, tfh_name_step(near));
    } else if (name.len == 0 || place->shape == NULL || !relocate(speller, name)) {
        stop(speller, TFH_SPELLING_NONE);
    }
}

static bool holds_one(const struct tfh_place *place)
{
    return tfh_place_capacity(place) == 1 || (place->value != NULL && place->value->len == 1);
}

/* The position of the one element whose `name` is `text`, or TFH_NOT_FOUND. */
static size_t position_named(const struct tfh_place *list, struct tfh_str text)
{
    size_t found = TFH_NOT_FOUND;
    if (list->value == NULL || list->is_secret || list->value->len > SEARCH_BUDGET)
        return found;
    for (size_t i = 0; i < list->value->len; i++) {
        const struct tfh_value *name = tfh_value_get(list->value->items[i], TFH_STR("name"));
        if (name == NULL || !tfh_is_present(name) || name->kind != TFH_STRING ||
            ((name->marks | list->value->items[i]->marks) & TFH_SECRET) != 0 ||
            !tfh_str_eq(tfh_text(name), text))
            continue;
        if (found != TFH_NOT_FOUND)
            return TFH_NOT_FOUND;
        found = i;
    }
    return found;
}

/* The position that a key stands for, as in container["web"].image, or TFH_NOT_FOUND. */
static size_t position_labelled(const struct repair *speller, const struct tfh_step *step)
{
    struct tfh_place element = tfh_place_enter(&speller->place, step);
    if (step->kind != TFH_STEP_KEY || tfh_place_has(&element, step->text))
        return TFH_NOT_FOUND;
    bool leads_on =
        !is_last(speller) && step[1].kind == TFH_STEP_NAME && tfh_place_has(&element, step[1].text);
    return leads_on && tfh_place_capacity(&speller->place) == 1
               ? 0
               : position_named(&speller->place, step->text);
}

static void spell_in_list(struct repair *speller, const struct tfh_step *step)
{
    size_t position = position_of(step);
    if (position == TFH_NOT_FOUND)
        position = position_labelled(speller, step);
    if (step->kind == TFH_STEP_LITERAL) {
        stop(speller, TFH_SPELLING_NONE);
    } else if (position != TFH_NOT_FOUND) {
        speller->next++;
        emit(speller, tfh_index_step(tfh_place_capacity(&speller->place) == 1 ? 0 : position));
    } else if (step->kind == TFH_STEP_EVERY && is_last(speller)) {
        speller->next++;
    } else if (step->kind == TFH_STEP_PICK) {
        speller->next++;
        emit(speller, *step);
    } else {
        speller->next += !tfh_step_has_text(step);
        if (!speller->in_rule && !holds_one(&speller->place))
            doubt(speller, TFH_SPELLING_GUESS);
        emit(speller,
             speller->in_rule ? (struct tfh_step){.kind = TFH_STEP_EVERY} : tfh_index_step(0));
        if (tfh_step_has_text(step) && speller->place.kind != TFH_OBJECT)
            stop(speller, TFH_SPELLING_NONE);
    }
}

static void add_as_key(struct tfh_buf *key, const struct tfh_step *step)
{
    if (tfh_step_has_text(step))
        tfh_buf_add(key, step->text);
    else if (step->kind == TFH_STEP_INDEX)
        tfh_buf_integer(key, (int64_t)step->index);
    else if (step->kind != TFH_STEP_LITERAL)
        tfh_buf_char(key, '*');
    else if (step->value->kind == TFH_NUMBER)
        tfh_number_print(key, step->value);
    else if (step->value->kind == TFH_BOOL)
        tfh_buf_text(key, step->value->boolean ? "true" : "false");
}

static void spell_in_map(struct repair *speller, const struct tfh_step *step)
{
    struct tfh_buf text = {.arena = speller->arena};
    add_as_key(&text, step);
    speller->next++;

    /* Nothing lies below a string, so further dots are part of the key. */
    bool holds_primitives = tfh_kind_is_primitive(tfh_place_enter(&speller->place, step).kind);
    while (holds_primitives && step->kind == TFH_STEP_NAME && speller->next < speller->given.len &&
           speller->given.items[speller->next].kind != TFH_STEP_KEY) {
        tfh_buf_char(&text, '.');
        add_as_key(&text, &speller->given.items[speller->next++]);
    }

    struct tfh_str key = tfh_buf_str(&text);
    const struct tfh_value *map = speller->place.value;
    /* If the map has the key before those dots, they may be meant to lead into its text. */
    if (map != NULL && step->kind == TFH_STEP_NAME && tfh_value_get(map, step->text) != NULL &&
        tfh_value_get(map, key) == NULL)
        doubt(speller, TFH_SPELLING_GUESS);
    if (key.len == 0 && step->kind == TFH_STEP_LITERAL) {
        stop(speller, TFH_SPELLING_NONE);
    } else if (tfh_key_has_wildcard(key) && (map == NULL || tfh_value_get(map, key) == NULL)) {
        if (speller->in_rule)
            emit(speller, tfh_key_step(tfh_str_is(key, "%") ? TFH_STR("*") : key));
        else if (step->kind != TFH_STEP_EVERY || speller->next < speller->given.len)
            stop(speller, TFH_SPELLING_WIDER);
    } else {
        struct tfh_str other = tfh_key_in_other_case(speller->resolver, &speller->place, key);
        emit(speller, tfh_key_step(other.len > 0 ? other : key));
    }
}

static void spell_in_set(struct repair *speller, const struct tfh_step *step)
{
    if (speller->in_rule) {
        speller->next += !tfh_step_has_text(step) || position_of(step) != TFH_NOT_FOUND;
        emit(speller,
             step->kind == TFH_STEP_PICK ? *step : (struct tfh_step){.kind = TFH_STEP_EVERY});
    } else {
        bool means_all = step->kind == TFH_STEP_EVERY && is_last(speller);
        stop(speller, means_all ? TFH_SPELLING_CLEAR : TFH_SPELLING_WIDER);
    }
}

/* With no type to go by, only a name after a position is surely an attribute. */
static void spell_blind(struct repair *speller, const struct tfh_step *step)
{
    struct tfh_path done = speller->result.path;
    bool is_bare_text = step->kind == TFH_STEP_NAME && !tfh_is_identifier(step->text);
    speller->next++;
    if (step->kind == TFH_STEP_EVERY && !speller->in_rule) {
        doubt(speller, TFH_SPELLING_GUESS);
        emit(speller, tfh_index_step(0));
    } else if (is_bare_text && done.len > 0 && position_of(step) != TFH_NOT_FOUND) {
        emit(speller, tfh_index_step(position_of(step)));
    } else if (is_bare_text && done.len == 0) {
        stop(speller, TFH_SPELLING_NONE);
    } else {
        if (step->kind == TFH_STEP_NAME && done.len > 0 &&
            (is_bare_text || done.items[done.len - 1].kind != TFH_STEP_INDEX))
            doubt(speller, TFH_SPELLING_GUESS);
        emit(speller, is_bare_text ? tfh_key_step(step->text) : *step);
    }
}

static void spell_step(struct repair *speller)
{
    const struct tfh_step *step = &speller->given.items[speller->next];
    switch (speller->place.kind) {
    case TFH_DYNAMIC:
        spell_blind(speller, step);
        break;
    case TFH_OBJECT:
        spell_in_object(speller, step);
        break;
    case TFH_LIST:
    case TFH_TUPLE:
        spell_in_list(speller, step);
        break;
    case TFH_MAP:
        spell_in_map(speller, step);
        break;
    case TFH_SET:
        spell_in_set(speller, step);
        break;
    default:
        if (speller->in_rule && speller->place.kind == TFH_STRING)
            spell_blind(speller, step);
        else
            stop(speller, speller->in_rule ? TFH_SPELLING_NONE : TFH_SPELLING_WIDER);
    }
}

static bool is_name(struct tfh_path path, size_t at, struct tfh_str name)
{
    return at < path.len && path.items[at].kind == TFH_STEP_NAME &&
           tfh_str_eq(path.items[at].text, name);
}

size_t tfh_path_own_prefix(const struct tfh_resolver *resolver, struct tfh_path path)
{
    if (path.len == 0 || tfh_place_has(&resolver->root, path.items[0].text))
        return 0;
    if (is_name(path, 0, TFH_STR("self")))
        return path.len > 1 ? 1 : 0;
    size_t len = is_name(path, 0, TFH_STR("resource"));
    if (!is_name(path, len, resolver->type) || !is_name(path, len + 1, resolver->name))
        return 0;
    len += 2;
    len += len < path.len && path.items[len].kind != TFH_STEP_NAME; /* an instance key */
    return path.len > len && path.items[len].kind == TFH_STEP_NAME ? len : 0;
}

struct tfh_spelling tfh_path_respell(struct tfh_resolver *resolver, struct tfh_path path,
                                     enum tfh_path_grammar grammar)
{
    struct repair speller = {.resolver = resolver,
                             .arena = resolver->arena,
                             .in_rule = grammar == TFH_PATH_RULE,
                             .given = path,
                             .next = tfh_path_own_prefix(resolver, path),
                             .place = resolver->root,
                             .result.certainty = TFH_SPELLING_CLEAR};
    while (speller.next < path.len)
        spell_step(&speller);
    struct tfh_spelling spelling = speller.result;
    if (spelling.path.len == 0)
        spelling.certainty = TFH_SPELLING_NONE;
    if (speller.in_rule || spelling.certainty == TFH_SPELLING_NONE)
        return spelling;

    enum tfh_fault fault = tfh_path_resolve(resolver, spelling.path).fault;
    if (tfh_fault_is_misfit(fault))
        spelling.certainty = TFH_SPELLING_NONE;
    return spelling;
}
