class_name ShowAll
extends EspalierTask

enum Gait { WALK, RUN = 5 }

const TYPE = "Show"

@export var flag := true
@export var ratio := 0.1
@export var words := "hello"
@export var gait := Gait.WALK
@export_enum("left", "right") var side := "right"
@export var spot := Vector2(1, 20)
@export var place := Vector3(0.1, 2, 3)
@export var route: Array[Vector2] = []
@export var tags := PackedStringArray(["a"])
@export_range(0, 360, 1, "radians_as_degrees") var turn := PI / 2


func _tick(_delta: float) -> Status:
	Diary.note([flag, ratio, words, gait, side, spot, place, route, tags, turn])
	return Status.RUNNING
