import lib.Module;
import lib.Import;
import lib.empty;
#if 0
import lib.noisy;
#endif
// import lib.unused;
int main() { return lib::module::answer() - lib::import::answer(); }
