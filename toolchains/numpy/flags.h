// Comes before every source. WebAssembly has no floating-point flags, yet numpy reports a singular matrix or a division
// of integers by zero by raising one. runtime.c keeps them, under names that libc does not have.
#define FE_INVALID 1
#define FE_DIVBYZERO 4
#define FE_OVERFLOW 8
#define FE_UNDERFLOW 16
#pragma redefine_extname feraiseexcept gg_raise_flags
#pragma redefine_extname feclearexcept gg_clear_flags
#pragma redefine_extname fetestexcept gg_test_flags
