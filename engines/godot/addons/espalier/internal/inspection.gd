@tool
extends RefCounted
## What the editor offers for an agent, and warns of.

const Library := preload("library.gd")
const Settings := preload("settings.gd")

## In the editor, every agent is in this group.
const GROUP := &"_espalier_agents"
const NO_WORLD := "Enable the Espalier plugin, or put an EspalierWorld above the agent."

## What the plugin has found wrong with the project as a whole.
static var project_warnings := PackedStringArray()

static var _packs: Dictionary[String, EspalierPack] = {}
static var _libraries: Dictionary[EspalierPack, Library] = {}


## For when a pack, a script or a setting may have changed.
static func forget() -> void:
	_packs.clear()
	_libraries.clear()


static func pack_at(path: String) -> EspalierPack:
	if path not in _packs:
		_packs[path] = EspalierPack.from_file(path)
	return _packs[path]


static func library_for(pack: EspalierPack) -> Library:
	if pack not in _libraries:
		_libraries[pack] = Library.new(pack)
	return _libraries[pack]


static func offer_choices(agent: EspalierAgent, property: Dictionary) -> void:
	match property.name:
		"tree":
			property.hint = PROPERTY_HINT_ENUM_SUGGESTION
			property.hint_string = ",".join(_pack_of(agent).get_trees())
		"presets":
			var names := ",".join(_pack_of(agent).get_presets(agent.tree))
			property.hint = PROPERTY_HINT_TYPE_STRING
			property.hint_string = "%d/%d:%s" % [TYPE_STRING, PROPERTY_HINT_ENUM, names]
		"squad":
			property.hint = PROPERTY_HINT_ENUM_SUGGESTION
			property.hint_string = ",".join(_squads_near(agent))


static func warnings_for(agent: EspalierAgent) -> PackedStringArray:
	var lines := project_warnings.duplicate()
	if not (agent.get_world() or ProjectSettings.has_setting("autoload/Espalier")):
		lines.append("This agent has no world. " + NO_WORLD)
	var pack := _pack_of(agent)
	if pack.problem:
		lines.append(pack.problem)
	elif agent.tree.is_empty():
		lines.append("Pick a tree for this agent.")
	elif agent.tree not in pack.get_trees():
		lines.append('The pack has no tree "%s" that an agent can run.' % agent.tree)
	else:
		for preset in agent.presets:
			if preset and preset not in pack.get_presets(agent.tree):
				lines.append('%s has no preset "%s".' % [agent.tree, preset])
		lines.append_array(code_problems(pack, [agent.tree]))
	return lines


## What keeps these trees from running, as far as scripts go.
static func code_problems(pack: EspalierPack, trees: PackedStringArray) -> PackedStringArray:
	var library := library_for(pack)
	var lines := PackedStringArray()
	for tree in trees:
		for type in pack._needed_types(tree):
			if not library.can_play(type):
				lines.append('%s needs a sound script with "class_name %s".' % [tree, type])
	return lines + library.errors if lines else lines


static func _pack_of(agent: EspalierAgent) -> EspalierPack:
	var world := agent.get_world()
	return pack_at(world.pack_path if world and world.pack_path else Settings.value(Settings.PACK))


static func _squads_near(agent: EspalierAgent) -> PackedStringArray:
	var names := {}
	if agent.is_inside_tree():
		for other: EspalierAgent in agent.get_tree().get_nodes_in_group(GROUP):
			names[other.squad] = true
	names.erase("")
	return PackedStringArray(names.keys())
