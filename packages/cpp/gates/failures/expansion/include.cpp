#include __FILE__ // ### transpile_compile "nested too deeply"
#include __FILE__
int main() {}
