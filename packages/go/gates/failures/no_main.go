package main

func start() {} // ###? transpile_unsupported "func main\(\)"
