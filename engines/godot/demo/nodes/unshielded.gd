class_name Unshielded
extends EspalierCondition
## Passes unless the target is holding up its shield.

@export_custom(KEY, "read entity") var target: StringName


func _test() -> bool:
	var player: Player = get_key(target)
	return not (player and player.has_shield_up)
