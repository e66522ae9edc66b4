libtfhush_a_SOURCES += \
	src/lsp/completion.c src/lsp/completion.h \
	src/lsp/cursor.c src/lsp/cursor.h \
	src/lsp/findings.c src/lsp/findings.h \
	src/lsp/framing.c src/lsp/framing.h \
	src/lsp/hover.c src/lsp/hover.h \
	src/lsp/message.c src/lsp/message.h \
	src/lsp/position.c src/lsp/position.h \
	src/lsp/server.c src/lsp/server.h \
	src/lsp/subject.c src/lsp/subject.h \
	src/lsp/workspace.c src/lsp/workspace.h
