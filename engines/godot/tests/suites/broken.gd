extends "../suite.gd"
## For a project that has a script which Godot cannot read, two with exports that no tree can
## give, one with a misspelt function, and two with one name.


func test_scripts_that_cannot_be_used_are_named_and_the_others_run() -> void:
	for part: String in ["Parse Error", "Parse error"]:
		expect_complaint(part)
	expect_complaint("unwritten.gd has an error")
	expect_complaint('paint.gd exports "tint", which no tree can give')
	expect_complaint('no code for the task "Unwritten"')
	expect_complaint('far.gd exports "limit", whose default is INF or NAN')
	expect_complaint("mute.gd has no _tick or _run function")
	expect_complaint('both play "Nap"')
	expect_complaint('no code for the task "Nap"')
	same(spawn("nap").is_active(), false)
	same([spawn("unwritten").is_active(), spawn("count").is_active()], [false, true])
