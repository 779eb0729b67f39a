@tool
class_name EspalierPack
extends RefCounted
## A project's baked trees.

const _NATIVE_CLASS := &"EspalierCore"
const _NO_LIBRARY := (
	"Espalier's native library is missing for this platform, or Godot is older than 4.5. "
	+ "addons/espalier/native/CMakeLists.txt says how to build it."
)

## Why it cannot be run. It is empty for a sound pack.
var problem := ""

var _bytes := PackedByteArray()
var _trees := {}
var _types := []
var _keys := []
var _events := []


static func from_file(path: String) -> EspalierPack:
	if not FileAccess.file_exists(path):
		var missing := EspalierPack.new()
		missing.problem = "There is no pack at %s. Bake the Espalier project to that file." % path
		return missing
	var pack := from_bytes(FileAccess.get_file_as_bytes(path))
	if pack.problem:
		pack.problem = "%s cannot be run. %s" % [path, pack.problem]
	return pack


static func from_bytes(bytes: PackedByteArray) -> EspalierPack:
	var pack := EspalierPack.new()
	pack._bytes = bytes
	var core := _new_core()
	var about: Variant = core.describe(bytes) if core else _NO_LIBRARY
	if about is String:
		pack.problem = about
	else:
		pack._trees = about.trees
		pack._types = about.types
		pack._keys = about["keys"]
		pack._events = about.events
	return pack


## The paths of the trees that an agent can run.
func get_trees() -> PackedStringArray:
	return PackedStringArray(_trees.keys())


func get_presets(tree: String) -> PackedStringArray:
	return PackedStringArray(_trees[tree].presets if tree in _trees else [])


# The game's own node types that a tree needs, but for those of its dynamic subtrees.
func _needed_types(tree: String) -> PackedStringArray:
	return PackedStringArray(_trees[tree].types if tree in _trees else [])


# By name, so that the scripts still load, and can say why, where the library is missing.
static func _new_core() -> RefCounted:
	return ClassDB.instantiate(_NATIVE_CLASS) if ClassDB.class_exists(_NATIVE_CLASS) else null
