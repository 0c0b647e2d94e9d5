// The word main() in a comment or a string is no entry point.
const char *text = "int main() {}";

int start() {
  return 0; // ###? transpile_unsupported "int main\(\)"
}
