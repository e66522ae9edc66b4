/* spelling.c - write a symbol as HCL, or as near to that as says what it is. */
#include "plan/symbolic/spelling.h"

#include <inttypes.h>

#include "changes/symbol_text.h"
#include "syntax/tree.h"
#include "value/number.h"

#define ROOM 300
#define MOST_DEPTH 24
/* The document in base64encode(templatefile(...)) lies this deep, and is shown whole. */
#define DOCUMENT_DEPTH 3

struct notation {
    struct tfh_buf out;
    size_t room, depth;
    const struct tfh_value *key; /* what to write for the next [*] in a name, or NULL */
};

static void spell(struct notation *speller, const struct tfh_value *value);

static void add(struct notation *speller, struct tfh_str text)
{
    speller->room -= text.len < speller->room ? text.len : speller->room;
    for (size_t at; (at = tfh_symbol_sign_find(text)) != TFH_NOT_FOUND;) {
        tfh_buf_add(&speller->out, tfh_str_slice(text, 0, at));
        text = tfh_str_slice(text, at + TFH_SYMBOL_SIGN_SIZE, text.len);
    }
    tfh_buf_add(&speller->out, text);
}

static void say(struct notation *speller, const char *text)
{
    speller->room -= speller->room > 0;
    tfh_buf_text(&speller->out, text);
}

static void spell_literal(struct notation *speller, const struct tfh_value *string)
{
    if (string->marks & TFH_SECRET)
        say(speller, "(sensitive value)");
    else if (string->len <= speller->room || speller->depth <= DOCUMENT_DEPTH)
        add(speller, tfh_text(string));
    else
        say(speller, "...");
}

static void spell_list(struct notation *speller, const struct tfh_str *keys,
                       const struct tfh_value *const *items, size_t len)
{
    for (size_t i = 0, n_written = 0; i < len; i++) {
        if (keys != NULL && tfh_is_null(items[i]))
            continue;
        say(speller, n_written++ > 0 ? ", " : "");
        if (speller->room == 0) {
            say(speller, "...");
            return;
        }
        if (keys != NULL) {
            say(speller, tfh_is_identifier(keys[i]) ? "" : TFH_SYMBOL_QUOTE);
            add(speller, keys[i]);
            say(speller, tfh_is_identifier(keys[i]) ? " = " : TFH_SYMBOL_QUOTE " = ");
        }
        spell(speller, items[i]);
    }
}

static void spell_operand(struct notation *speller, const struct tfh_value *value)
{
    const struct tfh_symbol *symbol = tfh_symbol_of(value);
    bool is_loose = symbol != NULL && (symbol->form == TFH_SYMBOL_CHOICE ||
                                       (symbol->form == TFH_SYMBOL_OPERATION && symbol->len == 2));
    say(speller, is_loose ? "(" : "");
    spell(speller, value);
    say(speller, is_loose ? ")" : "");
}

static void spell_index(struct notation *speller, const struct tfh_value *key)
{
    const struct tfh_value *outer = speller->key;
    speller->key = NULL;
    say(speller, "[");
    spell(speller, key);
    say(speller, "]");
    speller->key = outer;
}

/* An address, whose keys are in quotes already. */
static void add_address(struct notation *speller, struct tfh_str address)
{
    for (size_t at; (at = tfh_str_find(address, TFH_STR("\""))) != TFH_NOT_FOUND;) {
        add(speller, tfh_str_slice(address, 0, at));
        say(speller, TFH_SYMBOL_QUOTE);
        address = tfh_str_slice(address, at + 1, address.len);
    }
    add(speller, address);
}

static void spell_name(struct notation *speller, struct tfh_str name)
{
    size_t at = speller->key != NULL ? tfh_str_find(name, TFH_STR("[*]")) : TFH_NOT_FOUND;
    if (at != TFH_NOT_FOUND) {
        add_address(speller, tfh_str_slice(name, 0, at));
        spell_index(speller, speller->key);
        name = tfh_str_slice(name, at + strlen("[*]"), name.len);
    }
    add_address(speller, name);
}

static void spell_part(struct notation *speller, const struct tfh_symbol *part)
{
    const struct tfh_value *key = part->operands[1];
    spell_operand(speller, part->operands[0]);
    if (tfh_is_present(key) && key->kind == TFH_STRING && !(key->marks & TFH_SECRET) &&
        tfh_is_identifier(tfh_text(key))) {
        say(speller, ".");
        add(speller, tfh_text(key));
    } else {
        spell_index(speller, key);
    }
}

static void spell_operation(struct notation *speller, const struct tfh_symbol *operation)
{
    const struct tfh_value *last = operation->operands[operation->len - 1];
    const struct tfh_symbol *equality = tfh_symbol_as(last, TFH_SYMBOL_OPERATION, "==");
    struct tfh_str name = operation->name;
    if (equality != NULL && tfh_str_is(name, "!")) {
        operation = equality;
        name = TFH_STR("!=");
    }
    bool is_suffix = tfh_str_is(name, "...");
    if (operation->len == 2 || is_suffix)
        spell_operand(speller, operation->operands[0]);
    say(speller, operation->len == 2 ? " " : "");
    add(speller, name);
    say(speller, operation->len == 2 ? " " : "");
    if (!is_suffix)
        spell_operand(speller, operation->operands[operation->len - 1]);
}

