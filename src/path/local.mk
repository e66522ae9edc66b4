libtfhush_a_SOURCES += src/path/path.c src/path/path.h
