/* json_blocks.c - JSON's grammar as arithmetic on masks, which have a bit for each byte of a block.
 *
 * Adding a bit to a run of ones carries it to the end of that run.  So one addition finds the token
 * after every comma of a block, or the end of every key.
 */
#include "syntax/json_blocks.h"

#include <stddef.h>

#ifdef __x86_64__

#include <immintrin.h>

#include "base/file.h"
#include "json_scanner.h"

#define BLOCK 64
#define WIDE __attribute__((target("avx2,bmi,bmi2,pclmul")))
#define INLINE WIDE __attribute__((always_inline)) static inline

_Static_assert(TFH_FILE_PADDING >= BLOCK, "the last block reaches into the padding");

/* The bytes of a block that equal `byte`, whatever they have in the bits `ignored`. */
INLINE uint64_t find(const char *block, char byte, char ignored)
{
    uint64_t found = 0;
#pragma GCC unroll 2
    for (unsigned at = 0; at < BLOCK; at += BLOCK / 2) {
        __m256i half = _mm256_loadu_si256((const void *)(block + at)) | _mm256_set1_epi8(ignored);
        half = _mm256_cmpeq_epi8(half, _mm256_set1_epi8((char)(byte | ignored)));
        found |= (uint64_t)(uint32_t)_mm256_movemask_epi8(half) << at;
    }
    return found;
}

#define CASE_BIT ('{' - '[')
#define CONTROL_BITS (' ' - 1)

/* What one block hands on to the next. */
struct checker {
    uint64_t is_escaped, is_in_scalar; /* of the next byte: 0 or 1 */
    uint64_t in_string;                /* 0 or all ones */
    uint64_t open; /* a 1, and then for each open bracket whether it is a brace */
    unsigned char item_is_due, value_is_due, colon_is_due;
};

/* Each bit from an odd quote up to the next one, without that. */
INLINE uint64_t between(uint64_t quotes)
{
    return (uint64_t)_mm_cvtsi128_si64(
        _mm_clmulepi64_si128(_mm_cvtsi64_si128((long long)quotes), _mm_set1_epi8(-1), 0));
}

INLINE uint64_t add(uint64_t a, uint64_t b, unsigned char *carry)
{
    unsigned long long sum;
    *carry = _addcarry_u64(*carry, a, b, &sum);
    return sum;
}

/* The first byte after each of `marks` that is no blank. */
INLINE uint64_t token_after(uint64_t marks, uint64_t blanks, unsigned char *carry)
{
    return add(marks, marks | blanks, carry) & ~blanks;
}

/* The bytes that follow a backslash.  Adds to `*wrong` those that make no escape. */
INLINE uint64_t find_escaped(struct checker *checker, const char *block, uint64_t backslashes,
                             uint64_t quotes, uint64_t *wrong)
{
    backslashes &= ~checker->is_escaped;
    for (uint64_t seconds; (seconds = backslashes & backslashes << 1) != 0;)
        backslashes ^= seconds & -seconds;
    uint64_t escaped = backslashes << 1 | checker->is_escaped;
    checker->is_escaped = backslashes >> (BLOCK - 1);
    for (uint64_t rest = escaped & ~quotes; rest != 0; rest &= rest - 1)
        if (scan_escape(block + __builtin_ctzll(rest) - 1) == NULL)
            *wrong |= rest & -rest;
    return escaped;
}

/* The white space outside strings.  Adds to `*wrong` the other control characters. */
INLINE uint64_t find_blanks(const char *block, uint64_t outside, uint64_t *wrong)
{
    uint64_t controls = find(block, 0, CONTROL_BITS), blanks = find(block, ' ', 0) & outside;
    if (controls == 0)
        return blanks;
    blanks |= find(block, '\n', 0) & outside;
    if ((controls & ~blanks) != 0)
        blanks |= (find(block, '\r', 0) | find(block, '\t', 0)) & outside;
    *wrong |= controls & ~blanks;
    return blanks;
}

