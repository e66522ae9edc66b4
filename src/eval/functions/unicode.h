/* unicode.h - the former home of what syntax/text.h declares. */
#include "syntax/text.h"
