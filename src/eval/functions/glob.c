/* glob.c - walk folders along a pattern.  glob(3) has no **, and its ? depends on the locale. */
#include "eval/functions/glob.h"

#include "base/limits.h"
#include "syntax/text.h"

/* Links that form a loop can make the ways through a few folders endless. */
enum {
    MOST_FOLDERS = 100000
};

struct globber {
    struct tfh_function_call *call;
    struct tfh_str folder;
    struct tfh_values *names;
    size_t n_folders;
    bool is_malformed;
};

/* The folders that one ** has passed through, so that it follows no link back into them. */
struct ancestor {
    struct tfh_folder_id id;
    const struct ancestor *parent;
};

static int32_t take_literal(struct globber *walk, struct tfh_str pattern, size_t *at)
{
    *at += *at < pattern.len && pattern.ptr[*at] == '\\';
    walk->is_malformed |= *at >= pattern.len;
    return *at < pattern.len ? tfh_next_code_point(pattern, at) : -1;
}

/* Whether the piece of `pattern` at `*at`, which moves past it, stands for `code`. */
static bool piece_matches(struct globber *walk, struct tfh_str pattern, size_t *at, int32_t code)
{
    char first = pattern.ptr[*at];
    if (first != '?' && first != '[')
        return take_literal(walk, pattern, at) == code;
    ++*at;
    if (first == '?')
        return true;
    bool is_negated = *at < pattern.len && pattern.ptr[*at] == '^', is_in = false;
    *at += is_negated;
    do {
        int32_t low = take_literal(walk, pattern, at), high = low;
        if (*at < pattern.len && pattern.ptr[*at] == '-') {
            ++*at;
            high = take_literal(walk, pattern, at);
        }
        is_in |= low <= code && code <= high;
    } while (!walk->is_malformed && (*at >= pattern.len || pattern.ptr[*at] != ']'));
    ++*at;
    return is_in != is_negated;
}

static bool name_matches(struct globber *walk, struct tfh_str pattern, struct tfh_str name)
{
    size_t at = 0, after_star = TFH_NOT_FOUND, star_end = 0;
    for (size_t offset = 0; offset < name.len && !walk->is_malformed;) {
        if (at < pattern.len && pattern.ptr[at] == '*') {
            after_star = ++at;
            star_end = offset;
        } else if (at >= pattern.len ||
                   !piece_matches(walk, pattern, &at, tfh_next_code_point(name, &offset))) {
            if (after_star == TFH_NOT_FOUND)
                return false;
            tfh_next_code_point(name, &star_end);
            at = after_star;
            offset = star_end;
        }
    }
    while (at < pattern.len && pattern.ptr[at] == '*')
        at++;
    return at == pattern.len && !walk->is_malformed;
}

static bool is_repeated(const struct ancestor *here)
{
    for (const struct ancestor *above = here->parent; above != NULL; above = above->parent)
        if (tfh_str_eq(TFH_KEY(above->id), TFH_KEY(here->id)))
            return true;
    return false;
}

/* Follows `pattern` from `name`, which is a folder unless the pattern is used up.  `kind` is
 * TFH_FILE_MISSING unless a listing has told it. */
static bool follow(struct globber *walk, struct tfh_str name, enum tfh_file_kind kind,
                   struct tfh_str pattern, const struct ancestor *parent)
{
    struct tfh_arena *arena = walk->call->arena;
    const struct tfh_fs *fs = walk->call->eval->fs;
    const char *path = tfh_filename_join(arena, walk->folder, name).ptr;
    if (!tfh_call_afford(walk->call, 1, name.len))
        return false;
    if (pattern.len == 0) {
        kind = kind != TFH_FILE_MISSING ? kind : tfh_file_kind(fs, arena, path);
        if (tfh_is_utf8(name) && kind == TFH_FILE_REGULAR)
            TFH_PUSH(arena, walk->names, tfh_call_string(walk->call, name));
        return true;
    }
    struct tfh_str rest = pattern, step = tfh_str_cut(&rest, '/');
    if (strpbrk(tfh_cstr(arena, step), "*?[\\") == NULL)
        return tfh_file_kind(fs, arena, path) != TFH_FILE_FOLDER ||
               follow(walk, tfh_filename_join(arena, name, step), TFH_FILE_MISSING, rest, NULL);

