/* heading.c - say what will happen to a resource, and why. */
#include "report/changes/heading.h"

#include "changes/difference.h"
#include "report/changes/diff.h"
#include "report/escape.h"

/* By Terraform's action_reason. */
static const struct {
    const char *reason, *words;
} reasons[] = {
    {"replace_because_tainted", "it is tainted"},
    {"replace_by_request", "-replace asks for it"},
    {"replace_by_triggers", "something in its replace_triggered_by changes"},
    {"delete_because_no_resource_config", "its block is gone from the configuration"},
    {"delete_because_no_module", "its module instance is gone from the configuration"},
    {"delete_because_wrong_repetition", "its key does not fit the block's count or for_each"},
    {"delete_because_count_index", "its index is beyond count"},
    {"delete_because_each_key", "its key is not in for_each"},
    {"delete_because_enabled_false", "it is not enabled"},
    {"delete_because_no_move_target", "it moved to an address that is not configured"},
    {"read_because_config_unknown", "an argument is not known yet"},
    {"read_because_dependency_pending", "something that it depends on will change"},
    {"read_because_check_nested", "a check block holds it"},
};

const char *tfh_change_fate(const struct tfh_change *change)
{
    if (change->is_drift)
        return change->action == TFH_ACTION_DELETE ? "was deleted" : "has changed";
    switch (change->action) {
    case TFH_ACTION_NONE:
        return change->is_import ? "will be imported" : "will move";
    case TFH_ACTION_CREATE:
        return "will be created";
    case TFH_ACTION_READ:
        return "will be read during apply";
    case TFH_ACTION_UPDATE:
        return "will be updated in-place";
    case TFH_ACTION_DELETE:
        return "will be destroyed";
    case TFH_ACTION_FORGET:
        return "will be dropped from state, and not destroyed";
    case TFH_ACTION_CREATE_FORGET:
    case TFH_ACTION_FORGET_CREATE:
        return "must be replaced, and the old object is not destroyed";
    default:
        return "must be replaced";
    }
}

struct tfh_strs tfh_change_reasons(struct tfh_arena *arena, const struct tfh_change *masked)
{
    struct tfh_strs remarks = {0};
    if (masked->cause.len > 0)
        TFH_PUSH(arena, &remarks, tfh_format(arena, "because %.*s", TFH_ARG(masked->cause)));
    for (size_t i = 0; i < TFH_COUNT(reasons) && masked->reason.len > 0; i++)
        if (tfh_str_is(masked->reason, reasons[i].reason) && masked->action != TFH_ACTION_FORGET)
            TFH_PUSH(arena, &remarks, tfh_format(arena, "because %s", reasons[i].words));
    if (tfh_change_is_move(masked))
        TFH_PUSH(arena, &remarks,
                 tfh_format(arena, "moved from %.*s", TFH_ARG(masked->previous_address)));
    if (masked->import_id != NULL) {
        struct tfh_buf text = {.arena = arena};
        tfh_buf_text(&text, "imported from ");
        tfh_diff_scalar(&text, masked->import_id);
        TFH_PUSH(arena, &remarks, tfh_buf_str(&text));
    }
    if (masked->action == TFH_ACTION_UPDATE && !masked->is_drift &&
        tfh_sides_same(masked->before, masked->after))
        TFH_PUSH(arena, &remarks, TFH_STR("no value changes: only which of them are sensitive"));
    else if (masked->action == TFH_ACTION_UPDATE && masked->may_replace)
        TFH_PUSH(arena, &remarks,
                 TFH_STR("it may be a replacement: nothing is known of what forces one here"));
    return remarks;
}

void tfh_change_heading(struct tfh_buf *out, const struct tfh_change *masked, bool colour)
{
    tfh_paint(out, colour, TFH_BOLD);
    tfh_buf_text(out, "  # ");
    tfh_escape_terminal(out, masked->address);
    tfh_paint(out, colour, TFH_PLAIN);
    if (masked->deposed.len > 0) {
        tfh_buf_text(out, " (deposed object ");
        tfh_escape_terminal(out, masked->deposed);
        tfh_buf_char(out, ')');
    }
    tfh_buf_char(out, ' ');
    tfh_buf_text(out, tfh_change_fate(masked));
    tfh_buf_char(out, '\n');

    struct tfh_strs remarks = tfh_change_reasons(out->arena, masked);
    TFH_EACH (remark, remarks) {
        tfh_buf_text(out, "  # (");
        tfh_escape_terminal(out, *remark);
        tfh_buf_text(out, ")\n");
    }
}
