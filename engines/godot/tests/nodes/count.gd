class_name Count
extends NotingTask
## Counts its turns
## into a key.
##
## This paragraph is for programmers.

## Where the count goes.
@export_custom(KEY, "write int") var into: StringName
@export_range(1, 99, 1, "suffix:turns") var up_to := 3

var _count := 0


func _tick(_delta: float) -> Status:
	_count += 1
	set_key(into, _count)
	return Status.RUNNING if _count < up_to else Status.SUCCESS
