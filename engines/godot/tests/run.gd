@tool
extends SceneTree
## Runs each `test_` function of the suites that are named after `--`. A test fails if Godot logs an
## error or a warning that it did not expect.

const Suite := preload("suite.gd")


class Complaints:
	extends Logger

	var lines := PackedStringArray()

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_notifies: bool,
		_type: int,
		_traces: Array[ScriptBacktrace]
	) -> void:
		lines.append(code + rationale)


func _initialize() -> void:
	await process_frame
	var complaints := Complaints.new()
	OS.add_logger(complaints)
	var passed := 0
	var tried := 0
	for path in OS.get_cmdline_user_args():
		var source: GDScript = load(path)
		for function in source.get_script_method_list():
			if function.name.begins_with("test_"):
				tried += 1
				passed += int(await _passes(source.new(), function.name, complaints))
	OS.remove_logger(complaints)
	print("%d of %d tests pass." % [passed, tried])
	quit(0 if passed == tried and tried > 0 else 1)


func _passes(suite: Suite, test: String, complaints: Complaints) -> bool:
	root.add_child(suite)
	await suite.set_up()
	complaints.lines.clear()
	await suite.call(test)
	root.remove_child(suite)
	var failures := suite.failures_given(complaints.lines)
	suite.free()
	print("FAIL " if failures else "ok   ", test.trim_prefix("test_").replace("_", " "))
	for line in failures:
		print("FAIL   ", line)
	return failures.is_empty()
