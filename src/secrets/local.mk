libtfhush_a_SOURCES += \
	src/secrets/diagnostics.c src/secrets/diagnostics.h \
	src/secrets/fingerprint/file.c src/secrets/fingerprint/file.h \
	src/secrets/fingerprint/fingerprint.c src/secrets/fingerprint/fingerprint.h \
	src/secrets/gather.c src/secrets/gather.h \
	src/secrets/in_configuration.c src/secrets/in_configuration.h \
	src/secrets/in_source.c src/secrets/in_source.h \
	src/secrets/known_secrets.c src/secrets/known_secrets.h \
	src/secrets/mask.c src/secrets/mask.h \
	src/secrets/scope.c src/secrets/scope.h \
	src/secrets/veil.c src/secrets/veil.h
