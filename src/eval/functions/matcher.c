/* matcher.c - run PCRE2, with all its memory in an arena. */
#include "eval/functions/matcher.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/limits.h"
#include "syntax/text.h"

enum {
    FREE_STEPS = 1000,        /* for each match, before a call's steps are drawn on */
    STEPS_PER_CALL = 4000000, /* and for each byte of the subject: */
    STEPS_PER_BYTE = 64,
    HEAP_KIB = 64 << 10,
    DFA_WORKSPACE = 6000,
    DFA_LONGEST_SUBJECT = 4096,
};

/* Shared by the patterns of one cache, so that there is one stack of backtracking points. */
struct engine {
    pcre2_general_context *memory;
    pcre2_compile_context *compiling;
    pcre2_match_context *matching;
    pcre2_match_data *data;
};

struct tfh_compiled_pattern {
    struct tfh_pattern pattern;
    struct engine *engine;
    pcre2_code *code; /* NULL if it is too big */
};

static void *allocate(size_t size, void *arena)
{
    return tfh_alloc(arena, size);
}

static void keep(void *block, void *arena)
{
    (void)block;
    (void)arena;
}

static struct engine *engine_of(struct tfh_eval_cache *cache)
{
    struct engine *engine = tfh_table_get(&cache->table, TFH_STR("E"));
    if (engine != NULL)
        return engine;
    engine = TFH_NEW(cache->arena, struct engine);
    engine->memory = pcre2_general_context_create(allocate, keep, cache->arena);
    engine->compiling = pcre2_compile_context_create(engine->memory);
    engine->matching = pcre2_match_context_create(engine->memory);
    engine->data = pcre2_match_data_create(16, engine->memory);
    pcre2_set_newline(engine->compiling, PCRE2_NEWLINE_LF);
    pcre2_set_parens_nest_limit(engine->compiling, TFH_MAX_NESTING + 2);
    pcre2_set_compile_extra_options(engine->compiling, PCRE2_EXTRA_ALLOW_SURROGATE_ESCAPES);
    pcre2_set_heap_limit(engine->matching, HEAP_KIB);
    tfh_table_add(cache->arena, &cache->table, TFH_STR("E"), engine);
    return engine;
}

static struct tfh_compiled_pattern *compile(struct tfh_eval_cache *cache, struct tfh_str re2,
                                            bool shares_parts)
{
    struct tfh_compiled_pattern *compiled = TFH_NEW(cache->arena, struct tfh_compiled_pattern);
    compiled->pattern = tfh_pattern_translate(cache->arena, re2, shares_parts);
    if (compiled->pattern.error != NULL)
        return compiled;
    struct engine *engine = compiled->engine = engine_of(cache);

    /* PCRE2 counts its steps anew at each start position, and not at all in a possessive loop.  So
     * the pattern looks for its own start, and nothing is made possessive. */
    struct tfh_str text = tfh_format(cache->arena, "(?s:.*?)(%s)", compiled->pattern.text.ptr);
    int error;
    size_t offset;
    compiled->code = pcre2_compile((PCRE2_SPTR)text.ptr, text.len,
                                   PCRE2_UTF | PCRE2_ANCHORED | PCRE2_DOLLAR_ENDONLY |
                                       PCRE2_ALT_CIRCUMFLEX | PCRE2_NO_AUTO_POSSESS,
                                   &error, &offset, engine->compiling);
    if (compiled->code == NULL && error == PCRE2_ERROR_PATTERN_TOO_LARGE && !shares_parts)
        return compile(cache, re2, true);
    if (compiled->code == NULL && error == PCRE2_ERROR_UNKNOWN_UNICODE_PROPERTY)
        compiled->pattern.error = "it names a Unicode class that does not exist";
    uint32_t pairs = (uint32_t)compiled->pattern.groups.len + 2;
    if (compiled->code != NULL && pairs > pcre2_get_ovector_count(engine->data))
        engine->data = pcre2_match_data_create(2 * pairs, engine->memory);
    return compiled;
}

