libtfhush_a_SOURCES += src/plan/change_set.h src/plan/difference.c src/plan/difference.h
