/* facts.c - the words of a facts file, and the field that each one fills. */
#include "schema/facts.h"

#include "value/convert.h"
#include "value/value_json.h"

const struct tfh_facts tfh_no_facts;

#define FIELD(name) offsetof(struct tfh_facts, name)
#define SPELLING_WORD(name, bit, word) {word, SPELLING, 0, TFH_##name},

static const struct word {
    const char *text;
    enum {
        NOTHING,
        FLAG,
        VALUE,
        SPELLING,
        ANY,
        ALL,
        DEFAULT_TAGS,
        NEVER_READ,
        DISTRUST
    } effect;
    size_t field;
    unsigned argument; /* a spelling or a test */
} vocabulary[] = {
    {"measured", NOTHING},
    {"legacy", FLAG, FIELD(is_legacy)},
    {"incomplete", FLAG, FIELD(doubts.all)},
    {"unmeasured", FLAG, FIELD(doubts.all)},
    {"confirmed", FLAG, FIELD(is_confirmed)},
    {"details", NOTHING},
    {"default", VALUE, FIELD(fallback)},
    {"default-from", VALUE, FIELD(fallback_from)},
    {"no-default-if", ANY, FIELD(lacks_default), TFH_IF_OTHER_IS},
    {"new-only-if", ANY, FIELD(known_only), TFH_IF_OTHER_IS},
    {"initial", VALUE, FIELD(initial)},
    {"from-provider", FLAG, FIELD(follows_provider)},
    {"initial-from-provider", FLAG, FIELD(starts_from_provider)},
    {"cleared", FLAG, FIELD(is_cleared)},
    {"kept", ANY, FIELD(kept), TFH_IF_ALWAYS},
    {"kept-if", ANY, FIELD(kept), TFH_IF_WAS},
    {"unknown-if-new", FLAG, FIELD(is_unknown_if_new)},
    {"null-if-new", FLAG, FIELD(is_null_if_new)},
    {"known-if-new", FLAG, FIELD(is_known_if_new)},
    {"kept-if-zero", ANY, FIELD(kept), TFH_IF_ALL_ZERO},
    {"emptied", FLAG, FIELD(is_emptied)},
    {"tags-all", DEFAULT_TAGS},
    {"mirrors", VALUE, FIELD(mirrors)},
    {"provider-entries", VALUE, FIELD(provider_entries)},
    {"stamped", VALUE, FIELD(stamp)},
    {"keeps-others", VALUE, FIELD(ledger)},
    {"unknown-if-blank", FLAG, FIELD(is_unknown_if_blank)},
    {"template", VALUE, FIELD(template)},
    {"one-for-each", VALUE, FIELD(one_for_each)},
    {"recomputed", ANY, FIELD(recomputed), TFH_IF_ALWAYS},
    {"recomputed-by", ANY, FIELD(recomputed), TFH_IF_OTHER_EDITED},
    {"recomputed-only-if", ALL, FIELD(recomputed), TFH_IF_OTHER_SET},
    {"recomputed-at-once", FLAG, FIELD(is_recomputed_at_once)},
    {"recomputed-if-set", ALL, FIELD(recomputed), TFH_IF_WAS_SET},
    {"replace", ANY, FIELD(replaces), TFH_IF_ALWAYS},
    {"replace-if-raised", ANY, FIELD(replaces), TFH_IF_RAISED},
    {"replace-if-lowered", ANY, FIELD(replaces), TFH_IF_LOWERED},
    {"replace-if-set", ANY, FIELD(replaces), TFH_IF_SET},
    {"replace-if-unset", ANY, FIELD(replaces), TFH_IF_UNSET},
    {"replace-if-unknown", ANY, FIELD(replaces), TFH_IF_UNKNOWN},
    {"replace-if-recomputed", FLAG, FIELD(replaces_if_recomputed)},
    {"replace-between", ANY, FIELD(replaces), TFH_IF_MOVES},
    {"replace-with-element", FLAG, FIELD(replaces_with_element)},
    {"replace-with-flag", ANY, FIELD(replaces), TFH_IF_OTHER_SET},
    {"replace-only-if", ALL, FIELD(replaces), TFH_IF_OTHER_IS},
    {"replace-only-with", ALL, FIELD(replaces), TFH_IF_OTHER_SET},
    {"replace-maybe", FLAG, FIELD(doubts.replace)},
    {"update-if-blank", ALL, FIELD(replaces), TFH_IF_NOT_BLANK},
    {"update-if-unknown", ALL, FIELD(replaces), TFH_IF_KNOWN},
    {"passive", FLAG, FIELD(is_passive)},
    {"inert-if", ANY, FIELD(dropped), TFH_IF_OTHER_IS},
    {"inert-with", ANY, FIELD(dropped), TFH_IF_OTHER_SET},
    {"inert-with-written", ANY, FIELD(dropped), TFH_IF_OTHER_WRITTEN},
    {"inert-if-blank", ANY, FIELD(dropped), TFH_IF_FILLS},
    {"blank-means", ANY, FIELD(dropped), TFH_IF_FILLS},
    {"inert-between", ANY, FIELD(dropped), TFH_IF_MOVES},
    {"inert-if-unknown", ANY, FIELD(dropped), TFH_IF_UNKNOWN},
    {"inert-if-set", ANY, FIELD(dropped), TFH_IF_SET},
    {"inert-only-if", ALL, FIELD(dropped), TFH_IF_OTHER_IS},
    {"inert-if-zero", ANY, FIELD(dropped), TFH_IF_ALL_ZERO},
    {"inert-if-new", FLAG, FIELD(is_dropped_if_new)},
    {"unhashed", FLAG, FIELD(is_unhashed)},
    {"unhashed-if", VALUE, FIELD(unhashed_values)},
    {"loose", FLAG, FIELD(doubts.edit)},
    TFH_SPELLINGS(SPELLING_WORD){"includes", VALUE, FIELD(includes)},
    {"stored-as", VALUE, FIELD(aliases)},
    {"stored-otherwise", FLAG, FIELD(doubts.stored_form)},
    {"json-names", VALUE, FIELD(json_names)},
    {"never-read", NEVER_READ},
    {"doubt-replace", DISTRUST},
    {"doubt-edit", FLAG, FIELD(doubts.edit)},
    {"doubt-if", ANY, FIELD(maybe_dropped), TFH_IF_OTHER_IS},
    {"doubt-with", ANY, FIELD(maybe_dropped), TFH_IF_OTHER_SET},
    {"doubt-if-set", ANY, FIELD(maybe_dropped), TFH_IF_SET},
    {"doubt-if-unset", ANY, FIELD(maybe_dropped), TFH_IF_UNSET},
    {"doubt-if-lowered", ANY, FIELD(maybe_dropped), TFH_IF_LOWERED},
    {"doubt-if-raised", ANY, FIELD(maybe_dropped), TFH_IF_RAISED},
    {"doubt-if-respelt", ANY, FIELD(maybe_dropped), TFH_IF_RESPELT},
    {"doubt-from", ANY, FIELD(maybe_dropped), TFH_IF_WAS},
    {"doubt-to", ANY, FIELD(maybe_dropped), TFH_IF_BECOMES},
    {"doubt-only-if", ALL, FIELD(maybe_dropped), TFH_IF_OTHER_IS},
    {"doubt-only-with", ALL, FIELD(maybe_dropped), TFH_IF_OTHER_SET},
    {"doubt-spelling", FLAG, FIELD(doubts.spelling)},
    {"doubt-drop", FLAG, FIELD(doubts.drop)},
    {"doubt-unset", FLAG, FIELD(doubts.unset)},
    {"doubt-unknown", FLAG, FIELD(doubts.unknown)},
    {"doubt-value", FLAG, FIELD(doubts.value)},
};

