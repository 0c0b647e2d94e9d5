import lib.awkward;

int main() {
  lib::awkward::get_sum_2("one", 2); // ### transpile_compile "get_sum_2|'double'"
}
