class_name NotingTask
extends EspalierTask
## A base for other tasks, and so no node type itself.


func _enter() -> void:
	Diary.note("enter")


func _exit(ending: Ending) -> void:
	Diary.note(Ending.find_key(ending).to_lower())