struct tfh_regex_search tfh_regex_search_open(struct tfh_eval *eval, struct tfh_str re2,
                                              struct tfh_str subject)
{
    struct tfh_eval_cache for_one_call = {.arena = eval->arena};
    struct tfh_eval_cache *cache = eval->cache != NULL ? eval->cache : &for_one_call;
    struct tfh_buf key = {.arena = eval->arena};
    tfh_buf_char(&key, 'R');
    tfh_buf_add(&key, re2);
    struct tfh_compiled_pattern *compiled = tfh_table_get(&cache->table, tfh_buf_str(&key));
    if (compiled == NULL) {
        struct tfh_str kept = tfh_str_copy(cache->arena, tfh_buf_str(&key));
        compiled = compile(cache, tfh_str_slice(kept, 1, kept.len), false);
        tfh_table_add(cache->arena, &cache->table, kept, compiled);
    }
    return (struct tfh_regex_search){
        &compiled->pattern, compiled, subject.len ? subject : TFH_STR(""),
        .previous_end = TFH_NOT_FOUND, .steps_left = STEPS_PER_CALL + STEPS_PER_BYTE * subject.len};
}

/* Backtracking is worst when nothing matches, and PCRE2's DFA matcher finds that out with none. But
 * it cannot backtrack into a subroutine call. */
static bool surely_has_no_match(const struct tfh_regex_search *matcher)
{
    const struct tfh_compiled_pattern *compiled = matcher->compiled;
    int workspace[DFA_WORKSPACE];
    return !compiled->pattern.has_calls &&
           matcher->subject.len - matcher->from <= DFA_LONGEST_SUBJECT &&
           pcre2_dfa_match(compiled->code, (PCRE2_SPTR)matcher->subject.ptr, matcher->subject.len,
                           matcher->from, PCRE2_NO_UTF_CHECK | PCRE2_DFA_SHORTEST,
                           compiled->engine->data, compiled->engine->matching, workspace,
                           DFA_WORKSPACE) == PCRE2_ERROR_NOMATCH;
}

/* PCRE2 does not say how many steps it took, so the limit rises until it is enough. */
static enum tfh_match_outcome search(struct tfh_regex_search *matcher)
{
    const struct engine *engine = matcher->compiled->engine;
    for (size_t limit = FREE_STEPS;;) {
        pcre2_set_match_limit(engine->matching, limit < UINT32_MAX ? (uint32_t)limit : UINT32_MAX);
        int status = pcre2_match(matcher->compiled->code, (PCRE2_SPTR)matcher->subject.ptr,
                                 matcher->subject.len, matcher->from, PCRE2_NO_UTF_CHECK,
                                 engine->data, engine->matching);
        if (status > 0)
            return TFH_MATCH_FOUND;
        if (status == PCRE2_ERROR_NOMATCH ||
            (limit == 64 * FREE_STEPS && surely_has_no_match(matcher)))
            return TFH_MATCH_NONE;
        if (status != PCRE2_ERROR_MATCHLIMIT || matcher->steps_left <= limit)
            return TFH_MATCH_TOO_HARD;
        limit = 4 * limit < matcher->steps_left ? 4 * limit : matcher->steps_left;
        matcher->steps_left -= limit;
    }
}

enum tfh_match_outcome tfh_regex_search_next(struct tfh_regex_search *matcher)
{
    if (matcher->compiled->code == NULL)
        return TFH_MATCH_TOO_HARD;
    while (matcher->from <= matcher->subject.len) {
        enum tfh_match_outcome outcome = search(matcher);
        if (outcome != TFH_MATCH_FOUND)
            return outcome;
        matcher->offsets = pcre2_get_ovector_pointer(matcher->compiled->engine->data) + 2;
        size_t start = matcher->offsets[0], end = matcher->offsets[1];
        matcher->from = end;
        if (start == end && end < matcher->subject.len)
            tfh_next_code_point(matcher->subject, &matcher->from);
        else if (start == end)
            matcher->from++;
        if (end != matcher->previous_end) {
            matcher->previous_end = end;
            return TFH_MATCH_FOUND;
        }
    }
    return TFH_MATCH_NONE;
}

bool tfh_regex_search_group(const struct tfh_regex_search *matcher, size_t group,
                            struct tfh_span *span)
{
    if (group > matcher->pattern->groups.len || matcher->offsets[2 * group] == PCRE2_UNSET)
        return false;
    *span = (struct tfh_span){(uint32_t)matcher->offsets[2 * group],
                              (uint32_t)matcher->offsets[2 * group + 1]};
    return true;
}
