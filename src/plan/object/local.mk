libtfhush_a_SOURCES += \
	src/plan/object/attribute.c \
	src/plan/object/body.c \
	src/plan/object/builtin.c \
	src/plan/object/derived.c \
	src/plan/object/equivalence.c src/plan/object/equivalence.h \
	src/plan/object/ignore.c \
	src/plan/object/json_meaning.c \
	src/plan/object/marks.c \
	src/plan/object/object.c src/plan/object/object.h \
	src/plan/object/planner.c src/plan/object/planner.h \
	src/plan/object/replace.c \
	src/plan/object/schemaless.c \
	src/plan/object/set.c \
	src/plan/object/suppressed.c \
	src/plan/object/unsure.c

unit_tests += tests/unit/equivalence_test
tests_unit_equivalence_test_LDADD = $(UNIT_LIBS)
