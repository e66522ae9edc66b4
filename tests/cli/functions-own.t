## What is ours about functions: messages, secrets, unsure results, limits and dialects.
$ why() { tfhush eval "$@" 2>&1 | sed -n 's/^ *= //p'; }
$ why 'uper("a")'
No function is called "uper". Did you mean "upper"?
$ why 'list(1)'
No function is called "list". Terraform 0.15 removed it: write tolist([...]) or tomap({...}).
$ why 'upper()'
upper takes 1 argument, and this call has 0.
$ why 'try({}.a, lookup({}, "k"))'
Every argument fails. As for the last: The key "k" is absent, and no default is given.
$ why 'regex("a(?=b)", "ab")'
The regular expression is not valid: it uses a (? form that RE2 lacks, such as a look-ahead.
$ why 'csvdecode("a,b\n1,2\n3")'
The CSV's header has 2 fields, but line 3 has 1.
$ why 'yamldecode("a: 1\nb: *c")'
The YAML is faulty at line 2: an alias has no anchor before it, or lies within its own.
$ printf 'one\n${n.x}' > bad.tpl; why 'templatefile("bad.tpl", { n = 1 })'
The template is faulty at its line 2, column 4: No such attribute. A number has no attributes.
$ printf '\357\273\277{}' > bom.json; why 'jsondecode(file("bom.json"))'
The text starts with a byte order mark, which jsondecode refuses. Save the file as UTF-8 without one.
$ mkfifo pipe; why 'file("pipe")'; why 'filemd5("pipe")'
The file "pipe" cannot be read: Not a regular file.
The file "pipe" cannot be read: Not a regular file.
$ HOME=/home/me tfhush eval 'pathexpand("~/a/../b")'
"/home/me/b"

## No message holds a sensitive argument, or text made from one.
$ why 'file("${sensitive("hunter2")}.txt")'
The file (sensitive value) does not exist. It must be there before the run starts, and a relative name is taken from the root module's folder.
$ for e in 'lookup({}, S)' 'parseint(S, 2)' 'cidrhost(S, 1)' 'timeadd(S, S)' 'formatdate(S, "2024-01-01T00:00:00Z")' \
>     'csvdecode("${S},${S}")' 'textencodebase64("a", S)' 'templatefile("bad.tpl", { "${S} " = 1 })' \
>     '[for t in ["$${${"$"}{${S}}"] : templatestring(t, {})]' 'transpose({ (S) = 1 })' 'sum([S])' \
>     'format("%d", S)' 'jsondecode(S)' 'yamldecode("*${S}")' 'regex("(${S}", "")' 'filesha1(S)'; do
>   why "$(printf '%s' "$e" | sed 's/\bS\b/sensitive("hunter2")/g')"
> done > said; grep -c . said; grep -c hunter said
16
0
[1]

## An unsure result stays so through other functions, try and can.
$ unsure() { tfhush eval --format json "$1" | grep -o '"unsure": *[a-z]*'; }
$ unsure 'provider::aws::arn_parse("x")'
"unsure":true
$ unsure 'can(length(try([base64gzip("x")], 0)[0]))'
"unsure":true
$ unsure 'formatlist("%s", [base64gzip("x")])[0]'
"unsure":true
$ unsure 'lookup({ a = base64gzip("x"), b = uuid() }, "b")'
"unsure":false
$ unsure 'can(regex("(a*)*b|a+c", "${replace(format("%060d", 0), "0", "a")}c"))'
"unsure":true
$ tfhush eval 'issensitive(try(merge(sensitive(provider::a::b()), {}), 0))'
true

## Limits, which try and can do not hide.
$ why 'try(setproduct(range(1000), range(1000), range(1000)), 1)'
The limit on what one expression may build is 256 MiB.
$ why 'can(format("%9999999999s", ""))'
The limit on what one expression may build is 256 MiB.
$ why 'indent(1e12, "a\nb")'
The limit on what one expression may build is 256 MiB.
$ why '[for s in [format("%0100000d", 0)] : join(s, split("", s))]'
The limit on what one expression may build is 256 MiB.
$ why '[for s in [format("%0100000d", 0)] : replace(s, "/0/", s)]'
The limit on what one expression may build is 256 MiB.
$ why 'regex("(0+)+b", format("%0100000d", 0))'
The regular expression passes tfhush's limit on size or backtracking. Avoid a repetition within a repetition, as in (a+)*.
$ echo 'a0: &a0 [x, x]' > bomb.yaml; for i in $(seq 50); do echo "a$i: &a$i [*a$((i - 1)), *a$((i - 1))]"; done >> bomb.yaml
$ why 'can(yamldecode(file("bomb.yaml")))'
Written out in full, it would pass the limit of 256 MiB.
$ mkdir loop; touch loop/f; ln -s . loop/a; ln -s . loop/b; tfhush eval 'join(" ", fileset("loop", "**"))'
"f"
$ printf 'x${templatefile("self.tpl", {})}' > self.tpl; why 'templatefile("self.tpl", {})'
The template is faulty at its line 1, column 4: Function not allowed here. Terraform lets no template render another.
$ why --dialect opentofu 'templatefile("self.tpl", {})'
The template is faulty at its line 1, column 4: Expression nested too deeply. With the templates that it includes, it passes the limit of 4000 levels.

## OpenTofu's own.
$ why 'urldecode("a")'
No function is called "urldecode". Only OpenTofu has it: use --dialect opentofu.
$ tofu() { tfhush eval --dialect opentofu "$1"; }
$ tofu 'urldecode("a+b%2F%c3%a9")'
"a b/é"
$ tofu 'base64gunzip("H4sIAAAAAAAA/ypJLS4BAAAA//8BAAD//wx+f9gEAAAA")'
"test"
$ tofu 'jsonencode([for a in ["10.1.2.3", "11.0.0.0", "10.1.0.0/16", "10.0.0.0/7"] : cidrcontains("10.0.0.0/8", a)])'
"[true,false,true,false]"
$ tofu 'templatestring("a$${n}", { n = 1, m = sensitive(2) })'
"a1"
$ printf '%%{ if n > 0 }${n}${templatefile("down.tpl", { n = n - 1 })}%%{ endif }' > down.tpl
$ tofu 'templatefile("down.tpl", { n = 3 })'
"321"

## While validating, try may come to any later argument that no known one stands before.
$ volatile() { mkdir -p v; printf 'variable "x" {}\nresource "terraform_data" "a" {\n  input = %s\n}\n' "$1" > v/main.tf; tfhush lint v > /dev/null 2>&1; echo $?; }
$ volatile 'try(var.x.y, timestamp())'; volatile 'try(var.x, timestamp())'; volatile 'try(var.x.y, 1, timestamp())'
2
0
0
