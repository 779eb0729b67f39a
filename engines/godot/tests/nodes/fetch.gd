class_name Fetch
extends NotingTask

@export_custom(KEY, "write string") var into: StringName


func _run() -> Status:
	aborted.connect(Diary.note.bind("told"))
	if actor.has_meta(&"keeps"):
		actor.set_meta(&"keeps", self)
	await actor.renamed
	Diary.note("wrote" if set_key(into, actor.name) else "too late")
	return fail("it was dropped") if actor.name == &"Dropped" else Status.SUCCESS
