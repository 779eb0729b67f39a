class_name Above
extends EspalierCondition

const OBSERVES = ["level"]

@export var limit := 0.0


func _test() -> bool:
	return get_key(&"level") > limit