int tfh_fact_number(struct tfh_str word)
{
    for (size_t i = 0; i < TFH_COUNT(vocabulary); i++)
        if (tfh_str_is(word, vocabulary[i].text))
            return (int)i;
    return -1;
}

const char *tfh_fact_word(char number)
{
    return vocabulary[(unsigned char)number].text;
}

static void apply(struct tfh_arena *arena, struct tfh_facts *facts, const struct word *word,
                  const struct tfh_value *operand)
{
    void *field = (char *)facts + word->field;
    if (word->effect == FLAG) {
        *(bool *)field = true;
    } else if (word->effect == VALUE) {
        *(const struct tfh_value **)field = operand;
    } else if (word->effect == SPELLING) {
        facts->spellings |= word->argument;
    } else if (word->effect == ANY || word->effect == ALL) {
        struct tfh_when *when = field;
        const struct tfh_clause **list = word->effect == ANY ? &when->any : &when->all;
        struct tfh_clause clause = {(enum tfh_test)word->argument, operand, *list};
        *list = tfh_copy(arena, &clause, sizeof clause);
    } else if (word->effect == DEFAULT_TAGS) {
        facts->mirrors = tfh_string(arena, TFH_STR("tags"));
        facts->provider_entries = tfh_string(arena, TFH_STR("default_tags.tags"));
    } else if (word->effect == NEVER_READ) {
        facts->is_never_read = true;
        facts->never_read_keys = operand;
    } else if (word->effect == DISTRUST) { /* words come in the order above */
        facts->replaces = (struct tfh_when){0};
        facts->replaces_with_element = facts->replaces_if_recomputed = false;
        facts->doubts.replace = true;
    }
}

const struct tfh_facts *tfh_facts_compile(struct tfh_arena *arena, struct tfh_str words,
                                          struct tfh_str detail, const struct tfh_type *type)
{
    struct tfh_facts *facts = TFH_NEW(arena, struct tfh_facts);
    *facts = (struct tfh_facts){.is_measured = type == NULL, .words = words, .detail = detail};
    const struct tfh_value *json = detail.len > 0 ? tfh_value_from_json_text(arena, detail) : NULL;
    bool is_by_word = memchr(words.ptr, tfh_fact_number(TFH_STR("details")), words.len) != NULL;
    for (size_t i = 0; i < words.len; i++) {
        const struct word *word = &vocabulary[(unsigned char)words.ptr[i]];
        const struct tfh_value *operand = word->field == FIELD(fallback) ? json : NULL;
        if (is_by_word && json != NULL)
            operand = tfh_value_get(json, tfh_str_of(word->text));
        apply(arena, facts, word, operand);
    }
    if (facts->fallback != NULL && type != NULL)
        facts->fallback = tfh_convert(arena, facts->fallback, type, NULL);
    if (facts->initial != NULL && type != NULL)
        facts->initial = tfh_convert(arena, facts->initial, type, NULL);
    if (facts->mirrors != NULL && facts->provider_entries == NULL && facts->ledger == NULL) {
        /* Its other sources were not measured. */
        facts->is_unknown_if_new = true;
        facts->ledger = facts->mirrors;
        facts->provider_entries =
            tfh_string(arena, tfh_format(arena, "default_%.*s", TFH_ARG(tfh_text(facts->mirrors))));
    }
    return facts;
}
