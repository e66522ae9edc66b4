/* format.c - format and formatlist. */
#include "eval/functions/function.h"
#include "syntax/text.h"
#include "value/number.h"
#include "value/value_json.h"

/* Such as %-08.3[2]f. */
struct verb {
    bool minus, plus, space, zero, sharp;
    int64_t width, precision; /* -1 for no precision */
    size_t argument;          /* of the call */
    char letter;
};

/* Reads what follows a percent sign.  `verb->argument` comes in as the next in turn. */
static bool parse_verb(struct tfh_str *rest, struct verb *verb)
{
    for (;;) {
        if (tfh_take(rest, "-"))
            verb->minus = true;
        else if (tfh_take(rest, "+"))
            verb->plus = true;
        else if (tfh_take(rest, " "))
            verb->space = true;
        else if (tfh_take(rest, "0"))
            verb->zero = true;
        else if (tfh_take(rest, "#"))
            verb->sharp = true;
        else
            break;
    }
    tfh_take_digits(rest, &verb->width);
    verb->precision = -1;
    if (tfh_take(rest, "."))
        tfh_take_digits(rest, &verb->precision);
    if (tfh_take(rest, "[")) {
        int64_t argument;
        if (tfh_take(rest, "0") || tfh_take_digits(rest, &argument) == 0 || !tfh_take(rest, "]"))
            return false;
        verb->argument = (size_t)argument;
    }
    if (rest->len == 0 || !tfh_is_ascii_letter(rest->ptr[0]))
        return false;
    verb->letter = rest->ptr[0];
    *rest = tfh_str_slice(*rest, 1, rest->len);
    return true;
}

static size_t shortfall(int64_t wanted, size_t len)
{
    return wanted > (int64_t)len ? (size_t)wanted - len : 0;
}

static bool add_padded(struct tfh_function_call *call, struct tfh_buf *out, const struct verb *verb,
                       struct tfh_str text)
{
    size_t padding = verb->width > 0 ? shortfall(verb->width, tfh_grapheme_count(text)) : 0;
    char filler = verb->zero ? '0' : ' ';
    tfh_buf_repeat(out, filler, verb->minus ? 0 : padding);
    if (!tfh_call_add(call, out, text))
        return false;
    tfh_buf_repeat(out, filler, verb->minus ? padding : 0);
    return true;
}

static bool add_json(struct tfh_function_call *call, struct tfh_buf *out, const struct verb *verb,
                     const struct tfh_value *value)
{
    if (!tfh_call_afford_text(call, value, false))
        return false;
    return add_padded(call, out, verb, tfh_value_json(call->arena, value));
}

static const char *take_sign(struct tfh_str *digits, const struct verb *verb)
{
    if (tfh_take(digits, "-"))
        return "-";
    if (tfh_take(digits, "+"))
        return verb->space ? " " : "+";
    if (verb->plus)
        return "+";
    return verb->space ? " " : "";
}

/* Zeros go between the sign and the digits; blanks go around both. */
static void add_number(struct tfh_buf *out, const struct verb *verb, const char *sign,
                       const char *base, size_t zeros, struct tfh_str digits, bool pads_with_zeros)
{
    size_t padding = shortfall(verb->width, strlen(sign) + strlen(base) + zeros + digits.len);
    if (pads_with_zeros) {
        zeros += padding;
        padding = 0;
    }
    tfh_buf_repeat(out, ' ', verb->minus ? 0 : padding);
    tfh_buf_text(out, sign);
    tfh_buf_text(out, base);
    tfh_buf_repeat(out, '0', zeros);
    tfh_buf_add(out, digits);
    tfh_buf_repeat(out, ' ', verb->minus ? padding : 0);
}

