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

# A function that stops at a script error returns 0, which is none of these. Godot's FAILED is 1.
## What a task answers.
enum Status { FAILURE = 1, SUCCESS, RUNNING }

const _TIMER_SLACK := 1e-6

var _because := ""
var _is_under_way := false
var _result: int = Status.RUNNING
var _countdowns: Array[Countdown] = []
# When this object goes, Godot frees the locals of only those suspended calls that are still held.
var _suspended := []


## For a task to return: a failure, with a clause that the debugger puts after "because".
func fail(because: String) -> Status:
	_because = because
	return Status.FAILURE


## For [method _run] to await. It gives the seconds that the agent's next turn covers.
func next_turn() -> Signal:
	return _turned


## For [method _run] to await. Unlike a timer, it stands while the agent is paused or held.
func wait(seconds: float) -> Signal:
	var countdown := Countdown.new()
	countdown.left = seconds
	_countdowns.append(countdown)
	return countdown.ended


## Called on entry, and on the first turn after a load.
func _enter() -> void:
	pass


## Called on each of the agent's turns, with the seconds that the turn covers.
func _tick(delta: float) -> Status:
	if _is_under_way:
		_go_on(delta)
	else:
		_is_under_way = true
		_start_run()
	return _result as Status


## Called once for each entry. The task ends at the first turn at which this has returned.
func _run() -> Status:
	return Status.SUCCESS


## Called once for each entry. Under a Priority, the next task's [method _enter] comes first.
func _exit(_ending: Ending) -> void:
	pass


func _start_run() -> void:
	# Only through an array does GDScript hand over a suspended call without awaiting it.
	var answer: Variant = [null].map(_run.unbind(1))[0]
	if answer is Object:
		_suspended.append(answer)
		answer.completed.connect(_finish)
	else:
		_finish(answer)


func _go_on(delta: float) -> void:
	var under_way := _countdowns.duplicate()
	_turned.emit(delta)
	for countdown: Countdown in under_way:
		countdown.left -= delta
		if countdown.left <= _TIMER_SLACK and _core:
			_countdowns.erase(countdown)
			countdown.ended.emit()


func _finish(answer: Variant) -> void:
	_result = answer if answer is int else 0


func _hold_awaiters(awaited: Signal) -> void:
	for connection: Dictionary in awaited.get_connections():
		var id: int = connection.callable.get_object_id()
		if id != get_instance_id():
			_suspended.append(instance_from_id(id))


func _begin() -> void:
	_enter()


func _end(ending: Ending, has_keys: bool) -> void:
	if not has_keys:
		_core = null
	if ending == Ending.ABORTED:
		aborted.emit()
	_exit(ending)
	_core = null
	_hold_awaiters(_turned)
	for countdown in _countdowns:
		_hold_awaiters(countdown.ended)


class Countdown:
	signal ended

	var left := 0.0
