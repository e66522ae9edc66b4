libtfhush_a_SOURCES += \
	src/path/advice.c src/path/advice.h \
	src/path/keys.c src/path/keys.h \
	src/path/loose.c src/path/loose.h \
	src/path/path.c src/path/path.h \
	src/path/place.c src/path/place.h \
	src/path/resolve.c src/path/resolve.h \
	src/path/respell.c src/path/respell.h

unit_tests += tests/unit/path_test
tests_unit_path_test_LDADD = $(UNIT_LIBS)
unit_tests += tests/unit/verdict_test
tests_unit_verdict_test_LDADD = $(UNIT_LIBS)
