libtfhush_a_SOURCES += \
	src/path/keys.c src/path/keys.h \
	src/path/path.c src/path/path.h \
	src/path/place.c src/path/place.h \
	src/path/resolve.c src/path/resolve.h
