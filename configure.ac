AC_INIT([tfhush], [0.1.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
AC_PROG_RANLIB

dnl A release tarball holds the generated scanners and parser, so it needs neither generator.
AC_CHECK_PROG([RE2C], [re2c], [re2c], [false])
AC_CHECK_PROG([BISON], [bison], [bison], [false])
AS_IF([test ! -f "$srcdir/grammar/hcl_parser.c" && { test "$RE2C" = false || test "$BISON" = false; }],
      [AC_MSG_ERROR([building from a checkout needs re2c and bison])])

deps='mpfr libutf8proc libpcre2-8 yaml-0.1 hogweed nettle zlib'
PKG_CHECK_MODULES([DEPS], [$deps])

dnl Loading them as shared libraries takes half of a short run.
AC_ARG_ENABLE([static-deps],
              [AS_HELP_STRING([--enable-static-deps],
                              [link all libraries but libc into the binary, if they allow it])])
AS_IF([test "$enable_static_deps" = yes], [
    static_libs="-Wl,-Bstatic `$PKG_CONFIG --static --libs $deps` -Wl,-Bdynamic"
    shared_libs=$LIBS
    LIBS="$static_libs $LIBS"
    AC_LINK_IFELSE([AC_LANG_PROGRAM()], [DEPS_LIBS=$static_libs],
                   [AC_MSG_WARN([a static library is missing, so shared ones are used])])
    LIBS=$shared_libs])

PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
