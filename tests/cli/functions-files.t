## File and template functions. Each answer is the one that Terraform 1.15.5 gives.
$ e() { out=$(tfhush eval -- "$1" 2>/dev/null) || out="error $?"; printf '%s\n' "$out" | sed 's/^ *//' | paste -sd ' ' -; }
$ mkdir -p d/sub/deep d/.hid && ln -s sub d/link && touch empty d/sub/b.txt d/sub/deep/c.json d/.hid/h.txt d/é.txt
$ echo hello > d/a.txt; printf '\377\376' > d/bin; printf '\357\273\277Hi ${n}\r\n' > bom.tpl
$ printf 'Hi ${n}!' > t.tpl; printf '${n}' > w.tpl; printf '%%{ if false }${zz}%%{ endif }' > m.tpl
$ printf '${templatefile("t.tpl", {n=1})}' > r.tpl
$ openssl genrsa -traditional -out k1.pem 1024 2>/dev/null; openssl pkcs8 -topk8 -nocrypt -in k1.pem -out k8.pem
$ cp k1.pem ks.pem; chmod 600 ks.pem; ssh-keygen -p -N '' -f ks.pem >/dev/null 2>&1 || true
$ printf 'hush é' | openssl pkeyutl -encrypt -inkey k1.pem -out c.bin
$ e 'rsadecrypt(filebase64("c.bin"), file("k1.pem"))'
"hush é"
$ e 'rsadecrypt(filebase64("c.bin"), file("k8.pem"))'
"hush é"
$ e 'rsadecrypt(filebase64("c.bin"), file("ks.pem"))'
"hush é"
$ e 'rsadecrypt(filebase64("c.bin"), replace(file("k1.pem"), "\n", "\r\n"))'
"hush é"
$ e 'rsadecrypt("aGk=", file("k1.pem"))'
error 1
$ e 'rsadecrypt("", file("k1.pem"))'
error 1
$ e 'dirname("/")'
"/"
$ e 'dirname("")'
"."
$ e 'dirname("a/")'
"a"
$ e 'dirname("../..")'
".."
$ e 'basename("//")'
"/"
$ e 'basename("a/..")'
".."
$ e 'file("d")'
error 1
$ e 'file("d/bin")'
error 1
$ e 'file("empty")'
""
$ e 'file("nope")'
error 1
$ e 'file("")'
error 1
$ e 'file(sensitive("d/a.txt"))'
(sensitive value)
$ e 'file("nope/../d/a.txt")'
<<EOT hello  EOT
$ e 'filebase64("d/bin")'
"//4="
$ e 'filemd5("d/bin")'
"f3b25701fe362ec84616a93a45ce9998"
$ e 'filesha1("empty")'
"da39a3ee5e6b4b0d3255bfef95601890afd80709"
$ e 'fileexists("d")'
error 1
$ e 'fileexists("")'
error 1
$ e 'fileset("d", "*")'
toset([ "a.txt", "bin", "é.txt", ])
$ e 'fileset("d", "**")'
toset([ ".hid/h.txt", "a.txt", "bin", "link/b.txt", "link/deep/c.json", "sub/b.txt", "sub/deep/c.json", "é.txt", ])
$ e 'fileset("d", "**/*.txt")'
toset([ ".hid/h.txt", "a.txt", "link/b.txt", "sub/b.txt", "é.txt", ])
$ e 'fileset("d/", "**/**/*.json")'
toset([ "link/deep/c.json", "sub/deep/c.json", ])
$ e 'fileset("d", "sub/**")'
toset([ "sub/b.txt", "sub/deep/c.json", ])
$ e 'fileset("d", "sub/**/")'
toset([ "sub/b.txt", "sub/deep/c.json", ])
$ e 'fileset("d", "**.txt")'
toset([ "a.txt", "é.txt", ])
$ e 'fileset("d", "?.txt")'
toset([ "a.txt", "é.txt", ])
$ e 'fileset("d", "[a-c].txt")'
toset([ "a.txt", ])
$ e 'fileset("d", "[^a].txt")'
toset([ "é.txt", ])
$ e 'fileset("d", "[!a].txt")'
toset([ "a.txt", ])
$ e 'fileset("d", "./a.txt")'
toset([ "a.txt", ])
$ e 'fileset("d", "/a.txt")'
toset([ "a.txt", ])
$ e 'fileset("d/sub", "../*.txt")'
toset([ "../a.txt", "../é.txt", ])
$ e 'fileset("d", "")'
toset([])
$ e 'fileset("d/a.txt", "**")'
toset([])
$ e 'fileset("nope", "*")'
toset([])
$ e 'fileset("d", "[a")'
error 1
$ e 'fileset("d", "{a")'
error 1
$ e 'fileset("d", "a\\.txt")'
toset([ "a.txt", ])
$ e 'templatefile("t.tpl", {n=sensitive("x")})'
(sensitive value)
$ e 'templatefile("t.tpl", {n="x", m=sensitive("x")})'
(sensitive value)
$ e 'templatefile("t.tpl", {n=uuid()})'
(known after apply)
$ e 'startswith(templatefile("t.tpl", {n=uuid()}), "Hi")'
true
$ e 'templatefile("t.tpl", {n="x", m=uuid()})'
"Hi x!"
$ e 'templatefile("t.tpl", {n=null})'
error 1
$ e 'templatefile("t.tpl", {n=1, "a b"=1})'
error 1
$ e 'templatefile("t.tpl", {n=1, "a-b"=1})'
"Hi 1!"
$ e 'templatefile("t.tpl", {n=1, "1a"=1})'
error 1
$ e 'templatefile("w.tpl", {n=[1]})'
[ 1, ]
$ e 'templatefile("w.tpl", {n=[1,sensitive(2)]})'
(sensitive value)
$ e 'templatefile("w.tpl", {n=null})'
error 1
$ e 'templatefile("w.tpl", {n=jsondecode(uuid())})'
(known after apply)
$ e 'templatefile("r.tpl", {})'
error 1
$ e 'templatefile("m.tpl", {})'
error 1
$ e 'templatefile("empty", {})'
""
$ e 'templatefile("nope", jsondecode(uuid()))'
(known after apply)
$ e 'templatefile("nope", convert(jsondecode(uuid()),map(string)))'
(known after apply)
$ e 'templatefile("nope", {a=uuid()})'
error 1
$ e 'jsonencode(templatefile("bom.tpl", {n=1}))'
"\"Hi 1\\r\\n\""
$ e '[for t in ["$${n}"] : templatestring(t, {n=1})]'
[ "1", ]
$ e '[for t in ["$${n}"] : templatestring(t, {n=null})]'
error 1
$ e '[for t in ["$${n}"] : templatestring(t, {n=jsondecode(uuid())})]'
[ (known after apply), ]
$ e '[for t in ["$${n}"] : templatestring(t, {n=1, m=sensitive(1)})]'
[ (sensitive value), ]
$ e '[for t in ["$${n}"] : templatestring((t), {n=1})]'
error 1
$ e '[for t in ["$${n}"] : templatestring("${t}", {n=1})]'
error 1
$ e '[for t in ["$${n}"] : templatestring(lower(t), {n=1})]'
error 1
$ e '[for t in ["$${n}"] : templatestring(lower(t), jsondecode(uuid()))]'
[ (known after apply), ]
$ e '[for t in ["$${n}"] : templatestring(lower(t), convert(jsondecode(uuid()),map(string)))]'
[ (known after apply), ]
$ e '[for t in ["$${n}"] : templatestring(true ? t : t, {n=1})]'
error 1
$ e '[for t in ["$${n}"] : templatestring([t][0], {n=1})]'
error 1
$ e '[for t in ["$${file(\"d/a.txt\")}"] : templatestring(t, {})]'
error 1
$ e '[for t in ["$${templatestring(n,{})}"] : templatestring(t, {n="a"})]'
error 1
$ e '[for t in ["$${convert(n,string)}"] : templatestring(t, {n="a"})]'
error 1
$ e '[for t in ["$${t}"] : templatestring(t, {})]'
error 1
$ e '[for t in [1] : templatestring(t, {})]'
error 1
$ e '[for t in [null] : templatestring(t, {})]'
error 1
$ e '[for t in [uuid()] : templatestring(t, {})]'
[ (known after apply), ]
$ e '[for t in [jsondecode(uuid())] : templatestring(t, {})]'
[ (known after apply), ]
$ e '[for t in [abs(tonumber(uuid()))] : templatestring(t, {})]'
[ (known after apply), ]
$ e '[for t in [uuid()] : templatestring(t, 1)]'
[ (known after apply), ]
$ e '[for t in [sensitive("a")] : templatestring(t, {})]'
[ (sensitive value), ]
$ e 'templatestring(lower(uuid()), {})'
error 1
$ e 'templatestring(file("t.tpl"), {n=1})'
error 1
$ e '[for t in ["$${upper(\"a\")}"] : templatestring(t, {})]'
[ "A", ]
$ e '[for t in ["$${fileexists(\"a\")}"] : templatestring(t, {})]'
error 1
$ e '[for t in ["$${abspath(\"/a\")}"] : templatestring(t, {})]'
[ "/a", ]
$ e '[for t in ["$${pathexpand(\"/a\")}"] : templatestring(t, {})]'
[ "/a", ]
$ e '[for t in ["$${basename(\"/a\")}"] : templatestring(t, {})]'
[ "a", ]
$ e '[for t in ["$${fileset(\"d\",\"x\")}"] : templatestring(t, {})]'
error 1
$ e '[for t in ["$${filemd5(\"empty\")}"] : templatestring(t, {})]'
error 1
$ e '[for t in ["$${filebase64(\"empty\")}"] : templatestring(t, {})]'
error 1
$ e '[for t in ["$${provider::terraform::encode_expr(1)}"] : templatestring(t, {})]'
[ "1", ]
$ e 'templatefile("w.tpl", {n=tostring(null)})'
error 1
$ e 'fileset("d", "*.{txt,json}")'
toset([ "a.txt", "é.txt", ])
$ e 'fileset("d", "**/*.{txt,json}")'
toset([ ".hid/h.txt", "a.txt", "link/b.txt", "link/deep/c.json", "sub/b.txt", "sub/deep/c.json", "é.txt", ])
$ e 'fileset("d", "{sub,link}/*")'
toset([ "link/b.txt", "sub/b.txt", ])

## A pattern has limits on its depth, and on the folders that it leads through.
$ mkdir maze; ln -s . maze/a; ln -s . maze/b
$ tfhush eval 'fileset("maze", join("/", [for i in setproduct(range(300), range(300)) : "**"]))' 2>&1 | tail -n 1
  = The pattern is deeper than the limit of 1000 folders.
$ tfhush eval 'fileset("maze", join("/", [for i in range(18) : "*"]))' 2>&1 | tail -n 1
  = The pattern leads through more than the limit of 100000 folders.
