/* terraform_log.c - take progress and diagnostics from Terraform's log. */
#include "run/terraform_log.h"

#include "value/number.h"
#include "value/value_json.h"

static uint32_t count_of(const struct tfh_value *object, const char *name)
{
    const struct tfh_value *value = tfh_attr(object, name);
    int64_t count = 0;
    bool is_count = value->kind == TFH_NUMBER && tfh_number_to_int64(value, &count) && count >= 0 &&
                    count <= UINT32_MAX;
    return is_count ? (uint32_t)count : 0;
}

struct tfh_log_progress tfh_log_progress(struct tfh_arena *arena, struct tfh_str line)
{
    const struct tfh_value *entry = tfh_value_from_json_text(arena, line);
    const struct tfh_value *resource =
        tfh_attr(tfh_attr(entry != NULL ? entry : &tfh_null_value, "hook"), "resource");
    if (tfh_is_null(resource))
        return (struct tfh_log_progress){{0}};
    return (struct tfh_log_progress){
        tfh_join_address(arena, tfh_attr_text(resource, "resource_type"),
                         tfh_attr_text(resource, "resource_name")),
        tfh_str_ends(tfh_attr_text(entry, "type"), TFH_STR("_complete"))};
}

static struct tfh_table sources_by_path(const struct tfh_run *run)
{
    struct tfh_table sources = {0};
    for (size_t i = 0; run->project != NULL && i < run->project->modules.len; i++)
        TFH_EACH (file, run->project->modules.items[i]->files)
            if (file->source != NULL)
                tfh_table_add(run->arena, &sources,
                              tfh_filename_clean(run->arena, file->source->path), file->source);
    return sources;
}

/* Terraform's own excerpt is left out, and the values that it lists: we cannot mask those. */
static void take_diagnostic(struct tfh_run *run, const struct tfh_table *sources,
                            struct tfh_str folder, const struct tfh_value *diagnostic)
{
    const struct tfh_value *range = tfh_attr(diagnostic, "range");
    struct tfh_str file = tfh_attr_text(range, "filename"),
                   address = tfh_attr_text(diagnostic, "address");
    struct tfh_span span = {count_of(tfh_attr(range, "start"), "byte"),
                            count_of(tfh_attr(range, "end"), "byte")};
    const struct tfh_source *source =
        tfh_table_get(sources, tfh_filename_join(run->arena, folder, file));
    if (source == NULL || span.start > span.end || span.end > source->text.len) {
        source = NULL;
        span = (struct tfh_span){0, 0};
    }
    struct tfh_buf detail = {.arena = run->arena};
    tfh_buf_add(&detail, tfh_str_trim(tfh_attr_text(diagnostic, "detail")));
    if (address.len > 0)
        tfh_buf_format(&detail, "\nWith %.*s.", TFH_ARG(address));
    if (source == NULL && file.len > 0)
        tfh_buf_format(&detail, "\nAt %.*s:%u.", TFH_ARG(file),
                       count_of(tfh_attr(range, "start"), "line"));
    bool is_error = tfh_str_is(tfh_attr_text(diagnostic, "severity"), "error");
    tfh_diag(run->diags, is_error ? TFH_ERROR : TFH_WARNING, source, span,
             tfh_cstr(run->arena, tfh_attr_text(diagnostic, "summary")), "%.*s",
             TFH_ARG(tfh_str_trim(tfh_buf_str(&detail))))
        ->rule = run->dialect == TFH_DIALECT_OPENTOFU ? "tofu" : "terraform";
}

struct tfh_str tfh_run_take_log(struct tfh_run *run, struct tfh_str folder, struct tfh_str log)
{
    struct tfh_table sources = sources_by_path(run);
    struct tfh_buf others = {.arena = run->arena};
    while (log.len > 0) {
        struct tfh_str line = tfh_str_cut(&log, '\n');
        if (!tfh_str_starts(line, TFH_STR("{"))) {
            tfh_buf_format(&others, "%.*s\n", TFH_ARG(line));
        } else if (tfh_str_find(line, TFH_STR("\"diagnostic\"")) != TFH_NOT_FOUND) {
            const struct tfh_value *entry = tfh_value_from_json_text(run->arena, line);
            if (entry != NULL && tfh_str_is(tfh_attr_text(entry, "type"), "diagnostic"))
                take_diagnostic(run, &sources, folder, tfh_attr(entry, "diagnostic"));
        }
    }
    return tfh_buf_str(&others);
}
