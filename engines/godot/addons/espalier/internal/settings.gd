@tool
extends RefCounted
## The add-on's project settings.

const PROJECT := "espalier/project"
const PACK := "espalier/pack"
const PIXELS := "espalier/pixels_per_metre"
const LINK := "espalier/link/enabled"
const PORT := "espalier/link/port"
const WAIT := "espalier/link/wait"
const PAST := "espalier/link/past"

# Of each: its default, its hint and its hint's text.
const _ALL := {
	PROJECT: ["res://ai", PROPERTY_HINT_DIR, ""],
	PACK: ["res://ai/ai.pack", PROPERTY_HINT_SAVE_FILE, "*.pack"],
	PIXELS: [1.0, PROPERTY_HINT_RANGE, "1,256,1,or_greater,suffix:px"],
	LINK: [false, PROPERTY_HINT_NONE, ""],
	PORT: [7439, PROPERTY_HINT_RANGE, "1,65535"],
	WAIT: [0.0, PROPERTY_HINT_RANGE, "0,30,0.5,or_greater,suffix:s"],
	PAST: [0, PROPERTY_HINT_RANGE, "0,1000,1,or_greater,suffix:events"],
}


static func value(setting: String) -> Variant:
	if ProjectSettings.has_setting(setting):
		return ProjectSettings.get_setting_with_override(setting)
	return _ALL[setting][0]


static func pixels() -> float:
	var given: float = value(PIXELS)
	return given if given > 0.0 else 1.0


## Shows them in the editor's Project Settings.
static func declare() -> void:
	for setting: String in _ALL:
		var about: Array = _ALL[setting]
		if not ProjectSettings.has_setting(setting):
			ProjectSettings.set_setting(setting, about[0])
		ProjectSettings.set_initial_value(setting, about[0])
		ProjectSettings.set_as_basic(setting, true)
		ProjectSettings.add_property_info(
			{"name": setting, "type": typeof(about[0]), "hint": about[1], "hint_string": about[2]}
		)
