libtfhcore_a_SOURCES += \
	src/schema/address.c src/schema/address.h \
	src/schema/facts.c src/schema/facts.h \
	src/schema/facts_file.c src/schema/facts_file.h \
	src/schema/image.c src/schema/image.h \
	src/schema/image_verify.c \
	src/schema/image_writer.c src/schema/image_writer.h \
	src/schema/import.c src/schema/import.h \
	src/schema/schema.c src/schema/schema.h \
	src/schema/version.c src/schema/version.h

libtfhush_a_SOURCES += \
	src/schema/bundled.c \
	src/schema/cache.c src/schema/cache.h \
	src/schema/catalog.c src/schema/catalog.h \
	src/schema/choice.c \
	src/schema/doubt.c src/schema/doubt.h \
	src/schema/shaper.c src/schema/shaper.h

noinst_PROGRAMS += providers/compile
providers_compile_LDADD = libtfhcore.a $(DEPS_LIBS)

bundled_schemas = $(sort $(wildcard $(srcdir)/providers/schemas/*.json.gz))
bundled_facts = $(sort $(wildcard $(srcdir)/providers/facts/*.tsv))

# The folders are there to notice a file that is removed.
providers/bundled.image: providers/compile$(EXEEXT) $(bundled_schemas) $(bundled_facts) \
		$(wildcard $(srcdir)/providers/schemas $(srcdir)/providers/facts)
	$(AM_V_GEN)providers/compile$(EXEEXT) $@ $(bundled_schemas) $(bundled_facts)

src/schema/bundled.$(OBJEXT): providers/bundled.image

CLEANFILES += providers/bundled.image
EXTRA_DIST += providers/dump-schema providers/check-offline $(bundled_schemas) $(bundled_facts)
