namespace lib::module {
int answer() { return 42; }
}
