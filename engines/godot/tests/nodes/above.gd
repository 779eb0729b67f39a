class_name Above
extends EspalierCondition

@export var what: StringName
@export var limit := 0.0


func _test() -> bool:
	return get_key(what) > limit
