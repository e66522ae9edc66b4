## Functions on numbers, times and networks. Each answer is the one that Terraform 1.15.5 gives.
$ e() { out=$(tfhush eval -- "$1" 2>/dev/null) || out="error $?"; printf '%s\n' "$out" | sed 's/^ *//' | paste -sd ' ' -; }
$ e 'sum([1/0, -1/0])'
error 1
$ e 'sum(["1"])'
1
$ e 'sum([true])'
error 1
$ e 'sum([[1]])'
error 1
$ e 'sum({a=uuid()})'
error 1
$ e 'sum([0.1,0.2])'
0.3
$ e 'formatdate("YYYY-MM-DD'\''T'\''hh:mm:ssZ ZZZ ZZZZ ZZZZZ", "2024-03-05T17:08:09-03:30")'
"2024-03-05T17:08:09-03:30 -0330 -0330 -03:30"
$ e 'formatdate("ZZZZ ZZZZZ Z", "2024-03-05T17:08:09-00:00")'
"+0000 +00:00 Z"
$ e 'formatdate("'\'''\''", "2024-03-05T17:08:09Z")'
"'"
$ e 'formatdate("'\'''\'''\''a'\''", "2024-03-05T17:08:09Z")'
"'a"
$ e 'formatdate("'\''a'\'''\'''\'' é 1", "2024-03-05T17:08:09Z")'
"a' é 1"
$ e 'formatdate("'\'''\'''\'''\''", "2024-03-05T17:08:09Z")'
"''"
$ e 'formatdate("'\''a", "2024-03-05T17:08:09Z")'
error 1
$ e 'formatdate("'\''", "2024-03-05T17:08:09Z")'
error 1
$ e 'formatdate("YYY", "2024-03-05T17:08:09Z")'
error 1
$ e 'formatdate("EE", "2024-03-05T17:08:09Z")'
error 1
$ e 'formatdate("ZZ", "2024-03-05T17:08:09Z")'
error 1
$ e 'formatdate("YYYY YY EEE", "0001-01-01T00:00:00Z")'
"0001 01 Mon"
$ e 'formatdate("YYYY EEE", "0000-02-29T00:00:00Z")'
"0000 Tue"
$ e 'formatdate("EEEE H AA", "9999-12-31T12:59:59Z")'
"Friday 12 PM"
$ e 'formatdate("h", "2024-03-05T7:08:09Z")'
error 1
$ e 'formatdate("h", "2024-03-05t17:08:09z")'
error 1
$ e 'formatdate("h", "2024-03-05T17:08:60Z")'
error 1
$ e 'formatdate("h", "2024-03-05T17:08:09,5Z")'
error 1
$ e 'formatdate("h", "2024-03-05T17:08:09+24:00")'
error 1
$ e 'formatdate("h", "2024-03-05T17:08:09.Z")'
error 1
$ e 'timecmp("2024-03-05T7:08:09Z", "2024-03-05T07:08:09Z")'
0
$ e 'timecmp("2024-03-05T07:08:09,5Z", "2024-03-05T07:08:09Z")'
1
$ e 'timecmp("2024-03-05T07:08:09+24:00", "2024-03-05T07:08:09Z")'
-1
$ e 'timecmp("2024-03-05T07:08:09.0000000001Z", "2024-03-05T07:08:09Z")'
0
$ e 'timeadd("9999-12-31T23:59:59Z", "1s")'
"10000-01-01T00:00:00Z"
$ e 'timeadd("0000-01-01T00:00:00Z", "-1ns")'
"-0001-12-31T23:59:59Z"
$ e 'timeadd("1900-02-28T00:00:00+00:00", "+24h")'
"1900-03-01T00:00:00Z"
$ e 'timeadd("2024-01-01T00:00:00Z", "0")'
"2024-01-01T00:00:00Z"
$ e 'timeadd("2024-01-01T00:00:00Z", "")'
error 1
$ e 'timeadd("2024-01-01T00:00:00Z", "1")'
error 1
$ e 'timeadd("2024-01-01T00:00:00Z", ".5h1.m1000ms1000000µs")'
"2024-01-01T00:31:02Z"
$ e 'timeadd("2024-01-01T00:00:00Z", "0.1h")'
"2024-01-01T00:06:00Z"
$ e 'timeadd("2024-01-01T00:00:00Z", "2562047h")'
"2316-04-11T23:00:00Z"
$ e 'timeadd("2024-01-01T00:00:00Z", "2562048h")'
error 1
$ e 'timeadd("2024-01-01T00:00:00Z", "1h-1m")'
error 1
$ e 'cidrhost("10.0.0.5/24", -1)'
"10.0.0.255"
$ e 'cidrhost("10.0.0.0/24", -256)'
"10.0.0.0"
$ e 'cidrhost("10.0.0.0/24", -257)'
error 1
$ e 'cidrhost("10.0.0.0/32", 0)'
"10.0.0.0"
$ e 'cidrhost("10.0.0.0/32", -1)'
"10.0.0.0"
$ e 'cidrhost("10.0.0.0/024", 1)'
"10.0.0.1"
$ e 'cidrhost("0.0.0.0/0", 0)'
"0.0.0.0"
$ e 'cidrhost("::/0", -1)'
"ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff"
$ e 'cidrhost("::/64", 65536)'
"::1:0"
$ e 'cidrhost("::/0", 0)'
"::"
$ e 'cidrhost("1:0:0:2:0:0:0:0/64", 0)'
"1:0:0:2::"
$ e 'cidrhost("1:0:2:3:4:5:6:0/127", 1)'
"1:0:2:3:4:5:6:1"
$ e 'cidrhost("fe80::%eth0/64", 1)'
error 1
$ e 'cidrhost("FE80::/10", 1e30)'
"fe80:c:9f2c:9cd0:4674:edea:4000:0"
$ e 'cidrhost(" 10.0.0.0/8", 1)'
error 1
$ e 'cidrsubnet("::ffff:10.0.0.0/112", 8, 1)'
"10.0.1.0/24"
$ e 'cidrsubnet("10.0.0.0/16", -1, 0)'
"10.0.0.0/15"
$ e 'cidrsubnet("10.1.0.0/16", -8, 1)'
"11.1.0.0/8"
$ e 'cidrsubnet("10.0.0.0/16", 8, -256)'
error 1
$ e 'cidrsubnet("2001:db8::/32", 64, 18446744073709551615)'
"2001:db8:ffff:ffff:ffff:ffff::/96"
$ e 'cidrsubnet("2001:db8::/32", 80, 18446744073709551616)'
"2001:db8:1::/112"
$ e 'cidrsubnet("2001:db8::/56", 8, 255)'
"2001:db8:0:ff::/64"
$ e 'cidrsubnet("0.0.0.0/0", 32, 4294967295)'
"255.255.255.255/32"
$ e 'cidrsubnets("10.0.0.0/24", 1, 1, 1)'
error 1
$ e 'cidrsubnets("10.0.0.0/24", 2, 1, 2)'
error 1
$ e 'cidrsubnets("10.0.0.0/24", 0)'
error 1
$ e 'cidrsubnets("10.0.0.0/24", 8, 8, 9)'
error 1
$ e 'cidrsubnets("0.0.0.0/0", 1, 1, 1)'
error 1
$ e 'cidrsubnets("255.255.255.0/24", 1, 1, 1)'
error 1
$ e 'cidrsubnets("::/32", 33)'
error 1
$ e 'cidrsubnets("junk")'
error 1
$ e 'cidrnetmask("1.2.3.4/32")'
"255.255.255.255"
$ e 'cidrnetmask("1.2.3.4/13")'
"255.248.0.0"
$ e 'parseint("+1_0", 10)'
error 1
$ e 'parseint("+10", 10)'
10
$ e 'parseint("0x1f", 16)'
error 1
$ e 'parseint("FF", 16)'
255
$ e 'parseint("", 10)'
error 1
$ e 'parseint("zzzzzzzzzzzzzzzzzzzzzzzzzzz", 36)'
1047532535594334222593508922191671036215295
$ e 'pow(10, 400)'
+Inf
$ e 'pow(0, 0)'
1
$ e 'pow(10, 22)'
10000000000000000000000
$ e 'pow(1.1, 7)'
1.9487171000000012
$ e 'pow(10, -5)'
0.00001
$ e 'pow(7, 30)'
22539340290692256000000000
$ e 'pow(1.05, 12)'
1.7958563260221292
$ e 'pow(1e400, 1)'
error 1
$ e 'log(100, 10)'
2
$ e '[log(243, 3), log(1000, 10), log(pow(2, 29), 2)]'
[ 5, 2.9999999999999996, 29.000000000000004, ]
$ e 'log(1, 1)'
error 1
$ e 'log(2, 1)'
+Inf
$ e 'log(50, 10)'
1.6989700043360185
$ e 'log(7.3, 2)'
2.867896463992655
$ e 'log(536870912, 2)'
29.000000000000004
$ e 'abs(-0)'
0
$ e 'abs(-1/0)'
+Inf
$ e 'ceil(1/0)'
+Inf
$ e 'floor(-0)'
0
$ e 'signum(1e30)'
error 1
$ e 'max(-0, 0)'
-0
$ e 'min(1/0)'
+Inf
