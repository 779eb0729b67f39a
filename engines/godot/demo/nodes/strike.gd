class_name Strike
extends EspalierTask
## Winds up, and then hurts the target.

@export_custom(KEY, "read entity") var target: StringName
@export_range(0, 50, 1, "or_greater") var damage := 10.0
@warning_ignore("shadowed_global_identifier")
@export_range(0, 10, 0.1, "or_greater", "suffix:m") var range := 2.0
@export_range(0, 5, 0.1, "or_greater", "suffix:s") var seconds := 0.6


func _run() -> Status:
	var raider := actor as Raider
	raider.aim = get_key(target)
	await wait(seconds)
	var victim: Player = get_key(target)
	if not victim:
		return fail("the target was gone")
	var gap := raider.position.distance_to(victim.position) / Ground.METRE
	if gap > range:
		return fail("the target was %.1f m away" % gap)
	victim.hurt(damage, raider)
	return Status.SUCCESS


func _exit(_ending: Ending) -> void:
	(actor as Raider).aim = null
