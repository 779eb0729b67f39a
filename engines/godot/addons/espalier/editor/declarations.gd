@tool
extends RefCounted
## A script as a node type of a *.nodes.json file. The script decides its kind and its parameters,
## with their types and defaults. All else is the designer's, and is kept.

const NodeType := preload("../internal/node_type.gd")
const Parameter := preload("../internal/parameter.gd")

# The orders in which Espalier saves members.
const _NODE := "type kind title group icon help summary comment params script standIn playsAs"
const _PARAMETER := "name type of title help unit min max options access accepts default optional"
# The members that mean something only for these types of parameter.
const _OWN := {
	"min": ["number", "int"],
	"max": ["number", "int"],
	"of": ["enum", "list"],
	"options": ["choice"],
	"access": ["key"],
	"accepts": ["key"],
}


## [param old] is what the file has for it, which may be nothing.
static func of_type(type: NodeType, old: Dictionary) -> Dictionary:
	var comments := _doc_comments(type.path)
	var node := old.merged({"type": type.name, "kind": type.kind}, true)
	var old_parameters := {}
	for given: Dictionary in old.get("params", []):
		old_parameters[type.parameter_named(given.name)] = given
	var parameters := []
	for parameter in type.parameters:
		var fresh := {"name": parameter.name, "help": comments.get(parameter.name, "")}
		parameters.append(_of_parameter(parameter, old_parameters.get(parameter, fresh)))
	node.params = parameters
	if not old:
		node.help = comments.get("", "")
	return _tidied(node, _NODE)


static func _of_parameter(parameter: Parameter, old: Dictionary) -> Dictionary:
	var made := old.duplicate()
	# A plain String takes any of these, so the designer may narrow it.
	if parameter.type != "text" or old.get("type") not in ["enum", "tree", "choice"]:
		made.type = parameter.type
	for member: String in _OWN:
		if made.type not in _OWN[member]:
			made.erase(member)
	if parameter.type == "choice":
		made.options = parameter.options.keys()
	elif parameter.type == "list" and not ("of" in old and parameter.takes_items(old.of)):
		made.of = parameter.item_name()
	elif parameter.type == "key" and parameter.hint_text:
		_add_key_words(made, parameter.hint_text.split(" ", false))
	elif parameter.hint == PROPERTY_HINT_RANGE:
		_add_range(made, parameter.hint_text.split(","))
	made.default = parameter.default_for_file()
	var is_blank: bool = made.type in ["enum", "tree", "choice"] and not made.default
	if is_blank or made.type == "key" or made.get("optional", false):
		made.erase("default")
	return _tidied(made, _PARAMETER)


static func _add_key_words(made: Dictionary, words: PackedStringArray) -> void:
	made.erase("access")
	made.accepts = []
	for word in words:
		if word in ["write", "both"]:
			made.access = word
		elif word != "read":
			made.accepts.append(word)


static func _add_range(made: Dictionary, words: PackedStringArray) -> void:
	made["min"] = words[0].to_float()
	made["max"] = words[1].to_float()
	for word in words:
		if word in ["or_less", "or_greater"]:
			made.erase("min" if word == "or_less" else "max")
		elif word.begins_with("suffix:"):
			made.unit = word.trim_prefix("suffix:")
		elif word in ["degrees", "radians_as_degrees", "radians"]:
			made.unit = "°"


static func _tidied(members: Dictionary, order: String) -> Dictionary:
	var tidy := {}
	for member in order.split(" "):
		if member in members:
			tidy[member] = members[member]
	tidy.merge(members)
	for member: String in ["help", "params", "accepts"]:
		if not tidy.get(member):
			tidy.erase(member)
	return tidy


# The first paragraph above each variable, by its name, and that of the class under "".
static func _doc_comments(path: String) -> Dictionary:
	var text := FileAccess.get_file_as_string(path).replace("\r", "")
	var block := "(?<text>(?:##.*\\n)+)"
	var found := {}
	for pattern: String in [
		"(?m)^(?:extends|class_name) .*\\n" + block,
		"(?m)^" + block + "(?=@)[^#]*?\\bvar (?<name>\\w+)",
	]:
		for comment in RegEx.create_from_string(pattern).search_all(text):
			var lines := comment.get_string("text").get_slice("##\n", 0).replace("## ", "")
			found[comment.get_string("name")] = lines.replace("\n", " ").strip_edges()
	return found
