@tool
class_name Player
extends Node2D
## Walks by itself until a key is pressed.

const SPEED := 5.0 * Ground.METRE
const REACH := 2.0 * Ground.METRE
const FULL_HEALTH := 100.0
const COLOR := Color("2fb380")

var health := FULL_HEALTH
var has_shield_up := false

var _is_steered := false
var _time := 0.0
# These two fade from 1 to 0.
var _swing := 0.0
var _pain := 0.0


func _physics_process(delta: float) -> void:
	if Engine.is_editor_hint() or Espalier.is_held():
		return
	_time += delta
	has_shield_up = Input.is_key_pressed(KEY_SHIFT)
	if _is_steered:
		position = Ground.keep_inside(position + _steering() * SPEED * delta)
	else:
		position = Vector2(9 * sin(_time * 0.15), 4 * sin(_time * 0.3)) * Ground.METRE
	_swing = move_toward(_swing, 0, 4 * delta)
	_pain = move_toward(_pain, 0, 4 * delta)
	queue_redraw()


func _unhandled_key_input(event: InputEvent) -> void:
	_is_steered = true
	if not event.is_action_pressed(&"ui_select"):
		return
	_swing = 1.0
	for raider: Raider in get_tree().get_nodes_in_group(&"raiders"):
		if position.distance_to(raider.position) <= REACH:
			raider.take_hit(position)


func _draw() -> void:
	draw_circle(Vector2.ZERO, REACH, Color(COLOR, 0.3 * _swing))
	draw_circle(Vector2.ZERO, 15, COLOR.lerp(Color.WHITE, _pain), true, -1, true)
	if has_shield_up:
		draw_circle(Vector2.ZERO, 21, Color("8fc7ff"), false, 3, true)
	draw_rect(Rect2(-20, -32, 40, 5), Color(0, 0, 0, 0.5))
	draw_rect(Rect2(-20, -32, 40 * health / FULL_HEALTH, 5), COLOR)


func hurt(damage: float, by: Node) -> void:
	print("%s hits the player for %d." % [by.name, damage])
	_pain = 1.0
	health = health - damage if health > damage else FULL_HEALTH


func _steering() -> Vector2:
	var letters := Vector2(
		int(Input.is_physical_key_pressed(KEY_D)) - int(Input.is_physical_key_pressed(KEY_A)),
		int(Input.is_physical_key_pressed(KEY_S)) - int(Input.is_physical_key_pressed(KEY_W))
	)
	var arrows := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	return (letters + arrows).limit_length()