/* Returns the bytes that stand directly in an object.  `*last` becomes the bracket that closes the
 * whole value, if there is one.  Adds to `*wrong` a closer of the wrong kind, and too deep an
 * opener. */
INLINE uint64_t match_brackets(struct checker *checker, const char *block, uint64_t openers,
                               uint64_t closers, uint64_t *last, uint64_t *wrong)
{
    uint64_t in_object = -(checker->open & 1);
    for (uint64_t rest = openers | closers; rest != 0; rest &= rest - 1) {
        uint64_t bit = rest & -rest, outer = checker->open;
        uint64_t is_brace = block[__builtin_ctzll(rest)] > ']';
        checker->open = openers & bit ? outer << 1 | is_brace : outer >> 1;
        if (openers & bit ? outer >> TFH_JSON_BLOCKS_DEPTH != 0 : (outer & 1) != is_brace)
            *wrong |= bit;
        if (checker->open == 1) {
            *last = bit;
            break;
        }
        in_object ^= -((outer ^ checker->open) & 1) & (rest ^ -rest);
    }
    return in_object;
}

INLINE bool are_scalars(const char *block, uint64_t starts)
{
    for (; starts != 0; starts &= starts - 1) {
        const char *at = block + __builtin_ctzll(starts);
        const char *end = *at > '9' ? scan_word(at) : scan_number(at);
        if (end == NULL || !(*end == ',' || (*end | CASE_BIT) == '}' || (unsigned char)*end <= ' '))
            return false;
    }
    return true;
}

WIDE static const char *skip_blocks(const char *block)
{
    struct checker checker = {.open = 1, .value_is_due = true};
    for (;; block += BLOCK) {
        uint64_t quotes = find(block, '"', 0), backslashes = find(block, '\\', 0), wrong = 0;
        if ((backslashes | checker.is_escaped) != 0)
            quotes &= ~find_escaped(&checker, block, backslashes, quotes, &wrong);
        uint64_t in_string = between(quotes) ^ checker.in_string, outside = ~(in_string | quotes);
        checker.in_string = -(in_string >> (BLOCK - 1));

        uint64_t blanks = find_blanks(block, outside, &wrong);
        uint64_t openers = find(block, '[', CASE_BIT) & outside;
        uint64_t closers = find(block, ']', CASE_BIT) & outside;
        uint64_t commas = find(block, ',', 0) & outside, colons = find(block, ':', 0) & outside;
        uint64_t scalars = outside & ~(openers | closers | commas | colons | blanks);
        uint64_t scalar_starts = scalars & ~(scalars << 1 | checker.is_in_scalar);
        checker.is_in_scalar = scalars >> (BLOCK - 1);

        /* A key or value starts just where one is due, and a colon just after each key. */
        uint64_t items = token_after(openers | commas, blanks, &checker.item_is_due) & ~closers;
        uint64_t values = token_after(commas | colons, blanks, &checker.value_is_due);
        wrong |= (items | values) ^ ((quotes & in_string) | scalar_starts | openers);
        uint64_t last = 0, key_text = ~outside | blanks;
        uint64_t keys = items & match_brackets(&checker, block, openers, closers, &last, &wrong);
        wrong |= keys & ~quotes;
        wrong |= colons ^ (add(keys, key_text, &checker.colon_is_due) & ~key_text);

        uint64_t in_value = last ^ (last - 1);
        if ((wrong & in_value) != 0 || !are_scalars(block, scalar_starts & in_value))
            return NULL;
        if (last != 0)
            return block + __builtin_ctzll(last) + 1;
    }
}

const char *tfh_json_blocks_skip(const char *start)
{
    bool is_wide = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                   __builtin_cpu_supports("pclmul");
    return is_wide ? skip_blocks(start) : NULL;
}

#else

const char *tfh_json_blocks_skip(const char *start)
{
    (void)start;
    return NULL;
}

#endif
