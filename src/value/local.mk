libtfhcore_a_SOURCES += \
	src/value/big_number.h \
	src/value/convert.c src/value/convert.h \
	src/value/equality.c \
	src/value/json_reading.c src/value/json_writing.c src/value/value_json.h \
	src/value/number.c src/value/number_text.c src/value/number.h \
	src/value/refinement.c \
	src/value/set.c \
	src/value/shared.h \
	src/value/type.c src/value/type.h \
	src/value/unify.c \
	src/value/value.c src/value/value.h

unit_tests += tests/unit/value_test
tests_unit_value_test_LDADD = $(UNIT_LIBS)
