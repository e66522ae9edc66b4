## Encoding and decoding functions. Each answer is the one that Terraform 1.15.5 gives.
$ e() { out=$(tfhush eval -- "$1" 2>/dev/null) || out="error $?"; printf '%s\n' "$out" | sed 's/^ *//' | paste -sd ' ' -; }
$ e 'jsondecode("{${uuid()}")'
(known after apply)
$ e 'jsondecode("\"a-${uuid()}")'
(known after apply)
$ e 'jsondecode("x-${uuid()}")'
error 1
$ e 'jsondecode("1-${uuid()}")'
(known after apply)
$ e 'jsondecode(jsonencode(uuid()))'
(known after apply)
$ e 'jsondecode("{\"a\":1,\"a\":null}")'
error 1
$ e 'jsondecode("{\"a\":[1],\"a\":[2]}")'
{ "a" = [ 2, ] }
$ e 'jsondecode("\"\\ud800\"")'
"�"
$ e 'jsondecode("1 2")'
error 1
$ e 'jsondecode("01")'
error 1
$ e 'jsondecode("[1e400 > 1]")'
error 1
$ e 'jsondecode("\"a\tb\"")'
error 1
$ e 'jsondecode("{}}")'
{}
$ e 'jsondecode("[1]]")'
[ 1, ]
$ e 'jsonencode("<>&\u2028é👍")'
"\"\\u003c\\u003e\\u0026\\u2028é👍\""
$ e 'base64decode("aHVz\naA==\r\n")'
"hush"
$ e 'base64decode("aHVz aA==")'
error 1
$ e 'base64decode("aHVzaB==")'
"hush"
$ e 'base64decode("aHVzaA=")'
error 1
$ e 'base64decode("aA==aA==")'
error 1
$ e 'base64decode("====")'
error 1
$ e 'base64decode("ZcyB")'
"é"
$ e 'base64decode("-_8=")'
error 1
$ e 'textencodebase64("a", "UTF-16")'
"/v8AYQ=="
$ e 'textencodebase64("", "UTF-16")'
"/v8="
$ e 'textencodebase64("", "UTF-8")'
""
$ e 'textencodebase64("👍", "utf-16be")'
"2D3cTQ=="
$ e 'textencodebase64("é", "US-ASCII")'
error 1
$ e 'textencodebase64("€", "latin1")'
error 1
$ e 'textencodebase64("あ", "Shift_JIS")'
"gqA="
$ e 'textencodebase64("あ", "ISO-2022-JP")'
"GyRCJCIbKEI="
$ e 'textencodebase64("中", "GBK")'
"1tA="
$ e 'textencodebase64("é", "IBM437")'
"gg=="
$ e 'textencodebase64("a", "nope")'
error 1
$ e 'textencodebase64("a", "")'
error 1
$ e 'textdecodebase64("//5hAA==", "UTF-16")'
"a"
$ e 'textdecodebase64("AGE=", "UTF-16")'
"a"
$ e 'textdecodebase64("//5hAA==", "UTF-16LE")'
"\ufeffa"
$ e 'textdecodebase64("YQ==", "UTF-16LE")'
error 1
$ e 'textdecodebase64("77+9", "UTF-8")'
error 1
$ e 'textdecodebase64("gQ==", "windows-1252")'
error 1
$ e 'urlencode("a b/c?d=é&$@:")'
"a+b%2Fc%3Fd%3D%C3%A9%26%24%40%3A"
$ e 'csvdecode("a\n\n1\n\n\n2")'
tolist([ { "a" = "1" }, { "a" = "2" }, ])
$ e 'csvdecode("a,b\n")'
tolist([])
$ e 'csvdecode("b,a\n\"x\r\ny\",\n")'
tolist([ { "a" = "" "b" = <<-EOT x y EOT }, ])
$ e 'csvdecode("a\nx\"y")'
error 1
$ e 'csvdecode("a\n\"x\"y")'
error 1
$ e 'csvdecode("a\n\"x")'
error 1
$ e 'csvdecode("a\n \"x\"")'
error 1
$ e 'csvdecode("a\nx\r")'
tolist([ { "a" = "x" }, ])
$ e 'csvdecode("a\nx\ry\r\r\n")'
tolist([ { "a" = "x\ry\r" }, ])
$ e 'csvdecode("\ufeffa,\n1,2")'
tolist([ { "" = "2" "\ufeffa" = "1" }, ])
$ e 'csvdecode("a\n\"\"\n")'
tolist([ { "a" = "" }, ])
$ e 'csvdecode("\n\n")'
error 1
$ e 'yamldecode("")'
error 1
$ e 'yamldecode("# c\n")'
error 1
$ e 'yamldecode("---\n")'
null
$ e 'yamldecode("a: 1\n---\n")'
error 1
$ e 'yamldecode("a: 1\n...\n")'
{ "a" = 1 }
$ e 'yamldecode("[010, 0o10, 0x1F, -0x1F, 0b11, 1_000, +1, 1., .5, -.5, 1e3, 1E+3, 1.e3, 1:30, 089, 1.2.3, 1p4, Inf, +Inf, -, +, ., 1e, 0x, 0o8, 1-2, 0X1F]")'
[ 10, 8, 31, "-0x1F", "0b11", "1_000", 1, 1, 0.5, -0.5, 1000, 1000, 1000, "1:30", 89, "1.2.3", "1p4", "Inf", "+Inf", "-", "+", ".", "1e", "0x", "0o8", "1-2", "0X1F", ]
$ e 'yamldecode("[0x1F]")'
[ 31, ]
$ e 'yamldecode("[-0x1F]")'
[ "-0x1F", ]
$ e 'yamldecode("[0b11]")'
[ "0b11", ]
$ e 'yamldecode("[1_000]")'
[ "1_000", ]
$ e 'yamldecode("[010]")'
[ 10, ]
$ e 'yamldecode("[089]")'
[ 89, ]
$ e 'yamldecode("[-010, +010, 00, 0.10, 010.5]")'
[ -10, 10, 0, 0.1, 10.5, ]
$ e 'yamldecode("[123456789012345678901234567890]")'
[ 123456789012345678901234567890, ]
$ e 'yamldecode("[.inf, -.Inf, +.INF, .iNf]")'
[ +Inf, -Inf, +Inf, ".iNf", ]
$ e 'yamldecode(".nan")'
error 1
$ e 'yamldecode("[2024-3-5, 2024-03-05T1:2:3Z, 2024-03-05t01:02:03.5+02:00, 2024-03-05 01:02:03, 2024-03-05T01:02:03, 2024-13-05, 2024-03-05 01:02:03Z, '\''2024-03-05'\'']")'
[ "2024-03-05T00:00:00Z", "2024-03-05T01:02:03Z", "2024-03-05T01:02:03+02:00", "2024-03-05T01:02:03Z", "2024-03-05T01:02:03", "2024-13-05", "2024-03-05 01:02:03Z", "2024-03-05", ]
$ e 'yamldecode("[tRUE, nULL, YES, Off, <<, =]")'
[ "tRUE", "nULL", true, false, "<<", "=", ]
$ e 'yamldecode("a: |-\n  12\nb: >-\n  true\nc: |\n  12\nd: |\n")'
{ "a" = "12" "b" = "true" "c" = <<-EOT 12  EOT "d" = tostring(null) }
$ e 'yamldecode("a: !!str 1")'
{ "a" = "1" }
$ e 'yamldecode("a: !!int '\''1'\''")'
{ "a" = "1" }
$ e 'yamldecode("a: !!int x")'
error 1
$ e 'yamldecode("a: !!int 1.5")'
{ "a" = 1.5 }
$ e 'yamldecode("a: !!int true")'
{ "a" = true }
$ e 'yamldecode("a: !!float 1")'
{ "a" = 1 }
$ e 'yamldecode("a: !!bool 1")'
{ "a" = 1 }
$ e 'yamldecode("a: !!bool yes")'
{ "a" = true }
$ e 'yamldecode("a: !!null x")'
{ "a" = null }
$ e 'yamldecode("a: !!null '\'''\''")'
{ "a" = "" }
$ e 'yamldecode("a: !!timestamp 2024-01-01")'
{ "a" = "2024-01-01T00:00:00Z" }
$ e 'yamldecode("a: !!timestamp x")'
error 1
$ e 'yamldecode("a: !!binary aGk=")'
{ "a" = "aGk=" }
$ e 'yamldecode("a: !!binary |\n  aG\n  k=\n")'
{ "a" = <<-EOT aG k=  EOT }
$ e 'yamldecode("a: !!binary x")'
error 1
$ e 'yamldecode("a: ! 1")'
error 1
$ e 'yamldecode("a: !!set {a}")'
error 1
$ e 'yamldecode("a: !!map {a: 1}")'
{ "a" = { "a" = 1 } }
$ e 'yamldecode("a: !!seq [1]")'
{ "a" = [ 1, ] }
$ e 'yamldecode("a: !x [1]")'
error 1
$ e 'yamldecode("a: &a {x: 1}\nb: {x: 2, <<: *a}")'
{ "a" = { "x" = 1 } "b" = { "x" = 1 } }
$ e 'yamldecode("a: &a {x: 1}\nb: {<<: *a, x: 2}")'
{ "a" = { "x" = 1 } "b" = { "x" = 2 } }
$ e 'yamldecode("a: &a {x: 1}\nc: &c {y: 1, x: 3}\nb: {<<: [*a, *c]}")'
error 1
$ e 'yamldecode("b: {<<: []}")'
error 1
$ e 'yamldecode("b: {<<: ~}")'
error 1
$ e 'yamldecode("b: {<<: 1}")'
error 1
$ e 'yamldecode("b: {'\''<<'\'': {a: 1}}")'
{ "b" = { "a" = 1 } }
$ e 'yamldecode("a: &a [*a]")'
error 1
$ e 'yamldecode("a: *b")'
error 1
$ e 'yamldecode("~: 1")'
error 1
$ e 'yamldecode("[1]: 1")'
error 1
$ e 'yamldecode("1.50: 1\n0x10: 2")'
{ "1.5" = 1 "16" = 2 }
$ e 'yamldecode("a:\n\t- 1")'
error 1
$ e 'yamldecode("\ufeffa: 1\r\nb: 👍\r\n")'
{ "a" = 1 "b" = "👍" }
$ e 'yamldecode("a: \"it\\'\''s\"")'
{ "a" = "it's" }
$ e 'yamldecode("a: b: c")'
error 1
$ e 'jsonencode(yamlencode("a"))'
"\"\\\"a\\\"\\n\""
$ e 'jsonencode(yamlencode(""))'
"\"\\\"\\\"\\n\""
$ e 'jsonencode(yamlencode(null))'
"\"null\\n...\\n\""
$ e 'jsonencode(yamlencode(true))'
"\"true\\n...\\n\""
$ e 'jsonencode(yamlencode("a\nb"))'
"\"|-\\n  a\\n  b\\n\""
$ e 'jsonencode(yamlencode("a\n\n"))'
"\"|+\\n  a\\n\\n\""
$ e 'jsonencode(yamlencode("\n"))'
"\"|2+\\n\\n\""
$ e 'jsonencode(yamlencode({a="a\n\n", b=" a\nb", c="a \nb", d="a\tb\nc", e="a\r\nb", f="👍\né", g="\na"}))'
"\"\\\"a\\\": |+\\n  a\\n\\n\\\"b\\\": |2-\\n   a\\n  b\\n\\\"c\\\": \\\"a \\\\nb\\\"\\n\\\"d\\\": \\\"a\\\\tb\\\\nc\\\"\\n\\\"e\\\": \\\"a\\\\r\\\\nb\\\"\\n\\\"f\\\": \\\"\\\\U0001F44D\\\\né\\\"\\n\\\"g\\\": |2-\\n\\n  a\\n\""
$ e 'jsonencode(yamlencode({z="a\n\n"}))'
"\"\\\"z\\\": |+\\n  a\\n\\n\""
$ e 'jsonencode(yamlencode({"a\nb"=1, ""=2, "é👍\u0001\u00a0\u2028\u0085\ufeff\""="\\"}))'
"\"\\\"\\\": 2\\n? |-\\n  a\\n  b\\n: 1\\n? \\\"é\\\\U0001F44D\\\\x01 \\\\L\\\\N\\\\uFEFF\\\\\\\"\\\"\\n: \\\"\\\\\\\\\\\"\\n\""
$ e 'jsonencode(yamlencode([1/0, -1/0, 1e21, 1e-7, [], {}, [[]], {a={b=[{c=[1]}]}}]))'
"\"- +Inf\\n- -Inf\\n- 1000000000000000000000\\n- 0.0000001\\n- []\\n- {}\\n- - []\\n- \\\"a\\\":\\n    \\\"b\\\":\\n    - \\\"c\\\":\\n      - 1\\n\""
$ e 'jsonencode(yamlencode([]))'
"\"[]\\n\""
$ e 'jsonencode(yamlencode(toset(["b","a"])))'
"\"- \\\"a\\\"\\n- \\\"b\\\"\\n\""
$ e 'uuidv5("urn:uuid:6ba7b810-9dad-11d1-80b4-00c04fd430c8", "a")'
"4f3f2898-69e3-5a0d-820a-c4e87987dbce"
$ e 'uuidv5("{6BA7B810-9dad-11d1-80b4-00c04fd430c8}", "a")'
"4f3f2898-69e3-5a0d-820a-c4e87987dbce"
$ e 'uuidv5("6ba7b8109dad11d180b400c04fd430c8", "a")'
"4f3f2898-69e3-5a0d-820a-c4e87987dbce"
$ e 'uuidv5("DNS", "a")'
error 1
$ e 'provider::terraform::encode_tfvars({a=1, bbb="x$${y}\n", cc={d=[1,2], "e f"=null, g={}}, h=[{a=1},{bb=2,c=[{d=1}]}], i=[], jj=true})'
"a   = 1\nbbb = \"x$$${y}\\n\"\ncc = {\n  d     = [1, 2]\n  \"e f\" = null\n  g     = {}\n}\nh = [{\n  a = 1\n  }, {\n  bb = 2\n  c = [{\n    d = 1\n  }]\n}]\ni  = []\njj = true\n"
$ e 'provider::terraform::encode_tfvars({})'
""
$ e 'provider::terraform::encode_tfvars(tomap({a=1}))'
<<EOT a = 1  EOT
$ e 'provider::terraform::encode_tfvars({"a b"=1})'
error 1
$ e 'provider::terraform::encode_expr({for=1, null=2, a=-1, b=[-1,-2], c=1.5})'
error 1
$ e 'provider::terraform::encode_expr("é\t\u0001\u200b%%{")'
"\"é\\t\\u0001\\u200b%%%{\""
$ e 'provider::terraform::encode_expr([[{a=1}]])'
<<EOT [[{ a = 1 }]] EOT
$ e 'provider::terraform::decode_tfvars("a = 1\nb = [\"x\", 1+1]")'
{ "a" = 1 "b" = [ "x", 2, ] }
$ e 'provider::terraform::decode_tfvars("a = upper(\"x\")")'
error 1
$ e 'provider::terraform::decode_tfvars("a = b")'
error 1
$ e 'provider::terraform::decode_tfvars("a {}")'
error 1
$ e 'provider::terraform::decode_tfvars("")'
{}
$ e 'provider::terraform::nope(1)'
error 1
$ e 'yamldecode("d: |\n")'
{ "d" = tostring(null) }
$ e 'yamldecode("d: |\ne: 1")'
{ "d" = tostring(null) "e" = 1 }
$ e 'yamldecode("d: >-\n\ne: 1")'
{ "d" = tostring(null) "e" = 1 }
$ e 'yamldecode("d: |-\n  null\ne: |-\n  ~")'
{ "d" = tostring(null) "e" = tostring(null) }
$ e 'yamldecode("d: '\'''\''")'
{ "d" = "" }
$ e 'yamldecode("d:")'
{ "d" = null }
$ e 'yamldecode("d: !!str")'
{ "d" = "" }
$ e 'yamldecode("d: !!int |-\n  1")'
{ "d" = 1 }
$ e 'yamldecode("d: !!null [1]")'
error 1
$ e 'yamldecode("d: !!float x")'
error 1
$ e 'yamldecode("d: !!bool '\''x'\''")'
error 1
$ e 'yamldecode("d: !!int 1_000")'
{ "d" = 1000 }
$ e 'yamldecode("d: !!timestamp '\''2024-01-01'\''")'
{ "d" = "2024-01-01" }
$ e 'yamldecode("a: &x 1\nb: &x 2\nc: *x")'
{ "a" = 1 "b" = 2 "c" = 2 }
$ e 'yamldecode("a: &x 1\nc: *x")'
{ "a" = 1 "c" = 1 }
$ e 'yamldecode("[0xFFFFFFFFFFFFFFFF]")'
[ 18446744073709551615, ]
$ e 'yamldecode("[0x7FFFFFFFFFFFFFFF]")'
[ 9223372036854775807, ]
$ e 'yamldecode("[a:b]")'
[ "a:b", ]
$ e 'yamldecode("{b: http://x}")'
{ "b" = "http://x" }
$ e 'yamldecode("[arn:aws:s3:::b]")'
[ "arn:aws:s3:::b", ]
$ e 'yamldecode("a: 123e456")'
{ "a" = 123000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000 }
$ e 'yamldecode("a: '\''it\\'\'''\'' # \\'\''\nb: \"x\\\\'\''\"")'
{ "a" = "it\\' # \\" "b" = "x\\'" }
$ e 'jsondecode("{\"a\":1,\"a\":1}")'
{ "a" = 1 }
$ e 'jsondecode("1]x")'
1
$ e 'jsondecode("{} } x")'
{}
$ e 'yamldecode("a: |-\n  1.50\nb: |-\n  yes\nc: |-\n  2024-01-01\nd: >-\n  0x10")'
{ "a" = "1.5" "b" = "true" "c" = "2024-01-01T00:00:00Z" "d" = "16" }
$ e 'yamldecode("é: \"it\\'\''s\"\r\nb: \"👍\\'\''\"")'
{ "b" = "👍'" "é" = "it's" }

## Only between double quotes is \' an escape, and any number of them costs one pass.
$ printf '%s\r\n' "- é\\'a" "- 'b\\'" "- \"é\\'c\\\\'\\\\\\'\"" > quotes.yaml
$ e 'yamldecode(file("quotes.yaml"))'
[ "é\\'a", "b\\", "é'c\\'\\'", ]
$ yes -- "- \"it\\'s\"" | head -n 20000 > many.yaml; e 'distinct(yamldecode(file("many.yaml")))'
tolist([ "it's", ])
