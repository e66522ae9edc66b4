/* pattern.c - read RE2's syntax, and write each piece in a form that PCRE2 cannot take otherwise.
 */
#include "eval/functions/pattern.h"

#include "base/limits.h"
#include "syntax/text.h"

enum {
    MOST_REPEATS = 1000
};

#define FLAGS "imsU"
#define IGNORES_CASE 1U

struct translation {
    struct tfh_arena *arena;
    struct tfh_str rest;
    struct tfh_buf out;
    struct tfh_pattern *result;
    unsigned flags; /* a bit for each of FLAGS */
    bool shares_parts;
    struct tfh_buf parts;
    size_t n_parts;
};

static bool refuse(struct translation *t, const char *why)
{
    if (t->result->error == NULL)
        t->result->error = why;
    t->rest.len = 0;
    return false;
}

static int32_t take_character(struct translation *t)
{
    size_t size = 0;
    int32_t code = t->rest.len > 0 ? tfh_next_code_point(t->rest, &size) : -1;
    t->rest = tfh_str_slice(t->rest, size, t->rest.len);
    return code;
}

static int peek(const struct translation *t, size_t ahead)
{
    return ahead < t->rest.len ? (unsigned char)t->rest.ptr[ahead] : -1;
}

static void add_literal(struct translation *t, int32_t code)
{
    if (tfh_is_ascii_word(code))
        tfh_buf_char(&t->out, (char)code);
    else if (code >= 0)
        tfh_buf_format(&t->out, "\\x{%x}", (unsigned)code);
}

static int32_t take_hex_escape(struct translation *t)
{
    bool is_braced = tfh_take(&t->rest, "{");
    int32_t code = 0;
    size_t digits = 0;
    for (; (is_braced || digits < 2) && code <= 0x10ffff && tfh_hex_digit(peek(t, 0)) >= 0;
         digits++)
        code = code * 16 + tfh_hex_digit(take_character(t));
    bool is_whole = is_braced ? digits > 0 && tfh_take(&t->rest, "}") : digits == 2;
    return is_whole && code <= 0x10ffff ? code : -1;
}

static bool is_octal(int byte)
{
    return byte >= '0' && byte <= '7';
}

/* One character, as it is or escaped.  Negative after an error. */
static int32_t take_literal(struct translation *t)
{
    static const char letters[] = "afnrtv", controls[] = "\a\f\n\r\t\v";
    int32_t code = take_character(t);
    if (code != '\\')
        return code;
    code = take_character(t);
    if (code == '0' || (is_octal(code) && is_octal(peek(t, 0)))) {
        code -= '0';
        for (int digits = 1; digits < 3 && is_octal(peek(t, 0)); digits++)
            code = code * 8 + take_character(t) - '0';
    } else if (code == 'x') {
        code = take_hex_escape(t);
    } else if (tfh_is_among(code, letters)) {
        code = (unsigned char)controls[strchr(letters, code) - letters];
    } else if (code >= 0x80 || tfh_is_ascii_alphanumeric(code)) {
        code = -1;
    }
    if (code < 0)
        refuse(t, "it has a backslash escape that does not exist, such as a back-reference");
    return code;
}

/* The short name of a general category that has this long one, or else `name`. */
static struct tfh_str short_name(struct tfh_str name)
{
    struct tfh_str rest = TFH_STR(
        "Letter=L Cased_Letter=LC Uppercase_Letter=Lu Lowercase_Letter=Ll Titlecase_Letter=Lt "
        "Modifier_Letter=Lm Other_Letter=Lo Mark=M Nonspacing_Mark=Mn Spacing_Mark=Mc "
        "Enclosing_Mark=Me Number=N Decimal_Number=Nd digit=Nd Letter_Number=Nl Other_Number=No "
        "Punctuation=P punct=P Connector_Punctuation=Pc Dash_Punctuation=Pd Open_Punctuation=Ps "
        "Close_Punctuation=Pe Initial_Punctuation=Pi Final_Punctuation=Pf Other_Punctuation=Po "
        "Symbol=S Math_Symbol=Sm Currency_Symbol=Sc Modifier_Symbol=Sk Other_Symbol=So Separator=Z "
        "Space_Separator=Zs Line_Separator=Zl Paragraph_Separator=Zp Other=C Control=Cc cntrl=Cc "
        "Format=Cf Surrogate=Cs Private_Use=Co Unassigned=Cn");
    while (rest.len > 0) {
        struct tfh_str pair = tfh_str_cut(&rest, ' ');
        if (tfh_str_eq_nocase(tfh_str_cut(&pair, '='), name))
            return pair;
    }
    return name;
}

