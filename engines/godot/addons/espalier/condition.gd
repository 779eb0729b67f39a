class_name EspalierCondition
extends EspalierCode
## A condition of the game's own. Write [method _test].
##
## It observes the keys that its parameters name. An agent keeps its object until it leaves the
## scene, or a save is loaded.


## Whether the branch may run. It must not await.
func _test() -> bool:
	return true
