pub fn marker() -> String {
    missing // ### transpile_compile "cannot find value `missing`"
}
