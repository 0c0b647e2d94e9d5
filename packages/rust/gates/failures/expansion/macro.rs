macro_rules! double {
    ($($token:tt)*) => { double!($($token)* $($token)*) }; // ###? transpile_compile "used up its (2 GiB of memory|15s of processor time)"
}
fn main() { double!(x); }
