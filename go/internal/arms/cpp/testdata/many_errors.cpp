int main() {
  first();
  second();
  third();
  fourth();
  fifth();
  sixth();
}
