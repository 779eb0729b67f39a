class_name Nap
extends NotingTask


func _run() -> Status:
	var dream := RefCounted.new()
	actor.set_meta(&"dream", weakref(dream))
	await next_turn()
	await wait(0.75)
	emit(&"Woke")
	log_message("slept", LogLevel.DEBUG)
	return Status.SUCCESS