static void take_property(struct translation *t, bool is_negated)
{
    size_t end = tfh_take(&t->rest, "{") ? tfh_str_find(t->rest, TFH_STR("}")) : 0;
    struct tfh_str name = t->rest;
    if (end == TFH_NOT_FOUND || t->rest.len == 0) {
        refuse(t, "\\p needs the name of a Unicode class");
        return;
    }
    name.len = end > 0 ? end : 1;
    t->rest = tfh_str_slice(t->rest, end + 1, t->rest.len);
    is_negated ^= tfh_take(&name, "^");
    name = short_name(name);
    if ((t->flags & IGNORES_CASE) && (tfh_str_is(name, "Lu") || tfh_str_is(name, "Ll")))
        name = TFH_STR("L&");
    /* Without "sc:", a script would take in the characters that it shares with others. */
    bool is_script = name.len > 2 && !tfh_str_eq_nocase(name, TFH_STR("Any")) &&
                     !tfh_str_eq_nocase(name, TFH_STR("ASCII"));
    tfh_buf_format(&t->out, "\\%c{%s%.*s}", is_negated ? 'P' : 'p', is_script ? "sc:" : "",
                   TFH_ARG(name));
}

static bool at_class_escape(const struct translation *t)
{
    return peek(t, 0) == '\\' && tfh_is_among(peek(t, 1), "dDwWsSpP");
}

/* Writes \d and its like as they stand between brackets.  RE2's \s has no vertical tab. */
static void take_class_escape(struct translation *t)
{
    take_character(t);
    int32_t letter = take_character(t);
    if (letter == 's')
        tfh_buf_text(&t->out, "\\t\\n\\f\\r\\x20");
    else if (letter == 'S')
        tfh_buf_text(&t->out, "\\S\\x0b");
    else if (letter == 'p' || letter == 'P')
        take_property(t, letter == 'P');
    else
        tfh_buf_format(&t->out, "\\%c", (char)letter);
}

static bool take_posix_class(struct translation *t)
{
    static const char *const names[] = {"alnum", "alpha", "ascii", "blank",  "cntrl",
                                        "digit", "graph", "lower", "print",  "punct",
                                        "space", "upper", "word",  "xdigit", NULL};
    struct tfh_str name = t->rest;
    if (!tfh_take(&name, "[:"))
        return false;
    tfh_take(&name, "^");
    name.len = tfh_str_find(name, TFH_STR(":]"));
    if (name.len == TFH_NOT_FOUND)
        return false;
    size_t size = (size_t)(name.ptr - t->rest.ptr) + name.len + strlen(":]");
    tfh_buf_add(&t->out, tfh_str_slice(t->rest, 0, size));
    t->rest = tfh_str_slice(t->rest, size, t->rest.len);
    if (!tfh_str_among(name, names))
        refuse(t, "it names a [:class:] that does not exist");
    return true;
}

