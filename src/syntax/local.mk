libtfhcore_a_SOURCES += \
	src/syntax/diag.c src/syntax/diag.h \
	src/syntax/json.c src/syntax/json.h \
	src/syntax/json_quote.c \
	src/syntax/lanes.h \
	src/syntax/parse.h \
	src/syntax/quote.c src/syntax/quote.h \
	src/syntax/secrets.c src/syntax/secrets.h \
	src/syntax/source.c src/syntax/source.h \
	src/syntax/stray.c src/syntax/stray.h \
	src/syntax/text.c src/syntax/text.h \
	src/syntax/tree.c src/syntax/tree.h
