// What ICU needs of the C++ library, for one thread. libc++'s own can throw, which would bring exceptions into the guest.
#include <condition_variable>
#include <cstdlib>
#include <mutex>

std::mutex::~mutex() noexcept {}
void std::mutex::lock() {}
void std::mutex::unlock() noexcept {}

std::condition_variable::~condition_variable() {}
void std::condition_variable::notify_all() noexcept {}
// No other thread could end the wait.
void std::condition_variable::wait(unique_lock<mutex> &) noexcept { abort(); }

void std::__call_once(volatile once_flag::_State_type &state, void *argument, void (*function)(void *)) {
  if (state == once_flag::_Complete) return;
  function(argument);
  state = once_flag::_Complete;
}

extern "C" [[noreturn]] void __cxa_bad_typeid() { abort(); }
extern "C" [[noreturn]] void __cxa_pure_virtual() { abort(); }
