/* texts.c - data sources that give a text: a cloud-init archive, a template or a local file. */
#include "plan/offline/reading.h"

#include "syntax/parse.h"

/* Its value where only `bindings` have names; NULL after any error, or if it is not known. */
static const struct tfh_value *evaluate(const struct tfh_reading *reading, struct tfh_str template,
                                        const struct tfh_binding *bindings, enum tfh_phase phase)
{
    struct tfh_diags dropped = {.arena = reading->arena};
    struct tfh_eval eval = *reading->eval;
    eval.diags = &dropped;
    eval.source = tfh_source_new(reading->arena, TFH_STR("template"), template);
    eval.scope = NULL;
    eval.bindings = bindings;
    eval.phase = phase;
    const struct tfh_value *value =
        tfh_evaluate(&eval, tfh_parse_template(reading->arena, &dropped, eval.source));
    return dropped.len > 0 || tfh_holds_unknown(value) ? NULL : value;
}

/* A built-in function's result for one string, or NULL. */
static const struct tfh_value *apply(const struct tfh_reading *reading, const char *function,
                                     struct tfh_str text)
{
    struct tfh_binding argument = {TFH_STR("text"), tfh_string(reading->arena, text)};
    return evaluate(reading, tfh_format(reading->arena, "${%s(text)}", function), &argument,
                    TFH_PHASE_PLAN);
}

static bool give_applied(struct tfh_reading *reading, const char *name, const char *function,
                         struct tfh_str text)
{
    const struct tfh_value *result = apply(reading, function, text);
    if (result != NULL)
        tfh_reading_give(reading, name, tfh_text(result));
    return result != NULL;
}

static void write_header(struct tfh_buf *out, const char *before, struct tfh_str value,
                         const char *after)
{
    if (value.len > 0)
        tfh_buf_format(out, "%s%.*s%s\r\n", before, TFH_ARG(value), after);
}

static void write_part(struct tfh_buf *out, const struct tfh_value *part)
{
    struct tfh_str type = tfh_attr_text(part, "content_type");
    write_header(out, "Content-Disposition: attachment; filename=\"",
                 tfh_attr_text(part, "filename"), "\"");
    tfh_buf_text(out, "Content-Transfer-Encoding: 7bit\r\n");
    write_header(out, "Content-Type: ", type.len > 0 ? type : TFH_STR("text/plain"), "");
    tfh_buf_text(out, "Mime-Version: 1.0\r\n");
    write_header(out, "X-Merge-Type: ", tfh_attr_text(part, "merge_type"), "");
    tfh_buf_text(out, "\r\n");
    tfh_buf_add(out, tfh_attr_text(part, "content"));
    tfh_buf_text(out, "\r\n");
}

bool tfh_read_cloudinit(struct tfh_reading *reading)
{
    const struct tfh_value *parts = tfh_attr(reading->config, "part");
    /* zlib does not compress to the same bytes as Go. */
    if (tfh_attr(reading->config, "gzip")->boolean || parts->len == 0)
        return false;
    struct tfh_str boundary = tfh_attr_text(reading->config, "boundary");
    /* The template provider has no boundary argument, and refuses an empty part. */
    bool is_template_provider = boundary.len == 0;
    if (is_template_provider)
        boundary = TFH_STR("MIMEBOUNDARY");
    struct tfh_buf out = {.arena = reading->arena};
    tfh_buf_format(&out,
                   "Content-Type: multipart/mixed; boundary=\"%.*s\"\nMIME-Version: 1.0\r\n\r\n",
                   TFH_ARG(boundary));
    for (size_t i = 0; i < parts->len; i++) {
        if (is_template_provider && tfh_attr_text(parts->items[i], "content").len == 0)
            return false;
        write_header(&out, "--", boundary, "");
        write_part(&out, parts->items[i]);
    }
    write_header(&out, "--", boundary, "--");

    struct tfh_str rendered = tfh_buf_str(&out);
    if (tfh_attr(reading->config, "base64_encode")->boolean) {
        const struct tfh_value *encoded = apply(reading, "base64encode", rendered);
        if (encoded == NULL)
            return false;
        rendered = tfh_text(encoded);
    }
    tfh_reading_give(reading, "rendered", rendered);
    tfh_reading_give_checksum(reading, rendered);
    return true;
}

bool tfh_read_template_file(struct tfh_reading *reading)
{
    const struct tfh_value *variables = tfh_attr(reading->config, "vars");
    struct tfh_str template = tfh_attr_text(reading->config, "template");
    struct tfh_binding *bindings = TFH_ARRAY(reading->arena, struct tfh_binding, variables->len);
    const struct tfh_binding *last = NULL;
    for (size_t i = 0; i < variables->len; last = &bindings[i++])
        bindings[i] = (struct tfh_binding){variables->keys[i], variables->items[i], last};
    /* The provider has the functions of Terraform 0.12, so a call is left to it. */
    const struct tfh_value *rendered = evaluate(reading, template, last, TFH_PHASE_CONSTANT);
    if (template.len == 0 || rendered == NULL || rendered->kind != TFH_STRING ||
        tfh_is_null(rendered))
        return false;
    tfh_reading_give(reading, "rendered", tfh_text(rendered));
    return give_applied(reading, "id", "sha256", tfh_text(rendered));
}

bool tfh_read_local_file(struct tfh_reading *reading)
{
    static const char *const functions[][2] = {
        {"content_base64", "filebase64"},
        {"content_base64sha256", "filebase64sha256"},
        {"content_base64sha512", "filebase64sha512"},
        {"content_md5", "filemd5"},
        {"content_sha1", "filesha1"},
        {"content_sha256", "filesha256"},
        {"content_sha512", "filesha512"},
        {"id", "filesha1"},
    };
    struct tfh_str name = tfh_attr_text(reading->config, "filename");
    /* Unlike file(), the provider does not take "~" for the home folder. */
    if (tfh_str_starts(name, TFH_STR("~")))
        return false;
    for (size_t i = 0; i < TFH_COUNT(functions); i++)
        if (!give_applied(reading, functions[i][0], functions[i][1], name))
            return false;
    give_applied(reading, "content", "file", name);
    return true;
}
