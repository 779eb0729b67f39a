@tool
extends "../suite.gd"
## These run inside Godot's editor, in order. The first leaves the pack that the other suites play.

const Freshness := preload("res://addons/espalier/internal/freshness.gd")
const Upkeep := preload("res://addons/espalier/editor/upkeep.gd")

const DESIGNERS := "res://ai/designer.nodes.json"
const TREE := "res://ai/count.bt.json"
const PACK := "res://ai/ai.pack"

var _upkeep := Upkeep.new()


func set_up() -> void:
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame


func test_new_scripts_become_node_types_and_the_pack_is_baked() -> void:
	_upkeep.run()
	var types := _types_in("res://ai/godot.nodes.json")
	same(types.keys(), ["Above", "Count", "Fetch", "Misbehave", "Show", "Wander", "Watch"])
	same(types.Count.help, "Counts its turns into a key.")
	var into := {"name": "into", "type": "key", "help": "Where the count goes."}
	same(types.Count.params[0], into.merged({"access": "write", "accepts": ["int"]}))
	var up_to := {"name": "up_to", "type": "int", "unit": "turns"}
	same(types.Count.params[1], up_to.merged({"min": 1.0, "max": 99.0, "default": 3.0}))
	var defaults: Array = types.Show.params.map(func(it: Dictionary) -> Variant: return it.default)
	same(defaults.slice(0, 6), [true, 0.1, "hello", "Walk", "right", [0.1, 2.0]])
	same(defaults.slice(6), [[0.1, 2.0, 3.0], [], ["a"], 90.0])
	same(EspalierPack.from_file(PACK).get_presets("keys.bt.json"), PackedStringArray(["Rich"]))


func test_a_designers_words_and_stand_ins_are_kept() -> void:
	expect_complaint('Removed {"name":"gone"')
	var file: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(DESIGNERS))
	var before := _types_in(DESIGNERS)
	file.nodes[0].params = [{"name": "gone", "type": "bool"}]
	_write(DESIGNERS, JSON.stringify(file, "", false))
	_upkeep.run()
	same(_types_in(DESIGNERS), before)
	same([before.Nap.title, before.Nap.standIn], ["Doze off", {"seconds": 1.5}])


func test_a_file_of_types_that_cannot_be_read_is_left_alone() -> void:
	expect_complaint("designer.nodes.json is not plain JSON")
	expect_complaint("The pack was not baked")
	var text := FileAccess.get_file_as_string(DESIGNERS)
	_write(DESIGNERS, "<<<<<<< ours\n" + text)
	_upkeep.run()
	same(FileAccess.get_file_as_string(DESIGNERS), "<<<<<<< ours\n" + text)
	same("Nap" in _types_in("res://ai/godot.nodes.json"), false)
	_write(DESIGNERS, text)


func test_the_inspector_offers_the_packs_trees_and_presets_and_the_scenes_squads() -> void:
	_upkeep.run()
	_agent("count.bt.json").squad = "Night watch"
	var agent := _agent("keys.bt.json")
	var hints := {}
	for property in agent.get_property_list():
		hints[property.name] = property.hint_string
	contains(hints.tree, "count.bt.json,")
	same([hints.presets, hints.squad, _warnings(agent)], ["4/2:Rich", "Night watch", ""])


func test_an_agent_warns_of_what_would_keep_it_from_running() -> void:
	_upkeep.run()
	contains(_warnings(_agent("")), "Pick a tree")
	contains(_warnings(_agent("gone.bt.json")), 'no tree "gone.bt.json"')
	contains(_warnings(_agent("unwritten.bt.json")), '"class_name Unwritten"')
	var agent := _agent("keys.bt.json")
	agent.presets = ["Poor"]
	contains(_warnings(agent), 'no preset "Poor"')


func test_an_edit_is_baked_and_an_error_keeps_the_last_good_pack() -> void:
	expect_complaint("The pack was not baked")
	var text := FileAccess.get_file_as_string(TREE)
	var good := FileAccess.get_md5(PACK)
	_write(TREE, text.replace('"Count"', '"Cuont"'))
	_upkeep.run()
	contains(_warnings(_agent("count.bt.json")), "Cuont")
	same(FileAccess.get_md5(PACK), good)
	_write(TREE, text.replace("turns", "laps"))
	_upkeep.run()
	same([FileAccess.get_md5(PACK) == good, _upkeep.bake_errors], [false, ""])
	_write(TREE, text)
	_upkeep.run()
	same(FileAccess.get_md5(PACK), good)


func test_with_no_command_an_edit_is_warned_of_but_comments_and_moved_cards_are_not() -> void:
	expect_complaint("may be stale")
	var settings := EditorInterface.get_editor_settings()
	var text := FileAccess.get_file_as_string(TREE)
	settings.set_setting(Upkeep.COMMAND, "no-such-command")
	var remarked := text.replace('"id":', '"comment":"Counts.","id":')
	_write(TREE, remarked.trim_suffix("}") + ',"layout":{"":[1,2]}}')
	_upkeep.run()
	same(_warnings(_agent("count.bt.json")), "")
	for edit: Array in [["turns", "laps"], ['"into"', '"comment":1,"into"']]:
		_write(TREE, text.replace(edit[0], edit[1]))
		_upkeep.run()
		contains(_warnings(_agent("count.bt.json")), "may be stale, since count.bt.json has")
	_write(TREE, text)
	settings.set_setting(Upkeep.COMMAND, "espalier")
	same(Freshness.doubt(), "")


func test_play_is_stopped_by_a_broken_tree() -> void:
	expect_complaint("The pack was not baked")
	var text := FileAccess.get_file_as_string(TREE)
	var plugin: EditorPlugin = load("res://addons/espalier/editor/plugin.gd").new()
	_write(TREE, text.replace('"Count"', '"Cuont"'))
	same(plugin._build(), false)
	_write(TREE, text)
	same(plugin._build(), true)
	plugin.free()


func test_the_plugin_brings_its_autoload_and_takes_it_away() -> void:
	_upkeep.run()
	EditorInterface.set_plugin_enabled("espalier", false)
	contains(_warnings(_agent("count.bt.json")), "Enable the Espalier plugin")
	EditorInterface.set_plugin_enabled("espalier", true)
	same(_warnings(_agent("count.bt.json")), "")


func _agent(tree: String) -> EspalierAgent:
	var agent := EspalierAgent.new()
	agent.tree = tree
	add_child(agent)
	return agent


func _warnings(agent: EspalierAgent) -> String:
	return "\n".join(agent._get_configuration_warnings())


func _types_in(path: String) -> Dictionary:
	var types := {}
	for node: Dictionary in JSON.parse_string(FileAccess.get_file_as_string(path)).nodes:
		types[node.type] = node
	return types


func _write(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
