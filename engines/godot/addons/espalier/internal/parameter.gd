@tool
extends RefCounted
## An exported property of a node's script, as a parameter of its type.

const Settings := preload("settings.gd")

# As a *.nodes.json file names them.
const _TYPES := {
	TYPE_BOOL: "bool",
	TYPE_INT: "int",
	TYPE_FLOAT: "number",
	TYPE_STRING: "text",
	TYPE_STRING_NAME: "key",
	TYPE_VECTOR2: "vec2",
	TYPE_VECTOR3: "vec3",
}
const _PACKED_ITEMS := {
	TYPE_PACKED_INT32_ARRAY: TYPE_INT,
	TYPE_PACKED_INT64_ARRAY: TYPE_INT,
	TYPE_PACKED_FLOAT32_ARRAY: TYPE_FLOAT,
	TYPE_PACKED_FLOAT64_ARRAY: TYPE_FLOAT,
	TYPE_PACKED_STRING_ARRAY: TYPE_STRING,
	TYPE_PACKED_VECTOR2_ARRAY: TYPE_VECTOR2,
	TYPE_PACKED_VECTOR3_ARRAY: TYPE_VECTOR3,
}
# Any other item of a list is text.
const _ITEMS := {
	"bool": TYPE_BOOL,
	"int": TYPE_INT,
	"double": TYPE_FLOAT,
	"float": TYPE_FLOAT,
	"vec2": TYPE_VECTOR2,
	"vec3": TYPE_VECTOR3,
	"string": TYPE_STRING,
}

var name: String
## A designer's [code]maxRange[/code] is a script's [code]max_range[/code].
var other_name: String
## As a *.nodes.json file names it. It is empty where there is none for the property's type.
var type := ""
var hint: PropertyHint
var hint_text: String
var default: Variant
## For a choice: from each option to the property's value for it.
var options := {}

var _item := TYPE_NIL
var _pixels := Settings.pixels()
var _is_angle := false


func _init(property: Dictionary, default_value: Variant) -> void:
	name = property.name
	other_name = name.to_camel_case()
	hint = property.hint
	hint_text = property.hint_string
	default = default_value
	if typeof(default) != property.type:
		return
	type = _TYPES.get(property.type, "")
	_is_angle = type == "number" and hint == PROPERTY_HINT_RANGE and ",radians" in hint_text
	_item = default.get_typed_builtin() if default is Array else _PACKED_ITEMS.get(property.type, 0)
	if _item in _ITEMS.values():
		type = "list"
	elif hint == PROPERTY_HINT_ENUM and type in ["int", "text", "key"]:
		type = "choice"
		_read_options()
	elif type == "text" and hint_text == "*.bt.json":
		type = "tree"


func is_named(given: String) -> bool:
	return given == name or given == other_name


## For a list: the key type of its items.
func item_name() -> String:
	return _ITEMS.find_key(_item)


func takes_items(of: String) -> bool:
	return _ITEMS.get(of, TYPE_STRING) == _item


## Whether it can hold all that this parameter of a pack may give.
func fits(packed: Dictionary) -> bool:
	var declared: Dictionary = packed.get("declared", {})
	match declared.get("type", packed.type):
		"number":
			return type == "number" or (type == "int" and packed.get("integer", false))
		"vector":
			return type == "vec%d" % packed["size"]
		"list":
			return type == "list" and takes_items(declared.of)
		"bool", "key":
			return type == packed.type
	return type in ["text", "tree", "choice"]


## The property's value for what a pack gives. It is null where that does not fit.
func from_pack(given: Variant) -> Variant:
	if type == "choice":
		return options.get(given)
	if _is_angle:
		return deg_to_rad(given) if given is float else null
	if type != "list":
		return _item_from_pack(given, typeof(default))
	if given is not Array:
		return null
	var items: Array = given.map(_item_from_pack.bind(_item))
	if null in items:
		return null
	if default is Array:
		return Array(items, _item, &"", null)
	return type_convert(items, typeof(default))


func has_finite_default() -> bool:
	return (Array(default) if type == "list" else [default]).all(_is_finite)


## The default as a *.nodes.json file has it.
func default_for_file() -> Variant:
	if type == "choice":
		return options.find_key(default)
	if _is_angle:
		return String.num(rad_to_deg(default), 9).to_float()
	return Array(default).map(_item_for_file) if type == "list" else _item_for_file(default)


func _is_finite(value: Variant) -> bool:
	if value is Vector2 or value is Vector3:
		return value.is_finite()
	return value is not float or is_finite(value)


func _read_options() -> void:
	var number := 0
	for option in hint_text.split(","):
		if default is int:
			number = option.get_slice(":", 1).to_int() if ":" in option else number
			options[option.get_slice(":", 0)] = number
			number += 1
		else:
			options[option] = type_convert(option, typeof(default))


func _item_from_pack(given: Variant, wanted: int) -> Variant:
	var axes: int = given.size() if given is Array else 0
	if wanted == TYPE_VECTOR2 and axes == 2:
		return Vector2(given[0] * _pixels, given[1] * _pixels)
	if wanted == TYPE_VECTOR3 and axes == 3:
		return Vector3(given[0], given[1], given[2])
	if wanted == TYPE_INT and given is float:
		return int(given)
	if wanted == TYPE_STRING_NAME and given is String:
		return StringName(given)
	return given if typeof(given) == wanted else null


func _item_for_file(value: Variant) -> Variant:
	# An axis has 32 bits, so 0.1 would be written as 0.10000000149.
	var tidy := func(axis: float) -> float: return String.num(axis, 6).to_float()
	if value is Vector2:
		return [value.x / _pixels, value.y / _pixels].map(tidy)
	return [value.x, value.y, value.z].map(tidy) if value is Vector3 else value
