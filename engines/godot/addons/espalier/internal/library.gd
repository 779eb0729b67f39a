@tool
extends RefCounted
## The game's node scripts, found by their class names and checked against a pack.

const NodeType := preload("node_type.gd")

const _KINDS := {
	&"EspalierTask": "task", &"EspalierCondition": "condition", &"EspalierService": "service"
}
const _REMEDY := " Update the node types from Godot's Project > Tools menu, and bake again."

## All that can be read, whether or not they fit the pack.
var types: Dictionary[String, NodeType] = {}
## Each keeps a script from being used.
var errors := PackedStringArray()
var warnings := PackedStringArray()

var _unfit: Dictionary[String, bool] = {}
var _bases: Dictionary[String, NodeType] = {}


func _init(pack: EspalierPack) -> void:
	var bases: Dictionary[StringName, StringName] = {}
	var classes := ProjectSettings.get_global_class_list()
	for about in classes:
		bases[about["class"]] = about.base
	for about in classes:
		var base: StringName = about.base
		# Classes may extend each other in a ring.
		for _level in classes.size():
			if base in _KINDS or base not in bases:
				break
			base = bases[base]
		if base in _KINDS:
			_add(NodeType.new(about["class"], _KINDS[base], about.path))
	for packed: Dictionary in pack._types:
		if packed.name in types:
			_compare(types[packed.name], packed)
		elif packed.name in _bases:
			errors.append(_bases[packed.name].lack())


func can_play(type: String) -> bool:
	return type in types and type not in _unfit


func make(type: String) -> EspalierCode:
	return types[type].make() if type in types else null


func for_native() -> Array:
	var all := []
	for type in types:
		if can_play(type):
			all.append(types[type].for_native())
	return all


func _add(type: NodeType) -> void:
	if type.is_base:
		_bases[type.name] = type
	elif type.problem:
		errors.append(type.problem)
	elif type.name in types:
		_unfit[type.name] = true
		errors.append('%s and %s both play "%s".' % [types[type.name].path, type.path, type.name])
	else:
		types[type.name] = type


func _compare(type: NodeType, packed: Dictionary) -> void:
	if packed.kind != type.kind:
		_refuse(type, "%s is a %s, but in the pack a %s." % [type.path, type.kind, packed.kind])
		return
	var unmet := type.parameters.duplicate()
	for given: Dictionary in packed.params:
		var parameter := type.parameter_named(given.name)
		var place := [type.path, given.name]
		unmet.erase(parameter)
		if not parameter:
			warnings.append('%s does not export "%s", which the trees give it.' % place + _REMEDY)
		elif not parameter.fits(given):
			_refuse(type, '%s exports "%s" as another type than the trees give it.' % place)
	for parameter: NodeType.Parameter in unmet:
		var place := [type.path, parameter.name]
		warnings.append('%s exports "%s", which the pack does not know.' % place + _REMEDY)


func _refuse(type: NodeType, why: String) -> void:
	_unfit[type.name] = true
	errors.append(why + _REMEDY)
