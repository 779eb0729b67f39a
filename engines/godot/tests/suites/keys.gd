extends "../suite.gd"


func test_keys_give_back_what_they_took() -> void:
	var agent := spawn("keys")
	var values := {
		&"on": true,
		&"ammo": 3,
		&"range": 0.1,
		&"word": "Grüße",
		&"mood": "Angry",
		&"spot": Vector2(0.1, 7),
		&"place": Vector3(0.1, 2, 3),
		&"foe": self,
		&"route": [Vector2(1, 2)],
		&"crowd": [self, world],
		&"made": Vector3.UP,
		&"made_node": world,
	}
	for key: StringName in values:
		same([agent.set_key(key, values[key]), agent.get_key(key)], [true, values[key]])
	same(agent.get_key_names().size(), values.size())


func test_an_unset_key_is_zero_and_a_missing_one_null() -> void:
	var agent := spawn("keys")
	agent.set_key(&"ammo", 3)
	agent.clear_key(&"ammo")
	same([&"ammo", &"spot", &"mood", &"nothing"].map(agent.get_key), [0, Vector2(), "Calm", null])
	same(agent.is_key_set(&"ammo"), false)


func test_a_value_that_does_not_fit_is_refused() -> void:
	expect_complaint("does not take")
	var agent := spawn("keys")
	var ring := []
	ring.append(ring)
	for wrong: Variant in ["text", self, Color.RED, {}, ring, Vector2()]:
		same(agent.set_key(&"ammo", wrong), false)
	same(agent.set_key(&"mood", "Sleepy"), false)
	ring.clear()


func test_a_slip_in_a_name_is_warned_of_and_a_name_of_the_games_own_is_not() -> void:
	expect_complaint('No tree has the key "amo". Did you mean "ammo"?')
	expect_complaint('No tree has the key "rnage". Did you mean "range"?')
	expect_complaint('No tree has the key "toSpot". Did you mean "to_spot"?')
	expect_complaint('No tree has the event "hit". Did you mean "Hit"?')
	var agent := spawn("keys")
	for key: StringName in [&"amo", &"ammo2", &"loot", &"of"]:
		same(agent.set_key(key, 1), true)
	same([agent.get_key(&"rnage"), agent.is_key_set(&"toSpot")], [null, false])
	for event: StringName in [&"hit", &"Thunder"]:
		agent.send(event)


func test_a_freed_node_reads_as_null_and_is_nowhere() -> void:
	var agent := spawn("measure", Node2D.new())
	var foe := Node2D.new()
	add_child(foe)
	agent.set_key(&"foe", foe)
	foe.free()
	for _other in 200:
		var other := Node.new()
		agent.set_key(&"other", other)
		other.free()
	steps(1)
	same([agent.get_key(&"foe"), is_nan(agent.get_key(&"gap"))], [null, true])


func test_distances_in_2d_are_in_metres() -> void:
	var agent := spawn("measure", Node2D.new())
	var foe := Node2D.new()
	foe.position = Vector2(30, 40)
	add_child(foe)
	agent.set_key(&"foe", foe)
	agent.set_key(&"spot", Vector2(0, 20))
	steps(1)
	same([agent.get_key(&"gap"), agent.get_key(&"to_spot")], [5.0, 2.0])


func test_in_3d_a_wall_blocks_sight_and_a_character_does_not() -> void:
	var agent := spawn("measure", Node3D.new())
	agent.set_key(&"foe", _with_box(CharacterBody3D.new(), Vector3(0, 6, 8)))
	await _settle()
	same([agent.get_key(&"gap"), agent.get_key(&"sees")], [10.0, true])
	_with_box(StaticBody3D.new(), Vector3(0, 3, 4))
	await _settle()
	same(agent.get_key(&"sees"), false)


func test_in_2d_a_wall_blocks_sight() -> void:
	var agent := spawn("measure", Node2D.new())
	var foe := Node2D.new()
	foe.position.x = 100
	add_child(foe)
	agent.set_key(&"foe", foe)
	await _settle()
	same(agent.get_key(&"sees"), true)
	var wall := StaticBody2D.new()
	wall.position.x = 50
	wall.shape_owner_add_shape(wall.create_shape_owner(wall), RectangleShape2D.new())
	add_child(wall)
	await _settle()
	same(agent.get_key(&"sees"), false)


func test_keys_may_be_set_before_the_agent_enters_the_scene() -> void:
	var agent := EspalierAgent.new()
	agent.tree = "keys.bt.json"
	agent.set_key(&"ammo", 4)
	world.add_child(agent)
	same([agent.is_active(), agent.get_key(&"ammo")], [true, 4])


func test_presets_apply_and_a_squad_shares_its_keys() -> void:
	var first := spawn("keys", Node.new(), ["Rich"])
	var second := spawn("keys")
	first.squad = "Pair"
	second.squad = "Pair"
	first.send(&"Hit")
	same([first.get_key(&"ammo"), second.get_key(&"mood")], [50, "Angry"])


func _with_box(body: PhysicsBody3D, place: Vector3) -> Node3D:
	body.position = place
	body.shape_owner_add_shape(body.create_shape_owner(body), BoxShape3D.new())
	add_child(body)
	return body


func _settle() -> void:
	for _frame in 2:
		await get_tree().physics_frame
	steps(2)
