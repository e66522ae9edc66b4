libtfhush_a_SOURCES += src/config/rules_file.c src/config/rules_file.h
libtfhush_a_SOURCES += src/config/ignore_changes.c src/config/ignore_changes.h
libtfhush_a_SOURCES += src/config/ignore_check.c src/config/ignore_edit.c src/config/ignore_edit.h
