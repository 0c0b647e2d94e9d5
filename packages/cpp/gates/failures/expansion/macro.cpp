#define TEN(x) x x x x x x x x x x
#define MILLION(x) TEN(TEN(TEN(TEN(TEN(TEN(x))))))
int main() { return MILLION(MILLION(1 +)) 0; } // ###? transpile_compile "used up its (2 GiB of memory|15s of processor time)"
