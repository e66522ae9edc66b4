libtfhush_a_SOURCES += src/report/diagnostics.c src/report/diagnostics.h
libtfhush_a_SOURCES += src/report/escape.c src/report/escape.h
libtfhush_a_SOURCES += src/report/excerpt.c src/report/excerpt.h
libtfhush_a_SOURCES += src/report/json_writer.c src/report/json_writer.h
libtfhush_a_SOURCES += src/report/value_text.c src/report/value_text.h
libtfhush_a_SOURCES += src/report/tree.c src/report/tree.h
