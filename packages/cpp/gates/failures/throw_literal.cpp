int main() {
  bool broken = true;
  if (broken)
    throw "caf\xc3\xa9 is 100% \xff shut"; // ### program_throw "char const\*: café is 100% . shut"
}
