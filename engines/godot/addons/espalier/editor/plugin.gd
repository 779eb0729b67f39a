@tool
extends EditorPlugin

const Export := preload("export.gd")
const Inspection := preload("../internal/inspection.gd")
const Settings := preload("../internal/settings.gd")
const Upkeep := preload("upkeep.gd")

const _AUTOLOAD := "Espalier"
const _MENU_ITEM := "Espalier: Update Node Types and Bake"

var _upkeep := Upkeep.new()
var _export := Export.new(_upkeep)
# Changes come in bursts, and a saved script is compiled a moment later.
var _delay := Timer.new()


func _init() -> void:
	_delay.one_shot = true
	_delay.autostart = true
	_delay.wait_time = 0.5
	_delay.timeout.connect(_refresh)
	add_child(_delay)


func _enter_tree() -> void:
	Settings.declare()
	Upkeep.declare_setting()
	add_export_plugin(_export)
	add_tool_menu_item(_MENU_ITEM, _refresh.bind(true))
	for cause in _causes():
		cause.connect(_refresh_soon)
	resource_saved.connect(_on_resource_saved)


func _exit_tree() -> void:
	resource_saved.disconnect(_on_resource_saved)
	for cause in _causes():
		cause.disconnect(_refresh_soon)
	remove_tool_menu_item(_MENU_ITEM)
	remove_export_plugin(_export)
	Inspection.forget()


func _enable_plugin() -> void:
	add_autoload_singleton(_AUTOLOAD, (EspalierWorld as Script).resource_path)


func _disable_plugin() -> void:
	remove_autoload_singleton(_AUTOLOAD)


# Godot asks this before it runs the game, which false prevents.
func _build() -> bool:
	_upkeep.run()
	if _upkeep.bake_errors:
		push_error("Espalier: ", _upkeep.bake_errors)
	return _upkeep.bake_errors.is_empty()


func _causes() -> Array[Signal]:
	return [
		EditorInterface.get_resource_filesystem().filesystem_changed,
		EditorInterface.get_editor_settings().settings_changed,
		ProjectSettings.settings_changed,
		get_tree().root.focus_entered,
	]


func _on_resource_saved(resource: Resource) -> void:
	if resource is Script:
		_refresh_soon()


func _refresh_soon() -> void:
	_delay.start()


func _refresh(insists: bool = false) -> void:
	if EditorInterface.get_resource_filesystem().is_scanning():
		_refresh_soon()
		return
	_upkeep.run(insists)
	var shown := EditorInterface.get_inspector().get_edited_object() as EspalierAgent
	if shown:
		shown.notify_property_list_changed()
