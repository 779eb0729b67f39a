class_name EspalierCode
extends RefCounted
## What [EspalierTask], [EspalierCondition] and [EspalierService] share. Extend one of those.
##
## A script's [code]class_name[/code] is its node type, unless it has a constant [code]TYPE[/code].
## Its exported properties are that type's parameters, and a [StringName] among them names a key.
## Each agent has an object of its own, so members may hold its state. No save holds them.
## [br][br]
## Key names mean what they mean in the node's own tree, through any subtree's mapping.

enum Ending { FAILURE = 1, SUCCESS, ABORTED }
enum LogLevel { TRACE, DEBUG, INFO, WARN, ERROR, CRITICAL }

## For [code]@export_custom(KEY, "write entity")[/code] on a [StringName]. The words are
## [code]read[/code], [code]write[/code] or [code]both[/code], and the key types that it accepts.
const KEY := PROPERTY_HINT_NONE

## The agent that runs this node.
var agent: EspalierAgent
## What that agent controls. See [member EspalierAgent.actor].
var actor: Node

# Null once this entry is over.
var _core: RefCounted
var _type: RefCounted
var _keys: RefCounted
var _events: RefCounted
var _agent_id := -1
var _place := -1


## False once the node has ended or been aborted. Keys then read as null, and writes do nothing.
func is_active() -> bool:
	return _core != null


## See [method EspalierAgent.get_key].
func get_key(key: StringName) -> Variant:
	return _core.get_key(_agent_id, _place, key) if _may_use(key) else null


## See [method EspalierAgent.set_key].
func set_key(key: StringName, value: Variant) -> bool:
	return _may_use(key) and _core.set_key(_agent_id, _place, key, value) == true


func is_key_set(key: StringName) -> bool:
	return _may_use(key) and _core.is_key_set(_agent_id, _place, key) == true


func clear_key(key: StringName) -> void:
	if _may_use(key):
		_core.clear_key(_agent_id, _place, key)


## Sends an event to its own agent.
func send(event: StringName) -> void:
	if _core:
		_events.check(event, agent)
		_core.send(_agent_id, _place, event)


## Has the agent emit [signal EspalierAgent.signaled], as an Emit Signal node does.
func emit(signal_name: StringName) -> void:
	if _core:
		_core.emit(_agent_id, _place, signal_name)


## Writes to the output of Godot and of Espalier's debugger.
func log_message(message: String, level: LogLevel = LogLevel.INFO) -> void:
	if _core:
		_core.log(_agent_id, _place, message, level)


## From 0 up to but not including 1, from the agent's own seeded generator.
func random() -> float:
	var draw: Variant = _core.random(_agent_id, _place) if _core else null
	return draw if draw is float else 0.0


func _may_use(key: StringName) -> bool:
	if not _core:
		return false
	_keys.check(key, agent)
	return true


# The native library calls the three below. This one comes first, and again after a tune.
func _take(arguments: Dictionary) -> bool:
	var problem: String = _type.fill(self, arguments)
	if problem and _core:
		_core.fault(_agent_id, _place, problem)
	return problem.is_empty()


func _begin() -> void:
	pass


# After a load the agent's id may be another's, so it has no keys.
func _end(_ending: Ending, _has_keys: bool) -> void:
	_core = null
