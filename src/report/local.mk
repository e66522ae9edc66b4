libtfhush_a_SOURCES += \
	src/report/changes/diff.c src/report/changes/diff.h \
	src/report/changes/formats.h \
	src/report/changes/heading.c src/report/changes/heading.h \
	src/report/changes/json.c \
	src/report/changes/markdown.c \
	src/report/changes/text.c src/report/changes/text.h \
	src/report/compact.c src/report/compact.h \
	src/report/diagnostics.c src/report/diagnostics.h \
	src/report/edit/annotations.c \
	src/report/edit/findings.c src/report/edit/findings.h \
	src/report/edit/formats.h \
	src/report/edit/json.c \
	src/report/edit/text.c \
	src/report/escape.c src/report/escape.h \
	src/report/excerpt.c src/report/excerpt.h \
	src/report/explain.c src/report/explain.h \
	src/report/fix_diff.c src/report/fix_diff.h \
	src/report/github.c src/report/github.h \
	src/report/junit.c src/report/junit.h \
	src/report/manual.c src/report/manual.h \
	src/report/markdown.c src/report/markdown.h \
	src/report/repository.c src/report/repository.h \
	src/report/sarif.c src/report/sarif.h \
	src/report/schemas.c src/report/schemas.h \
	src/report/tree.c src/report/tree.h \
	src/report/value_text.c src/report/value_text.h
