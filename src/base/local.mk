libtfhcore_a_SOURCES += \
	src/base/arena.c src/base/arena.h \
	src/base/ascii.c src/base/ascii.h \
	src/base/buf.c src/base/buf.h \
	src/base/buffers.c src/base/buffers.h \
	src/base/disk.c src/base/disk.h \
	src/base/elsewhere.c src/base/elsewhere.h \
	src/base/file.c src/base/file.h \
	src/base/git.c src/base/git.h \
	src/base/graph.c src/base/graph.h \
	src/base/lanes.h \
	src/base/limits.h \
	src/base/pool.c src/base/pool.h \
	src/base/process.c src/base/process.h \
	src/base/revision.c src/base/revision.h \
	src/base/str.c src/base/str.h \
	src/base/suggest.c src/base/suggest.h \
	src/base/table.c src/base/table.h \
	src/base/vec.c src/base/vec.h
