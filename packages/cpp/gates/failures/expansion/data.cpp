char huge[1 << 28] = {1}; // ###? transpile_compile "used up its 64 MiB for a file"
int main(int count, char**) { return huge[count]++; }
