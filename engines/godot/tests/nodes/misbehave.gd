class_name Misbehave
extends NotingTask

@export_enum("error", "late error", "await", "free", "leave", "step", "end world", "failed")
var how := "error"


func _tick(delta: float) -> Status:
	match how:
		"error":
			Diary.note([][int(delta) + 1])
		"late error":
			return super(delta)
		"await":
			await actor.renamed
		"free":
			actor.free()
		"leave":
			actor.get_parent().remove_child(actor)
		"step":
			agent.get_world().step(1.0)
		"end world":
			agent.get_world().get_parent().remove_child(agent.get_world())
		"failed":
			return int(FAILED) as Status
	return Status.RUNNING


func _run() -> Status:
	await actor.renamed
	Diary.note([][actor.get_child_count()])
	return Status.SUCCESS
