libtfhush_a_SOURCES += src/report/changes/align.c src/report/changes/align.h
libtfhush_a_SOURCES += src/report/changes/changes.c src/report/changes/changes.h
libtfhush_a_SOURCES += src/report/changes/diff.c src/report/changes/diff.h
libtfhush_a_SOURCES += src/report/changes/heading.c src/report/changes/heading.h
libtfhush_a_SOURCES += src/report/changes/json.c
libtfhush_a_SOURCES += src/report/changes/suggestions.c src/report/changes/suggestions.h
libtfhush_a_SOURCES += src/report/changes/text.c
