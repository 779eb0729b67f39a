@tool
extends RefCounted
## Brings the node types, the pack and the agents' warnings up to date.

const Freshness := preload("../internal/freshness.gd")
const Inspection := preload("../internal/inspection.gd")
const Settings := preload("../internal/settings.gd")
const TypesFiles := preload("types_files.gd")

## An editor setting, since the command's place differs from one computer to the next.
const COMMAND := "espalier/command"

## What the latest bake said, if it failed. The pack is then the last good one.
var bake_errors := ""

# The command and the files of the latest attempt.
var _tried := []
var _printed := PackedStringArray()


static func declare_setting() -> void:
	var settings := EditorInterface.get_editor_settings()
	if not settings.has_setting(COMMAND):
		settings.set_setting(COMMAND, "espalier")
	settings.set_initial_value(COMMAND, "espalier", false)
	settings.add_property_info(
		{"name": COMMAND, "type": TYPE_STRING, "hint": PROPERTY_HINT_GLOBAL_FILE}
	)


## With [param insists], it bakes and prints even if nothing has changed since the last time.
func run(insists: bool = false) -> void:
	if insists:
		_tried = []
		_printed = []
	Inspection.forget()
	var library := Inspection.library_for(EspalierPack.new())
	var lines := PackedStringArray()
	var folder: String = Settings.value(Settings.PROJECT)
	if Freshness.project_folder():
		lines = [TypesFiles.update(library.types), _bake()]
	elif folder:
		lines = ['%s has no espalier.json. See the setting "%s".' % [folder, Settings.PROJECT]]
	var files := EditorInterface.get_resource_filesystem().get_filesystem()
	lines.append_array(_twins_in(files, _paths_by_class(library)))
	while lines.erase(""):
		pass
	Inspection.project_warnings = lines
	for line in lines + library.errors:
		if line not in _printed:
			push_warning("Espalier: ", line)
	_printed = lines + library.errors
	for agent: EspalierAgent in Engine.get_main_loop().get_nodes_in_group(Inspection.GROUP):
		agent.update_configuration_warnings()


func _paths_by_class(library: Inspection.Library) -> Dictionary:
	var paths := {}
	for type in library.types:
		paths[library.types[type].class_title] = library.types[type].path
	return paths


# Of two scripts with one class_name, Godot takes either and says nothing until the other is opened.
func _twins_in(folder: EditorFileSystemDirectory, paths: Dictionary) -> PackedStringArray:
	var lines := PackedStringArray()
	for index in folder.get_file_count():
		var title := folder.get_file_script_class_name(index)
		var path := folder.get_file_path(index)
		if paths.get(title, path) != path:
			var words := [paths[title], path, title]
			lines.append('%s and %s both have "class_name %s". Only the first runs.' % words)
	for index in folder.get_subdir_count():
		lines.append_array(_twins_in(folder.get_subdir(index), paths))
	return lines


# Gives why the pack cannot be trusted, if anything.
func _bake() -> String:
	var command: String = EditorInterface.get_editor_settings().get_setting(COMMAND)
	var now := Freshness.state()
	if _tried != [command, now]:
		bake_errors = ""
		var pack := ProjectSettings.globalize_path(Settings.value(Settings.PACK))
		var output := []
		if _execute(command, ["bake", Freshness.project_folder(), "--out", pack], output) == 0:
			now.pack = Freshness.state().pack
			Freshness.note_good(now)
		elif _execute(command, ["--version"], []) == 0:
			bake_errors = "The pack was not baked.\n" + "".join(output).strip_edges()
		_tried = [command, now]
	return bake_errors if bake_errors else Freshness.doubt(now)


func _execute(command: String, arguments: Array, output: Array) -> int:
	if command.is_empty():
		return -1
	# On Windows, the command is a batch file.
	if OS.get_name() == "Windows":
		return OS.execute("cmd.exe", ["/c", "call", command] + arguments, output, true)
	return OS.execute(command, arguments, output, true)
