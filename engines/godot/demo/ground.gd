@tool
class_name Ground
extends Node2D

## In pixels, as the project setting espalier/pixels_per_metre has it.
const METRE := 36.0
const BOUNDS := Rect2(Vector2(-16, -10) * METRE, Vector2(32, 20) * METRE)


static func keep_inside(point: Vector2) -> Vector2:
	var inner := BOUNDS.grow(-METRE / 2)
	return point.clamp(inner.position, inner.end)


func _draw() -> void:
	draw_rect(BOUNDS, Color("1b2622"))
	for x in 16:
		for y in range(x % 2, 10, 2):
			var corner := BOUNDS.position + Vector2(x, y) * 2 * METRE
			draw_rect(Rect2(corner, Vector2.ONE * 2 * METRE), Color("1e2a25"))
