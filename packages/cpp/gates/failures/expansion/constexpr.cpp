constexpr int spin() { for (int i = 0;; i ^= 1) {} }
constexpr int never = spin(); // ### transpile_compile "maximum step limit"
int main() { return never; }
