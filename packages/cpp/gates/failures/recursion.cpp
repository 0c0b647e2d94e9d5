// The overflow is met on entering the function.

namespace walk {

int descend(int depth) { return descend(depth + 1) + 1; } // ### program_throw "(?s)stack overflow.*walk::descend"

} // namespace walk

int main() {
  return walk::descend(0);
}
