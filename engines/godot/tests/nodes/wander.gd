class_name Wander
extends EspalierTask
## Moves its actor under the node that the game has named, and counts its exits.


func _tick(_delta: float) -> Status:
	if actor.has_meta(&"goal") and actor.get_parent() != actor.get_meta(&"goal"):
		actor.reparent(actor.get_meta(&"goal"))
	return Status.RUNNING


func _exit(_ending: Ending) -> void:
	set_key(&"farewells", get_key(&"farewells") + 1)
