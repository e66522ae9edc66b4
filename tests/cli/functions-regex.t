## Regular expressions. Each answer is the one that Terraform 1.15.5 gives.
$ e() { out=$(tfhush eval -- "$1" 2>/dev/null) || out="error $?"; printf '%s\n' "$out" | sed 's/^ *//' | paste -sd ' ' -; }
$ e 'replace("", "", "x")'
"x"
$ e 'replace("aaa", "aa", "b")'
"ba"
$ e 'replace("aa", "a", "")'
""
$ e 'replace("e-", "-", "\u0301")'
"é"
$ e 'replace("abc", "/b*/", "X")'
"XaXcX"
$ e 'replace("abc", "/(b)|(x)/", "[$2|$1|$0|$3|$01|$$|$|$${1|$${}|$${1}a|$é]")'
"a[|b|b|||$|$|$${1|$${}|ba|]c"
$ e 'replace("a\nb\n", "/(?m)^/", ">")'
<<EOT >a >b > EOT
$ e 'replace("a\nb\n", "/(?m)$/", "<")'
<<EOT a< b< < EOT
$ e 'replace("a\nb\n", "/$/", "<")'
<<EOT a b < EOT
$ e 'replace("a b", "/\\b/", "|")'
"|a| |b|"
$ e 'replace("éa", "/\\B/", "|")'
"|éa"
$ e 'replace("ab", "/(?P<x>a)|(?P<x>b)/", "[$x]")'
"[a][b]"
$ e 'replace("ab", "/(a)(?P<n>b)/", "$n$1")'
"ba"
$ e 'regex("\\s", "\u000b")'
error 1
$ e 'regex("[\\S]+", "a\u000b")'
"a\u000b"
$ e 'regex("[^\\s]+", "a\u000b")'
"a\u000b"
$ e 'regex("[^\\S]+", "a\u000b ")'
" "
$ e 'regex("\\v", "\n\u000b")'
"\u000b"
$ e 'regex("[\\w-.]+", "a-.")'
"a-."
$ e 'regex("[a-\\d]+", "a-1")'
error 1
$ e 'regex("[+-=]+", "+1=")'
"+1="
$ e 'regex("[]a]+", "]a")'
"]a"
$ e 'regex("[^]a]+", "]ab")'
"b"
$ e 'regex("[]", "]")'
error 1
$ e 'regex("[a-]+", "a-")'
"a-"
$ e 'regex("[--a]+", "a-")'
"a-"
$ e 'regex("[[a]+", "[a")'
"[a"
$ e 'regex("[[:^alpha:]]+", "aé1")'
"é1"
$ e 'regex("[[:foo:]]+", "a")'
error 1
$ e 'regex("[:alpha:]+", "a:")'
"a:"
$ e 'regex("[[:word:][:punct:]]+", "a_$~")'
"a_$~"
$ e 'regex("(?i)[[:upper:]]+", "ab")'
"ab"
$ e 'regex("(?i)é", "É")'
"É"
$ e 'regex("(?i)\\p{Lu}", "a")'
"a"
$ e 'regex("(?i)k", "\u212a")'
"K"
$ e 'regex("\\pL+\\PL\\p{Greek}\\p{^Greek}\\p{Nd}", "éa αb1")'
"éa αb1"
$ e 'regex("\\p{Letter}", "a")'
"a"
$ e 'regex("\\p{greek}", "α")'
"α"
$ e 'regex("\\p{Any}", "α")'
"α"
$ e 'regex("\\p{Foo}", "α")'
error 1
$ e 'regex("[\\p{L}\\p{Z}\\p{N}_.:/=+\\-@]*", "é a-1")'
"é a-1"
$ e 'regex("a{,2}", "a{,2}")'
"a{,2}"
$ e 'regex("a{2}{3}", "aaaaaa")'
error 1
$ e 'regex("a{1001}", "a")'
error 1
$ e 'regex("(a{100}){11}", "a")'
error 1
$ e 'can(regex("^(a|bc){1,1000}$", "abc"))'
true
$ e 'can(regex("^([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?\\.){1,10}[a-z]{2,63}$", "abc.de"))'
true
$ e 'can(regex("^[\\p{L}\\p{N}]{1,1000}$", "abc"))'
true
$ e 'can(regex("^([\\w+=,.@-]){1,1000}$", "abc"))'
true
$ e 'can(regex("^([a-z0-9]+-?)*$", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!"))'
false
$ e 'regexall("(a+)+$", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!")'
tolist([])
$ e 'regex("a**", "a")'
error 1
$ e 'regex("a*+", "a")'
error 1
$ e 'regex("a*??", "a")'
error 1
$ e 'regex("*a", "a")'
error 1
$ e 'regex("^*a", "a")'
"a"
$ e 'regex("{1}a", "{1}a")'
error 1
$ e 'regex("a{2,1}", "a")'
error 1
$ e 'regex("a{01}", "a{01}")'
"a{01}"
$ e 'regex("x{", "x{")'
"x{"
$ e 'regex("(?i)*", "a")'
error 1
$ e 'regex("(?U)a+", "aa")'
"a"
$ e 'regex("(?s).(?-s).", "\na")'
<<EOT  a EOT
$ e 'regex("(?i-)a", "a")'
error 1
$ e 'regex("(?)a", "a")'
"a"
$ e 'regex("(?x)a", "a")'
error 1
$ e 'regex("(?#c)a", "a")'
error 1
$ e 'regex("(?>a)", "a")'
error 1
$ e 'regex("(?<!b)a", "a")'
error 1
$ e 'regex("(?P<1>a)", "a")'
{ "1" = "a" }
$ e 'regex("(?P<a>a)(?P<a>b)", "ab")'
{ "a" = "b" }
$ e 'regex("(?P<>a)", "a")'
error 1
$ e 'regex("\\Qa.b\\E+\\Q*", "a.bb*")'
"a.bb*"
$ e 'regex("\\Q\\E*", "a")'
error 1
$ e 'regex("\\x41\\x{e9}\\101\\0", "AéA\u0000")'
"AéA\u0000"
$ e 'regex("\\8", "8")'
error 1
$ e 'regex("\\_\\-\\ \\/", "_- /")'
"_- /"
$ e 'regex("\\e", "e")'
error 1
$ e 'regex("\\Z", "")'
error 1
$ e 'regex("\\h", " ")'
error 1
$ e 'regex("\\C", "a")'
error 1
$ e 'regex("[\\b]", "b")'
error 1
$ e 'regex("a\\", "a")'
error 1
$ e 'regex("a)", "a)")'
error 1
$ e 'regex("", "a")'
""
$ e 'regex("()", "")'
[ "", ]
$ e 'regex("(a*)*", "b")'
[ "", ]
$ e 'regex("(|a)*", "aa")'
[ "", ]
$ e 'regex("(?:(a)|(b))*", "ab")'
[ "a", "b", ]
$ e 'regex(".", "\r")'
"\r"
$ e 'regex("\\w", "é")'
error 1
$ e 'regex("(", uuid())'
error 1
$ e 'regex("(a)(b)", uuid())'
(known after apply)
$ e 'regexall("(?P<n>a)", uuid())'
(known after apply)
$ e 'regexall("", "aé")'
tolist([ "", "", "", ])
$ e 'regexall("^a", "aaa")'
tolist([ "a", ])
$ e 'regexall("\\b", "a b")'
tolist([ "", "", "", "", ])
$ e 'regex("(?i:\\p{Lu})\\p{Lu}", "aaA")'
"aA"
