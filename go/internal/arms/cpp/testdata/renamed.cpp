#line 40 "other.cpp"
int main() { return missing; }
