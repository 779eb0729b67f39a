extends "../suite.gd"
## Agents that leave the scene tree, and come back.


func test_a_reparented_agent_is_aborted_and_keeps_its_keys_in_any_world() -> void:
	var agent := spawn("keys", Node.new(), ["Rich"])
	var values := {
		&"word": "Grüße",
		&"mood": "Angry",
		&"spot": Vector2(5, 70),
		&"foe": self,
		&"crowd": [world, self],
		&"made": Vector3.UP,
	}
	for key: StringName in values:
		agent.set_key(key, values[key])
	agent.clear_key(&"ammo")
	steps(2)
	for place: Node in [_under(world, Node.new()), _under(self, EspalierWorld.new())]:
		agent.get_actor().reparent(place)
		same(values.keys().map(agent.get_key), values.values())
		same([agent.is_key_set(&"ammo"), agent.get_clock(), task_of(agent)], [false, 0.5, ""])
	same(world.get_agents().size(), 0)


func test_a_cooldown_and_the_types_of_a_dynamic_subtrees_keys_outlast_a_reparent() -> void:
	var agent := spawn("roam")
	agent.signaled.connect(Diary.note)
	steps(3)
	agent.set_key(&"ammo", 7)
	agent.set_key(&"mood", "Angry")
	agent.set_key(&"route", [])
	agent.get_actor().reparent(_under(world, Node.new()))
	steps(3)
	same([Diary.take(), task_of(agent)], ["Shout", "idle"])
	same([&"ammo", &"mood", &"route"].map(agent.get_key), [7, "Angry", []])


func test_what_a_script_writes_as_it_exits_is_kept_even_if_it_moved_its_own_actor() -> void:
	var agent := spawn("wander")
	steps(1)
	agent.get_actor().reparent(_under(world, Node.new()))
	same(agent.get_key(&"farewells"), 1)
	agent.get_actor().set_meta(&"goal", world)
	steps(3)
	same([agent.get_key(&"farewells"), task_of(agent), world.get_agents()], [2, "wander", [agent]])


func test_a_pooled_agent_can_be_read_and_written_and_outlasts_its_target() -> void:
	var agent := spawn("keys", Node.new(), ["Rich"])
	var foe := Node.new()
	agent.set_key(&"foe", foe)
	agent.set_key(&"crowd", [foe, self])
	agent.set_key(&"on", true)
	steps(1)
	world.remove_child(agent.get_actor())
	foe.free()
	agent.set_key(&"word", "pooled")
	agent.clear_key(&"on")
	for is_back: bool in [false, true]:
		if is_back:
			world.add_child(agent.get_actor())
		same([&"ammo", &"foe", &"word"].map(agent.get_key), [50, null, "pooled"])
		same([agent.get_key(&"crowd"), agent.is_key_set(&"on")], [[null, self], false])
		same([agent.get_key_names().size(), agent.get_clock()], [10, 0.25])
		same(agent.is_active(), is_back)


func test_an_agent_that_comes_back_takes_its_squads_keys() -> void:
	var pair := [spawn("keys"), spawn("keys")]
	for agent: EspalierAgent in pair:
		agent.squad = "Pair"
	world.remove_child(pair[0].get_actor())
	pair[1].send(&"Hit")
	world.add_child(pair[0].get_actor())
	same([pair[0].get_key(&"mood"), pair[1].get_key(&"mood")], ["Angry", "Angry"])


func test_a_reset_starts_afresh_with_the_presets_in_or_out_of_the_scene() -> void:
	var agent := spawn("keys")
	agent.set_key(&"on", true)
	steps(1)
	agent.presets = ["Rich"]
	agent.reset()
	same([agent.get_key(&"ammo"), agent.get_key(&"on"), agent.get_clock()], [50, false, 0.0])
	agent.set_key(&"ammo", 1)
	world.remove_child(agent.get_actor())
	agent.reset()
	world.add_child(agent.get_actor())
	await get_tree().process_frame
	same(agent.get_key(&"ammo"), 50)


func test_presets_that_come_too_late_are_warned_of() -> void:
	expect_complaint("Its new presets have not been applied")
	var agent := spawn("keys")
	await get_tree().process_frame
	agent.presets = ["Rich"]
	await get_tree().process_frame
	same(agent.get_key(&"ammo"), 0)


func test_another_actor_becomes_the_trees_self() -> void:
	var agent := spawn("measure", Node3D.new())
	agent.set_key(&"foe", _under(self, Node3D.new()))
	var body: Node3D = _under(self, Node3D.new())
	body.position.x = 4
	agent.actor = body
	steps(1)
	same(agent.get_key(&"gap"), 4.0)


func _under(parent: Node, node: Node) -> Node:
	parent.add_child(node)
	return node
