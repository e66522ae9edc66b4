/* module_source.c - spell out the short forms of module sources. */
#include "config/module_source.h"

#include "base/ascii.h"
#include "base/file.h"

/* GETTER::PACKAGE//FOLDER?QUERY */
struct source_parts {
    struct tfh_str getter, package, folder, query;
};

/* Cuts `*text` short at the first `separator` from `start` on, and returns what followed it. */
static struct tfh_str cut_off(struct tfh_str *text, size_t start, const char *separator)
{
    struct tfh_str rest = tfh_str_slice(*text, start, text->len);
    size_t at = tfh_str_find(rest, tfh_str_of(separator));
    if (at == TFH_NOT_FOUND)
        return TFH_STR("");
    text->len = start + at;
    return tfh_str_slice(rest, at + strlen(separator), rest.len);
}

static size_t word_length(struct tfh_str text, const char *punctuation)
{
    size_t len = 0;
    while (len < text.len &&
           (tfh_is_ascii_alphanumeric(text.ptr[len]) || tfh_is_among(text.ptr[len], punctuation)))
        len++;
    return len;
}

static struct source_parts split(struct tfh_str text)
{
    struct source_parts parts = {.query = cut_off(&text, 0, "?")};
    size_t len = word_length(text, "");
    if (len > 0 && tfh_str_starts(tfh_str_slice(text, len, text.len), TFH_STR("::"))) {
        parts.getter = tfh_str_slice(text, 0, len);
        text = tfh_str_slice(text, len + 2, text.len);
    }
    size_t scheme_end = tfh_str_find(text, TFH_STR("://"));
    parts.folder = cut_off(&text, scheme_end != TFH_NOT_FOUND ? scheme_end + 3 : 0, "//");
    parts.package = text;
    return parts;
}

static bool is_registry_name(struct tfh_str name)
{
    return name.len > 0 && name.len <= 64 && word_length(name, "-_") == name.len &&
           tfh_is_ascii_alphanumeric(name.ptr[0]) &&
           tfh_is_ascii_alphanumeric(name.ptr[name.len - 1]);
}

/* [HOST/]NAMESPACE/NAME/SYSTEM.  The two public registries serve the same modules. */
static bool spell_registry(struct tfh_arena *arena, struct source_parts *parts)
{
    static const char *const public_hosts[] = {"registry.terraform.io", "registry.opentofu.org",
                                               NULL};
    static const char *const git_hosts[] = {"github.com", "bitbucket.org", NULL};
    struct tfh_str names = parts->package, rest = names;
    struct tfh_str host = tfh_str_lower(arena, tfh_str_cut(&rest, '/'));
    if (strchr(host.ptr, '.') == NULL)
        host = tfh_str_of(public_hosts[0]);
    else
        names = rest;
    rest = names;
    if (parts->getter.len > 0 || parts->query.len > 0 || tfh_str_among(host, git_hosts) ||
        strpbrk(host.ptr, "@_") != NULL || tfh_is_among(host.ptr[0], "-.") ||
        !is_registry_name(tfh_str_cut(&rest, '/')) || !is_registry_name(tfh_str_cut(&rest, '/')) ||
        rest.len == 0 || word_length(rest, "") < rest.len ||
        !tfh_str_eq(rest, tfh_str_lower(arena, rest)))
        return false;
    struct tfh_str port = cut_off(&host, 0, ":");
    if (tfh_str_among(host, public_hosts))
        host = tfh_str_of(public_hosts[0]);
    if (port.len == 0)
        port = TFH_STR("443");
    parts->package =
        tfh_format(arena, "%.*s:%.*s/%.*s", TFH_ARG(host), TFH_ARG(port), TFH_ARG(names));
    return true;
}

static bool rewrite(struct source_parts *parts, const char *getter, struct tfh_str package)
{
    if (parts->getter.len == 0)
        parts->getter = tfh_str_of(getter);
    parts->package = package;
    return true;
}

/* What follows OWNER/REPOSITORY is a folder in it. */
static bool spell_git_host(struct tfh_arena *arena, struct source_parts *parts, struct tfh_str host,
                           struct tfh_str path)
{
    struct tfh_str owner = tfh_str_cut(&path, '/'), name = tfh_str_cut(&path, '/');
    if (path.len > 0)
        parts->folder = tfh_format(arena, "%.*s/%.*s", TFH_ARG(path), TFH_ARG(parts->folder));
    return name.len > 0 &&
           rewrite(parts, "git",
                   tfh_format(arena, "https://%.*s/%.*s/%.*s%s", TFH_ARG(host), TFH_ARG(owner),
                              TFH_ARG(name), tfh_str_ends(name, TFH_STR(".git")) ? "" : ".git"));
}

