/* tree.h - the syntax tree of HCL, from either of its syntaxes.
 *
 * The tree is never changed once parsed, borrows from its source, and is at most TFH_MAX_NESTING
 * deep, so it can be walked by recursion.  Names, labels and literal text are decoded and in NFC.
 */
#ifndef TFH_TREE_H
#define TFH_TREE_H

#include "syntax/source.h"

enum tfh_expr_kind {
    TFH_EXPR_INVALID, /* stands where a syntax error was reported */
    TFH_EXPR_NULL,
    TFH_EXPR_BOOL,
    TFH_EXPR_NUMBER,   /* text: as written */
    TFH_EXPR_STRING,   /* text: a string or heredoc with no ${} or %{}, or a template's literal */
    TFH_EXPR_TEMPLATE, /* list: parts to join into a string; strip marks and indents are applied */
    TFH_EXPR_WRAP,     /* inner: "${x}" alone, which is x with its own type */
    TFH_EXPR_TEMPLATE_IF,  /* conditional: both arms are templates or strings */
    TFH_EXPR_TEMPLATE_FOR, /* loop: `value` is a template or string */
    TFH_EXPR_JSON_STRING,  /* json_string */
    TFH_EXPR_TUPLE,        /* list */
    TFH_EXPR_OBJECT,
    TFH_EXPR_TRAVERSAL,
    TFH_EXPR_CALL,
    TFH_EXPR_PARENS, /* inner */
    TFH_EXPR_UNARY,  /* operation: `right` is the operand */
    TFH_EXPR_BINARY, /* operation, which may be the last of a chain */
    TFH_EXPR_CONDITIONAL,
    TFH_EXPR_FOR, /* loop */
};

/* By rising precedence. */
enum tfh_operator {
    TFH_OP_OR,
    TFH_OP_AND,
    TFH_OP_EQUAL,
    TFH_OP_NOT_EQUAL,
    TFH_OP_LESS,
    TFH_OP_LESS_EQUAL,
    TFH_OP_GREATER,
    TFH_OP_GREATER_EQUAL,
    TFH_OP_ADD,
    TFH_OP_SUBTRACT,
    TFH_OP_MULTIPLY,
    TFH_OP_DIVIDE,
    TFH_OP_MODULO,
    TFH_OP_NEGATE,
    TFH_OP_NOT,
};

enum tfh_access_kind {
    TFH_ACCESS_NAME,         /* .name */
    TFH_ACCESS_INDEX,        /* [key] */
    TFH_ACCESS_LEGACY_INDEX, /* .0, with a number for its key */
    TFH_ACCESS_SPLAT,        /* [*] applies all later steps to each element */
    TFH_ACCESS_LEGACY_SPLAT, /* .* applies the dotted steps right after it to each element */
};

/* One step of a traversal. */
struct tfh_access {
    enum tfh_access_kind kind;
    struct tfh_span span; /* with its dot or brackets */
    union {
        struct tfh_str name;
        const struct tfh_expr *key;
    };
};

/* A key written as a bare word, `null` and `true` too, is a TFH_EXPR_STRING.  One such as `a.b`
 * stays a traversal, and fails when evaluated. */
struct tfh_item {
    const struct tfh_expr *key, *value;
};

struct tfh_loop {
    struct tfh_str key_name; /* may be empty */
    struct tfh_str value_name;
    const struct tfh_expr *collection;
    const struct tfh_expr *key; /* NULL unless the result is an object */
    const struct tfh_expr *value;
    const struct tfh_expr *condition; /* may be NULL */
    bool groups;                      /* `value...` */
};

