@icon("icons/world.svg")
class_name EspalierWorld
extends Node
## Steps agents, and saves, reloads and records them together.
##
## The add-on has one as the autoload [code]Espalier[/code]. Put another above some agents to give
## them their own pack, seed or stepping. It opens when it is first needed. A call that is refused
## changes nothing, and says why through [signal faulted] and Godot's output.

## Something went wrong. The agent is null where none is concerned.
signal faulted(agent: EspalierAgent, message: String)
## After [method reload] or [method load_state], the agents whose trees differ. The tuned carry on.
## The swapped keep their keys and start from the top. The pack lacks the tree of the missing.
signal trees_changed(
	tuned: Array[EspalierAgent], swapped: Array[EspalierAgent], missing: Array[EspalierAgent]
)

enum Stepping { PHYSICS, IDLE, MANUAL }

## The debugger offers the nodes of this group, such as the player, as a key's value.
const BYSTANDERS := &"espalier_bystanders"

const _Freshness := preload("internal/freshness.gd")
const _Library := preload("internal/library.gd")
const _SavedState := preload("internal/saved_state.gd")
const _Settings := preload("internal/settings.gd")
const _Sight := preload("internal/sight.gd")
const _Spelling := preload("internal/spelling.gd")
const _MOST_PRINTED := 100
# The agents that could not join, and try again after a reload.
const _WAITING := &"_espalier_waiting"

## Left empty, it is the project setting [code]espalier/pack[/code]. Once the world is open, a
## change takes a [method reload].
@export_file("*.pack") var pack_path := ""
## Equal seeds and inputs give equal runs. It cannot change once the world is open.
@export var random_seed := 0:
	set(value):
		if _core and value != random_seed:
			_report(null, "random_seed must be set before the world's first agent enters.")
		else:
			random_seed = value
## Whether it steps ahead of each physics frame, ahead of each frame, or only by [method step].
@export var stepping := Stepping.PHYSICS
## Above 0, a step gives so many agents their turn, each by the time since its last.
@export_range(0, 1000, 1, "or_greater") var budget := 0

var _pack: EspalierPack
var _core: RefCounted
var _library: _Library
var _keys: _Spelling
var _events: _Spelling
var _agents: Dictionary[int, EspalierAgent] = {}
var _sight := _Sight.new()
var _printed: Dictionary[String, bool] = {}
var _is_linking := false


func _enter_tree() -> void:
	# These come while the game is paused too, when each agent's own process mode decides.
	get_tree().physics_frame.connect(_on_frame.bind(Stepping.PHYSICS))
	get_tree().process_frame.connect(_on_frame.bind(Stepping.IDLE))


func _exit_tree() -> void:
	get_tree().physics_frame.disconnect(_on_frame)
	get_tree().process_frame.disconnect(_on_frame)
	for agent in get_agents():
		_remove(agent)
	_core = null
	_is_linking = false


func step(delta: float) -> void:
	if _open():
		_core.step(delta, budget)


## How many steps are complete.
func get_steps() -> int:
	return int(_core.steps()) if _core else 0


func get_agents() -> Array[EspalierAgent]:
	return _agents.values()


## Takes every agent over to another pack, or else to what the pack's file now holds. Changed
## numbers are tuned in place, and agents that could not run try again. A world that is not yet
## open opens with that pack.
func reload(new_pack: EspalierPack = null) -> Error:
	var next := new_pack if new_pack else _read_pack()
	if next.problem:
		return _report(null, next.problem)
	if not _core:
		_pack = next
		if not _open():
			return FAILED
		_admit_waiting()
		return OK
	var library := _library_for(next)
	var changes: Variant = _core.reload(next._bytes, library.for_native())
	if changes is String:
		return _report(null, changes)
	_use(next, library)
	_admit_waiting()
	_tell_changes(changes)
	return OK


## The whole world as plain data, to store with [method FileAccess.store_var] beside the game's own.
## JSON cannot hold it. Nodes are named by their paths, and those outside the scene tree are left
## out. It is empty if the world cannot be saved now.
func save_state() -> Dictionary:
	if not _open():
		return {}
	var save: Variant = _core.save()
	if save is String:
		_report(null, save)
		return {}
	return _SavedState.write(self, save)


