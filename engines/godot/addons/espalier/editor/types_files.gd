@tool
extends RefCounted
## Keeps the Espalier project's *.nodes.json files in step with the game's scripts. A type is
## updated in whichever file has it, and none is ever removed.

const Declarations := preload("declarations.gd")
const Freshness := preload("../internal/freshness.gd")
const JsonText := preload("json_text.gd")
const NodeType := preload("../internal/node_type.gd")

const _FOR_NEW_TYPES := "godot.nodes.json"


## Gives what went wrong, if anything.
static func update(types: Dictionary[String, NodeType]) -> String:
	var root := Freshness.project_folder()
	var files := {}
	for path in Freshness.source_paths():
		if not path.ends_with(".nodes.json"):
			continue
		var json := JSON.new()
		var text := FileAccess.get_file_as_string(root.path_join(path))
		# It may declare any of the types, so no file is written without it.
		if json.parse(text) != OK or not _is_sound(json.data):
			return (
				"The node types were not updated, since %s is not plain JSON of node types. " % path
				+ "Mend it, or save it in Espalier."
			)
		files[path] = json.data
	var before := files.duplicate(true)
	_declare(types, files)
	for path: String in files:
		var text := JsonText.of(files[path]) + "\n"
		# By way of JSON, so that the order of members and whole numbers count for nothing.
		if JSON.parse_string(text) == before.get(path):
			continue
		if not _write(root.path_join(path), text):
			return "The node types were not updated, since %s cannot be written." % path
		print("Espalier: Updated the node types in ", path)
	return ""


static func _declare(types: Dictionary[String, NodeType], files: Dictionary) -> void:
	var undeclared := types.keys()
	undeclared.sort()
	for file: Dictionary in files.values():
		for place: int in file.get("nodes", []).size():
			var old: Dictionary = file.nodes[place]
			if old.type in types:
				undeclared.erase(old.type)
				file.nodes[place] = _declared(types[old.type], old, file)
	for name: String in undeclared:
		var empty := {"format": "espalier-nodes", "version": 1}
		var file: Dictionary = files.get_or_add(_FOR_NEW_TYPES, empty)
		file.get_or_add("nodes", []).append(_declared(types[name], {}, file))


static func _declared(type: NodeType, old: Dictionary, file: Dictionary) -> Dictionary:
	for given: Dictionary in old.get("params", []):
		if not type.parameter_named(given.name):
			var words := [JSON.stringify(given), type.name, type.path]
			push_warning("Espalier: Removed %s from %s, since %s does not export it." % words)
	for parameter in type.parameters:
		if parameter.type in ["list", "tree"]:
			file.version = 2
	return Declarations.of_type(type, old)


static func _is_sound(file: Variant) -> bool:
	if file is not Dictionary or file.get("version") not in [1.0, 2.0]:
		return false
	var nodes: Variant = file.get("nodes", [])
	var has_parameters := func(node: Dictionary) -> bool:
		return _all_have(node.get("params", []), "name")
	return _all_have(nodes, "type") and nodes.all(has_parameters)


static func _all_have(list: Variant, member: String) -> bool:
	var has_it := func(item: Variant) -> bool:
		return item is Dictionary and item.get(member) is String
	return list is Array and list.all(has_it)


# Espalier watches the file, and must never read half of it.
static func _write(path: String, text: String) -> bool:
	if FileAccess.file_exists(path) and not FileAccess.open(path, FileAccess.READ_WRITE):
		return false
	var draft := path.get_base_dir().path_join("." + path.get_file())
	var file := FileAccess.open(draft, FileAccess.WRITE)
	if not file or not file.store_string(text):
		return false
	file.close()
	return DirAccess.rename_absolute(draft, path) == OK
