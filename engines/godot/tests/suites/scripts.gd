extends "../suite.gd"


func test_each_agent_has_its_own_task_which_enters_ticks_and_exits() -> void:
	var first := spawn("count")
	steps(2)
	var second := spawn("count")
	steps(1)
	same([first.get_key(&"turns"), second.get_key(&"turns")], [3, 1])
	same(Diary.take(), "enter; success; enter")
	second.abort()
	same(Diary.take(), "aborted")


func test_exported_properties_take_the_parameters_in_godots_types() -> void:
	spawn("show")
	steps(1)
	var given := [false, 0.1, "héllo", 5, "right", Vector2(30, 40), Vector3(0.1, 2, 3)]
	same(Diary.take(), str(given + [[Vector2(10, 20)], PackedStringArray(["a"]), PI]))


func test_an_awaiting_task_writes_through_its_subtrees_mapping_and_ends_at_its_next_turn() -> void:
	var agent := spawn("fetch")
	steps(3)
	agent.get_actor().name = "Apple"
	same([agent.get_key(&"basket"), task_of(agent)], ["Apple", "fetch"])
	steps(1)
	same([Diary.take(), task_of(agent)], ["enter; wrote; success", "idle"])


func test_a_task_says_why_it_failed_after_an_await() -> void:
	var agent := spawn("fetch")
	var causes := []
	steps(1)
	agent.tracing = true
	agent.traced.connect(func(event: Dictionary) -> void: causes.append(event.get("cause")))
	agent.get_actor().name = "Dropped"
	steps(1)
	contains(causes, "it was dropped")


func test_an_aborted_task_is_told_and_does_not_come_back_from_its_await() -> void:
	var agent := spawn("fetch")
	steps(1)
	agent.abort()
	agent.get_actor().name = "Apple"
	same(Diary.take(), "enter; told; aborted")


func test_an_aborted_task_that_is_kept_alive_can_write_nothing() -> void:
	var agent := spawn("fetch")
	agent.get_actor().set_meta(&"keeps", true)
	steps(1)
	agent.abort()
	agent.get_actor().name = "Apple"
	same([Diary.take(), agent.is_key_set(&"basket")], ["enter; told; aborted; too late", false])


func test_wait_goes_by_the_agents_clock_and_signals_reach_the_agent() -> void:
	var agent := spawn("nap")
	agent.signaled.connect(Diary.note)
	agent.logged.connect(func(message: String, _level: int) -> void: Diary.note(message))
	steps(4)
	agent.paused = true
	steps(9)
	same(Diary.take(), "enter")
	agent.paused = false
	steps(1)
	same(Diary.take(), "Woke; slept; success")


func test_a_task_that_is_aborted_in_a_wait_leaks_nothing() -> void:
	var agent := spawn("nap")
	steps(3)
	var dream: WeakRef = agent.get_actor().get_meta(&"dream")
	same(dream.get_ref() == null, false)
	agent.abort()
	same(dream.get_ref() == null, true)


func test_a_condition_observes_its_keys_and_a_service_runs_at_its_interval() -> void:
	var agent := spawn("watch")
	steps(1)
	agent.set_key(&"level", 9)
	steps(3)
	same(Diary.take(), "watch; 0.0; 0.5")
	agent.set_key(&"limit", 10)
	steps(1)
	same([Diary.take(), task_of(agent)], ["unwatch", "idle"])


func test_a_tree_with_missing_code_is_refused_by_name_and_the_others_run() -> void:
	expect_complaint('no code for the task "Unwritten". Give each a script with that class_name')
	same([spawn("unwritten").is_active(), spawn("count").is_active()], [false, true])


func test_a_script_error_fails_its_task_and_names_the_node() -> void:
	expect_complaint("Out of bounds")
	expect_complaint('Misbehave "error" in error.bt.json: Its script gave no Status')
	var agent := spawn("error")
	steps(1)
	same([Diary.take(), task_of(agent)], ["enter; failure", "idle"])


func test_a_script_error_after_an_await_fails_its_task() -> void:
	expect_complaint("Out of bounds")
	expect_complaint("Its script gave no Status")
	var agent := spawn("late error")
	steps(1)
	agent.get_actor().name = "Now"
	steps(1)
	same(Diary.take(), "enter; failure")


func test_godots_own_failed_is_a_failure() -> void:
	spawn("failed")
	steps(1)
	same(Diary.take(), "enter; failure")


func test_a_tick_that_awaits_is_told_to_use_run() -> void:
	expect_complaint("To await, write _run")
	spawn("await")
	world.faulted.connect(func(_agent: EspalierAgent, message: String) -> void: Diary.note(message))
	steps(1)
	contains(Diary.take(), "To await, write _run")


func test_a_task_may_free_or_remove_its_own_actor() -> void:
	spawn("free")
	var actor := spawn("leave").get_actor()
	var other := spawn("count")
	steps(2)
	same(Diary.take(), "enter; aborted; enter; aborted; enter")
	same([world.get_agents(), other.get_key(&"turns")], [[other], 2])
	actor.free()


func test_a_task_may_take_the_whole_world_out_of_the_scene() -> void:
	spawn("end world")
	spawn("count")
	steps(1)
	same([Diary.take(), world.get_agents().size()], ["enter; aborted", 0])
	world.free()


func test_a_step_from_inside_a_step_is_refused() -> void:
	expect_complaint("cannot be called from a node")
	spawn("step")
	steps(1)
	same(world.get_steps(), 1)
