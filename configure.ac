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

PKG_CHECK_MODULES([DEPS], [mpfr libutf8proc libpcre2-8 yaml-0.1 hogweed nettle zlib])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
