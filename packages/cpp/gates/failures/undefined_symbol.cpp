// Declared, and defined nowhere.
int helper(int);

int main() {
  return helper(1); // ###? transpile_compile "undefined symbol: helper\(int\)"
}