## Replaces the whole world. First put the game's nodes back at the paths that they had. A saved
## agent with no node is dropped, and an agent that the save lacks starts afresh. Scripts that were
## running are aborted, and those of the save are entered again.
func load_state(state: Dictionary) -> Error:
	if not _open():
		return FAILED
	if not _SavedState.is_sound(state):
		var advice := "Give load_state what save_state gave, kept with store_var and not as JSON."
		return _report(null, "That is no saved state. " + advice)
	var entities := _SavedState.nodes_in(self, state.entities)
	var changes: Variant = _core.load(state.save, entities, state.entity_count)
	if changes is String:
		return _report(null, changes)
	_adopt_loaded(state.agents, state.resting)
	_tell_changes(changes)
	return OK


## Writes all that agents do to a file, whose name should end in [code].espalier-recording[/code],
## and which Espalier opens. Only a debug build can.
func start_recording(path: String) -> Error:
	if not _open():
		return FAILED
	if not _core.has_method(&"record"):
		return ERR_UNAVAILABLE
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file:
		var why := error_string(FileAccess.get_open_error())
		return _report(null, "%s cannot be written: %s." % [path, why])
	_core.record(_title(), file)
	return OK


func stop_recording() -> void:
	if _core and _core.has_method(&"record"):
		_core.record("", null)


## Whether Espalier's debugger is connected.
func is_linked() -> bool:
	return _is_linking and _core.link_state()[0]


## Whether the debugger holds the agents, as at a breakpoint. The rest of the game runs on, unless
## it asks this.
func is_held() -> bool:
	return _is_linking and _core.link_state()[1]


## Where an entity is: a [Vector2], a [Vector3], or null. Override it to aim elsewhere.
func _locate(entity: Object) -> Variant:
	if (entity is Node2D or entity is Node3D) and entity.is_inside_tree():
		return entity.global_position
	return null


## For the function [code]visible[/code], in the trees' units. Any body but a character or a rigid
## one blocks the line. Override it for other rules.
func _is_visible(from: Vector3, to: Vector3) -> bool:
	return _sight.is_clear(from, to)


func _on_frame(kind: Stepping) -> void:
	if _core and kind == stepping:
		var is_idle := kind == Stepping.IDLE
		step(get_process_delta_time() if is_idle else get_physics_process_delta_time())
	elif _is_linking and kind == Stepping.IDLE and stepping == Stepping.MANUAL:
		_core.poll()


func _open() -> bool:
	if _core:
		return true
	var given := _pack if _pack else _read_pack()
	if given.problem:
		_report(null, given.problem)
		return false
	var library := _library_for(given)
	var core := EspalierPack._new_core()
	var types := library.for_native()
	var problem: Variant = core.open(self, given._bytes, types, random_seed, _Settings.pixels())
	if problem:
		_report(null, problem)
		return false
	_use(given, library)
	_core = core
	_is_linking = _Settings.value(_Settings.LINK) and core.has_method(&"dial")
	if _is_linking:
		var port: int = _Settings.value(_Settings.PORT)
		core.dial(_title(), port, _Settings.value(_Settings.WAIT), _Settings.value(_Settings.PAST))
	return true


func _use(pack: EspalierPack, library: _Library) -> void:
	_pack = pack
	_library = library
	_keys = _Spelling.new("key", pack._keys)
	_events = _Spelling.new("event", pack._events)


func _read_pack() -> EspalierPack:
	var path: String = pack_path if pack_path else _Settings.value(_Settings.PACK)
	if OS.has_feature("editor") and path == _Settings.value(_Settings.PACK):
		var doubt := _Freshness.doubt()
		if doubt:
			push_warning("Espalier: ", doubt)
	return EspalierPack.from_file(path)


func _library_for(given: EspalierPack) -> _Library:
	var library := _Library.new(given)
	for line in library.warnings:
		push_warning("Espalier: ", line)
	for line in library.errors:
		_report(null, line)
	return library


func _title() -> String:
	var game: String = ProjectSettings.get_setting("application/config/name")
	return game if game and name == &"Espalier" else ("%s %s" % [game, name]).strip_edges()


func _add(agent: EspalierAgent) -> bool:
	if not _open():
		agent.add_to_group(_WAITING)
		return false
	var presets := Array(agent.presets).filter(func(preset: String) -> bool: return preset != "")
	var id: Variant = _core.spawn(agent.tree, agent.get_actor(), presets)
	if id is String:
		agent.add_to_group(_WAITING)
		_report(agent, _with_offer(id, agent.tree, presets))
		return false
	_agents[id] = agent
	agent._bind(self, id)
	_sight.look_in(agent.get_actor())
	return true


