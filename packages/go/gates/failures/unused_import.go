package main

import "os" // ### transpile_compile "imported and not used"

func main() {}
