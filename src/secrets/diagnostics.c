/* diagnostics.c - mask the texts of diagnostics, and find the secrets in the sources they quote. */
#include "secrets/diagnostics.h"

#include "secrets/quotes/in_source.h"

static void mask_texts(struct tfh_arena *arena, const struct tfh_known_secrets *known,
                       struct tfh_diag *diag)
{
    diag->summary = tfh_scrub_text(arena, known, diag->summary);
    diag->detail = tfh_scrub_text(arena, known, diag->detail);
    diag->fix.description = tfh_scrub_text(arena, known, diag->fix.description);
    diag->fix.edits.items =
        tfh_copy(arena, diag->fix.edits.items, diag->fix.edits.len * sizeof(struct tfh_edit));
    TFH_EACH (edit, diag->fix.edits)
        edit->text = tfh_scrub_text(arena, known, edit->text);
}

struct tfh_masked_diags tfh_diags_mask(const struct tfh_diags *diags, struct tfh_secrecy secrecy)
{
    struct tfh_arena *arena = diags->arena;
    struct tfh_diags masked = {arena};
    struct tfh_table copies = {0};
    struct TFH_VEC(struct tfh_source *) quoted = {0};
    TFH_EACH (original, *diags) {
        struct tfh_diag diag = *original;
        TFH_EACH (known, secrecy.values)
            mask_texts(arena, known, &diag);
        if (diag.source != NULL) {
            void **copy = tfh_table_slot(arena, &copies, TFH_KEY(original->source));
            if (*copy == NULL) {
                *copy = tfh_copy(arena, diag.source, sizeof *diag.source);
                TFH_PUSH(arena, &quoted, *copy);
            }
            diag.source = *copy;
        }
        TFH_PUSH(arena, &masked, diag);
    }
    TFH_EACH (configuration, secrecy.configurations)
        tfh_configuration_find_secrets(arena, *configuration, &copies);
    TFH_EACH (source, quoted) {
        TFH_EACH (known, secrecy.values)
            if (!(*source)->is_secret)
                tfh_secrets_locate(arena, known, (*source)->text, &(*source)->secrets);
        (*source)->secrets = tfh_source_secrets(arena, *source);
    }
    tfh_diags_sort(&masked);
    struct tfh_masked_diags result = {arena, masked.items, masked.len};
    TFH_EACH (diag, masked)
        result.counts[diag->severity]++;
    return result;
}
