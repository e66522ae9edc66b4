libtfhcore_a_SOURCES += \
	src/syntax/build.c \
	src/syntax/build_body.c \
	src/syntax/diag.c src/syntax/diag.h \
	src/syntax/filter.c \
	src/syntax/identifier.c \
	src/syntax/json.c src/syntax/json.h \
	src/syntax/json_ahead.c src/syntax/json_ahead.h \
	src/syntax/json_blocks.c src/syntax/json_blocks.h \
	src/syntax/json_quote.c \
	src/syntax/json_syntax.c \
	src/syntax/json_writer.c src/syntax/json_writer.h \
	src/syntax/literal.c \
	src/syntax/mistakes.c \
	src/syntax/parse.c src/syntax/parse.h \
	src/syntax/parser.h \
	src/syntax/quote.c src/syntax/quote.h \
	src/syntax/recover.c \
	src/syntax/scanner.h \
	src/syntax/shortcuts.h \
	src/syntax/source.c src/syntax/source.h \
	src/syntax/stray.c src/syntax/stray.h \
	src/syntax/template.c \
	src/syntax/text.c src/syntax/text.h \
	src/syntax/tree.c src/syntax/tree.h
