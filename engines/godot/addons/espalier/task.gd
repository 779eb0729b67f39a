class_name EspalierTask
extends EspalierCode
## A task of the game's own. Write either [method _tick], or [method _run], which may await.
##
## Each entry has a new object, which is let go when the task ends. An aborted [method _run]
## therefore never comes back from its [code]await[/code], unless something else holds the object,
## as a lambda may. Then ask [method EspalierCode.is_active].

## The task was cut short. It comes just before [method _exit].
signal aborted
signal _turned(delta: float)

## A function that stops at a script error returns 0, which is none of these.
enum Status { SUCCESS = 1, FAILURE, RUNNING }

const _TIMER_SLACK := 1e-6

var _because := ""
var _is_under_way := false
var _result: int = Status.RUNNING


## For a task to return: a failure, with a clause that the debugger puts after "because".
func fail(because: String) -> Status:
	_because = because
	return Status.FAILURE


## For [method _run] to await. It gives the seconds that the agent's next turn covers.
func next_turn() -> float:
	return await _turned


## For [method _run] to await. Unlike a timer, it stands while the agent is paused or held.
func wait(seconds: float) -> void:
	var left := seconds
	while left > _TIMER_SLACK:
		left -= await next_turn()


## Called on entry, and on the first turn after a load.
func _enter() -> void:
	pass


## Called on each of the agent's turns, with the seconds that the turn covers.
func _tick(delta: float) -> Status:
	if _is_under_way:
		_turned.emit(delta)
	else:
		_is_under_way = true
		_follow_run()
	return _result as Status


## Called once for each entry. The task ends at the first turn at which this has returned.
func _run() -> Status:
	return Status.SUCCESS


## Called once for each entry. Under a Priority, the next task's [method _enter] comes first.
func _exit(_ending: Ending) -> void:
	pass


func _follow_run() -> void:
	@warning_ignore("redundant_await")
	var result: Variant = await _run()
	_result = result if result is int else 0


func _begin() -> void:
	_enter()


func _end(ending: Ending, has_keys: bool) -> void:
	if not has_keys:
		_core = null
	if ending == Ending.ABORTED:
		aborted.emit()
	_exit(ending)
	_core = null