static bool add_integer(struct tfh_function_call *call, struct tfh_buf *out,
                        const struct verb *verb, const struct tfh_value *number)
{
    static const char letters[] = "dboxX";
    static const struct {
        int base;
        const char *prefix;
    } notations[] = {{10, ""}, {2, "0b"}, {8, "0"}, {16, "0x"}, {16, "0X"}};
    if (!tfh_number_is_whole(number) || tfh_number_is_infinite(number)) {
        tfh_call_fail(call, verb->argument, "%%%c needs a whole number.", verb->letter);
        return false;
    }
    bool is_zero = tfh_number_sign(number) == 0;
    if (verb->precision == 0 && is_zero)
        return true;
    size_t notation = (size_t)(strchr(letters, verb->letter) - letters);
    struct tfh_buf text = {.arena = call->arena};
    tfh_number_print_integer(&text, number, notations[notation].base);
    for (size_t i = 0; verb->letter == 'X' && i < text.len; i++)
        text.ptr[i] = (char)(text.ptr[i] >= 'a' ? text.ptr[i] - 'a' + 'A' : text.ptr[i]);
    struct tfh_str digits = is_zero ? TFH_STR("0") : tfh_buf_str(&text);
    const char *sign = take_sign(&digits, verb);
    add_number(out, verb, sign, verb->sharp ? notations[notation].prefix : "",
               shortfall(verb->precision, digits.len), digits,
               verb->zero && !verb->minus && verb->precision < 0);
    return true;
}

static void add_float(struct tfh_function_call *call, struct tfh_buf *out, const struct verb *verb,
                      const struct tfh_value *number)
{
    bool is_general = verb->letter == 'g' || verb->letter == 'G';
    struct tfh_buf text = {.arena = call->arena};
    tfh_number_print_float(&text, number, verb->letter,
                           verb->precision < 0 && !is_general ? 6 : (int)verb->precision);
    struct tfh_str digits = tfh_buf_str(&text);
    const char *sign = take_sign(&digits, verb);
    add_number(out, verb, sign, "", 0, digits, verb->zero && !tfh_number_is_infinite(number));
}

static bool add_string(struct tfh_function_call *call, struct tfh_buf *out, const struct verb *verb,
                       const struct tfh_value *string)
{
    struct tfh_str text = tfh_text(string);
    if (verb->precision > 0)
        text.len = tfh_grapheme_skip(text, 0, (uint64_t)verb->precision);
    return verb->letter == 'q' ? add_json(call, out, verb, tfh_string(call->arena, text))
                               : add_padded(call, out, verb, text);
}

static bool add_any(struct tfh_function_call *call, struct tfh_buf *out, const struct verb *verb,
                    const struct tfh_value *value)
{
    if (verb->sharp || tfh_is_null(value) ||
        (value->kind != TFH_STRING && value->kind != TFH_NUMBER))
        return add_json(call, out, verb, value);
    if (value->kind == TFH_STRING)
        return add_padded(call, out, verb, tfh_text(value));
    struct tfh_buf text = {.arena = call->arena};
    tfh_number_print_float(&text, value, 'g', -1);
    return add_padded(call, out, verb, tfh_buf_str(&text));
}

static const struct tfh_type *type_for(char letter)
{
    if (letter == 's' || letter == 'q')
        return &tfh_string_type;
    if (letter == 't')
        return &tfh_bool_type;
    return strchr("dboxXeEfgG", letter) != NULL ? &tfh_number_type : NULL;
}

static bool add_value(struct tfh_function_call *call, struct tfh_buf *out, const struct verb *verb,
                      const struct tfh_value *value)
{
    enum {
        MOST_DIGITS = 1000000
    };
    size_t room = (size_t)(verb->width > verb->precision ? verb->width : verb->precision);
    if (room > 0 && !tfh_call_afford(call, out->len + room, 2))
        return false;
    if (verb->letter == 'v')
        return add_any(call, out, verb, value);
    const struct tfh_type *type = type_for(verb->letter);
    if (type == NULL)
        value = tfh_call_fail(call, 0, "The format has a verb that does not exist.");
    else if (tfh_is_null(value))
        value = tfh_call_fail(call, verb->argument, "Only %%v can format a null.");
    else if (type == &tfh_number_type && verb->precision > MOST_DIGITS)
        value = tfh_call_fail(call, 0, "A precision is at most %d digits.", MOST_DIGITS);
    else if (value->kind != type->kind)
        value = tfh_call_convert(call, verb->argument, value, type);
    if (value == NULL)
        return false;

    if (type == &tfh_string_type)
        return add_string(call, out, verb, value);
    if (type == &tfh_bool_type)
        tfh_buf_text(out, value->boolean ? "true" : "false");
    else if (strchr("eEfgG", verb->letter) != NULL)
        add_float(call, out, verb, value);
    else
        return add_integer(call, out, verb, value);
    return true;
}

