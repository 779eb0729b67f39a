class_name FindEnemy
extends EspalierService
## Writes the player to a key while the player is near.

const SIGHT := 12.0 * Ground.METRE

@export_custom(KEY, "write entity") var into: StringName


func _serve(_elapsed: float) -> void:
	var player: Player = actor.get_tree().get_first_node_in_group(&"player")
	if player and player.position.distance_to((actor as Raider).position) <= SIGHT:
		set_key(into, player)
	else:
		clear_key(into)
