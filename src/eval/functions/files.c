/* files.c - functions on files and their names. */
#include "eval/functions/files.h"

#include "base/limits.h"
#include "eval/functions/encoding.h"
#include "eval/functions/glob.h"
#include "syntax/text.h"

static const char *quoted_name(const struct tfh_function_call *call)
{
    return tfh_call_quote(call, tfh_call_text(call, 0));
}

static bool expand_home(struct tfh_function_call *call, struct tfh_str *name)
{
    *name = tfh_call_text(call, 0);
    if (!tfh_take(name, "~"))
        return true;
    const char *home = call->eval->fs->variable("HOME");
    if (name->len > 0 && name->ptr[0] != '/' && name->ptr[0] != '\\') {
        tfh_call_fail(call, 0,
                      "Only your own home folder can be written with ~, as in \"~/file\".");
        return false;
    }
    if (home == NULL || home[0] == '\0') {
        tfh_call_fail(call, 0, "~ stands for nothing, because HOME is not set.");
        return false;
    }
    *name =
        tfh_filename_clean(call->arena, tfh_format(call->arena, "%s/%.*s", home, TFH_ARG(*name)));
    return true;
}

static struct tfh_str from_root(const struct tfh_function_call *call, struct tfh_str name)
{
    struct tfh_str root = call->eval->root_folder;
    return tfh_filename_join(call->arena, root.len > 0 ? root : TFH_STR("."), name);
}

bool tfh_call_file_name(struct tfh_function_call *call, struct tfh_str *name)
{
    if (tfh_str_find(tfh_call_text(call, 0), TFH_STR("\0")) != TFH_NOT_FOUND) {
        tfh_call_fail(call, 0, "A file's name cannot hold a NUL character.");
        return false;
    }
    if (!expand_home(call, name))
        return false;
    *name = from_root(call, *name);
    return true;
}

bool tfh_call_file_failed(struct tfh_function_call *call, int error)
{
    if (error == EFBIG)
        tfh_call_afford(call, SIZE_MAX, 1);
    else if (error == ENOENT)
        tfh_call_fail(call, 0,
                      "The file %s does not exist. It must be there before the run starts, "
                      "and a relative name is taken from the root module's folder.",
                      quoted_name(call));
    else
        tfh_call_fail(call, 0, "The file %s cannot be read: %s.", quoted_name(call),
                      tfh_file_error(error));
    return false;
}

static bool read_bytes(struct tfh_function_call *call, struct tfh_str *bytes)
{
    struct tfh_str name;
    if (!tfh_call_file_name(call, &name))
        return false;
    int error = tfh_file_read(call->eval->fs, call->arena, name.ptr, TFH_MAX_VALUE_BYTES, bytes);
    return error == 0 || tfh_call_file_failed(call, error);
}

bool tfh_call_file_text(struct tfh_function_call *call, struct tfh_str *text)
{
    if (!read_bytes(call, text))
        return false;
    if (tfh_is_utf8(*text))
        return true;
    tfh_call_fail(call, 0,
                  "The file %s is not UTF-8 text. Save it as UTF-8, or read it with filebase64.",
                  quoted_name(call));
    return false;
}

static const struct tfh_value *file(struct tfh_function_call *call)
{
    struct tfh_str text;
    return tfh_call_file_text(call, &text) ? tfh_call_string(call, text) : NULL;
}

static const struct tfh_value *filebase64(struct tfh_function_call *call)
{
    struct tfh_str bytes;
    return read_bytes(call, &bytes) ? tfh_call_base64(call, bytes) : NULL;
}

static const struct tfh_value *fileexists(struct tfh_function_call *call)
{
    struct tfh_str name;
    if (!tfh_call_file_name(call, &name))
        return NULL;
    enum tfh_file_kind kind = tfh_file_kind(call->eval->fs, call->arena, name.ptr);
    if (kind == TFH_FILE_MISSING || kind == TFH_FILE_REGULAR)
        return tfh_bool(kind == TFH_FILE_REGULAR);
    return tfh_call_fail(call, 0, "%s is %s, not a regular file.", quoted_name(call),
                         kind == TFH_FILE_FOLDER ? "a folder" : "a device, a pipe or a socket");
}

static const struct tfh_value *fileset(struct tfh_function_call *call)
{
    struct tfh_values names = {0};
    if (!tfh_glob(call, from_root(call, tfh_call_text(call, 0)), tfh_call_text(call, 1), &names))
        return NULL;
    return tfh_container(call->arena, tfh_call_result_type(call), NULL, names.items, names.len);
}

static const struct tfh_value *last_name(struct tfh_function_call *call)
{
    struct tfh_str name = tfh_call_text(call, 0);
    while (name.len > 1 && name.ptr[name.len - 1] == '/')
        name.len--;
    if (name.len == 0)
        return tfh_string(call->arena, TFH_STR("."));
    return tfh_call_string(call, name.len == 1 ? name : tfh_filename_base(name));
}

static const struct tfh_value *folder_name(struct tfh_function_call *call)
{
    return tfh_call_string(call, tfh_filename_folder(call->arena, tfh_call_text(call, 0)));
}

static const struct tfh_value *abspath(struct tfh_function_call *call)
{
    return tfh_call_string(call, tfh_filename_absolute(call->eval->fs, call->arena,
                                                       from_root(call, tfh_call_text(call, 0))));
}

static const struct tfh_value *pathexpand(struct tfh_function_call *call)
{
    struct tfh_str name;
    return expand_home(call, &name) ? tfh_call_string(call, name) : NULL;
}

const struct tfh_function tfh_file_functions[] = {
    {TFH_STR_INIT("file"), file, STRING, 1, 1, {STRING}},
    {TFH_STR_INIT("basename"), last_name, STRING, 1, 1, {STRING}},
    {TFH_STR_INIT("abspath"), abspath, STRING, 1, 1, {STRING}},
    {TFH_STR_INIT("pathexpand"), pathexpand, STRING, 1, 1, {STRING}},
    {TFH_STR_INIT("fileset"), fileset, STRING_SET, 2, 2, {STRING}},
    {TFH_STR_INIT("fileexists"), fileexists, BOOL, 1, 1, {STRING}},
    {TFH_STR_INIT("filebase64"), filebase64, STRING, 1, 1, {STRING}},
    {TFH_STR_INIT("dirname"), folder_name, STRING, 1, 1, {STRING}},
    {.run = NULL},
};
