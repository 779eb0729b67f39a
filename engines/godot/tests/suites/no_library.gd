extends "../suite.gd"
## For a project whose native library is missing.


func test_a_missing_library_is_named_and_agents_do_nothing() -> void:
	expect_complaint("native library is missing")
	var agent := spawn("count")
	steps(1)
	same([agent.is_active(), world.save_state()], [false, {}])
