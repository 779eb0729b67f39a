@tool
extends RefCounted
## Whether the project's pack is behind its sources. Only a bake can tell for sure, so this notes
## what the sources held when the pack was last known to be good.

const Settings := preload("settings.gd")

const _NOTE := "res://.godot/espalier_sources.cfg"
const _ENDINGS: Array[String] = [".bt.json", ".keys.json", ".nodes.json", ".lua"]
# The members that no pack holds, and those under which any name is the designer's own.
const _UNBAKED: Array[String] = [
	"$schema", "comment", "detached", "layout", "notes", "origin", "silence",
	"group", "help", "icon", "summary",
]
const _FREE_NAMES: Array[String] = ["params", "keys", "values", "set", "from"]
# In seconds. Version control writes the pack and its sources in any order.
const _SLACK := 2


## The Espalier project's folder, or nothing if the setting names none.
static func project_folder() -> String:
	var given: String = Settings.value(Settings.PROJECT)
	var folder := ProjectSettings.globalize_path(given)
	if folder.is_relative_path():
		folder = ProjectSettings.globalize_path("res://").path_join(folder)
	var is_project := given and FileAccess.file_exists(folder.path_join("espalier.json"))
	return folder.simplify_path() if is_project else ""


## The paths, from the project's folder, of the files that go into its pack.
static func source_paths() -> PackedStringArray:
	var paths := PackedStringArray()
	var root := project_folder()
	var folders: Array = [""] if root else []
	while folders:
		var folder: String = folders.pop_back()
		var listing := DirAccess.open(root.path_join(folder))
		if not listing or (folder and listing.file_exists("espalier.json")):
			continue
		for file in listing.get_files():
			if not file.begins_with(".") and _ENDINGS.any(file.ends_with):
				paths.append(folder.path_join(file))
		for inner in listing.get_directories():
			if not (inner.begins_with(".") or inner == "node_modules" or listing.is_link(inner)):
				folders.append(folder.path_join(inner))
	paths.sort()
	return paths


## The pack and its sources as they are now.
static func state() -> Dictionary:
	var root := project_folder()
	var sources := {}
	for path in source_paths():
		sources[path] = _digest(root.path_join(path))
	var pack: String = Settings.value(Settings.PACK)
	var exists := FileAccess.file_exists(pack)
	var stamp := [FileAccess.get_md5(pack), FileAccess.get_modified_time(pack)] if exists else []
	return {"pack": stamp, "sources": sources}


static func note_good(good: Dictionary) -> void:
	var note := ConfigFile.new()
	note.set_value("", "good", good)
	note.save(_NOTE)


## Why the pack may be stale, or nothing.
static func doubt(now: Dictionary = state()) -> String:
	if not now.pack or not project_folder():
		return ""
	var note := ConfigFile.new()
	note.load(_NOTE)
	var good: Dictionary = note.get_value("", "good", {})
	var is_same_pack: bool = good.get("pack") == now.pack
	var changed := _differing(good.get("sources", {}), now.sources)
	if not is_same_pack:
		changed = changed.filter(_newer(now).has)
	if changed.is_empty():
		if not is_same_pack:
			note_good(now)
		return ""
	return (
		"%s may be stale, since %s has changed. Bake it again. Godot does that by itself if its "
		% [Settings.value(Settings.PACK), changed[0]]
		+ 'editor setting "espalier/command" names the espalier command.'
	)


static func _differing(before: Dictionary, after: Dictionary) -> Array:
	var differs := func(path: String) -> bool: return before.get(path) != after.get(path)
	return before.merged(after).keys().filter(differs)


static func _newer(now: Dictionary) -> Array:
	var root := project_folder()
	var is_newer := func(path: String) -> bool:
		return FileAccess.get_modified_time(root.path_join(path)) > now.pack[1] + _SLACK
	return now.sources.keys().filter(is_newer)


# Neither spacing nor comments nor the places of cards change a pack.
static func _digest(path: String) -> String:
	var text := FileAccess.get_file_as_string(path)
	var json := JSON.new()
	if json.parse(text) == OK and json.data is Dictionary:
		_strip(json.data)
		text = JSON.stringify(json.data, "", false, true)
	return text.md5_text()


static func _strip(value: Variant) -> void:
	if value is Array:
		for item: Variant in value:
			_strip(item)
	elif value is Dictionary:
		for member: String in value.keys():
			if member in _UNBAKED:
				value.erase(member)
			elif member not in _FREE_NAMES or value[member] is Array:
				_strip(value[member])
