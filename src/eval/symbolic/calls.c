/* calls.c - the symbols of function calls.
 *
 * Most are just the call.  A function that only spells something else, as format() spells a
 * template, gets the symbol of that.
 */
#include "eval/symbolic/symbolic.h"
#include "value/convert.h"

/* Longer lists of arguments are not taken apart inside another, so that doubling stays cheap. */
#define MOST_ARGUMENTS 256

struct symbolic_call {
    struct tfh_eval *eval;
    const struct tfh_value *result;
    struct tfh_str name;
    struct tfh_values args;
};

/* Each of these returns NULL to leave the call as it is. */
typedef const struct tfh_value *respelling(const struct symbolic_call *call);

static const struct tfh_value *call_of(const struct symbolic_call *call, struct tfh_values args)
{
    return tfh_term(call->eval, call->result,
                    (struct tfh_symbol){TFH_SYMBOL_CALL, call->name, args.items, args.len});
}

static const struct tfh_value *as_argument(const struct symbolic_call *call)
{
    const struct tfh_symbol *symbol = tfh_symbol_of(call->args.items[0]);
    return symbol != NULL ? tfh_with_symbol(call->eval->arena, call->result, symbol) : NULL;
}

/* False for what no template takes. */
static bool add_part(struct tfh_arena *arena, struct tfh_values *parts,
                     const struct tfh_value *part, unsigned marks)
{
    part = tfh_is_null(part) ? NULL : tfh_convert(arena, part, &tfh_string_type, NULL);
    if (part != NULL)
        TFH_PUSH(arena, parts, tfh_marked(arena, part, marks & TFH_SECRET));
    return part != NULL;
}

static const struct tfh_value *format_as_template(const struct symbolic_call *call)
{
    struct tfh_arena *arena = call->eval->arena;
    const struct tfh_value *format = call->args.items[0];
    if (!tfh_is_present(format) || format->kind != TFH_STRING)
        return NULL;
    struct tfh_values parts = {0};
    struct tfh_str rest = tfh_text(format);
    size_t next = 1;
    while (rest.len > 0) {
        add_part(arena, &parts, tfh_string(arena, tfh_str_cut(&rest, '%')), format->marks);
        if (rest.len == 0)
            break;
        char verb = rest.ptr[0];
        rest = tfh_str_slice(rest, 1, rest.len);
        if (verb == '%')
            add_part(arena, &parts, tfh_string(arena, TFH_STR("%")), 0);
        else if ((verb != 's' && verb != 'd' && verb != 'v') || next == call->args.len ||
                 !add_part(arena, &parts, call->args.items[next++], 0))
            return NULL;
    }
    return tfh_symbolic_template(call->eval, call->result, parts.items, parts.len);
}

static const struct tfh_value *join_as_template(const struct symbolic_call *call)
{
    struct tfh_arena *arena = call->eval->arena;
    const struct tfh_value *list = call->args.len == 2 ? call->args.items[1] : &tfh_null_value;
    if (!tfh_is_present(list) || (list->kind != TFH_LIST && list->kind != TFH_TUPLE))
        return NULL;
    struct tfh_values parts = {0};
    for (size_t i = 0; i < list->len; i++)
        if ((i > 0 && !add_part(arena, &parts, call->args.items[0], 0)) ||
            !add_part(arena, &parts, list->items[i], list->marks))
            return NULL;
    return tfh_symbolic_template(call->eval, call->result, parts.items, parts.len);
}

static const struct tfh_value *lookup_as_part(const struct symbolic_call *call)
{
    struct tfh_eval *eval = call->eval;
    if (call->args.len < 2)
        return NULL;
    size_t n_risks = eval->n_risks;
    const struct tfh_value *part =
        tfh_symbolic_part(eval, &tfh_unknown_value, call->args.items[0], call->args.items[1]);
    if (call->args.len == 3 && eval->n_risks != n_risks) {
        const struct tfh_value *attempts[] = {part, call->args.items[2]};
        part = tfh_first_success(eval, (struct tfh_values){attempts, 2, 2});
        eval->n_risks = n_risks;
    }
    return tfh_in_place_of(eval, call->result, part);
}

static const struct tfh_value *length_of_domain(const struct symbolic_call *call)
{
    const struct tfh_value *collection = call->args.items[0];
    if (!tfh_is_unknown(collection) || collection->kind == TFH_STRING ||
        collection->kind == TFH_SET)
        return NULL;
    const struct tfh_symbol *choice = tfh_symbol_as(collection, TFH_SYMBOL_CHOICE, NULL);
    if (choice != NULL && collection->kind == TFH_DYNAMIC)
        return NULL; /* its arms may be strings */
    const struct tfh_value *domain = tfh_any_member_of(call->eval, collection).domain;
    if (tfh_is_present(domain) && domain->kind == TFH_TUPLE)
        return tfh_in_place_of(call->eval, call->result,
                               tfh_integer(call->eval->arena, domain->len));
    return call_of(call, (struct tfh_values){&domain, 1, 1});
}