static void spell_template(struct notation *speller, const struct tfh_symbol *template)
{
    say(speller, TFH_SYMBOL_QUOTE);
    for (size_t i = 0; i < template->len; i++) {
        const struct tfh_value *part = template->operands[i];
        if (tfh_is_present(part)) {
            spell_literal(speller, part);
            continue;
        }
        /* Each value in a document gets a fair share. */
        if (speller->depth <= DOCUMENT_DEPTH)
            speller->room = ROOM;
        say(speller, TFH_SYMBOL_INNER_OPEN);
        spell(speller, part);
        say(speller, TFH_SYMBOL_INNER_CLOSE);
    }
    say(speller, TFH_SYMBOL_QUOTE);
}

static void spell_loop(struct notation *speller, const struct tfh_symbol *loop)
{
    const struct tfh_value *domain = loop->operands[0], *key = loop->operands[1];
    const struct tfh_symbol *instances = tfh_symbol_as(domain, TFH_SYMBOL_INSTANCES, NULL);
    if (instances != NULL && tfh_is_null(key) && tfh_is_unknown(loop->operands[2])) {
        spell(speller, loop->operands[2]);
        return;
    }
    say(speller, tfh_is_null(key) ? "[" : "{");
    if (!tfh_is_present(domain) || domain->kind != TFH_BOOL) {
        say(speller, "for * in ");
        spell(speller, domain);
        say(speller, " : ");
    }
    if (!tfh_is_null(key)) {
        spell(speller, key);
        say(speller, " => ");
    }
    spell(speller, loop->operands[2]);
    say(speller, tfh_is_null(key) ? "]" : "}");
}

static void spell_member(struct notation *speller, const struct tfh_symbol *member)
{
    const struct tfh_value *outer = speller->key, *layout = member->operands[2];
    if (tfh_is_null(layout)) {
        speller->key = member->operands[1];
        spell(speller, member->operands[0]);
        speller->key = outer;
        return;
    }
    const struct tfh_value *parts[] = {layout->items[0], layout->items[1], member->operands[0]};
    spell_loop(speller, &(struct tfh_symbol){.operands = parts});
    spell_index(speller, member->operands[1]);
}

static void spell_symbol(struct notation *speller, const struct tfh_symbol *symbol)
{
    switch (symbol->form) {
    case TFH_SYMBOL_NAME:
    case TFH_SYMBOL_READING:
    case TFH_SYMBOL_INSTANCES:
        spell_name(speller, symbol->name);
        break;
    case TFH_SYMBOL_PART:
        spell_part(speller, symbol);
        break;
    case TFH_SYMBOL_CALL: {
        bool is_expanded = tfh_str_ends(symbol->name, TFH_STR("..."));
        add(speller, tfh_str_slice(symbol->name, 0, symbol->name.len - (is_expanded ? 3 : 0)));
        say(speller, "(");
        spell_list(speller, NULL, symbol->operands, symbol->len);
        say(speller, is_expanded ? "...)" : ")");
        break;
    }
    case TFH_SYMBOL_OPERATION:
        spell_operation(speller, symbol);
        break;
    case TFH_SYMBOL_CHOICE:
        spell(speller, symbol->operands[0]);
        say(speller, " ? ");
        spell_operand(speller, symbol->operands[1]);
        say(speller, " : ");
        spell_operand(speller, symbol->operands[2]);
        break;
    case TFH_SYMBOL_TEMPLATE:
        spell_template(speller, symbol);
        break;
    case TFH_SYMBOL_CONVERSION:
        spell(speller, symbol->operands[0]);
        break;
    case TFH_SYMBOL_LOOP:
        spell_loop(speller, symbol);
        break;
    case TFH_SYMBOL_ANY_KEY:
    case TFH_SYMBOL_ANY_ELEMENT:
        say(speller, symbol->form == TFH_SYMBOL_ANY_KEY ? "keys(" : "");
        spell_operand(speller, symbol->operands[0]);
        say(speller, symbol->form == TFH_SYMBOL_ANY_KEY ? ")[*]" : "[*]");
        break;
    case TFH_SYMBOL_MEMBER:
        spell_member(speller, symbol);
        break;
    }
}

static void spell_known(struct notation *speller, const struct tfh_value *value)
{
    if (value->kind == TFH_STRING) {
        say(speller, TFH_SYMBOL_QUOTE);
        spell_literal(speller, value);
        say(speller, TFH_SYMBOL_QUOTE);
    } else if (value->kind == TFH_NUMBER) {
        tfh_number_print(&speller->out, value);
    } else if (value->kind == TFH_BOOL) {
        say(speller, value->boolean ? "true" : "false");
    } else {
        bool is_keyed = tfh_kind_is_keyed(value->kind);
        say(speller, is_keyed ? "{" : "[");
        spell_list(speller, is_keyed ? value->keys : NULL, value->items, value->len);
        say(speller, is_keyed ? "}" : "]");
    }
}

static void spell(struct notation *speller, const struct tfh_value *value)
{
    speller->depth++;
    if (value->marks & TFH_SECRET)
        say(speller, "(sensitive value)");
    else if (speller->room == 0 || speller->depth > MOST_DEPTH)
        say(speller, "...");
    else if (tfh_is_present(value))
        spell_known(speller, value);
    else if (tfh_symbol_of(value) != NULL)
        spell_symbol(speller, value->symbol);
    else
        say(speller, tfh_is_null(value) ? "null" : "(an error)");
    speller->depth--;
}

struct tfh_str tfh_symbol_spell(struct tfh_arena *arena, const struct tfh_symbol *symbol)
{
    struct notation speller = {{.arena = arena}, ROOM, 1};
    tfh_buf_format(&speller.out, TFH_SYMBOL_OPEN "%016" PRIx64, symbol->hash);
    spell_symbol(&speller, symbol);
    tfh_buf_text(&speller.out, TFH_SYMBOL_CLOSE);
    return tfh_buf_str(&speller.out);
}
