static inline __attribute__((always_inline)) int divide(int a, int b) {
  return a / b;
}

__attribute__((noinline)) int mean(int sum, int count) {
  return divide(sum, count) + 1;
}

// The linker drops this, and leaves its debug information behind.
int unused(int a) { return divide(7, a); }

__attribute__((export_name("run"))) int run(int count) {
  return mean(10, count) * 2;
}