/* `args` stands in for the call's arguments: the format first, then wholly known values. */
static const struct tfh_value *format_values(struct tfh_function_call *call,
                                             const struct tfh_value *const *args)
{
    struct tfh_buf out = {.arena = call->arena};
    struct tfh_str rest = tfh_text(args[0]);
    size_t previous = 0, highest = 0;
    for (size_t at; (at = tfh_str_find(rest, TFH_STR("%"))) != TFH_NOT_FOUND;) {
        tfh_buf_add(&out, tfh_str_slice(rest, 0, at));
        rest = tfh_str_slice(rest, at + 1, rest.len);
        if (tfh_take(&rest, "%")) {
            tfh_buf_char(&out, '%');
            continue;
        }
        struct verb verb = {.argument = previous + 1};
        if (!parse_verb(&rest, &verb))
            return tfh_call_fail(call, 0,
                                 "A %% must start a verb, such as %%s. Write %%%% for a "
                                 "percent sign.");
        if (verb.argument >= call->n_args)
            return tfh_call_fail(call, 0, "The format needs more values than the %zu given.",
                                 call->n_args - 1);
        if (!add_value(call, &out, &verb, args[verb.argument]))
            return NULL;
        previous = verb.argument;
        highest = previous > highest ? previous : highest;
    }
    if (highest + 1 < call->n_args)
        return tfh_call_fail(call, highest + 1, "The format has no verb for this value.");
    return tfh_call_add(call, &out, rest) ? tfh_call_string(call, tfh_buf_str(&out)) : NULL;
}

static const struct tfh_value *format(struct tfh_function_call *call)
{
    for (size_t i = 1; i < call->n_args; i++) {
        if (!tfh_holds_unknown(call->args[i]))
            continue;
        struct tfh_str text = tfh_call_text(call, 0);
        size_t literal = tfh_str_find(text, TFH_STR("%"));
        return tfh_call_unknown_text(
            call, tfh_str_slice(text, 0, literal == TFH_NOT_FOUND ? 0 : literal));
    }
    return format_values(call, call->args);
}

static bool is_iterated(const struct tfh_value *arg)
{
    return tfh_kind_is_sequence(arg->kind) && !tfh_is_null(arg);
}

static const struct tfh_value *formatlist(struct tfh_function_call *call)
{
    size_t len = TFH_NOT_FOUND;
    bool is_unknown = false;
    for (size_t i = 1; i < call->n_args; i++) {
        const struct tfh_value *arg = call->args[i];
        is_unknown |= arg->kind == TFH_DYNAMIC && tfh_is_unknown(arg);
        if (!is_iterated(arg))
            continue;
        is_unknown |= !tfh_length_is_known(arg);
        if (!tfh_length_is_known(arg) && arg->kind != TFH_TUPLE)
            continue;
        if (len != TFH_NOT_FOUND && len != tfh_length_range(arg).min)
            return tfh_call_fail(call, i, "This list and an earlier one differ in length.");
        len = tfh_length_range(arg).min;
    }
    if (is_unknown)
        return tfh_unknown(call->arena, &tfh_string_list_type);
    len = len == TFH_NOT_FOUND ? 1 : len;
    const struct tfh_value **items = tfh_call_items(call, len);
    const struct tfh_value **row = tfh_call_items(call, call->n_args);
    for (size_t k = 0; k < len; k++) {
        unsigned deep = 0;
        for (size_t i = 0; i < call->n_args; i++) {
            row[i] = is_iterated(call->args[i]) ? call->args[i]->items[k] : call->args[i];
            deep |= row[i]->deep;
        }
        items[k] = deep & TFH_HOLDS_UNKNOWN ? tfh_call_unknown_text(call, (struct tfh_str){0})
                                            : format_values(call, row);
        if (items[k] == NULL)
            return NULL;
    }
    return tfh_container(call->arena, &tfh_string_list_type, NULL, items, len);
}

#define FORMATTED (ANY | OR_NULL | OR_UNKNOWN | OR_UNTYPED)

const struct tfh_function tfh_format_functions[] = {
    {TFH_STR_INIT("format"), format, STRING, 1, MANY, {STRING, FORMATTED}},
    {TFH_STR_INIT("formatlist"), formatlist, STRING_LIST, 1, MANY, {STRING, FORMATTED}},
    {.run = NULL},
};
