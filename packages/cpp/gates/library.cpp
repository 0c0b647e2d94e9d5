#include <LIBRARY>

int main() {}