/* Only the member that `kind` names is allocated: never copy a node by value. */
struct tfh_expr {
    uint8_t kind;    /* enum tfh_expr_kind */
    bool is_heredoc; /* on the outermost node of a heredoc */
    uint16_t depth;
    struct tfh_span span;
    bool is_bare_key; /* a TFH_EXPR_STRING that was written as a word before "=" or ":" */
    union {
        bool boolean;
        struct tfh_str text;
        const struct tfh_expr *inner;
        const struct tfh_loop *loop;
        struct {
            const struct tfh_expr *const *items;
            size_t len;
        } list;
        struct {
            const struct tfh_item *items;
            size_t len;
        } object;
        struct {
            const struct tfh_access *items;
            size_t len;
            const struct tfh_expr *base; /* NULL when it starts with a name, as var.x does */
            struct tfh_str root;         /* that name; a name alone is a traversal with no steps */
            const void *named;           /* its target, cached while its module is decoded */
        } traversal;
        struct {
            const struct tfh_expr *const *items; /* the arguments */
            size_t len;
            struct tfh_str name; /* "provider::aws::arn_parse", without blanks */
            bool expands_last;
        } call;
        /* Operators of one precedence, as in a + b - c, form a chain, in which each node is the
         * `left` of the next.  It counts as one level however long it is, so walk it from `first`
         * along `next`, and never recurse into `left`. */
        struct {
            enum tfh_operator op;
            const struct tfh_expr *left, *right;
            const struct tfh_expr *first, *next; /* binary only; `next` is NULL in the last */
        } operation;
        struct {
            const struct tfh_expr *condition, *if_true, *if_false;
        } conditional;
        /* JSON gives a string's meaning to whoever reads it: a label or a default is the text, an
         * argument is a template, and a type or a reference is an expression (tfh_expr_static). */
        struct {
            struct tfh_str text;
            const struct tfh_expr *as_template; /* NULL when the text is no valid template */
            struct tfh_str template_error;      /* why not, to report if it is evaluated */
        } json_string;
    };
};

struct tfh_attribute {
    struct tfh_str name;
    const struct tfh_expr *expr;
    const struct tfh_source *source; /* its own, since an override file mixes sources in a body */
    struct tfh_span name_span;
};

struct tfh_label {
    struct tfh_str text;
    struct tfh_span span;
};

struct tfh_attributes TFH_VEC(struct tfh_attribute);
struct tfh_blocks TFH_VEC(struct tfh_block);

/* In source order.  The parser reports a native attribute that is set twice.  JSON does not tell
 * blocks from attributes: each property but "//" is an attribute, repeats included, until
 * tfh_json_blocks reads it as blocks. */
struct tfh_body {
    struct tfh_attributes attributes;
    struct tfh_blocks blocks;
    bool is_json;
};

struct tfh_block {
    struct tfh_str type;
    const struct tfh_label *labels;
    size_t n_labels;
    const struct tfh_source *source;
    struct tfh_span header; /* the type and labels */
    struct tfh_span span;
    struct tfh_body body;
};

static inline bool tfh_access_is_splat(const struct tfh_access *step)
{
    return step->kind == TFH_ACCESS_SPLAT || step->kind == TFH_ACCESS_LEGACY_SPLAT;
}

/* NULL when the body does not set `name`. */
const struct tfh_attribute *tfh_body_attribute(const struct tfh_body *body, struct tfh_str name);

/* The block of a native `body` whose span holds `offset`, or NULL. */
const struct tfh_block *tfh_body_block_at(const struct tfh_body *body, uint32_t offset);
/* The word, for an expression that is one bare word or a JSON string; else empty. */
struct tfh_str tfh_expr_keyword(const struct tfh_expr *expr);
/* The text of a TFH_EXPR_STRING or TFH_EXPR_JSON_STRING; else `ptr` is NULL. */
struct tfh_str tfh_expr_string(const struct tfh_expr *expr);
/* Without any parentheses or "${ }" around it. */
const struct tfh_expr *tfh_expr_unwrapped(const struct tfh_expr *expr);

/* Calls `visit` on each direct child: also on index keys, a JSON string's template, and every
 * operand of a chain. */
void tfh_expr_children(const struct tfh_expr *expr,
                       void (*visit)(void *context, const struct tfh_expr *child), void *context);

/* Such as "<=". */
const char *tfh_operator_text(enum tfh_operator op);

/* How many leading bytes make a name. */
size_t tfh_identifier_length(struct tfh_str text);
bool tfh_is_identifier(struct tfh_str text);
/* Takes those bytes off `*rest`, and returns them. */
struct tfh_str tfh_take_identifier(struct tfh_str *rest);

#endif
