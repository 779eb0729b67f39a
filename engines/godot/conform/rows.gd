extends RefCounted


## An event of [signal EspalierAgent.traced] as a row, or nothing if the whole trace leaves it out.
static func of(event: Dictionary) -> Array:
	var kind: String = event.kind
	var node: Variant = event.node.address if event.node else null
	var by: Variant = event.by.address if event.by else null
	var row := []
	match kind:
		"enter", "service", "exit":
			row = [event.get("ending", kind), node, event.node.kind, event.node.id]
		"refuse":
			row = [kind, node, by]
		"abort":
			row = [kind, node, event.reason, by, event["keys"]]
		"transition":
			row = [kind, node, event.get("name", ""), event.trigger]
		"scores" when event.node.kind == "composite":
			row = [kind, node, event.scores]
		"hold":
			row = ["hold" if event.holding else "release", node]
		"wait", "error":
			row = [kind, node]
		"write" when "value" in event:
			row = [kind, event.role, event.name, event.value]
		"write":
			row = ["unset", event.role, event.name]
		"event", "signal":
			row = [kind, event.name]
		"log":
			row = [kind, event.get("cause", "")]
		"draw":
			row = [kind, event.value]
	return row
