class_name EspalierService
extends EspalierCode
## A service of the game's own. Write [method _serve]. Each entry has a new object.

## Its branch was cut short. It comes just before [method _exit].
signal aborted


## Called as its branch is entered, and before its first run after a load.
func _enter() -> void:
	pass


## Called at its interval, with the seconds since it last ran. It may await, and the tree does not
## wait for it.
func _serve(_elapsed: float) -> void:
	pass


## Called once for each entry.
func _exit(_ending: Ending) -> void:
	pass


func _begin() -> void:
	_enter()


func _end(ending: Ending, has_keys: bool) -> void:
	if not has_keys:
		_core = null
	if ending == Ending.ABORTED:
		aborted.emit()
	_exit(ending)
	_core = null