static const struct tfh_value *keys_or_values(const struct symbolic_call *call)
{
    if (!tfh_is_unknown(call->args.items[0]))
        return NULL;
    struct tfh_any_member member = tfh_any_member_of(call->eval, call->args.items[0]);
    const struct tfh_value *value = tfh_str_is(call->name, "keys") ? member.key : member.value;
    return tfh_symbolic_collection(call->eval, call->result,
                                   (struct tfh_any_member){member.domain, NULL, value});
}

static const struct tfh_value *one_as_part(const struct symbolic_call *call)
{
    struct tfh_eval *eval = call->eval;
    if (tfh_symbol_as(call->args.items[0], TFH_SYMBOL_LOOP, NULL) == NULL)
        return NULL;
    const struct tfh_value *attempts[] = {tfh_symbolic_part(eval, &tfh_unknown_value,
                                                            call->args.items[0],
                                                            tfh_integer(eval->arena, 0)),
                                          &tfh_null_value};
    return tfh_in_place_of(eval, call->result,
                           tfh_first_success(eval, (struct tfh_values){attempts, 2, 2}));
}

static const struct tfh_value *coalesce_briefly(const struct symbolic_call *call)
{
    struct tfh_values args = {0};
    TFH_EACH (arg, call->args) {
        bool is_blank = tfh_is_null(*arg) ||
                        (tfh_is_present(*arg) && (*arg)->kind == TFH_STRING && (*arg)->len == 0);
        if (!is_blank)
            TFH_PUSH(call->eval->arena, &args, *arg);
        if (!is_blank && (tfh_is_present(*arg) || tfh_value_range(*arg).prefix.len > 0))
            break;
    }
    if (args.len == 1 && !tfh_is_pending(args.items[0]))
        return tfh_in_place_of(call->eval, call->result, args.items[0]);
    return call_of(call, args);
}

/* Two known arguments of a merge or a concat, as one. */
static const struct tfh_value *combined(struct tfh_arena *arena, const struct tfh_value *a,
                                        const struct tfh_value *b)
{
    struct tfh_field *fields = TFH_ARRAY(arena, struct tfh_field, a->len + b->len);
    const struct tfh_value **items = TFH_ARRAY(arena, const struct tfh_value *, a->len + b->len);
    bool is_keyed = tfh_kind_is_keyed(a->kind);
    for (size_t i = 0; i < a->len + b->len; i++) {
        const struct tfh_value *from = i < a->len ? a : b;
        size_t at = i < a->len ? i : i - a->len;
        items[i] = from->items[at];
        if (is_keyed)
            fields[i] = (struct tfh_field){from->keys[at], items[i]};
    }
    return tfh_marked(arena,
                      is_keyed ? tfh_from_fields(arena, NULL, fields, a->len + b->len)
                               : tfh_tuple(arena, items, a->len + b->len),
                      (a->marks | b->marks) & TFH_SECRET);
}

static void add_piece(struct tfh_arena *arena, struct tfh_values *pieces,
                      const struct tfh_value *piece)
{
    if (!tfh_is_unknown(piece) && piece->len == 0)
        return;
    const struct tfh_value *last = pieces->len > 0 ? pieces->items[pieces->len - 1] : piece;
    if (pieces->len > 0 && tfh_is_present(last) && tfh_is_present(piece) &&
        last->kind >= TFH_LIST && piece->kind >= TFH_LIST &&
        tfh_kind_is_keyed(last->kind) == tfh_kind_is_keyed(piece->kind))
        pieces->items[pieces->len - 1] = combined(arena, last, piece);
    else
        TFH_PUSH(arena, pieces, piece);
}

/* merge(a, merge(b, {}), {x = 1}, {y = 2}) is merge(a, b, {x = 1, y = 2}), and so for concat. */
static const struct tfh_value *join_briefly(const struct symbolic_call *call)
{
    struct tfh_arena *arena = call->eval->arena;
    struct tfh_values pieces = {0};
    TFH_EACH (arg, call->args) {
        const struct tfh_symbol *inner = tfh_symbol_as(*arg, TFH_SYMBOL_CALL, NULL);
        if (inner == NULL || !tfh_str_eq(inner->name, call->name) || inner->len > MOST_ARGUMENTS) {
            add_piece(arena, &pieces, *arg);
            continue;
        }
        for (size_t i = 0; i < inner->len; i++)
            add_piece(arena, &pieces,
                      tfh_marked(arena, inner->operands[i], (*arg)->marks & TFH_SECRET));
    }
    return pieces.len == 1 ? tfh_in_place_of(call->eval, call->result, pieces.items[0])
                           : call_of(call, pieces);
}

