## String functions. Each answer is the one that Terraform 1.15.5 gives.
$ e() { out=$(tfhush eval -- "$1" 2>/dev/null) || out="error $?"; printf '%s\n' "$out" | sed 's/^ *//' | paste -sd ' ' -; }
$ e 'upper(jsondecode(uuid())...)'
(known after apply)
$ e 'upper(convert(jsondecode(uuid()),list(string))...)'
(known after apply)
$ e 'upper(null...)'
error 1
$ e 'upper("a"...)'
error 1
$ e 'upper(sensitive(convert(jsondecode(uuid()),list(string)))...)'
(known after apply)
$ e 'length(uuid()) >= 0'
(known after apply)
$ e 'length("ab${uuid()}") >= 1'
(known after apply)
$ e 'length("a-b-${uuid()}") >= 3'
true
$ e 'length("👨‍👩‍👧🇩🇪🇫🇷e\u0301\r\n")'
5
$ e 'length("🇩🇪🇫🇷🇩")'
3
$ e 'length("한글क्षि")'
4
$ e 'strrev("👨‍👩‍👧🇩🇪🇫🇷q\u0301\r\nab")'
"ba\r\nq́🇫🇷🇩🇪👨‍👩‍👧"
$ e 'strrev("\u0301e")'
"é"
$ e 'upper("ǆǅßŉıſﬁᾳᾀÿµა")'
"ǄǄßŉISﬁᾼᾈŸΜᲐ"
$ e 'lower("İIẞǅΩKᾈ")'
"iißǆωkᾀ"
$ e 'title("ǆa ßb a_b a-b a'\''b 1a éa\u00a0b a—b ᾳ ა")'
"ǅa ßb A_b A-B A'B 1a Éa B A—b ᾼ ა"
$ e 'trim("éaé", "é")'
"a"
$ e 'trim("abc", "")'
"abc"
$ e 'trim("abcba", "ab")'
"c"
$ e 'trim("aaa", "a")'
""
$ e 'trimspace("\u0085\u1680a\u2028\u3000\ufeff")'
"a\u2028　\ufeff"
$ e 'split("", "")'
tolist([])
$ e 'split("", "aé👍")'
tolist([ "a", "é", "👍", ])
$ e 'split("ab", "abab")'
tolist([ "", "", "", ])
$ e 'substr("abc", 1, -5)'
"bc"
$ e 'substr("abc", -5, -1)'
"abc"
$ e 'substr("abc", 3, 1)'
""
$ e 'substr("abc", -3, 0)'
"abc"
$ e 'indent(-1, "a")'
error 1
$ e 'indent(1, "a\r\nb")'
"a\r\n b"
$ e 'startswith(uuid(), "")'
true
$ e 'startswith("ab-${uuid()}", "ab-")'
true
$ e 'startswith("ab-${uuid()}", "ab-c")'
(known after apply)
$ e 'startswith("ab-${uuid()}", "xy-c")'
(known after apply)
$ e 'strcontains("ab-${uuid()}", "ab")'
(known after apply)
$ e 'strcontains(uuid(), "")'
(known after apply)
$ e 'endswith(uuid(), "")'
(known after apply)
$ e 'startswith(format("ab-%s", uuid()), "ab-")'
true
$ e 'startswith(format("ab-%s", uuid()), "x")'
false
$ e 'startswith(format("ab-c", uuid()), "x")'
(known after apply)
$ e 'startswith(jsonencode(uuid()), "\"")'
true
$ e 'startswith(jsonencode([uuid()]), "[")'
true
$ e 'startswith(jsonencode(convert(jsondecode(uuid()),list(string))), "[")'
(known after apply)
$ e 'format("%5s|%-5s|%05s|%-05s|%.2s|%.0s|%.s", "é", "a", "a", "a", "abc", "abc", "abc")'
"    é|a    |0000a|a0000|ab|abc|abc"
$ e 'format("%5t|%5v|%-6v|%05v|%#5v", true, true, null, 12, "a")'
"true| true|null  |00012|  \"a\""
$ e 'format("%b %o %x %X %#x %#X %#o %#b", 5, 8, 255, 255, 255, 255, 8, 5)'
"101 10 ff FF 0xff 0XFF 010 0b101"
$ e 'format("%05d|%-05d|%+05d|% d|%.3d|%8.3d|%08.3d|%.0d|%5.0d|%x", -5, 5, 5, 5, 5, -5, 5, 0, 0, -255)'
"-0005|5    |+0005| 5|005|    -005|     005|||-ff"
$ e 'format("%d", 1e30)'
"1000000000000000000000000000000"
$ e 'format("%d %v %s %f", -0, -0, -0, -0)'
"0 -0 -0 -0.000000"
$ e 'format("%08.2f|%-8.2f|%-08.2f|%+.1e|% f|%.0f|%.f|%G|%E", -1.5, 1.5, 1.5, 1234.5, 1, 2.5, 3.5, 1e-10, 1e100)'
"-0001.50|1.50    |00001.50|+1.2e+03| 1.000000|2|4|1E-10|1.000000E+100"
$ e 'format("%g %g %g %g %.3g %.10g %g", 100000, 1000000, 123456789, 0.0001, 1234.5, 1.5, 0)'
"100000 1e+06 1.23456789e+08 0.0001 1.23e+03 1.5 0"
$ e 'format("%f|%5f|%05f|% f|%v|%s", 1/0, -1/0, 1/0, 1/0, 1/0, 1/0)'
"+Inf| -Inf| +Inf| Inf|+Inf|+Inf"
$ e 'format("%d", 1/0)'
error 1
$ e 'format("%v|%v|%v|%v", [1,"a"], {a=null}, 0.00001, 123456.789)'
"[1,\"a\"]|{\"a\":null}|1e-05|123456.789"
$ e 'format("%.2v|%+v|%#v", "abc", 1, 1000000)'
"abc|1|1000000"
$ e 'format("%[2]s %[1]s %s", "a", "b")'
"b a b"
$ e 'format("%[2]s", "a", "b")'
"b"
$ e 'format("%[1]s", "a", "b")'
error 1
$ e 'format("%[0]s", "a")'
error 1
$ e 'format("%[1]5s", "a")'
error 1
$ e 'format("%5[1]s", "a")'
"    a"
$ e 'format("%", 1)'
error 1
$ e 'format("%5%")'
error 1
$ e 'format("%é", 1)'
error 1
$ e 'format("%F", 1)'
error 1
$ e 'format("%q %.1q %5q", 1, "ab", "a")'
"\"1\" \"a\"   \"a\""
$ e 'format("%s %s", true, 1.50)'
"true 1.5"
$ e 'format("%t", 1)'
error 1
$ e 'format("%d", true)'
error 1
$ e 'format("%s", tostring(null))'
error 1
$ e 'format("%z", uuid())'
(known after apply)
$ e 'format("a")'
"a"
$ e 'formatlist("a")'
tolist([ "a", ])
$ e 'formatlist("%v", null)'
tolist([ "null", ])
$ e 'formatlist("%v", convert(null,list(string)))'
tolist([ "null", ])
$ e 'formatlist("%s%s", [], ["a"])'
error 1
$ e 'formatlist("%s%s", [], uuid())'
tolist([])
$ e 'formatlist("%s%s", ["a","b"], uuid())'
tolist([ (known after apply), (known after apply), ])
$ e 'formatlist("%s%s", [], jsondecode(uuid()))'
(known after apply)
$ e 'formatlist("%s", {a=1})'
error 1
$ e 'formatlist("%v", {a=1})'
tolist([ "{\"a\":1}", ])
$ e 'formatlist("%v", [[uuid()],[1]])'
tolist([ (known after apply), "[1]", ])
$ e 'formatlist("%z", [])'
tolist([])
$ e 'formatlist("%s%s%s", jsondecode(uuid()), ["a"], ["b","c"])'
error 1
$ e 'formatlist("%s%s", convert(jsondecode(uuid()),tuple([string])), ["b","c"])'
error 1
