#include LIBRARY

int main() {}
