@tool
extends RefCounted
## The keys of an agent while it is in no world: those that it left with, and the writes since.

## As the native library's take_along gave it, or null for an agent that will start afresh.
var taken: Variant

var _written: Dictionary[StringName, Variant] = {}
var _cleared: Dictionary[StringName, bool] = {}


func get_key(key: StringName) -> Variant:
	var value: Variant = _written.get(key, null if key in _cleared else _find(key).get("value"))
	return value.map(_unless_freed) if typeof(value) == TYPE_ARRAY else _unless_freed(value)


func set_key(key: StringName, value: Variant) -> void:
	_cleared.erase(key)
	_written[key] = value


func is_key_set(key: StringName) -> bool:
	return key in _written or (key not in _cleared and _find(key).get("is_set", false))


func clear_key(key: StringName) -> void:
	_written.erase(key)
	_cleared[key] = true


func names() -> Array:
	var all := _shown().map(func(key: Dictionary) -> StringName: return key.name)
	return all + _written.keys().filter(func(key: StringName) -> bool: return key not in all)


## Makes the writes on an agent that has been given what was taken.
func write_to(agent: EspalierAgent) -> void:
	for key in _cleared:
		agent.clear_key(key)
	for key in _written:
		agent.set_key(key, _written[key])


func _shown() -> Array:
	var is_shown := func(key: Dictionary) -> bool: return key.role == 0 and not key.is_private
	return taken["keys"].filter(is_shown) if taken else []


func _find(name: StringName) -> Dictionary:
	for key: Dictionary in _shown():
		if key.name == name:
			return key
	return {}


func _unless_freed(value: Variant) -> Variant:
	return null if typeof(value) == TYPE_OBJECT and not is_instance_valid(value) else value
