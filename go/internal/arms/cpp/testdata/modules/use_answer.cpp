import lib.m;
int main() { return lib::m::answer() - 42; }
