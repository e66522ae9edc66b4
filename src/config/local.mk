libtfhush_a_SOURCES += src/config/rules_file.c src/config/rules_file.h
