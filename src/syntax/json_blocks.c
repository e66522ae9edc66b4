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

_Static_assert(TFH_FILE_PADDING >= BLOCK, "the last block reaches into the padding");

struct block {
    __m256i low, high;
};

/* What one block hands on to the next. */
struct checker {
    uint64_t is_escaped, is_in_scalar; /* of the next byte: 0 or 1 */
    uint64_t in_string;                /* 0 or all ones */
    uint64_t open; /* a 1, and then for each open bracket whether it is a brace */
    bool item_is_due, value_is_due, colon_is_due;
};

WIDE static inline uint64_t mask_of(__m256i low, __m256i high)
{
    return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)(uint32_t)_mm256_movemask_epi8(high)
                                                     << 32;
}

WIDE static inline uint64_t equal_to(struct block block, char byte)
{
    __m256i wanted = _mm256_set1_epi8(byte);
    return mask_of(_mm256_cmpeq_epi8(block.low, wanted), _mm256_cmpeq_epi8(block.high, wanted));
}

WIDE static inline uint64_t up_to(struct block block, char byte)
{
    __m256i most = _mm256_set1_epi8(byte);
    return equal_to(
        (struct block){_mm256_max_epu8(block.low, most), _mm256_max_epu8(block.high, most)}, byte);
}

/* Each bit from an odd quote up to the next one, without that. */
WIDE static inline uint64_t between(uint64_t quotes)
{
    return (uint64_t)_mm_cvtsi128_si64(
        _mm_clmulepi64_si128(_mm_cvtsi64_si128((long long)quotes), _mm_set1_epi8(-1), 0));
}

static inline uint64_t add(uint64_t a, uint64_t b, bool *carry)
{
    unsigned long long sum;
    *carry = _addcarry_u64(*carry, a, b, &sum);
    return sum;
}

/* The first byte after each of `marks` that is no blank. */
static inline uint64_t token_after(uint64_t marks, uint64_t blanks, bool *carry)
{
    return add(marks, marks | blanks, carry) & ~blanks;
}

/* The bytes that follow a backslash.  Adds to `*wrong` those that make no escape. */
static inline uint64_t find_escaped(struct checker *checker, const char *text, uint64_t backslashes,
                                    uint64_t quotes, uint64_t *wrong)
{
    backslashes &= ~checker->is_escaped;
    for (uint64_t seconds; (seconds = backslashes & backslashes << 1) != 0;)
        backslashes ^= seconds & -seconds;
    uint64_t escaped = backslashes << 1 | checker->is_escaped;
    checker->is_escaped = backslashes >> (BLOCK - 1);
    for (uint64_t rest = escaped & ~quotes; rest != 0; rest &= rest - 1)
        if (scan_escape(text + __builtin_ctzll(rest) - 1) == NULL)
            *wrong |= rest & -rest;
    return escaped;
}

static inline bool are_scalars(const char *text, uint64_t starts)
{
    for (; starts != 0; starts &= starts - 1) {
        const char *at = text + __builtin_ctzll(starts);
        const char *end = *at > '9' ? scan_word(at) : scan_number(at);
        if (end == NULL || !(*end == ',' || (*end | ' ') == '}' || (unsigned char)*end <= ' '))
            return false;
    }
    return true;
}

WIDE static const char *skip_blocks(const char *text)
{
    struct checker checker = {.open = 1, .value_is_due = true};
    for (;; text += BLOCK) {
        struct block block = {_mm256_loadu_si256((const void *)text),
                              _mm256_loadu_si256((const void *)(text + BLOCK / 2))};
        uint64_t quotes = equal_to(block, '"'), backslashes = equal_to(block, '\\'), wrong = 0;
        if ((backslashes | checker.is_escaped) != 0)
            quotes &= ~find_escaped(&checker, text, backslashes, quotes, &wrong);
        uint64_t in_string = between(quotes) ^ checker.in_string;
        uint64_t outside = ~(in_string | quotes);
        checker.in_string = -(in_string >> (BLOCK - 1));

        uint64_t blanks = up_to(block, ' ');
        if (blanks != 0) {
            uint64_t controls = up_to(block, ' ' - 1);
            uint64_t odd = controls & ~(equal_to(block, '\n') & outside);
            if (odd != 0)
                wrong |= odd & ~((equal_to(block, '\r') | equal_to(block, '\t')) & outside);
            blanks &= outside;
        }
        __m256i case_bit = _mm256_set1_epi8('{' - '[');
        struct block braced = {_mm256_or_si256(block.low, case_bit),
                               _mm256_or_si256(block.high, case_bit)};
        uint64_t openers = equal_to(braced, '{') & outside,
                 closers = equal_to(braced, '}') & outside;
        uint64_t commas = equal_to(block, ',') & outside, colons = equal_to(block, ':') & outside;
        uint64_t scalars = outside & ~(openers | closers | commas | colons | blanks);
        uint64_t scalar_starts = scalars & ~(scalars << 1 | checker.is_in_scalar);
        checker.is_in_scalar = scalars >> (BLOCK - 1);

        uint64_t in_object = -(checker.open & 1), in_value = UINT64_MAX;
        const char *end = NULL;
        for (uint64_t rest = openers | closers; rest != 0; rest &= rest - 1) {
            uint64_t bit = rest & -rest, outer = checker.open;
            const char *at = text + __builtin_ctzll(rest);
            uint64_t is_brace = *at > ']';
            if (openers & bit) {
                checker.open = outer << 1 | is_brace;
                if (outer >> TFH_JSON_BLOCKS_DEPTH != 0)
                    return NULL;
            } else {
                checker.open = outer >> 1;
                if ((outer & 1) != is_brace)
                    return NULL;
                if (checker.open == 1) {
                    in_value = rest ^ (rest - 1);
                    end = at + 1;
                    break;
                }
            }
            in_object ^= -((outer ^ checker.open) & 1) & (rest ^ -rest);
        }

        uint64_t items = token_after(openers | commas, blanks, &checker.item_is_due) & ~closers;
        uint64_t values = token_after(commas | colons, blanks, &checker.value_is_due);
        uint64_t keys = items & in_object, key_text = ~outside | blanks;
        wrong |= (items | values) ^ ((quotes & in_string) | scalar_starts | openers);
        wrong |= keys & ~quotes;
        wrong |= colons ^ (add(keys, key_text, &checker.colon_is_due) & ~key_text);
        if ((wrong & in_value) != 0 || !are_scalars(text, scalar_starts & in_value))
            return NULL;
        if (end != NULL)
            return end;
    }
}

const char *tfh_json_blocks_skip(const char *start)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                   __builtin_cpu_supports("pclmul")
               ? skip_blocks(start)
               : NULL;
}

#else

const char *tfh_json_blocks_skip(const char *start)
{
    (void)start;
    return NULL;
}

#endif
