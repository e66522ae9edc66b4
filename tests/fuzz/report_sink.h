/* report_sink.h - for fuzz targets: read a plan, and write its report in every format. */
#ifndef TFH_REPORT_SINK_H
#define TFH_REPORT_SINK_H

#include "base/disk.h"
#include "changes/json/plan_json.h"
#include "report/changes/formats.h"

/* A CI runner would obey a line that starts with "::". */
static void check_lines(struct tfh_str text)
{
    while (text.len > 0)
        if (tfh_str_starts(tfh_str_trim(tfh_str_cut(&text, '\n')), TFH_STR("::")))
            __builtin_trap();
}

static void report_plan(struct tfh_arena *arena, struct tfh_str plan, const struct tfh_rules *rules)
{
    static const struct tfh_report_format *const formats[] = {
        &tfh_changes_as_text, &tfh_changes_as_markdown, &tfh_changes_as_json};
    struct tfh_diags diags = {.arena = arena};
    struct tfh_pool *pool = tfh_pool_new(arena, 1, (struct tfh_progress){0});
    const struct tfh_change_set *changes = tfh_plan_json_read(
        arena, &diags,
        tfh_plan_json_start(arena, tfh_source_new(arena, TFH_STR("plan.json"), plan), pool),
        tfh_catalog_open(&tfh_disk, arena), false);
    if ((changes == NULL) != tfh_diags_failed(&diags, 0))
        __builtin_trap();
    for (size_t i = 0; changes != NULL && i < TFH_COUNT(formats); i++) {
        struct tfh_run run = {.arena = arena,
                              .diags = &diags,
                              .pool = pool,
                              .rules = rules,
                              .shows_suppressed = i == 1};
        const struct tfh_report *report = tfh_run_report(
            &run, changes, (struct tfh_report_request){formats[i], .suggests = true});
        struct tfh_buf out = {.arena = arena};
        formats[i]->print(&out, report, tfh_run_diags(&run));
        check_lines(tfh_buf_str(&out));
    }
    tfh_pool_close(pool);
}

#endif