static void take_class(struct translation *t)
{
    tfh_buf_text(&t->out, tfh_take(&t->rest, "^") ? "[^" : "[");
    do {
        if (t->rest.len == 0) {
            refuse(t, "a [ is never closed");
            return;
        }
        if (at_class_escape(t)) {
            take_class_escape(t);
        } else if (!take_posix_class(t)) {
            int32_t low = take_literal(t);
            add_literal(t, low);
            if (peek(t, 1) != ']' && peek(t, 1) >= 0 && tfh_take(&t->rest, "-")) {
                int32_t high = take_literal(t);
                if (high < low)
                    refuse(t, "a range in brackets ends before it starts");
                tfh_buf_char(&t->out, '-');
                add_literal(t, high);
            }
        }
    } while (!tfh_take(&t->rest, "]"));
    tfh_buf_char(&t->out, ']');
}

static bool take_count(struct tfh_str *rest, int64_t *count)
{
    bool starts_with_zero = rest->len > 0 && rest->ptr[0] == '0';
    size_t digits = tfh_take_digits(rest, count);
    return starts_with_zero ? digits == 1 : digits > 0;
}

/* Copies a repetition, if one is next, and sets how many copies of its operand RE2 would make. */
static bool take_repetition(struct translation *t, int64_t *copies)
{
    struct tfh_str rest = t->rest;
    int64_t least = 1, most = 1;
    if (tfh_take(&rest, "{")) {
        if (!take_count(&rest, &least))
            return false;
        most = least;
        if (tfh_take(&rest, ",") && !tfh_str_starts(rest, TFH_STR("}")) &&
            !take_count(&rest, &most))
            return false;
        if (!tfh_take(&rest, "}"))
            return false;
    } else if (!tfh_take(&rest, "*") && !tfh_take(&rest, "+") && !tfh_take(&rest, "?")) {
        return false;
    }
    tfh_take(&rest, "?");
    tfh_buf_add(&t->out, tfh_str_slice(t->rest, 0, t->rest.len - rest.len));
    t->rest = rest;
    if (most < least)
        refuse(t, "a repeat count's upper bound is below its lower");
    *copies = most > MOST_REPEATS ? MOST_REPEATS + 1 : most + (most == 0);
    return true;
}

/* Reads what follows "(".  False if that only set flags, and opened no group. */
static bool take_group_start(struct translation *t)
{
    struct tfh_str name = {0};
    if (peek(t, 2) != '=' && peek(t, 2) != '!' &&
        (tfh_take(&t->rest, "?P<") || tfh_take(&t->rest, "?<"))) {
        for (name.ptr = t->rest.ptr; tfh_is_ascii_word(peek(t, 0)); take_character(t))
            name.len++;
        if (name.len == 0 || !tfh_take(&t->rest, ">"))
            return refuse(t, "a group's name must be letters, digits and underscores");
    } else if (tfh_take(&t->rest, "?")) {
        tfh_buf_text(&t->out, "(?");
        bool is_negated = false;
        for (int32_t previous = 0, flag; (flag = take_character(t)) > 0; previous = flag) {
            tfh_buf_char(&t->out, (char)flag);
            if ((flag == ':' || flag == ')') && previous != '-')
                return flag == ':';
            if (!tfh_is_among(flag, is_negated ? FLAGS : FLAGS "-"))
                break;
            is_negated |= flag == '-';
            unsigned bit = flag == '-' ? 0 : 1U << strcspn(FLAGS, (char[]){(char)flag, '\0'});
            t->flags = is_negated ? t->flags & ~bit : t->flags | bit;
        }
        return refuse(t, "it uses a (? form that RE2 lacks, such as a look-ahead");
    }
    TFH_PUSH(t->arena, &t->result->groups, name);
    tfh_buf_char(&t->out, '(');
    return true;
}

static bool take_assertion(struct translation *t)
{
    static const char *const assertions[] = {"^", "$", "\\A", "\\z", "\\b", "\\B"};
    for (size_t i = 0; i < TFH_COUNT(assertions); i++) {
        if (tfh_take(&t->rest, assertions[i])) {
            /* In a group, it can be repeated. */
            tfh_buf_format(&t->out, "(?:%s)", assertions[i]);
            return true;
        }
    }
    return false;
}

