@tool
class_name Raider
extends Node2D
## A body for an agent, which decides all that it does.

const ELBOW_ROOM := 1.6 * Ground.METRE

@export var color := Color("d9604c")
@export_range(3, 8) var corners := 4

## What it is about to strike, or null.
var aim: Node2D

var _heading := 0.0

@onready var agent: EspalierAgent = $Agent


func _physics_process(_delta: float) -> void:
	if Engine.is_editor_hint():
		return
	queue_redraw()
	if Espalier.is_held():
		return
	for other: Node2D in get_tree().get_nodes_in_group(&"fighters"):
		var away := position - other.position
		var room := ELBOW_ROOM if other is Raider else Ground.METRE
		if other != self and away.length() < room:
			var push := away.normalized() * (room - away.length()) / 4
			position = Ground.keep_inside(position + push)


func _draw() -> void:
	if is_instance_valid(aim):
		draw_dashed_line(Vector2.ZERO, to_local(aim.global_position), color, 2, 6, true, true)
	var outline := PackedVector2Array()
	for corner in corners + 1:
		outline.append(Vector2.from_angle(_heading + TAU * corner / corners) * 17)
	draw_colored_polygon(outline.slice(1), color)
	draw_polyline(outline, color.lightened(0.3), 1.5, true)
	var font := ThemeDB.fallback_font
	draw_string(font, Vector2(-70, 34), _caption(), HORIZONTAL_ALIGNMENT_CENTER, 140, 13)


func face(point: Vector2) -> void:
	_heading = global_position.angle_to_point(point)


func take_hit(from: Vector2) -> void:
	position = Ground.keep_inside(position + from.direction_to(position) * Ground.METRE)
	agent.send(&"Hit")


func _caption() -> String:
	if Engine.is_editor_hint():
		return name
	for node in agent.get_running_nodes():
		if node.kind == "task":
			return node.name
	return ""
