extends "../suite.gd"
## For a project that has a script which Godot cannot read, and one that exports a colour.


func test_scripts_that_cannot_be_used_are_named_and_the_others_run() -> void:
	for part: String in ["Parse Error", "Parse error"]:
		expect_complaint(part)
	expect_complaint("unwritten.gd has an error")
	expect_complaint('paint.gd exports "tint", which no tree can give')
	expect_complaint('no code for the task "Unwritten"')
	same([spawn("unwritten").is_active(), spawn("count").is_active()], [false, true])
