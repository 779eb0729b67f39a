@tool
@icon("icons/agent.svg")
class_name EspalierAgent
extends Node
## Runs a behaviour tree for its parent.
##
## It joins the nearest [EspalierWorld] above it, or else the autoload [code]Espalier[/code], as it
## enters the scene tree. When it leaves, its tasks are aborted. It keeps its keys, cooldowns and
## clock, and starts from the top of its tree if it comes back.

## A node of its tree has emitted a signal.
signal signaled(signal_name: StringName)
signal logged(message: String, level: EspalierCode.LogLevel)
## One thing that it did, while [member tracing] is on. Each has a [code]kind[/code], such as
## [code]enter[/code], [code]exit[/code], [code]abort[/code] or [code]write[/code].
signal traced(event: Dictionary)

const _Inspection := preload("internal/inspection.gd")
const _KeptKeys := preload("internal/kept_keys.gd")
const _AS_GAME := -1

## The tree's path in the Espalier project. A change aborts what is running, and keeps the keys.
@export var tree := "":
	set = _set_tree
## They give keys other starting values, in this order, as the agent first enters the scene tree and
## at [method reset].
@export var presets := PackedStringArray():
	set(value):
		presets = value
		if _first_presets != null:
			_check_presets.call_deferred()
		_refresh_inspector()
## Agents with the same squad share tokens and squad keys.
@export var squad := "":
	set(value):
		squad = value
		if _core:
			_core.set_squad(_id, value)
## What it controls: the tree's [code]self[/code]. Left empty, that is its parent. A change aborts
## what is running, and keeps the keys.
@export var actor: Node:
	set(value):
		var is_change := _core and value != actor
		actor = value
		if is_change:
			_world._rejoin(self, true)
## Nothing is aborted, and its clock stands. So it does while this node cannot process.
@export var paused := false:
	set(value):
		paused = value
		_apply_pause()
## Gives it a turn once in so many seconds, as for one that is far away. 0 is every step.
@export_range(0.0, 2.0, 0.01, "or_greater", "suffix:s") var interval := 0.0:
	set(value):
		interval = maxf(value, 0.0)
		if _core:
			_core.set_interval(_id, interval)

## Turns [signal traced] on. Tracing never changes a run.
var tracing := false:
	set(value):
		tracing = value
		if _core:
			_core.trace(_id, value)

# These three are set while it is in a world.
var _world: EspalierWorld
var _core: RefCounted
var _id := -1
# Whether the runtime has it paused, for either reason.
var _is_resting := false
var _is_loading := false
var _is_leaving := false
# Its keys while it is in no world.
var _kept := _KeptKeys.new()
# Those that its keys started from, or null until they have.
var _first_presets: Variant


func _enter_tree() -> void:
	if Engine.is_editor_hint():
		add_to_group(_Inspection.GROUP)
	else:
		_join()


func _exit_tree() -> void:
	if _world:
		_world._remove(self)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED, NOTIFICATION_DISABLED, NOTIFICATION_ENABLED:
			_apply_pause()


func _validate_property(property: Dictionary) -> void:
	if Engine.is_editor_hint():
		_Inspection.offer_choices(self, property)


func _get_configuration_warnings() -> PackedStringArray:
	return _Inspection.warnings_for(self)


## Whether it is in a world. It is not while it is outside the scene tree, or its tree cannot run.
func is_active() -> bool:
	return _core != null


## The world that it is in, or would join.
func get_world() -> EspalierWorld:
	var above := get_parent()
	while above and above is not EspalierWorld:
		above = above.get_parent()
	if above or not is_inside_tree():
		return above
	return get_node_or_null(^"/root/Espalier") as EspalierWorld


func get_actor() -> Node:
	return actor if is_instance_valid(actor) else get_parent()


## A key's value as Godot's own type: an entity is its node, an option its name and a list an
## [Array]. An unset key gives its type's zero. A missing key and a freed node give null.
func get_key(key: StringName) -> Variant:
	return _core.get_key(_id, _AS_GAME, key) if _may_use(key) else _kept.get_key(key)


## Makes a key that is missing. A value that does not fit is a fault, and gives false. An entity key
## that holds null still counts as set, so use [method clear_key] when a target is lost. Outside the
## scene tree, the value is checked when the agent enters.
func set_key(key: StringName, value: Variant) -> bool:
	if _may_use(key):
		return _core.set_key(_id, _AS_GAME, key, value)
	_kept.set_key(key, value)
	return true


