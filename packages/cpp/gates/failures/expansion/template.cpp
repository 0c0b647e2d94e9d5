template <class T> struct Box {};
template <class T> int grow(T) { return grow(Box<T>{}); } // ### transpile_compile "recursive template instantiation"
int main() { return grow(0); }
