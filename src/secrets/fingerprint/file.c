/* file.c - read and write it as JSON, an entry a line so that it merges well. */
#include "secrets/fingerprint/file.h"

#include "base/file.h"
#include "syntax/json.h"

#define FORMAT_VERSION 1
#define DIGEST_DIGITS 64
#define SUMMARY "Invalid fingerprint file"

struct tfh_str tfh_fingerprints_file_name(struct tfh_arena *arena, struct tfh_str folder,
                                          struct tfh_str workspace)
{
    return tfh_filename_join(
        arena, folder,
        tfh_str_is(workspace, "default")
            ? TFH_STR(".tfhush-fingerprints.json")
            : tfh_format(arena, ".tfhush-fingerprints-%.*s.json", TFH_ARG(workspace)));
}

static struct tfh_fingerprint read_entry(struct tfh_json *json)
{
    struct tfh_fingerprint entry = {0};
    struct tfh_str key;
    for (tfh_json_enter(json, TFH_JSON_OBJECT); tfh_json_next_key(json, &key);) {
        if (tfh_str_is(key, "address"))
            entry.address = tfh_json_string(json);
        else if (tfh_str_is(key, "path"))
            entry.path = tfh_json_string(json);
        else if (tfh_str_is(key, "digest"))
            entry.digest = tfh_json_string(json);
        else if (tfh_str_is(key, "version_digest"))
            entry.version_digest = tfh_json_string(json);
        else
            tfh_json_skip(json);
    }
    if (entry.address.len == 0 || entry.path.len == 0 || entry.digest.len != DIGEST_DIGITS)
        tfh_json_fail(json, SUMMARY, "The entry before this lacks its address, path or digest.");
    return entry;
}

bool tfh_fingerprints_read(struct tfh_arena *arena, struct tfh_diags *diags,
                           const struct tfh_source *source, struct tfh_fingerprints *fingerprints)
{
    struct tfh_json json = tfh_json_open(arena, diags, source);
    int64_t version = 0;
    struct tfh_str key;
    for (tfh_json_enter(&json, TFH_JSON_OBJECT); tfh_json_next_key(&json, &key);) {
        if (tfh_str_is(key, "format_version"))
            version = tfh_json_integer(&json);
        else if (tfh_str_is(key, "key_check") && version <= FORMAT_VERSION)
            fingerprints->key_check = tfh_json_string(&json);
        else if (tfh_str_is(key, "fingerprints") && version <= FORMAT_VERSION)
            for (tfh_json_enter(&json, TFH_JSON_ARRAY); tfh_json_next(&json);)
                TFH_PUSH(arena, fingerprints, read_entry(&json));
        else
            tfh_json_skip(&json);
    }
    if (!tfh_json_close(&json))
        return false;
    if (version == FORMAT_VERSION && fingerprints->key_check.len == DIGEST_DIGITS)
        return true;
    if (version > FORMAT_VERSION)
        tfh_fail(diags, "Fingerprint file is too new",
                 "%s is in a later format than version %d. Upgrade tfhush.", source->path.ptr,
                 FORMAT_VERSION);
    else
        tfh_fail(diags, SUMMARY, "%s lacks its format_version or key_check.", source->path.ptr);
    return false;
}

static void write_member(struct tfh_buf *out, const char *opening, struct tfh_str text)
{
    tfh_buf_text(out, opening);
    tfh_json_quote(out, text);
}

struct tfh_str tfh_fingerprints_format(struct tfh_arena *arena,
                                       const struct tfh_fingerprints *fingerprints)
{
    struct tfh_buf out = {.arena = arena};
    tfh_buf_format(&out, "{\n  \"format_version\": %d,\n", FORMAT_VERSION);
    write_member(&out, "  \"key_check\": ", fingerprints->key_check);
    tfh_buf_text(&out, ",\n  \"fingerprints\": [");
    TFH_EACH (entry, *fingerprints) {
        tfh_buf_text(&out, entry == fingerprints->items ? "\n" : ",\n");
        write_member(&out, "    {\"address\": ", entry->address);
        write_member(&out, ", \"path\": ", entry->path);
        write_member(&out, ", \"digest\": ", entry->digest);
        if (entry->version_digest.len > 0)
            write_member(&out, ", \"version_digest\": ", entry->version_digest);
        tfh_buf_char(&out, '}');
    }
    tfh_buf_text(&out, "\n  ]\n}\n");
    return tfh_buf_str(&out);
}
