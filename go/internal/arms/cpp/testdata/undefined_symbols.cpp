int a(), b(), c(), d(), e(), f();

int main() { return a() + a() + b() + c() + d() + e() + f(); }
