## Functions on collections, and try and can. Each answer is the one that Terraform 1.15.5 gives.
$ e() { out=$(tfhush eval -- "$1" 2>/dev/null) || out="error $?"; printf '%s\n' "$out" | sed 's/^ *//' | paste -sd ' ' -; }
$ e 'try(sensitive(uuid()), 1)'
(known after apply)
$ e 'try([sensitive(1), uuid()], 1)'
(known after apply)
$ e 'try([1,2]...)'
1
$ e 'try()'
error 1
$ e 'can(sensitive(1))'
true
$ e 'can(sensitive(uuid()))'
(known after apply)
$ e 'can([1]...)'
true
$ e 'core::upper("a")'
"A"
$ e 'core::try({}.a, 1)'
1
$ e 'core::core::upper("a")'
error 1
$ e 'merge([]...)'
{}
$ e 'merge(sensitive([])...)'
{}
$ e 'merge(null, [])'
{}
$ e 'merge(null, ["a"])'
error 1
$ e 'merge(jsondecode(uuid()), "a")'
(known after apply)
$ e 'merge("a", jsondecode(uuid()))'
error 1
$ e 'merge(convert(jsondecode(uuid()),map(string)), "a")'
error 1
$ e 'merge(convert(jsondecode(uuid()),map(string)), convert(jsondecode(uuid()),map(string)))'
(known after apply)
$ e 'merge(convert(jsondecode(uuid()),map(string)), convert(jsondecode(uuid()),map(number)))'
(known after apply)
$ e 'merge(convert(jsondecode(uuid()),map(string)), tomap({a="x"}))'
(known after apply)
$ e 'merge(convert(null,map(string)), convert(null,map(string)))'
tomap({})
$ e 'merge(convert(null,map(string)), null)'
{}
$ e 'merge(convert(null,object({a=string})), {b=1})'
{ "b" = 1 }
$ e 'merge(convert(jsondecode(uuid()),object({a=string})), null)'
(known after apply)
$ e 'merge(convert(null,list(string)), {})'
error 1
$ e 'merge(tomap({a=1}), tomap({b=2}), null)'
{ "a" = 1 "b" = 2 }
$ e 'merge(tomap({a=1}), tomap({b=2}))'
tomap({ "a" = 1 "b" = 2 })
$ e 'merge(tomap({}), tomap({}))'
tomap({})
$ e 'lookup(tomap({a=1}), "a", "x")'
error 1
$ e 'lookup(tomap({a=1}), "b", "2")'
2
$ e 'lookup(tomap({a=1}), "b", null)'
tonumber(null)
$ e 'lookup(tomap({}), "b", 1)'
1
$ e 'lookup(tomap({}), "b", [1])'
[ 1, ]
$ e 'lookup(tomap({a=[1]}), "b", [])'
error 1
$ e 'lookup(tomap({a={x=1}}), "b", {})'
error 1
$ e 'lookup(convert(jsondecode(uuid()),map(object({x=string}))), "b", {})'
error 1
$ e 'lookup(convert(jsondecode(uuid()),map(object({x=string}))), "b", null)'
(known after apply)
$ e 'lookup(convert(jsondecode(uuid()),map(any)), "b", {})'
(known after apply)
$ e 'lookup(convert(jsondecode(uuid()),map(any)), "b", "x")'
(known after apply)
$ e 'lookup(convert(jsondecode(uuid()),object({a=string})), "b")'
error 1
$ e 'lookup(convert(jsondecode(uuid()),object({a=string})), "b", 1)'
(known after apply)
$ e 'lookup(jsondecode(uuid()), "a", 1, 2)'
(known after apply)
$ e 'lookup(jsondecode(uuid()), null, 1)'
(known after apply)
$ e 'lookup(jsondecode(uuid()))'
error 1
$ e 'coalesce(null, null)'
error 1
$ e 'coalesce(jsondecode(uuid()), 1)'
(known after apply)
$ e 'coalesce(1, jsondecode(uuid()))'
1
$ e 'coalesce(null, jsondecode(uuid()))'
(known after apply)
$ e 'coalesce("", jsondecode(uuid()))'
(known after apply)
$ e 'coalesce(1, "a", jsondecode(uuid()))'
"1"
$ e 'coalesce([1], jsondecode(uuid()))'
[ 1, ]
$ e 'coalesce({a=1}, jsondecode(uuid()))'
{ "a" = 1 }
$ e 'coalesce({a=1}, null)'
{ "a" = 1 }
$ e 'coalesce(null, {a=1}, {})'
{ "a" = 1 }
$ e 'coalesce(null, [1], [])'
[ 1, ]
$ e 'coalesce({a=1}, {b="x"})'
tomap({ "a" = "1" })
$ e 'coalesce({a=1}, {b=[]})'
error 1
$ e 'coalesce(convert(jsondecode(uuid()),list(string)), [])'
(known after apply)
$ e 'coalesce(convert(jsondecode(uuid()),map(string)), {})'
(known after apply)
$ e 'coalesce(convert(jsondecode(uuid()),object({a=string,b=list(string)})), {})'
error 1
$ e 'coalesce(convert(jsondecode(uuid()),set(string)), [], null)'
(known after apply)
$ e 'coalesce(1, true)'
error 1
$ e 'coalesce(1, true, "a")'
"1"
$ e 'coalesce(1, true, null)'
1
$ e 'coalesce("a", [], null)'
"a"
$ e 'coalesce("", [], jsondecode(uuid()))'
""
$ e 'coalesce(jsondecode(uuid()), "", [])'
(known after apply)
$ e 'coalesce(tolist(["a"]), toset(["b"]))'
tolist([ "a", ])
$ e 'coalesce()'
error 1
$ e 'coalescelist(jsondecode(uuid()), "a")'
(known after apply)
$ e 'coalescelist([1], jsondecode(uuid()), "a")'
[ 1, ]
$ e 'coalescelist([], jsondecode(uuid()), "a")'
(known after apply)
$ e 'coalescelist([], convert(null,list(string)), ["a"])'
[ "a", ]
$ e 'coalescelist(convert(jsondecode(uuid()),list(string)), convert(jsondecode(uuid()),list(string)))'
(known after apply)
$ e 'concat(convert(jsondecode(uuid()),list(string)), "a")'
(known after apply)
$ e 'concat(convert(jsondecode(uuid()),list(string)), toset(["a"]))'
(known after apply)
$ e 'concat(toset(["a"]), convert(jsondecode(uuid()),list(string)))'
error 1
$ e 'concat(toset(["a"]), jsondecode(uuid()))'
(known after apply)
$ e 'concat(jsondecode(uuid()), null)'
(known after apply)
$ e 'concat(null, jsondecode(uuid()))'
error 1
$ e 'concat(convert(jsondecode(uuid()),list(string)), convert(jsondecode(uuid()),list(number)))'
(known after apply)
$ e 'concat(tolist([1]), tolist([[1]]))'
[ 1, [ 1, ], ]
$ e 'concat(tolist([]), tolist([1]))'
tolist([ 1, ])
$ e 'concat(tolist([]), tolist([]))'
tolist([])
$ e 'concat(tolist([{a=1}]), tolist([{b=1}]))'
tolist([ tomap({ "a" = 1 }), tomap({ "b" = 1 }), ])
$ e 'concat(tolist([{a=1}]), tolist([{a="x",b=[]}]))'
[ { "a" = 1 }, { "a" = "x" "b" = [] }, ]
$ e 'concat(tolist([sensitive(1)]), tolist(["a"]))'
tolist([ (sensitive value), "a", ])
$ e 'flatten([[jsondecode(uuid())]])'
(known after apply)
$ e 'flatten([sensitive([1]), 2])'
(sensitive value)
$ e 'flatten([[sensitive(1)], 2])'
[ (sensitive value), 2, ]
$ e 'flatten({a=jsondecode(uuid())})'
(known after apply)
$ e 'flatten({a=uuid()})'
[ (known after apply), ]
$ e 'flatten([toset([uuid(),"a"])])'
(known after apply)
$ e 'flatten([toset([uuid()])])'
[ (known after apply), ]
$ e 'flatten([convert(jsondecode(uuid()),tuple([string]))])'
(known after apply)
$ e 'flatten([{a=jsondecode(uuid())}])'
[ { "a" = (known after apply) }, ]
$ e 'flatten([sensitive(convert(null,list(string)))])'
[ (sensitive value), ]
$ e 'contains([], jsondecode(uuid()))'
(known after apply)
$ e 'contains([], uuid())'
(known after apply)
$ e 'contains("a", uuid())'
(known after apply)
$ e 'contains([[uuid()]], ["a"])'
(known after apply)
$ e 'contains(["a"], [uuid()])'
false
$ e 'contains([1], "1")'
false
$ e 'contains([null], "a")'
false
$ e 'contains(toset(["a",null,"c"]), "c")'
true
$ e 'contains(toset(["a",null,"c"]), "d")'
false
$ e 'index([], 1)'
error 1
$ e 'index([uuid(), "a"], "a")'
(known after apply)
$ e 'index(["a", uuid()], "a")'
0
$ e 'element(["a"], 1e30)'
error 1
$ e 'element(["a","b","c"], -4)'
"c"
$ e 'element(tolist([]), abs(tonumber(uuid())))'
(known after apply)
$ e 'element([], abs(tonumber(uuid())))'
(known after apply)
$ e 'element(convert(jsondecode(uuid()),tuple([])), 0)'
error 1
$ e 'slice(convert(jsondecode(uuid()),list(string)), 2, 1)'
error 1
$ e 'slice(["a"], abs(tonumber(uuid())), 5)'
error 1
$ e 'slice(tolist([sensitive("a")]), 0, 0)'
tolist([])
$ e 'range(1025)'
error 1
$ e 'range(0.1, 0.5, 0.1)'
tolist([ 0.1, 0.2, 0.3, 0.4, ])
$ e 'range(5, 0, 0)'
error 1
$ e 'range(abs(tonumber(uuid())),2,3,4)'
(known after apply)
$ e 'range()'
error 1
$ e 'setproduct([], ["a"])'
tolist([])
$ e 'setproduct(toset([]), ["a"])'
toset([])
$ e 'setproduct([sensitive("a")], ["b"])'
tolist([ [ (sensitive value), "b", ], ])
$ e 'setproduct(toset(["x"]), [sensitive("a")])'
(sensitive value)
$ e 'setproduct([null], ["a"])'
tolist([ [ null, "a", ], ])
$ e 'setproduct([jsondecode(uuid())], ["a"])'
tolist([ [ (known after apply), "a", ], ])
$ e 'setproduct([jsondecode(uuid()), "b"], ["a"])'
tolist([ [ (known after apply), "a", ], [ "b", "a", ], ])
$ e 'setproduct([jsondecode(uuid()), []], ["a"])'
error 1
$ e 'setproduct([{a=1},{b=[]}], ["a"])'
error 1
$ e 'setproduct([{a=1},{b=2}], ["a"])'
tolist([ [ tomap({ "a" = 1 }), "a", ], [ tomap({ "b" = 2 }), "a", ], ])
$ e 'setproduct(toset([uuid(),"a"]), [])'
(known after apply)
$ e 'length(setproduct(toset([uuid(),"a"]), [1,2])) > 0'
(known after apply)
$ e 'length(setproduct(toset([uuid(),"a"]), [1,2])) < 5'
(known after apply)
$ e 'setproduct(jsondecode(uuid()))'
(known after apply)
$ e 'setunion([], [])'
toset([])
$ e 'setunion([uuid()], ["a"])'
toset([ "a", (known after apply), ])
$ e 'setunion(jsondecode(uuid()), [1])'
(known after apply)
$ e 'setunion(convert(jsondecode(uuid()),set(string)), [[1]])'
error 1
$ e 'setintersection([uuid()], [])'
(known after apply)
$ e 'setsubtract([], [1])'
toset([])
$ e 'setsubtract([1,2], ["1"])'
toset([ "2", ])
$ e 'setunion([{a=1}], [{b=2}])'
toset([ tomap({ "a" = 1 }), tomap({ "b" = 2 }), ])
$ e 'setunion([null], ["a"])'
toset([ "a", tostring(null), ])
$ e 'setintersection([null,"a"], [null])'
toset([ tostring(null), ])
$ e 'distinct([1, "1", 1.0])'
tolist([ "1", ])
$ e 'distinct([[1],[1],[2,3]])'
tolist([ tolist([ 1, ]), tolist([ 2, 3, ]), ])
$ e 'distinct([0.1+0.2, 0.3])'
tolist([ 0.3, ])
$ e 'matchkeys([uuid()], ["a"], [])'
tolist([])
$ e 'matchkeys([], [], [uuid()])'
tolist([])
$ e 'matchkeys([1,2], ["a",null], [null])'
tolist([ 2, ])
$ e 'matchkeys([1], [[1]], ["a"])'
error 1
$ e 'transpose({a=["x","x","y"], b=["y"]})'
tomap({ "x" = tolist([ "a", "a", ]) "y" = tolist([ "a", "b", ]) })
$ e 'transpose({a=null})'
error 1
$ e 'transpose({})'
tomap({})
$ e 'zipmap(["a",null], [1,2])'
error 1
$ e 'zipmap([sensitive("a")], [1])'
(sensitive value)
$ e 'zipmap(["a"], convert(jsondecode(uuid()),tuple([string,number])))'
error 1
$ e 'zipmap([uuid()], [1,2])'
(known after apply)
$ e 'zipmap([], tolist([]))'
tomap({})
$ e 'chunklist([1,sensitive(2),3], 2)'
tolist([ tolist([ 1, (sensitive value), ]), tolist([ 3, ]), ])
$ e 'chunklist([], 0)'
tolist([])
$ e 'sort([uuid(),"a"])'
tolist([ (known after apply), (known after apply), ])
$ e 'sort(["é","z","Z",""])'
tolist([ "", "Z", "z", "é", ])
$ e 'one(toset([uuid(),"a"]))'
(known after apply)
$ e 'one([sensitive(1)])'
(sensitive value)
$ e 'alltrue([null])'
false
$ e 'anytrue([null])'
false
$ e 'convert(null, list(string))'
tolist(null) /* of string */
$ e 'convert({}, object({a=optional(string)}))'
{ "a" = tostring(null) }
$ e 'convert({}, object({a=optional(string,"x")}))'
{ "a" = "x" }
$ e 'convert([1], list)'
error 1
$ e 'convert([1], "list")'
error 1
$ e 'convert([1], any)'
[ 1, ]
$ e 'convert([1,sensitive(2)], list(string))'
(sensitive value)
$ e 'length(setproduct(convert(jsondecode(uuid()),list(string)), [1])) >= 0'
(known after apply)
$ e 'length(setproduct(toset([uuid(),"a"]), [1,2])) <= 1000000'
(known after apply)
$ e 'matchkeys([uuid(),"y"], ["a","b"], ["a"])'
(known after apply)
$ e 'matchkeys(["x","y"], [uuid(),"b"], ["a"])'
(known after apply)
$ e 'tolist(convert(jsondecode(uuid()),list(string)))[0].foo'
(known after apply)
$ e 'tolist(convert(jsondecode(uuid()),map(string)))'
error 1
$ e 'tostring(convert(jsondecode(uuid()),list(string)))'
error 1
$ e 'tomap(convert(jsondecode(uuid()),object({a=string,b=list(string)})))'
error 1
$ e 'convert([1,sensitive(2)], any)'
(sensitive value)
$ e 'convert(uuid(), string) != null'
(known after apply)
$ e 'convert(convert(jsondecode(uuid()),list(string)), list(any))'
(known after apply)
$ e 'convert(uuid() == "x" ? {z=1} : null, object({a=bool}))'
(known after apply)