/* A bucket's name moves from the host into the path. */
static bool spell_bucket(struct tfh_arena *arena, struct source_parts *parts, struct tfh_str host,
                         struct tfh_str path)
{
    struct tfh_str service = host, bucket = tfh_str_cut(&service, '.');
    if (tfh_str_is(service, "amazonaws.com"))
        return rewrite(parts, "s3", tfh_format(arena, "https://%.*s", TFH_ARG(parts->package)));
    return rewrite(parts, "s3",
                   tfh_format(arena, "https://%.*s/%.*s/%.*s", TFH_ARG(service), TFH_ARG(bucket),
                              TFH_ARG(path)));
}

static bool spell_remote(struct tfh_arena *arena, struct source_parts *parts)
{
    struct tfh_str path = parts->package, host = tfh_str_cut(&path, '/'), rest = parts->package;
    size_t scheme = word_length(host, "+-.");
    if (scheme > 0 && scheme < host.len && host.ptr[scheme] == ':')
        return true;
    if (tfh_str_is(host, "github.com") || tfh_str_is(host, "bitbucket.org"))
        return spell_git_host(arena, parts, host, path);
    if (tfh_take(&rest, "git@")) {
        host = tfh_str_cut(&rest, ':');
        tfh_take(&rest, "/");
        return rest.len > 0 &&
               rewrite(parts, "git",
                       tfh_format(arena, "ssh://git@%.*s/%.*s", TFH_ARG(host), TFH_ARG(rest)));
    }
    if (tfh_str_ends(host, TFH_STR(".googleapis.com")))
        return rewrite(parts, "gcs",
                       tfh_format(arena, "https://www.googleapis.com/%.*s", TFH_ARG(path)));
    if (tfh_str_ends(host, TFH_STR(".amazonaws.com")))
        return spell_bucket(arena, parts, host, path);
    return tfh_str_starts(rest, TFH_STR("/")) &&
           rewrite(parts, "", tfh_format(arena, "file://%.*s", TFH_ARG(rest)));
}

/* `init` records some URLs with their characters escaped anew. */
static void add_unescaped(struct tfh_buf *out, struct tfh_str text)
{
    while (text.len > 0) {
        uint32_t byte = (unsigned char)text.ptr[0];
        text = tfh_str_slice(text, 1, text.len);
        if (byte == '%')
            tfh_take_hex(&text, 2, &byte);
        tfh_buf_char(out, (char)(byte == '+' ? ' ' : byte));
    }
}

static struct tfh_str joined(struct tfh_arena *arena, struct source_parts parts)
{
    struct tfh_buf out = {.arena = arena};
    add_unescaped(&out, tfh_format(arena, "%.*s::%.*s//%s", TFH_ARG(parts.getter),
                                   TFH_ARG(parts.package), parts.folder.ptr));
    struct tfh_strs settings = {0};
    while (parts.query.len > 0) {
        struct tfh_str setting = tfh_str_cut(&parts.query, '&');
        TFH_PUSH(arena, &settings, setting);
    }
    TFH_SORT(settings, tfh_str_compare);
    TFH_EACH (setting, settings) {
        tfh_buf_char(&out, '&');
        add_unescaped(&out, *setting);
    }
    return tfh_buf_str(&out);
}

struct tfh_module_source tfh_module_source_parse(struct tfh_arena *arena, struct tfh_str text)
{
    struct tfh_str rest = text;
    if ((tfh_take(&rest, "..") || tfh_take(&rest, ".")) &&
        (tfh_take(&rest, "/") || tfh_take(&rest, "\\")))
        return (struct tfh_module_source){TFH_SOURCE_LOCAL, text};
    struct source_parts parts = split(text);
    bool is_registry = spell_registry(arena, &parts);
    if (!is_registry && !spell_remote(arena, &parts))
        return (struct tfh_module_source){.fault = "This is neither a registry address nor a URL. "
                                                   "A local folder starts with \"./\" or \"../\"."};
    parts.folder = tfh_filename_clean(arena, tfh_format(arena, "./%.*s", TFH_ARG(parts.folder)));
    if (tfh_str_starts(parts.folder, TFH_STR("../")))
        return (struct tfh_module_source){.fault =
                                              "The folder after \"//\" lies outside the package."};
    return (struct tfh_module_source){is_registry ? TFH_SOURCE_REGISTRY : TFH_SOURCE_REMOTE,
                                      joined(arena, parts)};
}
