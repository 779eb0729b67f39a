extends RefCounted
## Lines of sight, in the physics space of the latest actor that has one.

const Settings := preload("settings.gd")

# A World2D, a World3D or null.
var _space: Resource


func look_in(actor: Node) -> void:
	if not actor.is_inside_tree():
		return
	if actor is Node2D:
		_space = actor.get_viewport().find_world_2d()
	elif actor is Node3D:
		_space = actor.get_viewport().find_world_3d()


func is_clear(from: Vector3, to: Vector3) -> bool:
	if _space is World3D:
		return _meets_no_wall(PhysicsRayQueryParameters3D.create(from, to))
	if _space is World2D:
		var start := Vector2(from.x, from.y) * Settings.pixels()
		var end := Vector2(to.x, to.y) * Settings.pixels()
		return _meets_no_wall(PhysicsRayQueryParameters2D.create(start, end))
	return false


func _meets_no_wall(ray: RefCounted) -> bool:
	var passed: Array[RID] = []
	var hit: Dictionary = _space.direct_space_state.intersect_ray(ray)
	while hit and _is_creature(hit.collider):
		passed.append(hit.rid)
		ray.exclude = passed
		hit = _space.direct_space_state.intersect_ray(ray)
	return hit.is_empty()


func _is_creature(body: Object) -> bool:
	return (
		body is CharacterBody2D
		or body is CharacterBody3D
		or body is RigidBody2D
		or body is RigidBody3D
	)
