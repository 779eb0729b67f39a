extends RefCounted
## A runtime's save, with what ties its agents and entities to nodes.

const _MEMBERS := {
	"save": TYPE_PACKED_BYTE_ARRAY,
	# These two go from a number to a path that starts at the world.
	"agents": TYPE_DICTIONARY,
	"entities": TYPE_DICTIONARY,
	"entity_count": TYPE_INT,
	# The agents that are paused in the save only because their nodes could not process.
	"resting": TYPE_ARRAY,
}


static func write(world: EspalierWorld, save: PackedByteArray) -> Dictionary:
	var entities: Array = world._core.entities()
	var resting := []
	for agent in world.get_agents():
		if agent._is_resting and not agent.paused:
			resting.append(agent._id)
	return {
		"save": save,
		"agents": _paths_of(world, world._agents),
		"entities": _paths_of(world, entities[0]),
		"entity_count": entities[1],
		"resting": resting,
	}


static func is_sound(state: Dictionary) -> bool:
	for member: String in _MEMBERS:
		if typeof(state.get(member)) != _MEMBERS[member]:
			return false
	return true


## Leaves out those that the scene lacks.
static func nodes_in(world: Node, paths: Dictionary) -> Dictionary:
	var nodes := {}
	for number: Variant in paths:
		var node := world.get_node_or_null(str(paths[number]))
		if node:
			nodes[number] = node
	return nodes


static func _paths_of(world: Node, objects: Dictionary) -> Dictionary:
	var paths := {}
	for number: int in objects:
		var node := objects[number] as Node
		if node and node.is_inside_tree():
			paths[number] = str(world.get_path_to(node))
	return paths
