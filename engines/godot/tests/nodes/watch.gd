class_name Watch
extends EspalierService


func _enter() -> void:
	Diary.note("watch")


func _serve(elapsed: float) -> void:
	Diary.note(elapsed)


func _exit(_ending: Ending) -> void:
	Diary.note("unwatch")
