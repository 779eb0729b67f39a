@tool
extends RefCounted
## Warns, once, of a name that no tree uses if it is one slip away from a name that a tree does use.
## Any other is taken to be meant, since a game may make keys of its own.

# Shorter names are all alike.
const _SHORTEST := 4

var _kind: String
var _known: Array
var _seen: Dictionary[StringName, bool] = {}


func _init(kind: String, known: Array) -> void:
	_kind = kind
	_known = known


## The sentence that offers the most alike of these, if there are any.
static func offer(given: String, names: PackedStringArray) -> String:
	var best := ""
	for name in names:
		if not best or _likeness(given, name) > _likeness(given, best):
			best = name
	return ' Did you mean "%s"?' % best if best and _likeness(given, best) > 0.3 else ""


func check(given: StringName, agent: Node) -> void:
	if given in _seen:
		return
	_seen[given] = true
	if String(given) in _known:
		return
	for name: String in _known:
		if _is_slip(given, name):
			var words := [agent.get_path(), _kind, given, name]
			push_warning('Espalier: %s: No tree has the %s "%s". Did you mean "%s"?' % words)
			return


static func _likeness(a: String, b: String) -> float:
	return a.to_lower().similarity(b.to_lower())


# Another style of case, or one letter added, left out, changed or swapped with the next.
static func _is_slip(given: String, name: String) -> bool:
	var a := given.to_lower().replace("_", "")
	var b := name.to_lower().replace("_", "")
	if a == b or b.length() < _SHORTEST:
		return a == b
	while a and b and a[0] == b[0]:
		a = a.substr(1)
		b = b.substr(1)
	while a and b and a[-1] == b[-1]:
		a = a.left(-1)
		b = b.left(-1)
	if a.is_valid_int() or b.is_valid_int():
		return false
	return maxi(a.length(), b.length()) == 1 or (a.length() == 2 and a == b.reverse())
