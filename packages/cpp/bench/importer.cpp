#include <string>
import lib.tables;

int main() {
  const auto orders = lib::tables::parse("item,count\nbolt,3\nnut,4\nbolt,5\n");
  lib::tables::show(lib::tables::totals(orders, "item", "count"));
}