func _remove(agent: EspalierAgent) -> void:
	var id := agent._id
	if _agents.get(id) != agent:
		return
	var core := _core
	var was_leaving := agent._is_leaving
	agent._is_leaving = true
	# Scripts may write keys as they exit: at the abort, or during a step at the despawn.
	core.abort(id)
	var taken: Variant = core.take_along(id)
	core.despawn(id)
	var later: Variant = core.take_along(id)
	_agents.erase(id)
	if is_instance_valid(agent):
		agent._is_leaving = was_leaving
		if agent._core:
			agent._kept.taken = later if later else taken
			agent._bind(null, -1)


func _rejoin(agent: EspalierAgent, keeps: bool) -> void:
	_remove(agent)
	if is_instance_valid(agent):
		if not keeps:
			agent._forget()
		agent._join()


func _admit_waiting() -> void:
	if not is_inside_tree():
		return
	for agent: EspalierAgent in get_tree().get_nodes_in_group(_WAITING):
		if agent.get_world() == self:
			agent.remove_from_group(_WAITING)
			agent._join()


# Adds to a refusal the name that may have been meant.
func _with_offer(problem: String, tree: String, presets: Array) -> String:
	if tree not in _pack.get_trees():
		return problem + _Spelling.offer(tree, _pack.get_trees())
	for preset: String in presets:
		if preset not in _pack.get_presets(tree):
			return problem + _Spelling.offer(preset, _pack.get_presets(tree))
	return problem


func _adopt_loaded(paths: Dictionary, resting: Array) -> void:
	var nodes := _SavedState.nodes_in(self, paths)
	var before := get_agents()
	for agent in before:
		agent._bind(null, -1)
	_agents.clear()
	_core.end_scripts()
	for id: int in _core.agents():
		var agent := nodes.get(id) as EspalierAgent
		if agent and not agent.is_active() and agent.get_world() == self:
			_agents[id] = agent
			agent._bind_loaded(self, id, id in resting)
			_sight.look_in(agent.get_actor())
		else:
			var path: Variant = paths.get(id, id)
			push_warning("Espalier: The saved agent %s has no node, and is dropped." % path)
			_core.despawn(id)
	for agent in before:
		if is_instance_valid(agent):
			agent._join()


func _tell_changes(changes: Dictionary) -> void:
	trees_changed.emit(
		_nodes_of(changes.tuned), _nodes_of(changes.swapped), _nodes_of(changes.missing)
	)


func _nodes_of(ids: Array) -> Array[EspalierAgent]:
	var nodes: Array[EspalierAgent] = []
	for id: int in ids:
		if id in _agents:
			nodes.append(_agents[id])
	return nodes


# A fault that comes on every step, or from every agent, is printed once.
func _report(agent: EspalierAgent, message: String) -> Error:
	if message not in _printed and _printed.size() < _MOST_PRINTED:
		_printed[message] = true
		push_error("Espalier: ", "%s: " % agent.get_path() if agent else "", message)
		if _printed.size() == _MOST_PRINTED:
			push_error("Espalier: No more faults are printed. The signal faulted still has them.")
	faulted.emit(agent, message)
	return FAILED


# The native library calls all those below.
func _make_code(type: String, agent_id: int, place: int) -> EspalierCode:
	var agent: EspalierAgent = _agents.get(agent_id)
	var code := _library.make(type) if agent else null
	if code:
		code.agent = agent
		code.actor = agent.get_actor()
		code._core = _core
		code._keys = _keys
		code._events = _events
		code._agent_id = agent_id
		code._place = place
	return code


func _bystanders() -> Array[Node]:
	return get_tree().get_nodes_in_group(BYSTANDERS)


func _on_signal(agent_id: int, signal_name: StringName) -> void:
	if agent_id in _agents:
		_agents[agent_id].signaled.emit(signal_name)


func _on_log(agent_id: int, message: String, level: EspalierCode.LogLevel) -> void:
	var agent: EspalierAgent = _agents.get(agent_id)
	if not agent:
		return
	var line := "%s: %s" % [agent.get_actor().name, message]
	if level >= EspalierCode.LogLevel.ERROR:
		push_error(line)
	elif level == EspalierCode.LogLevel.WARN:
		push_warning(line)
	elif level == EspalierCode.LogLevel.INFO:
		print(line)
	else:
		print_verbose(line)
	agent.logged.emit(message, level)


func _on_fault(agent_id: int, node: Variant, message: String) -> void:
	var place := ""
	if node:
		place = '%s "%s" in %s: ' % [node.type, node.name if node.name else node.id, node.tree]
	_report(_agents.get(agent_id), place + message)


func _on_trace(agent_id: int, event: Dictionary) -> void:
	if agent_id in _agents:
		_agents[agent_id].traced.emit(event)
