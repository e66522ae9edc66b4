libtfhush_a_SOURCES += src/plan/expand/callers.c src/plan/expand/callers.h
libtfhush_a_SOURCES += src/plan/expand/expand.c src/plan/expand/expand.h
libtfhush_a_SOURCES += src/plan/expand/override_file.c src/plan/expand/override_file.h
libtfhush_a_SOURCES += src/plan/expand/spell.c src/plan/expand/spell.h
