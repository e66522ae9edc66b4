libtfhush_a_SOURCES += src/report/mask/gather.c src/report/mask/gather.h
libtfhush_a_SOURCES += src/report/mask/known_secrets.c src/report/mask/known_secrets.h
libtfhush_a_SOURCES += src/report/mask/mask.c src/report/mask/mask.h
libtfhush_a_SOURCES += src/report/mask/scope.c src/report/mask/scope.h
libtfhush_a_SOURCES += src/report/mask/veil.c src/report/mask/veil.h
