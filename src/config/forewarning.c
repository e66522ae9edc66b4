/* forewarning.c - turn errors into warnings, and drop those that have come true. */
#include "config/forewarning.h"

#include "base/table.h"

void tfh_forewarn(struct tfh_diags *diags, size_t first, const char *when)
{
    for (size_t i = first; i < diags->len; i++) {
        struct tfh_diag *diag = &diags->items[i];
        if (diag->severity != TFH_ERROR)
            continue;
        diag->severity = TFH_WARNING;
        diag->detail =
            tfh_format(diags->arena, "%.*s Terraform fails here %s.", TFH_ARG(diag->detail), when);
    }
}

static struct tfh_str fault_key(struct tfh_arena *arena, const struct tfh_diag *diag)
{
    return tfh_format(arena, "%p %u %.*s", (const void *)diag->source, diag->span.start,
                      TFH_ARG(diag->summary));
}

void tfh_forewarnings_settle(struct tfh_diags *diags)
{
    struct tfh_arena *arena = diags->arena;
    struct tfh_table errors = {0};
    TFH_EACH (diag, *diags)
        if (diag->severity == TFH_ERROR && diag->source != NULL)
            tfh_table_add(arena, &errors, fault_key(arena, diag), diags);
    TFH_KEEP(diag, *diags,
             diag->severity != TFH_WARNING ||
                 tfh_table_get(&errors, fault_key(arena, diag)) == NULL);
}
