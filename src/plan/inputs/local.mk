libtfhush_a_SOURCES += src/plan/inputs/state.c src/plan/inputs/state.h
libtfhush_a_SOURCES += src/plan/inputs/state_object.c
libtfhush_a_SOURCES += src/plan/inputs/variables.c src/plan/inputs/variables.h
libtfhush_a_SOURCES += src/plan/inputs/workspace.c src/plan/inputs/workspace.h
