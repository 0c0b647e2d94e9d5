import lib.table;
struct opaque {};
int main() { lib::table::note(opaque{}); }