    if (++walk->n_folders > MOST_FOLDERS) {
        tfh_call_fail(walk->call, 1, "The pattern leads through more than the limit of %d folders.",
                      MOST_FOLDERS);
        return false;
    }
    bool is_deep = tfh_str_is(step, "**");
    struct ancestor here = {is_deep ? fs->info(fs, arena, path).id : (struct tfh_folder_id){0},
                            parent};
    struct tfh_folder folder;
    if ((is_deep && is_repeated(&here)) || fs->list(fs, arena, path, &folder) != 0)
        return true;
    bool is_well = !is_deep || follow(walk, name, kind, rest.len > 0 ? rest : TFH_STR("*"), NULL);
    TFH_EACH (entry, folder) {
        if (is_well &&
            (is_deep ? entry->kind == TFH_FILE_FOLDER : name_matches(walk, step, entry->name)))
            is_well = follow(walk, tfh_filename_join(arena, name, entry->name), entry->kind,
                             is_deep ? pattern : rest, is_deep ? &here : NULL);
    }
    return is_well;
}

/* The offset of the first of `stops` from `at` on that is not escaped or within braces. */
static size_t find_outside_braces(struct tfh_str pattern, size_t at, const char *stops)
{
    for (size_t depth = 0; at < pattern.len; at++) {
        char byte = pattern.ptr[at];
        if (depth == 0 && tfh_is_among(byte, stops))
            return at;
        at += byte == '\\';
        depth += byte == '{';
        depth -= byte == '}' && depth > 0;
    }
    return TFH_NOT_FOUND;
}

/* Each step of a pattern is a level of recursion. */
static bool follow_whole(struct globber *walk, struct tfh_str pattern)
{
    struct tfh_arena *arena = walk->call->arena;
    pattern = tfh_filename_clean(arena, tfh_format(arena, "./%.*s", TFH_ARG(pattern)));
    size_t n_steps = 0;
    for (struct tfh_str rest = pattern; rest.len > 0; tfh_str_cut(&rest, '/'))
        n_steps++;
    if (n_steps <= TFH_MAX_NESTING)
        return follow(walk, TFH_STR("."), TFH_FILE_MISSING, pattern, NULL);
    tfh_call_fail(walk->call, 1, "The pattern is deeper than the limit of %d folders.",
                  TFH_MAX_NESTING);
    return false;
}

bool tfh_glob(struct tfh_function_call *call, struct tfh_str folder, struct tfh_str pattern,
              struct tfh_values *names)
{
    struct globber walk = {call, folder, names};
    struct tfh_strs pending = {0};
    TFH_PUSH(call->arena, &pending, pattern);
    while (pending.len > 0 && !walk.is_malformed) {
        pattern = pending.items[--pending.len];
        size_t open = find_outside_braces(pattern, 0, "{");
        if (open == TFH_NOT_FOUND) {
            if (!follow_whole(&walk, pattern))
                return false;
            continue;
        }
        size_t close = find_outside_braces(pattern, open + 1, "}");
        walk.is_malformed = close == TFH_NOT_FOUND;
        for (size_t start = open + 1, end; !walk.is_malformed && start <= close; start = end + 1) {
            end = find_outside_braces(pattern, start, ",}");
            if (!tfh_call_afford(call, 1, pattern.len))
                return false;
            TFH_PUSH(call->arena, &pending,
                     tfh_format(call->arena, "%.*s%.*s%.*s",
                                TFH_ARG(tfh_str_slice(pattern, 0, open)),
                                TFH_ARG(tfh_str_slice(pattern, start, end)),
                                TFH_ARG(tfh_str_slice(pattern, close + 1, pattern.len))));
        }
    }
    if (walk.is_malformed)
        tfh_call_fail(call, 1, "The pattern has a [, { or \\ that is never finished.");
    return !walk.is_malformed;
}
