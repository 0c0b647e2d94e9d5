package config

// Board is the configuration's `board` section.
type Board struct {
	MaxEpics         int    `json:"maxEpics" min:"1" max:"10000" jsonschema:"How many epics the board may hold."`
	MaxIssues        int    `json:"maxIssues" min:"1" max:"100000" jsonschema:"How many issues the board may hold."`
	MaxRetries       int    `json:"maxRetries" min:"0" jsonschema:"How many more attempts follow one that did not finish."`
	RequireReviewers bool   `json:"requireReviewers" jsonschema:"Refuse an issue that names no reviewer."`
	MergeAgent       string `json:"mergeAgent" jsonschema:"The profile that resolves a merge's conflicts."`
}

// Tasks is a profile's `tasks` section.
type Tasks struct {
	MaxTasks int `json:"maxTasks" min:"1" max:"10000" jsonschema:"How many tasks the agent may hold."`
}

// Skills is a profile's `skills` section.
type Skills struct {
	Dir      string `json:"dir,omitempty" jsonschema:"The folder of skills, from this file. The default is .gg/skills and .agents/skills in the workspace."`
	BuiltIns bool   `json:"builtIns" jsonschema:"Offer a skill for each module, which opens its functions' documentation."`
}

// Programs is a profile's `programs` section.
type Programs struct {
	Keep     int `json:"keep" min:"0" jsonschema:"How many programs the library holds. 0 keeps all."`
	IDLength int `json:"idLength" min:"2" max:"32" jsonschema:"How many characters a program's id has."`
}
