static unsigned spin(unsigned limit) {
  unsigned sum = 0;
  for (unsigned i = 0; i < limit;) sum += i; // ### sandbox_timeout "(?i)time"
  return sum;
}

int main() {
  return spin(5);
}
