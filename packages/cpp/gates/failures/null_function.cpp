int (*handler)();

int main() {
  int status = 0;
  status += handler(); // ### program_throw "null function pointer"
  return status;
}
