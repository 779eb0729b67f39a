@tool
class_name Diary
extends Object
## What the tests' nodes have done.

static var _lines := PackedStringArray()


static func note(line: Variant) -> void:
	_lines.append(str(line))


static func take() -> String:
	var all := "; ".join(_lines)
	_lines.clear()
	return all