func is_key_set(key: StringName) -> bool:
	return _core.is_key_set(_id, _AS_GAME, key) if _may_use(key) else _kept.is_key_set(key)


func clear_key(key: StringName) -> void:
	if _may_use(key):
		_core.clear_key(_id, _AS_GAME, key)
	else:
		_kept.clear_key(key)


## All of its keys, set or not, but for those that are private to a subtree.
func get_key_names() -> PackedStringArray:
	return PackedStringArray(_core.key_names(_id) if _core else _kept.names())


## An agent that is not active hears nothing.
func send(event: StringName) -> void:
	if _core:
		_world._events.check(event, self)
		_core.send(_id, _AS_GAME, event)


## Aborts what is running. The tree starts from the top at its next turn.
func abort() -> void:
	if _core:
		_core.abort(_id)


## Aborts what is running, and puts its keys, cooldowns and clock back to their start, with its
## [member presets]. Call it on an agent from a pool, in or out of the scene tree.
func reset() -> void:
	if _core:
		_world._rejoin(self, false)
	else:
		_forget()
		_join()


## Gives it one turn at once, even if it is paused. It cannot be called from a node's script.
func step(delta: float) -> void:
	if _core:
		_core.step_agent(_id, delta)


## The seconds that it has been stepped by.
func get_clock() -> float:
	if _core:
		return _core.clock(_id)
	return _kept.taken.clock if _kept.taken else 0.0


## From the top down, with decorators and services. Each has an [code]id[/code], a
## [code]type[/code], a [code]name[/code], a [code]kind[/code] and its file as [code]tree[/code].
func get_running_nodes() -> Array[Dictionary]:
	var nodes: Array[Dictionary] = []
	if _core:
		nodes.assign(_core.running_nodes(_id))
	return nodes


func _set_tree(path: String) -> void:
	if _core and path != tree:
		var problem: Variant = _core.swap_tree(_id, path)
		if problem:
			_world._report(self, _world._with_offer(problem, path, []))
			return
	tree = path
	_refresh_inspector()
	if not _is_loading:
		_join()


func _refresh_inspector() -> void:
	if Engine.is_editor_hint() and is_inside_tree():
		notify_property_list_changed()
		update_configuration_warnings()


func _join() -> void:
	if _core or _is_leaving or tree.is_empty() or Engine.is_editor_hint() or not is_inside_tree():
		return
	var world := get_world()
	if not world:
		push_error("Espalier: %s has no world. %s" % [get_path(), _Inspection.NO_WORLD])
	elif world._add(self):
		var kept := _kept
		_kept = _KeptKeys.new()
		if kept.taken:
			_core.bring_back(_id, kept.taken)
		else:
			_first_presets = presets.duplicate()
			_check_presets.call_deferred()
		_apply_pause()
		if interval > 0.0:
			_core.set_interval(_id, interval)
		kept.write_to(self)
		if squad and _core:
			_core.set_squad(_id, squad)


func _forget() -> void:
	_kept = _KeptKeys.new()
	_first_presets = null


func _check_presets() -> void:
	if _first_presets != null and presets != _first_presets:
		_first_presets = presets.duplicate()
		var advice := "Set them before it first enters the scene tree, or then call reset()."
		var label := str(get_path()) if is_inside_tree() else str(name)
		push_warning("Espalier: %s: Its new presets have not been applied. " % label, advice)


func _may_use(key: StringName) -> bool:
	if not _core:
		return false
	_world._keys.check(key, self)
	return true


func _bind(world: EspalierWorld, id: int) -> void:
	_world = world
	_core = world._core if world else null
	_id = id
	_is_resting = false
	if _core:
		_core.trace(id, tracing)


# Becomes a loaded agent. It may have been saved while the whole game was paused.
func _bind_loaded(world: EspalierWorld, id: int, was_game_paused: bool) -> void:
	var saved: Dictionary = world._core.settings(id)
	_bind(null, -1)
	_forget()
	_first_presets = presets.duplicate()
	squad = saved.squad
	interval = saved.interval
	paused = saved.paused and not was_game_paused
	_is_loading = true
	tree = saved.tree
	_is_loading = false
	_bind(world, id)
	_is_resting = saved.paused
	_apply_pause()


func _apply_pause() -> void:
	if _core and _is_resting != (paused or not can_process()):
		_is_resting = not _is_resting
		_core.pause(_id, _is_resting)