static const struct {
    const char *name;
    respelling *respell;
} respellings[] = {
    {"merge", join_briefly},        {"concat", join_briefly},   {"lookup", lookup_as_part},
    {"format", format_as_template}, {"join", join_as_template}, {"length", length_of_domain},
    {"coalesce", coalesce_briefly}, {"keys", keys_or_values},   {"values", keys_or_values},
    {"one", one_as_part},           {"toset", as_argument},     {"tolist", as_argument},
    {"tomap", as_argument},         {"tostring", as_argument},  {"tonumber", as_argument},
    {"tobool", as_argument},
};

const struct tfh_value *tfh_symbolic_call(struct tfh_eval *eval, const struct tfh_value *result,
                                          struct tfh_str name, struct tfh_values args)
{
    struct symbolic_call call = {eval, result, name, args};
    const struct tfh_value *value = NULL;
    if (!tfh_lacks_symbols(result))
        return result;
    for (size_t i = 0; i < TFH_COUNT(respellings) && tfh_is_unknown(result) && args.len > 0; i++)
        if (tfh_str_is(name, respellings[i].name))
            value = respellings[i].respell(&call);
    return value != NULL ? value : call_of(&call, args);
}

static bool is_failure(const struct tfh_value *value)
{
    return tfh_symbol_as(value, TFH_SYMBOL_NAME, "(an error)") != NULL;
}

const struct tfh_value *tfh_first_success(struct tfh_eval *eval, struct tfh_values attempts)
{
    struct tfh_arena *arena = eval->arena;
    struct tfh_values kept = {0};
    unsigned marks = 0;
    TFH_EACH (attempt, attempts) {
        const struct tfh_symbol *inner = tfh_symbol_as(*attempt, TFH_SYMBOL_CALL, "try");
        bool is_opened = inner != NULL && inner->len <= MOST_ARGUMENTS;
        marks |= (*attempt)->marks & TFH_SECRET;
        for (size_t i = 0; i < (is_opened ? inner->len : 1); i++) {
            const struct tfh_value *value = is_opened ? inner->operands[i] : *attempt;
            if (!is_failure(value) &&
                (kept.len == 0 || !tfh_value_same(kept.items[kept.len - 1], value)))
                TFH_PUSH(arena, &kept, tfh_marked(arena, value, (*attempt)->marks & TFH_SECRET));
        }
    }
    if (kept.len <= 1)
        return kept.len == 1 ? tfh_marked(arena, kept.items[0], marks) : NULL;
    return tfh_symbolic(arena, tfh_marked(arena, &tfh_unknown_value, marks),
                        (struct tfh_symbol){TFH_SYMBOL_CALL, TFH_STR("try"), kept.items, kept.len});
}

const struct tfh_value *tfh_symbolic_try(struct tfh_eval *eval, const struct tfh_expr *call)
{
    struct tfh_values attempts = {0};
    size_t n_risks = eval->n_risks;
    bool may_fail = true;
    for (size_t i = 0; i < call->call.len && may_fail; i++) {
        eval->n_risks = n_risks;
        const struct tfh_value *value = tfh_evaluate_or_null(eval, call->call.items[i]);
        if (value == NULL)
            continue;
        may_fail = eval->n_risks != n_risks;
        TFH_PUSH(eval->arena, &attempts, value);
    }
    const struct tfh_value *value = tfh_first_success(eval, attempts);
    if (value == NULL)
        return attempts.len > 0 ? attempts.items[0] : NULL;
    if (!tfh_is_present(value) || !tfh_is_pending(value))
        return value;
    /* To Terraform, a try of what holds an unknown is unknown as a whole. */
    return tfh_symbolic(eval->arena, tfh_marked(eval->arena, &tfh_unknown_value, value->deep),
                        (struct tfh_symbol){TFH_SYMBOL_CALL, TFH_STR("try"), TFH_OPERANDS(value)});
}

const struct tfh_value *tfh_symbolic_can(struct tfh_eval *eval, const struct tfh_expr *argument)
{
    size_t n_risks = eval->n_risks;
    const struct tfh_value *value = tfh_evaluate_or_null(eval, argument);
    bool may_fail = eval->n_risks != n_risks;
    eval->n_risks = n_risks;
    if (value == NULL || is_failure(value) || (!may_fail && !tfh_is_pending(value)))
        return tfh_bool(value != NULL && !is_failure(value));
    return tfh_symbolic(eval->arena, tfh_unknown_not_null(eval->arena, &tfh_bool_type),
                        (struct tfh_symbol){TFH_SYMBOL_CALL, TFH_STR("can"), TFH_OPERANDS(value)});
}
