@tool
extends RefCounted
## JSON laid out as Espalier saves it, so that neither program undoes the other's lines.


static func of(value: Variant, indent: String = "") -> String:
	if value is float and value == roundf(value) and absf(value) < 1e15:
		return str(int(value))
	if not (value is Array or value is Dictionary) or value.is_empty():
		return JSON.stringify(value, "", false, true)
	var inner := indent + "  "
	var parts := PackedStringArray()
	for item: Variant in value:
		if value is Array:
			parts.append(of(item, inner))
		else:
			parts.append("%s: %s" % [JSON.stringify(item), of(value[item], inner)])
	if value is Array and value.all(func(it: Variant) -> bool: return it is float or it is int):
		return "[%s]" % ", ".join(parts)
	if value is Dictionary and value.keys() == ["key"]:
		return "{ %s }" % parts[0]
	var lines := "\n%s%s\n%s" % [inner, (",\n" + inner).join(parts), indent]
	return ("[%s]" if value is Array else "{%s}") % lines
