fn helper() -> u32 {
    1 // ###? transpile_unsupported "fn main"
}
