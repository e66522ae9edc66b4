libtfhush_a_SOURCES += \
	src/eval/budget.c \
	src/eval/cache.c \
	src/eval/collections.c \
	src/eval/conditional.c \
	src/eval/constraint.c \
	src/eval/eval.c src/eval/eval.h \
	src/eval/forms.h \
	src/eval/operators.c \
	src/eval/template.c \
	src/eval/traversal.c

unit_tests += tests/unit/eval_test
tests_unit_eval_test_LDADD = $(UNIT_LIBS)
