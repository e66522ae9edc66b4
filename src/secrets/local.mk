libtfhush_a_SOURCES += \
	src/secrets/copies.c src/secrets/copies.h \
	src/secrets/diagnostics.c src/secrets/diagnostics.h \
	src/secrets/fingerprint/file.c src/secrets/fingerprint/file.h \
	src/secrets/fingerprint/fingerprint.c src/secrets/fingerprint/fingerprint.h \
	src/secrets/forms.c \
	src/secrets/mask.h \
	src/secrets/masked.h \
	src/secrets/quotes/in_broken.c src/secrets/quotes/in_broken.h \
	src/secrets/quotes/in_configuration.c src/secrets/quotes/in_configuration.h \
	src/secrets/quotes/in_source.c src/secrets/quotes/in_source.h \
	src/secrets/signs.c src/secrets/signs.h \
	src/secrets/unmarked.c src/secrets/unmarked.h \
	src/secrets/unseen.c src/secrets/unseen.h \
	src/secrets/values/change.c \
	src/secrets/values/gather.c \
	src/secrets/values/scope.c \
	src/secrets/values/walk.c src/secrets/values/walk.h \
	src/secrets/values/withhold.c
