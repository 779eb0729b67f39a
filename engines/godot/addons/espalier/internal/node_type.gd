@tool
extends RefCounted
## A script that plays a task, a condition or a service.

const Parameter := preload("parameter.gd")

const _WRITTEN := {"task": ["_tick", "_run"], "condition": ["_test"], "service": ["_serve"]}
# Espalier gives these to every node of the kind.
const _RESERVED := {
	"task": [],
	"condition": ["invert", "continuous", "aborts", "retrigger"],
	"service": ["interval", "deviation"],
}

var name: String
## Its class_name, which is its name too unless it has a TYPE.
var class_title: String
var kind: String
var path: String
var parameters: Array[Parameter] = []
## Why the script cannot be used.
var problem := ""
## Whether it writes none of its kind's functions, and so is only a base for others.
var is_base := false

var _source: GDScript


func _init(global_name: String, node_kind: String, script_path: String) -> void:
	name = global_name
	class_title = global_name
	kind = node_kind
	path = script_path
	_source = load(path) as GDScript
	if _source and _source.is_abstract():
		is_base = true
		return
	var is_compiled := _source and not _source.get_instance_base_type().is_empty()
	var sample: Object = _source.callv(&"new", []) if is_compiled else null
	if not sample:
		problem = "%s has an error, or its _init needs arguments." % path
		return
	var constants := _source.get_script_constant_map()
	name = constants.get("TYPE", global_name)
	# The list has the add-on's own version of each function too.
	var functions := _source.get_script_method_list().map(_name_in)
	is_base = _WRITTEN[kind].all(func(it: String) -> bool: return functions.count(it) < 2)
	for property in _source.get_script_property_list():
		if property.usage & PROPERTY_USAGE_EDITOR and property.usage & PROPERTY_USAGE_STORAGE:
			_add_parameter(Parameter.new(property, sample.get(property.name)))


func parameter_named(given: String) -> Parameter:
	for parameter in parameters:
		if parameter.is_named(given):
			return parameter
	return null


## Why it is no node type, for one that is only a base.
func lack() -> String:
	return "%s has no %s function." % [path, " or ".join(_WRITTEN[kind])]


func make() -> EspalierCode:
	var code: EspalierCode = _source.new()
	code._type = self
	return code


## Gives an object a node's parameters. It returns what is wrong with them, if anything.
func fill(code: EspalierCode, arguments: Dictionary) -> String:
	for parameter in parameters:
		var given: Variant = arguments.get(parameter.name, arguments.get(parameter.other_name))
		if given == null:
			continue
		var value: Variant = parameter.from_pack(given)
		if value == null:
			return '"%s" in %s cannot hold %s.' % [parameter.name, path, JSON.stringify(given)]
		code.set(parameter.name, value)
	return ""


## As [code]Scripts::code_for[/code] reads it.
func for_native() -> Array:
	var names := {}
	var keys := []
	for parameter in parameters:
		names.merge({parameter.name: true, parameter.other_name: true})
		if parameter.type == "key":
			keys.append_array([parameter.name, parameter.other_name])
	return [name, kind, names.keys(), keys]


func _name_in(function: Dictionary) -> String:
	return function.name


func _add_parameter(parameter: Parameter) -> void:
	var subject := '%s exports "%s", ' % [path, parameter.name]
	if parameter.name in _RESERVED[kind]:
		problem = subject + "which every %s has already. Give it another name." % kind
	elif parameter.type.is_empty():
		problem = (
			subject
			+ "which no tree can give. Use a bool, a number, an enum, a String, a vector, "
			+ "a typed array of those, or a StringName for a key."
		)
	elif not parameter.has_finite_default():
		problem = subject + "whose default is INF or NAN, which no tree can hold."
	parameters.append(parameter)
