package main

import "gg/memories"

func must[T any](_ T, err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	blank := memories.Options{Code: " ", OnUse: "\n"}
	must(memories.WriteMemory("style", "How to write", "Use tabs."))
	must(memories.WriteMemory("tools", "What to run", "Run make.", blank))
	must(memories.UpdateMemory("style", "How to indent", "Use spaces."))
	must(memories.UpdateMemory("tools", "What to build with", "Run ninja.", blank))
	must(memories.CreateMemory("menu", "What to drink", "Café au lait."))
	must(memories.CreateMemory("hours", "When to come", "From nine.", blank))
	must(memories.ReadMemory("menu"))
	must(memories.EditMemory("menu", "au lait", "noir"))
	must(memories.SearchMemories("noir", "nine"))
	must(memories.DeleteMemory("hours"))
}
