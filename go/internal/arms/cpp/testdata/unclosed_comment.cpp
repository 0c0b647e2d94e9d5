/* The comment swallows the entry point.
int main() {}
