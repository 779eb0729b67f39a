class_name Approach
extends EspalierTask
## Walks straight to an entity.

@export_custom(KEY, "read entity") var target: StringName
@export_range(0, 10, 0.1, "or_greater", "suffix:m/s") var speed := 3.0
@export_range(0, 10, 0.1, "or_greater", "suffix:m") var within := 1.0
@export var follow := false


func _tick(delta: float) -> Status:
	var raider := actor as Raider
	var goal: Node2D = get_key(target)
	if not goal:
		return fail("it has no target")
	raider.face(goal.global_position)
	if raider.position.distance_to(goal.position) <= within * Ground.METRE:
		return Status.RUNNING if follow else Status.SUCCESS
	raider.position = raider.position.move_toward(goal.position, speed * Ground.METRE * delta)
	return Status.RUNNING
