libtfhcore_a_SOURCES += \
	src/value/big_number.h \
	src/value/convert.c src/value/convert.h \
	src/value/equality.c \
	src/value/json_reading.c \
	src/value/json_writing.c \
	src/value/number.c src/value/number.h \
	src/value/number_text.c \
	src/value/refinement.c \
	src/value/set.c \
	src/value/shared.h \
	src/value/symbol.c src/value/symbol.h \
	src/value/type.c src/value/type.h \
	src/value/unify.c \
	src/value/value.c src/value/value.h \
	src/value/value_json.h
