/* function.h - what a built-in function is made of.  Private to this folder.
 *
 * A function is a C function and a row in its family's table.  Before it runs, its arguments are
 * counted and converted, and whatever its row does not ask to see has been dealt with: a null is an
 * error, an unknown makes the result unknown, and secret marks move from any part to the result.
 */
#ifndef TFH_FUNCTION_H
#define TFH_FUNCTION_H

#include "eval/eval.h"

/* A parameter or result is one shape and any flags. */
enum tfh_signature {
    ANY = 1,
    BOOL,
    NUMBER,
    STRING,
    LIST,
    SET,
    MAP,
    BOOL_LIST,
    NUMBER_LIST,
    STRING_LIST,
    STRING_SET,
    STRING_LIST_MAP,
    SYNTAX, /* not evaluated: the argument is NULL, and the function reads the expression */
    SHAPE_BITS = 0xf,

    OR_NULL = 1 << 4,      /* on a result: when unknown, it may turn out to be null */
    OR_UNKNOWN = 1 << 5,   /* of a known type */
    OR_UNTYPED = 1 << 6,   /* a null or unknown of dynamic type */
    MARKED = 1 << 7,       /* the function carries the secret marks over itself */
    WHOLLY_KNOWN = 1 << 8, /* an unknown part makes the result unknown too */
    AS_GIVEN = OR_NULL | OR_UNKNOWN | OR_UNTYPED | MARKED,
    /* With OR_UNKNOWN: an unknown only gives the result its type, and MARKED arguments no marks. */
    FOR_TYPE = 1 << 9,
};

enum tfh_dialects {
    BOTH_DIALECTS,
    TERRAFORM_ONLY,
    OPENTOFU_ONLY
};

#define MANY UINT8_MAX

struct tfh_function_call {
    struct tfh_eval *eval;
    struct tfh_arena *arena;
    const struct tfh_expr *expr;
    const struct tfh_function *function;
    const struct tfh_value **args;
    size_t n_args;
    unsigned secrets; /* the TFH_SECRET marks anywhere in the arguments */
    unsigned reasons; /* the TFH_WHY_UNKNOWN there, which an unknown result gets */
};

struct tfh_function {
    struct tfh_str name;
    /* Returns NULL after reporting an error. */
    const struct tfh_value *(*run)(struct tfh_function_call *call);
    uint16_t result;
    uint8_t min_args, max_args;
    uint16_t parameters[3]; /* the last one serves all further arguments */
    uint8_t variant;        /* tells apart the rows that share `run` */
    uint8_t dialects;
};

/* Each table ends in a row without a name. */
extern const struct tfh_function tfh_choice_functions[], tfh_map_functions[], tfh_list_functions[],
    tfh_search_functions[], tfh_conversion_functions[], tfh_string_functions[],
    tfh_format_functions[], tfh_regex_functions[], tfh_set_functions[], tfh_number_functions[],
    tfh_encoding_functions[], tfh_document_functions[], tfh_yaml_decode_functions[],
    tfh_yaml_encode_functions[], tfh_file_functions[], tfh_template_functions[],
    tfh_network_functions[], tfh_time_functions[], tfh_hash_functions[], tfh_rsa_functions[],
    tfh_provider_functions[];

extern const struct tfh_type tfh_string_list_type;

#define TFH_WHOLE_CALL SIZE_MAX

/* Reports an error at argument `index`, or at TFH_WHOLE_CALL, and returns NULL. */
TFH_PRINTF(3, 4)
const struct tfh_value *tfh_call_fail(struct tfh_function_call *call, size_t index,
                                      const char *detail, ...);
/* Reports that argument `index` is not `wanted`, such as "a list or a tuple", and returns NULL. */
const struct tfh_value *tfh_call_mistyped(struct tfh_function_call *call, size_t index,
                                          const char *wanted);
/* Reports the first of `diags`, which are about text from argument `index` that `subject` names. */
const struct tfh_value *tfh_call_fail_within(struct tfh_function_call *call, size_t index,
                                             const char *subject, const struct tfh_diags *diags);
/* The only way for text from an argument into a message: quoted, or hidden if any is secret. */
const char *tfh_call_quote(const struct tfh_function_call *call, struct tfh_str text);

/* Asks for `count` things of `size` bytes.  After false, return NULL. */
bool tfh_call_afford(struct tfh_function_call *call, size_t count, size_t size);
/* Appends `text`, and asks first whenever that makes the buffer grow. */
bool tfh_call_add(struct tfh_function_call *call, struct tfh_buf *out, struct tfh_str text);
/* Asks for room to write `value` out, which shared parts can make far bigger than it is in memory.
 * Unless `allows_infinity`, an infinite number in it is an error. */
bool tfh_call_afford_text(struct tfh_function_call *call, const struct tfh_value *value,
                          bool allows_infinity);

/* Argument `index`, a known number, as an integer.  Reports it if it is none. */
bool tfh_call_integer(struct tfh_function_call *call, size_t index, int64_t *result);
/* `value`, which is or comes from argument `index`, as a `type`.  Reports it if it is none. */
const struct tfh_value *tfh_call_convert(struct tfh_function_call *call, size_t index,
                                         const struct tfh_value *value,
                                         const struct tfh_type *type);

/* Whether an argument is unknown only offline.  Terraform would then keep its secret marks.
 */
static inline bool tfh_call_is_only_unsure(const struct tfh_function_call *call)
{
    return call->eval->phase == TFH_PHASE_PLAN && (call->reasons & TFH_UNSURE) != 0;
}

/* The type that the function's row gives its result. */
const struct tfh_type *tfh_call_result_type(const struct tfh_function_call *call);
/* An unknown `type` with `marks`. */
const struct tfh_value *tfh_call_unknown(const struct tfh_function_call *call,
                                         const struct tfh_type *type, unsigned marks);
/* An unknown string that starts with `prefix`. */
const struct tfh_value *tfh_call_unknown_text(const struct tfh_function_call *call,
                                              struct tfh_str prefix);

/* The fewest and most elements that a collection, known or not, can turn out to have. */
struct tfh_length_range {
    uint32_t min, max;
};
struct tfh_length_range tfh_length_range(const struct tfh_value *collection);

static inline struct tfh_str tfh_call_text(const struct tfh_function_call *call, size_t index)
{
    return tfh_text(call->args[index]);
}

static inline const struct tfh_value *tfh_call_string(const struct tfh_function_call *call,
                                                      struct tfh_str text)
{
    return tfh_string_normalised(call->arena, text);
}

static inline const struct tfh_value **tfh_call_items(const struct tfh_function_call *call,
                                                      size_t len)
{
    return TFH_ARRAY(call->arena, const struct tfh_value *, len);
}

/* Whether it is known, and is no set with unknown parts that may turn out to be repeats. */
static inline bool tfh_length_is_known(const struct tfh_value *value)
{
    return tfh_is_present(value) &&
           (value->kind != TFH_SET || value->len < 2 || !tfh_holds_unknown(value));
}

#endif
