extends SceneTree
## Plays the jobs of `npm run conform` as a game would. docs/conformance.md gives the rows.
## Usage: godot --headless -s conform.gd -- JOBS RESULTS

const Rows := preload("rows.gd")

var _world: EspalierWorld
var _agents: Array[EspalierAgent] = []
var _rows := []


func _process(_delta: float) -> bool:
	var files := OS.get_cmdline_user_args()
	var jobs: Array = bytes_to_var(FileAccess.get_file_as_bytes(files[0]))
	FileAccess.open(files[1], FileAccess.WRITE).store_buffer(var_to_bytes(jobs.map(_play)))
	return true


func _play(job: Dictionary) -> Dictionary:
	_world = EspalierWorld.new()
	_world.stepping = EspalierWorld.Stepping.MANUAL
	_world.random_seed = job["seed"]
	_world.reload(EspalierPack.from_bytes(job.pack))
	root.add_child(_world)
	_agents.clear()
	for number in int(job.get("agents", 1)):
		_add_agent(job, number)
	var is_sound := _agents[0].is_active() and ("load" not in job or _load(job["load"]))
	var played := _take_steps(job) if is_sound else {}
	_world.free()
	return played


func _add_agent(job: Dictionary, number: int) -> void:
	var agent := EspalierAgent.new()
	agent.tree = job.tree
	agent.presets = job.get("presets", [])
	agent.squad = "squad" if "agents" in job else ""
	agent.traced.connect(_note.bind([number] if "agents" in job else []))
	# An actor with no position, as the cases want.
	var actor := Node.new()
	actor.add_child(agent)
	_world.add_child(actor)
	_agents.append(agent)


func _load(save: PackedByteArray) -> bool:
	var state := _world.save_state()
	state.save = save
	return _world.load_state(state) == OK


# It gives no trace if the add-on refuses something.
func _take_steps(job: Dictionary) -> Dictionary:
	var trace := []
	while _world.get_steps() < job.steps:
		var step := _world.get_steps()
		var is_traced: bool = step >= job.get("traceFrom", 0)
		_trace_all(is_traced)
		if "reload" in job and job.reload.step == step:
			if _world.reload(EspalierPack.from_bytes(job.reload.pack)) != OK:
				return {}
		for input: Dictionary in job.get("inputs", []):
			if input.step == step and not _apply(input):
				return {}
		_world.step(job.dt)
		if is_traced:
			trace.append(_take_rows())
	var played := {"trace": trace}
	if job.get("saves", false):
		played.save = _world.save_state().save
	_trace_all(true)
	for agent in _agents:
		agent.free()
	trace.append(_take_rows())
	return played


func _apply(input: Dictionary) -> bool:
	var agent := _agents[int(input.get("agent", 0))]
	var values: Dictionary = input.get("set", {})
	for key: String in values:
		if not agent.set_key(key, values[key]):
			return false
	if input.get("send"):
		agent.send(input.send)
	if "pause" in input:
		agent.paused = input.pause
	if "interval" in input:
		agent.interval = input.interval
	if "stepAlone" in input:
		agent.step(input.stepAlone)
	return true


func _trace_all(is_on: bool) -> void:
	for agent in _agents:
		agent.tracing = is_on


func _note(event: Dictionary, start: Array) -> void:
	var row := Rows.of(event)
	if row:
		_rows.append(start + row)


func _take_rows() -> Array:
	var taken := _rows
	_rows = []
	return taken
