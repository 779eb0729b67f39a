@tool
extends "../suite.gd"
## For Godot's editor, in a project that has a copy of watch.gd.

const Inspection := preload("res://addons/espalier/internal/inspection.gd")
const Upkeep := preload("res://addons/espalier/editor/upkeep.gd")


func set_up() -> void:
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame


func test_a_copied_script_that_has_kept_its_class_name_is_named() -> void:
	expect_complaint('both have "class_name Watch"')
	Upkeep.new().run()
	for file: String in ["watch.gd", "watch_copy.gd"]:
		contains(Inspection.project_warnings, file)
