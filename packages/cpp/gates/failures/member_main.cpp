// A member of that name gets past the lexer, and the linker misses the real one.
struct program {
  int main() {
    return 0; // ###? transpile_unsupported "int main\(\)"
  }
};