/* Moves what was written from `start` on among the shared parts, and leaves a call to it.  It takes
 * along the `flags` that were in force there. */
static void share(struct translation *t, size_t start, unsigned flags)
{
    if (!t->shares_parts)
        return;
    tfh_buf_format(&t->parts, "(?<p%zu>", t->n_parts);
    for (size_t i = 0; FLAGS[i] != '\0'; i++)
        if (flags & 1U << i)
            tfh_buf_format(&t->parts, "(?%c)", FLAGS[i]);
    tfh_buf_format(&t->parts, "%s)", tfh_buf_str(&t->out).ptr + start);
    t->out.len = start;
    tfh_buf_format(&t->out, "(?&p%zu)", t->n_parts++);
}

static void take_atom(struct translation *t)
{
    size_t start = t->out.len;
    if (tfh_take(&t->rest, "[")) {
        take_class(t);
        share(t, start, t->flags);
    } else if (tfh_take(&t->rest, ".")) {
        tfh_buf_char(&t->out, '.');
    } else if (tfh_take(&t->rest, "\\Q")) {
        while (t->rest.len > 0 && !tfh_take(&t->rest, "\\E"))
            add_literal(t, take_character(t));
    } else if (at_class_escape(t)) {
        tfh_buf_char(&t->out, '[');
        take_class_escape(t);
        tfh_buf_char(&t->out, ']');
        share(t, start, t->flags);
    } else if (!take_assertion(t)) {
        add_literal(t, take_literal(t));
    }
}

/* Reads up to a closing parenthesis, and returns the most copies that RE2 makes of any atom. */
static int64_t take_alternatives(struct translation *t, size_t depth)
{
    int64_t most = 1, operand = 0; /* zero while there is nothing to repeat */
    while (t->rest.len > 0 && peek(t, 0) != ')') {
        int64_t copies;
        unsigned outer_flags = t->flags;
        if (take_repetition(t, &copies)) {
            if (operand == 0)
                refuse(t, "a *, +, ? or {n} has nothing before it that can be repeated");
            if (operand * copies > MOST_REPEATS)
                refuse(t, "it repeats something more than 1000 times");
            else if (operand * copies > most)
                most = operand * copies;
            operand = 0;
        } else if (tfh_take(&t->rest, "|")) {
            tfh_buf_char(&t->out, '|');
            operand = 0;
        } else if (!tfh_take(&t->rest, "(")) {
            take_atom(t);
            operand = 1;
        } else if (depth == TFH_MAX_NESTING) {
            refuse(t, "its groups nest too deeply");
        } else if (take_group_start(t)) {
            size_t start = t->out.len, n_groups = t->result->groups.len;
            unsigned flags = t->flags;
            operand = take_alternatives(t, depth + 1);
            most = operand > most ? operand : most;
            if (t->result->groups.len == n_groups) /* a call would lose what it captures */
                share(t, start, flags);
            t->flags = outer_flags;
            if (!tfh_take(&t->rest, ")"))
                refuse(t, "a ( is never closed");
            tfh_buf_char(&t->out, ')');
        }
    }
    return most;
}

struct tfh_pattern tfh_pattern_translate(struct tfh_arena *arena, struct tfh_str re2,
                                         bool shares_parts)
{
    struct tfh_pattern result = {0};
    struct translation t = {
        arena, re2, {.arena = arena}, &result, .shares_parts = shares_parts, .parts.arena = arena};
    take_alternatives(&t, 0);
    if (t.rest.len > 0)
        refuse(&t, "a ) closes nothing");
    if (t.n_parts > 0)
        tfh_buf_format(&t.out, "(?-" FLAGS ")(?(DEFINE)%s)", tfh_buf_str(&t.parts).ptr);
    result.has_calls = t.n_parts > 0;
    result.text = tfh_buf_str(&t.out);
    return result;
}
