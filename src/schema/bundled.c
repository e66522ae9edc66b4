/* bundled.c - put the image that the build compiled from providers/ into the binary. */
#include "schema/image.h"

#ifdef __APPLE__
#define READ_ONLY_SECTION "__TEXT,__const"
#else
#define READ_ONLY_SECTION ".rodata"
#endif

__asm__(".pushsection " READ_ONLY_SECTION "\n"
        ".balign 8\n"
        "tfh_bundled_words:\n"
        ".incbin \"providers/bundled.image\"\n"
        ".popsection\n");

extern const uint32_t tfh_bundled_words[] __asm__("tfh_bundled_words")
    __attribute__((visibility("hidden")));

const struct tfh_image *tfh_bundled_image(void)
{
    return (const void *)tfh_bundled_words;
}
