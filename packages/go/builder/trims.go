package main

// trims keep out of the link what no program can use, because the engine compiles all that is linked on every turn.
// They save 16 ms of a turn of 181.
var trims = []edit{
	// The execution tracer, the profilers and runtime/metrics are not in the library set.
	{"runtime/traceruntime.go", "return trace.enabled\n", "return false\n"},
	{"runtime/traceruntime.go", "return trace.shutdown.Load()\n", "return false\n"},
	{"runtime/traceruntime.go", "return tl.gen != 0\n", "return false\n"},
	emptied("runtime/metrics.go", "func godebug_registerMetric(name string, read func() uint64) {"),
	emptied("runtime/mprof.go", "func mProf_Malloc(mp *m, p unsafe.Pointer, size uintptr) {"),
	emptied("runtime/mprof.go", "func saveblockevent(cycles, rate int64, skip int, which bucketType) {"),

	// GODEBUG turns these on, and they serve only those who work on the runtime.
	emptied("runtime/proc.go", "func schedtrace(detailed bool) {"),
	emptied("runtime/mcheckmark.go", "func runCheckmark(prepareRootSet func(*gcWork)) {"),
	emptied("runtime/mcheckmark.go", "func checkFinalizersAndCleanups() {"),
	emptied("runtime/mgcmark_greenteagc.go", "func dumpScanStats() {"),
	emptied("runtime/mgcscavenge.go", "func printScavTrace(releasedBg, releasedEager uintptr, forced bool) {"),
	emptied("runtime/traceback.go", "func printAncestorTraceback(ancestor ancestorInfo) {"),
	emptied("internal/cpu/cpu.go", "func processOptions(env string) {"),
	never("runtime/mgc.go", "debug.gctrace > 0"),
	never("runtime/mgcpacer.go", "debug.gcpacertrace > 0"),
	{"runtime/proc.go", "if inittrace.active {", "if false {"},
	never("internal/godebug/godebug.go", "v.bisect != nil"),
	{"internal/godebug/godebug.go", "v.bisect, _ = bisect.New(arg[j+1:])", ""},

	// These look for faults of the linker, or serve plugins.
	emptied("runtime/symtab.go", "func moduledataverify() {"),
	emptied("runtime/runtime1.go", "func check() {"),
	emptied("runtime/type.go", "func typelinksinit() {"),

	// These dump memory after a fault of the runtime itself.
	emptied("runtime/mgcmark.go", "func gcDumpObject(label string, obj, off uintptr) {"),
	emptied("runtime/traceback.go", "func tracebackHexdump(stk stack, frame *stkframe, bad uintptr) {"),
	// A report shows no arguments.
	emptied("runtime/traceback.go", "func printArgs(f funcInfo, argp unsafe.Pointer, pc uintptr) {"),
}

// emptied makes a function return at once.
func emptied(file, signature string) edit { return edit{file, signature, signature + " return;"} }

// never makes a condition false.
func never(file, condition string) edit { return edit{file, condition, "false && " + condition} }
