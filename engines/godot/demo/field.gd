extends Node2D
## Saves, loads and records the fight, and says how it stands.

const SAVE := "user://squad.save"
const RECORDING := "user://squad.espalier-recording"

var _news := ""
var _is_recording := false

@onready var _player: Player = $Player
@onready var _status: Label = $Status


func _process(_delta: float) -> void:
	var raider: Raider = get_tree().get_first_node_in_group(&"raiders")
	var link := "Held by the debugger" if Espalier.is_held() else "Linked to Espalier"
	var parts := PackedStringArray(
		["Health %d" % _player.health, "Squad: %s" % raider.agent.get_key(&"mood")]
	)
	if Espalier.is_linked():
		parts.append(link)
	parts.append(_news)
	_status.text = "      ".join(parts)


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if not key or not key.pressed or key.echo:
		return
	match key.keycode:
		KEY_F5:
			_save()
		KEY_F9:
			_load()
		KEY_R:
			_toggle_recording()


func _save() -> void:
	var places := {}
	for fighter: Node2D in get_tree().get_nodes_in_group(&"fighters"):
		places[get_path_to(fighter)] = fighter.position
	var game := {"places": places, "health": _player.health, "ai": Espalier.save_state()}
	var file := FileAccess.open(SAVE, FileAccess.WRITE)
	_news = "Saved" if file and file.store_var(game) else "The game could not be saved"


func _load() -> void:
	var file := FileAccess.open(SAVE, FileAccess.READ)
	var game: Variant = file.get_var() if file else null
	if game is not Dictionary or Espalier.load_state(game.ai) != OK:
		_news = "There is no save to load"
		return
	for path: NodePath in game.places:
		get_node(path).position = game.places[path]
	_player.health = game.health
	_news = "Loaded"


func _toggle_recording() -> void:
	if _is_recording:
		Espalier.stop_recording()
		_is_recording = false
		_news = "Recorded to " + ProjectSettings.globalize_path(RECORDING)
	else:
		_is_recording = Espalier.start_recording(RECORDING) == OK
		_news = "Recording" if _is_recording else "This build cannot record"
