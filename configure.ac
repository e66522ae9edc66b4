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
dnl macOS ships bison 2.3, so look past a program that is too old.
AC_ARG_VAR([BISON], [bison 3.6 or newer])
AC_ARG_VAR([RE2C], [re2c 2.0 or newer])
AC_CACHE_CHECK([for bison 3.6 or newer], [ac_cv_path_BISON],
    [AC_PATH_PROGS_FEATURE_CHECK([BISON], [bison],
        [AS_IF([echo '%require "3.6" %% a:;' >conftest.y && "$ac_path_BISON" -o conftest.c conftest.y 2>/dev/null],
               [ac_cv_path_BISON=$ac_path_BISON ac_path_BISON_found=:])],
        [ac_cv_path_BISON=false], [$PATH:/opt/homebrew/opt/bison/bin:/usr/local/opt/bison/bin])])
AC_CACHE_CHECK([for re2c 2.0 or newer], [ac_cv_path_RE2C],
    [AC_PATH_PROGS_FEATURE_CHECK([RE2C], [re2c],
        [AS_IF([test "`"$ac_path_RE2C" --vernum`" -ge 20000],
               [ac_cv_path_RE2C=$ac_path_RE2C ac_path_RE2C_found=:])],
        [ac_cv_path_RE2C=false])])
BISON=$ac_cv_path_BISON RE2C=$ac_cv_path_RE2C
AS_IF([test ! -f "$srcdir/grammar/hcl_parser.c" && { test "$RE2C" = false || test "$BISON" = false; }],
      [AC_MSG_ERROR([building from a checkout needs bison 3.6 and re2c 2.0, or newer])])

dnl iconv is in libc on Linux, and in libiconv on macOS, where its header may rename it.
AC_CACHE_CHECK([for the library that has iconv], [tfh_cv_iconv], [
    tfh_cv_iconv=no
    libs_before=$LIBS
    for library in -lc -liconv; do
        LIBS="$library $libs_before"
        AC_LINK_IFELSE([AC_LANG_PROGRAM([#include <iconv.h>], [return !iconv_open("", "");])],
                       [tfh_cv_iconv=$library; break])
    done
    LIBS=$libs_before])
AS_CASE([$tfh_cv_iconv], [no], [AC_MSG_ERROR([iconv is missing: install libiconv])],
        [-liconv], [LIBS="-liconv $LIBS"])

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
