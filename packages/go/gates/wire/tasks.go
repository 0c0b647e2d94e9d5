package main

import (
	"gg/core"
	"gg/tasks"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](_ T, err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	must(tasks.AddTask("plan", "Plan it"))
	must(tasks.AddTask("build", "Build it", tasks.Options{Description: "Two parts", BlockedBy: []string{"plan"}}))
	must(tasks.AddTask("ship", "Ship it", tasks.Options{BlockedBy: []string{"plan", "build"}}))
	check(tasks.UpdateTask("plan", tasks.Changes{Title: "Plan it well"}))
	check(tasks.UpdateTask("plan", tasks.Changes{Description: core.Set("In détail"), Status: tasks.InProgress}))
	check(tasks.UpdateTask("plan", tasks.Changes{Description: core.Clear(), Status: tasks.Done}))
	check(tasks.UpdateTask("plan", tasks.Changes{Description: core.Set(""), Status: tasks.Pending}))
	check(tasks.SetBlockedBy("ship", "build"))
	check(tasks.SetBlockedBy("ship"))
	check(tasks.CompleteTask("build"))
	must(tasks.RemoveTask("ship"))
}
