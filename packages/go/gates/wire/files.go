package main

import "gg/files"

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
	must(files.WriteFile("notes/café.txt", "one\ntwo\nthree 🦀\n"))
	must(files.ReadFile("notes/café.txt"))
	must(files.ReadFile("notes/café.txt", files.ReadOptions{Offset: 2, Limit: 1, Encoding: "utf-8"}))
	check(files.EditFile("notes/café.txt", "two", "2"))
	must(files.ListDir("notes"))
	must(files.Tree())
	must(files.Tree(files.TreeOptions{Path: "notes", Depth: 3}))
	must(files.Search("one"))
	must(files.Search("t.*e", files.SearchOptions{Path: "notes", Limit: 7}))
	must(files.WriteFile("old.txt", "é é", files.WriteOptions{Encoding: "latin1"}))
	check(files.EditFile("old.txt", "é", "è", files.EditOptions{ReplaceAll: true, Encoding: "latin1"}))
	must(files.WriteBytes("data.bin", []byte{0, 255, 254, 128}))
	must(files.ReadBytes("data.bin"))
	must(files.ReadBytes("data.bin", files.BytesOptions{Offset: 5_000_000_000, Limit: 3}))
	must(files.Glob("*.bin"))
	must(files.Glob("*.txt", files.GlobOptions{Path: "notes", SkipIgnored: true}))
	must(files.Stat("data.bin"))
	check(files.SetMode("data.bin", 0o750))
	check(files.MakeDir("spare"))
	check(files.Copy("data.bin", "spare/a"))
	check(files.Copy("old.txt", "spare/a", files.CopyOptions{Overwrite: true}))
	check(files.Move("spare/a", "spare/b"))
	check(files.Move("old.txt", "spare/b", files.MoveOptions{Overwrite: true}))
	check(files.Remove("data.bin"))
	check(files.Remove("spare", files.RemoveOptions{Recursive: true}))
}
