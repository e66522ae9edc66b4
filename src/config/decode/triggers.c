/* triggers.c - the entries of replace_triggered_by.
 *
 * Validation asks only that an entry mentions one resource.  A plan also needs it to be a plain
 * reference, so those that are not are kept apart.
 */
#include "config/decode/nested.h"
#include "config/entries/ignore_edit.h"
#include "config/reference.h"
#include "syntax/parse.h"

struct tally {
    const struct tfh_module *module;
    size_t n_resources, n_others;
};

static bool is_instance_key(const struct tfh_meaning *meaning)
{
    return meaning->is_valid &&
           (meaning->subject == TFH_SUBJECT_COUNT ||
            (meaning->subject == TFH_SUBJECT_EACH && tfh_str_is(meaning->name, "key")));
}

static void count_mention(void *context, const struct tfh_expr *mention)
{
    struct tally *tally = context;
    if (mention->kind != TFH_EXPR_TRAVERSAL)
        return;
    struct tfh_meaning meaning = tfh_reference_meaning(tally->module, mention);
    if (meaning.subject == TFH_SUBJECT_RESOURCE)
        tally->n_resources++;
    else if (!is_instance_key(&meaning))
        tally->n_others++;
}

/* Why validation refuses the entry, or NULL. */
static const char *find_fault(const struct tfh_module *module, const struct tfh_expr *entry)
{
    struct tally tally = {module};
    tfh_mentions_visit((struct tfh_mention_visitor){count_mention, &tally}, entry);
    if (entry->kind == TFH_EXPR_STRING)
        return "Write the resource's address without quotes.";
    if (tally.n_resources == 0)
        return "Only a resource can be a trigger. To watch another value, make it the input of a "
               "terraform_data resource and name that.";
    if (tally.n_resources > 1 || tally.n_others > 0)
        return "An entry names one resource. Beside that it can use only count.index and each.key.";
    return NULL;
}

/* Whether a plan can follow it: each index is written out, or is count.index or each.key alone. */
static bool is_plain(const struct tfh_expr *entry)
{
    if (!tfh_expr_is_reference(entry))
        return false;
    TFH_EACH (step, entry->traversal) {
        if (tfh_access_is_splat(step))
            return false;
        if (step->kind == TFH_ACCESS_INDEX && step->key->kind > TFH_EXPR_STRING &&
            !(tfh_expr_is_reference(step->key) && step->key->traversal.len == 1))
            return false;
    }
    return true;
}

static bool is_sound(const struct tfh_module *module, const struct tfh_expr *entry)
{
    return is_plain(entry) && find_fault(module, entry) == NULL;
}

/* resource.TYPE.NAME is TYPE.NAME. */
static const struct tfh_expr *without_keyword(struct tfh_arena *arena, const struct tfh_expr *entry)
{
    if (!tfh_str_is(entry->traversal.root, "resource"))
        return entry;
    const struct tfh_access *steps = entry->traversal.items;
    struct tfh_expr rest = {.kind = TFH_EXPR_TRAVERSAL,
                            .span = entry->span,
                            .traversal = {steps + 1, entry->traversal.len - 1, NULL, steps->name}};
    return tfh_copy(arena, &rest, sizeof rest);
}

/* Only in a set is each.value sure to be the same as each.key. */
static void offer_each_key(struct tfh_decoder *decoder, struct tfh_diag *diag,
                           const struct tfh_expr *entry, const struct tfh_attribute *for_each)
{
    struct tally tally = {decoder->module};
    tfh_mentions_visit((struct tfh_mention_visitor){count_mention, &tally}, entry);
    if (for_each == NULL || !is_plain(entry) || tally.n_resources != 1 || tally.n_others != 1)
        return;
    bool is_set =
        for_each->expr->kind == TFH_EXPR_CALL && tfh_str_is(for_each->expr->call.name, "toset");
    TFH_EACH (step, entry->traversal)
        if (step->kind == TFH_ACCESS_INDEX &&
            tfh_str_is(tfh_source_text(diag->source, step->key->span), "each.value"))
            tfh_diag_edit(decoder->diags, diag, is_set ? TFH_FIX_SAFE : TFH_FIX_UNSAFE,
                          TFH_STR("Write each.key"),
                          (struct tfh_edit){step->key->span, TFH_STR("each.key")});
}

static void refuse(struct tfh_decoder *decoder, const struct tfh_source *source,
                   const struct tfh_expr *entry, const char *fault,
                   const struct tfh_attribute *for_each)
{
    struct tfh_diag *diag = tfh_error(decoder->diags, source, entry->span,
                                      "Invalid replace_triggered_by entry", "%s", fault);
    if (entry->kind != TFH_EXPR_STRING) {
        offer_each_key(decoder, diag, entry, for_each);
        return;
    }
    struct tfh_diags unheard = {.arena = decoder->scratch};
    const struct tfh_expr *meant = tfh_parse_quoted(decoder->scratch, &unheard, source, entry);
    if (unheard.len == 0 && is_sound(decoder->module, meant))
        tfh_fix_rewrite(decoder->diags, diag, TFH_FIX_SAFE, entry->span, tfh_str_trim(entry->text));
}

void tfh_decode_triggers(struct tfh_decoder *decoder, const struct tfh_attribute *attribute,
                         struct tfh_resource *resource)
{
    struct tfh_lifecycle *lifecycle = &resource->lifecycle;
    struct tfh_diags *diags = decoder->diags;
    if (!tfh_is_static_list(decoder, attribute)) {
        if (attribute != NULL && is_sound(decoder->module, attribute->expr))
            tfh_fix_bracket(diags, &diags->items[diags->len - 1], attribute->expr);
        return;
    }
    TFH_EACH (written, attribute->expr->list) {
        const struct tfh_expr *entry =
            tfh_expr_static(decoder->arena, diags, attribute->source, *written);
        if (entry->kind == TFH_EXPR_INVALID)
            continue;
        const char *fault = find_fault(decoder->module, entry);
        if (fault != NULL)
            refuse(decoder, attribute->source, entry, fault, resource->repetition.for_each);
        else if (is_plain(entry))
            TFH_PUSH(decoder->arena, &lifecycle->triggers,
                     tfh_part_of(attribute, without_keyword(decoder->arena, entry)));
        else
            TFH_PUSH(decoder->arena, &lifecycle->computed_triggers, tfh_part_of(attribute, entry));
    }
}
