libtfhush_a_SOURCES += src/plan/fingerprint/file.c src/plan/fingerprint/file.h
libtfhush_a_SOURCES += src/plan/fingerprint/fingerprint.c src/plan/fingerprint/fingerprint.h
