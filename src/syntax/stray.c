/* stray.c - the usual accidents of editors, shells and merges, put into words. */
#include "syntax/stray.h"

#include <utf8proc.h>

#include "base/ascii.h"
#include "syntax/text.h"

#define MERGE_MARKER_SIZE 7
#define LONGEST_LOG_LINE 4096

struct tfh_stray tfh_stray_encoding(struct tfh_str text)
{
    bool has_mark =
        tfh_str_starts(text, TFH_STR("\xFF\xFE")) || tfh_str_starts(text, TFH_STR("\xFE\xFF"));
    bool alternates = text.len >= 4 && (text.ptr[0] == '\0') == (text.ptr[2] == '\0') &&
                      (text.ptr[1] == '\0') == (text.ptr[3] == '\0') &&
                      (text.ptr[0] == '\0') != (text.ptr[1] == '\0');
    if (!has_mark && !alternates)
        return (struct tfh_stray){0};
    return (struct tfh_stray){
        "File is UTF-16",
        "This file is encoded as UTF-16, which is what \">\" writes in Windows PowerShell. Save it "
        "as UTF-8, or write it with \"| Out-File -Encoding utf8\"."};
}

static bool starts_object(struct tfh_str text)
{
    return tfh_take(&text, "{") && tfh_str_starts(tfh_str_trim(text), TFH_STR("\""));
}

/* A logger that writes JSON leaves a small object on a line of its own. */
static bool is_json_log(struct tfh_str text)
{
    struct tfh_str line = tfh_str_trim(tfh_str_cut(&text, '\n'));
    return tfh_str_ends(line, TFH_STR("}")) && starts_object(tfh_str_trim(text)) &&
           tfh_str_find(line, TFH_STR("\"level\"")) != TFH_NOT_FOUND &&
           tfh_str_find(line, TFH_STR("version\"")) == TFH_NOT_FOUND;
}

struct tfh_stray tfh_stray_preamble(struct tfh_str text)
{
    static const char *const members[] = {"\"format_version\"", "\"terraform_version\"",
                                          "\"version\"", "\"provider_schemas\""};
    text = tfh_str_trim(text);
    bool is_json =
        starts_object(text) || (tfh_take(&text, "[") && starts_object(tfh_str_trim(text)));
    if ((is_json && !is_json_log(tfh_str_slice(
                        text, 0, text.len < LONGEST_LOG_LINE ? text.len : LONGEST_LOG_LINE))) ||
        tfh_in_merge_marker(text, 0) || (!is_json && tfh_str_starts(text, TFH_STR("{"))))
        return (struct tfh_stray){0};
    for (size_t i = 0; i < TFH_COUNT(members); i++)
        if (tfh_str_find(text, tfh_str_of(members[i])) != TFH_NOT_FOUND)
            return (struct tfh_stray){"Text before the JSON", TFH_WRAPPER_ADVICE("before")};
    return (struct tfh_stray){0};
}

bool tfh_in_merge_marker(struct tfh_str text, size_t offset)
{
    static const char *const markers[] = {"<<<<<<<", "=======", ">>>>>>>", "|||||||", NULL};
    for (int i = 1; i < MERGE_MARKER_SIZE && offset > 0 && text.ptr[offset - 1] == text.ptr[offset];
         i++)
        offset--;
    return (offset == 0 || text.ptr[offset - 1] == '\n') &&
           text.len - offset >= MERGE_MARKER_SIZE &&
           tfh_str_among(tfh_str_slice(text, offset, offset + MERGE_MARKER_SIZE), markers);
}

static struct tfh_stray describe(int32_t code)
{
    if (code < 0)
        return (struct tfh_stray){"Text is not UTF-8",
                                  "This byte is not UTF-8, so the file was probably saved as "
                                  "Latin-1 or Windows-1252. Save it as UTF-8."};
    if (code == '\0')
        return (struct tfh_stray){"NUL byte", "A NUL byte cannot stand here. The file may be "
                                              "binary, or damaged."};
    if (code == '\r')
        return (struct tfh_stray){"Carriage return without a line feed",
                                  "Lines must end in LF or CRLF, not in CR alone."};
    if (code == '\'' || code == '`')
        return (struct tfh_stray){code == '`' ? "Backticks" : "Single quotes",
                                  "Strings are written in double quotes (\")."};
    if ((code >= 0x2018 && code <= 0x201F) || code == 0xAB || code == 0xBB)
        return (struct tfh_stray){"Smart quotes",
                                  "These curly quotes come from a word processor or a web page. "
                                  "Write straight double quotes (\")."};
    if (code == 0xFEFF)
        return (struct tfh_stray){"Byte order mark inside the file",
                                  "This invisible mark may only start a file; joining two files "
                                  "often leaves one behind. Delete it."};
    if (code == 0xA0 || code == 0x202F)
        return (struct tfh_stray){"No-break space",
                                  "This looks like a space, but is a no-break space, often pasted "
                                  "from a web page. Replace it with a plain space."};
    utf8proc_category_t category = utf8proc_category(code);
    if (code > 0x7F && (category == UTF8PROC_CATEGORY_PD || code == 0x2212))
        return (struct tfh_stray){"Typographic dash", "Write a plain hyphen (-) instead."};
    if (code != '\n' && code != '\t' && code != ' ' && category >= UTF8PROC_CATEGORY_ZS &&
        category <= UTF8PROC_CATEGORY_CF)
        return (struct tfh_stray){"Invisible character",
                                  "A control character or an unusual space stands here. Delete "
                                  "it, or replace it with a plain space."};
    return (struct tfh_stray){0};
}

struct tfh_stray tfh_stray_at(struct tfh_str text, size_t offset)
{
    if (offset >= text.len)
        return (struct tfh_stray){0};
    if (tfh_in_merge_marker(text, offset))
        return (struct tfh_stray){"Merge conflict marker",
                                  "A merge left this marker behind. Resolve the conflict, and "
                                  "delete its markers."};
    return describe(tfh_character_at(text, offset).code);
}
