extends "../suite.gd"


func test_the_autoload_steps_an_agent_once_a_physics_frame_unless_the_game_is_paused() -> void:
	var agents: Array[EspalierAgent] = [EspalierAgent.new(), EspalierAgent.new()]
	agents[1].process_mode = Node.PROCESS_MODE_ALWAYS
	await get_tree().process_frame
	for agent in agents:
		agent.tree = "keys.bt.json"
		add_child(agent)
	await _physics_frames(3)
	get_tree().paused = true
	await _physics_frames(2)
	get_tree().paused = false
	await _physics_frames(1)
	same(agents.map(func(it: EspalierAgent) -> int: return roundi(it.get_clock() * 60)), [4, 6])


func test_an_interval_and_a_budget_thin_out_turns() -> void:
	var slow := spawn("count")
	slow.interval = 1.0
	steps(8)
	same(slow.get_key(&"turns"), 2)
	slow.free()
	var pair := [spawn("count"), spawn("count")]
	world.budget = 1
	steps(2)
	same([pair[0].get_key(&"turns"), pair[1].get_key(&"turns")], [1, 1])


func test_a_new_tree_keeps_the_keys_and_a_wrong_one_changes_nothing() -> void:
	expect_complaint('no tree "gone.bt.json"')
	var agent := spawn("count")
	steps(1)
	agent.tree = "gone.bt.json"
	same([agent.tree, Diary.take()], ["count.bt.json", "enter"])
	agent.tree = "keys.bt.json"
	same([Diary.take(), agent.get_key(&"turns")], ["aborted", 1])


func test_a_reload_tunes_a_running_script_in_place() -> void:
	var agent := spawn("count")
	var changes := _noted_changes()
	steps(2)
	same(world.reload(EspalierPack.from_file("res://tuned.pack")), OK)
	steps(3)
	same([Diary.take(), agent.get_key(&"turns"), changes], ["enter", 5, [[agent], [], []]])


func test_a_reload_of_another_shape_starts_over() -> void:
	var agent := spawn("count")
	var changes := _noted_changes()
	steps(2)
	world.reload(EspalierPack.from_file("res://reshaped.pack"))
	steps(1)
	same([Diary.take(), changes], ["enter; aborted; enter", [[], [agent], []]])


func test_a_script_that_does_not_fit_the_pack_is_named() -> void:
	expect_complaint('count.gd exports "up_to" as another type')
	expect_complaint('count.gd does not export "haste"')
	expect_complaint('no code for the task "Count"')
	world.pack_path = "res://unfit.pack"
	same(spawn("count").is_active(), false)


func test_a_missing_or_damaged_pack_is_refused() -> void:
	expect_complaint("There is no pack at res://gone.pack")
	expect_complaint("damaged")
	world.pack_path = "res://gone.pack"
	same(spawn("count").is_active(), false)
	world.pack_path = ""
	var agent := spawn("count")
	same(world.reload(EspalierPack.from_bytes(world._pack._bytes.slice(0, -9))), FAILED)
	steps(1)
	same(agent.get_key(&"turns"), 1)


func test_an_agent_that_could_not_run_starts_at_a_reload() -> void:
	expect_complaint("There is no pack")
	expect_complaint('no tree "nap.bt.json"')
	world.pack_path = "res://gone.pack"
	var agents := [spawn("count"), spawn("nap")]
	world.reload(EspalierPack.from_file("res://tuned.pack"))
	same([agents[0].is_active(), agents[1].is_active()], [true, false])
	world.reload(EspalierPack.from_file("res://ai/ai.pack"))
	same(agents[1].is_active(), true)


func test_a_wrong_tree_or_preset_is_answered_with_the_likely_one() -> void:
	expect_complaint('Did you mean "count.bt.json"?')
	expect_complaint('no preset "rich". Did you mean "Rich"?')
	spawn("res://ai/count")
	spawn("keys", Node.new(), ["rich"])
	same(world.get_agents().size(), 0)


func test_a_seed_that_comes_too_late_is_refused() -> void:
	expect_complaint("random_seed must be set before")
	world.random_seed = 3
	spawn("count")
	world.random_seed = 4
	same(world.random_seed, 3)


func test_a_save_loads_into_a_new_scene_with_its_nodes_and_enters_scripts_again() -> void:
	var agent := spawn("count", _named("Guard"))
	agent.squad = "Night"
	agent.set_key(&"friend", spawn("keys", _named("Cook")).get_actor())
	steps(2)
	var saved := var_to_bytes(world.save_state())
	world.free()
	set_up()
	var cook := spawn("keys", _named("Cook")).get_actor()
	var late := spawn("keys", _named("Latecomer"))
	agent = spawn("nap", _named("Guard"))
	steps(1)
	same(world.load_state(bytes_to_var(saved)), OK)
	same([agent.tree, agent.squad, agent.get_clock()], ["count.bt.json", "Night", 0.5])
	same([agent.get_key(&"friend"), agent.get_key(&"turns"), late.is_active()], [cook, 2, true])
	steps(1)
	same(Diary.take(), "enter; aborted; enter")


func test_a_save_from_a_pause_menu_leaves_only_the_paused_agents_paused() -> void:
	var agents := [spawn("keys"), spawn("keys")]
	agents[0].paused = true
	get_tree().paused = true
	var saved := world.save_state()
	get_tree().paused = false
	agents[0].paused = false
	world.load_state(saved)
	steps(1)
	same([agents[0].paused, agents[0].get_clock(), agents[1].get_clock()], [true, 0.0, 0.25])


func test_a_saved_agent_with_no_node_is_dropped() -> void:
	expect_complaint("The saved agent Node/Agent has no node")
	var agent := spawn("count")
	steps(1)
	var saved := world.save_state()
	agent.free()
	same([world.load_state(saved), world.get_agents().size()], [OK, 0])


func test_a_damaged_save_changes_nothing() -> void:
	expect_complaint("damaged")
	expect_complaint("no saved state")
	var agent := spawn("count")
	var saved := world.save_state()
	agent.set_key(&"friend", self)
	steps(1)
	saved.save = saved.save.slice(0, -5)
	same([world.load_state(saved), world.load_state({"save": 1})], [FAILED, FAILED])
	steps(1)
	same([Diary.take(), agent.get_key(&"friend")], ["enter", self])


func test_a_recording_is_written_as_it_goes_and_names_the_actors() -> void:
	spawn("count", _named("Guard"))
	same(world.start_recording("res://test.espalier-recording"), OK)
	steps(5)
	var bytes := FileAccess.get_file_as_bytes("res://test.espalier-recording")
	contains(bytes.hex_encode(), "Guard".to_utf8_buffer().hex_encode())
	world.stop_recording()
	steps(5)
	same(FileAccess.get_file_as_bytes("res://test.espalier-recording"), bytes)


func test_a_game_that_starts_with_a_stale_pack_says_so() -> void:
	expect_complaint("may be stale, since count.bt.json has changed")
	var path := "res://ai/count.bt.json"
	var text := FileAccess.get_file_as_string(path)
	FileAccess.open(path, FileAccess.WRITE).store_string(text.replace("turns", "laps"))
	same(spawn("count").is_active(), true)
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func _named(given: String) -> Node:
	var node := Node.new()
	node.name = given
	return node


func _noted_changes() -> Array:
	var lists := []
	world.trees_changed.connect(
		func(tuned: Array, swapped: Array, missing: Array) -> void:
			lists.assign([tuned, swapped, missing])
	)
	return lists


func _physics_frames(count: int) -> void:
	for _frame in count:
		await get_tree().physics_frame
