@tool
extends EditorExportPlugin
## Puts the packs into an exported game, which Godot would leave out as they are no resources.

const Inspection := preload("../internal/inspection.gd")
const Settings := preload("../internal/settings.gd")
const Upkeep := preload("upkeep.gd")

const _SOURCES: Array[String] = [
	".bt.json", ".keys.json", ".nodes.json", ".scene.json", ".scenario.json", "/espalier.json"
]

var _upkeep: Upkeep
var _added := PackedStringArray()
var _scripts_to_come := PackedStringArray()


func _init(upkeep: Upkeep) -> void:
	_upkeep = upkeep


func _get_name() -> String:
	return "Espalier"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _to: String, _flags: int) -> void:
	_upkeep.run(true)
	var path: String = Settings.value(Settings.PACK)
	var pack := Inspection.pack_at(path)
	var errors := Inspection.project_warnings + Inspection.code_problems(pack, pack.get_trees())
	if pack.problem:
		errors.append(pack.problem)
	for line in errors:
		_complain(line)
	_added = []
	_scripts_to_come = []
	var types := Inspection.library_for(pack).types
	for packed: Dictionary in pack._types:
		if packed.name in types:
			_scripts_to_come.append(types[packed.name].path)
	_add_pack(path)
	_add_packs_under("res://")


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	var project: String = Settings.value(Settings.PROJECT)
	var is_source := project and path.begins_with(project) and _SOURCES.any(path.ends_with)
	if is_source or path in _added:
		skip()
	_scripts_to_come.erase(path)


# No scene depends on a node's script, so a preset that picks scenes leaves it out.
func _export_end() -> void:
	for path in _scripts_to_come:
		_complain("The trees need %s, which was not exported. Add it to the preset." % path)


func _complain(line: String) -> void:
	get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Espalier", line)


func _add_packs_under(folder: String) -> void:
	var listing := DirAccess.open(folder)
	if not listing or listing.file_exists(".gdignore"):
		return
	for file in listing.get_files():
		if file.ends_with(".pack"):
			_add_pack(folder.path_join(file))
	for inner in listing.get_directories():
		if not inner.begins_with(".") and not listing.is_link(inner):
			_add_packs_under(folder.path_join(inner))


func _add_pack(path: String) -> void:
	var pack := Inspection.pack_at(path)
	if not pack.problem and path not in _added:
		_added.append(path)
		add_file(path, pack._bytes, false)
