@tool
extends Node
## What a test has at hand. scripts/godot/test-trees.ts has the trees.

var world: EspalierWorld

var _failures := PackedStringArray()
var _expected_complaints := PackedStringArray()
var _checks := 0


func set_up() -> void:
	world = EspalierWorld.new()
	world.stepping = EspalierWorld.Stepping.MANUAL
	add_child(world)
	Diary.take()


## An agent of the tree of that name, in the world, under its actor.
func spawn(tree: String, actor: Node = Node.new(), presets: Array = []) -> EspalierAgent:
	var agent := EspalierAgent.new()
	agent.name = "Agent"
	agent.tree = tree + ".bt.json"
	agent.presets = presets
	actor.add_child(agent)
	world.add_child(actor, true)
	return agent


func steps(count: int, delta: float = 0.25) -> void:
	for _step in count:
		world.step(delta)


func task_of(agent: EspalierAgent) -> String:
	var nodes := agent.get_running_nodes()
	return nodes[-1].id if nodes else ""


func same(got: Variant, wanted: Variant) -> void:
	_checks += 1
	if typeof(got) != typeof(wanted) or got != wanted:
		_failures.append("Check %d gave %s, not %s." % [_checks, var_to_str(got), wanted])


func contains(text: Variant, part: String) -> void:
	same(part if part in str(text) else str(text), part)


## Godot must log an error or a warning with these words during the test.
func expect_complaint(part: String) -> void:
	_expected_complaints.append(part)


func failures_given(complaints: PackedStringArray) -> PackedStringArray:
	var all := _failures.duplicate()
	for line in complaints:
		if not Array(_expected_complaints).any(line.contains):
			all.append("Godot complained: " + line)
	for part in _expected_complaints:
		if part not in "\n".join(complaints):
			all.append("Godot did not complain of: " + part)
	if _checks == 0:
		all.append("It checked nothing.")
	return all
