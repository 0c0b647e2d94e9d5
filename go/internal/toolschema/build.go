package toolschema

// Build makes the module of a server's tools.
func Build(server, description string, tools []Tool, naming Naming) *Module {
	return &Module{Server: server, Doc: safeDoc(description)}
}
